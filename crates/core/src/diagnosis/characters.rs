//! Text that decodes well but is not what it seems: invisible, garbled or decomposed.

use std::ops::RangeInclusive;

use encoding_rs::WINDOWS_1252;
use icu_normalizer::ComposingNormalizerBorrowed;

use super::CheckedField;
use crate::finding::{Code, Collector, Fix, kinds};
use crate::percent::sets;
use crate::text::{code_point, invisible, quote};
use crate::{Span, Splice};

kinds! {
    MOJIBAKE, "mojibake", Warning, "wrongly decoded text",
    "UTF-8 bytes were read as Windows-1252 and then encoded again, which turns `é` into `Ã©`. The fault is in the \
     program that made the text. The repair undoes the wrong step.";
    DECOMPOSED, "decomposed", Warning, "accent apart from its letter",
    "An accent or a similar mark is stored apart from its letter (Unicode form NFD, common in file names from macOS). \
     It looks the same as the composed text, but encodes and compares differently.";
    INVISIBLE, "invisible-character", Warning, "invisible character",
    "The text has a character that you cannot see, or that changes the direction of writing. Chat programs and word \
     processors add them. Those that Persian, Indic scripts or emoji need are not reported.";
}

/// Every check of this file.
pub(crate) fn check(field: &CheckedField, findings: &mut Collector) {
    if field.bytes.iter().all(|byte| (b' '..=b'~').contains(byte)) {
        return;
    }
    let is_garbled = check_mojibake(field, findings);
    // Garbled text is full of controls and soft hyphens, and its repair takes care of those.
    if !is_garbled {
        check_invisible(field, findings);
        check_decomposed(field, findings);
    }
}

fn check_invisible(field: &CheckedField, findings: &mut Collector) {
    let mut source = field.sources();
    for (start, text) in field.texts() {
        let trimmed = text.trim_end().len();
        for (at, character, invisible) in invisible::find(text) {
            if "\t\r\n".contains(character) || invisible::is_spelling(text[..at].chars().next_back(), character) {
                continue;
            }
            let place = source(Span::sized(start + at, character.len_utf8()));
            let is_escaped = place.len() > character.len_utf8();
            let is_space = character.is_whitespace() && !character.is_control();
            let fix = if is_space && at < trimmed {
                Fix::guess("Use a plain space", [Splice::new(place, if is_escaped { "%20" } else { " " })])
            } else {
                Fix::certain("Remove it", [Splice::remove(place)]).guess_if(is_escaped)
            };
            let message = || {
                let (code, name) = (code_point(character), invisible.name);
                format!("{} has an invisible character, {code} {name}. The receiver gets it too.", field.subject())
            };
            // An escaped no-break space is ordinary typography.
            findings.add(Code::INVISIBLE, place, Some(fix), message).soften_if(is_escaped && is_space);
        }
    }
}

/// The stretches of `text` that are not ASCII.
fn foreign_runs(text: &str) -> impl Iterator<Item = Span> {
    let mut at = 0;
    text.as_bytes().chunk_by(|a, b| a.is_ascii() == b.is_ascii()).filter_map(move |run| {
        at += run.len();
        (!run[0].is_ascii()).then(|| Span::new(at - run.len(), at))
    })
}

/// A splice that puts `new` in the place of `old`, escaped if that was.
fn rewrite(place: Span, old: &str, new: &str) -> Splice {
    Splice::new(place, if place.len() > old.len() { sets::escape(new, sets::COMPONENT) } else { new.to_owned() })
}

/// The text that `run` was before its UTF-8 was read as Windows-1252 or Latin-1.
fn ungarbled(run: &str) -> Option<String> {
    const FIRST_BYTES_OF_UTF8: RangeInclusive<char> = '\u{c2}'..='\u{f4}';
    if !run.starts_with(|first| FIRST_BYTES_OF_UTF8.contains(&first)) {
        return None;
    }
    let text = String::from_utf8(run.chars().map(western_byte).collect::<Option<_>>()?).ok()?;
    // One rare character proves nothing: the end of German „groß“ is valid UTF-8 too.
    let is_likely = text.chars().nth(1).is_some() || run.starts_with(['Â', 'Ã', 'Ä', 'Å', 'â', 'ï', 'ð']);
    is_likely.then(|| ungarbled(&text).unwrap_or(text))
}

/// The byte that Latin-1 or Windows-1252 reads as `character`.
fn western_byte(character: char) -> Option<u8> {
    if let Ok(byte) = u8::try_from(character) {
        return Some(byte);
    }
    match *WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])).0 {
        [byte] => Some(byte),
        _ => None,
    }
}

/// True if some text is garbled.
fn check_mojibake(field: &CheckedField, findings: &mut Collector) -> bool {
    let mut source = field.sources();
    let mut found = false;
    for (start, text) in field.texts() {
        for run in foreign_runs(text) {
            let Some(meant) = ungarbled(run.of(text)) else { continue };
            let place = source(run.shifted(start));
            let fix = Fix::guess("Restore the text", [rewrite(place, run.of(text), &meant)]);
            findings.add(Code::MOJIBAKE, place, Some(fix), || {
                let (got, meant) = (quote(run.of(text)), quote(&meant));
                format!(
                    "{got} looks like {meant} after its UTF-8 was read as Latin-1: the receiver gets the wrong text."
                )
            });
            found = true;
        }
    }
    found
}

/// `text` in Unicode form NFC.
pub(crate) fn composed(text: &str) -> std::borrow::Cow<'_, str> {
    const { ComposingNormalizerBorrowed::new_nfc() }.normalize(text)
}

fn check_decomposed(field: &CheckedField, findings: &mut Collector) {
    let mut source = field.sources();
    for (start, text) in field.texts() {
        for run in foreign_runs(text) {
            let has_base = run.start > 0 && text.as_bytes()[run.start - 1].is_ascii_alphabetic();
            let run = Span::new(run.start - usize::from(has_base), run.end);
            let composed = composed(run.of(text));
            if composed.chars().count() < run.of(text).chars().count() {
                let place = source(run.shifted(start));
                let fix = Fix::guess("Join letter and accent (NFC)", [rewrite(place, run.of(text), &composed)]);
                findings.add(Code::DECOMPOSED, place, Some(fix), || {
                    format!(
                        "{} has its accent as a separate character (NFD). The usual form looks the same, but has other bytes.",
                        quote(run.of(text))
                    )
                });
            }
        }
    }
}
