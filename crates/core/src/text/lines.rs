//! A line ends in LF, CRLF or a lone CR.

use crate::Span;

/// Whether `byte` is a CR or an LF.
pub fn is_break(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Each line: its range without its break, and where the next one starts.
pub fn split(bytes: &[u8]) -> impl Iterator<Item = (Span, usize)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (len, next) = first(&bytes[start..], true)?;
        let line = Span::sized(start, len);
        start += next;
        Some((line, start))
    })
}

/// The first line's length, and where the next one starts. Unless `is_last`, a line without its break is not whole.
#[inline]
pub(crate) fn first(bytes: &[u8], is_last: bool) -> Option<(usize, usize)> {
    let len = triplet_loops::until(bytes, b"\r\n");
    match bytes[len..] {
        [b'\r', b'\n', ..] => Some((len, len + 2)),
        [_, ..] => Some((len, len + 1)),
        [] => (is_last && len > 0).then_some((len, len)),
    }
}

/// How many lines end in `bytes`. `before` is the byte that stands before them.
pub fn count_breaks(before: u8, bytes: &[u8]) -> usize {
    triplet_loops::count_line_breaks(before, bytes)
}

/// The number, from 1, of the line that holds the offset `at`.
pub fn number_at(text: &str, at: usize) -> usize {
    1 + triplet_loops::count_line_breaks(0, &text.as_bytes()[..at])
}
