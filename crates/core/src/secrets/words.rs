//! The words of a text that may hide something under percent-encoding or Base64.

use crate::Span;
use crate::text::ByteSet;

/// What those two encodings can write.
const IN_WORD: &ByteSet = &ByteSet::alphanumeric_and(b"%+/-_.~!*()'");
const MOST_PADDING: usize = 2;

fn is_in_word(byte: &u8) -> bool {
    IN_WORD.has(*byte)
}

/// The words of at least `shortest` bytes, each with its padding.
pub(super) fn words_to_open(text: &str, shortest: usize) -> impl Iterator<Item = Span> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        while at + shortest <= bytes.len() {
            // Looking from the far end passes over most short words unread.
            if let Some(border) = bytes[at..at + shortest].iter().rposition(|byte| !is_in_word(byte)) {
                at += border + 1;
                continue;
            }
            let end = at + IN_WORD.run_len(&bytes[at..]);
            let word = Span::new(at, end + padding_len(&bytes[end..]));
            at = word.end + 1;
            return Some(word);
        }
        None
    })
}

/// An `=` before another word parts a name from its value.
fn padding_len(rest: &[u8]) -> usize {
    let len = rest.iter().take(MOST_PADDING).take_while(|&&byte| byte == b'=').count();
    if rest.get(len).is_some_and(is_in_word) { 0 } else { len }
}
