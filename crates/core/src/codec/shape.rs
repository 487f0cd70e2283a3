//! Escapes whose decoding adds a line or a column to a log or a table.

use super::{FaultKind, Rows, Tally};
use crate::Span;
use crate::percent::{TRIPLET_LEN, triplets};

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
        if !self.may_change(unescaped) {
            return self.count_quotes(piece);
        }
        let (mut counted, mut end_of_cr) = (0, None);
        for (nth, (at, byte)) in triplets(piece).enumerate() {
            let kind = match byte {
                b'\n' if end_of_cr == Some(at) => continue,
                b'\r' | b'\n' => FaultKind::AddedLineBreak,
                b'"' => FaultKind::AddedColumn,
                _ if Some(byte) == self.rows.delimiter => FaultKind::AddedColumn,
                _ => continue,
            };
            end_of_cr = (byte == b'\r').then_some(at + TRIPLET_LEN);
            self.count_quotes(&piece[counted..at]);
            counted = at;
            // Inside a table's quotes only a quote does harm, and outside them only the other marks do.
            if self.rows.delimiter.is_none() || self.is_in_quotes == (byte == b'"') {
                let result_at = at - nth * (TRIPLET_LEN - 1);
                tally.record(kind, piece, || (Span::sized(at, TRIPLET_LEN), result_at));
            }
        }
        self.count_quotes(&piece[counted..]);
    }

    /// Whether a mark that gives the shape may be among the `unescaped` bytes. One past 63 has no bit, so it may.
    fn may_change(&self, unescaped: u64) -> bool {
        let may_be_unescaped = |mark: u8| unescaped.checked_shr(mark.into()).is_none_or(|bits| bits & 1 == 1);
        b"\n\r\"".iter().copied().chain(self.rows.delimiter).any(may_be_unescaped)
    }

    fn count_quotes(&mut self, bytes: &[u8]) {
        if self.rows.delimiter.is_some() {
            self.is_in_quotes ^= memchr::memchr_iter(b'"', bytes).count() % 2 == 1;
        }
    }
}
