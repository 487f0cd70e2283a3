//! Takes off the quoting of a command or a string, which hides names from their values.

use crate::text::lossy;
use crate::{Span, Splice};

pub(super) struct Unquoted {
    pub text: String,
    /// The offset in `text` of each character that was escaped.
    escaped: Vec<usize>,
}

impl Unquoted {
    /// As Windows' command prompt reads it.
    pub fn without_carets(text: &str) -> Self {
        Self::new(text, b'^', |escaped| escaped.is_ascii_punctuation().then_some(escaped))
    }

    pub fn without_backslashes(text: &str) -> Self {
        Self::new(text, b'\\', |escaped| match escaped {
            b'n' => Some(b'\n'),
            b'r' => Some(b'\r'),
            b't' => Some(b'\t'),
            b'"' | b'\'' | b'\\' => Some(escaped),
            _ => None,
        })
    }

    fn new(text: &str, escape: u8, meaning: fn(u8) -> Option<u8>) -> Self {
        let (mut plain, mut escaped) = (Vec::with_capacity(text.len()), Vec::new());
        let mut rest = text.as_bytes();
        while let [byte, after @ ..] = rest {
            let meant = after.first().copied().filter(|_| *byte == escape).and_then(meaning);
            escaped.extend(meant.map(|_| plain.len()));
            plain.push(meant.unwrap_or(*byte));
            rest = &after[usize::from(meant.is_some())..];
        }
        Self { text: lossy(plain), escaped }
    }

    /// Turns splices into `text` into splices into the quoted text.
    pub fn outward(&self, splices: Vec<Splice>) -> Vec<Splice> {
        let source = |at: usize| at + self.escaped.partition_point(|&escaped| escaped < at);
        let outward = |Splice { range, text }| Splice::new(Span::new(source(range.start), source(range.end)), text);
        splices.into_iter().map(outward).collect()
    }
}
