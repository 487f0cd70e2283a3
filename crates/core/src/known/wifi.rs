//! The text of a QR code that joins a network: `WIFI:S:name;T:WPA;P:password;;`. A backslash escapes the next character.

use crate::Span;
use crate::link::Parts;
use crate::text::is_one_of;

const PHASE_2: &str = "Phase 2";
/// The keys that ZXing reads, but for the password's, and WPA3's `R`.
const LABELS: [(&str, &str); 8] = [
    ("S", "Network"),
    ("T", "Security"),
    ("R", "WPA3 only"),
    ("H", "Hidden"),
    ("E", "EAP method"),
    ("PH2", PHASE_2),
    ("I", "Identity"),
    ("A", "Anonymous identity"),
];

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

/// What a field is shown as, if it is shown. Older codes have the second phase's method under `H`.
pub(crate) fn label(key: &str, value: &str) -> Option<&'static str> {
    if key.eq_ignore_ascii_case("H") && !is_one_of(value, &["true", "false", ""]) {
        return Some(PHASE_2);
    }
    LABELS.iter().find(|(known, _)| key.eq_ignore_ascii_case(known)).map(|&(_, label)| label)
}

/// A field's value without its backslashes.
pub(crate) fn unescaped(value: &str) -> String {
    let mut plain = String::new();
    let mut characters = value.chars();
    while let Some(character) = characters.next() {
        plain.push(if character == '\\' { characters.next().unwrap_or(character) } else { character });
    }
    plain
}
