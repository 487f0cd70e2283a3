//! Secrets in the text around a link: a log line, a command or a request's headers.

use super::Redactor;
use crate::layers::Holds;
use crate::text::is_one_of;
use crate::{Span, Splice};

impl Redactor<'_> {
    /// Links and tokens among the words of `text`, which is `original` with perhaps some ranges blanked out.
    pub(super) fn words(&mut self, text: &str, original: &str) -> Vec<Splice> {
        let is_border = |character: char| character.is_whitespace() || "\"'<>".contains(character);
        let mut splices = Vec::new();
        let whole_len = original.trim().len();
        let (mut at, mut last) = (0, "");
        for word in text.split_inclusive(is_border) {
            let range = Span::sized(at, word.trim_end_matches(is_border).len());
            at += word.len();
            let previous = if range.is_empty() { last } else { std::mem::replace(&mut last, range.of(text)) };
            // The rest of a link that was handled whole follows a blanked range, not a border.
            let is_whole_word =
                original.get(..range.start).is_some_and(|before| before.chars().next_back().is_none_or(is_border));
            if is_whole_word && range.len() < whole_len {
                let word = range.of(text);
                let is_token = is_one_of(previous, &["Bearer", "Basic"]) && word.len() >= 12;
                let login = word.find(':').filter(|_| matches!(previous, "-u" | "--user"));
                let found = if let Some(colon) = login {
                    self.mask(word, Span::new(colon + 1, word.len()), "a password")
                } else if is_token || matches!(self.unpack(word), Some(Ok((_, Holds::Token)))) {
                    self.mask(word, Span::whole(word), "a token")
                } else {
                    self.pasted(word).unwrap_or_default()
                };
                splices.extend(found.into_iter().map(|splice| splice.shifted(range.start)));
            }
        }
        splices
    }
}
