//! Where a link starts in running text.

use crate::Span;
use crate::link::{self, has_known_suffix};
use crate::percent::form::leading_name;
use crate::text::{is_one_of, starts_with_ignoring_case, until};

const LONGEST_SCHEME: usize = 32;
const LONGEST_HOST: usize = 253;
/// How far into a path its query is looked for.
const PATH_REACH: usize = 1 << 10;
const METHODS: &[&str] = &["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
/// What follows a scheme's colon: plain, escaped for a string or for markup, or defanged.
const SLASHES: &[&str] = &["//]", "//", "\\/\\/", "\\\\/\\\\/", "\\u002f\\u002f", "&#x2f;&#x2f;", "&#47;&#47;", "]//"];

/// The first sign of a link from `from` on, such as `https://` or `www.`. It is a link only if more follows the sign.
pub(super) fn next(text: &str, from: usize, takes_paths: bool) -> Option<Span> {
    // Nothing before `from` may be taken in.
    let rest = &text[from..];
    let mut at = 0;
    loop {
        at = until(rest, at, b":.%[/");
        let start = match rest.as_bytes().get(at)? {
            b':' => with_scheme(rest, at),
            b'.' => with_www(rest, at),
            b'%' => wholly_encoded(rest, at),
            b'[' => defanged_host(rest, at),
            _ => path(rest, at, takes_paths),
        };
        if let Some(start) = start {
            return Some(start.shifted(from));
        }
        at += 1;
    }
}

/// Whether `text` starts with a scheme that makes it a link.
pub(in crate::document) fn starts_with_link(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(2 * LONGEST_SCHEME)];
    start.find(':').and_then(|colon| with_scheme(start, colon)).is_some_and(|start| start.start == 0)
}

/// `https%3A%2F%2F…`, however often it was encoded.
pub(in crate::document) fn is_wholly_encoded(link: &str) -> bool {
    let scheme = link.bytes().take(LONGEST_SCHEME).take_while(u8::is_ascii_alphabetic).count();
    link[scheme..].starts_with('%') && wholly_encoded(link, scheme).is_some()
}

/// The length of the run of at most `most` such bytes that `text` ends in.
fn ending_run(text: &str, most: usize, is_wanted: fn(u8) -> bool) -> usize {
    text.bytes().rev().take(most).take_while(|&byte| is_wanted(byte)).count()
}

fn is_in_host(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.')
}

/// Where the scheme that `text` ends in starts.
fn scheme_start(text: &str) -> Option<usize> {
    let run = ending_run(text, LONGEST_SCHEME, |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-'));
    let word = &text[text.len() - run..];
    // What runs into `http` is the text before it, such as the `n` of `\n`, unless it is joined on as in `git+https`.
    for web in ["https", "http"] {
        if let Some(start) = word.len().checked_sub(web.len())
            && word[start..].eq_ignore_ascii_case(web)
            && !word[..start].ends_with('+')
        {
            return Some(text.len() - web.len());
        }
    }
    let letter = word.find(|character: char| character.is_ascii_alphabetic())?;
    Some(text.len() - run + letter)
}

fn with_scheme(text: &str, colon: usize) -> Option<Span> {
    let after = &text[colon + 1..];
    if after.starts_with([' ', ':']) {
        return None;
    }
    let before = text[..colon].trim_suffix(['[', '\\']);
    let start = scheme_start(before)?;
    let slashes = SLASHES.iter().find(|slashes| starts_with_ignoring_case(after, slashes));
    match slashes {
        Some(slashes) => Some(Span::new(start, colon + 1 + slashes.len())),
        None => is_opaque_link(&before[start..], after).then_some(Span::new(start, colon + 1)),
    }
}

/// These schemes take no slashes, and are words too, so what follows must fit.
fn is_opaque_link(scheme: &str, rest: &str) -> bool {
    let start = &rest[..rest.floor_char_boundary(LONGEST_HOST)];
    let word = || start.split(char::is_whitespace).next().unwrap_or_default();
    let is = |schemes| is_one_of(scheme, schemes);
    if is(&["mailto", "sip", "sips"]) {
        word().contains(['@', '?'])
    } else if is(&["tel", "sms", "geo"]) {
        start.trim_start_matches(['+', '-', '*']).starts_with(|first: char| first.is_ascii_digit())
    } else if is(&["data"]) {
        word().split_once(',').is_some_and(|(media_type, _)| media_type.contains('/'))
    } else if is(&["jdbc"]) {
        word().contains(':')
    } else {
        is(&["magnet"]) && start.starts_with('?')
    }
}

fn with_www(text: &str, dot: usize) -> Option<Span> {
    let start = dot.checked_sub("www".len())?;
    if !text.as_bytes()[start..dot].eq_ignore_ascii_case(b"www") {
        return None;
    }
    let is_inside_word =
        text[..start].bytes().next_back().is_some_and(|byte| is_in_host(byte) || b"/@_".contains(&byte));
    let host_len = text[dot..].bytes().take(LONGEST_HOST).take_while(|&byte| is_in_host(byte)).count();
    let domain = text[dot + 1..dot + host_len].trim_end_matches('.');
    (!is_inside_word && domain.contains('.') && has_known_suffix(domain)).then_some(Span::new(start, dot + 1))
}

/// A scheme and its encoded `://`, if that starts at `percent`.
fn wholly_encoded(text: &str, percent: usize) -> Option<Span> {
    let pairs = text.as_bytes()[percent + 1..].chunks(2);
    let further_rounds = pairs.take(crate::limits::LAYERS).take_while(|pair| pair == b"25").count();
    // `%`, `%25`, `%2525` and so on.
    let sign = &text[percent..percent + "%".len() + further_rounds * "25".len()];
    if !starts_with_ignoring_case(&text[percent + sign.len()..], "3A") {
        return None;
    }
    let mark = format!("{sign}3A{sign}2F{sign}2F");
    if !starts_with_ignoring_case(&text[percent..], &mark) {
        return None;
    }
    Some(Span::new(scheme_start(&text[..percent])?, percent + mark.len()))
}

/// `example[.]com`.
fn defanged_host(text: &str, bracket: usize) -> Option<Span> {
    if !text[bracket..].starts_with("[.]") {
        return None;
    }
    let start = bracket - ending_run(&text[..bracket], LONGEST_HOST, is_in_host);
    let len =
        text[start..].bytes().take(LONGEST_HOST).take_while(|&byte| is_in_host(byte) || b"[]".contains(&byte)).count();
    let host = text[start..start + len].replace("[.]", ".");
    (start < bracket && link::split(host.trim_end_matches(['.', ']'])).is_some()).then_some(Span::new(start, bracket))
}

/// The path of a request such as `GET /a`, or any path with a query.
fn path(text: &str, slash: usize, takes_paths: bool) -> Option<Span> {
    let before = &text[..slash];
    if !before.is_empty() && !before.ends_with([' ', '\t', '\n', '"', '\'', '=', '(']) {
        return None;
    }
    if follows_method(before) || (takes_paths && has_query(&text[slash..])) {
        return Some(Span::sized(slash, 0));
    }
    None
}

/// Whether the text `before` a path ends in a request's method.
pub(in crate::document) fn follows_method(before: &str) -> bool {
    let Some(text) = before.trim_suffix('"').strip_suffix(' ') else { return false };
    let word = ending_run(text, LONGEST_SCHEME, |byte| byte.is_ascii_alphanumeric());
    METHODS.contains(&&text[text.len() - word..])
}

fn has_query(path: &str) -> bool {
    let is_in_path = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"/-._~%+@:,;".contains(byte);
    let len = path.bytes().take(PATH_REACH).take_while(is_in_path).count();
    let query = &path.as_bytes()[len..path.len().min(len + PATH_REACH)];
    query.strip_prefix(b"?").and_then(leading_name).is_some()
}
