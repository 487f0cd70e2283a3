//! What it costs, in bits, to spell a text in one of the [`LANGUAGES`].

use std::sync::LazyLock;

use encoding_rs::Encoding;
use foldhash::HashMap;

use super::languages::{LANGUAGES, Language, Writing};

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

/// One for each of the [`LANGUAGES`].
pub(super) static SPELLERS: LazyLock<Vec<Speller>> = LazyLock::new(|| LANGUAGES.iter().map(Speller::of).collect());

/// A language, with its letters ready to be looked up.
pub(super) struct Speller {
    pub language: &'static Language,
    /// In lower case.
    letters: HashMap<char, Letter>,
}

/// What a language's lists say of a letter.
#[derive(Clone, Copy, Default)]
struct Letter {
    /// `None` if it is not one of the language's own.
    cost: Option<f32>,
    is_vowel: bool,
    is_never_first: bool,
    is_never_last: bool,
    is_only_last: bool,
}

/// A character of a word, with what holds of it in every language.
pub(super) struct Character {
    typed: char,
    small: char,
    is_capital: bool,
    is_small: bool,
    starts_word: bool,
    ends_word: bool,
    /// Nothing follows it that could be a letter.
    ends_letters: bool,
}

/// The characters of the words that tell languages apart. Those in plain ASCII read the same in every charset, and
/// are often in another language.
pub(super) fn telling_characters(text: &str) -> Vec<Character> {
    let parts_words = |character: char| character.is_ascii_whitespace() || "/=&?,.".contains(character);
    let mut characters = Vec::with_capacity(text.len());
    for word in text.split(parts_words).filter(|word| !word.is_ascii()) {
        for (at, typed) in word.char_indices() {
            let next = word.as_bytes().get(at + typed.len_utf8());
            characters.push(Character {
                typed,
                small: lower_case(typed),
                is_capital: typed.is_uppercase(),
                is_small: typed.is_lowercase(),
                starts_word: at == 0,
                ends_word: next.is_none(),
                ends_letters: next.is_none_or(|next| next.is_ascii() && !next.is_ascii_alphabetic()),
            });
        }
    }
    characters
}

pub(super) fn lower_case(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

impl Speller {
    fn of(language: &'static Language) -> Self {
        let count = language.letters.chars().count() as f32;
        let lists = [language.letters, language.vowels, language.never_first, language.never_last, language.only_last];
        let mut letters = HashMap::default();
        for letter in lists.concat().chars() {
            let rank = language.letters.find(letter).map(|at| language.letters[..at].chars().count());
            let listed = Letter {
                cost: rank.map(|rank| cost_of_rank(rank as f32, count, language.writing)),
                is_vowel: language.vowels.contains(letter),
                is_never_first: language.never_first.contains(letter),
                is_never_last: language.never_last.contains(letter),
                is_only_last: language.only_last.contains(letter),
            };
            letters.insert(letter, listed);
        }
        Self { language, letters }
    }

    /// Of `characters` that were read in `encoding`.
    pub fn cost(&self, characters: &[Character], encoding: &'static Encoding) -> f32 {
        let (mut cost, mut before) = (0.0, None);
        for character in characters {
            if character.starts_word {
                before = None;
            }
            let letter = self.letters.get(&character.small).copied().unwrap_or_default();
            let Some(of_letter) = letter.cost.or_else(|| self.cost_of_unlisted(character.typed, encoding)) else {
                cost += cost_of_sign(character.typed, before.is_some() && !character.ends_word);
                before = None;
                continue;
            };
            cost += of_letter + cost_of_place(character, letter, before.is_none());
            if let Some((earlier, was_vowel)) = before {
                cost += self.cost_of_pair(earlier, character, [was_vowel, letter.is_vowel]);
            }
            before = Some((character, letter.is_vowel));
        }
        cost
    }

    /// `None` for what is no letter.
    fn cost_of_unlisted(&self, character: char, encoding: &'static Encoding) -> Option<f32> {
        if !character.is_alphabetic() || USUAL_SIGNS.contains(character) {
            return None;
        }
        Some(match self.language.writing {
            Writing::Latin if character.is_ascii() => USUAL_SIGN,
            _ if character.is_ascii() => ASCII_LETTER,
            Writing::Characters if is_everyday(character, encoding) => EVERYDAY_CHARACTER,
            Writing::Characters => RARE_CHARACTER,
            _ => FOREIGN_LETTER,
        })
    }

    fn cost_of_pair(&self, first: &Character, second: &Character, are_vowels: [bool; 2]) -> f32 {
        let is_latin = self.language.writing == Writing::Latin;
        let changes_script = !is_latin && first.typed.is_ascii() != second.typed.is_ascii();
        let changes_kana = matches!((first.typed, second.typed), ('ぁ'..='ん', 'ァ'..='ヶ'));
        if changes_script || changes_kana || (first.is_small && second.is_capital) {
            return OUT_OF_PLACE;
        }
        let mut cost = 0.0;
        if first.is_capital && second.is_capital {
            cost += TWO_CAPITALS;
        }
        if is_latin && !first.typed.is_ascii() && !second.typed.is_ascii() {
            cost += TWO_ACCENTS;
        }
        if !self.language.vowels.is_empty() {
            cost += match are_vowels {
                [true, true] => TWO_VOWELS,
                [false, false] => TWO_CONSONANTS,
                _ => TAKING_TURNS,
            };
        }
        cost
    }
}

/// Characters follow Zipf's law. An alphabet's frequencies fall more gently at first, and more steeply at its end.
fn cost_of_rank(rank: f32, count: f32, writing: Writing) -> f32 {
    const ZIPF_SHIFT: f32 = 20.0;
    const ZIPF_SUM: f32 = 4.2;
    if writing == Writing::Characters {
        return ((rank + ZIPF_SHIFT) * ZIPF_SUM).log2();
    }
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

fn cost_of_place(character: &Character, letter: Letter, is_first: bool) -> f32 {
    let is_misplaced_at_end = if character.ends_letters { letter.is_never_last } else { letter.is_only_last };
    let is_misplaced = (is_first && letter.is_never_first) || is_misplaced_at_end;
    let of_case = if is_first && character.typed != character.small { FIRST_CAPITAL } else { 0.0 };
    if is_misplaced { of_case + OUT_OF_PLACE } else { of_case }
}
