//! Decodes one part of a link, and finds the way back from a decoded offset to the text as typed.

use std::borrow::Cow;

use triplet_loops::unescape_into;
pub(crate) use triplet_loops::{TRIPLET_LEN, triplet_at};

use crate::Span;
use crate::text::has_any;

/// A [`SourceMap`] counts the escapes of so many bytes at once, where it has far to go.
const LEAP_BYTES: usize = 512;

/// The length of a `%uXXXX`.
pub(crate) const PERCENT_U_LEN: usize = 6;

/// Every `%XX` of `input`: its offset and its byte.
pub(crate) fn triplets(input: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    memchr::memchr_iter(b'%', input).filter_map(|at| Some((at, triplet_at(input, at)?)))
}

/// The UTF-16 unit that a `%uXXXX` at `at` stands for.
pub(crate) fn percent_u_at(input: &[u8], at: usize) -> Option<u16> {
    let [b'%', b'u' | b'U', digits @ ..] = input.get(at..at + PERCENT_U_LEN)? else { return None };
    digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16))
}

/// Whether each `%` of `text` starts a `%%XX`, as settings files and batch files spell an escape.
pub(crate) fn is_doubled(text: &str) -> bool {
    let bytes = text.as_bytes();
    has_any(text, b"%") && memchr::memchr_iter(b'%', bytes).step_by(2).all(|at| triplet_at(bytes, at + 1).is_some())
}

/// The bytes that one part of a link stands for.
pub(crate) fn unescape(typed: &[u8], plus_is_space: bool) -> Cow<'_, [u8]> {
    if triplet_loops::until(typed, &[b'%', if plus_is_space { b'+' } else { b'%' }]) == typed.len() {
        return Cow::Borrowed(typed);
    }
    let mut out = Vec::new();
    unescape_into(typed, &mut out, &mut |at, _| if typed[at] == b'+' && plus_is_space { b' ' } else { typed[at] });
    Cow::Owned(out)
}

/// [`unescape`], read as UTF-8 with U+FFFD for what is not.
pub(crate) fn unescape_text(typed: &str, plus_is_space: bool) -> Cow<'_, str> {
    match unescape(typed.as_bytes(), plus_is_space) {
        Cow::Borrowed(_) => Cow::Borrowed(typed),
        Cow::Owned(bytes) => Cow::Owned(String::from_utf8_lossy_owned(bytes)),
    }
}

/// Maps offsets in decoded bytes back to the input. Asked in rising order, it reads the input once.
pub(crate) struct SourceMap<'a> {
    input: &'a [u8],
    read: usize,
    written: usize,
}

impl<'a> SourceMap<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { input, read: 0, written: 0 }
    }

    fn offset(&mut self, decoded: usize) -> usize {
        while self.written > decoded {
            // Triplets cannot overlap, as `%` is no hex digit, so they can be found backwards too.
            let follows_triplet = self.read >= TRIPLET_LEN && triplet_at(self.input, self.read - TRIPLET_LEN).is_some();
            self.read -= if follows_triplet { TRIPLET_LEN } else { 1 };
            self.written -= 1;
        }
        while decoded - self.written > LEAP_BYTES && self.read + LEAP_BYTES <= self.input.len() {
            self.leap();
        }
        while self.written < decoded && self.read < self.input.len() {
            let rest = &self.input[self.read..self.input.len().min(self.read + decoded - self.written)];
            let plain = triplet_loops::until(rest, b"%").max(1);
            self.read += if triplet_at(self.input, self.read).is_some() { TRIPLET_LEN } else { plain };
            self.written += plain;
        }
        self.read
    }

    /// Passes over nearly [`LEAP_BYTES`] at once, and lands inside no triplet.
    fn leap(&mut self) {
        let stretch = &self.input[self.read..][..LEAP_BYTES];
        let len = match stretch {
            [.., b'%'] => LEAP_BYTES - 1,
            [.., b'%', _] => LEAP_BYTES - 2,
            _ => LEAP_BYTES,
        };
        self.read += len;
        self.written += len - (TRIPLET_LEN - 1) * triplet_loops::count_triplets(&stretch[..len]);
    }

    /// The range of the input that a range of decoded bytes was read from.
    pub fn span(&mut self, decoded: Span) -> Span {
        Span::new(self.offset(decoded.start), self.offset(decoded.end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leap_ends_where_single_steps_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let input = Vec::from_iter((0..4 * LEAP_BYTES).map(|_| b"%%%09aAfFgG@`/:"[rng.usize(..15)]));
            let (mut stepping, decoded) = (SourceMap::new(&input), rng.usize(..unescape(&input, false).len()));
            let stepped = (0..=decoded).fold(0, |_, at| stepping.offset(at));
            assert_eq!(SourceMap::new(&input).offset(decoded), stepped);
        }
    }
}
