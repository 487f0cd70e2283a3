//! A line ends in LF, CRLF or a lone CR.

use crate::Span;

pub fn is_break(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Each line: its range without its break, and where the next one starts.
pub fn split(bytes: &[u8]) -> impl Iterator<Item = (Span, usize)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = Some(next).filter(|&start| start < bytes.len())?;
        let end = start + triplet_loops::until(&bytes[start..], b"\r\n");
        next = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { usize::from(end < bytes.len()) };
        Some((Span::new(start, end), next))
    })
}

/// The first line's length, and where the next one starts. Unless `is_last`, a line without its break is not whole.
pub(crate) fn first(bytes: &[u8], is_last: bool) -> Option<(usize, usize)> {
    let (line, next) = split(bytes).next()?;
    (is_last || next > line.end).then_some((line.end, next))
}

/// How many lines end in `bytes`. `before` is the byte that stands before them.
pub fn count_breaks(before: u8, bytes: &[u8]) -> usize {
    triplet_loops::count_line_breaks(before, bytes)
}

/// The number, from 1, of the line that holds the offset `at`.
pub fn number_at(text: &str, at: usize) -> usize {
    1 + triplet_loops::count_line_breaks(0, &text.as_bytes()[..at])
}
