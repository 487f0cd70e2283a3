//! Lines of JSON.

use std::io::{self, Write};

use serde::Serialize;
use triplet_core::text::invisible;

/// Writes `value` on one line. What is written must go through [`visible_json`]. Fails only if `out` does.
pub fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// `json` with invisible characters as `\uXXXX`, which reads back the same and cannot act on a terminal. One pass
/// over many lines is quicker than a look at each string as it is written.
pub fn visible_json(json: Vec<u8>) -> io::Result<Vec<u8>> {
    if json.iter().copied().fold(0, u8::max) <= b'~' {
        return Ok(json);
    }
    let text = str::from_utf8(&json).map_err(io::Error::other)?;
    let (mut visible, mut done) = (Vec::new(), 0);
    for (at, character, _) in invisible::find(text).filter(|&(_, character, _)| character != '\n') {
        visible.extend_from_slice(&json[done..at]);
        character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(visible, "\\u{unit:04x}"))?;
        done = at + character.len_utf8();
    }
    if done == 0 {
        return Ok(json);
    }
    visible.extend_from_slice(&json[done..]);
    Ok(visible)
}
