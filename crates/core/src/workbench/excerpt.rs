//! The part of a big input that the page breaks down, and the search for it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::Span;
use crate::document::{Kind, Passage};

/// A link before an offset is looked for this far back.
const REACH_BACK: usize = 8 << 20;

/// Both take an offset in the input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seek {
    /// The first link that ends after it.
    From(usize),
    /// The last link that starts before it.
    Before(usize),
}

/// A stretch of a big input, with what it takes to read it without the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub range: Span,
    pub bytes: Vec<u8>,
    /// The reader's state at its start, packed so that the page need not know it.
    pub bookmark: Vec<u8>,
    pub kind: Kind,
    /// The link that was looked for.
    pub nth_link: usize,
}

impl Excerpt {
    fn new(mut passage: Passage, kind: Kind, nth_link: usize) -> Self {
        let bytes = std::mem::take(&mut passage.bytes);
        let bookmark = postcard::to_allocvec(&passage).expect("a passage can be packed");
        Self { range: Span::sized(passage.offset, bytes.len()), bytes, bookmark, kind, nth_link }
    }
}

/// Takes the input's passages in order. Only those near the offset are searched for links.
pub struct Seeker {
    seek: Seek,
    before: VecDeque<Passage>,
    kind: Kind,
    found: Option<Excerpt>,
}

/// Where the passage's links stand in the input.
fn link_ranges(passage: &Passage) -> Vec<Span> {
    let mut ranges = Vec::new();
    passage.each_link(&mut |found| ranges.push(found.origin().shifted(passage.offset)));
    ranges
}

impl Seeker {
    pub fn new(seek: Seek) -> Self {
        Self { seek, before: VecDeque::new(), kind: Kind::default(), found: None }
    }

    /// True while it needs more.
    pub fn take(&mut self, passage: Passage, kind: Kind) -> bool {
        let end = passage.offset + passage.bytes.len();
        self.kind = kind;
        match self.seek {
            Seek::From(at) if end <= at => true,
            Seek::From(at) => {
                let nth = link_ranges(&passage).iter().position(|range| range.end > at);
                self.found = nth.map(|nth| Excerpt::new(passage, kind, nth));
                self.found.is_none()
            }
            Seek::Before(at) => {
                if end + REACH_BACK >= at {
                    self.before.push_back(passage);
                }
                end < at
            }
        }
    }

    pub fn finish(self) -> Option<Excerpt> {
        let Seek::Before(at) = self.seek else { return self.found };
        self.before.into_iter().rev().find_map(|passage| {
            let nth = link_ranges(&passage).iter().rposition(|range| range.start < at)?;
            Some(Excerpt::new(passage, self.kind, nth))
        })
    }
}
