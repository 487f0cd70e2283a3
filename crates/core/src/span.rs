//! Byte ranges into a text, and replacements of them.

use serde::{Deserialize, Serialize};

use crate::order::sort_by_offset;

/// A range of UTF-8 bytes in the text as typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From `start` up to `end`, which is not part of it.
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// `len` bytes from `start` on.
    pub const fn sized(start: usize, len: usize) -> Self {
        Self::new(start, start + len)
    }

    /// All of `text`.
    pub const fn whole(text: &str) -> Self {
        Self::new(0, text.len())
    }

    /// Where `part` lies in `text`. Panics unless it was cut from `text`.
    pub(crate) fn within(text: &str, part: &str) -> Self {
        let range = text.substr_range(part).expect("the part is cut from the text");
        Self::new(range.start, range.end)
    }

    /// Its part of `text`. Panics unless it lies in `text`, on character borders.
    #[inline]
    pub fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }

    /// In bytes.
    pub const fn len(self) -> usize {
        self.end - self.start
    }

    /// Whether it is only a place between two bytes.
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The same range in a text that has `by` more bytes before it.
    pub const fn shifted(self, by: usize) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    /// Whether all of `other` lies in it.
    pub const fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The pieces between `separator`s, empty ones included.
    pub(crate) fn split(self, text: &str, separator: u8) -> impl Iterator<Item = Self> {
        let mut start = self.start;
        self.of(text).as_bytes().split(move |&byte| byte == separator).map(move |piece| {
            let span = Self::sized(start, piece.len());
            start = span.end + 1;
            span
        })
    }

    /// Grown to the nearest character borders of `text`.
    pub fn on_borders(self, text: &str) -> Self {
        Self::new(text.floor_char_boundary(self.start), text.ceil_char_boundary(self.end))
    }
}

/// The replacement of one range. Every edit and repair is made of these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Splice {
    pub range: Span,
    pub text: String,
}

impl Splice {
    /// Puts `text` in the place of `range`.
    pub fn new(range: Span, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    /// Adds `text` at an offset.
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(Span::sized(at, 0), text)
    }

    /// Takes `range` out.
    pub fn remove(range: Span) -> Self {
        Self::new(range, "")
    }

    /// The smallest splice that turns `old` into `new`.
    pub fn between(old: &str, new: &str) -> Self {
        let prefix = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count());
        let shared = old[prefix..].bytes().rev().zip(new[prefix..].bytes().rev()).take_while(|(a, b)| a == b).count();
        let end = old.ceil_char_boundary(old.len() - shared);
        Self::new(Span::new(prefix, end), &new[prefix..new.len() - (old.len() - end)])
    }

    /// [`Self::between`], but a splice for each differing stretch between the marks `,:&=`, if the two texts have as
    /// many of those. So what lies between two changes keeps its spelling.
    pub(crate) fn differences(old: &str, new: &str) -> Vec<Self> {
        let stretches = |text| str::split_inclusive(text, |character: char| ",:&=".contains(character));
        if stretches(old).count() != stretches(new).count() {
            return vec![Self::between(old, new)];
        }
        let (mut splices, mut at) = (Vec::new(), 0);
        for (old, new) in stretches(old).zip(stretches(new)) {
            if old != new {
                splices.push(Self::between(old, new).shifted(at));
            }
            at += old.len();
        }
        splices
    }

    /// [`Self::between`], but on to the end. For a packed text, two changes to which cannot be made side by side.
    pub(crate) fn to_end(old: &str, new: &str) -> Self {
        let start = Self::between(old, new).range.start;
        Self::new(Span::new(start, old.len()), &new[start..])
    }

    /// The same change to `text`, without what it leaves as it was at either end.
    pub(crate) fn trimmed(self, text: &str) -> Self {
        Self::between(self.range.of(text), &self.text).shifted(self.range.start)
    }

    /// `text` with this change made.
    pub fn apply(&self, text: &str) -> String {
        [&text[..self.range.start], &self.text, &text[self.range.end..]].concat()
    }

    pub(crate) fn shifted(self, by: usize) -> Self {
        Self { range: self.range.shifted(by), ..self }
    }

    pub(crate) fn all_shifted(splices: Vec<Self>, by: usize) -> Vec<Self> {
        splices.into_iter().map(|splice| splice.shifted(by)).collect()
    }

    /// Applies splices that all refer to `text`. Of two that overlap, the one that starts first wins.
    pub fn apply_all(text: &str, splices: &[Self]) -> String {
        String::from_utf8(Self::apply_to_bytes(text.as_bytes(), splices)).expect("splices end on character borders")
    }

    /// [`Self::apply_all`], for bytes that need not be text.
    pub fn apply_to_bytes(bytes: &[u8], splices: &[Self]) -> Vec<u8> {
        let mut splices: Vec<&Self> = splices.iter().collect();
        sort_by_offset(&mut splices, |splice| splice.range.start);
        let mut result = Vec::with_capacity(bytes.len());
        let mut at = 0;
        for splice in splices {
            if splice.range.start >= at {
                result.extend_from_slice(&bytes[at..splice.range.start]);
                result.extend_from_slice(splice.text.as_bytes());
                at = splice.range.end;
            }
        }
        result.extend_from_slice(&bytes[at..]);
        result
    }

    /// Sorts them, and drops those that [`Self::apply_all`] would pass over.
    pub(crate) fn put_in_order(splices: &mut Vec<Self>) {
        sort_by_offset(splices, |splice| splice.range.start);
        splices.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    }
}
