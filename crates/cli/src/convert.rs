//! `encode` and `decode`: a stream from the input to standard output.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};

use triplet_core::advice;
use triplet_core::codec::{self, Charset, Direction, Options};
use triplet_core::document::Kind;
use triplet_core::export::{QueryStyle, json_to_query};
use triplet_core::file_stream::{FileStream, Summary};
use triplet_core::finding::{Finding, Severity};
use triplet_core::limits::LINK_BYTES;
use triplet_core::messages::TEXT_AREA_BYTES;
use triplet_core::text::lines::number_at;
use triplet_core::text::size;

use crate::arguments::{Decode, Encode, InputOptions};
use crate::{Status, input, print};

const CHUNK_BYTES: usize = 256 << 10;

/// Writes the input, encoded: an argument as one value, and a file line by line.
pub fn encode(arguments: Encode) -> io::Result<Status> {
    let Encode { text, mode, from_json, source } = arguments;
    if let Some(style) = from_json {
        return encode_json(text.as_ref(), &source, style);
    }
    let each_line = text.is_none() && !source.whole;
    let options =
        Options { direction: Direction::Encode, charset: source.charset, mode, each_line, ..Options::default() };
    convert(text, &source, options, None, false).map(|_| Status::Done)
}

fn encode_json(text: Option<&OsString>, source: &InputOptions, style: QueryStyle) -> io::Result<Status> {
    let mut json = String::new();
    input::text_or_file(text, source)?.0.take(LINK_BYTES as u64 + 1).read_to_string(&mut json)?;
    let most = size(LINK_BYTES);
    if json.len() > LINK_BYTES {
        return Err(io::Error::other(format!("the JSON may have at most {most}")));
    }
    let query = json_to_query(&json, style).map_err(io::Error::other)?;
    writeln!(print::stdout()?, "{query}")?;
    Ok(Status::Done)
}

/// Writes the input, decoded. Only with `--strict` does an error bear on the status.
pub fn decode(arguments: Decode) -> io::Result<Status> {
    let Decode { text, plus, repeat, strict, document, source } = arguments;
    let options = Options { charset: source.charset, plus, repeat, ..Options::default() };
    let findings = convert(text, &source, options, document.kind, strict)?;
    let has_error = findings.iter().any(|finding| finding.severity == Severity::Error);
    Ok(if strict && has_error { Status::Negative } else { Status::Done })
}

/// Converts the input to standard output, and reports on standard error. Returns the findings.
fn convert(
    text: Option<OsString>,
    source: &InputOptions,
    chosen: Options,
    kind: Option<Kind>,
    strict: bool,
) -> io::Result<Vec<Finding>> {
    let is_argument = text.is_some();
    let (mut input, _) = input::text_or_file(text.as_ref(), source)?;
    let mut writer = Writer { stdout: print::stdout()?, is_terminal: io::stdout().is_terminal(), ends_line: false };
    let mut stream = FileStream::new(chosen, kind, !is_argument && !writer.is_terminal && !strict);

    let (mut chunk, mut result) = (vec![0; CHUNK_BYTES], Vec::new());
    // A short input is kept, for the fuller findings that the page gives too.
    let mut start = Vec::new();
    while let count @ 1.. = input.read(&mut chunk)? {
        start.extend(chunk[..count].iter().take(TEXT_AREA_BYTES + 1 - start.len()));
        stream.push(&chunk[..count], &mut result);
        writer.drain(&mut result)?;
    }
    let summary = stream.finish(&mut result);
    writer.drain(&mut result)?;
    if is_argument || (writer.is_terminal && !writer.ends_line) {
        writer.stdout.write_all(b"\n")?;
    }

    let mut report = String::new();
    if let Some(packed) = summary.packed {
        print::remark(&mut report, None, packed.sentence());
    } else if summary.options.charset == Charset::BYTES && chosen.charset != Charset::BYTES {
        print::remark(&mut report, None, "The result is binary data, so its bytes are written as they are.");
    }
    let findings = match str::from_utf8(&start) {
        Ok(text) if text.len() <= TEXT_AREA_BYTES => report_on_text(&mut report, text, &summary, is_argument),
        _ => report_on_tally(&mut report, &summary),
    };
    print::to_stderr(&report);
    Ok(findings)
}

struct Writer {
    stdout: Box<dyn Write>,
    is_terminal: bool,
    ends_line: bool,
}

impl Writer {
    /// Writes `result`, and empties it.
    fn drain(&mut self, result: &mut Vec<u8>) -> io::Result<()> {
        if let Some(&last) = result.last() {
            self.ends_line = last == b'\n';
        }
        if self.is_terminal {
            self.stdout.write_all(print::for_terminal(result).as_bytes())?;
        } else {
            self.stdout.write_all(result)?;
        }
        result.clear();
        Ok(())
    }
}

/// The findings for an input that is at hand. An argument's have no line numbers.
fn report_on_text(report: &mut String, text: &str, summary: &Summary, is_argument: bool) -> Vec<Finding> {
    let conversion = codec::convert(text, summary.options);
    let findings = advice::of_conversion(text, summary.options, &conversion, false).findings;
    let passwords = print::Passwords::of(text, &findings);
    for finding in &findings {
        let lines: Vec<usize> = if is_argument {
            Vec::new()
        } else if let Some(lines) = advice::lines_of(finding.code, &summary.tally) {
            lines.listed.iter().map(|location| location.line).collect()
        } else {
            finding.places.iter().map(|place| number_at(text, place.start)).collect()
        };
        print::finding(report, &passwords.hidden_in(finding), lines.into_iter());
    }
    findings
}

/// The findings for an input of which only the tally is left.
fn report_on_tally(report: &mut String, summary: &Summary) -> Vec<Finding> {
    let findings = advice::of_tally(&summary.tally, summary.options);
    for (finding, fault) in findings.iter().zip(&summary.tally.faults) {
        print::finding(report, finding, fault.locations.iter().map(|location| location.line));
    }
    findings
}
