//! Where the links of a line end, so that a change to them takes none of the text around them.

use super::surroundings::{link_length, locate, trailing_punctuation};
use super::{Paste, is_wrapped_link};
use crate::Span;
use crate::known::{Role, Setting, is_password};
use crate::link::{self, Form, Parts, Table};
use crate::text::{until, words};

/// Where it is in doubt whether words or columns after a link are part of its last value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Doubt {
    /// They are if they plausibly can be. Right for a change that is meant for that value, or removes nothing.
    Include,
    /// They are not. Right for a change that would take them away unasked.
    Exclude,
}

pub fn holds_link(line: &str) -> bool {
    link::split(line).is_some() || {
        let paste = Paste::examine(line);
        paste.hides_link() && link::split(&paste.cleaned(line).text).is_some()
    }
}

/// The main link of `text`, or all of it if there is none, and each other whole link.
pub(crate) fn link_ranges(text: &str, doubt: Doubt) -> Vec<Span> {
    let main = first_link(text, doubt);
    let others = |stretch: Span| {
        let words = words(stretch.of(text)).map(move |word| word.shifted(stretch.start));
        words.filter(|word| word.of(text).contains("://")).map(|word| link_in_word(text, word))
    };
    others(Span::new(0, main.start)).chain([main]).chain(others(Span::new(main.end, text.len()))).collect()
}

/// What to say of a change that `takes_end` of a `link` that [`Doubt::Exclude`] may have cut short.
pub(crate) fn doubtful_end(text: &str, link: Span, takes_end: bool) -> Option<String> {
    let is_doubtful = takes_end && link.start == 0 && text[link.end..].starts_with([' ', ',']);
    is_doubtful.then(|| "Kept what follows a raw space or comma, as it may be no part of the link".to_owned())
}

/// A word of `text` without what stands around its link.
pub(crate) fn link_in_word(text: &str, word: Span) -> Span {
    let link = locate(word.of(text)).0.shifted(word.start);
    Span::sized(
        link.start,
        link_length(&text[text.floor_char_boundary(link.start.saturating_sub(1))..link.start], link.of(text)),
    )
}

pub(crate) fn first_link(text: &str, doubt: Doubt) -> Span {
    let (located, around) = locate(text);
    if !around.is_empty() {
        return located;
    }
    let typed = located.of(text);
    let may_end_early = typed.contains(|character: char| character.is_whitespace() || ",<".contains(character));
    let is_content = |parts: &Parts| parts.is_verbatim() || parts.has_scheme(text, &["data", "javascript"]);
    let parts = may_end_early.then(|| link::split(text)).flatten().filter(|parts| !is_content(parts));
    let Some(parts) = parts.filter(|_| !typed.contains(['\r', '\n']) || !is_wrapped_link(text)) else {
        return Span::whole(text);
    };
    let line = Span::new(located.start, until(&text[..located.end], located.start, b"\t\r\n"));
    let mut link = Span::new(line.start, end_among_words(text, &parts, line, doubt));
    if doubt == Doubt::Exclude {
        link.end = link.start + end_among_columns(link.of(text));
    }
    if link == located {
        Span::whole(text)
    } else {
        Span::new(link.start, link.end - trailing_punctuation(link.of(text)))
    }
}

fn end_among_words(text: &str, parts: &Parts, line: Span, doubt: Doubt) -> usize {
    let starts_link = |word: &Span| link::is_whole_link(word.of(text).trim_start_matches(['"', '\'', '<', '(']));
    let mut words = line.split(text, b' ').filter(|word| !word.is_empty());
    let mut sure = words.next().unwrap_or(line).end;
    let (mut last, mut doubtful) = (sure, 0);
    for word in words.take_while(|word| !starts_link(word)) {
        (last, doubtful) = (word.end, doubtful + 1);
        if parts.form == Form::Query || goes_on(text, parts, word) {
            (sure, doubtful) = (last, 0);
        }
    }
    let last_pair = parts.pairs(text, Table::Query).take_while(|pair| pair.whole.start < sure).last();
    let name = last_pair.map_or("", |pair| pair.name.of(text));
    let is_free_text = || Setting::new(text, parts).look_up(name, "").is(Role::Search);
    if is_password(name) || (doubt == Doubt::Include && (doubtful == 1 || is_free_text())) { last } else { sure }
}

/// Before a comma in the last value, unless that is a password, or before another link in a column or in brackets.
fn end_among_columns(link: &str) -> usize {
    let other = link.match_indices([',', '<']).map(|(at, _)| at).find(|&at| link::is_whole_link(&link[at + 1..]));
    // A list of links in one value is followed by the next pair.
    let other = other.filter(|&at| !link[until(link, at, b"?&")..].starts_with('&'));
    let link = &link[..other.unwrap_or(link.len())];
    let last = link::split(link)
        .and_then(|parts| parts.pairs(link, Table::Query).chain(parts.pairs(link, Table::Fragment)).last());
    let value = last.filter(|last| !is_password(last.name.of(link))).and_then(|last| last.value);
    // With further names after the commas it is a list of its own, as in a signature's `t=1,v1=ab`.
    let columns =
        value.filter(|value| !value.of(link).starts_with(['{', '['])).map(|value| until(link, value.start, b","));
    columns.filter(|&at| !link[at..].contains('=')).unwrap_or(link.len())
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
