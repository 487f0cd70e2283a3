//! The words of a POSIX shell, with bash's `$'…'`.

use super::{Word, continuation_len, is_meant_ampersand, line_break_len, start_of};
use crate::Span;
use crate::view::escapes::{Meaning, SCRIPT};

/// The command's end, and its words.
pub fn words(bytes: &[u8], mut at: usize) -> (usize, Vec<Word>) {
    let mut words = Vec::new();
    loop {
        // PowerShell goes on after a backtick.
        if let Some(len) = continuation_len(&bytes[at..], b"\\`") {
            at += len;
            continue;
        }
        match bytes[at..] {
            [b' ' | b'\t', ..] => at += 1,
            [] | [b'\r' | b'\n' | b';' | b'|' | b'&' | b'>' | b'<' | b')' | b'#', ..] | [b'1' | b'2', b'>', ..] => {
                return (at, words);
            }
            _ => {
                let word = word(bytes, at);
                at = word.range.end;
                words.push(word);
            }
        }
    }
}

fn word(bytes: &[u8], start: usize) -> Word {
    let (mut word, mut at) = (Word::default(), start);
    loop {
        at = match bytes[at..] {
            [b'\\', b'\r' | b'\n', ..] => word.escape(at, 1 + line_break_len(&bytes[at + 1..]), ""),
            [b'\\', escaped, ..] if escaped.is_ascii() => word.escape(at, 2, &char::from(escaped).to_string()),
            [b'\'', ..] => quoted(bytes, at, "'", &mut word),
            [b'$', b'\'', ..] => quoted(bytes, at, "$'", &mut word),
            [b'"', ..] => quoted(bytes, at, "\"", &mut word),
            [b'$', ..] => expansion(bytes, at, &mut word),
            [b'&', ..] if is_meant_ampersand(&bytes[at..]) => {
                word.has_bare_ampersand = true;
                at + 1
            }
            [] | [b' ' | b'\t' | b'\r' | b'\n' | b';' | b'|' | b'&' | b'>' | b'<' | b')', ..] => break,
            _ => at + 1,
        };
    }
    Word { range: Span::new(start, at), ..word }
}

/// Passes over a `$`, or over all of `$(…)`, whose spaces and quotes are its own.
fn expansion(bytes: &[u8], start: usize, word: &mut Word) -> usize {
    word.has_variable = true;
    if !bytes[start..].starts_with(b"$(") {
        return start + 1;
    }
    let mut depth = 0;
    for len in memchr::memchr2_iter(b'(', b')', &bytes[start..]) {
        depth += if bytes[start + len] == b'(' { 1 } else { -1 };
        if depth == 0 {
            return start + len + 1;
        }
    }
    bytes.len()
}

/// Reads a stretch that starts with the quotes `opening`, and returns its end.
fn quoted(bytes: &[u8], start: usize, opening: &str, word: &mut Word) -> usize {
    let mut at = word.escape(start, opening.len(), "");
    let quote = bytes[at - 1];
    while let Some(len) = memchr::memchr3(quote, b'\\', b'$', &bytes[at..]) {
        at += len;
        let escape = match (opening, bytes[at]) {
            (_, byte) if byte == quote => return word.escape(at, 1, ""),
            ("\"", b'$') => {
                at = expansion(bytes, at, word);
                continue;
            }
            ("\"", b'\\') => in_double_quotes(&bytes[at..]),
            ("$'", b'\\') => in_dollar_quotes(start_of(&bytes[at..])),
            _ => None,
        };
        at = escape.map_or(at + 1, |(len, plain)| word.escape(at, len, &plain));
    }
    bytes.len()
}

/// The length of the escape that a text starts with, and what it stands for.
type Unescaped = Option<(usize, String)>;

fn in_double_quotes(rest: &[u8]) -> Unescaped {
    match *rest.get(1)? {
        mark @ (b'"' | b'\\' | b'$' | b'`') => Some((2, char::from(mark).to_string())),
        b'\r' | b'\n' => Some((1 + line_break_len(&rest[1..]), String::new())),
        _ => None,
    }
}

/// As in JavaScript, but the backslash stays before most punctuation.
fn in_dollar_quotes(rest: &str) -> Unescaped {
    let (len, meaning) = match *rest.as_bytes().get(1)? {
        b'0'..=b'7' => octal(rest)?,
        b'e' | b'E' => (2, Meaning::Character('\u{1b}')),
        mark if mark.is_ascii_punctuation() && !b"\\'\"?".contains(&mark) => return None,
        _ => (SCRIPT.read)(rest)?,
    };
    Some((len, meaning.text().into_owned()))
}

fn octal(escape: &str) -> Option<(usize, Meaning)> {
    const MOST_DIGITS: usize = 3;
    let len = 1 + escape[1..].bytes().take(MOST_DIGITS).take_while(|digit| matches!(digit, b'0'..=b'7')).count();
    let byte = u8::from_str_radix(&escape[1..len], 8).ok()?;
    Some((len, if byte.is_ascii() { Meaning::Character(char::from(byte)) } else { Meaning::Byte(byte) }))
}
