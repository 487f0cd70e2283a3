//! A raw HTTP request or response: its first line, its headers and its body.

use super::mime::{header_name, is_folded};
use crate::Span;
use crate::document::message::{Head, Message, Role, VisitStretch};
use crate::text::{lines, until};
use crate::view::{Spelling, View};

const VERSION: &[u8] = b"HTTP/";

/// `GET /a HTTP/1.1`, `GET https://example.com/` as editors' `.http` files have it, or `HTTP/1.1 200 OK`.
pub fn is_start_line(line: &[u8]) -> bool {
    let mut words = line.trim_ascii_end().split(|&byte| byte == b' ');
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    if first.starts_with(VERSION) {
        return second.len() == "200".len() && second.iter().all(u8::is_ascii_digit);
    }
    let is_method = first.len() >= "GET".len() && first.iter().all(u8::is_ascii_uppercase);
    let has_target = second.starts_with(b"/") || second.starts_with(b"http");
    is_method && has_target && words.next_back().is_none_or(|last| last.starts_with(VERSION))
}

/// Whether `line` starts as `Name:`, or as HTTP/2's `:name:`.
pub fn is_header(line: &[u8]) -> bool {
    header_name(line.trim_prefix(b":")).is_some()
}

/// The length of the message that `rest` starts with: up to the next one, or `None` if that has yet to come.
pub fn len(rest: &[u8], is_last: bool) -> Option<usize> {
    let mut at = lines::first(rest, is_last)?.1;
    while !(is_last && at == rest.len()) {
        let (len, next) = lines::first(&rest[at..], is_last)?;
        // Editors' `.http` files have a line of `###` between two requests.
        if is_start_line(&rest[at..at + len]) || rest[at..at + len].starts_with(b"###") {
            break;
        }
        at += next;
    }
    Some(at)
}

/// A header's name and the range of its value. HTTP/2's own start with a colon.
fn header_of(line: Span, text: &str) -> (&str, Span) {
    let typed = line.of(text);
    let colon = until(typed, 1, b":");
    let value = typed[colon + 1..].trim_ascii_start();
    (&typed[..colon], Span::sized(line.end - value.len(), value.trim_ascii_end().len()))
}

/// Whether `line` is more of a header's `value`, which was folded or wrapped after a `;` or a comma.
fn goes_on(value: &str, line: &str) -> bool {
    is_folded(line.as_bytes()) && value.ends_with([';', ',']) && !line.trim_ascii().is_empty()
}

/// One message, as it is sent.
pub struct Raw<'a> {
    outer: &'a View<'a>,
    start_line: Span,
    headers: Vec<(&'a str, Span)>,
    body: Span,
}

impl<'a> Raw<'a> {
    /// Reads the message at `range`.
    pub fn new(outer: &'a View<'a>, range: Span) -> Self {
        let text = outer.text();
        let mut lines =
            lines::split(range.of(text).as_bytes()).map(|(line, next)| (line.shifted(range.start), range.start + next));
        let (start_line, mut body_start) = lines.next().unwrap_or_default();
        let mut headers: Vec<(&str, Span)> = Vec::new();
        for (line, next) in lines {
            let typed = line.of(text);
            if is_header(typed.as_bytes()) {
                headers.push(header_of(line, text));
            } else if let Some((_, value)) = headers.last_mut()
                && goes_on(value.of(text), typed)
            {
                value.end = line.start + typed.trim_ascii_end().len();
            } else {
                break;
            }
            body_start = next;
        }
        let body = text[body_start..range.end].trim_ascii_start();
        Self { outer, start_line, headers, body: Span::sized(range.end - body.len(), body.trim_ascii_end().len()) }
    }

    fn header(&self, wanted: &str) -> Option<Span> {
        self.headers.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|&(_, value)| value)
    }

    fn is_response(&self) -> bool {
        self.start_line.of(self.outer.text()).as_bytes().starts_with(VERSION)
    }

    /// A response has the one that it redirects to, or none.
    fn address(&self) -> Span {
        if self.is_response() {
            return self.header("Location").unwrap_or(Span::sized(self.start_line.end, 0));
        }
        let line = self.start_line.of(self.outer.text()).trim_ascii_end();
        let start = line.find(' ').map_or(0, |space| space + 1);
        Span::new(start, line.rfind(" HTTP/").unwrap_or(line.len()).max(start)).shifted(self.start_line.start)
    }
}

impl Message for Raw<'_> {
    fn head(&self) -> Head {
        let text = self.outer.text();
        let mut words = self.start_line.of(text).split(' ').map(str::to_owned);
        if self.is_response() {
            return Head { status: words.nth(1).unwrap_or_default(), ..Head::default() };
        }
        let host = self.header("Host").or_else(|| self.header(":authority"));
        Head {
            method: words.next().unwrap_or_default(),
            base: host.map(|host| format!("https://{}/", host.of(text))),
            ..Head::default()
        }
    }

    fn stretches(&self, visit: &mut VisitStretch) {
        let address = self.address();
        visit(Role::Address, "", &self.outer.part(address, Spelling::Avoiding(" \r\n")));
        for &(name, value) in self.headers.iter().filter(|&&(_, value)| value != address) {
            visit(Role::Header, name, &self.outer.part(value, Spelling::Avoiding("\r\n")));
        }
        visit(Role::Body { is_query: false }, "", &self.outer.part(self.body, Spelling::Verbatim));
    }
}
