//! Secrets that are known by their shape or their place, whatever their name.

use std::sync::LazyLock;

use super::rows;
use crate::Span;
use crate::link::Parts;
use crate::text::{has_any, inner_capitals, is_digits, is_one_of};

/// No token is shorter, without its prefix.
const SHORTEST: usize = 16;

/// A long random segment that follows one of these is a token.
const TOKEN_FOLDERS: &[&str] =
    &["token", "tokens", "webhook", "webhooks", "webhookb2", "hooks", "services", "secret", "key"];
/// What a link in a mail lets its holder do.
const DEEDS: &str = "reset recover recovery verify verification confirm confirmation activate activation invite \
                     invitation magic passwordless unsubscribe unlock";
/// What may stand before or after one of the [`DEEDS`] in a folder's name.
const BESIDE_DEEDS: &str = "s link links email mail password account user login signin accept token";

static PREFIXES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let rows = rows(include_str!(concat!(env!("OUT_DIR"), "/tokens.txt")));
    rows.flat_map(|[prefixes, meaning]| prefixes.split(' ').map(move |prefix| (prefix, meaning))).collect()
});

/// What the tokens in `data/tokens.txt` start with.
pub(crate) fn prefixes() -> impl Iterator<Item = &'static str> {
    PREFIXES.iter().map(|&(prefix, _)| prefix)
}

/// What `value` is, if it is a token of a kind in `data/tokens.txt`.
pub(crate) fn issued(value: &str) -> Option<&'static str> {
    if value.len() <= SHORTEST {
        return None;
    }
    let mut prefixes = PREFIXES.iter().filter(|(prefix, _)| prefix.as_bytes()[0] == value.as_bytes()[0]);
    let (rest, meaning) = prefixes.find_map(|&(prefix, meaning)| Some((value.strip_prefix(prefix)?, meaning)))?;
    let is_capitals =
        rest.len() == SHORTEST && rest.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    (is_word(rest, b"-_.") && (is_random(rest) || is_capitals)).then_some(meaning)
}

fn is_word(text: &str, marks: &[u8]) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || marks.contains(&byte))
}

/// The segments of a path that are tokens.
pub(crate) fn in_path<'a>(text: &'a str, parts: &'a Parts) -> impl Iterator<Item = Span> {
    let (mut previous, mut first_token_folder) = ("", None);
    parts.segments(text).filter(move |segment| {
        let typed = segment.of(text);
        let folder = std::mem::replace(&mut previous, typed);
        if is_bot_token(typed) {
            return true;
        }
        if typed.len() < SHORTEST {
            return false;
        }
        if issued(typed).is_some() {
            return true;
        }
        if !is_random(typed) {
            return false;
        }
        let token_folder = first_token_folder.get_or_insert_with(|| find_token_folder(text, parts));
        token_folder.is_some_and(|folder| folder.end < segment.start)
            || is_alone_after_version(folder, typed)
            || typed.starts_with("private-")
    })
}

fn find_token_folder(text: &str, parts: &Parts) -> Option<Span> {
    parts.segments(text).find(|folder| is_one_of(folder.of(text), TOKEN_FOLDERS) || is_for_sign_in(folder.of(text)))
}

/// Whether a segment is such as `magic`, `verify-email` or `acceptInvite`, unlike `magic-tricks`.
pub(super) fn is_for_sign_in(segment: &str) -> bool {
    let is_beside = |rest: &str| {
        let rest = rest.trim_matches(['-', '_']);
        rest.is_empty() || BESIDE_DEEDS.split(' ').any(|word| word == rest)
    };
    let segment = segment.to_ascii_lowercase();
    DEEDS
        .split(' ')
        .any(|deed| segment.strip_prefix(deed).or_else(|| segment.strip_suffix(deed)).is_some_and(is_beside))
}

/// Telegram's `bot123:…`.
fn is_bot_token(segment: &str) -> bool {
    segment.strip_prefix("bot").and_then(|rest| rest.split_once(':')).is_some_and(|(id, _)| is_digits(id))
}

/// An API names a kind of thing after its version, and only then an id. What stands there alone is a key.
fn is_alone_after_version(folder: &str, segment: &str) -> bool {
    folder.len() <= "v10".len() && folder.strip_prefix('v').is_some_and(is_digits) && is_word(segment, b"-_")
}

/// Long, and a mix of digits and letters that no word or slug has.
pub(crate) fn is_random(text: &str) -> bool {
    const MANY_CAPITALS: usize = 4;
    text.len() >= SHORTEST
        && !has_any(text, b"%")
        && (is_uuid(text) || inner_capitals(text) >= MANY_CAPITALS || text.split(['-', '_', '.']).any(is_long_mix))
}

fn is_uuid(text: &str) -> bool {
    const UUID_BYTES: usize = 36;
    text.len() == UUID_BYTES && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

fn is_long_mix(run: &str) -> bool {
    const SHORTEST_MIX: usize = 12;
    run.len() >= SHORTEST_MIX && run.bytes().any(|byte| byte.is_ascii_digit()) && run.contains(char::is_alphabetic)
}
