//! All of the input as one link, whatever stands in it.

use serde::{Deserialize, Serialize};

use crate::Span;
use crate::diagnosis::paste::is_wrapped_link;
use crate::document::Holds;
use crate::document::grammar::{Scanner, Walk};

/// Reads all of the input as one token.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OneLink {
    /// The link is too long, and this is more of it.
    has_started: bool,
}

/// Whether several lines are one link: one that mail or a terminal has wrapped, or a `data:` link's content.
pub fn spans_lines(text: &str) -> bool {
    let text = text.trim_ascii();
    let is_data = text.starts_with("data:") && !text.contains("\ndata:") && !text.contains("\rdata:");
    text.contains(['\r', '\n']) && (is_data || is_wrapped_link(text))
}

impl Scanner for OneLink {
    type Token = Holds;

    fn next(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, Holds)> {
        if !is_last {
            return None;
        }
        let is_more = std::mem::replace(&mut self.has_started, true);
        Some((rest.len(), if is_more { Holds::RestOfTooLong } else { Holds::Link }))
    }

    fn visit(&self, holds: Holds, range: Span, walk: &mut Walk) {
        let len = range.of(walk.text()).trim_end_matches(['\r', '\n']).len();
        // What is too long for a link must be seen to be so, even if it is cut at a line break.
        let is_too_long = range.len() > crate::limits::LINK_BYTES + "\r\n".len();
        walk.plain(if is_too_long { range } else { Span::sized(range.start, len) }, holds);
    }
}
