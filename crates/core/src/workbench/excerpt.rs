//! The part of a big input that the page breaks down, and the search for it.

use serde::{Deserialize, Serialize};

use crate::Span;
use crate::document::{Kind, Passage};

/// The first link that ends after the offset `from`, or the one that comes `skip` links after that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seek {
    pub from: usize,
    pub skip: usize,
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

impl Seek {
    /// Takes the input's passages in order, until one holds the link.
    pub fn look_in(&mut self, passage: Passage, kind: Kind) -> Option<Excerpt> {
        if passage.offset + passage.bytes.len() <= self.from {
            return None;
        }
        let (mut count, mut before) = (0, 0);
        passage.each_link(&mut |found| {
            before += usize::from(count == before && passage.offset + found.origin().end <= self.from);
            count += 1;
        });
        if before + self.skip < count {
            return Some(Excerpt::new(passage, kind, before + self.skip));
        }
        self.skip -= count - before;
        None
    }
}
