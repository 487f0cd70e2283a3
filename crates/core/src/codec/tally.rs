//! What the codec met on its way through an input of any size.

use serde::{Deserialize, Serialize};

use crate::{Span, limits};

/// Enough of a fault's surroundings to word a message.
const SAMPLE_BYTES: usize = 12;

/// How often the codec met each thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    /// Read when decoding, written when encoding.
    pub escapes: usize,
    /// Each `%` that starts no escape.
    pub stray: usize,
    /// Stretches of bytes that are no text in the charset.
    pub bad: usize,
    pub plus_as_space: usize,
    pub plus_kept: usize,
}

/// Where one case of a fault stands in the input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    /// Counted from 1.
    pub line: usize,
    pub range: Span,
    /// An offset in the result, near enough to scroll to.
    pub result_at: usize,
}

/// What can be wrong with a text that is encoded or decoded.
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
    /// The first [`limits::PLACES`] cases, and after those the first case of each further line.
    pub locations: Vec<Location>,
    /// It stands on more than [`limits::PLACES`] lines, and the rest are not listed.
    pub has_more_lines: bool,
    #[serde(skip)]
    line_count: usize,
    /// An offset in the input up to which the last listed line is known to go on.
    #[serde(skip)]
    line_reaches: usize,
}

/// The lines that one kind of trouble stands on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FaultyLines {
    /// The first case on each.
    pub listed: Vec<Location>,
    pub has_more: bool,
}

impl Fault {
    pub(super) fn new(kind: FaultKind, count: usize, locations: Vec<Location>) -> Self {
        Self { kind, count, sample: String::new(), locations, has_more_lines: false, line_count: 0, line_reaches: 0 }
    }

    /// The lines that it stands on, each once.
    pub fn lines(&self) -> FaultyLines {
        let mut listed = self.locations.clone();
        listed.dedup_by_key(|location| location.line);
        FaultyLines { listed, has_more: self.has_more_lines }
    }

    /// Whether a case that starts before the offset `end` may still be listed.
    fn has_room_before(&self, end: usize) -> bool {
        !self.has_more_lines && end > self.line_reaches
    }

    /// Lists a case if there is room. `rest` is what follows its start, as far as that is at hand.
    fn list(&mut self, location: Location, rest: &[u8]) {
        let is_on_new_line = self.locations.last().is_none_or(|last| last.line != location.line);
        if is_on_new_line && self.line_count == limits::PLACES {
            self.has_more_lines = true;
            return;
        }
        self.line_count += usize::from(is_on_new_line);
        if is_on_new_line || self.locations.len() < limits::PLACES {
            self.locations.push(location);
        }
        if self.locations.len() >= limits::PLACES {
            self.line_reaches = location.range.start + memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len());
        }
    }
}

/// The counts and faults of one input, and its size in bytes before and after.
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
            self.faults.push(Fault::new(kind, 0, Vec::new()));
            self.faults.len() - 1
        });
        self.faults[index].count += 1;
        if !self.faults[index].has_room_before(self.read + piece.len()) {
            return;
        }
        let (range, result_at) = locate();
        if !self.faults[index].has_room_before(self.read + range.start + 1) {
            return;
        }
        self.count_lines_to(piece, range.start);
        let fault = &mut self.faults[index];
        if fault.locations.is_empty() {
            fault.sample = sample(kind, piece, range);
        }
        let (line, result_at) = (self.line_breaks + 1, self.written + result_at);
        fault.list(Location { line, range: range.shifted(self.read), result_at }, &piece[range.start..]);
    }

    /// [`Self::record`] for faults so common that a search for each one's kind would show in the time.
    pub(super) fn record_each(
        &mut self,
        kind: FaultKind,
        piece: &[u8],
        len: usize,
        mut starts: impl Iterator<Item = usize>,
    ) {
        while let Some(at) = starts.next() {
            self.record(kind, piece, || (Span::sized(at, len), at));
            let fault = self.faults.iter_mut().find(|fault| fault.kind == kind).expect("it was just recorded");
            if !fault.has_room_before(self.read + piece.len()) {
                fault.count += starts.count();
                return;
            }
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

    /// Moves on past `piece`, whose result had `written` bytes.
    pub(super) fn end_piece(&mut self, piece: &[u8], written: usize) {
        self.count_lines_to(piece, piece.len());
        self.counted_to = 0;
        self.last_byte = piece.last().copied().unwrap_or(self.last_byte);
        self.read += piece.len();
        self.written += written;
    }
}

/// A fault as it is typed. A stray `%` comes with what stands in the place of its two digits.
fn sample(kind: FaultKind, piece: &[u8], range: Span) -> String {
    let len = if kind == FaultKind::StrayPercent { "%XX".len() } else { range.len().min(SAMPLE_BYTES) };
    let typed = String::from_utf8_lossy(&piece[range.start..piece.len().min(range.start + len)]);
    typed.split(['\r', '\n']).next().unwrap_or_default().to_owned()
}
