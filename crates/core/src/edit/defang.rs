//! Makes links unclickable, and those that are nested in them too.

use super::{Note, parts_of};
use crate::diagnosis::paste::Paste;
use crate::document::{Holds, Passage};
use crate::finding::Code;
use crate::link::{self, Parts};
use crate::order::sort_by_offset;
use crate::text::{has, is_one_of};
use crate::view::View;
use crate::{Span, Splice, known, limits};

/// A host name with `[.]` for each dot.
pub(crate) fn host(name: &str) -> String {
    Splice::apply_all(name, &dots(name, Span::whole(name)))
}

/// A text that may be a link as a whole, even one without a scheme.
pub(crate) fn link(text: &str) -> String {
    match parts_of(text) {
        Some(parts) => Splice::apply_all(text, &splices(text, &parts, &mut Vec::new())),
        None => self::text(text),
    }
}

/// Any text, with the links in it defanged.
pub(crate) fn text(text: &str) -> String {
    Splice::apply_all(text, &nested(text, 0))
}

/// For each `scheme://` that is left in any field of `passage`, such as a user agent. Each note comes with its line.
pub(crate) fn other_links(passage: &Passage, notes: &mut Vec<(usize, Note)>) -> Vec<Splice> {
    let line_of = passage.line_numbers();
    passage.fields(&mut |field| {
        let text = field.view.text();
        // XML that gives this prefix another namespace does not parse.
        let is_reserved = field.place == "xmlns:xml";
        if is_reserved || matches!(field.holds, Holds::TooLong | Holds::RestOfTooLong) || !has(text, "://") {
            return Vec::new();
        }
        let splices = in_plain(text, false);
        if let Some(first) = splices.first() {
            notes.push((line_of(field.view.origin(first.range)), Note::DefangedOther));
        }
        splices
    })
}

pub(super) fn splices(text: &str, parts: &Parts, notes: &mut Vec<Note>) -> Vec<Splice> {
    let mut splices = Vec::new();
    if let Some(scheme) = parts.scheme
        && !Paste::examine(text).has(Code::DEFANGED)
    {
        splices.push(broken_scheme(text, scheme));
        notes.push(Note::BrokeScheme(scheme.of(text).to_owned()));
    }
    let own_dots = dots(text, parts.host.unwrap_or_default());
    if !own_dots.is_empty() {
        notes.push(Note::BracketedDots);
    }
    let mut inner = nested(text, parts.path.start);
    inner.extend(wrapped_host(text, parts));
    sort_by_offset(&mut inner, |splice| splice.range.start);
    inner.dedup();
    if !inner.is_empty() {
        notes.push(Note::DefangedNested);
    }
    [splices, own_dots, inner].concat()
}

fn broken_scheme(text: &str, scheme: Span) -> Splice {
    if is_one_of(scheme.of(text), &["http", "https"]) {
        Splice::new(Span::sized(scheme.start + 1, 2), "xx")
    } else {
        Splice::new(Span::sized(scheme.end, 1), "[:]")
    }
}

fn dots(text: &str, host: Span) -> Vec<Splice> {
    let places = host.of(text).match_indices('.').map(|(at, _)| host.start + at);
    places.filter(|&at| !text[..at].ends_with('[')).map(|at| Splice::new(Span::sized(at, 1), "[.]")).collect()
}

/// A wrapper's own spelling may hide a link's slashes, and still show its host.
fn wrapped_host(text: &str, parts: &Parts) -> Vec<Splice> {
    let Some(target) = known::wrappers(text, parts).map_while(|wrapped| wrapped.target).last() else {
        return Vec::new();
    };
    let host = link::split(&target).and_then(|inner| inner.host).unwrap_or_default().of(&target);
    let places = text.match_indices(host).filter(|&(at, _)| !host.is_empty() && at >= parts.path.start);
    places.flat_map(|(at, _)| dots(text, Span::sized(at, host.len()))).collect()
}

/// For the links that stand in `text` from an offset on, however often they are encoded. The marks are written as they
/// are, for a reader to see, and a dot that is escaped needs none.
fn nested(text: &str, from: usize) -> Vec<Splice> {
    let typed = View::of(text);
    let rest = typed.part(Span::new(from, text.len()), crate::view::Spelling::Verbatim);
    in_decoded(&rest, text, limits::LAYERS)
}

fn in_decoded(view: &View, typed: &str, layers_left: usize) -> Vec<Splice> {
    let text = view.text();
    if layers_left > 0 && text.contains('%') {
        let decoded = view.percent_decoded(Span::whole(text), false);
        if decoded.text() != text {
            return in_decoded(&decoded, typed, layers_left - 1);
        }
    }
    let as_typed = |splice: Splice| {
        let range = view.origin(splice.range);
        (range.of(typed) == splice.range.of(text)).then(|| Splice::new(range, splice.text))
    };
    in_plain(text, true).into_iter().filter_map(as_typed).collect()
}

/// Whether `word` ends in a scheme that is defanged already. Other letters may run into it, as the `n` of `\n` does.
fn is_broken(word: &str) -> bool {
    let word = word.trim_suffix(['s', 'S']);
    word[word.len().saturating_sub("hxxp".len())..].eq_ignore_ascii_case("hxxp")
}

/// For each `scheme://`, and if it `takes_www`, for each host that starts with `www.` too.
fn in_plain(text: &str, takes_www: bool) -> Vec<Splice> {
    let (mut splices, mut word_start) = (Vec::new(), 0);
    let mut at = 0;
    while let Some(character) = text[at..].chars().next() {
        let word = Span::new(word_start, at);
        let follows_scheme = || text[..at].ends_with(|last: char| last.is_ascii_alphanumeric());
        let host_start = if text[at..].starts_with("://") && follows_scheme() {
            if !is_broken(word.of(text)) {
                splices.push(broken_scheme(text, word));
            }
            Some(at + "://".len())
        } else {
            (takes_www && character == '.' && word.of(text).eq_ignore_ascii_case("www")).then_some(at)
        };
        at += character.len_utf8();
        if let Some(start) = host_start {
            let is_in_authority = |character: char| character.is_alphanumeric() || "-_.@:[]".contains(character);
            let rest = &text[start..];
            let authority = rest[..rest.find(|character| !is_in_authority(character)).unwrap_or(rest.len())]
                .trim_end_matches(['.', ':']);
            // In `jdbc://a:ldap://b`, what seems to end the authority is the next link's scheme.
            let is_before_link = rest[authority.len()..].starts_with("://");
            let authority = if is_before_link {
                authority.trim_end_matches(|last: char| last.is_ascii_alphabetic())
            } else {
                authority
            };
            splices.extend(dots(text, Span::sized(start, authority.len())));
            at = at.max(start + authority.len());
        }
        if !character.is_ascii_alphabetic() {
            word_start = at;
        }
    }
    splices
}
