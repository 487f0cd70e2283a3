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

pub const FRAGMENT: &AsciiSet = &adding(CONTROLS, b" \"<>`");
pub const QUERY: &AsciiSet = &adding(CONTROLS, b" \"#<>");
pub const SPECIAL_QUERY: &AsciiSet = &adding(QUERY, b"'");
pub const PATH: &AsciiSet = &adding(QUERY, b"?^`{}");
pub const USERINFO: &AsciiSet = &adding(PATH, b"/:;=@[\\]|");
pub const COMPONENT: &AsciiSet = &adding(USERINFO, b"$%&+,");
pub const FORM: &AsciiSet = &adding(COMPONENT, b"!'()~");

pub const URL_STANDARD: [(&str, &AsciiSet); 7] = [
    ("fragment", FRAGMENT),
    ("query", QUERY),
    ("special-query", SPECIAL_QUERY),
    ("path", PATH),
    ("userinfo", USERINFO),
    ("component", COMPONENT),
    ("form", FORM),
];

/// RFC 3986, section 2.
pub const UNRESERVED_MARKS: &str = "-._~";
pub const GENERAL_DELIMITERS: &str = ":/?#[]@";
pub const SUB_DELIMITERS: &str = "!$&'()*+,;=";

pub const NOT_UNRESERVED: &AsciiSet = &leaving(UNRESERVED_MARKS.as_bytes());
pub const ENCODE_URI: &AsciiSet = &leaving(b"-._~!'()*#$&+,/:;=?@");
pub const EVERYTHING: &AsciiSet = &AsciiSet::EMPTY.complement();

/// For plain text typed as a whole path or fragment: as the parser's sets, and a `%` is a percent sign.
pub const TYPED_PATH: &AsciiSet = &adding(PATH, b"%\\");
pub const TYPED_FRAGMENT: &AsciiSet = &adding(FRAGMENT, b"%");

pub fn is_unreserved(byte: u8) -> bool {
    const UNRESERVED: &ByteSet = &ByteSet::alphanumeric_and(UNRESERVED_MARKS.as_bytes());
    UNRESERVED.has(byte)
}

/// Escapes a short text. For bulk, a [`super::EscapeTable`] is several times as fast.
pub fn escape(text: impl AsRef<[u8]>, set: &'static AsciiSet) -> String {
    percent_encoding::percent_encode(text.as_ref(), set).to_string()
}
