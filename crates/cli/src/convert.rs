//! `encode` and `decode`: a stream from the input to standard output.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};

use triplet_core::advice;
use triplet_core::codec::{self, Direction, Options, Stream};
use triplet_core::finding::{Finding, Severity};
use triplet_core::messages::TEXT_AREA_BYTES;
use triplet_core::text::lines::number_at;

use crate::arguments::{Decode, Encode, Source};
use crate::{Status, input, print};

const CHUNK: usize = 256 << 10;

pub fn encode(arguments: Encode) -> io::Result<Status> {
    let Encode { text, mode, source } = arguments;
    let each_line = text.is_none() && !source.whole;
    let options =
        Options { direction: Direction::Encode, charset: source.charset, mode, each_line, ..Options::default() };
    convert(text, &source, options, false).map(|_| Status::Done)
}

pub fn decode(arguments: Decode) -> io::Result<Status> {
    let Decode { text, plus, repeat, strict, source } = arguments;
    let findings =
        convert(text, &source, Options { charset: source.charset, plus, repeat, ..Options::default() }, strict)?;
    let has_error = findings.iter().any(|finding| finding.severity == Severity::Error);
    Ok(if strict && has_error { Status::Negative } else { Status::Done })
}

fn convert(text: Option<OsString>, source: &Source, mut options: Options, strict: bool) -> io::Result<Vec<Finding>> {
    let is_argument = text.is_some();
    let mut input = match text {
        Some(text) => Box::new(io::Cursor::new(text.into_encoded_bytes())),
        None => input::open(source)?,
    };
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
    let mut count = input.read(&mut chunk)?;
    // The reader gives its first three bytes alone, as it has looked at them for a BOM.
    if (1..=3).contains(&count) && !chunk[..count].contains(&b'\n') {
        count += input.read(&mut chunk[count..])?;
    }
    let chosen = options;
    if !is_argument && !is_terminal && !strict {
        options = options.for_file(&chunk[..count]);
    }
    let mut stream = Stream::new(options);
    while count > 0 {
        start.extend(chunk[..count].iter().take(TEXT_AREA_BYTES + 1 - start.len()));
        stream.push(&chunk[..count], &mut result);
        write(&mut result)?;
        count = input.read(&mut chunk)?;
    }
    let tally = stream.finish(&mut result);
    write(&mut result)?;
    if is_argument || (is_terminal && !ends_line) {
        stdout.write_all(b"\n")?;
    }

    let mut report = String::new();
    if options != chosen {
        print::remark(&mut report, None, "The result is binary data, so its bytes are written as they are.");
    }
    let findings = match str::from_utf8(&start).ok().filter(|_| start.len() <= TEXT_AREA_BYTES) {
        Some(text) => {
            let findings = advice::of_conversion(text, options, &codec::convert(text, options), false).findings;
            for finding in &findings {
                let lines = finding.places.iter().map(|place| number_at(text, place.start));
                print::finding(&mut report, finding, lines.filter(|_| !is_argument));
            }
            findings
        }
        None => {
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
