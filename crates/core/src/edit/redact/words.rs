//! Secrets in the text around a link: a log line, a command, a request's headers or a file of settings.

use super::Redactor;
use super::named::{is_under_json_key, named_secret};
use crate::diagnosis::paste::link_in_word;
use crate::known::{MASK, is_sensitive, tokens};
use crate::layers::Holds;
use crate::text::{is_one_of, lines, quote, until, words};
use crate::{Span, Splice};

impl Redactor<'_> {
    /// `links` are the ranges, in order, that have been redacted as links already.
    pub(super) fn words(&mut self, text: &str, links: &[Span]) -> Vec<Splice> {
        let mut splices = Vec::new();
        let whole_len = text.trim().len();
        let is_done = |word: Span| links.get(links.partition_point(|link| link.start < word.start)) == Some(&word);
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
                None if word.len() >= 12 && is_alone(text, range) && self.unpack(word).is_some() => {
                    self.inside(word, "a value")
                }
                None if is_line_of_key(word) && is_alone(text, range) => {
                    self.mask(word, Span::whole(word), "a line of a key")
                }
                None if may_be_link_with_secret(word) => {
                    self.link_word(text, range, (self.depth == 0 || word.len() < whole_len) && !is_done(range))
                }
                None => Vec::new(),
            };
            splices.extend(found.into_iter().map(|splice| splice.shifted(range.start)));
        }
        splices
    }

    /// Splices into the word at `range`. Unless it `is_new`, it has been tried as a link already.
    fn link_word(&mut self, text: &str, range: Span, is_new: bool) -> Vec<Splice> {
        let word = range.of(text);
        // A bare `password=abc!` ends in no sentence's mark.
        let link = if word.contains("://") { link_in_word(text, range) } else { range };
        let found = is_new.then(|| self.pasted(link.of(text))).flatten().into_iter().flatten();
        let mut splices: Vec<Splice> = found.map(|splice| splice.shifted(link.start - range.start)).collect();
        let head = word.split_once('&').map(|(head, _)| head);
        if let Some(head) = head.filter(|head| {
            is_alone(text, range) && !head.contains(['=', '?', '/']) && head.len() >= 8 && is_mixed(head)
        }) {
            splices.extend(self.mask(word, Span::whole(head), "the rest of a wrapped value"));
        }
        splices
    }

    /// A space, a quote or a line break can cut pairs off their link. This finds them whatever the text is.
    pub(super) fn loose_pairs(&mut self, text: &str) -> Vec<Splice> {
        let mut splices = Vec::new();
        for start in memchr::memchr2_iter(b'&', b'?', text.as_bytes()).map(|mark| mark + 1) {
            let name = Span::new(start, until(text, start, b"=&? "));
            if text[name.end..].starts_with('=') && !text[name.end + 1..].starts_with(MASK) {
                let value = Span::new(name.end + 1, until(text, name.end, b"&?#\"'<>\\ \t\r\n"));
                if is_sensitive(name.of(text), value.of(text)) {
                    splices.extend(self.mask(text, value, &quote(name.of(text))));
                }
            }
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

/// It takes a name, a login, or a path with room for a token. Most words of a log have none, nor has its
/// `[02/Jan/2027:10:00:00`.
fn may_be_link_with_secret(word: &str) -> bool {
    word.contains(['=', '@']) || (word.len() >= 20 && word.contains('/') && !word.starts_with('['))
}

fn is_alone(text: &str, word: Span) -> bool {
    let before = text[..word.start].trim_end_matches([' ', '>']).as_bytes().last();
    before.is_none_or(lines::is_break) && text.as_bytes().get(word.end).is_none_or(lines::is_break)
}

/// Has capitals among small letters as random text has, and no name.
fn is_mixed(text: &str) -> bool {
    let capitals = text.matches(char::is_uppercase).count();
    text.contains(char::is_lowercase) && capitals > 1 && (capitals * 4 >= text.len() || text.contains(char::is_numeric))
}

/// Lines are redacted one by one, so a key in PEM form is known by its lines of nothing but Base64. OpenSSH's have 70
/// characters, so its last one has any even number.
fn is_line_of_key(line: &str) -> bool {
    let digits = line.trim_end_matches('=');
    (if digits.len() < line.len() { 8 } else { 12 }..=76).contains(&line.len())
        && line.len().is_multiple_of(2)
        && digits.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
        && is_mixed(digits)
}
