//! What the codec met on its way through an input of any size.

use serde::{Deserialize, Serialize};

use crate::{Span, limits};

/// Enough of a fault's surroundings to word a message.
const SAMPLE_BYTES: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    /// Read when decoding, written when encoding.
    pub escapes: usize,
    pub stray: usize,
    pub bad: usize,
    pub plus_as_space: usize,
    pub plus_kept: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    /// Counted from 1.
    pub line: usize,
    pub range: Span,
    /// An offset in the result, near enough to scroll to.
    pub result_at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FaultKind {
    StrayPercent,
    PercentU,
    BadBytes,
    StillEncoded,
    TooDeep,
    AlreadyEncoded,
    Unencodable,
    TrailingLineBreak,
    AddedLineBreak,
    AddedColumn,
}

/// Every case of one kind of trouble.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub count: usize,
    /// The first case, as typed.
    pub sample: String,
    pub locations: Vec<Location>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub counts: Counts,
    pub faults: Vec<Fault>,
    pub read: usize,
    pub written: usize,
    pub line_breaks: usize,
    /// How far into the present piece `line_breaks` has counted.
    counted_to: usize,
    /// The last byte of the piece before.
    pub(super) last_byte: u8,
}

impl Tally {
    /// Counts a fault in `piece`. `locate` gives its range there and its offset in the piece's result; it is called
    /// only while there is room for more places.
    pub(super) fn record(&mut self, kind: FaultKind, piece: &[u8], locate: impl FnOnce() -> (Span, usize)) {
        let index = self.faults.iter().position(|fault| fault.kind == kind).unwrap_or_else(|| {
            self.faults.push(Fault { kind, count: 0, sample: String::new(), locations: Vec::new() });
            self.faults.len() - 1
        });
        self.faults[index].count += 1;
        if self.faults[index].locations.len() < limits::PLACES {
            let (range, result_at) = locate();
            self.count_lines_to(piece, range.start);
            let fault = &mut self.faults[index];
            if fault.locations.is_empty() {
                let end = if kind == FaultKind::StrayPercent { range.start + 3 } else { range.end };
                let sample = &piece[range.start..end.min(range.start + SAMPLE_BYTES).min(piece.len())];
                fault.sample =
                    String::from_utf8_lossy(sample).split(['\r', '\n']).next().unwrap_or_default().to_owned();
            }
            let (range, result_at) = (range.shifted(self.read), self.written + result_at);
            fault.locations.push(Location { line: self.line_breaks + 1, range, result_at });
        }
    }

    /// [`Self::record`] for faults so common that a search for each one's kind would show in the time.
    pub(super) fn record_each(
        &mut self,
        kind: FaultKind,
        piece: &[u8],
        len: usize,
        mut at: impl Iterator<Item = usize>,
    ) {
        let known = self.faults.iter().find(|fault| fault.kind == kind).map_or(0, |fault| fault.locations.len());
        for at in at.by_ref().take(limits::PLACES - known) {
            self.record(kind, piece, || (Span::sized(at, len), at));
        }
        if let Some(fault) = self.faults.iter_mut().find(|fault| fault.kind == kind) {
            fault.count += at.count();
        }
    }

    fn count_lines_to(&mut self, piece: &[u8], to: usize) {
        let before = |at: usize| piece[..at].last().copied().unwrap_or(self.last_byte);
        let count = |from: usize, to: usize| triplet_loops::count_line_breaks(before(from), &piece[from..to]);
        if to >= self.counted_to {
            self.line_breaks += count(self.counted_to, to);
        } else {
            self.line_breaks -= count(to, self.counted_to);
        }
        self.counted_to = to;
    }

    pub(super) fn end_piece(&mut self, piece: &[u8], written: usize) {
        self.count_lines_to(piece, piece.len());
        self.counted_to = 0;
        self.last_byte = piece.last().copied().unwrap_or(self.last_byte);
        self.read += piece.len();
        self.written += written;
    }
}
