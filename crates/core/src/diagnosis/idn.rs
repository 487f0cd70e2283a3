//! Host names that can pass for other names. The tests for international ones are those by which Chromium decides to show a
//! name as Punycode: <https://chromium.googlesource.com/chromium/src/+/main/docs/idn.md>.

use icu_normalizer::DecomposingNormalizerBorrowed;
use unicode_script::{Script, UnicodeScript};
use unicode_security::GeneralSecurityProfile;
use unicode_security::mixed_script::AugmentedScriptSet;

use crate::finding::{Code, kinds};
use crate::link::registrable_domain;
use crate::text::{code_point, find, has, quote, until};

kinds! {
    MIXED_SCRIPT, "mixed-script", Warning, "mixed alphabets",
    "One part of the host mixes alphabets, such as a Cyrillic letter among Latin ones. That is a common way to imitate \
     a known name. The Punycode form shows what is really requested.";
    LOOK_ALIKE, "look-alike", Warning, "look-alike host",
    "The host looks like another name, but it has a different owner. It may use letters or digits that look alike, or \
     put a well-known site in front of its own name. Only the end of a host says who owns it.";
    UNUSUAL_HOST, "unusual-host", Warning, "unusual character",
    "The host has a character that normal words do not use there, or that looks like punctuation or another letter. \
     Chromium shows such a name as Punycode.";
}

/// Names that are often imitated. Chromium has a list of the most visited sites instead, which is too big to ship.
const WELL_KNOWN: &str = "adobe airbnb alibaba aliexpress amazon apple baidu bankofamerica barclays binance bitbucket \
    blockchain booking chatgpt citibank cloudflare coinbase discord docusign dropbox ebay facebook fedex github gitlab \
    gmail google hotmail hsbc icloud instagram kraken linkedin mastercard metamask microsoft mozilla netflix office \
    okta openai outlook paypal pinterest reddit revolut roblox salesforce samsung shopify slack snapchat spotify \
    steamcommunity steampowered stripe telegram tiktok twitch twitter walmart wellsfargo whatsapp wikipedia wordpress \
    yahoo yandex youtube zoom";

/// How a Unicode host name could pass for another.
pub(crate) fn deception(host: &str) -> Option<(Code, String)> {
    if host.is_ascii() { None } else { deception_of_unicode(host) }
}

// Apart, so that its tables can load later.
#[inline(never)]
fn deception_of_unicode(host: &str) -> Option<(Code, String)> {
    let host = host.trim_end_matches('.');
    let top = host.rsplit('.').next().unwrap_or_default();
    let mut labels = host.split('.').filter(|label| !label.is_ascii());
    labels.find_map(|label| deception_of_label(label, top)).or_else(|| imitation_of_known_name(host))
}

/// How a host in plain ASCII could pass for a well-known one. `domain` is its registered part.
pub(super) fn plain_imitation(host: &str, domain: &str) -> Option<String> {
    const LOOK_ALIKES: [(&str, &str); 4] = [("1", "l"), ("0", "o"), ("rn", "m"), ("vv", "w")];
    let well_known = |name: &str| WELL_KNOWN.split(' ').find(|&known| known == name);
    let name = &domain[..until(domain, 0, b".")];
    if LOOK_ALIKES.iter().any(|(written, _)| has(name, written)) {
        let seen = LOOK_ALIKES.iter().fold(name.to_owned(), |name, (written, seen)| name.replace(written, seen));
        if let Some(known) = well_known(&seen) {
            return Some(format!("only looks like {}", quote(known)));
        }
    }
    let subdomains = host.trim_end_matches('.').strip_suffix(domain)?;
    let start = &subdomains[..find(subdomains, ".com.")?];
    let known = well_known(start.rsplit('.').next()?)?;
    let says = || format!("has {} in it, but belongs to {}", quote(&format!("{known}.com")), quote(domain));
    well_known(name).is_none().then(says)
}

fn deception_of_label(label: &str, top: &str) -> Option<(Code, String)> {
    let latin: Option<String> = label.chars().map(latin_twin).collect();
    if mixes_scripts(label) {
        let twin = latin.map(|latin| format!(" to look like {}", quote(&latin))).unwrap_or_default();
        return Some((Code::MIXED_SCRIPT, format!("mixes alphabets{twin}")));
    }
    let unusual = unusual_character(label, top);
    let latin = if unusual.is_some() || is_away_from_home(label, top) { latin } else { None };
    if let Some(twin) = latin.or_else(|| label.chars().map(digit_twin).collect()) {
        return Some((Code::LOOK_ALIKE, format!("only looks like {}", quote(&twin))));
    }
    let unusual = unusual?;
    Some((
        Code::UNUSUAL_HOST,
        format!("has {} ({}), which is unusual there", quote(&unusual.to_string()), code_point(unusual)),
    ))
}

/// Only ASCII may stand beside another script, and only beside Chinese, Japanese or Korean.
fn mixes_scripts(label: &str) -> bool {
    if !AugmentedScriptSet::for_str(label).is_empty() {
        return false;
    }
    let foreign: String = label.chars().filter(|character| !character.is_ascii()).collect();
    let shared = AugmentedScriptSet::for_str(&foreign);
    !(shared.hanb || shared.jpan || shared.kore)
}

/// Whether a label in one script stands under a top-level domain where nobody expects that script.
fn is_away_from_home(label: &str, top: &str) -> bool {
    let mut scripts = label.chars().map(|character| character.script());
    let Some(script) = scripts.find(|script| !matches!(script, Script::Common | Script::Inherited)) else {
        return false;
    };
    let homes: &[&str] = match script {
        Script::Latin | Script::Han | Script::Hiragana | Script::Katakana | Script::Hangul | Script::Arabic => {
            return false;
        }
        Script::Cyrillic => &["bg", "by", "kg", "kz", "mk", "mn", "rs", "ru", "su", "ua", "uz"],
        Script::Greek => &["gr", "cy"],
        Script::Hebrew => &["il"],
        Script::Armenian => &["am"],
        Script::Georgian => &["ge"],
        Script::Thai => &["th"],
        Script::Myanmar => &["mm"],
        Script::Ethiopic => &["er", "et"],
        _ => &[],
    };
    !homes.contains(&top) && !top.chars().any(|character| character.script() == script)
}

fn unusual_character(label: &str, top: &str) -> Option<char> {
    let characters: Vec<char> = label.chars().collect();
    for (index, &character) in characters.iter().enumerate() {
        let before = characters[..index].last().copied();
        let after = characters.get(index + 1).copied();
        if !character.is_ascii() && (is_never_needed(character) || is_out_of_place(before, character, after, top)) {
            return Some(character);
        }
    }
    digit_of_another_system(label).or_else(|| kana_of_the_other_kind(&characters))
}

fn is_never_needed(character: char) -> bool {
    match character {
        // IDNA allows the two joiners only where they spell something.
        '\u{200c}' | '\u{200d}' => false,
        // They pass for a slash, a hyphen, a dot or an apostrophe.
        '\u{338}' | '֊' | '‐' | '゠' | '‧' | '’' | 'ʻ' | 'ʼ' | 'ˬ' => true,
        // Letters for transliteration and old spellings, whose small marks are easily missed.
        'ĸ' | 'Ǎ'..='ǜ' | 'Ḁ'..='ẛ' | '\u{1f00}'..='\u{1fff}' | '\u{a720}'..='\u{a7ff}' => true,
        _ => !character.identifier_allowed(),
    }
}

fn is_out_of_place(before: Option<char>, character: char, after: Option<char>, top: &str) -> bool {
    let is_latin = |neighbour: Option<char>| neighbour.is_some_and(|letter| letter.is_ascii_alphabetic());
    let is_ascii = |neighbour: Option<char>| neighbour.is_some_and(|letter| letter.is_ascii());
    let script_before = before.map(|letter| letter.script());
    match character {
        'þ' => top != "is",
        'ð' => top != "is" && top != "fo",
        'ə' => top != "az",
        // Catalan's `l·l`.
        '·' => top != "cat" || before != Some('l') || after != Some('l'),
        // Strokes that pass for a slash, a hyphen, a dot or a letter.
        'ノ' | 'ソ' | 'ゾ' | 'ン' | '丶' | '丿' | '乀' | '乁' => is_ascii(before) && is_ascii(after),
        '一' | '丨' | '十' | '丁' | '丅' | '工' | '〇' | '・' | 'ㄧ' | 'ㄒ' | 'ㄚ' => {
            is_latin(before) || is_latin(after)
        }
        'ー' => !matches!(before, Some('ぁ'..='ヾ')),
        'ヽ' | 'ヾ' => script_before != Some(Script::Katakana),
        '\u{3099}' | '\u{309a}' => true,
        // An accent can hide on another, or give back the dot of an `i`.
        '\u{300}'..='\u{36f}' => {
            let takes_accents = matches!(script_before, Some(Script::Latin | Script::Greek | Script::Cyrillic));
            !takes_accents || before == Some('ı') || (character == '\u{307}' && matches!(before, Some('i' | 'j' | 'l')))
        }
        _ => before == Some(character) && is_mark(character),
    }
}

/// Whether it is drawn on the character before it, so that two in a row look like one.
fn is_mark(character: char) -> bool {
    icu_normalizer::properties::CanonicalCombiningClassMapBorrowed::new().get_u8(character) != 0
}

/// A digit that stands beside digits of another system.
fn digit_of_another_system(label: &str) -> Option<char> {
    // Each system's ten digits share a row of sixteen code points. The ideographic zero is a word, not a digit.
    let system = |digit: char| u32::from(digit) / 16;
    let mut digits = label.chars().filter(|&character| character.is_numeric() && character != '〇');
    let first = digits.next()?;
    let other = digits.find(|&digit| system(digit) != system(first))?;
    Some(if other.is_ascii() { first } else { other })
}

/// The kana `he`, `be` and `pe` look the same in both syllabaries, so one can hide in a word of the other.
fn kana_of_the_other_kind(label: &[char]) -> Option<char> {
    let [_, inner @ .., _] = label else { return None };
    let twin = *inner.iter().find(|kana| matches!(kana, 'へ'..='ぺ' | 'ヘ'..='ペ'))?;
    let other_kind = if twin.script() == Script::Hiragana { 'ァ'..='ー' } else { 'ぁ'..='ゖ' };
    label.iter().all(|kana| *kana == twin || other_kind.contains(kana)).then_some(twin)
}

/// `googlé.com`: the registered name is a well-known one, but for accents and look-alike letters.
fn imitation_of_known_name(host: &str) -> Option<(Code, String)> {
    let domain = registrable_domain(host)?;
    let name = domain.split('.').next().filter(|name| !name.is_ascii())?;
    let decomposed = const { DecomposingNormalizerBorrowed::new_nfd() }.normalize(name);
    let bare: String = decomposed.chars().filter(|&character| !is_mark(character)).map(bare_letter).collect();
    let known = WELL_KNOWN.split(' ').find(|&known| known == bare)?;
    Some((Code::LOOK_ALIKE, format!("only looks like {}", quote(known))))
}

/// Unicode does not take a stroke off a letter, as it does an accent.
fn bare_letter(letter: char) -> char {
    match letter {
        'ł' => 'l',
        'ø' => 'o',
        'đ' => 'd',
        'ħ' => 'h',
        _ => latin_twin(letter).unwrap_or(letter),
    }
}

/// Unicode lists the Cyrillic ze as a twin of a Latin letter, and not of the digit.
fn digit_twin(character: char) -> Option<char> {
    if matches!(character, 'з' | 'ҙ') { Some('3') } else { latin_twin(character).filter(char::is_ascii_digit) }
}

/// The ASCII character that `character` can be mistaken for.
fn latin_twin(character: char) -> Option<char> {
    if character.is_ascii() {
        return Some(character);
    }
    const TWINS: &[(char, u8)] = &include!(concat!(env!("OUT_DIR"), "/latin_twins.rs"));
    TWINS.binary_search_by_key(&character, |&(other, _)| other).ok().map(|index| char::from(TWINS[index].1))
}
