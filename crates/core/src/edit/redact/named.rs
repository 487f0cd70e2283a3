//! A secret that stands after its name, in the notations of headers, settings, commands, JSON and XML.

use crate::Span;
use crate::known::{is_password, is_sensitive};
use crate::text::{is_one_of, lines, until};

pub(super) const COOKIE_HEADERS: &[&str] = &["Cookie", "Set-Cookie"];

/// How far a value reaches if it is not quoted.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Word,
    /// To the end of the line, or of the quotes or the element that it stands in.
    Rest,
}

/// The name that the word at `word` gives, and the secret under it.
pub(super) fn named_secret<'a>(text: &'a str, word: Span, previous: &'a str) -> Option<(&'a str, Span)> {
    let (name, after, reach) = label(text, word, previous)?;
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)) {
        return None;
    }
    if is_one_of(name, COOKIE_HEADERS) {
        return Some((name, cookies(text, name, after)?));
    }
    // Asked before the value is looked for, or a text of names and open quotes would take quadratic time.
    if !is_sensitive(name, &text[after..]) {
        return None;
    }
    let is_login = name.to_ascii_lowercase().ends_with("authorization");
    let value = value_after(text, after, if is_login { Reach::Rest } else { reach });
    let typed = value.of(text);
    let follows_colon = reach == Reach::Word && !is_login && text[..value.start].ends_with(": ");
    let is_prose = follows_colon && !is_password(name) && typed.chars().all(char::is_lowercase);
    if is_prose || matches!(typed, "true" | "false" | "null" | "{" | "[") || !is_sensitive(name, typed) {
        return None;
    }
    // The scheme, such as `Bearer`, is no secret. Digest quotes its fields, so there a quote does not end them.
    let Some((scheme, _)) = typed.split_once(' ').filter(|_| is_login) else { return Some((name, value)) };
    let end = if scheme.eq_ignore_ascii_case("Digest") { until(text, value.end, b"'\r\n") } else { value.end };
    Some((name, Span::new(value.start + scheme.len() + 1, end)))
}

/// Any cookie may be the session's. After the one that is being set come only its attributes.
fn cookies(text: &str, header: &str, after: usize) -> Option<Span> {
    let all =
        value_after(text, after, Reach::Word).of(text).contains('=').then(|| value_after(text, after, Reach::Rest))?;
    let is_set = header.eq_ignore_ascii_case("Set-Cookie");
    Some(if is_set { Span::new(all.start, until(&text[..all.end], all.start, b";")) } else { all })
}

/// The name, where its value may start, and how far that reaches.
fn label<'a>(text: &'a str, word: Span, previous: &'a str) -> Option<(&'a str, usize, Reach)> {
    let (before, typed, after) = (&text[..word.start], word.of(text), &text[word.end..]);
    let followed_by = |marks: &str, reach| after.starts_with(marks).then_some((typed, word.end + marks.len(), reach));
    // In a header or in YAML, the name starts its line or its quotes.
    let is_first = || {
        let last = before.trim_end_matches([' ', '\t', '-']).as_bytes().last();
        last.is_none_or(|last| lines::is_break(last) || b"'\"".contains(last))
    };
    match typed.split_once(':') {
        _ if matches!(typed, "-b" | "--cookie") => Some(("Cookie", word.end, Reach::Word)),
        Some(("", _)) => Some((previous, word.start + 1, Reach::Word)),
        Some((name, "")) if is_first() => Some((name, word.end, Reach::Rest)),
        Some((name, rest)) if !rest.starts_with("//") => Some((name, word.start + name.len() + 1, Reach::Word)),
        _ if typed == "=" => Some((previous, word.end, Reach::Word)),
        _ if typed.ends_with('=') && after.starts_with(['"', '\'']) => {
            Some((&typed[..typed.len() - 1], word.end, Reach::Word))
        }
        _ if typed.starts_with("--") && !after.starts_with(" -") => followed_by(" ", Reach::Word),
        _ if before.ends_with('<') && !after.starts_with("> ") => followed_by(">", Reach::Rest),
        // A field of a multipart form, and the arguments of a call that sets a header or a cookie.
        _ if before.ends_with("name=\"") => followed_by("\"\r\n\r\n", Reach::Rest),
        _ if before.ends_with("(\"") => followed_by("\",", Reach::Word),
        _ => None,
    }
}

/// Whether what starts at `at` stands under a quoted name, as in JSON.
pub(super) fn is_under_json_key(text: &str, at: usize) -> bool {
    text[..at].trim_end().ends_with("\":")
}

fn value_after(text: &str, at: usize, reach: Reach) -> Span {
    let start = text.len() - text[at..].trim_start_matches([' ', '\t']).len();
    let Some(&mark) = text.as_bytes().get(start).filter(|mark| b"\"'".contains(mark)) else {
        let enders: &[u8] = match reach {
            _ if is_under_json_key(text, start) => b"\"\r\n ,}",
            Reach::Word => b"\"'\r\n<>\t ",
            Reach::Rest => b"\"'\r\n<",
        };
        return Span::sized(
            start,
            text[start..until(text, start, enders)].trim_end_matches([',', ';', '}', '\\', ' ']).len(),
        );
    };
    let mut is_escaped = false;
    let closes = |byte: &u8| {
        let closes = (*byte == mark && !is_escaped) || lines::is_break(byte);
        is_escaped = *byte == b'\\' && !is_escaped;
        closes
    };
    let rest = &text.as_bytes()[start + 1..];
    Span::sized(start + 1, rest.iter().position(closes).unwrap_or(rest.len()))
}
