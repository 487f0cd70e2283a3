//! The text of a QR code that joins a network: `WIFI:S:name;T:WPA;P:password;;`. A backslash escapes the next character.

use crate::Span;
use crate::link::Parts;

/// Each field's key, and the range of its value. Nothing if the link is of another kind.
pub(crate) fn fields<'a>(text: &'a str, parts: &Parts) -> impl Iterator<Item = (&'a str, Span)> + use<'a> {
    let end = parts.whole.end;
    let mut at = if parts.has_scheme(text, &["wifi"]) { parts.path.start } else { end };
    let ranges = std::iter::from_fn(move || {
        let start = at;
        while at < end && text.as_bytes()[at] != b';' {
            at += if text.as_bytes()[at] == b'\\' { 2 } else { 1 };
        }
        at += 1;
        (start < end).then(|| Span::new(start, end.min(at - 1)))
    });
    ranges.filter_map(move |field| {
        let (key, _) = field.of(text).split_once(':')?;
        Some((key, Span::new(field.start + key.len() + 1, field.end)))
    })
}

pub(crate) fn unescaped(value: &str) -> String {
    let mut plain = String::new();
    let mut characters = value.chars();
    while let Some(character) = characters.next() {
        plain.push(if character == '\\' { characters.next().unwrap_or(character) } else { character });
    }
    plain
}
