//! What only looks like a link: a template in a script, or a pattern for links.

use super::{Found, Holds};
use crate::link::template::{GAPS, unfilled_origin};
use crate::percent::triplet_at;
use crate::text::{after_last, find, has, until};

/// Whether what was found is a link, or only looks like one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Likeness {
    Link,
    /// It becomes a link once its gaps are filled, as `https://${HOST}/` and `https://example.com/%s` do.
    Template,
    /// A regular expression or a glob.
    Pattern,
}

/// No host holds these, not even one that is defanged or an address in brackets.
const PATTERN_IN_HOST: [&str; 6] = ["*", "|", "([", "]+", "(www", "..."];
const PATTERNS: [&str; 7] = ["(.*", "(.+", "(?:", "[^", "/**", "\\d+", "\\w+"];

impl Likeness {
    /// Judges the part of the link that is not in doubt.
    pub fn of(found: &Found) -> Self {
        // What the user has given as a link, or a server has logged as one, is taken at its word.
        let is_logged = found.field.holds == Holds::Link && found.field.message.is_none();
        if is_logged || found.is_bare() {
            return Self::Link;
        }
        let link = &found.text()[..found.sure_len];
        if is_pattern(link) {
            Self::Pattern
        } else if is_template(link) {
            Self::Template
        } else {
            Self::Link
        }
    }
}

fn is_pattern(link: &str) -> bool {
    // A search's value may well be a regular expression.
    let (host, before_values) = (host_of(link), &link[..until(link, 0, b"=")]);
    PATTERN_IN_HOST.iter().any(|mark| has(host, mark)) || PATTERNS.iter().any(|mark| has(before_values, mark))
}

fn is_template(link: &str) -> bool {
    unfilled_origin(link).is_some() || has_format_gap(link) || GAPS.iter().any(|(opening, _)| has(link, opening))
}

fn host_of(link: &str) -> &str {
    let Some(start) = find(link, "://").map(|at| at + "://".len()) else { return "" };
    after_last(&link[start..until(link, start, b"/?#")], b'@')
}

/// `%s`, `%d`, `%(name)s`, `%{name}` or `%1$s`, and not the stray `%` of `100%sure`.
fn has_format_gap(link: &str) -> bool {
    let bytes = link.as_bytes();
    memchr::memchr_iter(b'%', bytes).any(|at| match bytes[at + 1..] {
        _ if triplet_at(bytes, at).is_some() => false,
        [b'(' | b'{', ..] | [b'1'..=b'9', b'$', ..] => true,
        [b's' | b'd' | b'i' | b'r' | b'v' | b'@', ref rest @ ..] => !rest.first().is_some_and(u8::is_ascii_alphabetic),
        _ => false,
    })
}
