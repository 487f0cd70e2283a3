//! The examples in the Input panel's menu, and the links by which the guide opens its own.

use triplet_core::Span;
use triplet_core::codec::{Charset, Direction, Mode, Options, decode};
use triplet_core::link::Pair;
use triplet_core::percent::{Plus, sets};

pub const EXAMPLES: [(Direction, &str, &str); 7] = [
    (Direction::Decode, "Plain text", "caf%C3%A9%20%26%20tea%20%F0%9F%8D%B5"),
    (
        Direction::Decode,
        "A sign-in link with two faults",
        "https://id.example.com/authorize?client_id=web&redirect_uri=https%3A%2F%2Fapp.example.com%2Fcb%3Ftab%3Dbilling%26lang%3Dde&state=%7B%22cart%22%3A42%7D&team=Red%2520Sox&hint=pat+news@example.com",
    ),
    (
        Direction::Decode,
        "A link wrapped twice",
        "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Furldefense.com%2Fv3%2F__https%3A%2F%2Fexample.com%2Fplans%3Fid%3D7*top__%3BIw!!a%24&data=05%7Cpat%40example.com",
    ),
    (Direction::Decode, "A password with @ and #", "postgres://app:p@ss#w/rd@db.example.com:5432/shop"),
    (Direction::Encode, "A value", "café & tea 🍵"),
    (Direction::Encode, "A link with spaces", "https://bücher.example/Q1 report.pdf?für=Zoë"),
    (Direction::Encode, "JSON, to become a query", r#"{"q": "R&D", "tag": ["a b", "c"]}"#),
];

/// The fragment that opens one of the guide's examples. The user's own text is never put into an address.
pub fn example_hash(text: &str, options: Options) -> String {
    format!(
        "example={}&mode={}&charset={}",
        sets::escape(text, sets::NOT_UNRESERVED),
        options.mode.name(),
        options.charset.name()
    )
}

/// Reads what [`example_hash`] wrote, and gives the fragment that stands before it.
pub(crate) fn from_hash(hash: &str) -> Option<(&str, String, Mode, Charset)> {
    let (before, _) = hash.split_once("example=")?;
    let value = |name: &str| {
        let pair = Pair::list(hash, Span::new(before.len(), hash.len()), b'&').find(|pair| pair.name.of(hash) == name);
        pair.map_or("", |pair| pair.value_or_empty().of(hash))
    };
    let mode = Mode::EVERY.into_iter().find(|mode| mode.name() == value("mode")).unwrap_or_default();
    let charset = Charset::every().find(|charset| charset.name() == value("charset")).unwrap_or_default();
    Some((before.trim_end_matches(['&', '#']), decode(value("example"), Plus::Literal), mode, charset))
}
