//! A stretch of a document that can be read by itself.

use std::cell::Cell;

use serde::{Deserialize, Serialize};
use triplet_loops::count_line_breaks;

use super::doubt::Carrier;
use super::grammar::{Manner, walk};
use super::{Field, Found, Grammar, Holds, with_fitting_lengths};
use crate::view::View;
use crate::{Span, Splice};

/// A stretch of the input that ends between two tokens, with all that is needed to read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub bytes: Vec<u8>,
    /// Where it starts in the input.
    pub offset: usize,
    pub lines_before: usize,
    /// As it stands at the passage's start.
    pub grammar: Grammar,
    /// The document could end with it, as a log can after any line and a HAR file cannot.
    pub ends_record: bool,
    /// It is all or part of one word that is longer than a link may be.
    pub(super) is_too_long: bool,
    /// The user has named the kind.
    pub(super) is_asked: bool,
}

impl Passage {
    /// Shows `visit` each field, and returns its answers as splices into the passage's bytes.
    pub fn fields(&self, visit: &mut dyn FnMut(&Field) -> Vec<Splice>) -> Vec<Splice> {
        self.walk(false, visit)
    }

    fn walk(&self, wants_only_links: bool, visit: &mut dyn FnMut(&Field) -> Vec<Splice>) -> Vec<Splice> {
        let root = View::of_bytes(&self.bytes);
        if self.is_too_long {
            let holds = if self.grammar == Grammar::Unread { Holds::RestOfTooLong } else { Holds::TooLong };
            return root.lift(visit(&Field::new(&root, holds)));
        }
        let carrier = Carrier { kind: self.grammar.kind(), is_asked: self.is_asked };
        root.lift(walk(&root, self.grammar.clone(), Manner { carrier, keeps_empty: false, wants_only_links }, visit))
    }

    /// [`Self::fields`], for each link.
    pub fn links(&self, visit: &mut dyn FnMut(&Found) -> Vec<Splice>) -> Vec<Splice> {
        self.walk(true, &mut |field| field.links(visit))
    }

    /// Shows `visit` each link that is listed.
    pub fn each_link(&self, visit: &mut dyn FnMut(&Found)) {
        self.walk(true, &mut |field| {
            field.each_link(visit);
            Vec::new()
        });
    }

    /// Makes `splices` in its bytes. A `Content-Length` that fitted its body still does.
    pub fn apply(&mut self, splices: &[Splice]) {
        if splices.is_empty() {
            return;
        }
        let changed = Splice::apply_to_bytes(&self.bytes, splices);
        let has_requests = matches!(self.grammar, Grammar::Requests(_));
        self.bytes = if has_requests { with_fitting_lengths(&self.bytes, changed) } else { changed };
    }

    /// Gives the number, from 1, of the line on which a range starts. Asked in order, it reads the passage once.
    pub fn line_numbers(&self) -> impl Fn(Span) -> usize {
        let counted = Cell::new((0, 0));
        move |range| {
            let (last_start, last_breaks) = counted.get();
            let breaks = if range.start < last_start {
                last_breaks - self.breaks_between(range.start, last_start)
            } else {
                last_breaks + self.breaks_between(last_start, range.start)
            };
            counted.set((range.start, breaks));
            self.lines_before + breaks + 1
        }
    }

    fn breaks_between(&self, start: usize, end: usize) -> usize {
        count_line_breaks(self.bytes[..start].last().copied().unwrap_or(0), &self.bytes[start..end])
    }
}
