//! Escapes whose decoding adds a line or a column to a log or a table.

use super::{FaultKind, Rows, Tally};
use crate::Span;
use crate::percent::triplets;

pub(super) struct Shape {
    rows: Rows,
    /// Whether the input so far ends inside a table's quotes.
    is_in_quotes: bool,
}

impl Shape {
    pub fn new(rows: Rows) -> Self {
        Self { rows, is_in_quotes: false }
    }

    /// Reads the next piece. Bit N of `unescaped` is set if it has an escape for byte N.
    pub fn check(&mut self, piece: &[u8], unescaped: u64, tally: &mut Tally) {
        let is_unescaped = |mark: u8| unescaped.checked_shr(mark.into()).is_none_or(|bits| bits & 1 == 1);
        let mut counted = 0;
        if [b'\n', b'\r', b'"'].into_iter().chain(self.rows.delimiter).any(is_unescaped) {
            let mut last_break = None;
            for (nth, (at, byte)) in triplets(piece).enumerate() {
                let kind = match byte {
                    b'\n' if last_break == Some(at) => continue,
                    b'\r' | b'\n' => FaultKind::AddedLineBreak,
                    b'"' => FaultKind::AddedColumn,
                    _ if Some(byte) == self.rows.delimiter => FaultKind::AddedColumn,
                    _ => continue,
                };
                last_break = (byte == b'\r').then_some(at + 3);
                self.count_quotes(&piece[std::mem::replace(&mut counted, at)..at]);
                // A table's quotes hold any mark but a quote, which does harm only there.
                if self.rows.delimiter.is_none() || self.is_in_quotes == (byte == b'"') {
                    tally.record(kind, piece, || (Span::sized(at, 3), at - 2 * nth));
                }
            }
        }
        self.count_quotes(&piece[counted..]);
    }

    fn count_quotes(&mut self, bytes: &[u8]) {
        if self.rows.delimiter.is_some() {
            self.is_in_quotes ^= memchr::memchr_iter(b'"', bytes).count() % 2 == 1;
        }
    }
}
