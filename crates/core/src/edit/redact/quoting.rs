//! Takes off the quoting of a command or a string, which hides names from their values.

use crate::diagnosis::paste::Cleaned;
use crate::{Span, Splice};

/// As Windows' command prompt reads it.
pub(super) fn without_carets(text: &str) -> Cleaned {
    unescaped(text, b'^', |escaped| escaped.is_ascii_punctuation().then_some(escaped))
}

pub(super) fn without_backslashes(text: &str) -> Cleaned {
    unescaped(text, b'\\', |escaped| match escaped {
        b'n' => Some(b'\n'),
        b'r' => Some(b'\r'),
        b't' => Some(b'\t'),
        b'"' | b'\'' | b'\\' => Some(escaped),
        _ => None,
    })
}

fn unescaped(text: &str, escape: u8, meaning: fn(u8) -> Option<u8>) -> Cleaned {
    let mut splices: Vec<Splice> = Vec::new();
    for at in memchr::memchr_iter(escape, text.as_bytes()) {
        let is_free = splices.last().is_none_or(|last| last.range.end <= at);
        let meant = text.as_bytes().get(at + 1).copied().filter(|_| is_free).and_then(meaning);
        splices.extend(meant.map(|meant| Splice::new(Span::sized(at, 2), char::from(meant))));
    }
    Cleaned::of(text, splices.iter().collect())
}
