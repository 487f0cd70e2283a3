//! A line ends in LF, CRLF or a lone CR.

use std::borrow::Cow;
use std::iter::repeat_n;

use crate::{Span, Splice};

pub fn is_break(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Each line: its range without its break, and where the next one starts.
pub fn split(bytes: &[u8]) -> impl Iterator<Item = (Span, usize)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = Some(next).filter(|&start| start < bytes.len())?;
        let end = memchr::memchr2(b'\r', b'\n', &bytes[start..]).map_or(bytes.len(), |len| start + len);
        next = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { usize::from(end < bytes.len()) };
        Some((Span::new(start, end), next))
    })
}

/// The line that holds the offset `at`, as [`split`] gives it. A line's break belongs to it.
pub fn around(bytes: &[u8], at: usize) -> (Span, usize) {
    let at = at - usize::from(at > 0 && bytes[at - 1..].starts_with(b"\r\n"));
    let start = memchr::memrchr2(b'\r', b'\n', &bytes[..at]).map_or(0, |line_break| line_break + 1);
    let (line, next) = split(&bytes[start..]).next().unwrap_or_default();
    (line.shifted(start), start + next)
}

/// The number, from 1, of the line that holds the offset `at`.
pub fn number_at(text: &str, at: usize) -> usize {
    1 + triplet_loops::count_line_breaks(0, &text.as_bytes()[..at])
}

/// Lines as text. A byte that is not UTF-8 becomes its escape, which a server reads as the same byte.
pub fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map_or_else(
        |_| {
            bytes
                .utf8_chunks()
                .flat_map(|chunk| {
                    [
                        chunk.valid().to_owned(),
                        percent_encoding::percent_encode(chunk.invalid(), percent_encoding::CONTROLS).to_string(),
                    ]
                })
                .collect()
        },
        Into::into,
    )
}

/// `line` after its [`as_text`] became `changed`. Before the first change and after the last, its bytes are kept.
pub fn with_change(line: &[u8], changed: &str) -> Vec<u8> {
    let Cow::Owned(text) = as_text(line) else { return changed.into() };
    let change = Splice::between(&text, changed).range;
    // Each offset in the line, with the offset in the text that it stands for.
    let offsets = || {
        let spelled = line
            .utf8_chunks()
            .flat_map(|chunk| repeat_n(1, chunk.valid().len()).chain(repeat_n(3, chunk.invalid().len())));
        spelled.chain([0]).scan(0, |at, len| Some(std::mem::replace(at, *at + len))).enumerate()
    };
    let (start, text_start) = offsets().take_while(|&(_, at)| at <= change.start).last().unwrap_or_default();
    let (end, text_end) = offsets().find(|&(_, at)| at >= change.end).unwrap_or_default();
    [&line[..start], &changed.as_bytes()[text_start..changed.len() - (text.len() - text_end)], &line[end..]].concat()
}
