//! Finds the links in running text: prose, settings, source code, or a value that is more than a link.

mod end;
mod start;

pub(super) use end::{closing_marks, is_in_password, soft_break_len, starts_other_link};
pub(super) use start::{follows_method, is_wholly_encoded, starts_with_link};

use super::doubt::{Doubt, Extent};
use super::extent::{self, InDoubt};
use crate::Span;
use crate::text::until;

/// Words after a link are looked at this far.
const WORDS_REACH: usize = 2 << 10;

/// The rules by which links are found in one kind of running text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Finder {
    /// A path with a query is a link too.
    takes_paths: bool,
    /// White space ends a link beyond doubt.
    is_settled: bool,
}

impl Finder {
    /// For sentences, where a bare path is no link.
    pub const PROSE: Self = Self { takes_paths: false, is_settled: false };
    /// [`Self::PROSE`], where white space always ends a link.
    pub const SETTLED_PROSE: Self = Self { takes_paths: false, is_settled: true };
    /// For a cell, a string or an attribute, where a path with a query is a link.
    pub const VALUE: Self = Self { takes_paths: true, is_settled: false };
    /// [`Self::VALUE`], where white space always ends a link.
    pub const SETTLED_VALUE: Self = Self { takes_paths: true, is_settled: true };

    pub(super) fn with_paths(self) -> Self {
        Self { takes_paths: true, ..self }
    }

    /// Where the first link from `from` on may start.
    pub(super) fn next_start(self, text: &str, from: usize) -> Option<usize> {
        start::next(text, from, self.takes_paths).map(|sign| sign.start)
    }

    /// The first link from `from` on.
    pub(super) fn next(self, text: &str, mut from: usize) -> Option<Extent> {
        loop {
            let sign = start::next(text, from, self.takes_paths)?;
            let link = Span::new(sign.start, end::of_link(text, sign.start));
            if link.end > sign.end {
                return Some(self.with_words(text, link));
            }
            from = sign.end.max(sign.start + 1);
        }
    }

    /// A link that starts a line or a quoted string may go on past a space. Any other ends there.
    fn with_words(self, text: &str, link: Span) -> Extent {
        let word_end = text.len() - text[link.end..].trim_start_matches([',', '.', ';', ':', '!']).len();
        if self.is_settled || !text[word_end..].starts_with(' ') {
            return Extent::sure(link);
        }
        let reach = &text[..text.floor_char_boundary(word_end + WORDS_REACH)];
        let line_end = until(reach, word_end, b"\r\n");
        let word = Span::new(link.start, word_end);
        let extent = match text[..link.start].bytes().next_back() {
            None | Some(b'\r' | b'\n') => {
                extent::with_words(text, word, line_end, Doubt::IN_LINE, InDoubt::RestOfValue)
            }
            Some(quote @ (b'"' | b'\'')) => {
                let closing = until(reach, word_end, &[quote]);
                if closing >= line_end {
                    return Extent::sure(link);
                }
                let limit = reach[..closing].trim_end_matches(['\\', '^']).len();
                extent::with_words(text, word, limit, Doubt::IN_STRING, InDoubt::RestOfValue)
            }
            _ => return Extent::sure(link),
        };
        if extent.range == word { Extent::sure(link) } else { extent }
    }
}

/// Whether a word that is too long to read holds a link near its start.
pub(super) fn starts_long_link(word: &str) -> bool {
    let start = &word[..word.floor_char_boundary(WORDS_REACH)];
    Finder::VALUE.next_start(start, 0).is_some() || crate::link::split(start).is_some_and(|parts| parts.query.is_some())
}

/// Whether `link` has the carets by which Windows' cmd escapes `&` and `%`.
pub(super) fn is_quoted_for_cmd(link: &str) -> bool {
    link.contains('^') && (link.contains("^&") || link.contains("^%"))
}
