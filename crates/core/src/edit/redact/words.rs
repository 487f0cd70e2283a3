//! Secrets in the text around a link: a log line, a command, a request's headers or a file of settings.

use super::Redactor;
use crate::known::{is_sensitive, tokens};
use crate::layers::Holds;
use crate::text::{is_one_of, is_word_border, quote, until, words};
use crate::{Span, Splice};

/// What stands before the credentials in an `Authorization` header.
const SCHEMES: &[&str] = &["Bearer", "Basic", "Token"];

impl Redactor<'_> {
    /// Links, tokens and named secrets among the words of `text`, which is `original` with perhaps some ranges blanked
    /// out.
    pub(super) fn words(&mut self, text: &str, original: &str) -> Vec<Splice> {
        let mut splices = Vec::new();
        let whole_len = original.trim().len();
        let (mut last, mut done) = ("", 0);
        for range in words(text) {
            // The rest of a link that was handled whole follows a blanked range, not a border.
            let is_whole_word =
                original.get(..range.start).is_some_and(|before| before.chars().next_back().is_none_or(is_word_border));
            if range.start < done || !is_whole_word {
                continue;
            }
            let (word, previous) = (range.of(text), std::mem::replace(&mut last, range.of(text)));
            let is_unmasked = |&(_, value): &(&str, Span)| text.get(value.start..value.end) == Some(value.of(original));
            if let Some((name, value)) = named_secret(original, range, previous).filter(is_unmasked) {
                splices.extend(self.mask(text, value, &quote(name)));
                done = value.end;
                continue;
            }
            let bare = word.trim_end_matches([',', ';', ')', '.']);
            let is_token = (is_one_of(previous, &SCHEMES[..2]) && word.len() >= 12)
                || tokens::issued(bare).is_some()
                || (bare.starts_with("ey") && matches!(self.unpack(bare), Some(Ok((_, Holds::Token)))));
            let found = match word.find(':').filter(|_| matches!(previous, "-u" | "--user")) {
                Some(colon) => self.mask(word, Span::new(colon + 1, word.len()), "a password"),
                None if is_token => self.mask(word, Span::whole(bare), "a token"),
                None if word.len() < whole_len => self.pasted(word).unwrap_or_default(),
                None => Vec::new(),
            };
            splices.extend(found.into_iter().map(|splice| splice.shifted(range.start)));
        }
        splices
    }
}

/// The secret that the word at `word` names, as in `X-Api-Key: abc`, `"password": "a b"` or `TOKEN="abc"`.
fn named_secret<'a>(text: &'a str, word: Span, previous: &'a str) -> Option<(&'a str, Span)> {
    let typed = text.get(word.start..word.end)?;
    let (name, after) = match typed.split_once(':') {
        _ if matches!(typed, "-b" | "--cookie") => ("Cookie", word.end),
        Some(("", _)) => (previous, word.start + 1),
        Some((name, rest)) if !rest.starts_with("//") => (name, word.start + name.len() + 1),
        _ if typed == "=" => (previous, word.end),
        _ => (typed.strip_suffix('=').filter(|_| text[word.end..].starts_with(['"', '\'']))?, word.end),
    };
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)) {
        return None;
    }
    let is_cookie = is_one_of(name, &["Cookie", "Set-Cookie"]);
    // Asked before the value is looked for, or a text of names and open quotes would take quadratic time.
    if !is_cookie && !is_sensitive(name, &text[after..]) {
        return None;
    }
    let value = value_after(text, after, is_cookie);
    let is_secret = if is_cookie { value.of(text).contains('=') } else { is_sensitive(name, value.of(text)) };
    (is_secret && !matches!(value.of(text), "true" | "false" | "null" | "{" | "[")).then_some((name, value))
}

/// What is quoted there, or else one word or, if it `has_spaces`, all up to a quote or the line's end.
fn value_after(text: &str, at: usize, has_spaces: bool) -> Span {
    let mut start = text.len() - text[at..].trim_start_matches([' ', '\t']).len();
    let mark = text.as_bytes().get(start).copied().filter(|mark| b"\"'".contains(mark));
    start += usize::from(mark.is_some());
    if let Some(scheme) = SCHEMES.iter().find(|scheme| {
        text.get(start..=start + scheme.len())
            .is_some_and(|word| word.strip_suffix(' ').is_some_and(|word| word.eq_ignore_ascii_case(scheme)))
    }) {
        start += scheme.len() + 1;
    }
    let Some(mark) = mark else {
        let end = until(text, start, if has_spaces { b"\"'\r\n" } else { b"\"'\r\n\t <>" });
        return Span::sized(start, text[start..end].trim_end_matches([',', ';', '}', '\\', '^', ' ']).len());
    };
    let mut is_escaped = false;
    let closes = |&byte: &u8| {
        let closes = (byte == mark && !is_escaped) || b"\r\n".contains(&byte);
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    };
    Span::sized(start, text.as_bytes()[start..].iter().position(closes).unwrap_or(text.len() - start))
}
