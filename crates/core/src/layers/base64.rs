//! Base64 and Base64url, with or without padding.

use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value, escaped};
use crate::text::base64::{base64_text, base64_like};
use crate::text::invisible;

/// What Microsoft Graph puts before a shared link, and Mermaid's editor before a diagram.
const SHARE: &str = "u!";
const MERMAID: &str = "base64:";

pub(super) const FORMAT: Format = Format {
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
    Some(Ok(Layer { guess: text.len() < 12, ..Layer::new(FORMAT.kind, Step::other("Base64-decoded"), text) }))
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
    if value.len() < if is_padded { 8 } else { 12 } || !value.bytes().take(16).any(|byte| byte.is_ascii_uppercase()) {
        return None;
    }
    let text = base64_text(value)?;
    if invisible::find(&text).any(|(_, character, _)| character.is_control() && !"\t\r\n".contains(character)) {
        return None;
    }
    let is_data = text.starts_with(['{', '[', '<', '/']) && text.ends_with(['}', ']', '>']) || text.contains("://");
    let characters = text.chars().count();
    let usual =
        text.chars().filter(|&character| character.is_alphanumeric() || " .,:;/@=&?!_-+|'\"\r\n".contains(character));
    // Random bytes that happen to be UTF-8 mix a rare letter or two into ASCII.
    let is_jumble = usual.count() * 10 < characters * 9 || (!text.is_ascii() && !is_padded && value.len() < 20);
    (is_data || escaped::opened(&text).is_some() || (!is_jumble && has_words(&text)) || holds_more(&text)).then_some(text)
}

/// Whether `text` is in its turn Base64 of text, or of compressed data, which hardly comes about by chance.
fn holds_more(text: &str) -> bool {
    const SHORTEST: usize = 16;
    let is_compressed = super::compressed::FORMAT.starts.iter().any(|start| text.starts_with(start));
    let first_word = &text[..crate::text::until(text, 0, b".")];
    first_word.len() >= SHORTEST && (is_compressed || base64_text(first_word).is_some())
}

/// Whether a good part of `text` is runs of letters that could be words.
fn has_words(text: &str) -> bool {
    let is_word = |run: &&str| {
        let one_case = !run.chars().skip(1).any(char::is_uppercase) || !run.chars().any(char::is_lowercase);
        run.chars().all(char::is_alphabetic)
            && run.len() >= 3
            && (one_case
                || run.len() >= 6 && run.chars().filter(|letter| letter.is_uppercase()).count() * 4 <= run.len())
            && !run.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let in_words: usize =
        text.split(|character: char| !character.is_alphanumeric()).filter(is_word).map(str::len).sum();
    in_words * 4 >= text.len()
}

