//! Facts about plain text that the rest of core and both interfaces need.

pub(crate) mod base64;
mod bom;
mod byte_set;
pub mod invisible;
pub mod line_breaks;
pub mod lines;

use std::fmt::Write;

pub use bom::Bom;
pub use byte_set::ByteSet;

const QUOTED_CHARS: usize = 60;

/// User text for a message: shortened, between backticks, and unable to act on what stands around it.
pub fn quote(text: &str) -> String {
    if text.is_empty() {
        return "(empty)".to_owned();
    }
    let cut = text.char_indices().nth(QUOTED_CHARS).map_or(text.len(), |(at, _)| at);
    let shown = invisible::spell_out(&text[..cut]).replace('`', "ˋ");
    format!("`{shown}{}`", if cut < text.len() { "…" } else { "" })
}

/// `12,345`.
pub fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// `1 escape`, `2 escapes`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `U+00E9`.
pub fn code_point(character: char) -> String {
    format!("U+{:04X}", u32::from(character))
}

/// Two lower-case digits a byte.
pub fn hex(bytes: &[u8]) -> String {
    let mut hex = String::with_capacity(bytes.len() * 2);
    for byte in bytes {
        let _ = write!(hex, "{byte:02x}");
    }
    hex
}

pub(crate) fn starts_with_ignoring_case(text: &str, prefix: &str) -> bool {
    text.as_bytes().get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}

/// Whether `text` is one of `words`, in any letter case.
pub(crate) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// A control character that text does not use. Escape starts a terminal's colours, and ISO-2022-JP's shifts.
pub(crate) fn is_binary_control(byte: u8) -> bool {
    byte.is_ascii_control() && !b"\t\r\n\x1b".contains(&byte)
}

/// Whether `text` is one or more ASCII digits.
pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// How many capitals follow a small letter.
pub(crate) fn inner_capitals(text: &str) -> usize {
    text.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()).count()
}

/// Where the first of `bytes` stands in `text`, from `from` on; else the end.
#[inline]
pub(crate) fn until(text: &str, from: usize, bytes: &[u8]) -> usize {
    from + triplet_loops::until(&text.as_bytes()[from..], bytes)
}

/// What follows the last `separator` of `text`, or else all of it.
#[inline]
pub(crate) fn after_last(text: &str, separator: u8) -> &str {
    &text[triplet_loops::since(text.as_bytes(), &[separator])..]
}

/// [`str::find`] for a few bytes in a link, where setting up that search would take longer than this one. `part`
/// must not be empty.
#[inline]
pub(crate) fn find(text: &str, part: &str) -> Option<usize> {
    let (bytes, part, mut at) = (text.as_bytes(), part.as_bytes(), 0);
    while at + part.len() <= bytes.len() {
        at += triplet_loops::until(&bytes[at..], &part[..1]);
        if bytes[at..].starts_with(part) {
            return Some(at);
        }
        at += 1;
    }
    None
}

/// [`str::contains`], by way of [`find`].
#[inline]
pub(crate) fn has(text: &str, part: &str) -> bool {
    find(text, part).is_some()
}

/// `text` as a JSON string.
pub(crate) fn json_string(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

/// `512 bytes`, `1.5 MB`, `1 GB`, in powers of 1,024.
pub fn size(bytes: usize) -> String {
    let Some((unit, shift)) = [("GB", 30), ("MB", 20), ("KB", 10)].into_iter().find(|(_, shift)| bytes >> shift > 0)
    else {
        return counted(bytes, "byte");
    };
    let tenths = (bytes as u64 * 10) >> shift;
    let (units, tenth) = (tenths / 10, tenths % 10);
    if tenth == 0 || units >= 100 { format!("{units} {unit}") } else { format!("{units}.{tenth} {unit}") }
}

/// Whether `text` holds one of `bytes`.
#[inline]
pub(crate) fn has_any(text: &str, bytes: &[u8]) -> bool {
    until(text, 0, bytes) < text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The searches go 16 bytes at a time, so each place in texts around that length is tried.
    #[test]
    fn short_searches_agree_with_the_standard_library() {
        for (before, after) in (0..40).flat_map(|before| (0..40).map(move |after| (before, after))) {
            for middle in ["", ":", ":/", "://", "é:://"] {
                let text = ["a".repeat(before), middle.to_owned(), "b".repeat(after)].concat();
                assert_eq!(find(&text, "://"), text.find("://"), "{text}");
                assert_eq!(Some(after_last(&text, b':')), text.rsplit(':').next(), "{text}");
            }
        }
    }
}
