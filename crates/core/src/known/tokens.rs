//! Secrets that are known by their shape or their place, whatever their name.

use std::sync::LazyLock;

use super::rows;
use crate::Span;
use crate::link::Parts;
use crate::text::{inner_capitals, is_digits, is_one_of};

const SHORTEST: usize = 16;

/// A long random segment that follows one of these is a token.
const TOKEN_FOLDERS: &[&str] = &[
    "token",
    "tokens",
    "reset",
    "reset-password",
    "password-reset",
    "reset_password",
    "verify",
    "confirm",
    "activate",
    "invite",
    "magic",
    "webhook",
    "webhooks",
    "webhookb2",
    "hooks",
    "services",
    "secret",
    "key",
];

static PREFIXES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let rows = rows(include_str!("../../data/tokens.txt"));
    rows.flat_map(|[prefixes, meaning]| prefixes.split(' ').map(move |prefix| (prefix, meaning))).collect()
});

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
    let (mut previous, mut after_token_folder) = ("", false);
    parts.segments(text).filter(move |segment| {
        let (typed, folder) = (segment.of(text), std::mem::replace(&mut previous, segment.of(text)));
        after_token_folder |= is_one_of(folder, TOKEN_FOLDERS);
        let is_bot =
            || typed.strip_prefix("bot").and_then(|rest| rest.split_once(':')).is_some_and(|(id, _)| is_digits(id));
        // An API names a kind of thing after its version, and only then an id. What stands there alone is a key.
        let after_version =
            || folder.len() <= 3 && folder.strip_prefix('v').is_some_and(is_digits) && is_word(typed, b"-_");
        let is_in_place = || after_token_folder || after_version() || typed.starts_with("private-");
        is_bot() || (typed.len() >= SHORTEST && ((is_in_place() && is_random(typed)) || issued(typed).is_some()))
    })
}

/// Long, and a mix of digits and letters that no word or slug has.
pub(crate) fn is_random(text: &str) -> bool {
    let mixed_run = |run: &str| {
        run.len() >= 12 && run.contains(|digit: char| digit.is_ascii_digit()) && run.contains(char::is_alphabetic)
    };
    let is_uuid = text.len() == 36 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let mixed_case = inner_capitals(text) >= 4;
    text.len() >= SHORTEST
        && !text.contains('%')
        && (is_uuid || mixed_case || text.split(['-', '_', '.']).any(mixed_run))
}
