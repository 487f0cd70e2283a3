//! A value after its name, in the notations of headers, settings, commands, JSON and XML. The same notations are all
//! over source code and prose, so a value must look generated or stand where only a value can.

use super::headers::is_header;
use super::search::{is_placeholder, looks_generated, outside_link};
use crate::Span;
use crate::known::{self, Known, Role};
use crate::limits::NAME_BYTES;
use crate::text::{is_digits, is_one_of, until};

/// How far back a neighbour that names a value is looked for, and how far ahead a closing quote.
const REACH_BACK: usize = 200;
const REACH_AHEAD: usize = 64 << 10;
/// Words that stand where a value would, in code and in its documentation.
const NO_VALUES: &[&str] = &[
    "true",
    "false",
    "null",
    "nil",
    "none",
    "undefined",
    "yes",
    "no",
    "str",
    "string",
    "bytes",
    "bool",
    "boolean",
    "int",
    "any",
    "required",
    "optional",
];

pub(super) struct Pair<'a> {
    pub name: &'a str,
    pub value: Span,
    pub sort: Sort,
}

pub(super) enum Sort {
    Secret(Known),
    Header,
    Cookie,
    Login,
}

/// A name, and how it stands.
#[derive(Clone, Copy)]
struct Name<'a> {
    text: &'a str,
    /// All that stands before it.
    before: &'a str,
    is_quoted: bool,
}

#[derive(Clone, Copy)]
struct Value {
    range: Span,
    is_quoted: bool,
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}

/// The name that `text` ends in, perhaps before a quote, a bracket or a few spaces.
fn last_name(text: &str) -> Option<Name<'_>> {
    let spaced = text.trim_end_matches([' ', '\t']);
    let closed = spaced.strip_suffix(']').unwrap_or(spaced);
    let bare = closed.strip_suffix(['"', '\'']).unwrap_or(closed);
    let len = bare.bytes().rev().take(NAME_BYTES).take_while(|&byte| is_in_name(byte)).count();
    let (before, name) = bare.split_at(bare.len() - len);
    (len > 1).then_some(Name { text: name, before, is_quoted: bare.len() < closed.len() })
}

impl Name<'_> {
    /// Without a flag's hyphens, or the object that it belongs to.
    fn own(&self) -> &str {
        self.text.trim_start_matches('-').rsplit('.').next().unwrap_or_default()
    }

    fn starts_line(&self) -> bool {
        let before = self.before.trim_end_matches([' ', '\t', '-', '>', '<']);
        before.is_empty() || before.ends_with(['\r', '\n']) || before == "export"
    }

    /// The quote that opens a string just before it, as in `-H 'Cookie: …'`.
    fn enclosing_quote(&self) -> Option<u8> {
        self.before.bytes().next_back().filter(|byte| matches!(byte, b'"' | b'\'') && !self.is_quoted)
    }
}

/// The pair that the mark at `at` is part of, if its value is to be masked.
pub(super) fn at_mark<'a>(
    text: &'a str,
    at: usize,
    above: &'a str,
    is_chosen: &dyn Fn(&str) -> bool,
) -> Option<Pair<'a>> {
    let is_wanted = |name: &str| known::may_be_secret(name) || is_header(name) || is_chosen(name);
    let (name, value, is_firm) = match text.as_bytes()[at] {
        b'-' => return flag(text, at, is_chosen),
        b'>' => element(text, at, &is_wanted)?,
        b'(' if text[..at].ends_with("Cookie") => {
            let (name, value, _) = call(text, at, &|_| true)?;
            return Some(Pair { name, value: value.range, sort: Sort::Cookie });
        }
        b'(' => call(text, at, &is_wanted)?,
        _ => {
            let name = last_name(&text[..at])?;
            if is_one_of(name.text, &["value", "content"]) {
                let given = given_name(name.before).or_else(|| given_name(above)).filter(|given| is_wanted(given))?;
                (given, value_after(text, at, name)?, true)
            } else if is_wanted(name.own()) {
                let value = value_after(text, at, name)?;
                (&name.text[name.text.len() - name.own().len()..], value, is_firm(text, at, name, value))
            } else {
                return None;
            }
        }
    };
    judged(name, text, value, is_firm, is_chosen)
}

fn judged<'a>(
    name: &'a str,
    text: &str,
    value: Value,
    is_firm: bool,
    is_chosen: &dyn Fn(&str) -> bool,
) -> Option<Pair<'a>> {
    let typed = value.range.of(text);
    let pair = |sort| Some(Pair { name, value: value.range, sort });
    if is_chosen(name) {
        return pair(Sort::Secret(Known::default()));
    }
    if is_placeholder(typed) || is_one_of(typed, NO_VALUES) {
        return None;
    }
    if is_header(name) {
        return if is_header_value(name, typed, is_firm) { pair(Sort::Header) } else { None };
    }
    let known = outside_link(name, typed);
    if known.is_sensitive() && (is_firm || looks_generated(typed)) { pair(Sort::Secret(known)) } else { None }
}

/// Cookies start with a `name=`, and credentials with their scheme.
fn is_header_value(name: &str, value: &str, is_firm: bool) -> bool {
    let (first, rest) = value.split_once(' ').unwrap_or((value, ""));
    if !known::matches("*authorization", name) {
        return first.split_once('=').is_some_and(|(name, _)| !name.is_empty() && !name.contains(['(', '{', '"']));
    }
    let is_scheme =
        is_one_of(first, &["Basic", "Bearer", "Token", "Digest", "OAuth", "NTLM", "Negotiate", "ApiKey", "Bot"]);
    let is_one_word = !rest.is_empty() && !rest.contains([' ', '(', '"', '\'']);
    looks_generated(first) || looks_generated(rest) || (is_firm && (is_scheme && is_one_word || rest.contains('=')))
}

/// Whether the value stands where code has no expression and prose no word.
fn is_firm(text: &str, mark: usize, name: Name, value: Value) -> bool {
    let (own, typed) = (name.own(), value.range.of(text));
    let is_tight = text.as_bytes()[mark] == b'='
        && name.before.len() + name.text.len() == mark
        && value.range.start - usize::from(value.is_quoted) == mark + 1;
    let is_variable = !own.contains(char::is_lowercase);
    let is_header = own.contains('-') || is_header(own);
    let is_password = known::look_up(own, typed).is(Role::Password);
    if value.is_quoted {
        let is_key = own.to_ascii_lowercase().contains("key");
        return (name.is_quoted || is_password || is_header || (is_key && !is_variable) || (is_variable && is_tight))
            && !typed.eq_ignore_ascii_case(own);
    }
    if name.is_quoted {
        return is_digits(typed);
    }
    if is_tight && (name.before.ends_with(['?', '&', ';']) || name.text.starts_with("--") || is_variable) {
        return true;
    }
    let after = text[value.range.end..].trim_start_matches(' ');
    let is_code = typed.contains(['(', '[', '{', '<', '`'])
        || typed.starts_with(['&', '$', '*', '=', '|', '>'])
        || typed.contains("::")
        || typed.to_ascii_lowercase().contains(&own.to_ascii_lowercase())
        || (after.starts_with([',', ';', ')', '=', '{', '('])
            && !(is_tight && after.contains('=') && !after.contains(", ")));
    let is_path = typed.contains('.') && typed.bytes().all(|byte| byte.is_ascii_alphabetic() || b"._".contains(&byte));
    let stands_alone = name.starts_line() || name.enclosing_quote().is_some();
    let is_prose = typed.matches(' ').count() > 3 || typed.ends_with('.');
    let is_unlike_word = typed.contains(|character: char| character.is_ascii_digit());
    !is_code
        && !is_path
        && ((is_header && stands_alone) || (is_password && !is_prose && (stands_alone || is_tight || is_unlike_word)))
}

/// The value after the `=` or `:` at `mark`.
fn value_after(text: &str, mark: usize, name: Name) -> Option<Value> {
    let rest = &text[mark + 1..];
    if rest.starts_with("//")
        || (text.as_bytes()[mark] == b':' && rest.starts_with(':'))
        || rest.starts_with("= ") && text.as_bytes()[mark] == b'='
    {
        return None;
    }
    let rest =
        rest.strip_prefix("> ").or_else(|| rest.strip_prefix("= ")).unwrap_or(rest).trim_start_matches([' ', '\t']);
    let start = text.len() - rest.len();
    let is_spaced = start > mark + 1;
    let is_enclosing =
        |quote: &u8| name.enclosing_quote() == Some(*quote) && text[start + 1..].starts_with([' ', ',', ')']);
    if let Some(value) = quoted(text, start).or_else(|| quoted_after_type(text, mark, start)) {
        return (!text.as_bytes().get(start).is_some_and(is_enclosing)).then_some(value);
    }
    let line_end = until(text, start, b"\r\n");
    let is_rest_of_line =
        is_header(name.own()) || (is_spaced && (name.starts_line() || name.enclosing_quote().is_some()));
    let end = if let (true, Some(quote)) = (is_rest_of_line, name.enclosing_quote()) {
        closing_quote(text, start, quote).unwrap_or(line_end)
    } else if is_rest_of_line && !name.is_quoted {
        start + text[start..line_end].split(" #").next().unwrap_or_default().len()
    } else if name.before.trim_end().ends_with(';') && !is_spaced {
        end_in_connection_string(text, start)
    } else {
        end_of_word(text, start)
    };
    let len = text[start..end].trim_end_matches([' ', ',', ';', '\\']).len();
    Some(Value { range: Span::sized(start, len), is_quoted: false })
}

/// A comma, `;` or `&` ends it only before another name, as a password may hold them.
fn end_of_word(text: &str, start: usize) -> usize {
    let mut at = start;
    loop {
        at = until(text, at, b" \t\r\n\"'<>\\,;&)}");
        let rest = text.get(at + 1..).unwrap_or_default();
        let next_name = rest.bytes().take_while(|&byte| is_in_name(byte) || b"[]%".contains(&byte)).count();
        let goes_on = text[at..].starts_with([',', ';', '&', ')', '}'])
            && next_name > 0
            && !rest[next_name..].starts_with(['=', ':']);
        if !goes_on {
            return at;
        }
        at += 1;
    }
}

/// ODBC puts braces around a value that holds a `;`.
fn end_in_connection_string(text: &str, start: usize) -> usize {
    let from = if text[start..].starts_with('{') { until(text, start, b"}\r\n") } else { start };
    until(text, from, b";\"'\r\n<")
}

/// Inside quotes, a quote is escaped by a backslash or by another.
fn closing_quote(text: &str, from: usize, quote: u8) -> Option<usize> {
    let bytes = &text.as_bytes()[..text.len().min(from + REACH_AHEAD)];
    let mut at = from;
    loop {
        match *bytes.get(at)? {
            b'\r' | b'\n' => return None,
            b'\\' => at += 2,
            byte if byte == quote && bytes.get(at + 1) == Some(&quote) => at += 2,
            byte if byte == quote => return Some(at),
            _ => at += 1,
        }
    }
}

/// The content of the string at `start`, which may have a mark before it such as bash's `$`.
fn quoted(text: &str, start: usize) -> Option<Value> {
    let start = start + usize::from(matches!(text.as_bytes()[start..], [b'$' | b'b' | b'r' | b'@', b'"' | b'\'', ..]));
    let quote = text.as_bytes().get(start).copied().filter(|byte| matches!(byte, b'"' | b'\''))?;
    let is_empty = text.as_bytes().get(start + 1) == Some(&quote) && text.as_bytes().get(start + 2) != Some(&quote);
    let end = if is_empty {
        start + 1
    } else {
        closing_quote(text, start + 1, quote).unwrap_or_else(|| until(text, start, b"\r\n"))
    };
    Some(Value { range: Span::new(start + 1, end), is_quoted: true })
}

/// `api_key: str = "…"`.
fn quoted_after_type(text: &str, mark: usize, start: usize) -> Option<Value> {
    let len = text[start..]
        .bytes()
        .take(NAME_BYTES)
        .take_while(|&byte| is_in_name(byte) || b"&'[]<> |".contains(&byte))
        .count();
    let is_typed =
        text.as_bytes()[mark] == b':' && text[..start + len].ends_with(' ') && text[start + len..].starts_with("= ");
    if is_typed { quoted(text, start + len + 2) } else { None }
}

/// The name that `name: X` or `key="X"` gives at the end of `text`, for the `value` after it.
fn given_name(text: &str) -> Option<&str> {
    let near = text[text.ceil_char_boundary(text.len().saturating_sub(REACH_BACK))..]
        .trim_end_matches([' ', '\t', ',', '"', '\'']);
    let given = last_name(near)?;
    let label = given.before.trim_end_matches(['"', '\'', ' ']).strip_suffix([':', '='])?;
    is_one_of(last_name(label)?.text, &["name", "key"]).then_some(given.text)
}

type Candidate<'a> = (&'a str, Value, bool);

/// `<password>…</password>`.
fn element<'a>(text: &'a str, at: usize, is_wanted: &dyn Fn(&str) -> bool) -> Option<Candidate<'a>> {
    let name = last_name(&text[..at]).filter(|name| name.before.ends_with(['<', ':']) && is_wanted(name.text))?;
    let end = until(text, at, b"<\r\n");
    let closing = &text[end..until(text, end, b">\r\n")];
    let is_closed = closing.starts_with("</") && closing.ends_with(name.text) && name.text != "code";
    is_closed.then_some((name.text, Value { range: Span::new(at + 1, end), is_quoted: true }, true))
}

/// `setHeader("Authorization", "…")`.
fn call<'a>(text: &'a str, at: usize, is_wanted: &dyn Fn(&str) -> bool) -> Option<Candidate<'a>> {
    let quote = text[at + 1..].chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
    let len = text[at + 2..].bytes().take(NAME_BYTES).take_while(|&byte| is_in_name(byte)).count();
    let name = &text[at + 2..at + 2 + len];
    let rest = text[at + 2 + len..].strip_prefix(quote)?.strip_prefix(',')?.trim_start_matches(' ');
    if !is_wanted(name) {
        return None;
    }
    Some((name, quoted(text, text.len() - rest.len())?, is_header(name) || name.contains('-')))
}

/// `--password …`, curl's `-u …` and `-b …`, and MySQL's `-p…`.
fn flag<'a>(text: &'a str, at: usize, is_chosen: &dyn Fn(&str) -> bool) -> Option<Pair<'a>> {
    if at > 0 && !text[..at].ends_with([' ', '\t']) {
        return None;
    }
    let len = text[at..].bytes().take(NAME_BYTES).take_while(|&byte| is_in_name(byte)).count();
    let (flag, before) = (&text[at..at + len], &text[text.ceil_char_boundary(at.saturating_sub(REACH_AHEAD / 16))..at]);
    let word = |start: usize| {
        quoted(text, start)
            .unwrap_or(Value { range: Span::new(start, until(text, start, b" \t\r\n\"'`")), is_quoted: false })
    };
    if flag.starts_with("-p") && !text[at + 2..].starts_with(' ') && before.contains("mysql") {
        return Some(Pair {
            name: "password",
            value: word(at + 2).range,
            sort: Sort::Secret(known::look_up("password", "")),
        });
    }
    let is_for_curl =
        || before.contains("curl") || before.trim_ascii_start().bytes().next().is_none_or(|first| first == b'-');
    let is_curl_flag = matches!(flag, "-u" | "--user" | "-U" | "--proxy-user" | "-b" | "--cookie");
    let rest = text[at + len..].strip_prefix([' ', '='])?;
    let name = flag.trim_start_matches('-');
    if rest.starts_with('-')
        || !(is_curl_flag || (flag.starts_with("--") && (known::may_be_secret(name) || is_chosen(name))))
    {
        return None;
    }
    let value = word(text.len() - rest.len());
    let typed = value.range.of(text);
    match flag {
        "-b" | "--cookie" if is_for_curl() => judged("Cookie", text, value, true, is_chosen),
        _ if is_curl_flag => {
            let is_login = is_for_curl() && typed.split_once(':').is_some_and(|(user, _)| !is_digits(user));
            is_login.then_some(Pair { name, value: value.range, sort: Sort::Login })
        }
        _ => {
            // Help texts write `--token TOKEN`, and prose goes on with a word.
            let is_word = typed.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_.,".contains(&byte));
            let is_password = known::look_up(name, typed).is(Role::Password);
            judged(
                name,
                text,
                value,
                value.is_quoted || !is_word || (is_password && typed.contains(char::is_lowercase)),
                is_chosen,
            )
        }
    }
}
