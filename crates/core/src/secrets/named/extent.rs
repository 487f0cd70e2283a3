//! Where the value after a name starts and ends.

use super::code::has_digit;
use super::name::{Name, is_in_name, name_len, nearby, start_of};
use crate::Span;
use crate::limits::NAME_BYTES;
use crate::secrets::headers::{is_authorization, is_header};
use crate::text::{is_one_of, until};

/// White space, and the marks that may part a setting from the next.
const ENDS_OF_SETTING: &[u8] = b" \t\r\n,;&";
/// What may end a value inside a line, where a tag or an escape such as `\n` may follow it.
const ENDS_IN_LINE: &[u8] = b" \t\r\n,;&\"'<>\\)}`";
/// How a shell's single quotes hold one of their own.
const SHELL_QUOTES: [&[u8]; 2] = [br#"'"'"'"#, br"'\''"];

#[derive(Clone, Copy)]
pub(super) struct ValueRange {
    /// Without its quotes.
    pub range: Span,
    pub is_quoted: bool,
}

/// The value after the `=` or `:` at `mark`.
pub(super) fn value_after(text: &str, mark: usize, name: Name) -> Option<ValueRange> {
    let start = start_after(text, mark)?;
    let start = start + wrapper_len(&text[start..], text[mark..].starts_with(": "));
    if closes_string(text, start, name) {
        return None;
    }
    if let Some(value) = quoted(text, start).or_else(|| quoted_after_type(text, mark, start))
        && !is_quote_in_value(text, start, value, name)
    {
        return Some(value);
    }
    // Go and Java print a header's values as a list.
    if is_header(name.own()) && text[start..].starts_with('[') {
        let list = ValueRange { range: Span::new(start + 1, until(text, start, b"]\r\n")), is_quoted: true };
        return quoted(text, start + 1).or(Some(list));
    }
    let end = end_of_unquoted(text, start, name, start > mark + 1);
    let mut value = text[start..end].trim_end_matches([' ', ',', ';', '\\']);
    // The bracket closes Java's `User[name=…, password=…]` or `Optional[…]`.
    if value.ends_with(']') && !value.contains('[') && has_open_bracket(nearby(&text[..start])) {
        value = &value[..value.len() - 1];
    }
    Some(ValueRange { range: Span::sized(start, value.len()), is_quoted: false })
}

fn has_open_bracket(before: &str) -> bool {
    before.matches('[').count() > before.matches(']').count()
}

/// The length of what only wraps the value that `text` starts with: a type's name, or an anchor or a tag in YAML.
fn wrapper_len(text: &str, may_be_yaml: bool) -> usize {
    const OF_STRINGS: [&str; 5] = ["Some(", "Secret(", "SecretStr(", "String::from(", "[]string{"];
    const OPTIONAL: &str = "Optional[";
    let wraps_string = |wrapper: &&str| text.strip_prefix(wrapper).is_some_and(|rest| rest.starts_with(['"', '\'']));
    if let Some(wrapper) = OF_STRINGS.into_iter().find(wraps_string) {
        return wrapper.len();
    }
    // In Python's types it holds a name, which has no digit.
    if text.strip_prefix(OPTIONAL).is_some_and(|rest| has_digit(&rest[..until(start_of(rest), 0, b"] ")])) {
        return OPTIONAL.len();
    }
    let Some(label) = text.strip_prefix(['&', '!']) else { return 0 };
    let label = label.trim_prefix('!');
    let Some(rest) = label[name_len(label)..].strip_prefix(' ') else { return 0 };
    let is_yaml = text.starts_with("!!")
        || rest.starts_with(['|', '>'])
        || (text.starts_with('&') && !has_digit(&label[..name_len(label)]));
    if may_be_yaml && is_yaml { text.len() - rest.len() } else { 0 }
}

/// Whether the quote at `start` only seems to open a `string`, as in `password = "a"b` and `-e 'PASSWORD="a'`.
fn is_quote_in_value(text: &str, start: usize, string: ValueRange, name: Name) -> bool {
    let (opening, closing) = (&text.as_bytes()[start..], &text.as_bytes()[string.range.end..]);
    if name.enclosing_quote() == Some(b'\'') {
        let is_left_open = opening.starts_with(b"\"") && !closing.starts_with(b"\"");
        return is_left_open || starts_shell_quote(opening);
    }
    name.starts_line() && closing.get(1).is_some_and(u8::is_ascii_alphanumeric)
}

fn starts_shell_quote(bytes: &[u8]) -> bool {
    SHELL_QUOTES.iter().any(|escape| bytes.starts_with(escape))
}

/// `None` if the mark is part of a scheme's `://`, a path's `::` or a comparison.
fn start_after(text: &str, mark: usize) -> Option<usize> {
    if ["://", "=//", "::", "== "].iter().any(|marks| text[mark..].starts_with(marks)) {
        return None;
    }
    // `=>` and `:=` assign too.
    let rest = &text[mark + 1..];
    let is_arrow = text[..mark].ends_with(['"', '\'', ']']) || rest.starts_with(">\"") || rest.starts_with(">'");
    let arrow = if is_arrow { ">" } else { "> " };
    let rest = rest.strip_prefix(arrow).or_else(|| rest.strip_prefix("= ")).unwrap_or(rest);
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
    if let Some(end) = end_of_header_in_line(text, start, name) {
        return end;
    }
    match enclosing_quote {
        Some(quote) if takes_the_rest => end_of_string(text, start, quote),
        None if takes_the_rest && !name.is_quoted => end_before_comment(text, start),
        _ if !is_spaced && name.before.trim_end().ends_with(';') => end_in_connection_string(text, start),
        None if name.starts_line() => end_of_setting(text, start),
        Some(b'\'') => end_in_single_quotes(text, start).unwrap_or_else(|| end_of_word(text, start, name)),
        _ => end_of_word(text, start, name),
    }
}

/// Where a header ends that a log prints among other things. `None` if its own notation does not tell.
fn end_of_header_in_line(text: &str, start: usize, name: Name) -> Option<usize> {
    if !is_header(name.own()) || name.starts_line() {
        return None;
    }
    if let Some(quote) = name.enclosing_quote() {
        return escaped_break(text, start, quote);
    }
    // HTTPie's `Cookie:a=b` is one argument.
    if name.before.ends_with(' ') && text[..start].ends_with(':') {
        let word = &text[start..until(text, start, b" \t\r\n")];
        if word.contains('=') && !word.ends_with(';') {
            return Some(start + word.len());
        }
    }
    if let Some((scheme, token)) = start_of(&text[start..]).split_once(' ')
        && is_authorization(name.own())
        && is_one_of(scheme, &["Bearer", "Basic"])
        && token.starts_with(|first: char| first.is_ascii_alphanumeric() || "-_+/".contains(first))
    {
        let token_start = start + scheme.len() + 1;
        let end = end_of_word(text, token_start, name);
        return Some(token_start + text[token_start..end].trim_end_matches(']').len());
    }
    if name.follows_escaped_break() { escaped_break(text, start, b'\n') } else { None }
}

/// The first `\r` or `\n` that is written as an escape, unless the line or the string in these quotes ends before it.
fn escaped_break(text: &str, mut at: usize, quote: u8) -> Option<usize> {
    loop {
        at = until(text, at, &[b'\\', b'\r', b'\n', quote]);
        match text.as_bytes()[at..] {
            [b'\\', b'r' | b'n', ..] => return Some(at),
            [b'\\', escaped, ..] => at += if escaped.is_ascii() { 2 } else { 1 },
            _ => return None,
        }
    }
}

/// A setting's value may hold any mark. It ends at white space, or at the marks before another `name=`.
fn end_of_setting(text: &str, start: usize) -> usize {
    let mut end = until(text, start, ENDS_OF_SETTING);
    loop {
        let next = text[end..].trim_start_matches([',', ';', '&']);
        if next.len() == text.len() - end || next.starts_with([' ', '\t']) || starts_pair(next) {
            return end;
        }
        end = until(text, text.len() - next.len(), ENDS_OF_SETTING);
    }
}

/// Whether `text` starts with a name and its `=`.
pub(in crate::secrets) fn starts_pair(text: &str) -> bool {
    let len = name_or_key_len(text);
    len > 0 && text[len..].starts_with('=')
}

/// As in `-e 'PASSWORD=…'`. `None` if the value reaches further than is looked.
fn end_in_single_quotes(text: &str, start: usize) -> Option<usize> {
    let near = start_of(&text[start..]);
    let len = end_of_string(&near[..end_of_setting(near, 0)], 0, b'\'');
    (len < near.len() || start + len == text.len()).then_some(start + len)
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

/// A password may hold most of [`ENDS_IN_LINE`], so those end it only before white space, a mark or another name.
pub(super) fn end_of_word(text: &str, start: usize, name: Name) -> usize {
    let mut at = start;
    loop {
        at = until(text, at, ENDS_IN_LINE);
        let may_go_on = match text.as_bytes().get(at) {
            Some(b',' | b';' | b'&' | b')' | b'}' | b'>') => true,
            Some(&quote @ (b'"' | b'\'' | b'`')) => !name.is_inside(quote),
            _ => false,
        };
        if !may_go_on || !starts_bare_word(&text[at + 1..]) {
            return at;
        }
        at += 1;
    }
}

/// Whether `text` starts with a word that is not the name of another value.
pub(super) fn starts_bare_word(text: &str) -> bool {
    let len = name_or_key_len(text);
    len > 0 && !text[len..].starts_with(['=', ':'])
}

/// The length of the name that `text` starts with, which may be a form's `user[name]` or `user%5Bname%5D`.
fn name_or_key_len(text: &str) -> usize {
    text.bytes().take_while(|&byte| is_in_name(byte) || b"[]%".contains(&byte)).count()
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
            [b'\\', ..] if starts_shell_quote(&rest[1..]) => 1,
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
pub(super) fn quoted(text: &str, start: usize) -> Option<ValueRange> {
    let (content, quote) = match text.as_bytes()[start..] {
        [b'$' | b'b' | b'r' | b'@', quote @ (b'"' | b'\''), ..] => (start + 2, quote),
        [quote @ (b'"' | b'\''), ..] => (start + 1, quote),
        [b'`', ..] => return in_backticks(text, start + 1),
        _ => return None,
    };
    // TOML and Python have strings between three quotes.
    let content = if text.as_bytes()[content..].starts_with(&[quote; 2]) { content + 2 } else { content };
    let end = end_of_string(text, content, quote);
    let len = text[content..end].trim_end_matches(char::from(quote)).len();
    let is_tripled = content > start + 2;
    Some(ValueRange {
        range: if is_tripled { Span::sized(content, len) } else { Span::new(content, end) },
        is_quoted: true,
    })
}

/// Node prints a string so if it holds both kinds of quote. Any other is more likely Markdown's code, or a command.
fn in_backticks(text: &str, start: usize) -> Option<ValueRange> {
    let content = &text[start..start + start_of(&text[start..]).find('`')?];
    let range = Span::within(text, content);
    (content.contains('"') && content.contains('\'')).then_some(ValueRange { range, is_quoted: true })
}

/// `api_key: str = "…"`.
fn quoted_after_type(text: &str, mark: usize, start: usize) -> Option<ValueRange> {
    if text.as_bytes()[mark] != b':' {
        return None;
    }
    let is_in_type = |byte: &u8| is_in_name(*byte) || b"&'[]<> |".contains(byte);
    let end = start + text[start..].bytes().take(NAME_BYTES).take_while(is_in_type).count();
    if text[..end].ends_with(' ') && text[end..].starts_with("= ") { quoted(text, end + "= ".len()) } else { None }
}

/// The argument whose first character is at `first`, from `start` on. Its quotes may stand around all of it.
pub(super) fn rest_of_argument(text: &str, first: usize, start: usize) -> ValueRange {
    match text.as_bytes()[..first] {
        [.., quote @ (b'"' | b'\'')] => {
            ValueRange { range: Span::new(start, end_of_string(text, start, quote)), is_quoted: true }
        }
        _ => argument(text, start),
    }
}

/// One argument of a command.
pub(super) fn argument(text: &str, start: usize) -> ValueRange {
    string_or_word(text, start, b" \t\r\n\"'`")
}

/// The string at `start`, or else what stands before the first of `ends`.
pub(super) fn string_or_word(text: &str, start: usize, ends: &[u8]) -> ValueRange {
    quoted(text, start)
        .unwrap_or_else(|| ValueRange { range: Span::new(start, until(text, start, ends)), is_quoted: false })
}
