//! `encode` and `decode`: a stream from the input to standard output.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};

use triplet_core::advice;
use triplet_core::codec::{self, Direction, Options};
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

const CHUNK: usize = 256 << 10;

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

pub fn decode(arguments: Decode) -> io::Result<Status> {
    let Decode { text, plus, repeat, strict, document, source } = arguments;
    let findings = convert(
        text,
        &source,
        Options { charset: source.charset, plus, repeat, ..Options::default() },
        document.kind,
        strict,
    )?;
    let has_error = findings.iter().any(|finding| finding.severity == Severity::Error);
    Ok(if strict && has_error { Status::Negative } else { Status::Done })
}

fn convert(
    text: Option<OsString>,
    source: &InputOptions,
    chosen: Options,
    kind: Option<Kind>,
    strict: bool,
) -> io::Result<Vec<Finding>> {
    let is_argument = text.is_some();
    let (mut input, _) = input::text_or_file(text.as_ref(), source)?;
    let mut stdout = print::stdout()?;
    let is_terminal = io::stdout().is_terminal();
    let mut ends_line = false;
    let mut write = |result: &mut Vec<u8>| {
        ends_line = result.last().map_or(ends_line, |&last| last == b'\n');
        let written = if is_terminal {
            stdout.write_all(print::for_terminal(result).as_bytes())
        } else {
            stdout.write_all(result)
        };
        result.clear();
        written
    };

    let (mut chunk, mut result) = (vec![0; CHUNK], Vec::new());
    // A short input is kept, for the fuller findings that the page gives too.
    let mut start = Vec::new();
    let mut stream = FileStream::new(chosen, kind, !is_argument && !is_terminal && !strict);
    while let count @ 1.. = input.read(&mut chunk)? {
        start.extend(chunk[..count].iter().take(TEXT_AREA_BYTES + 1 - start.len()));
        stream.push(&chunk[..count], &mut result);
        write(&mut result)?;
    }
    let Summary { tally, options, packed } = stream.finish(&mut result);
    write(&mut result)?;
    if is_argument || (is_terminal && !ends_line) {
        stdout.write_all(b"\n")?;
    }

    let mut report = String::new();
    if let Some(packed) = packed {
        print::remark(&mut report, None, packed.sentence());
    } else if options.charset != chosen.charset && options.charset == codec::Charset::BYTES {
        print::remark(&mut report, None, "The result is binary data, so its bytes are written as they are.");
    }
    let findings = match str::from_utf8(&start) {
        Ok(text) if text.len() <= TEXT_AREA_BYTES => {
            let findings = advice::of_conversion(text, options, &codec::convert(text, options), false).findings;
            let passwords = print::Passwords::of(text, &findings);
            for finding in &findings {
                let lines: Vec<usize> = match advice::lines_of(finding.code, &tally) {
                    _ if is_argument => Vec::new(),
                    Some(lines) => lines.listed.iter().map(|location| location.line).collect(),
                    None => finding.places.iter().map(|place| number_at(text, place.start)).collect(),
                };
                print::finding(&mut report, &passwords.hidden_in(finding), lines.into_iter());
            }
            findings
        }
        _ => {
            let findings = advice::of_tally(&tally, options);
            for (finding, fault) in findings.iter().zip(&tally.faults) {
                print::finding(&mut report, finding, fault.locations.iter().map(|location| location.line));
            }
            findings
        }
    };
    print::to_stderr(&report);
    Ok(findings)
}
