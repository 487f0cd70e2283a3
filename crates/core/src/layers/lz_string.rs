//! The library lz-string, in which playgrounds put their code into a link: LZW over UTF-16 units, six bits a letter.

use std::collections::HashMap;

use super::{Excess, Format, Holds, Layer, LayerKind, Room, Step, Value};
use crate::Span;
use crate::text::is_binary_control;

const FOR_LINKS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-";
const LETTER_BITS: usize = 6;
/// The codes that announce a new unit of 8 or of 16 bits, and the end. Phrases are numbered after them.
const NARROW: usize = 0;
const WIDE: usize = 1;
const END: usize = 2;
const FIRST_PHRASE: usize = 3;
/// A shorter id may be a whole stream by chance.
const SHORTEST: usize = 20;

pub(super) const FORMAT: Format = Format {
    kind: LayerKind { name: "lz-string", label: "lz-string" },
    read,
    holds: Holds::Text,
    pack: Some(pack),
    // How a JSON object starts.
    starts: &["N4"],
    findings: &[],
};

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    let letters = without_route(value.text).trim_end_matches('=');
    if letters.len() < SHORTEST || !letters.bytes().all(|letter| digit(letter).is_some()) {
        return None;
    }
    let mut units = Vec::new();
    let outcome = expand(&mut Bits { letters: letters.as_bytes(), at: 0 }, &mut units, value.room);
    if let Some(Err(excess)) = outcome {
        return Some(Err(excess));
    }
    let text = outcome.and_then(|_| String::from_utf16(&units).ok()).filter(|text| is_text(text) && !is_chance(letters, text));
    if text.is_none() {
        value.room.waste(units.len());
    }
    Some(Ok(Layer::new(FORMAT.kind, Step::other("decompressed (lz-string)"), text?)))
}

fn is_text(text: &str) -> bool {
    !text.bytes().any(is_binary_control) && !text.contains(|character| matches!(character, '\u{7f}'..='\u{9f}'))
}

/// A short id may be a valid stream, but hardly the one that the library would write for its text.
fn is_chance(letters: &str, text: &str) -> bool {
    const LONGEST_ID: usize = 64;
    letters.len() <= LONGEST_ID && !letters.bytes().zip(pack("", text).bytes()).all(|(a, b)| digit(a) == digit(b))
}

/// A fragment may name a route first, as in `code/…`. No stream starts with a word in lower case.
fn without_route(typed: &str) -> &str {
    let rest = typed.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
    rest.strip_prefix('/').unwrap_or(typed)
}

fn digit(letter: u8) -> Option<u8> {
    match letter {
        b'A'..=b'Z' => Some(letter - b'A'),
        b'a'..=b'z' => Some(letter - b'a' + 26),
        b'0'..=b'9' => Some(letter - b'0' + 52),
        // A `+` that was not escaped has become a space.
        b'+' | b' ' => Some(62),
        b'-' | b'/' => Some(63),
        _ => None,
    }
}

/// The bits that a code takes while `highest` is the highest that can come.
fn width(highest: usize) -> usize {
    highest.ilog2() as usize + 1
}

struct Bits<'a> {
    letters: &'a [u8],
    at: usize,
}

impl Bits<'_> {
    /// A number's lowest bit comes first, and a letter's highest.
    fn take(&mut self, count: usize) -> Option<usize> {
        let mut number = 0;
        for place in 0..count {
            let digit = digit(*self.letters.get(self.at / LETTER_BITS)?)?;
            number |= usize::from(digit >> (LETTER_BITS - 1 - self.at % LETTER_BITS) & 1) << place;
            self.at += 1;
        }
        Some(number)
    }

    /// Old versions of the library fill up to 16 bits, and then to whole letters.
    fn has_only_filling(&mut self) -> bool {
        const MOST_FILLING: usize = 22;
        let left = self.letters.len() * LETTER_BITS - self.at;
        left <= MOST_FILLING && self.take(left) == Some(0)
    }
}

/// Fills `units`. `None` unless the bits are one whole stream.
fn expand(bits: &mut Bits, units: &mut Vec<u16>, room: &mut Room) -> Option<Result<(), Excess>> {
    // Each is a range of `units`. The last one still lacks its last unit, which is the first of the next code's.
    let mut phrases: Vec<Span> = Vec::new();
    loop {
        let start = units.len();
        match bits.take(width(END + phrases.len()))? {
            END => return bits.has_only_filling().then_some(Ok(())),
            code @ (NARROW | WIDE) => {
                units.push(bits.take(if code == NARROW { 8 } else { 16 })? as u16);
                // It is numbered before the phrase that it ends.
                phrases.insert(phrases.len().saturating_sub(1), Span::sized(start, 1));
            }
            code => {
                let phrase = *phrases.get(code - FIRST_PHRASE)?;
                for at in phrase.start..phrase.end {
                    units.push(*units.get(at)?);
                }
            }
        }
        if let Err(excess) = room.fits(units.len()) {
            return Some(Err(excess));
        }
        phrases.push(Span::new(start, units.len() + 1));
    }
}

fn pack(typed: &str, text: &str) -> String {
    const GROUP: usize = 4;
    let old = without_route(typed);
    let mut bits = compress(text);
    bits.resize((bits.len() / LETTER_BITS + 1) * LETTER_BITS, 0);
    let letter = |bits: &[u8]| char::from(FOR_LINKS[bits.iter().fold(0, |digit, &bit| digit << 1 | usize::from(bit))]);
    let mut letters: String = bits.chunks(LETTER_BITS).map(letter).collect();
    if old.contains(['/', '=']) {
        letters = letters.replace('-', "/");
        letters.push_str(&"=".repeat(letters.len().next_multiple_of(GROUP) - letters.len()));
    }
    [&typed[..typed.len() - old.len()], &letters].concat()
}

/// One bit a byte.
fn compress(text: &str) -> Vec<u8> {
    /// What a phrase of one unit is the continuation of.
    const NOTHING: usize = 0;
    let mut bits = Vec::new();
    let mut put = |number: usize, count: usize| bits.extend((0..count).map(|place| (number >> place & 1) as u8));
    let mut codes: HashMap<(usize, u16), usize> = HashMap::new();
    let mut previous = None;
    let mut units = text.encode_utf16().peekable();
    // The phrase that the previous code starts counts already, though it is only numbered once its last unit is known.
    let next_width = |known: usize| width(if known == 0 { END } else { FIRST_PHRASE + known });
    while let Some(first) = units.next() {
        let count = next_width(codes.len());
        let is_new = !codes.contains_key(&(NOTHING, first));
        if is_new {
            codes.insert((NOTHING, first), FIRST_PHRASE + codes.len());
        }
        if let Some(previous) = previous {
            codes.insert((previous, first), FIRST_PHRASE + codes.len());
        }
        let mut code = codes[&(NOTHING, first)];
        if is_new {
            let (announcement, unit_bits) = if first <= u8::MAX.into() { (NARROW, 8) } else { (WIDE, 16) };
            put(announcement, count);
            put(first.into(), unit_bits);
        } else {
            while let Some(&longer) = units.peek().and_then(|&next| codes.get(&(code, next))) {
                code = longer;
                units.next();
            }
            put(code, count);
        }
        previous = Some(code);
    }
    put(END, next_width(codes.len()));
    bits
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(letters: &str, room: usize) -> Option<Result<String, Excess>> {
        let mut units = Vec::new();
        let outcome = expand(&mut Bits { letters: letters.as_bytes(), at: 0 }, &mut units, &mut Room::new(room))?;
        Some(outcome.map(|()| String::from_utf16_lossy(&units)))
    }

    #[test]
    fn packs_as_the_library_does() {
        let from_library = "MYewdgzgLgBA5gJwKZKgSzHAXDaCNwC8MARABZIA2VIMADlQIYCeiIArmACakDcQA";
        let text = expanded(from_library, usize::MAX).unwrap().unwrap();
        assert_eq!(pack(from_library, &text), from_library);
    }

    #[test]
    fn stops_at_the_limit() {
        let letters = pack("", &"a".repeat(10_000));
        assert_eq!(expanded(&letters, 1_000), Some(Err(Excess::Size)));
    }
}
