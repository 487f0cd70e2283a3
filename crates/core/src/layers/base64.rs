//! Base64 and Base64url, with or without padding.

use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value, escaped};
use crate::text::base64::{base64_text, base64_like};
use crate::text::invisible;

/// What Microsoft Graph puts before a shared link, and Mermaid's editor before a diagram.
const SHARE: &str = "u!";
const MERMAID: &str = "base64:";

/// Shorter values decode to letters too often by chance. Padding is a sign of its own, so it allows less.
const SHORTEST_UNPADDED: usize = 12;
const SHORTEST_PADDED: usize = 8;
const SHORTEST_PAST_ASCII: usize = 20;
/// Base64 of text has a capital letter within so many characters.
const CAPITAL_WITHIN: usize = 16;
/// A text of fewer bytes is shown as a guess.
const SHORTEST_SURE_TEXT: usize = 12;

pub(crate) const FORMAT: Format = Format {
    kind: LayerKind { name: "base64", label: "Base64" },
    read,
    holds: Holds::Text,
    pack: Some(pack),
    starts: &["eyJ", SHARE, MERMAID],
    findings: &[],
};

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    let text = hidden_text(split_prefix(value.text).1)?;
    if let Some(plain) = escaped::opened(&text) {
        return Some(Ok(Layer::new(FORMAT.kind, Step::other("Base64-decoded, then percent-decoded"), plain)));
    }
    Some(Ok(Layer { guess: text.len() < SHORTEST_SURE_TEXT, ..Layer::new(FORMAT.kind, Step::other("Base64-decoded"), text) }))
}

fn pack(typed: &str, text: &str) -> String {
    let (prefix, packed) = split_prefix(typed);
    let text = escaped::like(&base64_text(packed).unwrap_or_default(), text);
    behind_prefix(prefix, packed, text.as_bytes())
}

/// `bytes` in Base64 like `packed`. The programs that write a prefix use Base64url, unless `packed` shows otherwise.
pub(super) fn behind_prefix(prefix: &str, packed: &str, bytes: &[u8]) -> String {
    const UNPADDED_URL_SAFE: &str = "-";
    let is_url_safe = !prefix.is_empty() && !packed.contains(['+', '/', '=']);
    [prefix, &base64_like(if is_url_safe { UNPADDED_URL_SAFE } else { packed }, bytes)].concat()
}

fn split_prefix(typed: &str) -> (&str, &str) {
    typed.split_at([SHARE, MERMAID].into_iter().find(|prefix| typed.starts_with(prefix)).map_or(0, str::len))
}

/// The text that `value` hides, if it can hardly be anything but Base64 of words or data. Ids and hashes decode to
/// bytes, to a jumble, or to another id.
pub(crate) fn hidden_text(value: &str) -> Option<String> {
    let is_padded = value.ends_with('=');
    let shortest = if is_padded { SHORTEST_PADDED } else { SHORTEST_UNPADDED };
    if value.len() < shortest || !value.bytes().take(CAPITAL_WITHIN).any(|byte| byte.is_ascii_uppercase()) {
        return None;
    }
    let text = base64_text(value)?;
    if invisible::find(&text).any(|(_, character, _)| character.is_control() && !"\t\r\n".contains(character)) {
        return None;
    }
    // Random bytes that happen to be UTF-8 mix a rare letter or two into ASCII.
    let may_be_chance = !text.is_ascii() && !is_padded && value.len() < SHORTEST_PAST_ASCII;
    let is_prose = !may_be_chance && !is_jumble(&text) && has_words(&text);
    (is_prose || is_data(&text) || holds_more(&text)).then_some(text)
}

/// JSON, markup or a link, perhaps percent-encoded.
fn is_data(text: &str) -> bool {
    let is_enclosed = text.starts_with(['{', '[', '<', '/']) && text.ends_with(['}', ']', '>']);
    is_enclosed || text.contains("://") || escaped::opened(text).is_some()
}

/// Whether more than a tenth of `text` is marks that prose seldom has.
fn is_jumble(text: &str) -> bool {
    const USUAL_MARKS: &str = " .,:;/@=&?!_-+|'\"\r\n";
    let unusual = text.chars().filter(|&character| !character.is_alphanumeric() && !USUAL_MARKS.contains(character));
    unusual.count() * 10 > text.chars().count()
}

/// Whether `text` is in its turn Base64 of text, or of compressed data, which hardly comes about by chance.
fn holds_more(text: &str) -> bool {
    const SHORTEST: usize = 16;
    let is_compressed = super::compressed::FORMAT.fits_start_of(text);
    let first_word = &text[..crate::text::until(text, 0, b".")];
    first_word.len() >= SHORTEST && (is_compressed || base64_text(first_word).is_some())
}

/// Whether a quarter of `text` or more is runs of letters that could be words.
fn has_words(text: &str) -> bool {
    let runs = text.split(|character: char| !character.is_alphanumeric());
    let in_words: usize = runs.filter(|run| is_word(run)).map(str::len).sum();
    in_words * 4 >= text.len()
}

/// Letters that are not all hex digits, in one case after the first, or in camel case with a quarter capitals at most.
fn is_word(run: &str) -> bool {
    const SHORTEST: usize = 3;
    const SHORTEST_CAMEL_CASE: usize = 6;
    if run.len() < SHORTEST || !run.chars().all(char::is_alphabetic) || run.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return false;
    }
    let is_one_case = !run.chars().skip(1).any(char::is_uppercase) || !run.chars().any(char::is_lowercase);
    let capitals = run.chars().filter(|letter| letter.is_uppercase()).count();
    is_one_case || (run.len() >= SHORTEST_CAMEL_CASE && capitals * 4 <= run.len())
}
