//! Secrets in the text around a link: a log line, a command, a request's headers or a file of settings.

use super::named::{is_under_json_key, named_secret};
use super::{MASK, Redactor};
use crate::diagnosis::paste::link_in_word;
use crate::known::tokens;
use crate::layers::Holds;
use crate::text::{is_one_of, lines, quote, words};
use crate::{Span, Splice};

impl Redactor<'_> {
    pub(super) fn words(&mut self, text: &str) -> Vec<Splice> {
        let mut splices = Vec::new();
        let whole_len = text.trim().len();
        let (mut last, mut done, mut runs_mysql) = ("", 0, false);
        for range in words(text) {
            let (word, previous) = (range.of(text), std::mem::replace(&mut last, range.of(text)));
            runs_mysql |= word.starts_with("mysql");
            if range.start < done {
                continue;
            }
            if let Some((name, value)) = named_secret(text, range, previous) {
                // A number under a quoted name is JSON's, and the mask must be a string there.
                let is_number = is_under_json_key(text, value.start);
                let masked = self.mask(text, value, &quote(name)).into_iter();
                splices.extend(
                    masked.map(|mask| if is_number { Splice::new(value, format!("\"{MASK}\"")) } else { mask }),
                );
                done = value.end;
                continue;
            }
            let bare = word.trim_end_matches([',', ';', ')', '.']);
            let found = match word.find(':').filter(|_| matches!(previous, "-u" | "--user")) {
                Some(colon) => self.mask(word, Span::new(colon + 1, word.len()), "a password"),
                None if runs_mysql && word.starts_with("-p") => self.mask(word, Span::new(2, word.len()), "a password"),
                None if self.is_token(bare, previous) => self.mask(word, Span::whole(bare), "a token"),
                None if is_line_of_key(text, range) => self.mask(word, Span::whole(word), "a line of a key"),
                None if word.len() < whole_len && may_be_link_with_secret(word) => {
                    // A bare `password=abc!` ends in no sentence's mark.
                    let link = if word.contains("://") { link_in_word(text, range) } else { range };
                    self.pasted(link.of(text))
                        .into_iter()
                        .flatten()
                        .map(|splice| splice.shifted(link.start - range.start))
                        .collect()
                }
                None => Vec::new(),
            };
            splices.extend(found.into_iter().map(|splice| splice.shifted(range.start)));
        }
        splices
    }

    fn is_token(&mut self, word: &str, previous: &str) -> bool {
        word.len() >= 12
            && ((is_one_of(previous, &["Bearer", "Basic"]) && !word.chars().skip(1).all(char::is_lowercase))
                || tokens::issued(word).is_some()
                || (word.starts_with("ey") && matches!(self.unpack(word), Some(Ok((_, Holds::Token))))))
    }
}

/// It takes a name, a login, or a path with room for a token. Most words of a log have none.
fn may_be_link_with_secret(word: &str) -> bool {
    word.contains(['=', '@']) || (word.len() >= 20 && word.contains('/'))
}

/// Lines are redacted one by one, so a key in PEM form is known by its lines of nothing but Base64.
fn is_line_of_key(text: &str, word: Span) -> bool {
    let (before, typed) = (text[..word.start].trim_end_matches(' '), word.of(text));
    let is_alone = before.as_bytes().last().is_none_or(lines::is_break)
        && text.as_bytes().get(word.end).is_none_or(lines::is_break);
    let digits = typed.trim_end_matches('=');
    let is_mixed = || {
        let capitals = digits.matches(char::is_uppercase).count();
        digits.contains(char::is_lowercase)
            && capitals > 1
            && (capitals * 4 >= digits.len() || digits.contains(char::is_numeric))
    };
    // OpenSSH's lines have 70 characters, so its last one has any even number.
    is_alone
        && digits.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
        && typed.len() >= if digits.len() < typed.len() { 8 } else { 12 }
        && typed.len().is_multiple_of(2)
        && is_mixed()
}
