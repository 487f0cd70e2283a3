//! Where a `+` is a space: in a query, and throughout a line that is a form's body.

use memchr::{memchr2, memrchr2};

use crate::percent::Plus;
use crate::percent::form::{is_form_body, keeps_plus, leading_name};
use crate::text::lines::is_break;

/// A scheme is looked for this far into a word, which leaves room for `href="` and the like before it.
const SCHEME_REACH: usize = 64;

fn word_keeps_plus(text: &[u8]) -> bool {
    let start = &text[..text.len().min(SCHEME_REACH)];
    let Some(colon) = start.iter().position(|byte| b":? \t\r\n".contains(byte)).filter(|&at| start[at] == b':') else {
        return false;
    };
    start[..colon].rsplit(|byte| !byte.is_ascii_alphanumeric()).next().is_some_and(keeps_plus)
}

/// Answers for each `+` of a piece, in order. It reads only the words and lines that hold one.
#[derive(Default)]
pub(super) struct PlusReader {
    rule: Plus,
    /// The state below holds for the word and the line at this offset.
    scanned: usize,
    in_word: bool,
    in_query: bool,
    word_keeps_plus: bool,
    line_is_body: Option<bool>,
}

impl PlusReader {
    pub fn new(rule: Plus) -> Self {
        Self { rule, ..Self::default() }
    }

    pub fn is_space(&mut self, piece: &[u8], at: usize) -> bool {
        if self.rule != Plus::Query {
            return self.rule == Plus::Space;
        }
        self.scan(piece, at);
        self.line_is_body == Some(true) || (self.in_query && !self.word_keeps_plus)
    }

    /// Carries the state of an unfinished line over to the next piece.
    pub fn end_piece(&mut self, piece: &[u8]) {
        if piece.last().is_some_and(is_break) {
            *self = Self::new(self.rule);
        } else if self.rule == Plus::Query {
            self.scan(piece, piece.len());
            self.scanned = 0;
        }
    }

    fn scan(&mut self, piece: &[u8], to: usize) {
        let mut from = self.scanned;
        if let Some(line_break) = memrchr2(b'\r', b'\n', &piece[from..to]) {
            from += line_break + 1;
            *self = Self::new(self.rule);
        }
        self.line_is_body.get_or_insert_with(|| {
            let rest = piece[from..].trim_ascii_start();
            let line = || &piece[from..memchr2(b'\r', b'\n', &piece[from..]).map_or(piece.len(), |len| from + len)];
            leading_name(rest).is_some() && is_form_body(line())
        });
        if let Some(space) = piece[from..to].iter().rposition(u8::is_ascii_whitespace) {
            from += space + 1;
            self.in_word = false;
        }
        if !self.in_word {
            self.in_word = from < piece.len();
            self.in_query = false;
            self.word_keeps_plus = word_keeps_plus(&piece[from..]);
        }
        if let Some(mark) = memrchr2(b'?', b'#', &piece[from..to]) {
            self.in_query = piece[from + mark] == b'?';
        }
        self.scanned = to;
    }
}
