//! Where the value after a name starts and ends.

use super::name::{Name, is_in_name};
use crate::Span;
use crate::limits::NAME_BYTES;
use crate::secrets::headers::is_header;
use crate::text::until;

/// What may end a value without quotes. Inside a line, a tag or an escape such as `\n` may follow it.
const ENDS_OF_SETTING: &[u8] = b" \t\r\n,;&";
const ENDS_IN_LINE: &[u8] = b" \t\r\n,;&\"'<>\\)}";
/// How a shell's single quotes hold one of their own.
const SHELL_QUOTES: [&[u8]; 2] = [br#"'"'"'"#, br"'\''"];

#[derive(Clone, Copy)]
pub(super) struct Value {
    /// Without its quotes.
    pub range: Span,
    pub is_quoted: bool,
}

/// The value after the `=` or `:` at `mark`.
pub(super) fn value_after(text: &str, mark: usize, name: Name) -> Option<Value> {
    let start = start_after(text, mark)?;
    if closes_string(text, start, name) {
        return None;
    }
    if let Some(value) = quoted(text, start).or_else(|| quoted_after_type(text, mark, start)) {
        return Some(value);
    }
    // Go and Java print a header's values as a list.
    if is_header(name.own()) && text[start..].starts_with('[') {
        let list = Value { range: Span::new(start + 1, until(text, start, b"]\r\n")), is_quoted: true };
        return quoted(text, start + 1).or(Some(list));
    }
    let end = end_of_unquoted(text, start, name, start > mark + 1);
    let len = text[start..end].trim_end_matches([' ', ',', ';', '\\']).len();
    Some(Value { range: Span::sized(start, len), is_quoted: false })
}

/// `None` if the mark is part of a scheme's `://`, a path's `::` or a comparison.
fn start_after(text: &str, mark: usize) -> Option<usize> {
    if ["://", "=//", "::", "== "].iter().any(|marks| text[mark..].starts_with(marks)) {
        return None;
    }
    // `=>` and `:=` assign too.
    let rest = &text[mark + 1..];
    let rest = rest.strip_prefix("> ").or_else(|| rest.strip_prefix("= ")).unwrap_or(rest);
    Some(text.len() - rest.trim_start_matches([' ', '\t']).len())
}

/// Whether a quote at `at` ends the string that the name stands in, and so opens no value.
fn closes_string(text: &str, at: usize, name: Name) -> bool {
    match text.as_bytes()[at..] {
        [quote @ (b'"' | b'\''), b' ' | b',' | b')' | b';' | b'.', ..] | [quote @ (b'"' | b'\'')] => {
            name.is_inside(quote)
        }
        _ => false,
    }
}

fn end_of_unquoted(text: &str, start: usize, name: Name, is_spaced: bool) -> usize {
    let enclosing_quote = name.enclosing_quote();
    let takes_the_rest = is_header(name.own()) || (is_spaced && (name.starts_line() || enclosing_quote.is_some()));
    match enclosing_quote {
        Some(quote) if takes_the_rest => end_of_string(text, start, quote),
        None if takes_the_rest && !name.is_quoted => end_before_comment(text, start),
        _ if !is_spaced && name.before.trim_end().ends_with(';') => end_in_connection_string(text, start),
        None if name.starts_line() => end_of_word(text, start, ENDS_OF_SETTING, name),
        _ => end_of_word(text, start, ENDS_IN_LINE, name),
    }
}

fn end_before_comment(text: &str, start: usize) -> usize {
    let mut at = until(text, start, b"#\r\n");
    while text[at..].starts_with('#') && !starts_comment(text, at, start) {
        at = until(text, at + 1, b"#\r\n");
    }
    at
}

/// A password may start with `#`, but a comment in its place starts with `# `.
fn starts_comment(text: &str, at: usize, value_start: usize) -> bool {
    text[..at].ends_with(' ') && (at > value_start || text[at..].starts_with("# "))
}

/// A password may hold most of the `ends`, so those end it only before white space, a mark or another name.
fn end_of_word(text: &str, start: usize, ends: &[u8], name: Name) -> usize {
    let mut at = start;
    loop {
        at = until(text, at, ends);
        let may_go_on = match text.as_bytes().get(at) {
            Some(b',' | b';' | b'&' | b')' | b'}' | b'>') => true,
            Some(&quote @ (b'"' | b'\'')) => !name.is_inside(quote),
            _ => false,
        };
        if !may_go_on || !starts_bare_word(&text[at + 1..]) {
            return at;
        }
        at += 1;
    }
}

/// Whether `text` starts with a word that is not the name of another value.
fn starts_bare_word(text: &str) -> bool {
    let len = text.bytes().take_while(|&byte| is_in_name(byte) || b"[]%".contains(&byte)).count();
    len > 0 && !text[len..].starts_with(['=', ':'])
}

/// ODBC puts braces around a value that holds a `;`.
fn end_in_connection_string(text: &str, start: usize) -> usize {
    let from = if text[start..].starts_with('{') { until(text, start, b"}\r\n") } else { start };
    until(text, from, b";\"'\r\n<")
}

/// The closing quote, or else the line's end. A quote is escaped by a backslash, by another, or as in a shell.
fn end_of_string(text: &str, from: usize, quote: u8) -> usize {
    let (mut at, mut escaped_quote) = (from, None);
    loop {
        let rest = &text.as_bytes()[at..];
        at += match *rest {
            // In a shell's single quotes a backslash is text, so the quote after it was the closing one.
            [] | [b'\r' | b'\n', ..] => return escaped_quote.unwrap_or(at),
            [b'\'', ..] if let Some(escape) = SHELL_QUOTES.iter().find(|escape| rest.starts_with(escape)) => {
                escape.len()
            }
            [b'\\', b'\'', ..] if quote == b'\'' => {
                escaped_quote = Some(at + 1);
                2
            }
            [b'\\', escaped, ..] if !matches!(escaped, b'\r' | b'\n') => 2,
            [first, second, ..] if first == quote && second == quote => 2,
            [byte, ..] if byte == quote => return at,
            _ => 1,
        };
    }
}

/// The content of the string at `start`, which may have a prefix such as bash's `$` or Python's `b`.
pub(super) fn quoted(text: &str, start: usize) -> Option<Value> {
    let (content, quote) = match text.as_bytes()[start..] {
        [b'$' | b'b' | b'r' | b'@', quote @ (b'"' | b'\''), ..] => (start + 2, quote),
        [quote @ (b'"' | b'\''), ..] => (start + 1, quote),
        _ => return None,
    };
    // TOML and Python have strings between three quotes.
    let content = if text.as_bytes()[content..].starts_with(&[quote; 2]) { content + 2 } else { content };
    let end = end_of_string(text, content, quote);
    let len = text[content..end].trim_end_matches(char::from(quote)).len();
    let is_tripled = content > start + 2;
    Some(Value { range: if is_tripled { Span::sized(content, len) } else { Span::new(content, end) }, is_quoted: true })
}

/// `api_key: str = "…"`.
fn quoted_after_type(text: &str, mark: usize, start: usize) -> Option<Value> {
    if text.as_bytes()[mark] != b':' {
        return None;
    }
    let is_in_type = |byte: &u8| is_in_name(*byte) || b"&'[]<> |".contains(byte);
    let end = start + text[start..].bytes().take(NAME_BYTES).take_while(is_in_type).count();
    if text[..end].ends_with(' ') && text[end..].starts_with("= ") { quoted(text, end + "= ".len()) } else { None }
}

/// One argument of a command.
pub(super) fn argument(text: &str, start: usize) -> Value {
    quoted(text, start)
        .unwrap_or_else(|| Value { range: Span::new(start, until(text, start, b" \t\r\n\"'`")), is_quoted: false })
}
