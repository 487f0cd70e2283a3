//! A HAR file: JSON in which each entry is a request with its response.

use serde::{Deserialize, Serialize};

use super::json::{self, Json};
use crate::Span;
use crate::document::grammar::{Scanner, Walk};
use crate::document::message::{Head, Message, Parts, Role};
use crate::document::{Field, Holds, Listing, REQUEST};
use crate::view::{Spelling, View, escapes};

/// An entry is an object in `entries`, in `log`, in the outermost one.
const ENTRY_DEPTH: usize = 3;
const LOG_KEYS: &[&str] = &["version", "creator", "browser", "pages", "entries", "comment"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Har {
    json: Json,
}

pub enum Token {
    Entry,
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
    fn visit_token(json: &Json, token: json::Token, range: Span, entry: Option<&Entry>, walk: &mut Walk) {
        let is_address = json.depth() == ENTRY_DEPTH + 1
            && json.key_at(ENTRY_DEPTH + 1) == "url"
            && json.key_at(ENTRY_DEPTH) == "request";
        match token {
            json::Token::String(content) if is_address => {
                let view = walk.view.unescaped(content.shifted(range.start), escapes::JSON, Spelling::JsonString);
                let message = entry.map(|entry| entry as &dyn Message);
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
                Some(len) => return Some((len, Token::Entry)),
                None if !is_last => return None,
                None => {}
            }
        }
        self.json.next(rest, is_last).map(|(len, token)| (len, Token::Json(token)))
    }

    fn visit(&self, token: Token, range: Span, walk: &mut Walk) {
        match token {
            Token::Json(token) => Self::visit_token(&self.json, token, range, None, walk),
            Token::Entry => {
                let entry = Entry { outer: walk.view, range };
                read(&mut self.json.clone(), walk.text(), range, &mut |json, token, range| {
                    Self::visit_token(json, token, range, Some(&entry), walk);
                });
            }
        }
    }
}

struct Entry<'a> {
    outer: &'a View<'a>,
    range: Span,
}

impl Entry<'_> {
    /// Shows `visit` each value's first three keys, its `name` and its text.
    fn each_value(&self, visit: &mut dyn FnMut([&str; 3], &str, &dyn Fn(&mut dyn FnMut(&View)))) {
        read(&mut Json::default(), self.outer.text(), self.range, &mut |json, token, range| {
            let content = match token {
                json::Token::String(content) => content.shifted(range.start),
                json::Token::Word => range,
                _ => return,
            };
            let with_view = |use_view: &mut dyn FnMut(&View)| {
                use_view(&self.outer.unescaped(content, escapes::JSON, Spelling::JsonString))
            };
            visit([1, 2, 3].map(|depth| json.key_at(depth)), json.name(), &with_view);
        });
    }
}

impl Message for Entry<'_> {
    fn head(&self) -> Head {
        let mut head = Head::default();
        self.each_value(&mut |keys, name, with_view| {
            let text = match keys {
                ["request", "method", ""] => &mut head.method,
                ["response", "status", ""] => &mut head.status,
                ["response", "redirectURL", ""] => &mut head.redirect,
                ["response", "headers", "value"] if name.eq_ignore_ascii_case("Location") => &mut head.redirect,
                _ => return,
            };
            if text.is_empty() {
                with_view(&mut |view| view.text().clone_into(text));
            }
        });
        head
    }

    fn parts(&self, visit: &mut Parts) {
        self.each_value(&mut |keys, name, with_view| match keys {
            ["request", "headers", "value"] => with_view(&mut |view| visit(Role::Header, name, view)),
            ["request", "postData", "text"] => with_view(&mut |view| visit(Role::Body { is_query: false }, "", view)),
            _ => {}
        });
    }
}
