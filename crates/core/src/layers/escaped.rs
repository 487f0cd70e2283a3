//! Text that was percent-encoded before it was packed, since JavaScript's `btoa` takes no other characters.

use crate::link::is_whole_link;
use crate::percent::{sets, triplet_at, unescape};

/// The link, markup or JSON that all of `text` is the percent-encoding of.
pub(super) fn opened(text: &str) -> Option<String> {
    let bytes = text.as_bytes();
    let is_encoded = |(at, &byte): (usize, &u8)| {
        sets::is_unreserved(byte) || b"!'()*".contains(&byte) || triplet_at(bytes, at).is_some()
    };
    if !text.contains('%') || !bytes.iter().enumerate().all(is_encoded) {
        return None;
    }
    let plain = String::from_utf8(unescape(bytes, false).into_owned()).ok()?;
    (is_whole_link(&plain) || plain.starts_with(['<', '{', '['])).then_some(plain)
}

/// `text`, percent-encoded if `old` was.
pub(super) fn like(old: &str, text: &str) -> String {
    if opened(old).is_some() { sets::escape(text, sets::COMPONENT) } else { text.to_owned() }
}
