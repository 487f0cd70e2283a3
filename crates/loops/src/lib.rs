//! Core's inner loops. They are a crate of their own only so that they can be compiled for speed, inside WASM
//! modules that are compiled for size. For the same reason the long ones are neither generic nor inlined.

#![forbid(unsafe_code)]

use wide::u8x16;

/// So many bytes are spelled into one buffer that a `u8` can index, which spares the bounds checks.
const BLOCK: usize = 80;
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

const BITS: [u64; 256] = {
    let mut bits = [0; 256];
    let mut byte = 0;
    while byte < u64::BITS as usize {
        bits[byte] = 1 << byte;
        byte += 1;
    }
    bits
};

/// The byte that a `%XX` at `at` stands for.
#[inline(always)]
pub fn triplet_at(input: &[u8], at: usize) -> Option<u8> {
    let &[b'%', high, low] = input.get(at..at + 3)? else { return None };
    let (high, low) = (HEX_VALUES[usize::from(high)], HEX_VALUES[usize::from(low)]);
    ((high | low) != NOT_HEX).then_some(high << 4 | low)
}

/// Appends the bytes that `input` stands for. `other` is given the offset in the input and in the result of each `+`
/// and each stray `%`, and answers with the byte to write for it. Bit N of the result says that byte N was unescaped.
#[inline(never)]
pub fn unescape_into(input: &[u8], out: &mut Vec<u8>, other: &mut dyn FnMut(usize, usize) -> u8) -> u64 {
    let base = out.len();
    out.resize(base + input.len(), 0);
    let result = &mut out[base..];
    let (mut read, mut written, mut seen) = (0, 0, 0);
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
            seen |= BITS[usize::from(byte)];
            (read, written) = (read + 3, written + 1);
        }
        if read == run_start {
            let Some(&byte) = input.get(read) else { break };
            result[written] = if matches!(byte, b'%' | b'+') { other(read, written) } else { byte };
            (read, written) = (read + 1, written + 1);
        }
    }
    out.truncate(base + written);
    seen
}

/// `spellings` holds each byte's spelling in up to three bytes, then that spelling's length.
#[inline(never)]
pub fn escape_into(spellings: &[[u8; 4]; 256], input: &[u8], out: &mut Vec<u8>) {
    out.reserve(input.len() * 3);
    let mut spelled = [0; 256 + 4];
    let mut spell = |block: &[u8]| {
        let mut len = 0_u8;
        let mut put = |&byte: &u8| {
            let entry = spellings[usize::from(byte)];
            spelled[usize::from(len)..usize::from(len) + 4].copy_from_slice(&entry);
            len = len.wrapping_add(entry[3]);
        };
        let (eights, rest) = block.as_chunks::<8>();
        eights.iter().for_each(|eight| eight.iter().for_each(&mut put));
        rest.iter().for_each(put);
        out.extend_from_slice(&spelled[..usize::from(len)]);
    };
    input.chunks(BLOCK).for_each(&mut spell);
}

/// A CRLF counts once, at its CR. `before` is the byte that stood before `bytes`.
#[inline(never)]
pub fn count_line_breaks(before: u8, bytes: &[u8]) -> usize {
    let breaks = |before: u8, byte: u8| usize::from(byte == b'\r' || (byte == b'\n' && before != b'\r'));
    let Some(&first) = bytes.first() else { return 0 };
    let (cr, lf) = (u8x16::splat(b'\r'), u8x16::splat(b'\n'));
    let (befores, blocks) = (bytes.as_chunks::<LANES>().0, bytes[1..].as_chunks::<LANES>().0);
    let mut count = breaks(before, first);
    // A lane that matches is 255, so taking it away adds one. They are summed before they can overflow.
    for (befores, blocks) in befores.chunks(255).zip(blocks.chunks(255)) {
        let mut lanes = u8x16::splat(0);
        for (before, block) in befores.iter().zip(blocks) {
            let (before, block) = (u8x16::from_array(*before), u8x16::from_array(*block));
            lanes -= block.simd_eq(cr) | (block.simd_eq(lf) & !before.simd_eq(cr));
        }
        count += lanes.to_array().into_iter().map(usize::from).sum::<usize>();
    }
    count + bytes[blocks.len() * LANES..].windows(2).map(|pair| breaks(pair[0], pair[1])).sum::<usize>()
}

/// The offset of the first of `wanted` in `bytes`, or else their length. For a handful of bytes in a short text, as in
/// cutting up a link, where a search that must be set up first costs more than it saves.
#[inline]
pub fn until(bytes: &[u8], wanted: &[u8]) -> usize {
    let found_in = |block: &[u8; LANES]| {
        let lanes = u8x16::from_array(*block);
        wanted.iter().fold(u8x16::splat(0), |found, &byte| found | lanes.simd_eq(u8x16::splat(byte))).to_bitmask()
    };
    let Some(last) = bytes.last_chunk::<LANES>() else {
        return bytes
            .iter()
            .position(|byte| wanted.iter().fold(false, |is, other| is | (other == byte)))
            .unwrap_or(bytes.len());
    };
    for (nth, block) in bytes.as_chunks::<LANES>().0.iter().enumerate() {
        let found = found_in(block);
        if found != 0 {
            return nth * LANES + found.trailing_zeros() as usize;
        }
    }
    // The last block overlaps the one before it, which holds none.
    bytes.len() - LANES + (found_in(last) | 1 << LANES).trailing_zeros() as usize
}
