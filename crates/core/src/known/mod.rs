//! What is known about particular names and services. The knowledge itself is in `data/`.

pub(crate) mod cookie_file;
pub(crate) mod intent;
mod parameters;
mod proofpoint;
pub(crate) mod proxy;
mod signing;
mod team;
pub(crate) mod tokens;
pub(crate) mod wifi;
mod wrappers;

pub(crate) use parameters::{Known, Role, Setting, look_up, may_be_secret};
pub(crate) use signing::signing;
pub use team::Team;
pub(crate) use wrappers::{Wrapped, unwrap, unwrap_all, wrappers};

/// What stands in the place of a secret.
pub const MASK: &str = "REDACTED";

/// The rows of a data file, each cut into its columns. `build.rs` has taken its comments out.
fn rows<const COLUMNS: usize>(file: &'static str) -> impl Iterator<Item = [&'static str; COLUMNS]> {
    file.lines().map(|line| {
        let columns: Vec<&str> = line.split(" | ").collect();
        columns.try_into().unwrap_or_else(|_| panic!("expected {COLUMNS} columns in {line}"))
    })
}

/// Matches `text` against a pattern in which `*` stands for anything, in any letter case.
#[inline]
pub(crate) fn matches(pattern: &str, text: &str) -> bool {
    let (pattern, text) = (pattern.as_bytes(), text.as_bytes());
    agrees_until_star(pattern.iter().rev(), text.iter().rev())
        && agrees_until_star(pattern.iter(), text.iter())
        && matches_between_ends(pattern, text)
}

fn agrees_until_star<'a>(pattern: impl Iterator<Item = &'a u8>, text: impl Iterator<Item = &'a u8>) -> bool {
    pattern.take_while(|&&byte| byte != b'*').zip(text).all(|(wanted, found)| wanted.eq_ignore_ascii_case(found))
}

/// For a text that agrees with both ends of the pattern: whether it has room for them, and the other pieces between.
fn matches_between_ends(pattern: &[u8], text: &[u8]) -> bool {
    let mut pieces = pattern.split(|&byte| byte == b'*');
    let start = pieces.next().unwrap_or_default();
    let Some(end) = pieces.next_back() else { return text.len() == pattern.len() };
    let Some(middle_end) = text.len().checked_sub(end.len()).filter(|&at| at >= start.len()) else { return false };
    let mut rest = &text[start.len()..middle_end];
    for piece in pieces.filter(|piece| !piece.is_empty()) {
        let stands_in = |part: &[u8]| part[0].eq_ignore_ascii_case(&piece[0]) && part.eq_ignore_ascii_case(piece);
        let Some(at) = rest.windows(piece.len()).position(stands_in) else { return false };
        rest = &rest[at + piece.len()..];
    }
    true
}

/// `google` for `www.google.co.uk`. The host must be in lower case.
fn site_of(host: &str) -> String {
    crate::link::registrable_domain(host)
        .and_then(|domain| Some(domain.split('.').next()?.to_owned()))
        .unwrap_or_default()
}
