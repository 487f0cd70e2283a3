//! A call of JavaScript's `fetch`, as browsers copy it and as people write it.

use crate::Span;
use crate::document::message::{Head, Message, Role, VisitStretch, json_stretches};
use crate::report::Section;
use crate::text::json_string;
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

/// Whether `line` starts a call whose address is written out.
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
    let comment = |len: usize| (Token::Comment(Span::sized(start, len)), start + len);
    Some(match *rest {
        [] => return None,
        [quote @ (b'"' | b'\'' | b'`'), ..] => {
            let content = Span::new(start + 1, string_end(bytes, start + 1, quote));
            (Token::String(content, char::from(quote)), bytes.len().min(content.end + 1))
        }
        [b'/', b'/', ..] => comment(memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len())),
        [b'/', b'*', ..] => comment(memchr::memmem::find(rest, b"*/").map_or(rest.len(), |at| at + "*/".len())),
        [first, ..] if is_in_word(first) => {
            let word = Span::sized(start, rest.iter().take_while(|&&byte| is_in_word(byte)).count());
            (Token::Word(word), word.end)
        }
        [mark, ..] => (Token::Mark(mark), start + 1),
    })
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$.".contains(&byte)
}

fn string_end(bytes: &[u8], mut at: usize, quote: u8) -> usize {
    while at < bytes.len() && bytes[at] != quote {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}

/// The length of the call that `rest` starts with, or `None` if its closing bracket has yet to come.
pub fn len(rest: &[u8], is_last: bool) -> Option<usize> {
    let mut depth = 1;
    for (token, end) in tokens(rest, START.len()) {
        match token {
            Token::Mark(b'(') => depth += 1,
            Token::Mark(b')') if depth == 1 => return Some(end),
            Token::Mark(b')') => depth -= 1,
            _ => {}
        }
    }
    is_last.then_some(rest.len())
}

/// A value that is written out, with what it is and its name.
struct Literal<'a> {
    role: Role,
    name: &'a str,
    value: View<'a>,
}

/// The request that one call sends, as far as its literals tell.
pub struct Call<'a> {
    literals: Vec<Literal<'a>>,
    /// The object that is given to `JSON.stringify` for the body, as JSON. A variable in it stays a bare word.
    stringified: String,
    /// The body's object is given to `URLSearchParams`.
    is_form: bool,
}

/// Where in the call's options a token stands.
#[derive(Default)]
struct Nesting<'a> {
    /// How many objects and lists are open.
    depth: usize,
    option: &'a str,
    key: &'a str,
    /// The body's object is given to `URLSearchParams`, and not to `JSON.stringify`.
    is_form: bool,
}

impl<'a> Nesting<'a> {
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

fn is_number_or_keyword(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit()) || matches!(word, "true" | "false" | "null")
}

impl<'a> Call<'a> {
    /// Reads the call at `range`.
    pub fn new(outer: &'a View<'a>, range: Span) -> Self {
        let text = outer.text();
        let mut tokens =
            tokens(&text.as_bytes()[..range.end], range.start + START.len()).map(|(token, _)| token).peekable();
        let (mut literals, mut nesting, mut last) = (Vec::new(), Nesting::default(), Token::Mark(b'('));
        let mut stringified = String::new();
        while let Some(token) = tokens.next() {
            let opens = matches!(token, Token::Mark(b'{' | b'['));
            if nesting.option == "body" && !nesting.is_form && (nesting.is_in_option() || opens) {
                stringified += &as_json(outer, token);
            }
            // Headers may be a list of `[name, value]` too.
            let starts_pair = nesting.option == "headers" && matches!(last, Token::Mark(b'['));
            let is_key = starts_pair || matches!(tokens.peek(), Some(Token::Mark(b':')));
            let (role, name) = if literals.is_empty() { (Role::Address, "") } else { nesting.meaning() };
            match token {
                Token::Mark(b'{' | b'[') => nesting.depth += 1,
                Token::Mark(b'}' | b']') => nesting.depth = nesting.depth.saturating_sub(1),
                Token::Word(key) | Token::String(key, _) if is_key => nesting.set_key(key.of(text)),
                Token::String(content, quote) => {
                    let value = outer.unescaped(content, escapes::SCRIPT, Spelling::Script(quote));
                    literals.push(Literal { role, name, value });
                }
                Token::Word(word) if is_number_or_keyword(word.of(text)) && nesting.is_in_option() => {
                    literals.push(Literal { role, name, value: outer.part(word, Spelling::JsonWord) });
                }
                Token::Word(word) => nesting.is_form |= word.of(text) == "URLSearchParams",
                Token::Comment(comment) => {
                    literals.push(Literal {
                        role: Role::Other,
                        name: "",
                        value: outer.part(comment, Spelling::Verbatim),
                    });
                }
                Token::Mark(_) => {}
            }
            last = token;
        }
        Self { literals, stringified, is_form: nesting.is_form }
    }

    /// The `Content-Type` that the Fetch Standard gives its body.
    fn body_type(&self) -> Option<&'static str> {
        let is_string = |literal: &Literal| matches!(literal.role, Role::Body { .. });
        if self.is_form {
            return Some("application/x-www-form-urlencoded;charset=UTF-8");
        }
        (!self.stringified.is_empty() || self.literals.iter().any(is_string)).then_some("text/plain;charset=UTF-8")
    }
}

fn as_json(outer: &View, token: Token) -> String {
    match token {
        Token::String(content, _) => json_string(outer.unescaped(content, escapes::SCRIPT, Spelling::Verbatim).text()),
        Token::Word(word) => format!("{} ", word.of(outer.text())),
        Token::Mark(mark @ (b'{' | b'}' | b'[' | b']' | b':' | b',')) => char::from(mark).to_string(),
        Token::Mark(_) | Token::Comment(_) => String::new(),
    }
}

impl Message for Call<'_> {
    fn head(&self) -> Head {
        let method = self.literals.iter().find(|literal| literal.role == Role::Other && literal.name == "method");
        let default_headers = Vec::from_iter(self.body_type().map(|body_type| ("content-type", body_type)));
        Head {
            method: method.map_or("GET", |literal| literal.value.text()).to_ascii_uppercase(),
            default_headers,
            ..Head::default()
        }
    }

    fn json_bodies(&self) -> Vec<String> {
        if self.stringified.is_empty() { json_stretches(self) } else { vec![self.stringified.clone()] }
    }

    fn stretches(&self, visit: &mut VisitStretch) {
        for literal in &self.literals {
            visit(literal.role, literal.name, &literal.value);
        }
    }
}
