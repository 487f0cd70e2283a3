//! One pass over running text: a log line, a command, a request's headers or a file of settings.

use std::sync::LazyLock;

use super::named::{self, Candidate};
use super::shape::{looks_generated, outside_link};
use super::{Label, Search, Sort};
use crate::known::tokens;
use crate::layers::Holds;
use crate::link::is_email;
use crate::percent::{triplets, unescape_text};
use crate::text::until;
use crate::view::escapes::{self, Unescaper};
use crate::{Span, Splice};

const JWT_START: &str = "eyJ";
const PEM_START: &str = "BEGIN ";
const SCHEMES: [&str; 3] = ["Bearer ", "bearer ", "Basic "];
/// These stand between a name and its value, or start an option.
const MARKS: &[u8] = b"=:>(-";
/// These end a string in a list, which may name the next.
const ENDS_OF_ITEM: [&str; 2] = ["',", "\","];
/// Values that stay are read again from each name inside them. A text may be read this many times over, and this many
/// bytes more, so that the time stays in proportion to it.
const MOST_READINGS: usize = 16;
const SPARE_BYTES: usize = 64 << 10;

/// Masks, and the offset from which the text is searched on.
type Step = Option<(Vec<Splice>, usize)>;

/// For each two bytes, whether anything that is looked for may start with them.
static STARTS: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut starts = vec![false; 1 << u16::BITS];
    for word in
        tokens::prefixes().chain([JWT_START, PEM_START]).chain(SCHEMES).chain(named::KEYWORDS).chain(ENDS_OF_ITEM)
    {
        starts[index_of(word.as_bytes()[0], word.as_bytes()[1])] = true;
    }
    for &mark in MARKS.iter().chain(b"@") {
        for second in 0..=u8::MAX {
            starts[index_of(mark, second)] = true;
        }
    }
    starts
});

fn index_of(first: u8, second: u8) -> usize {
    usize::from(u16::from_le_bytes([first, second]))
}

/// The first offset in `range` at which something may start.
fn next_start(text: &str, range: Span) -> Option<usize> {
    let starts = &**STARTS;
    let bytes = text.as_bytes().get(range.start..text.len().min(range.end + 1))?;
    Some(range.start + bytes.array_windows().position(|&[first, second]| starts[index_of(first, second)])?)
}

/// The escapes to take off `text`, if a string in it holds quotes or lines of its own.
pub(super) fn quoting(text: &str) -> Option<Unescaper> {
    let mut at = 0;
    loop {
        at = until(text, at, b"^\\&`");
        if at == text.len() {
            return None;
        }
        if let Some(unescaper) = quoting_at(text, at) {
            return Some(unescaper);
        }
        at += 1;
    }
}

fn quoting_at(text: &str, at: usize) -> Option<Unescaper> {
    /// The ends of JSON's keys, of a header's line and of a private key.
    const BACKSLASHED: [&str; 6] = ["\\\":", "\\\" :", "\\x22:", "\\u0022:", "\\r\\n", "\\n-----"];
    let (before, rest) = text.split_at(at);
    let opens_value = before.ends_with('=') && rest.starts_with("\\\"");
    if rest.starts_with("^\"") {
        Some(escapes::CARET)
    } else if rest.starts_with("`\":") {
        Some(escapes::BACKTICK)
    } else if opens_value || BACKSLASHED.iter().any(|escape| rest.starts_with(escape)) {
        Some(escapes::LOG)
    } else if rest.starts_with("&quot;:") || rest.starts_with("&#34;:") {
        Some(escapes::ENTITY)
    } else {
        None
    }
}

impl Search<'_> {
    /// `above` is the line before `text`, and `links` are the ranges in it, in order, that have been searched as links.
    pub(super) fn words(&mut self, text: &str, above: &str, links: &[Span]) -> Vec<Splice> {
        let mut masks = self.below_name(text, above);
        let mut at = masks.last().map_or(0, |mask| mask.range.end);
        let mut allowance = text.len().saturating_mul(MOST_READINGS).saturating_add(SPARE_BYTES);
        for link in links.iter().chain([&Span::sized(text.len(), 0)]) {
            while let Some(start) = next_start(text, Span::new(at, link.start)) {
                let (found, end) = self.step(text, start, above, &mut allowance).unwrap_or_default();
                masks.extend(found);
                at = end.max(start + 1);
            }
            at = at.max(link.end);
        }
        if masks.is_empty()
            && links.is_empty()
            && let Some(directive) = named::directive(text, self.choices)
        {
            return self.candidate(text, &directive, &mut allowance).unwrap_or_default().0;
        }
        masks
    }

    /// The masks for a line that is all the value of the name `above` it.
    pub(super) fn below_name(&mut self, line: &str, above: &str) -> Vec<Splice> {
        let Some(candidate) = named::of_line(line, above, self.choices) else { return Vec::new() };
        self.candidate(line, &candidate, &mut line.len()).unwrap_or_default().0
    }

    /// Looks at what may start at `at`. `None` if nothing does.
    fn step(&mut self, text: &str, at: usize, above: &str, allowance: &mut usize) -> Step {
        let (before, rest) = text.as_bytes().split_at(at);
        if rest[0] == b'@' {
            return self.go_login(text, at).or_else(|| self.email(text, at));
        }
        if matches!(rest[0], b':' | b'=')
            && let Some(step) = self.list_items(text, at, allowance)
        {
            return Some(step);
        }
        if MARKS.contains(&rest[0]) || ENDS_OF_ITEM.iter().any(|end| rest.starts_with(end.as_bytes())) {
            let candidate = named::at_mark(text, at, above, self.choices);
            let step = candidate.and_then(|candidate| self.candidate(text, &candidate, allowance));
            return if step.is_none() && rest[0] == b'=' { self.encoded_pair(text, at) } else { step };
        }
        let follows_escape = matches!(before, [.., b'\\', _] | [.., b'%', _, _]);
        if before.last().is_some_and(u8::is_ascii_alphanumeric) && !follows_escape {
            return None;
        }
        let starts_rest = |word: &&str| rest.starts_with(word.as_bytes());
        if let Some(keyword) = named::KEYWORDS.into_iter().find(starts_rest) {
            self.candidate(text, &named::after_keyword(text, Span::sized(at, keyword.len()))?, allowance)
        } else if let Some(scheme) = SCHEMES.into_iter().find(starts_rest) {
            self.after_scheme(text, at + scheme.len())
        } else if starts_rest(&PEM_START) {
            self.key_on_one_line(text, at)
        } else if starts_rest(&JWT_START) || tokens::prefixes().any(|prefix| starts_rest(&prefix)) {
            self.token(text, at)
        } else {
            None
        }
    }

    /// A value that stays is taken off the `allowance`. Past that, the rest of the text goes unread.
    fn candidate(&mut self, text: &str, candidate: &Candidate, allowance: &mut usize) -> Step {
        let Candidate { name, mut value, .. } = *candidate;
        let masks = match named::judge(candidate, text, self.choices) {
            Some(named::Masking::Login) => self.login(text, value),
            Some(named::Masking::Cookie) => self.mask(text, value, name, Sort::Cookie),
            Some(named::Masking::Header) => self.header(text, value, name)?,
            Some(named::Masking::Secret(known)) => {
                value = candidate.value_with_tail(text, known);
                let mut masks = self.named(text, value, name, known)?;
                if let Some(new) = named::new_value(text, value) {
                    masks.extend(self.named(text, new, name, known)?);
                    value.end = new.end;
                }
                masks
            }
            None if value.len() <= *allowance => {
                *allowance -= value.len();
                return None;
            }
            None => return Some((self.mask(text, Span::new(value.start, text.len()), "", Sort::Unread), text.len())),
        };
        // A bare value under a quoted name is JSON's, and the mask must be a string there.
        if let [mask] = &masks[..]
            && mask.range == value
            && text[..value.start].trim_end().ends_with("\":")
        {
            return Some((vec![Splice::new(value, format!("\"{}\"", mask.text))], value.end));
        }
        Some((masks, value.end))
    }

    /// The items of a list under a secret's name. `None` if they all stay.
    fn list_items(&mut self, text: &str, mark: usize, allowance: &mut usize) -> Step {
        let (mut masks, mut end) = (Vec::new(), mark);
        for item in named::in_list(text, mark, self.choices) {
            if item.value.start >= end
                && let Some((found, item_end)) = self.candidate(text, &item, allowance)
            {
                masks.extend(found);
                end = item_end;
            }
        }
        (!masks.is_empty()).then_some((masks, end))
    }

    /// A form's pair whose name is percent-encoded, as in `user%5Bpassword%5D=…`.
    fn encoded_pair(&mut self, text: &str, equals: usize) -> Step {
        let start = start_of_run(text, equals, |byte| byte.is_ascii_alphanumeric() || b"%_-.".contains(&byte));
        triplets(&text.as_bytes()[start..equals]).next()?;
        let name = unescape_text(&text[start..equals], false);
        let value = Span::sized(equals + 1, word_at(text, equals + 1, b"%_-.+*~!@$/").len());
        let masks = self.named(text, value, &name, outside_link(&name, value.of(text)))?;
        (!masks.is_empty()).then_some((masks, value.end))
    }

    /// What follows `Bearer` or `Basic`, unless that is a word.
    fn after_scheme(&mut self, text: &str, start: usize) -> Step {
        const BASE64_GROUP: usize = 4;
        let token = word_at(text, start, b"-_.+/=~").trim_end_matches('.');
        let is_padded = token.ends_with('=') && token.len().is_multiple_of(BASE64_GROUP);
        if !is_padded && !looks_generated(token) {
            return None;
        }
        let range = Span::sized(start, token.len());
        let sort = self.sort_of_credential(&text[..start], Sort::Token);
        let masks = self.mask(text, range, "", sort);
        // Where only passwords are looked for, it may yet hold one.
        (!masks.is_empty() || !self.is_for_passwords()).then_some((masks, range.end))
    }

    /// A token that says what it is, beside any punctuation.
    fn token(&mut self, text: &str, start: usize) -> Step {
        let word = word_at(text, start, b"-_.");
        // A dot may end the sentence, but an unsigned JWT ends in its own.
        let token = word.trim_end_matches('.');
        let range = Span::sized(start, token.len());
        let masks = if tokens::issued(token).is_none() && !self.is_jwt(token) && !self.is_jwt(word) {
            Vec::new()
        } else if self.is_for_passwords() {
            self.in_claims(text, range)
        } else {
            self.mask(text, range, "", Sort::Token)
        };
        Some((masks, range.end))
    }

    fn is_jwt(&mut self, word: &str) -> bool {
        matches!(self.unpack(word), Some(Ok((_, crate::layers::Format { holds: Holds::Token, .. }))))
    }

    /// The masks for what a JWT's claims hold.
    fn in_claims(&mut self, text: &str, token: Span) -> Vec<Splice> {
        let Some(claims) = token.split(text, b'.').nth(1) else { return Vec::new() };
        Splice::all_shifted(self.packed(claims.of(text), "").unwrap_or_default(), claims.start)
    }

    /// A private key whose line breaks have become spaces, as in a variable that was printed without quotes.
    fn key_on_one_line(&mut self, text: &str, at: usize) -> Step {
        const LONGEST_LABEL: usize = 40;
        let label = word_at(&text[..text.floor_char_boundary(at + LONGEST_LABEL)], at, b" ");
        let rest = text[at + label.len()..].strip_prefix("-----")?.trim_ascii_start();
        let start = text.len() - rest.len();
        let key = Span::sized(start, word_at(text, start, b"+/= ").trim_ascii_end().len());
        if !label.contains("PRIVATE KEY") || !looks_generated(word_at(text, start, b"+/=")) {
            return Some((Vec::new(), start));
        }
        Some((self.mask(text, key, "private_key", Sort::Named), key.end))
    }

    /// The password in Go's `user:password@tcp(host)`.
    fn go_login(&mut self, text: &str, at: usize) -> Step {
        if !text[at..].starts_with("@tcp(") && !text[at..].starts_with("@unix(") {
            return None;
        }
        let start = start_of_run(text, at, |byte| byte.is_ascii_graphic() && !b"\"'".contains(&byte));
        let password = Span::new(start + text[start..at].find(':')? + 1, at);
        Some((self.mask(text, password, "", Sort::Password), at))
    }

    /// An email address is listed, and masked only if the user wants that.
    fn email(&mut self, text: &str, at: usize) -> Step {
        let name = Sort::Email.name();
        if self.left.is_none() && !self.choices.masks(name) {
            return None;
        }
        let is_in_address = |byte: u8| byte.is_ascii_alphanumeric() || b"._%+-".contains(&byte);
        let domain = word_at(text, at + 1, b".-").trim_end_matches('.');
        let address = Span::new(start_of_run(text, at, is_in_address), at + 1 + domain.len());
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

/// The letters, digits and `marks` from `start` on.
fn word_at<'a>(text: &'a str, start: usize, marks: &[u8]) -> &'a str {
    let len = text[start..].bytes().take_while(|byte| byte.is_ascii_alphanumeric() || marks.contains(byte)).count();
    &text[start..start + len]
}

/// Where the run of ASCII bytes that ends at `end` starts.
fn start_of_run(text: &str, end: usize, is_in_run: fn(u8) -> bool) -> usize {
    const LONGEST: usize = 254;
    end - text[..end].bytes().rev().take(LONGEST).take_while(|&byte| is_in_run(byte)).count()
}
