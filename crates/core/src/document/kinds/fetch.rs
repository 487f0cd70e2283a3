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
    Mark(u8),
}

pub fn starts(line: &[u8]) -> bool {
    line.strip_prefix(START).is_some_and(|rest| matches!(rest.trim_ascii_start(), [] | [b'"' | b'\'' | b'`', ..]))
}

/// Each token with its end.
fn tokens(bytes: &[u8], mut at: usize) -> impl Iterator<Item = (Token, usize)> {
    std::iter::from_fn(move || {
        at += bytes[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        let (start, first) = (at, *bytes.get(at)?);
        let word = bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_$".contains(byte)).count();
        at += word.max(1);
        if !matches!(first, b'"' | b'\'' | b'`') {
            return Some((if word > 0 { Token::Word(Span::new(start, at)) } else { Token::Mark(first) }, at));
        }
        while at < bytes.len() && bytes[at] != first {
            at = bytes.len().min(at + if bytes[at] == b'\\' { 2 } else { 1 });
        }
        let content = Span::new(start + 1, at);
        at = bytes.len().min(at + 1);
        Some((Token::String(content, char::from(first)), at))
    })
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

/// A string that is a value, with the option that it stands under and its own key.
struct Entry<'a> {
    option: &'a str,
    key: &'a str,
    is_nested: bool,
    value: View<'a>,
}

pub struct Call<'a> {
    /// The first is the address.
    entries: Vec<Entry<'a>>,
}

impl<'a> Call<'a> {
    pub fn new(outer: &'a View<'a>, range: Span) -> Self {
        let text = outer.text();
        let mut tokens =
            tokens(&text.as_bytes()[..range.end], range.start + START.len()).map(|(token, _)| token).peekable();
        let (mut entries, mut depth, mut option, mut key) = (Vec::new(), 0_usize, "", "");
        while let Some(token) = tokens.next() {
            let is_key = matches!(tokens.peek(), Some(Token::Mark(b':')));
            match token {
                Token::Mark(b'{') => depth += 1,
                Token::Mark(b'}') => depth = depth.saturating_sub(1),
                Token::Word(name) | Token::String(name, _) if is_key => {
                    key = name.of(text);
                    option = if depth <= 1 { key } else { option };
                }
                Token::String(content, quote) => {
                    let value = outer.unescaped(content, escapes::SCRIPT, Spelling::Script(quote));
                    entries.push(Entry { option, key, is_nested: depth > 1, value });
                }
                _ => {}
            }
        }
        Self { entries }
    }
}

impl Message for Call<'_> {
    fn head(&self) -> Head {
        let method =
            self.entries.iter().find(|entry| entry.option == "method").map_or("GET", |entry| entry.value.text());
        Head { method: method.to_ascii_uppercase(), ..Head::default() }
    }

    fn parts(&self, visit: &mut Parts) {
        for (index, Entry { option, key, is_nested, value }) in self.entries.iter().enumerate() {
            match *option {
                "" if index == 0 => visit(Role::Address, "", value),
                "headers" if *is_nested => visit(Role::Header, key, value),
                "referrer" => visit(Role::Header, "Referer", value),
                // As in `JSON.stringify({…})`.
                "body" if *is_nested => visit(Role::Plain(Section::Json), key, value),
                "body" => visit(Role::Body { is_query: false }, "", value),
                // These are words such as `include`, and no credentials.
                "credentials" => {}
                _ => visit(Role::Other, key, value),
            }
        }
    }
}
