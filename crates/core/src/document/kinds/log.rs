//! Logs: the common and combined formats, which load balancers write too; W3C's, of IIS and CloudFront; and logfmt.

use serde::{Deserialize, Serialize};

use super::string_end;
use crate::document::extent::Lead;
use crate::document::grammar::Walk;
use crate::document::running::Finder;
use crate::document::{Field, Holds, REFERRER, REQUEST};
use crate::known::{self, Role};
use crate::link::is_whole_link;
use crate::text::{after_last, is_digits, is_one_of, until};
use crate::view::{Spelling, View, escapes};
use crate::{Span, Splice};

/// A log's own escapes differ from server to server, and each reads percent escapes.
const UNQUOTED: Spelling = Spelling::Avoiding(" \t\"\\");
/// What a W3C log writes in an empty column.
const NOTHING: &str = "-";
/// The value of one of these may read as pairs, but is not logfmt.
const SECRET_HEADERS: &[&str] = &["Cookie:", "Set-Cookie:", "Authorization:", "Proxy-Authorization:"];

/// Reads a log's lines, each in whichever format it has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Log {
    /// From W3C's last `#Fields:`.
    columns: Option<Columns>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Columns {
    path: Option<usize>,
    query: Option<usize>,
    referrer: Option<usize>,
    cookies: Option<usize>,
    method: Option<usize>,
    status: Option<usize>,
}

/// `"GET /a HTTP/1.1"`, or whatever else a server has logged in its place, such as `"-"`.
struct RequestLine {
    /// The offset of its opening quote.
    start: usize,
    /// Empty if it has none.
    method: Span,
    target: Option<Span>,
    /// The offset of its closing quote.
    end: usize,
}

/// Whether `line` is of the common or combined format, or is W3C's `#Fields:`.
pub fn is_server_line(line: &str) -> bool {
    if line.starts_with("#Fields:") {
        return true;
    }
    let Some(request) = request_line(line) else { return false };
    let has_version = request.target.is_none_or(|target| line[target.end..].starts_with(" HTTP/"));
    request.start > 0 && has_version && !line.starts_with('{')
}

/// Whether `line` has two or more `key=value` words, and at least as many of those as of others.
pub fn is_logfmt(line: &str) -> bool {
    let (mut pairs, mut others) = (0, 0);
    for word in words(line) {
        if word.key.is_none() {
            let may_end_password = pairs == 1 && others == 0 && starts_with_password(line);
            if may_end_password || is_one_of(word.value.of(line), SECRET_HEADERS) {
                return false;
            }
            others += 1;
        } else if !word.is_quoted && is_of_other_notation(word.value.of(line)) {
            return false;
        } else {
            pairs += 1;
        }
    }
    pairs >= 2 && pairs >= others && !line.starts_with('<')
}

fn starts_with_password(line: &str) -> bool {
    let (name, value) = line.split_once('=').unwrap_or_default();
    known::look_up(name, value).is(Role::Password)
}

/// Whether an unquoted value shows that its line is not logfmt.
fn is_of_other_notation(value: &str) -> bool {
    let is_cookie_or_argument = value.ends_with([',', ';', ':']);
    let closes_brackets = value.ends_with([']', '}']) && !value.contains(['[', '{']);
    // logfmt's values go on past a space only between double quotes.
    let goes_on_past_space = value.starts_with('\'') || matches!(value, "Bearer" | "Basic");
    is_cookie_or_argument || closes_brackets || goes_on_past_space
}

impl Log {
    /// Takes the columns from `line`, if it is W3C's `#Fields:`.
    pub fn note_directive(&mut self, line: &[u8]) {
        let Some(names) = line.strip_prefix(b"#Fields:") else { return };
        let column = |wanted: &[&str]| column_named(names, wanted);
        self.columns = Some(Columns {
            path: column(&["cs-uri-stem", "cs-uri"]),
            query: column(&["cs-uri-query"]),
            referrer: column(&["cs(Referer)", "cs(Referrer)"]),
            cookies: column(&["cs(Cookie)"]),
            method: column(&["cs-method"]),
            status: column(&["sc-status"]),
        });
    }

    /// Shows the fields of the line at `range`.
    pub(super) fn visit(&self, range: Span, walk: &mut Walk) {
        let line = range.of(walk.text());
        if let Some(columns) = self.columns
            && !line.starts_with('#')
        {
            visit_w3c(columns, range, walk);
        } else if let Some(request) = request_line(line) {
            visit_common(request, range, walk);
        } else if is_logfmt(line) {
            visit_logfmt(range, walk);
        } else {
            walk.plain(range, Holds::Text(Finder::SETTLED_VALUE));
        }
    }
}

/// The index of the first of a directive's `names` that is one of `wanted`.
fn column_named(names: &[u8], wanted: &[&str]) -> Option<usize> {
    let mut names = names.split(u8::is_ascii_whitespace).filter(|name| !name.is_empty());
    names.position(|name| wanted.iter().any(|wanted| name.eq_ignore_ascii_case(wanted.as_bytes())))
}

/// The request in the line's first quotes.
fn request_line(line: &str) -> Option<RequestLine> {
    let bytes = line.as_bytes();
    let start = until(line, 0, b"\"");
    if start == line.len() || line[..start].ends_with('=') {
        return None;
    }
    let end = string_end(bytes, start + 1);
    let method = Span::sized(start + 1, bytes[start + 1..].iter().take_while(|byte| byte.is_ascii_uppercase()).count());
    if !method.is_empty() && bytes.get(method.end) == Some(&b' ') {
        let target = without_version(line, Span::new(method.end + 1, end));
        if is_address(target.of(line)) {
            return Some(RequestLine { start, method, target: Some(target), end });
        }
    }
    // Without an address, it is known by the time before it and the status after it.
    if line[..start].ends_with("] ") && status_after(line, end).is_some() {
        return Some(RequestLine { start, method: Span::default(), target: None, end });
    }
    None
}

fn without_version(line: &str, target: Span) -> Span {
    let typed = target.of(line);
    let version = after_last(typed, b' ');
    let has_version = version.len() < typed.len() && version.starts_with("HTTP/");
    if has_version { Span::new(target.start, target.end - version.len() - 1) } else { target }
}

fn is_address(text: &str) -> bool {
    text.starts_with('/') || is_whole_link(text)
}

fn is_status(word: &str) -> bool {
    word.len() == "200".len() && is_digits(word)
}

fn status_after(line: &str, closing_quote: usize) -> Option<&str> {
    let rest = line[closing_quote..].strip_prefix("\" ")?;
    let word = &rest[..until(rest, 0, b" ")];
    is_status(word).then_some(word)
}

/// AWS's load balancers write it before the request, ahead of the server's own status and two sizes.
fn status_before(line: &str, opening_quote: usize) -> Option<&str> {
    const WORDS_BETWEEN: usize = 3;
    let word = line[..opening_quote].split_ascii_whitespace().nth_back(WORDS_BETWEEN)?;
    is_status(word).then_some(word)
}

/// The links are the request's target, and each later quoted string that is an address. The first of those strings is
/// the referrer.
fn visit_common(request: RequestLine, range: Span, walk: &mut Walk) {
    let line = range.of(walk.text());
    let method = request.method.of(line);
    let status = status_after(line, request.end).or_else(|| status_before(line, request.start)).unwrap_or_default();
    let mut done = range.start;
    let mut visit_link = |link: Span, place: &str, walk: &mut Walk| {
        let link = link.shifted(range.start);
        walk.plain(Span::new(std::mem::replace(&mut done, link.end), link.start), Holds::NoLink);
        let view = walk.view.unescaped(link, escapes::LOG, UNQUOTED);
        walk.field(Field { place, method, status, ..Field::new(&view, Holds::Link) });
    };
    if let Some(target) = request.target {
        visit_link(target, REQUEST, walk);
    }
    let (mut at, mut place) = (request.end, REFERRER);
    while at < line.len() {
        let start = until(line, at + 1, b"\"") + 1;
        if start > line.len() {
            break;
        }
        at = string_end(line.as_bytes(), start);
        if is_address(&line[start..at]) {
            visit_link(Span::new(start, at), place, walk);
        }
        place = "field";
    }
    // A user agent's link is not the visitor's, but what a server's owner has added after the quotes may be.
    let added = (range.start + at + 1).min(range.end);
    walk.plain(Span::new(done, added), Holds::NoLink);
    walk.plain(Span::new(added, range.end), Holds::Text(Finder::SETTLED_VALUE));
}

fn visit_w3c(columns: Columns, range: Span, walk: &mut Walk) {
    let text = walk.text();
    let cells: Vec<Span> = range.split(text, if range.of(text).contains('\t') { b'\t' } else { b' ' }).collect();
    let cell = |column: Option<usize>| cells.get(column?).copied();
    let [method, status] = [columns.method, columns.status].map(|column| cell(column).unwrap_or_default().of(text));
    let [path, referrer] =
        [columns.path, columns.referrer].map(|column| cell(column).filter(|cell| is_address(cell.of(text))));
    let query = path.and(cell(columns.query));
    for &range in &cells {
        let (view, place) = match query {
            Some(query) if Some(range) == path => (joined_link(walk.view, range, query), REQUEST),
            Some(query) if range == query => continue,
            _ if Some(range) == path => (walk.view.part(range, UNQUOTED), REQUEST),
            _ if Some(range) == referrer => (walk.view.part(range, UNQUOTED), REFERRER),
            _ => {
                let place =
                    if Some(range) == cell(columns.cookies) && range.of(text) != NOTHING { "Cookie" } else { "" };
                walk.field(Field { place, ..Field::new(&walk.view.part(range, UNQUOTED), Holds::NoLink) });
                continue;
            }
        };
        walk.field(Field { place, method, status, ..Field::new(&view, Holds::Link) });
    }
}

/// The link of a path and a query that stand in columns of their own, which need not be neighbours.
fn joined_link<'a>(outer: &'a View<'a>, path: Span, query: Span) -> View<'a> {
    let text = outer.text();
    let link = match query.of(text) {
        NOTHING => path.of(text).to_owned(),
        typed => [path.of(text), typed].join("?"),
    };
    outer.unpacked(path, link.into_bytes(), encoding_rs::UTF_8, move |link| into_columns(link, path, query))
}

/// The reverse of [`joined_link`].
fn into_columns(link: &[u8], path: Span, query: Span) -> Vec<Splice> {
    let link = String::from_utf8_lossy(link).replace(' ', "%20");
    let (new_path, new_query) = match link.split_once('?') {
        Some((new_path, new_query)) if !new_query.is_empty() => (new_path, new_query),
        _ => (link.as_str(), NOTHING),
    };
    vec![Splice::new(path, new_path), Splice::new(query, new_query)]
}

/// `key=value`, `key="a value"`, or any other word.
struct LogfmtWord {
    key: Option<Span>,
    value: Span,
    is_quoted: bool,
}

fn words(line: &str) -> impl Iterator<Item = LogfmtWord> {
    let bytes = line.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        at += bytes.get(at..)?.iter().take_while(|&&byte| byte == b' ').count();
        let is_in_key = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.-".contains(byte);
        let key = Span::sized(at, bytes[at..].iter().take_while(is_in_key).count());
        let has_key = !key.is_empty() && bytes.get(key.end) == Some(&b'=');
        let is_quoted = has_key && bytes.get(key.end + 1) == Some(&b'"');
        let start = if has_key { key.end + 1 + usize::from(is_quoted) } else { at };
        let value = Span::new(start, if is_quoted { string_end(bytes, start) } else { until(line, start, b" ") });
        at = value.end + 1;
        (has_key || !value.is_empty()).then_some(LogfmtWord { key: has_key.then_some(key), value, is_quoted })
    })
}

fn visit_logfmt(range: Span, walk: &mut Walk) {
    let line = range.of(walk.text());
    let named = |name| words(line).find(|word| word.key.is_some_and(|key| key.of(line) == name));
    let [method, status] = ["method", "status"].map(|name| named(name).map_or("", |word| word.value.of(line)));
    let mut done = range.start;
    for LogfmtWord { key, value, is_quoted } in words(line) {
        let Some(key) = key else { continue };
        walk.plain(Span::new(done, range.start + key.start), Holds::Text(Finder::SETTLED_VALUE));
        let value = value.shifted(range.start);
        done = (value.end + usize::from(is_quoted)).min(range.end);
        let view = if is_quoted {
            walk.view.unescaped(value, escapes::LOG, Spelling::JsonString)
        } else {
            walk.view.part(value, UNQUOTED)
        };
        walk.field(Field { place: key.of(line), method, status, ..Field::new(&view, Holds::Value(Lead::String)) });
    }
    walk.plain(Span::new(done, range.end), Holds::Text(Finder::SETTLED_VALUE));
}
