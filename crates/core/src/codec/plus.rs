//! Where a `+` is a space: in a query, and throughout a line that is a form's body.

use memchr::{memchr2, memrchr2};

use super::Plus;
use crate::text::lines::is_break;

/// A scheme is looked for this far into a word, which leaves room for `href="` and the like before it.
const SCHEME_REACH: usize = 64;

/// Schemes whose queries are not forms, so that a plus is a plus.
pub(crate) fn keeps_plus(scheme: &[u8]) -> bool {
    scheme.eq_ignore_ascii_case(b"mailto") || scheme.eq_ignore_ascii_case(b"data")
}

/// The `name` of a leading `name=`, in any spelling that a form can give it.
fn leading_name(text: &[u8]) -> Option<&[u8]> {
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"-._~%+[]$*@&".contains(byte);
    let len = text.iter().take_while(|byte| in_name(byte)).count();
    (len > 0 && text.get(len) == Some(&b'=')).then(|| &text[..len])
}

pub(crate) fn is_padded_base64(text: &[u8]) -> bool {
    let digits = text.strip_suffix(b"==").or_else(|| text.strip_suffix(b"="));
    text.len().is_multiple_of(4)
        && digits.is_some_and(|digits| digits.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte)))
}

/// Whether a line is a list such as `Server=db;User Id=app`, as .NET and ODBC take it. It has no escapes.
pub(crate) fn is_connection_string(line: &[u8]) -> bool {
    let is_setting = |setting: &[u8]| {
        let name = &setting[..setting.iter().position(|&byte| byte == b'=').unwrap_or(0)];
        name.trim_ascii().first().is_some_and(u8::is_ascii_uppercase)
            && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b" _".contains(byte))
    };
    let mut settings = line.split(|&byte| byte == b';');
    line.first().is_some_and(u8::is_ascii_uppercase)
        && settings.next().is_some_and(|first| is_setting(first) && !first.contains(&b'&'))
        && settings.next().is_some_and(is_setting)
        && !line.iter().any(is_break)
}

/// Whether a line is a bare `name=value&…` string.
pub(crate) fn is_form_body(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    if leading_name(line).is_none() || is_padded_base64(line) || is_connection_string(line) {
        return false;
    }
    // A hand-written body may hold spaces, but `level=info time=+0100` is a log line and `x=a + b` is a sum.
    let mut later_words = line.split(u8::is_ascii_whitespace).skip(1).peekable();
    let starts_field = |word| leading_name(word).is_some_and(|name| !name.contains(&b'&'));
    later_words.peek().is_none() || (line.contains(&b'&') && !later_words.any(starts_field))
}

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
