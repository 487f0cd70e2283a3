//! The decoder's inner loop, and the way back from a decoded offset to the text as typed.

use std::borrow::Cow;

use wide::u8x16;

use crate::Span;

const NOT_HEX: u8 = 0xFF;
const LANES: usize = 16;

const HEX_VALUES: [u8; 256] = {
    let mut values = [NOT_HEX; 256];
    let mut byte = 0;
    while byte < 128 {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value as u8;
        }
        byte += 1;
    }
    values
};

/// The byte that a `%XX` at `at` stands for.
#[inline(always)]
pub(crate) fn triplet_at(input: &[u8], at: usize) -> Option<u8> {
    let &[b'%', high, low] = input.get(at..at + 3)? else { return None };
    let (high, low) = (HEX_VALUES[usize::from(high)], HEX_VALUES[usize::from(low)]);
    ((high | low) != NOT_HEX).then_some(high << 4 | low)
}

/// Every `%XX` of `input`: its offset and its byte.
pub(crate) fn triplets(input: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    memchr::memchr_iter(b'%', input).filter_map(|at| Some((at, triplet_at(input, at)?)))
}

/// Appends the bytes that `input` stands for. `other` is given the offset in the input and in the result of each `+`
/// and each stray `%`, and answers with the byte to write for it.
#[inline(always)]
pub(super) fn unescape_into(input: &[u8], out: &mut Vec<u8>, mut other: impl FnMut(usize, usize) -> u8) {
    let base = out.len();
    out.resize(base + input.len(), 0);
    let result = &mut out[base..];
    let (mut read, mut written) = (0, 0);
    loop {
        // Copy a whole block, then step back to its first `%` or `+`: cheaper than searching first.
        while let Some(block) = input[read..].first_chunk::<LANES>() {
            result[written..written + LANES].copy_from_slice(block);
            let lanes = u8x16::from_array(*block);
            let special = (lanes.simd_eq(u8x16::splat(b'%')) | lanes.simd_eq(u8x16::splat(b'+'))).to_bitmask();
            if special != 0 {
                let plain = special.trailing_zeros() as usize;
                (read, written) = (read + plain, written + plain);
                break;
            }
            (read, written) = (read + LANES, written + LANES);
        }
        let run_start = read;
        while let Some(byte) = triplet_at(input, read) {
            result[written] = byte;
            (read, written) = (read + 3, written + 1);
        }
        if read == run_start {
            let Some(&byte) = input.get(read) else { break };
            result[written] = if matches!(byte, b'%' | b'+') { other(read, written) } else { byte };
            (read, written) = (read + 1, written + 1);
        }
    }
    out.truncate(base + written);
}

/// The bytes that one part of a link stands for.
pub(crate) fn unescape(typed: &[u8], plus_is_space: bool) -> Cow<'_, [u8]> {
    if !typed.iter().any(|&byte| byte == b'%' || (byte == b'+' && plus_is_space)) {
        return Cow::Borrowed(typed);
    }
    let mut out = Vec::new();
    unescape_into(typed, &mut out, |at, _| if typed[at] == b'+' && plus_is_space { b' ' } else { typed[at] });
    Cow::Owned(out)
}

/// [`unescape`], read as UTF-8 with U+FFFD for what is not.
pub(crate) fn unescape_text(typed: &str, plus_is_space: bool) -> Cow<'_, str> {
    match unescape(typed.as_bytes(), plus_is_space) {
        Cow::Borrowed(_) => Cow::Borrowed(typed),
        Cow::Owned(bytes) => Cow::Owned(crate::text::lossy(bytes)),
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
            self.read -= if self.read >= 3 && triplet_at(self.input, self.read - 3).is_some() { 3 } else { 1 };
            self.written -= 1;
        }
        while self.written < decoded && self.read < self.input.len() {
            self.read += if triplet_at(self.input, self.read).is_some() { 3 } else { 1 };
            self.written += 1;
        }
        self.read
    }

    pub fn span(&mut self, decoded: Span) -> Span {
        Span::new(self.offset(decoded.start), self.offset(decoded.end))
    }
}
