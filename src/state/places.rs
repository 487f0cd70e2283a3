//! What is marked in the two panes: the place that was jumped to or is pointed at, and the result's colours.

use leptos::prelude::*;
use triplet_core::link::Piece;
use triplet_core::workbench::Located;
use triplet_core::{Span, Splice};

use super::Bench;
use crate::browser::{Lane, Topic};

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Input,
    Result,
}

/// A range of the result that has the colour of its piece in the breakdown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint {
    pub range: Span,
    pub class: &'static str,
}

#[derive(Clone, Copy, Default)]
pub struct Places {
    /// For each pane, the range that was jumped to.
    shown: [RwSignal<Option<Span>>; 2],
    /// The piece whose row the pointer or the focus is on.
    pointed: RwSignal<Option<Piece>>,
    /// In the order of the text.
    pub tints: RwSignal<Vec<Tint>>,
    /// A row has been opened, and its place is to be shown once the answer says where that is.
    pub(super) is_wanted: StoredValue<bool>,
}

impl Places {
    pub fn show(self, pane: Pane, range: Span) {
        self.shown[pane as usize].set(Some(range));
    }

    pub fn point_at(self, piece: Option<Piece>) {
        if self.pointed.get_untracked() != piece {
            self.pointed.set(piece);
        }
    }

    pub(super) fn hide(self) {
        Lane::Bulk.cancel(Topic::Place);
        for shown in self.shown.iter().filter(|shown| shown.get_untracked().is_some()) {
            shown.set(None);
        }
    }

    pub(super) fn tint(self, tints: Vec<Tint>) {
        if *self.tints.read_untracked() != tints {
            self.tints.set(tints);
        }
    }

    /// Moves the colours along with a keystroke, so that they do not blink while the answer is on its way.
    pub(super) fn follow_result(self, old: &str, new: &str) {
        let change = Splice::between(old, new);
        let moved = self.tints.read_untracked().iter().filter_map(|tint| tint.after(&change)).collect();
        self.tint(moved);
    }
}

impl Tint {
    pub(super) fn of(located: &Located) -> Option<Self> {
        let class = match located.piece {
            Piece::Host => "host",
            Piece::Path => "path",
            Piece::Name(..) => "name",
            _ => return None,
        };
        (!located.in_result.is_empty()).then_some(Self { range: located.in_result, class })
    }

    /// `None` if the change reaches over one of its ends.
    fn after(self, change: &Splice) -> Option<Self> {
        let moved = |offset: usize| offset + change.text.len() - change.range.len();
        let range = if self.range.contains(change.range) {
            Span::new(self.range.start, moved(self.range.end))
        } else if self.range.end <= change.range.start {
            self.range
        } else if self.range.start >= change.range.end {
            Span::new(moved(self.range.start), moved(self.range.end))
        } else {
            return None;
        };
        Some(Self { range, ..self })
    }
}

impl Bench {
    /// The range that a pane should mark and scroll to.
    pub fn place(self, pane: Pane) -> Option<Span> {
        let pointed = self.places.pointed.get().and_then(|piece| self.place_of(piece, pane));
        pointed.or_else(|| self.places.shown[pane as usize].get())
    }

    fn place_of(self, piece: Piece, pane: Pane) -> Option<Span> {
        let located = *self.answered.read().answer.pieces.iter().find(|located| located.piece == piece)?;
        match pane {
            Pane::Input => Some(located.in_subject.shifted(self.subject_offset())),
            Pane::Result if located.in_result.is_empty() => None,
            Pane::Result => Some(located.in_result),
        }
    }

    /// Where the subject starts in the input.
    pub fn subject_offset(self) -> usize {
        self.stepping.read_untracked().excerpt.as_ref().map_or(0, |excerpt| excerpt.range.start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_grows_moves_or_goes_with_a_change() {
        let tint = Tint { range: Span::new(4, 8), class: "host" };
        let after =
            |start, end, text: &str| tint.after(&Splice::new(Span::new(start, end), text)).map(|tint| tint.range);
        assert_eq!(after(8, 8, "ab"), Some(Span::new(4, 10)));
        assert_eq!(after(0, 3, "a"), Some(Span::new(2, 6)));
        assert_eq!(after(9, 12, ""), Some(Span::new(4, 8)));
        assert_eq!(after(2, 6, "a"), None);
    }
}
