//! Quotes, brackets and punctuation that came along with a link.

use super::{Damage, is_wrapped_link};
use crate::finding::{Code, Collector, Fix, kinds};
use crate::link::{self, Form, Parts};
use crate::text::{code_point, invisible, is_one_of, quote};
use crate::{Span, Splice};

kinds! {
    SURROUNDING_TEXT, "surrounding-text", Warning, "text around the link",
    "There are quotes or brackets around the link. The breakdown shows the link alone.";
    TRAILING_PUNCTUATION, "trailing-punctuation", Warning, "ends in punctuation",
    "The link ends in a mark that may belong to the sentence around it. The server gets the mark too.";
    TRUNCATED, "truncated", Warning, "cut short",
    "The link ends in `…` or `...`, so it was probably shortened for display. Copy the link's address, not its text.";
}

const BRACKETS: [(char, char); 11] = [
    ('"', '"'),
    ('\'', '\''),
    ('`', '`'),
    ('<', '>'),
    ('(', ')'),
    ('[', ']'),
    ('“', '”'),
    ('‘', '’'),
    ('«', '»'),
    ('「', '」'),
    ('（', '）'),
];
const SENTENCE_MARKS: [char; 8] = ['.', ',', ';', ':', '!', '。', '，', '…'];
/// A name that ends in one of these takes a full stop of its own.
const ABBREVIATIONS: &[&str] = &["inc", "ltd", "co", "corp", "jr", "sr", "etc", "bros"];

/// The range of the link in `text`, and the damage that what encloses it does.
pub(super) fn locate(text: &str) -> (Span, Option<Damage>) {
    let whole = Span::within(text, text.trim_ascii());
    let typed = whole.of(text);
    if typed.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '/') {
        return (whole, None);
    }
    let visible = typed.trim_start_matches(|character| invisible::describe(character).is_some());
    if let Some((_, character, invisible)) = invisible::find(&typed[..typed.len() - visible.len()]).next() {
        let (code, name) = (code_point(character), invisible.name);
        let message = format!("An invisible character, {code} {name}, is before the link, so programs refuse it.");
        let link = Span::new(whole.end - visible.len(), whole.end);
        let splices = vec![Splice::remove(Span::new(whole.start, link.start))];
        return (link, Damage::new(Code::INVISIBLE, "Remove it", message, splices).map(Damage::hiding_link));
    }
    let is_reply = typed.starts_with('>') && typed.contains(['\r', '\n']) && is_wrapped_link(typed);
    let quoted = || Span::within(typed, typed.trim_start_matches(['>', ' ']));
    let link = if is_reply { Some(quoted()) } else { inside_brackets(typed) };
    let Some(link) = link else { return (whole, None) };
    let link = link.shifted(whole.start);
    let around = [Span::new(whole.start, link.start), Span::new(link.end, whole.end)]
        .into_iter()
        .filter(|span| !span.is_empty());
    let shown: Vec<String> = around.clone().map(|span| quote(span.of(text))).collect();
    let message =
        format!("{} {} not part of the link.", shown.join(" and "), if shown.len() == 1 { "is" } else { "are" });
    let damage =
        Damage::new(Code::SURROUNDING_TEXT, "Keep only the link", message, around.map(Splice::remove).collect());
    (link, damage.map(Damage::hiding_link))
}

/// What stands between the brackets or quotes that `text` starts with and their partners, which may be missing.
fn inside_brackets(text: &str) -> Option<Span> {
    const MOST_BRACKETS: usize = 4;
    let mut inner = Span::whole(text);
    for _ in 0..MOST_BRACKETS {
        let Some(&(open, close)) = BRACKETS.iter().find(|(open, _)| inner.of(text).starts_with(*open)) else { break };
        inner.start += open.len_utf8();
        if let Some(enclosed) = inner.of(text).trim_end_matches(SENTENCE_MARKS).strip_suffix(close) {
            inner.end = inner.start + enclosed.len();
        } else if let Some(enclosed) = inner.of(text).strip_suffix(");").and_then(|call| call.strip_suffix(close)) {
            // The end of a call came along.
            inner.end = inner.start + enclosed.len();
        } else if inner.of(text).contains(close) {
            return None;
        }
    }
    (inner.start > 0).then_some(inner)
}

/// Whether `line` is one link in quotes or brackets, and nothing else.
pub(crate) fn is_enclosed_link(line: &str) -> bool {
    let line = line.trim_ascii();
    let Some(inner) = inside_brackets(line).map(|inner| inner.of(line)) else { return false };
    // These are a table's cells, Markdown's link or Slack's, a list's item, and a section of settings.
    let is_notation = inner.contains(['"', '<', '>', '|']) || inner.contains("](") || line.ends_with(',');
    let is_link = || {
        link::split(inner).is_some_and(|parts| {
            parts.special && (parts.scheme.is_some() || inner.contains('?') || inner.starts_with("www."))
        })
    };
    !is_notation
        && !inner.contains(char::is_whitespace)
        && (link::is_whole_link(inner) || is_link() || super::hides_whole_link(inner))
}

/// The length of the sentence marks, and of the closing brackets without an opening one, that `link` ends in.
pub(crate) fn trailing_punctuation(link: &str) -> usize {
    if link.ends_with(|last: char| last.is_alphanumeric() || last == '/') {
        return 0;
    }
    let mut unopened = BRACKETS.map(|(open, close)| {
        let count = |mark| link.matches(mark).count();
        (close, if open == close { count(close) % 2 } else { count(close).saturating_sub(count(open)) })
    });
    let mut len = 0;
    for character in link.chars().rev() {
        match unopened.iter_mut().find(|(close, left)| *close == character && *left > 0) {
            Some((_, left)) => *left -= 1,
            None if SENTENCE_MARKS.contains(&character) => {}
            None => break,
        }
        len += character.len_utf8();
    }
    len
}

/// For a text that starts with its link, where a last mark may or may not belong to it.
pub(crate) fn check_trailing_punctuation(text: &str, parts: &Parts, ends_in_prose: bool, findings: &mut Collector) {
    let link = parts.whole.of(text);
    if !parts.special
        || !matches!(parts.form, Form::Absolute | Form::AssumedScheme)
        || link.ends_with(char::is_alphanumeric)
    {
        return;
    }
    let place = Span::new(parts.whole.end - trailing_punctuation(link), parts.whole.end);
    // A text fragment quotes the page.
    let ends_in_prose = ends_in_prose || parts.fragment.is_some_and(|fragment| fragment.of(text).contains(":~:"));
    if !ends_in_prose && (place.of(text).starts_with('…') || place.of(text).starts_with("...")) {
        findings.add(Code::TRUNCATED, place, None, || {
            "The link ends in three dots: it was probably cut short. Copy the full address.".to_owned()
        });
    } else if !is_own_punctuation(text, parts, place, ends_in_prose) {
        findings.add(Code::TRAILING_PUNCTUATION, place, Some(Fix::guess("Remove it", [Splice::remove(place)])), || {
            format!(
                "The link ends in {}, which may belong to the text around it; the server gets it too.",
                quote(place.of(text))
            )
        });
    }
}

/// Whether the marks at `place`, which end the link, most likely belong to it.
fn is_own_punctuation(text: &str, parts: &Parts, place: Span, ends_in_prose: bool) -> bool {
    let before = &text[..place.start];
    match place.of(text) {
        "" => true,
        "." => ends_in_prose || before.ends_with('/') || ends_in_abbreviation(before),
        ".." | ":" => before.ends_with('/') || place.start <= parts.authority.unwrap_or_default().end,
        // A wiki's path is an article's title.
        "!" => ends_in_prose || parts.path.of(text).starts_with("/wiki/"),
        _ => false,
    }
}

/// `Acme_Inc` or `D.C`.
fn ends_in_abbreviation(text: &str) -> bool {
    let last_word = text.rsplit(|character: char| !character.is_alphanumeric()).next().unwrap_or_default();
    is_one_of(last_word, ABBREVIATIONS) || (last_word.len() == 1 && text[..text.len() - 1].ends_with('.'))
}
