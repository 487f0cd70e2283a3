//! A HAR file: JSON in which each entry is a request with its response.

use serde::{Deserialize, Serialize};

use super::json::{self, Json};
use crate::Span;
use crate::document::grammar::{Scanner, Walk};
use crate::document::message::{Head, Message, Role, VisitStretch};
use crate::document::{Field, Holds, Listing, REQUEST};
use crate::report::Section;
use crate::view::{Spelling, View, escapes};

/// An entry is an object in `entries`, in `log`, in the outermost one.
const ENTRY_DEPTH: usize = 3;
const LOG_KEYS: &[&str] = &["version", "creator", "browser", "pages", "entries", "comment"];

/// Reads JSON, but takes each entry as one token.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Har {
    json: Json,
}

/// One token of a HAR file.
pub enum Token {
    Exchange,
    /// Any token outside an entry, or of one that is cut off or too long to hold.
    Json(json::Token),
}

/// Whether JSON starts as `{"log": {"version"`, or `None` until that can be told.
pub fn starts(bytes: &[u8], is_last: bool) -> Option<bool> {
    let (mut json, mut at) = (Json::default(), 0);
    let mut keys = 0;
    while keys < 2 {
        if at == bytes.len() {
            return is_last.then_some(false);
        }
        let (len, token) = json.next(&bytes[at..], is_last)?;
        match token {
            json::Token::Key(_) if json.key_at(1) == "log" => keys += 1,
            json::Token::Marks if !bytes[at..at + len].iter().any(|byte| b"[}".contains(byte)) => {}
            _ => return Some(false),
        }
        at += len;
    }
    Some(LOG_KEYS.contains(&json.key_at(2)))
}

/// Shows `visit` each token of `range`, after `json` has read it.
fn read(json: &mut Json, text: &str, range: Span, visit: &mut dyn FnMut(&Json, json::Token, Span)) {
    let mut at = range.start;
    while at < range.end
        && let Some((len, token)) = json.next(&text.as_bytes()[at..range.end], true)
    {
        visit(json, token, Span::sized(at, len));
        at += len;
    }
}

/// The length of the object that `rest` starts with. Only its brackets and strings are looked at.
fn object_len(rest: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0);
    loop {
        at += memchr::memchr3(b'{', b'}', b'"', rest.get(at..)?)?;
        match rest[at] {
            b'"' => at = super::string_end(rest, at + 1),
            b'{' => depth += 1,
            _ if depth == 1 => return Some(at + 1),
            _ => depth -= 1,
        }
        at += 1;
    }
}

impl Har {
    /// The `entry` goes with its first address, and is then taken.
    fn visit_token(json: &Json, token: json::Token, range: Span, entry: &mut Option<&Exchange>, walk: &mut Walk) {
        let is_address = json.depth() == ENTRY_DEPTH + 1
            && json.key_at(ENTRY_DEPTH + 1) == "url"
            && json.key_at(ENTRY_DEPTH) == "request";
        match token {
            json::Token::String(content) if is_address => {
                let view = walk.view.unescaped(content.shifted(range.start), escapes::JSON, Spelling::JsonString);
                let message = entry.take().map(|entry| entry as &dyn Message);
                walk.field(Field { place: REQUEST, message, ..Field::new(&view, Holds::Link) });
            }
            _ => json.visit_as(token, range, walk, Listing::Aside),
        }
    }
}

impl Scanner for Har {
    type Token = Token;

    fn next(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, Token)> {
        if rest[0] == b'{' && self.json.depth() == ENTRY_DEPTH - 1 && self.json.key_at(ENTRY_DEPTH - 1) == "entries" {
            match object_len(rest) {
                Some(len) => return Some((len, Token::Exchange)),
                None if !is_last => return None,
                None => {}
            }
        }
        self.json.next(rest, is_last).map(|(len, token)| (len, Token::Json(token)))
    }

    fn visit(&self, token: Token, range: Span, walk: &mut Walk) {
        match token {
            Token::Json(token) => Self::visit_token(&self.json, token, range, &mut None, walk),
            Token::Exchange => {
                let mut entry = Some(&Exchange { outer: walk.view, range });
                read(&mut self.json.clone(), walk.text(), range, &mut |json, token, range| {
                    Self::visit_token(json, token, range, &mut entry, walk);
                });
            }
        }
    }
}

/// One of the `entries`: a request with its response.
struct Exchange<'a> {
    outer: &'a View<'a>,
    range: Span,
}

/// A string or a number of an entry.
struct Scalar<'a> {
    /// The keys that lead to it from the entry, as far as they tell anything.
    keys: [&'a str; 4],
    /// The `name` beside it.
    name: &'a str,
    content: Span,
}

impl Exchange<'_> {
    fn each_scalar(&self, visit: &mut dyn FnMut(Scalar)) {
        read(&mut Json::default(), self.outer.text(), self.range, &mut |json, token, range| {
            let content = match token {
                json::Token::String(content) => content.shifted(range.start),
                json::Token::Word => range,
                _ => return,
            };
            visit(Scalar { keys: [1, 2, 3, 4].map(|depth| json.key_at(depth)), name: json.name(), content });
        });
    }

    fn view(&self, scalar: &Scalar) -> View<'_> {
        self.outer.unescaped(scalar.content, escapes::JSON, Spelling::JsonString)
    }

    /// Whether the request has a `Cookie` header, and whether it has its body's text.
    fn has_originals(&self) -> (bool, bool) {
        let (mut has_cookie_header, mut has_text) = (false, false);
        self.each_scalar(&mut |scalar| match scalar.keys {
            ["request", "headers", "value", _] => has_cookie_header |= scalar.name.eq_ignore_ascii_case("Cookie"),
            ["request", "postData", "text", _] => has_text |= !scalar.content.is_empty(),
            _ => {}
        });
        (has_cookie_header, has_text)
    }
}

impl Message for Exchange<'_> {
    fn head(&self) -> Head {
        let mut head = Head::default();
        self.each_scalar(&mut |scalar| {
            let text = match scalar.keys {
                ["request", "method", "", _] => &mut head.method,
                ["response", "status", "", _] => &mut head.status,
                ["response", "redirectURL", "", _] => &mut head.redirect,
                ["response", "headers", "value", _] if scalar.name.eq_ignore_ascii_case("Location") => {
                    &mut head.redirect
                }
                _ => return,
            };
            if text.is_empty() {
                self.view(&scalar).text().clone_into(text);
            }
        });
        head
    }

    /// The lists of cookies and fields repeat the header and the text, so they count only where those are missing.
    fn stretches(&self, visit: &mut VisitStretch) {
        let (has_cookie_header, has_text) = self.has_originals();
        self.each_scalar(&mut |scalar| {
            let (role, name) = match scalar.keys {
                ["request", "headers", "value", _] => (Role::Header, scalar.name),
                ["request", "postData", "text", _] => (Role::Body { is_query: false }, ""),
                ["request", "cookies", "value", _] if !has_cookie_header => (Role::Plain(Section::Cookie), scalar.name),
                ["request", "postData", "params", "value"] if !has_text => (Role::Plain(Section::Form), scalar.name),
                _ => return,
            };
            visit(role, name, &self.view(&scalar));
        });
    }
}
