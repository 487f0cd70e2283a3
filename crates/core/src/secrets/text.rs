//! One pass over running text: a log line, a command, a request's headers or a file of settings.

use std::sync::LazyLock;

use super::search::looks_generated;
use super::{Label, Search, Sort, named};
use crate::known::tokens;
use crate::layers::Holds;
use crate::link::is_email;
use crate::text::{is_one_of, until};
use crate::view::Spelling;
use crate::view::escapes::{self, Reader};
use crate::{Span, Splice};

const JWT_START: &str = "eyJ";
const SCHEMES: [&str; 3] = ["Bearer ", "bearer ", "Basic "];

/// For each first and second byte, whether a token may start with them.
static TOKEN_STARTS: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut starts = vec![false; 1 << 16];
    for start in tokens::prefixes().chain([JWT_START]).chain(SCHEMES) {
        starts[pair(start.as_bytes()[0], start.as_bytes()[1])] = true;
    }
    starts
});

fn pair(first: u8, second: u8) -> usize {
    usize::from(first) << 8 | usize::from(second)
}

/// The escapes to take off `text`, if a string in it holds quotes or lines of its own.
pub(super) fn quoting(text: &str) -> Option<(Reader, Spelling)> {
    let has = |mark: u8, endings: &[&str]| {
        memchr::memchr_iter(mark, text.as_bytes())
            .any(|at| endings.iter().any(|ending| text[at + 1..].starts_with(ending)))
    };
    if has(b'^', &["\""]) {
        Some((escapes::CARET, Spelling::Avoiding("")))
    } else if has(b'\\', &["\":", "\" :", "r\\n", "n-----", "x22:"]) || (text.contains("=\\\"")) {
        Some((escapes::LOG, Spelling::Avoiding("")))
    } else {
        has(b'&', &["quot;:", "#34;:"]).then_some((escapes::ENTITY, Spelling::Avoiding("")))
    }
}

impl Search<'_> {
    /// `above` is the line before `text`, and `links` are the ranges in it, in order, that have been searched as links.
    pub(super) fn words(&mut self, text: &str, above: &str, links: &[Span]) -> Vec<Splice> {
        let (bytes, token_starts) = (text.as_bytes(), &*TOKEN_STARTS);
        let mut masks = Vec::new();
        let mut at = 0;
        for link in links.iter().chain([&Span::sized(text.len(), 0)]) {
            while at < link.start {
                let byte = bytes[at];
                let found = match byte {
                    b'=' | b':' | b'>' | b'(' | b'-' => self.after_mark(text, at, above),
                    b'@' => self.at_sign(text, at),
                    _ if token_starts[pair(byte, bytes.get(at + 1).copied().unwrap_or(0))] => self.token(text, at),
                    _ => None,
                };
                at += 1;
                if let Some((found, end)) = found {
                    masks.extend(found);
                    at = at.max(end);
                }
            }
            at = at.max(link.end);
        }
        masks
    }

    /// The masks for the value that the mark at `at` introduces, and where that ends.
    fn after_mark(&mut self, text: &str, at: usize, above: &str) -> Option<(Vec<Splice>, usize)> {
        let is_chosen = |name: &str| self.choices.masks(name);
        let pair = named::at_mark(text, at, above, &is_chosen)?;
        let masks = match pair.sort {
            named::Sort::Login => self.login(text, pair.value),
            named::Sort::Cookie => self.mask(text, pair.value, pair.name, Sort::Cookie),
            named::Sort::Header => self.header(text, pair.value, pair.name)?,
            named::Sort::Secret(known) => self.named(text, pair.value, pair.name, known)?,
        };
        // A number under a quoted name is JSON's, and the mask must be a string there.
        let is_number = text[..pair.value.start].trim_end().ends_with("\":");
        let quoted = |mask: Splice| {
            if is_number && mask.range == pair.value {
                Splice::new(mask.range, format!("\"{}\"", mask.text))
            } else {
                mask
            }
        };
        Some((masks.into_iter().map(quoted).collect(), pair.value.end))
    }

    /// A token that says what it is, beside any punctuation.
    fn token(&mut self, text: &str, start: usize) -> Option<(Vec<Splice>, usize)> {
        let before = &text.as_bytes()[..start];
        let follows_escape = matches!(before, [.., b'\\', _] | [.., b'%', _, _]);
        if before.last().is_some_and(u8::is_ascii_alphanumeric) && !follows_escape {
            return None;
        }
        let rest = &text[start..];
        let scheme = SCHEMES.into_iter().find(|scheme| rest.starts_with(scheme));
        if scheme.is_none()
            && !rest.starts_with(JWT_START)
            && !tokens::prefixes().any(|prefix| rest.starts_with(prefix))
        {
            return None;
        }
        let start = start + scheme.map_or(0, str::len);
        let marks: &[u8] = if scheme.is_some() { b"-_.+/=~" } else { b"-_." };
        let len = text[start..].bytes().take_while(|byte| byte.is_ascii_alphanumeric() || marks.contains(byte)).count();
        let word = &text[start..start + len];
        // An unsigned token ends in its dot.
        let is_jwt = |search: &mut Self, word| matches!(search.unpack(word), Some(Ok((_, Holds::Token))));
        let trimmed = word.trim_end_matches('.');
        let is_token = match scheme {
            Some(_) => looks_generated(trimmed) || (trimmed.ends_with('=') && trimmed.len().is_multiple_of(4)),
            None => tokens::issued(trimmed).is_some() || is_jwt(self, trimmed) || is_jwt(self, word),
        };
        let token = Span::sized(start, trimmed.len());
        Some((
            if is_token { self.mask(text, token, "", Sort::Token) } else { Vec::new() },
            if scheme.is_some() && !is_token { start } else { token.end },
        ))
    }

    /// An email address, if the user wants those, or the password in Go's `user:password@tcp(host)`.
    fn at_sign(&mut self, text: &str, at: usize) -> Option<(Vec<Splice>, usize)> {
        const LONGEST_PART: usize = 254;
        let run_before = |is_in: fn(u8) -> bool| {
            at - text[..at].bytes().rev().take(LONGEST_PART).take_while(|&byte| is_in(byte)).count()
        };
        if is_one_of(&text[at + 1..until(&text[..text.floor_char_boundary(at + 6)], at + 1, b"(")], &["tcp", "unix"]) {
            let start = run_before(|byte| byte.is_ascii_graphic() && !b"\"'".contains(&byte));
            let password = Span::new(start + text[start..at].find(':')? + 1, at);
            return Some((self.mask(text, password, "", Sort::Password), at));
        }
        let name = Sort::Email.name();
        if self.left.is_none() && !self.choices.masks(name) {
            return None;
        }
        let is_in_address = |byte: u8| byte.is_ascii_alphanumeric() || b"._%+-".contains(&byte);
        let domain = text[at + 1..].bytes().take(LONGEST_PART).take_while(|&byte| is_in_address(byte)).count();
        let address = Span::new(run_before(is_in_address), text[..at + 1 + domain].trim_end_matches('.').len());
        if !is_email(address.of(text)) || !crate::link::has_known_suffix(address.of(text)) {
            return None;
        }
        if self.choices.masks(name) {
            return Some((self.mask(text, address, name, Sort::Email), address.end));
        }
        self.list(Label { name: name.to_owned(), sort: Sort::Email });
        None
    }
}
