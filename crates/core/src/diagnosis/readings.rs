//! Ranks the charsets that some bytes may be in, by how much each reading looks like a language.
//!
//! A reading's cost is the number of bits that it takes to spell it in the language that suits it best, so that
//! readings in alphabets and in two-byte characters can be compared.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use unicode_security::{RestrictionLevel, RestrictionLevelDetection};

use super::languages::{LANGUAGES, Language, Writing};
use crate::codec::Charset;
use crate::finding::Wants;
use crate::link::Syntax;
use crate::percent::triplets;
use crate::report::CharsetReading;
use crate::text::has_any;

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
const ASCII_LETTER: f32 = 5.0;
const ASCII_SIGN: f32 = 5.0;
const USUAL_SIGN: f32 = 10.0;
const FOREIGN_LETTER: f32 = 15.0;
const ODD_SIGN: f32 = 18.0;
const EVERYDAY_CHARACTER: f32 = 14.5;
const RARE_CHARACTER: f32 = 21.0;
const OUT_OF_PLACE: f32 = 8.0;
const FIRST_CAPITAL: f32 = 1.5;
const TWO_CAPITALS: f32 = 1.5;
const TAKING_TURNS: f32 = -0.6;
const TWO_CONSONANTS: f32 = 0.8;
const TWO_VOWELS: f32 = 1.5;
const TWO_ACCENTS: f32 = 2.0;

/// Signs past ASCII that ordinary text holds.
const USUAL_SIGNS: &str = "\u{a0}’‘“”„«»–—…€£¥°©®™§·•×¿¡ºª№،؟、。，！？：（）「」《》・\u{3000}";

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
            && let Some(any) = USUAL_CHARSETS.iter().find_map(|&charset| sample.read(charset))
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
    fn read(&self, charset: Charset) -> Option<CharsetReading> {
        let remnant = if self.is_cut { LONGEST_REMNANT } else { 0 };
        let mut shortened = (0..=remnant).filter_map(|cut| self.typed.get(..self.typed.len() - cut));
        let text = shortened.find_map(|typed| charset.read(typed, self.syntax == Syntax::Form))?;
        let is_control_or_private = |character| matches!(character, '\u{80}'..='\u{9f}' | '\u{e000}'..='\u{f8ff}');
        (!text.contains(is_control_or_private)).then(|| CharsetReading { charset: charset.name().to_owned(), text })
    }
}

/// The readings that cost less than `rival`, best first.
fn ranked(sample: &Sample, declared: Option<Charset>, rival: f32, top_label: &str) -> Vec<CharsetReading> {
    let detected = detect(sample.bytes, sample.is_cut, top_label);
    let mut ranked: Vec<(f32, CharsetReading)> = Vec::new();
    for charset in with_new(USUAL_CHARSETS.clone(), &mut declared.into_iter().chain(detected)) {
        let Some(reading) = sample.read(charset) else { continue };
        let cost = if Some(charset) == declared {
            f32::MIN
        } else if Some(charset) == detected {
            cost_in_charset(&reading.text, charset, top_label) + DETECTED
        } else {
            cost_in_charset(&reading.text, charset, top_label)
        };
        let rank = ranked.partition_point(|(other, _)| *other <= cost);
        ranked.insert(rank, (cost, reading));
    }
    let mut readings: Vec<CharsetReading> = Vec::new();
    for (cost, reading) in ranked {
        if cost < rival && readings.len() < MOST_READINGS && readings.iter().all(|other| other.text != reading.text) {
            readings.push(reading);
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
    let (words, mut least) = (telling_words(&text), f32::INFINITY);
    for language in LANGUAGES {
        let encoding = Encoding::for_label(language.charsets[0].as_bytes())?;
        least = least.min(language.rarity + cost_in_language(&words, language, encoding));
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

/// The charsets of the languages, each once.
static USUAL_CHARSETS: LazyLock<Vec<Charset>> = LazyLock::new(|| {
    let names = LANGUAGES.iter().flat_map(|language| language.charsets);
    with_new(Vec::new(), &mut names.filter_map(|name| Charset::from_label(name)))
});

/// `charsets`, and then those of `more` that they lack.
fn with_new(mut charsets: Vec<Charset>, more: &mut dyn Iterator<Item = Charset>) -> Vec<Charset> {
    for charset in more {
        if !charsets.contains(&charset) {
            charsets.push(charset);
        }
    }
    charsets
}

fn cost_in_charset(text: &str, charset: Charset, top_label: &str) -> f32 {
    let Some(encoding) = charset.legacy() else { return f32::MAX };
    let (words, mut least) = (telling_words(text), f32::MAX);
    for language in LANGUAGES {
        let Some(nth) = language.charsets.iter().position(|&name| name == encoding.name()) else { continue };
        let home = if language.countries.contains(&top_label) { AT_HOME } else { 0.0 };
        let prior = language.rarity + home + EACH_LATER_CHARSET * nth as f32;
        least = least.min(prior + cost_in_language(&words, language, encoding));
    }
    least
}

/// Words in plain ASCII read the same in every charset, and are often in another language.
fn telling_words(text: &str) -> Vec<&str> {
    let parts_words = |character: char| character.is_ascii_whitespace() || "/=&?,.".contains(character);
    text.split(parts_words).filter(|word| !word.is_ascii()).collect()
}

fn cost_in_language(words: &[&str], language: &Language, encoding: &'static Encoding) -> f32 {
    let mut cost = 0.0;
    for word in words {
        let mut before = None;
        let mut characters = word.chars().peekable();
        while let Some(character) = characters.next() {
            let Some(of_letter) = cost_of_letter(character, language, encoding) else {
                cost += cost_of_sign(character, before.is_some() && characters.peek().is_some());
                before = None;
                continue;
            };
            let is_last = characters.peek().is_none_or(|next| next.is_ascii() && !next.is_ascii_alphabetic());
            cost += of_letter + cost_of_place(character, before.is_none(), is_last, language);
            cost += before.map_or(0.0, |before| cost_of_pair(before, character, language));
            before = Some(character);
        }
    }
    cost
}

fn lower_case(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// `None` for what is no letter.
fn cost_of_letter(character: char, language: &Language, encoding: &'static Encoding) -> Option<f32> {
    if let Some(at) = language.letters.find(lower_case(character)) {
        let rank = language.letters[..at].chars().count();
        return Some(cost_of_rank(rank as f32, language));
    }
    if !character.is_alphabetic() || USUAL_SIGNS.contains(character) {
        return None;
    }
    Some(match language.writing {
        Writing::Latin if character.is_ascii() => USUAL_SIGN,
        _ if character.is_ascii() => ASCII_LETTER,
        Writing::Characters if is_everyday(character, encoding) => EVERYDAY_CHARACTER,
        Writing::Characters => RARE_CHARACTER,
        _ => FOREIGN_LETTER,
    })
}

/// Characters follow Zipf's law. An alphabet's frequencies fall more gently at first, and more steeply at its end.
fn cost_of_rank(rank: f32, language: &Language) -> f32 {
    const ZIPF_SHIFT: f32 = 20.0;
    const ZIPF_SUM: f32 = 4.2;
    if language.writing == Writing::Characters {
        return ((rank + ZIPF_SHIFT) * ZIPF_SUM).log2();
    }
    let count = language.letters.chars().count() as f32;
    -(((count + 1.0) / (rank + 1.0)).ln() / count).log2()
}

/// Each of these charsets keeps the characters of everyday use together, ahead of the rare ones.
fn is_everyday(character: char, encoding: &'static Encoding) -> bool {
    if matches!(character, 'ぁ'..='ヶ') {
        return matches!(encoding.name(), "Shift_JIS" | "EUC-JP");
    }
    let &[lead, trail] = &*encoding.encode(character.encode_utf8(&mut [0; 4])).0.into_owned() else { return false };
    match encoding.name() {
        "GBK" => matches!((lead, trail), (0xB0..=0xD7, 0xA1..)),
        "EUC-KR" => matches!((lead, trail), (0xB0..=0xC8, 0xA1..)),
        "EUC-JP" => matches!(lead, 0xB0..=0xCF),
        "Shift_JIS" => matches!(lead, 0x88..=0x98),
        "Big5" => matches!(lead, 0xA4..=0xC6),
        _ => false,
    }
}

fn cost_of_sign(sign: char, is_inside_word: bool) -> f32 {
    if sign.is_ascii() {
        ASCII_SIGN
    } else if !USUAL_SIGNS.contains(sign) {
        ODD_SIGN
    } else if is_inside_word && !"’·、。，・\u{a0}\u{3000}".contains(sign) {
        USUAL_SIGN + OUT_OF_PLACE
    } else {
        USUAL_SIGN
    }
}

/// For a list of a few letters, where setting up `contains` would take longer than this search.
fn lists(letters: &str, letter: char) -> bool {
    let mut buffer = [0; 4];
    let bytes = letter.encode_utf8(&mut buffer).as_bytes();
    // Letters of one alphabet share their first byte, so the last one tells more.
    has_any(letters, &bytes[bytes.len() - 1..]) && (letter.is_ascii() || letters.contains(letter))
}

fn cost_of_place(letter: char, is_first: bool, is_last: bool, language: &Language) -> f32 {
    let small = lower_case(letter);
    let is_misplaced = (is_first && lists(language.never_first, small))
        || (is_last && lists(language.never_last, small))
        || (!is_last && lists(language.only_last, small));
    let of_case = if is_first && letter != small { FIRST_CAPITAL } else { 0.0 };
    if is_misplaced { of_case + OUT_OF_PLACE } else { of_case }
}

fn cost_of_pair(before: char, letter: char, language: &Language) -> f32 {
    let changes_script = language.writing != Writing::Latin && before.is_ascii() != letter.is_ascii();
    let changes_kana = matches!((before, letter), ('ぁ'..='ん', 'ァ'..='ヶ'));
    if changes_script || changes_kana || (before.is_lowercase() && letter.is_uppercase()) {
        return OUT_OF_PLACE;
    }
    let mut cost = 0.0;
    if before.is_uppercase() && letter.is_uppercase() {
        cost += TWO_CAPITALS;
    }
    if language.writing == Writing::Latin && !before.is_ascii() && !letter.is_ascii() {
        cost += TWO_ACCENTS;
    }
    if !language.vowels.is_empty() {
        cost += match [before, letter].map(|letter| lists(language.vowels, lower_case(letter))) {
            [true, true] => TWO_VOWELS,
            [false, false] => TWO_CONSONANTS,
            _ => TAKING_TURNS,
        };
    }
    cost
}
