//! `curl --trace-ascii` wraps a long line, and starts each piece with its offset. Joined, a value is whole again.

use crate::text::lines;
use crate::{Span, Splice};

const PIECE_BYTES: usize = 64;
const PREFIX_BYTES: usize = "0040: ".len();

/// The offset that starts `line`.
fn offset_of(line: &[u8]) -> Option<usize> {
    let digits = line.get(..PREFIX_BYTES)?.strip_suffix(b": ")?;
    digits.iter().try_fold(0, |offset, &digit| Some(offset * 16 + char::from(digit).to_digit(16)? as usize))
}

/// What was sent, if `line` is one of a trace. Else all of it.
pub(super) fn without_offset(line: &[u8]) -> &[u8] {
    if offset_of(line).is_some() { &line[PREFIX_BYTES..] } else { line }
}

/// The offset that the next line has if it goes on with `line`. `None` if none can.
fn next_offset(line: &[u8]) -> Option<usize> {
    if line.len() == PREFIX_BYTES + PIECE_BYTES { Some(offset_of(line)? + PIECE_BYTES) } else { None }
}

/// As [`lines::first`], with all the pieces of a wrapped line.
#[inline]
pub(super) fn first_line(rest: &[u8], is_last: bool) -> Option<(usize, usize)> {
    let (mut start, (mut end, mut next)) = (0, lines::first(rest, is_last)?);
    while let Some(offset) = next_offset(&rest[start..end])
        && !(is_last && next == rest.len())
    {
        let (len, after) = lines::first(&rest[next..], is_last)?;
        if offset_of(&rest[next..next + len]) != Some(offset) {
            break;
        }
        (start, end, next) = (next, next + len, next + after);
    }
    Some((end, next))
}

/// Splices that join the pieces of the line at `range`. There are none unless it is a wrapped one.
#[inline]
pub(super) fn joints(text: &str, range: Span) -> Vec<Splice> {
    let bytes = range.of(text).as_bytes();
    if bytes.len() <= PREFIX_BYTES + PIECE_BYTES || offset_of(bytes).is_none() {
        return Vec::new();
    }
    let wrapped = lines::split(bytes).filter(|&(_, next)| offset_of(&bytes[next..]).is_some());
    wrapped
        .map(|(piece, next)| Splice::remove(Span::new(piece.end, next + PREFIX_BYTES).shifted(range.start)))
        .collect()
}
