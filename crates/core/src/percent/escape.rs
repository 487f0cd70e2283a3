//! The encoder's table, with the spelling of every byte.

use percent_encoding::{AsciiSet, percent_encode};

/// Escapes bytes by one rule. For each byte it holds the spelling in up to three bytes, then that spelling's length.
#[derive(Clone)]
pub struct EscapeTable([[u8; 4]; 256]);

impl EscapeTable {
    /// Escapes the bytes of `set`, and all past ASCII.
    pub fn new(set: &'static AsciiSet) -> Self {
        Self(std::array::from_fn(|index| {
            let byte = [index as u8];
            match percent_encode(&byte, set).next().map(str::as_bytes) {
                Some(&[percent, high, low]) => [percent, high, low, 3],
                _ => [byte[0], 0, 0, 1],
            }
        }))
    }

    /// As a form writes a space.
    pub fn with_space_as_plus(mut self) -> Self {
        self.0[usize::from(b' ')] = [b'+', 0, 0, 1];
        self
    }

    pub(crate) fn keeping_line_breaks(mut self) -> Self {
        for &byte in b"\r\n" {
            self.0[usize::from(byte)] = [byte, 0, 0, 1];
        }
        self
    }

    /// The byte itself, or what is written for it.
    pub fn spelling(&self, byte: u8) -> &[u8] {
        let entry = &self.0[usize::from(byte)];
        &entry[..usize::from(entry[3])]
    }

    /// Appends `input`, escaped.
    pub fn escape_into(&self, input: &[u8], out: &mut Vec<u8>) {
        triplet_loops::escape_into(&self.0, input, out);
    }

    /// `text`, escaped.
    pub fn escape(&self, text: impl AsRef<[u8]>) -> String {
        let mut out = Vec::new();
        self.escape_into(text.as_ref(), &mut out);
        String::from_utf8_lossy_owned(out)
    }
}
