//! What is known about particular names and services. The knowledge itself is in `data/`.

pub(crate) mod intent;
mod parameters;
mod proofpoint;
pub(crate) mod proxy;
mod signing;
pub(crate) mod tokens;
pub(crate) mod wifi;
mod wrappers;

pub use parameters::add_team_names;
pub(crate) use parameters::{Known, Role, Setting, look_up, may_be_secret};
pub(crate) use signing::signing;
pub(crate) use wrappers::{Wrapped, unwrap, unwrap_all, wrappers};

/// What stands in the place of a secret.
pub const MASK: &str = "REDACTED";

/// The rows of a data file, each cut into its columns.
fn rows<const COLUMNS: usize>(file: &'static str) -> impl Iterator<Item = [&'static str; COLUMNS]> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let columns: Vec<&str> = line.split(" | ").collect();
        columns.try_into().unwrap_or_else(|_| panic!("expected {COLUMNS} columns in {line}"))
    })
}

/// Matches `text` against a pattern in which `*` stands for anything, in any letter case.
#[inline]
pub(crate) fn matches(pattern: &str, text: &str) -> bool {
    let (pattern, text) = (pattern.as_bytes(), text.as_bytes());
    // Most texts are ruled out by their last byte.
    let may_end_alike = pattern
        .last()
        .zip(text.last())
        .is_none_or(|(wanted, last)| *wanted == b'*' || wanted.eq_ignore_ascii_case(last));
    may_end_alike && matches_piece_by_piece(pattern, text)
}

fn matches_piece_by_piece(pattern: &[u8], text: &[u8]) -> bool {
    let (start, after_start) = pattern.split_at(triplet_loops::until(pattern, b"*"));
    let Some(after_star) = after_start.get(1..) else { return text.eq_ignore_ascii_case(pattern) };
    let mut pieces = after_star.split(|&byte| byte == b'*');
    let end = pieces.next_back().unwrap_or_default();
    let Some(middle_end) = text.len().checked_sub(end.len()).filter(|&at| at >= start.len()) else { return false };
    if !text[..start.len()].eq_ignore_ascii_case(start) || !text[middle_end..].eq_ignore_ascii_case(end) {
        return false;
    }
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
