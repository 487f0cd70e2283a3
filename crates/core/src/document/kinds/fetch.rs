//! A call of JavaScript's `fetch`, as browsers copy it and as people write it.

use crate::Span;
use crate::document::message::{Head, Message, Parts, Role};
use crate::report::Section;
use crate::view::{Spelling, View, escapes};

const START: &[u8] = b"fetch(";

#[derive(Clone, Copy)]
enum Token {
    /// Its content, and its quote.
    String(Span, char),
    Word(Span),
    Comment(Span),
    Mark(u8),
}

pub fn starts(line: &[u8]) -> bool {
    line.strip_prefix(START).is_some_and(|rest| matches!(rest.trim_ascii_start(), [] | [b'"' | b'\'' | b'`', ..]))
}

/// Each token with its end.
fn tokens(bytes: &[u8], mut at: usize) -> impl Iterator<Item = (Token, usize)> {
    std::iter::from_fn(move || {
        let start = bytes.len() - bytes[at..].trim_ascii_start().len();
        let (token, end) = token_at(bytes, start)?;
        at = end;
        Some((token, end))
    })
}

fn token_at(bytes: &[u8], start: usize) -> Option<(Token, usize)> {
    let rest = &bytes[start..];
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$.".contains(byte);
    let (token, len): (fn(Span) -> Token, usize) = match *rest {
        [] => return None,
        [quote @ (b'"' | b'\'' | b'`'), ..] => {
            let content = Span::new(start + 1, string_end(bytes, start + 1, quote));
            return Some((Token::String(content, char::from(quote)), bytes.len().min(content.end + 1)));
        }
        [b'/', b'/', ..] => (Token::Comment, memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len())),
        [b'/', b'*', ..] => (Token::Comment, memchr::memmem::find(rest, b"*/").map_or(rest.len(), |at| at + 2)),
        [first, ..] if is_in_word(&first) => (Token::Word, rest.iter().take_while(|byte| is_in_word(byte)).count()),
        [mark, ..] => return Some((Token::Mark(mark), start + 1)),
    };
    Some((token(Span::sized(start, len)), start + len))
}

fn string_end(bytes: &[u8], mut at: usize, quote: u8) -> usize {
    while at < bytes.len() && bytes[at] != quote {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}

/// Up to its closing bracket, or `None` if that has yet to come.
pub fn len(rest: &[u8], is_last: bool) -> Option<usize> {
    let mut depth = 1;
    let closing = tokens(rest, START.len()).find(|(token, _)| {
        match token {
            Token::Mark(b'(') => depth += 1,
            Token::Mark(b')') => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    closing.map(|(_, end)| end).or(is_last.then_some(rest.len()))
}

/// A value that is written out, with what it is and its name.
struct Entry<'a> {
    role: Role,
    name: &'a str,
    value: View<'a>,
}

pub struct Call<'a> {
    entries: Vec<Entry<'a>>,
}

/// Where in the call's options a token stands.
#[derive(Default)]
struct Place<'a> {
    /// How many objects and lists are open.
    depth: usize,
    option: &'a str,
    key: &'a str,
    /// The body's object is given to `URLSearchParams`, and not to `JSON.stringify`.
    is_form: bool,
}

impl<'a> Place<'a> {
    fn is_in_option(&self) -> bool {
        self.depth > 1
    }

    fn set_key(&mut self, key: &'a str) {
        self.key = key;
        if !self.is_in_option() {
            self.option = key;
        }
    }

    /// What a value here is, and its name.
    fn meaning(&self) -> (Role, &'a str) {
        match (self.option, self.is_in_option()) {
            ("headers", true) => (Role::Header, self.key),
            ("referrer", _) => (Role::Header, "Referer"),
            ("body", true) => (Role::Plain(if self.is_form { Section::Form } else { Section::Json }), self.key),
            ("body", false) => (Role::Body { is_query: false }, ""),
            // Its value is a word such as `include`, and no credential.
            ("credentials", false) => (Role::Other, ""),
            _ => (Role::Other, self.key),
        }
    }
}

fn is_literal(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit()) || matches!(word, "true" | "false" | "null")
}

impl<'a> Call<'a> {
    pub fn new(outer: &'a View<'a>, range: Span) -> Self {
        let text = outer.text();
        let mut tokens =
            tokens(&text.as_bytes()[..range.end], range.start + START.len()).map(|(token, _)| token).peekable();
        let (mut entries, mut place, mut last) = (Vec::new(), Place::default(), Token::Mark(b'('));
        while let Some(token) = tokens.next() {
            // Headers may be a list of `[name, value]` too.
            let starts_pair = place.option == "headers" && matches!(last, Token::Mark(b'['));
            let is_key = starts_pair || matches!(tokens.peek(), Some(Token::Mark(b':')));
            let (role, name) = if entries.is_empty() { (Role::Address, "") } else { place.meaning() };
            match token {
                Token::Mark(b'{' | b'[') => place.depth += 1,
                Token::Mark(b'}' | b']') => place.depth = place.depth.saturating_sub(1),
                Token::Word(key) | Token::String(key, _) if is_key => place.set_key(key.of(text)),
                Token::String(content, quote) => {
                    let value = outer.unescaped(content, escapes::SCRIPT, Spelling::Script(quote));
                    entries.push(Entry { role, name, value });
                }
                Token::Word(word) if is_literal(word.of(text)) && place.is_in_option() => {
                    entries.push(Entry { role, name, value: outer.part(word, Spelling::JsonWord) });
                }
                Token::Word(word) => place.is_form |= word.of(text) == "URLSearchParams",
                Token::Comment(comment) => {
                    entries.push(Entry { role: Role::Other, name: "", value: outer.part(comment, Spelling::Verbatim) });
                }
                Token::Mark(_) => {}
            }
            last = token;
        }
        Self { entries }
    }
}

impl Message for Call<'_> {
    fn head(&self) -> Head {
        let method = self.entries.iter().find(|entry| entry.role == Role::Other && entry.name == "method");
        Head { method: method.map_or("GET", |entry| entry.value.text()).to_ascii_uppercase(), ..Head::default() }
    }

    fn parts(&self, visit: &mut Parts) {
        self.entries.iter().for_each(|entry| visit(entry.role, entry.name, &entry.value));
    }
}
