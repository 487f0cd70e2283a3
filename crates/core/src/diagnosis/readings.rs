//! Ranks the charsets that some bytes may be in, by how much each reading looks like a language.
//!
//! A reading's cost is the number of bits that it takes to spell it in the language that suits it best, so that
//! readings in alphabets and in two-byte characters can be compared.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use unicode_security::{RestrictionLevel, RestrictionLevelDetection};

use super::languages::LANGUAGES;
use super::spelling::{SPELLERS, Speller, lower_case, telling_characters};
use crate::codec::Charset;
use crate::finding::Wants;
use crate::link::Syntax;
use crate::percent::triplets;
use crate::report::CharsetReading;

const MOST_READINGS: usize = 5;
/// So much of a text is enough to guess from.
const SAMPLE_BYTES: usize = 600;
const GUESSED_BYTES: usize = 10 * SAMPLE_BYTES;
/// A shorter text takes as long as this one.
const LEAST_GUESS_BYTES: usize = 60;
/// How much of a long text is kept before its first escape past ASCII.
const LEAD_BYTES: usize = 60;
/// The most that a cut can leave of a four-byte character's escapes.
const LONGEST_REMNANT: usize = 11;
/// Legacy text that is longer than this is not valid UTF-8 by chance.
const MOST_CHANCE_CHARACTERS: usize = 4;

// Costs, in bits.
const EACH_LATER_CHARSET: f32 = 2.5;
const AT_HOME: f32 = -7.0;
const DETECTED: f32 = -1.5;
const CUT_SHORT: f32 = -7.0;

/// Guessing is slow, so the fields of one link share an allowance of it.
pub(crate) struct Guesser {
    bytes_left: usize,
    /// False if it matters only whether a field has another reading, and not which is the best.
    ranks: bool,
}

impl Guesser {
    pub fn new(wants: Wants) -> Self {
        Self { bytes_left: GUESSED_BYTES, ranks: wants != Wants::Codes }
    }

    /// The likely readings of `typed`, best first. There are none for good UTF-8, even if it is damaged in places, nor
    /// once the allowance is spent. Of a long text, they show only the stretch that they were judged by. `top_label` is
    /// the last label of the link's host, or empty.
    pub fn readings(&mut self, typed: &str, syntax: Syntax, top_label: &str) -> Vec<CharsetReading> {
        let Some(left) = self.bytes_left.checked_sub(typed.len().clamp(LEAST_GUESS_BYTES, SAMPLE_BYTES)) else {
            return Vec::new();
        };
        self.bytes_left = left;
        let (typed_sample, is_cut) = sample(typed);
        let sample = Sample { typed: typed_sample, bytes: &syntax.bytes(typed_sample), syntax, is_cut };
        if sample.bytes.is_ascii() {
            return Vec::new();
        }
        let declared = Charset::declared_in(typed).filter(|charset| charset.legacy().is_some());
        let rival = if declared.is_some() { Some(f32::INFINITY) } else { cost_to_beat(sample.bytes) };
        let Some(rival) = rival else { return Vec::new() };
        if !self.ranks
            && rival == f32::INFINITY
            && let Some(any) =
                USUAL_CHARSETS.iter().find_map(|usual| Some(reading(usual.charset, sample.read(usual.charset)?)))
        {
            return vec![any];
        }
        ranked(&sample, declared, rival, top_label)
    }
}

/// The stretch of a field that is guessed from.
struct Sample<'a> {
    typed: &'a str,
    bytes: &'a [u8],
    syntax: Syntax,
    /// The field goes on after it.
    is_cut: bool,
}

impl Sample<'_> {
    /// `None` unless it is faultless in `charset`, and holds only characters that text may hold.
    fn read(&self, charset: Charset) -> Option<String> {
        let remnant = if self.is_cut { LONGEST_REMNANT } else { 0 };
        let mut shortened = (0..=remnant).filter_map(|cut| self.typed.get(..self.typed.len() - cut));
        let text = shortened.find_map(|typed| charset.read(typed, self.syntax == Syntax::Form))?;
        let is_control_or_private = |character| matches!(character, '\u{80}'..='\u{9f}' | '\u{e000}'..='\u{f8ff}');
        (!text.contains(is_control_or_private)).then_some(text)
    }
}

fn reading(charset: Charset, text: String) -> CharsetReading {
    CharsetReading { charset: charset.name().to_owned(), text }
}

/// The readings that cost less than `rival`, best first.
fn ranked(sample: &Sample, declared: Option<Charset>, rival: f32, top_label: &str) -> Vec<CharsetReading> {
    let detected = detect(sample.bytes, sample.is_cut, top_label);
    let mut unusual: Vec<Candidate> = Vec::new();
    for charset in declared.into_iter().chain(detected) {
        if USUAL_CHARSETS.iter().chain(&unusual).all(|other| other.charset != charset) {
            unusual.push(Candidate::of(charset));
        }
    }
    let mut ranked: Vec<(f32, Charset, String)> = Vec::new();
    for candidate in USUAL_CHARSETS.iter().chain(&unusual) {
        let charset = candidate.charset;
        let Some(text) = sample.read(charset) else { continue };
        let vote = if Some(charset) == detected { DETECTED } else { 0.0 };
        let cost = if Some(charset) == declared { f32::MIN } else { candidate.cost(&text, top_label) + vote };
        let rank = ranked.partition_point(|(other, ..)| *other <= cost);
        ranked.insert(rank, (cost, charset, text));
    }
    let mut readings: Vec<CharsetReading> = Vec::new();
    for (cost, charset, text) in ranked {
        if cost < rival && readings.len() < MOST_READINGS && readings.iter().all(|other| other.text != text) {
            readings.push(reading(charset, text));
        }
    }
    readings
}

/// The stretch to guess from, and whether the text goes on after it.
fn sample(typed: &str) -> (&str, bool) {
    if typed.len() <= SAMPLE_BYTES {
        return (typed, false);
    }
    let first = triplets(typed.as_bytes()).find(|(_, byte)| !byte.is_ascii()).map_or(0, |(at, _)| at);
    let start = typed.floor_char_boundary(first.saturating_sub(LEAD_BYTES));
    let end = typed.floor_char_boundary(start + SAMPLE_BYTES);
    (&typed[start..end], end < typed.len())
}

/// What a reading may cost and still be likelier than UTF-8. `None` if none can be: good UTF-8 around a bad byte is
/// damage, not another charset.
fn cost_to_beat(bytes: &[u8]) -> Option<f32> {
    const GOOD_PER_BAD: usize = 3;
    let good: String = bytes.utf8_chunks().map(|chunk| chunk.valid()).collect();
    let bad_bytes = bytes.len() - good.len();
    let is_only_cut = ends_in_cut_sign(bytes);
    if !is_only_cut && good.bytes().filter(|byte| !byte.is_ascii()).count() < GOOD_PER_BAD * bad_bytes {
        return Some(f32::INFINITY);
    }
    let is_short = good.chars().filter(|character| !character.is_ascii()).count() <= MOST_CHANCE_CHARACTERS;
    let is_doubtful = if bad_bytes == 0 { may_be_chance(&good) } else { is_short };
    if !is_doubtful {
        return None;
    }
    let text = String::from_utf8_lossy(bytes);
    let (characters, mut least) = (telling_characters(&text), f32::INFINITY);
    for speller in SPELLERS.iter() {
        let encoding = Encoding::for_label(speller.language.charsets[0].as_bytes())?;
        least = least.min(speller.language.rarity + speller.cost(&characters, encoding));
    }
    Some(if is_only_cut { least + CUT_SHORT } else { least })
}

/// Whether the only fault is that the text ends inside a dash, a quotation mark or an emoji. Other remnants are as
/// likely the end of a word such as Czech `náš`.
fn ends_in_cut_sign(bytes: &[u8]) -> bool {
    let Err(error) = str::from_utf8(bytes) else { return false };
    error.error_len().is_none() && matches!(bytes[error.valid_up_to()..], [0xE2, 0x80] | [0xF0, 0x9F, ..])
}

/// Whether `text` looks like legacy bytes that only happen to be valid UTF-8: `ġŲ` is 치킨 in EUC-KR. Such text is a
/// few characters on their own that spell no word.
pub(super) fn may_be_chance(text: &str) -> bool {
    let mut foreign = String::new();
    for (count, character) in text.chars().filter(|character| !character.is_ascii()).enumerate() {
        // From here on UTF-8 takes three bytes, which chance seldom gives.
        if count == MOST_CHANCE_CHARACTERS || character >= '\u{900}' {
            return false;
        }
        foreign.push(character);
    }
    let is_in_latin_word = text.as_bytes().windows(2).any(|pair| {
        (pair[0].is_ascii_alphabetic() && !pair[1].is_ascii()) || (!pair[0].is_ascii() && pair[1].is_ascii_alphabetic())
    });
    let is_latin_1 = foreign.chars().all(|character| character <= 'ÿ');
    !is_in_latin_word && !is_latin_1 && !is_spelled_in_one_alphabet(&foreign)
}

fn is_spelled_in_one_alphabet(letters: &str) -> bool {
    const SHORTEST_UNLISTED_WORD: usize = 3;
    let letters: String = letters.chars().map(lower_case).collect();
    let is_listed = LANGUAGES.iter().any(|language| letters.chars().all(|letter| language.letters.contains(letter)));
    is_listed
        || (letters.chars().count() >= SHORTEST_UNLISTED_WORD
            && letters.as_str().check_restriction_level(RestrictionLevel::SingleScript))
}

/// The detector is made for whole pages, so on a word or two it only gets a vote.
fn detect(bytes: &[u8], is_cut: bool, top_label: &str) -> Option<Charset> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, !is_cut);
    let is_plain = !top_label.is_empty() && top_label.bytes().all(|byte| byte.is_ascii_lowercase());
    Charset::from_label(detector.guess(is_plain.then_some(top_label.as_bytes()), Utf8Detection::Deny).name())
}

/// A charset to try, with the languages that were written in it.
struct Candidate {
    charset: Charset,
    /// `None` for UTF-8.
    encoding: Option<&'static Encoding>,
    /// Each with the number of its charsets that are more usual.
    spellers: Vec<(&'static Speller, usize)>,
}

/// The charsets of the languages, each once.
static USUAL_CHARSETS: LazyLock<Vec<Candidate>> = LazyLock::new(|| {
    let mut usual: Vec<Candidate> = Vec::new();
    for charset in LANGUAGES.iter().flat_map(|language| language.charsets).filter_map(|name| Charset::from_label(name))
    {
        if usual.iter().all(|other| other.charset != charset) {
            usual.push(Candidate::of(charset));
        }
    }
    usual
});

impl Candidate {
    fn of(charset: Charset) -> Self {
        let mut spellers = Vec::new();
        for speller in SPELLERS.iter() {
            if let Some(nth) = speller.language.charsets.iter().position(|&name| name == charset.name()) {
                spellers.push((speller, nth));
            }
        }
        Self { charset, encoding: charset.legacy(), spellers }
    }

    /// Of a `text` that was read in it.
    fn cost(&self, text: &str, top_label: &str) -> f32 {
        let Some(encoding) = self.encoding else { return f32::MAX };
        let (characters, mut least) = (telling_characters(text), f32::MAX);
        for &(speller, nth) in &self.spellers {
            let home = if speller.language.countries.contains(&top_label) { AT_HOME } else { 0.0 };
            let prior = speller.language.rarity + home + EACH_LATER_CHARSET * nth as f32;
            least = least.min(prior + speller.cost(&characters, encoding));
        }
        least
    }
}
