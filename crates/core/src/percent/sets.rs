//! Which ASCII characters each rule escapes. Everything past ASCII is always escaped.
//!
//! The first seven are the URL Standard's: <https://url.spec.whatwg.org/#percent-encoded-bytes>.

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC};

use crate::text::ByteSet;

const fn adding(set: &AsciiSet, bytes: &[u8]) -> AsciiSet {
    match bytes {
        [] => set.union(AsciiSet::EMPTY),
        [first, rest @ ..] => adding(&set.add(*first), rest),
    }
}

/// Escapes everything but letters, digits and `punctuation`.
pub const fn leaving(punctuation: &[u8]) -> AsciiSet {
    adding(&NON_ALPHANUMERIC.complement(), punctuation).complement()
}

/// What a parser escapes in a fragment.
pub const FRAGMENT: &AsciiSet = &adding(CONTROLS, b" \"<>`");
/// What a parser escapes in a query.
pub const QUERY: &AsciiSet = &adding(CONTROLS, b" \"#<>");
/// The same, for a scheme that browsers know.
pub const SPECIAL_QUERY: &AsciiSet = &adding(QUERY, b"'");
/// What a parser escapes in a path.
pub const PATH: &AsciiSet = &adding(QUERY, b"?^`{}");
/// What a parser escapes in a user's name or a password.
pub const USERINFO: &AsciiSet = &adding(PATH, b"/:;=@[\\]|");
/// What `encodeURIComponent` escapes.
pub const COMPONENT: &AsciiSet = &adding(USERINFO, b"$%&+,");
/// What `URLSearchParams` escapes.
pub const FORM: &AsciiSet = &adding(COMPONENT, b"!'()~");

/// The sets above, by their names in the standard.
pub const URL_STANDARD: [(&str, &AsciiSet); 7] = [
    ("fragment", FRAGMENT),
    ("query", QUERY),
    ("special-query", SPECIAL_QUERY),
    ("path", PATH),
    ("userinfo", USERINFO),
    ("component", COMPONENT),
    ("form", FORM),
];

/// The marks that never need an escape (RFC 3986, section 2.3).
pub const UNRESERVED_MARKS: &str = "-._~";
/// The marks between a link's parts (RFC 3986, section 2.2).
pub const GENERAL_DELIMITERS: &str = ":/?#[]@";
/// The marks that may have a meaning inside a part (RFC 3986, section 2.2).
pub const SUB_DELIMITERS: &str = "!$&'()*+,;=";

/// What signatures escape: all but letters, digits and [`UNRESERVED_MARKS`].
pub const NOT_UNRESERVED: &AsciiSet = &leaving(UNRESERVED_MARKS.as_bytes());
/// What `encodeURI` escapes.
pub const ENCODE_URI: &AsciiSet = &leaving(b"-._~!'()*#$&+,/:;=?@");
/// Letters and digits too.
pub const EVERYTHING: &AsciiSet = &AsciiSet::EMPTY.complement();

/// For plain text typed as a whole path: as [`PATH`], and `%` and `\` stand for themselves.
pub const TYPED_PATH: &AsciiSet = &adding(PATH, b"%\\");
/// For plain text typed as a whole fragment: as [`FRAGMENT`], and `%` stands for itself.
pub const TYPED_FRAGMENT: &AsciiSet = &adding(FRAGMENT, b"%");

/// Whether `byte` is a letter, a digit or one of [`UNRESERVED_MARKS`].
pub fn is_unreserved(byte: u8) -> bool {
    const UNRESERVED: &ByteSet = &ByteSet::alphanumeric_and(UNRESERVED_MARKS.as_bytes());
    UNRESERVED.has(byte)
}

/// Escapes a short text. For bulk, a [`super::EscapeTable`] is several times as fast.
pub fn escape(text: impl AsRef<[u8]>, set: &'static AsciiSet) -> String {
    percent_encoding::percent_encode(text.as_ref(), set).to_string()
}
