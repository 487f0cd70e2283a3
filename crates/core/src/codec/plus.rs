//! Where a `+` is a space: in a query, up to what closes the link's quotes, tag or cell, and throughout a line that is
//! a form's body.

use memchr::{memchr, memchr2};
use triplet_loops::{since, until};

use super::Options;
use crate::percent::Plus;
use crate::percent::form::{is_form_body, keeps_plus, leading_name};
use crate::text::ByteSet;
use crate::text::lines::is_break;

/// A scheme is looked for this far into a word, which leaves room for `href="` and the like before it.
const SCHEME_REACH: usize = 64;

/// How far before its `?` a link's start is looked for.
const START_REACH: usize = 2 << 10;

/// What stands before the word that holds a link.
const BEFORE_WORD: &ByteSet = &ByteSet::of(b" \t\r\n\x0c\"'<>`");
/// The marks that [`Query::ends_at`] is asked about.
const MAY_END: &ByteSet = &ByteSet::of(b"#\x0c\\\"'`<>()[]{},;|");

/// Where the link starts in a `word` such as `url=(https://a`: at its scheme, or else with the word.
fn link_start(word: &[u8]) -> usize {
    match memchr(b':', word) {
        Some(colon) if word[colon..].starts_with(b"://") => {
            word[..colon].iter().rposition(|byte| !byte.is_ascii_alphanumeric()).map_or(0, |mark| mark + 1)
        }
        _ => 0,
    }
}

/// Whether `text` starts with a link whose scheme reads a plus as a plus.
fn word_keeps_plus(text: &[u8]) -> bool {
    let start = &text[..text.len().min(SCHEME_REACH)];
    let Some(colon) = start.iter().position(|byte| b":? \t\r\n".contains(byte)).filter(|&at| start[at] == b':') else {
        return false;
    };
    start[..colon].rsplit(|byte| !byte.is_ascii_alphanumeric()).next().is_some_and(keeps_plus)
}

/// What ends a query, besides white space and `#`.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Nothing,
    /// The partner of the mark before the link. A backslash before it makes it the query's own.
    Mark(u8),
    /// A quote that is escaped, as the one before the link is.
    EscapedQuote,
    /// The link stands among words, so the first quote or tag ends it unless it starts a value.
    FirstQuote,
}

/// The query that is being read.
#[derive(Clone, Copy)]
struct Query {
    end: End,
    keeps_plus: bool,
    /// Brackets that it has opened.
    depth: usize,
}

impl Query {
    /// For the `?` that follows `before`.
    fn after(before: &[u8], starts_line: bool) -> Self {
        let near = before.len().saturating_sub(START_REACH);
        let border = before[near..].iter().rposition(|&byte| BEFORE_WORD.has(byte));
        let word_start = border.map_or(near, |border| near + border + 1);
        let word = &before[word_start..];
        let end = match before[..word_start + link_start(word)] {
            [] if starts_line => End::Nothing,
            [.., b'\r' | b'\n'] => End::Nothing,
            [.., b'\\', b'"'] => End::EscapedQuote,
            [.., mark @ (b'"' | b'\'' | b'`' | b',' | b';' | b'|')] => End::Mark(mark),
            [.., b'('] => End::Mark(b')'),
            [.., b'['] => End::Mark(b']'),
            [.., b'<'] => End::Mark(b'>'),
            [.., b'>'] => End::Mark(b'<'),
            _ => End::FirstQuote,
        };
        Self { end, keeps_plus: word_keeps_plus(word), depth: 0 }
    }

    /// Whether the mark at `at` ends it.
    fn ends_at(&mut self, piece: &[u8], at: usize, delimiter: Option<u8>) -> bool {
        let (mark, before, after) = (piece[at], piece[..at].last().copied(), piece.get(at + 1).copied());
        let is_escaped = before == Some(b'\\');
        match (mark, self.end) {
            (b'#', _) => true,
            _ if mark.is_ascii_whitespace() => true,
            (b'\\', end) => end != End::Nothing && matches!(after, Some(b'n' | b'r')),
            (b'(' | b'[' | b'{', _) => {
                self.depth += 1;
                false
            }
            (b')' | b']' | b'}', _) if self.depth > 0 => {
                self.depth -= 1;
                false
            }
            // A table doubles the quotes inside a cell.
            (b'"', End::Mark(b'"')) if delimiter.is_some() => before != Some(b'"') && after != Some(b'"'),
            (_, End::Mark(b'"')) => mark == b'"' && !is_escaped,
            _ if Some(mark) == delimiter => true,
            (b'\'', End::Mark(b'\'')) => !after.is_some_and(|next| next.is_ascii_alphanumeric()),
            (_, End::Mark(end)) => mark == end && !is_escaped,
            (b'"', End::EscapedQuote) => true,
            (b'"' | b'<', End::FirstQuote) if !is_escaped && self.depth == 0 => {
                let starts_value = before.is_some_and(|before| b"=+(:,".contains(&before))
                    && !matches!(after, Some(b',' | b'}' | b']' | b'/'));
                self.end = End::Nothing;
                !starts_value
            }
            _ => false,
        }
    }
}

/// Answers for each `+` of a piece, in order. It reads only the words and lines that hold one.
pub(super) struct PlusReader {
    rule: Plus,
    delimiter: Option<u8>,
    /// The state below holds for the word and the line at this offset.
    scanned: usize,
    query: Option<Query>,
    line_is_body: Option<bool>,
    /// The piece does not start a line.
    is_mid_line: bool,
}

impl PlusReader {
    pub fn new(options: Options) -> Self {
        let delimiter = options.rows.and_then(|rows| rows.delimiter);
        Self { rule: options.plus, delimiter, scanned: 0, query: None, line_is_body: None, is_mid_line: false }
    }

    /// Whether the `+` at `at` is a space.
    pub fn is_space(&mut self, piece: &[u8], at: usize) -> bool {
        if self.rule != Plus::Query {
            return self.rule == Plus::Space;
        }
        self.scan(piece, at);
        self.line_is_body == Some(true) || self.query.is_some_and(|query| !query.keeps_plus)
    }

    /// Carries the state of an unfinished line over to the next piece.
    pub fn end_piece(&mut self, piece: &[u8]) {
        let ends_line = piece.last().is_some_and(is_break);
        if ends_line {
            (self.query, self.line_is_body) = (None, None);
        } else if self.rule == Plus::Query {
            self.scan(piece, piece.len());
        }
        (self.scanned, self.is_mid_line) = (0, !ends_line);
    }

    /// Brings the state up to the offset `to`. Only the last line and the last word before it bear on that.
    fn scan(&mut self, piece: &[u8], to: usize) {
        let mut from = std::mem::replace(&mut self.scanned, to);
        if let line_start @ 1.. = since(&piece[from..to], b"\r\n") {
            from += line_start;
            (self.query, self.line_is_body) = (None, None);
        }
        let is_body = *self.line_is_body.get_or_insert_with(|| starts_with_form_body(&piece[from..]));
        if is_body {
            return;
        }
        if let word_start @ 1.. = since(&piece[from..to], b" \t") {
            from += word_start;
            self.query = None;
        }
        self.follow_queries(piece, from, to);
    }

    /// Opens a query at each `?` of one word, and closes it at the mark that ends it.
    fn follow_queries(&mut self, piece: &[u8], mut from: usize, to: usize) {
        while from < to {
            let Some(query) = &mut self.query else {
                let Some(mark) = memchr(b'?', &piece[from..to]).map(|len| from + len) else { return };
                self.query = Some(Query::after(&piece[..mark], !self.is_mid_line));
                from = mark + 1;
                continue;
            };
            let Some(mark) = piece[from..to].iter().position(|&byte| MAY_END.has(byte)).map(|len| from + len) else {
                return;
            };
            if query.ends_at(piece, mark, self.delimiter) {
                self.query = None;
            }
            from = mark + 1;
        }
    }
}

/// Whether the first line of `rest` is a form's body. Its end is looked for only if it starts as one.
fn starts_with_form_body(rest: &[u8]) -> bool {
    let line = rest.trim_ascii_start();
    // The first test is the quick one, and rules out a log's line.
    line.get(until(line, b"= \r\n")) == Some(&b'=')
        && leading_name(line).is_some()
        && is_form_body(&rest[..memchr2(b'\r', b'\n', rest).unwrap_or(rest.len())])
}
