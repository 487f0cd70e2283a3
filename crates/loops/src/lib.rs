//! Core's inner loops. They are a crate of their own only so that they can be compiled for speed, inside WASM
//! modules that are compiled for size. For the same reason the long ones are neither generic nor inlined.

#![forbid(unsafe_code)]

use wide::{u8x16, u8x32};

/// The length of a `%XX`.
pub const TRIPLET_LEN: usize = 3;

/// So many bytes are spelled before they are appended to the result.
const STRETCH: usize = 1 << 10;
/// Room for a spelling at any offset that a `u8` can hold, which spares the bounds checks.
const WINDOW: usize = 256 + 4;
const NOT_HEX: u8 = 0xFF;
/// The bytes that are compared at once.
const LANES: usize = 16;
const HALF: usize = LANES / 2;
/// For a loop that does so little that its own steps would show.
const WIDE: usize = 32;
/// How far one lane can count.
const MOST_PER_LANE: usize = u8::MAX as usize;

/// Each byte's value as a hex digit, or [`NOT_HEX`].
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

/// Bit N for byte N, and none for a byte past 63.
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
    let &[b'%', high, low] = input.get(at..at + TRIPLET_LEN)? else { return None };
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
            (read, written) = (read + TRIPLET_LEN, written + 1);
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

/// Appends `input`, escaped. `spellings` holds each byte's spelling in up to three bytes, then that spelling's length.
#[inline(never)]
pub fn escape_into(spellings: &[[u8; 4]; 256], input: &[u8], out: &mut Vec<u8>) {
    out.reserve(input.len() * TRIPLET_LEN);
    let mut spelled = [0; TRIPLET_LEN * STRETCH + WINDOW];
    for stretch in input.chunks(STRETCH) {
        let (blocks, rest) = stretch.as_chunks::<LANES>();
        let mut len = 0;
        for block in blocks {
            len += spell(spellings, block, &mut spelled[len..]);
        }
        len += spell(spellings, rest, &mut spelled[len..]);
        out.extend_from_slice(&spelled[..len]);
    }
}

/// Spells up to [`LANES`] bytes into the start of `room`, and returns their length there.
#[inline(always)]
fn spell(spellings: &[[u8; 4]; 256], block: &[u8], room: &mut [u8]) -> usize {
    let (window, mut len) = (&mut room[..WINDOW], 0_u8);
    for &byte in block {
        let spelling = &spellings[usize::from(byte)];
        window[usize::from(len)..usize::from(len) + 4].copy_from_slice(spelling);
        len = len.wrapping_add(spelling[3]);
    }
    usize::from(len)
}

/// How many `%XX` lie wholly in `bytes`.
#[inline(never)]
pub fn count_triplets(bytes: &[u8]) -> usize {
    const BLOCK: usize = 512;
    // No branch and a narrow sum, so that it is done many bytes at a time.
    let is_hex = |byte: u8| (byte.wrapping_sub(b'0') < 10) | ((byte | 0x20).wrapping_sub(b'a') < 6);
    let mut count = 0;
    for start in (0..bytes.len()).step_by(BLOCK) {
        let windows = bytes[start..].array_windows().take(BLOCK);
        let found = windows.map(|&[sign, high, low]| u8::from((sign == b'%') & is_hex(high) & is_hex(low)));
        count += usize::from(found.sum::<u8>());
    }
    count
}

/// How many lines end in `bytes`. A CRLF counts once, at its CR. `before` is the byte that stood before them.
#[inline(never)]
pub fn count_line_breaks(before: u8, bytes: &[u8]) -> usize {
    let breaks = |before: u8, byte: u8| usize::from(byte == b'\r' || (byte == b'\n' && before != b'\r'));
    let Some(&first) = bytes.first() else { return 0 };
    let (cr, lf) = (u8x32::splat(b'\r'), u8x32::splat(b'\n'));
    let (befores, blocks) = (bytes.as_chunks::<WIDE>().0, bytes[1..].as_chunks::<WIDE>().0);
    let mut count = breaks(before, first);
    // A lane that matches is 255, so taking it away adds one. They are summed before they can overflow.
    for (befores, blocks) in befores.chunks(MOST_PER_LANE).zip(blocks.chunks(MOST_PER_LANE)) {
        let mut lanes = u8x32::splat(0);
        for (before, block) in befores.iter().zip(blocks) {
            let (before, block) = (u8x32::from_array(*before), u8x32::from_array(*block));
            lanes -= block.simd_eq(cr) | (block.simd_eq(lf) & !before.simd_eq(cr));
        }
        count += lanes.to_array().into_iter().map(usize::from).sum::<usize>();
    }
    count + bytes[blocks.len() * WIDE..].windows(2).map(|pair| breaks(pair[0], pair[1])).sum::<usize>()
}

/// A bit for each byte of `block` that is one of `wanted`.
#[inline(always)]
fn found_in(block: &[u8; LANES], wanted: &[u8]) -> u32 {
    let lanes = u8x16::from_array(*block);
    wanted.iter().fold(u8x16::splat(0), |found, &byte| found | lanes.simd_eq(u8x16::splat(byte))).to_bitmask()
}

#[inline(always)]
fn is_wanted(byte: u8, wanted: &[u8]) -> bool {
    wanted.iter().fold(false, |is, &other| is | (other == byte))
}

/// The offset of the first of `wanted` in `bytes`, or else their length. For a handful of bytes in a short text, as in
/// cutting up a link, where a search that must be set up first costs more than it saves.
#[cfg_attr(target_arch = "wasm32", inline(never))]
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub fn until(bytes: &[u8], wanted: &[u8]) -> usize {
    let Some(last) = bytes.last_chunk::<LANES>() else { return until_in_short(bytes, wanted) };
    for (nth, block) in bytes.as_chunks::<LANES>().0.iter().enumerate() {
        let found = found_in(block, wanted);
        if found != 0 {
            return nth * LANES + found.trailing_zeros() as usize;
        }
    }
    // The last block overlaps the one before it, which holds none.
    bytes.len() - LANES + (found_in(last, wanted) | 1 << LANES).trailing_zeros() as usize
}

/// [`until`] for less than a block. Its two ends, which may overlap, make one.
#[inline(always)]
fn until_in_short(bytes: &[u8], wanted: &[u8]) -> usize {
    let Some((head, tail)) = bytes.first_chunk::<HALF>().zip(bytes.last_chunk::<HALF>()) else {
        return bytes.iter().position(|&byte| is_wanted(byte, wanted)).unwrap_or(bytes.len());
    };
    let mut block = [0; LANES];
    block[..HALF].copy_from_slice(head);
    block[HALF..].copy_from_slice(tail);
    let lane = (found_in(&block, wanted) | 1 << LANES).trailing_zeros() as usize;
    if lane < HALF { lane } else { bytes.len() + lane - LANES }
}

/// The offset just past the last of `wanted` in `bytes`, or else 0. It is [`until`] from the other end.
#[cfg_attr(target_arch = "wasm32", inline(never))]
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub fn since(bytes: &[u8], wanted: &[u8]) -> usize {
    let (start, blocks) = bytes.as_rchunks::<LANES>();
    for (nth, block) in blocks.iter().enumerate().rev() {
        if let Some(lane) = found_in(block, wanted).checked_ilog2() {
            return start.len() + nth * LANES + lane as usize + 1;
        }
    }
    start.iter().rposition(|&byte| is_wanted(byte, wanted)).map_or(0, |at| at + 1)
}

/// How many printable ASCII characters `bytes` start with.
#[inline(never)]
pub fn printable_len(bytes: &[u8]) -> usize {
    let is_printable = |byte: &u8| (b' '..=b'~').contains(byte);
    // With no early exit, the test of a block compiles to a few vector instructions.
    let is_all_printable = |block: &&[u8; LANES]| block.iter().fold(true, |all, byte| all & is_printable(byte));
    let len = LANES * bytes.as_chunks::<LANES>().0.iter().take_while(is_all_printable).count();
    len + bytes[len..].iter().take_while(|byte| is_printable(byte)).count()
}
