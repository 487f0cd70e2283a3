//! One line of JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;
use triplet_core::text::invisible;

/// Writes invisible characters as `\uXXXX`, which reads back the same and cannot act on a terminal.
struct Visible;

impl Formatter for Visible {
    #[inline(always)]
    fn write_string_fragment<W: Write + ?Sized>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        if fragment.bytes().fold(0, u8::max) <= b'~' {
            writer.write_all(fragment.as_bytes())
        } else {
            write_escaped(writer, fragment)
        }
    }
}

#[cold]
fn write_escaped<W: Write + ?Sized>(writer: &mut W, fragment: &str) -> io::Result<()> {
    let mut done = 0;
    for (at, character, _) in invisible::find(fragment) {
        writer.write_all(&fragment.as_bytes()[done..at])?;
        character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(writer, "\\u{unit:04x}"))?;
        done = at + character.len_utf8();
    }
    writer.write_all(&fragment.as_bytes()[done..])
}

/// Writes `value` on one line. Fails only if `out` does.
pub fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Visible))?;
    out.write_all(b"\n")
}
