//! Where the links of a line end, so that a change to them takes none of the text around them.

use super::is_wrapped_link;
use super::surroundings::{link_length, locate, trailing_punctuation};
use crate::Span;
use crate::link::{self, Form, Parts};
use crate::text::words;

/// Plain spaces may be part of a link that starts a line, or may end it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spaces {
    /// As a browser has it. Right for a change that removes nothing.
    Belong,
    /// Unless the link plainly goes on after them. Right for a change that would take what follows with a last value.
    End,
}

/// The first link of `text`, or all of it if there is none, then each whole link after that.
pub(crate) fn link_ranges(text: &str, spaces: Spaces) -> Vec<Span> {
    let first = first_link(text, spaces);
    let later =
        words(&text[first.end..]).map(|word| word.shifted(first.end)).filter(|word| word.of(text).contains("://"));
    [first].into_iter().chain(later.map(|word| link_in_word(text, word))).collect()
}

/// A word of `text` without what stands around its link.
pub(crate) fn link_in_word(text: &str, word: Span) -> Span {
    let link = locate(word.of(text)).0.shifted(word.start);
    Span::sized(
        link.start,
        link_length(&text[text.floor_char_boundary(link.start.saturating_sub(1))..link.start], link.of(text)),
    )
}

pub(crate) fn first_link(text: &str, spaces: Spaces) -> Span {
    let (located, around) = locate(text);
    if !around.is_empty() {
        return located;
    }
    let has_gaps = located.of(text).contains(char::is_whitespace);
    let is_content = |parts: &Parts| parts.is_verbatim() || parts.has_scheme(text, &["data", "javascript"]);
    let Some(parts) = has_gaps.then(|| link::split(text)).flatten().filter(|parts| !is_content(parts)) else {
        return Span::whole(text);
    };
    if located.of(text).contains(['\r', '\n']) && is_wrapped_link(text) {
        return Span::whole(text);
    }
    let mut words = located.split(text, b' ').filter(|word| !word.is_empty());
    let mut end = words.next().unwrap_or(located).end;
    for word in words.take_while(|word| !link::is_whole_link(word.of(text).trim_start_matches(['"', '\'', '<', '(']))) {
        if spaces == Spaces::Belong || parts.form == Form::Query || goes_on(text, &parts, word) {
            end = word.end;
        }
    }
    let link = &text[located.start..end];
    let link = Span::sized(located.start, link.find(['\t', '\r', '\n']).unwrap_or(link.len()));
    if link == located {
        Span::whole(text)
    } else {
        Span::new(link.start, link.end - trailing_punctuation(link.of(text)))
    }
}

/// Whether `word` holds the next delimiter of the link before it.
fn goes_on(text: &str, parts: &Parts, word: Span) -> bool {
    let typed = word.of(text);
    let Some(at) = typed.find(['&', '?', '@', '=']) else { return false };
    let is_in_query = parts.query.is_some_and(|query| query.start <= word.start);
    match typed.as_bytes()[at] {
        b'&' => is_in_query && typed[at..].contains('='),
        b'?' => !is_in_query && typed[at..].contains('='),
        b'@' => parts.password.is_some_and(|password| password.end == word.start + at),
        _ => false,
    }
}
