//! A text with its damage undone, and the way back to the text as pasted.

use crate::{Span, Splice};

pub(crate) struct Cleaned {
    pub text: String,
    /// Each replacement's range in `text`, and the range that it replaced.
    changes: Vec<(Span, Span)>,
}

impl Cleaned {
    pub fn of(text: &str, splices: Vec<&Splice>) -> Self {
        let mut changes = Vec::new();
        let text = Splice::apply_and_trace(text, splices, &mut |new, old| changes.push((new, old)));
        Self { text, changes }
    }

    /// Turns splices into the cleaned text into splices into the original.
    pub fn outward(&self, splices: Vec<Splice>) -> Vec<Splice> {
        splices.into_iter().map(|splice| Splice { range: self.source(splice.range), ..splice }).collect()
    }

    /// The range of the original text that a range of the cleaned one came from.
    pub fn source(&self, range: Span) -> Span {
        let start = match self.changes[..self.changes.partition_point(|(new, _)| new.start <= range.start)].last() {
            Some((new, old)) if range.start < new.end => old.start,
            Some((new, old)) => old.end + (range.start - new.end),
            None => range.start,
        };
        let end = match self.changes[..self.changes.partition_point(|(new, _)| new.start < range.end)].last() {
            Some((new, old)) => old.end + range.end.saturating_sub(new.end),
            None => range.end,
        };
        Span::new(start, end.max(start))
    }
}
