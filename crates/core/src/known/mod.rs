//! What is known about particular names and services. The knowledge itself is in `data/`.

mod parameters;
mod proofpoint;
pub(crate) mod tokens;
mod wrappers;

pub use parameters::add_tracking_parameters;
pub(crate) use parameters::{Known, Role, Setting, is_password, is_sensitive};
pub(crate) use wrappers::{Wrapped, unwrap};

/// What stands in the place of a secret.
pub const MASK: &str = "REDACTED";

/// The rows of a data file, each cut into its columns.
fn rows<const COLUMNS: usize>(file: &'static str) -> impl Iterator<Item = [&'static str; COLUMNS]> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let columns: Vec<&str> = line.split(" | ").collect();
        columns.try_into().unwrap_or_else(|_| panic!("expected {COLUMNS} columns in {line}"))
    })
}

/// Matches `text` against a word that may have a `*` at one end or both, in any letter case.
pub(crate) fn matches(pattern: &str, text: &str) -> bool {
    let (pattern, text) = (pattern.as_bytes(), text.as_bytes());
    match pattern {
        [b'*', middle @ .., b'*'] if !middle.is_empty() => text
            .windows(middle.len())
            .any(|part| part[0].eq_ignore_ascii_case(&middle[0]) && part.eq_ignore_ascii_case(middle)),
        [b'*', end @ ..] => text.len().checked_sub(end.len()).is_some_and(|at| text[at..].eq_ignore_ascii_case(end)),
        [start @ .., b'*'] => text.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start)),
        _ => text.eq_ignore_ascii_case(pattern),
    }
}

/// `google` for `www.google.co.uk`. The host must be in lower case.
fn site_of(host: &str) -> String {
    crate::link::registrable_domain(host)
        .and_then(|domain| Some(domain.split('.').next()?.to_owned()))
        .unwrap_or_default()
}
