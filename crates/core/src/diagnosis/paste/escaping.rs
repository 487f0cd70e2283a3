//! Escapes of the language that a link was copied out of.

use super::{Damage, replacements};
use crate::finding::{Code, kinds};
use crate::text::{quote, starts_with_ignoring_case};
use crate::{Span, Splice};

kinds! {
    HTML_ENTITY, "html-entity", Warning, "HTML entity",
    "The link was copied from HTML source, where `&` is written `&amp;`. As it stands, the server gets names that \
     start with `amp;`.";
    JSON_ESCAPES, "json-escapes", Warning, "JSON escapes",
    "The link was copied from inside a JSON or JavaScript string, where `&` may be written `\\u0026` and `/` may be \
     written `\\/`.";
    SHELL_ESCAPES, "shell-escapes", Warning, "shell escapes",
    "A shell put backslashes (or, on Windows, carets) before `?`, `=` and `&`. They are not part of the link.";
}

/// Only whole entities count: `&region` and `&copy` are parameter names.
pub(super) fn html(text: &str, link: Span) -> Option<Damage> {
    let typed = link.of(text);
    let entities = typed.match_indices('&').filter_map(|(at, _)| {
        let (mut len, mut character) = (1, '&');
        while let Some((more, found)) = entity(&typed[at + len..]).filter(|_| character == '&') {
            (len, character) = (len + more, found);
        }
        (len > 1).then(|| Splice::new(Span::sized(link.start + at, len), character))
    });
    let splices: Vec<Splice> = entities.collect();
    let first = splices.first()?;
    let outcome = if first.range.of(text).starts_with("&#") {
        "the link ends at its #"
    } else {
        "the next name starts with amp;"
    };
    let message = format!("{} came from HTML source: as pasted, {outcome}.", quote(first.range.of(text)));
    let hides_link = splices.iter().any(|splice| splice.text == "/" || splice.text == ":");
    Damage::new(Code::HTML_ENTITY, "Undo the HTML escapes", message, splices)
        .map(|damage| Damage { hides_link, ..damage })
}

/// The length and the character of the entity whose `&` stood just before `text`.
fn entity(text: &str) -> Option<(usize, char)> {
    if let Some(name) = ["amp;", "amp%3B"].into_iter().find(|name| starts_with_ignoring_case(text, name)) {
        return Some((name.len(), '&'));
    }
    let (number, _) = text[..text.floor_char_boundary(8)].strip_prefix('#')?.split_once(';')?;
    let code =
        number.strip_prefix(['x', 'X']).map_or_else(|| number.parse(), |hex| u8::from_str_radix(hex, 16)).ok()?;
    code.is_ascii_punctuation().then_some((number.len() + 2, char::from(code)))
}

pub(super) fn json(text: &str, link: Span) -> Option<Damage> {
    let typed = link.of(text);
    let mut splices = Vec::new();
    let mut at = 0;
    while let Some(start) = typed[at..].find('\\').map(|len| at + len) {
        // JSON inside JSON doubles the backslashes.
        at = start + typed[start..].bytes().take_while(|&byte| byte == b'\\').count();
        let code = |digits: usize| {
            u8::from_str_radix(typed.get(at + 1..at + 1 + digits)?, 16).ok().filter(u8::is_ascii_punctuation)
        };
        let found = match typed.as_bytes().get(at) {
            Some(b'/') => Some((1, b'/')),
            Some(b'u') => code(4).map(|code| (5, code)),
            Some(b'x') => code(2).filter(|code| b"&=/?".contains(code)).map(|code| (3, code)),
            _ => None,
        };
        splices.extend(
            found.map(|(len, byte)| Splice::new(Span::new(start, at + len).shifted(link.start), char::from(byte))),
        );
    }
    // JSON escapes every slash or none. Among plain slashes, `\/` is a pattern in a value or a trick in a host.
    if splices.iter().filter(|splice| splice.text == "/").count() < typed.matches('/').count() {
        splices.retain(|splice| !splice.range.of(text).ends_with('/'));
    }
    let first = splices.first()?;
    let message = format!(
        "{} is a JSON escape for {}, and servers do not read it.",
        quote(first.range.of(text)),
        quote(&first.text)
    );
    let hides_link = first.text == "/" || first.text == ":";
    Damage::new(Code::JSON_ESCAPES, "Undo the JSON escapes", message, splices)
        .map(|damage| Damage { hides_link, ..damage })
}

pub(super) fn shell(text: &str, link: Span) -> Option<Damage> {
    let typed = link.of(text);
    // A shell escapes all of a kind. One escape among plain ones is part of a value.
    let all_escaped = |escape: char, mark: char| {
        let mut marks = typed.match_indices(mark).peekable();
        marks.peek().is_some() && marks.all(|(at, _)| typed[..at].ends_with(escape))
    };
    let (escape, marks) = if all_escaped('\\', '?') || all_escaped('\\', '&') {
        ('\\', "?&=#!()[]{}*;$~|")
    } else if all_escaped('^', '&') && typed.matches("^&").count() + typed.matches("^%").count() > 0 {
        ('^', "&%?=")
    } else {
        return None;
    };
    let spellings: Vec<(String, String)> =
        marks.chars().map(|mark| (format!("{escape}{mark}"), mark.to_string())).collect();
    let spellings: Vec<(&str, &str)> = spellings.iter().map(|(from, to)| (from.as_str(), to.as_str())).collect();
    let message =
        format!("Each {} here is shell quoting: as pasted, it becomes part of the link.", quote(&escape.to_string()));
    let damage =
        Damage::new(Code::SHELL_ESCAPES, "Undo the shell quoting", message, replacements(text, link, &spellings))?;
    // A value may well end in a caret.
    Some(Damage { guess: escape == '^' && !typed.contains("^%"), ..damage })
}
