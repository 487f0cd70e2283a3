//! One line of JSON.

use std::io::{self, Write};

use serde::Serialize;
use triplet_core::text::invisible;

/// Appends `value` on one line. Invisible characters are written as `\uXXXX`, which reads back the same and cannot act
/// on a terminal.
pub fn json(out: &mut Vec<u8>, value: &impl Serialize) -> io::Result<()> {
    let start = out.len();
    serde_json::to_writer(&mut *out, value)?;
    if out[start..].iter().copied().fold(0, u8::max) > b'~' {
        let line = String::from_utf8(out.split_off(start)).map_err(io::Error::other)?;
        write_visibly(out, &line)?;
    }
    out.write_all(b"\n")
}

fn write_visibly(out: &mut Vec<u8>, line: &str) -> io::Result<()> {
    let mut done = 0;
    for (at, character, _) in invisible::find(line) {
        out.write_all(&line.as_bytes()[done..at])?;
        character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(out, "\\u{unit:04x}"))?;
        done = at + character.len_utf8();
    }
    out.write_all(&line.as_bytes()[done..])
}
