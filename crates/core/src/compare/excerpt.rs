//! Shortens long values to the places where they differ.

use super::{Row, Side};
use crate::Span;
use crate::codec::Mark;

/// A value up to this length is shown whole.
const SHORT_BYTES: usize = 160;
/// What is kept on either side of a difference.
const CONTEXT_BYTES: usize = 30;
const GAP: &str = "…";

impl Row {
    /// The two sides, with `…` in the place of the long stretches that they share.
    pub fn excerpts(&self) -> [Option<Side>; 2] {
        match (&self.a, &self.b) {
            (Some(a), Some(b)) if a.text != b.text && a.text.len().max(b.text.len()) > SHORT_BYTES => {
                // A side that only lacks something has no mark there.
                let first_difference = a.text.bytes().zip(b.text.bytes()).take_while(|(a, b)| a == b).count();
                [a, b].map(|side| Some(side.around_marks(first_difference)))
            }
            _ => [self.a.clone(), self.b.clone()],
        }
    }
}

impl Side {
    fn around_marks(&self, first_difference: usize) -> Self {
        let mut excerpt = Self { text: String::new(), marks: Vec::new() };
        let mut done = self.text.floor_char_boundary(first_difference);
        if let Some(first) = self.marks.first() {
            done = done.min(first.range.start);
        }
        excerpt.push_shared(&self.text[..done], 0, CONTEXT_BYTES);
        for mark in &self.marks {
            excerpt.push_shared(&self.text[done..mark.range.start], CONTEXT_BYTES, CONTEXT_BYTES);
            excerpt.marks.push(Mark { range: Span::sized(excerpt.text.len(), mark.range.len()), ..*mark });
            excerpt.text.push_str(mark.range.of(&self.text));
            done = mark.range.end;
        }
        excerpt.push_shared(&self.text[done..], CONTEXT_BYTES, 0);
        excerpt
    }

    /// Appends `shared`, or only `head` and `tail` bytes of it if that saves enough.
    fn push_shared(&mut self, shared: &str, head: usize, tail: usize) {
        if shared.len() <= head + tail + CONTEXT_BYTES {
            return self.text.push_str(shared);
        }
        self.text.push_str(&shared[..shared.floor_char_boundary(head)]);
        self.text.push_str(GAP);
        self.text.push_str(&shared[shared.floor_char_boundary(shared.len() - tail)..]);
    }
}
