//! Finds a link among the quotes, brackets and words around it.

use super::{Damage, defang, is_wrapped_link};
use crate::finding::{Code, Collector, Fix, kinds};
use crate::link::{self, Form, Parts};
use crate::text::{code_point, invisible, is_digits, is_one_of, quote};
use crate::{Span, Splice};

kinds! {
    SURROUNDING_TEXT, "surrounding-text", Warning, "text around the link",
    "Quotes, brackets or other text stand around the link. The breakdown shows the link alone.";
    TRAILING_PUNCTUATION, "trailing-punctuation", Warning, "ends in punctuation",
    "The link ends in a mark that may belong to the sentence around it. The server gets the mark too.";
    TRUNCATED, "truncated", Warning, "cut short",
    "The link ends in an ellipsis, so it was probably shortened for display. Copy the link's address rather than its \
     text.";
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

/// The range of the link in `text`, and the damage that what stands around it does.
pub(super) fn locate(text: &str) -> (Span, Vec<Damage>) {
    let whole = Span::sized(text.len() - text.trim_ascii_start().len(), text.trim_ascii().len());
    let typed = whole.of(text);
    let Some(start) = link_start(typed).filter(|&start| start > 0) else { return (whole, Vec::new()) };
    let before = &typed[..start];
    let mut hidden = invisible::find(before);
    if before.chars().all(|character| invisible::describe(character).is_some()) {
        let (code, name) =
            hidden.next().map(|(_, character, invisible)| (code_point(character), invisible.name)).unwrap_or_default();
        let message = format!("An invisible character, {code} {name}, stands before the link, so parsers refuse it.");
        let damage =
            Damage::new(Code::INVISIBLE, "Remove it", message, vec![Splice::remove(Span::sized(whole.start, start))]);
        return (Span::new(whole.start + start, whole.end), damage.map(Damage::hiding_link).into_iter().collect());
    }
    let is_reply = before.trim_matches(['>', ' ']).is_empty() && typed.contains(['\r', '\n']) && is_wrapped_link(typed);
    let link = Span::sized(
        whole.start + start,
        if is_reply { typed.len() - start } else { link_length(before, &typed[start..]) },
    );
    let around = [Span::new(whole.start, link.start), Span::new(link.end, whole.end)];
    let shown: Vec<String> = around.iter().filter(|span| !span.is_empty()).map(|span| quote(span.of(text))).collect();
    let has_words = around.iter().any(|span| span.of(text).contains(char::is_alphanumeric));
    // A list's bullet or comma is not part of the link either, but is no damage.
    let is_item = (before.starts_with(['-', '*']) && before.contains(' '))
        || typed.ends_with(',')
        || (whole.start > 1 && before == "\"");
    let message = match has_words {
        true => "Other text stands around the link.".to_owned(),
        false => {
            format!("{} {} not part of the link.", shown.join(" and "), if shown.len() == 1 { "is" } else { "are" })
        }
    };
    let splices = around.into_iter().filter(|span| !span.is_empty()).map(Splice::remove).collect();
    let damage = Damage::new(Code::SURROUNDING_TEXT, "Keep only the link", message, splices);
    (link, damage.map(|damage| Damage { guess: has_words || is_item, ..damage.hiding_link() }).into_iter().collect())
}

/// Where the first `scheme://` starts, even a defanged or JSON-escaped one.
pub(super) fn whole_link_start(text: &str) -> Option<usize> {
    let is_separator =
        |&(at, _): &(usize, &str)| ["//", "\\/\\/", "]//"].iter().any(|after| text[at + 1..].starts_with(after));
    text.match_indices(':').filter(is_separator).find_map(|(colon, _)| {
        let before = text[..colon].strip_suffix('[').unwrap_or(&text[..colon]);
        let word =
            before.trim_end_matches(|character: char| character.is_ascii_alphanumeric() || character == '+').len();
        let start = word + before[word..].find(|character: char| character.is_ascii_alphabetic())?;
        Some(text[..start].strip_suffix("jdbc:").map_or(start, str::len))
    })
}

fn link_start(text: &str) -> Option<usize> {
    if link::is_whole_link(text) || defang::scheme(text).is_some() {
        return Some(0);
    }
    // `DATABASE_URL=postgres://…` is a setting, not a form.
    let setting =
        text.split_once('=').filter(|(name, _)| name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_'));
    let is_setting = setting.is_some_and(|(_, value)| whole_link_start(value).is_some_and(|at| at <= 1));
    let is_enclosed = |character: char| {
        BRACKETS.iter().any(|&(open, _)| open == character) || invisible::describe(character).is_some()
    };
    let inner = text.trim_start_matches(is_enclosed);
    let opening = text.len() - inner.len();
    let starts_link = |rest: &str, before: &str| link::split(&rest[..link_length(before, rest)]).is_some();
    let is_labelled = |parts: Parts| {
        parts.has_opaque_path(text)
            && parts.path.of(text).starts_with("http")
            && parts.has_scheme(text, &["url", "location"])
    };
    if !is_setting
        && link::split(text).is_some_and(|parts| !is_labelled(parts) && (opening == 0 || text.starts_with('[')))
    {
        return Some(0);
    }
    let request = ["GET /", "POST /", "PUT /", "PATCH /", "DELETE /", "HEAD /", "OPTIONS /"];
    let request_path = request.iter().find_map(|method| Some(text.find(method)? + method.len() - 1));
    let is_markdown = text.starts_with('[') && text.contains("](");
    let enclosed = (opening > 0 && !is_markdown && starts_link(inner, &text[..opening])).then_some(opening);
    let markdown = text.find("](").filter(|_| is_markdown).map(|at| at + 2);
    let first = [request_path, whole_link_start(text)].into_iter().flatten().min();
    markdown.or(enclosed).or(first).or_else(|| text.find("mailto:"))
}

/// How much of `rest` is the link, given the text `before` it.
pub(super) fn link_length(before: &str, rest: &str) -> usize {
    let bracket = BRACKETS.iter().find(|(open, _)| before.ends_with(*open));
    if let Some(&(open, close)) = bracket {
        let mut depth = 0_usize;
        let closes = |&(at, character): &(usize, char)| {
            depth += usize::from(character == open && open != close);
            // An apostrophe inside a word closes nothing.
            let is_inner = close == '\'' && rest[at + character.len_utf8()..].starts_with(char::is_alphanumeric);
            character == close && !is_inner && depth.checked_sub(1).map(|less| depth = less).is_none()
        };
        if let Some((at, _)) = rest.char_indices().find(closes) {
            return before_label(before_escaped_break(rest[..at].trim_end_matches('\\')), open).len();
        }
    }
    if before.chars().all(|character| invisible::describe(character).is_some()) {
        return rest.len();
    }
    let last = before.chars().next_back().unwrap_or_default();
    // What sets a link off ends it too: a column's separator, Markdown's stars, or a script that has no spaces.
    let mut braces = 0_usize;
    let ends = |character: char| {
        // JSON in a value has quotes of its own.
        braces = (braces + usize::from(character == '{')).saturating_sub(usize::from(character == '}'));
        character.is_whitespace()
            || "<>。、，".contains(character)
            || (character == '"' && braces == 0)
            || (character == last && ",;|*".contains(last))
            || (!character.is_ascii() && last >= '\u{2e80}')
    };
    let word = before_escaped_break(&rest[..rest.find(ends).unwrap_or(rest.len())]).trim_end_matches(['\\', '?']);
    word.len() - trailing_punctuation(word)
}

/// Brackets may hold more than the link: Slack's `|label`, Markdown's title, or a stack trace's line and column.
fn before_label(link: &str, bracket: char) -> &str {
    let without_number =
        |link| str::rsplit_once(link, ':').filter(|(_, number)| is_digits(number)).map(|(link, _)| link);
    let shorter = match bracket {
        '<' => link.split_once('|').map(|(link, _)| link),
        '(' => link.split_once(" \"").map(|(link, _)| link).or_else(|| without_number(link).and_then(without_number)),
        _ => None,
    };
    shorter.unwrap_or(link)
}

/// In a quoted string, `\n` stands for the white space that ends a link.
fn before_escaped_break(link: &str) -> &str {
    let from = link.find('/').unwrap_or(link.len());
    let is_break = |&at: &usize| at > from && link[at + 1..].starts_with(['n', 'r', 't']);
    &link[..link.match_indices('\\').map(|(at, _)| at).find(is_break).unwrap_or(link.len())]
}

/// The length of the sentence marks, and of the closing brackets without an opening one, that `link` ends in.
pub(super) fn trailing_punctuation(link: &str) -> usize {
    let mut unopened = BRACKETS.map(|(open, close)| {
        let count = |mark| if link.ends_with(char::is_alphanumeric) { 0 } else { link.matches(mark).count() };
        (close, if open == close { count(close) % 2 } else { count(close).saturating_sub(count(open)) })
    });
    let is_trailing = |character: &char| match unopened.iter_mut().find(|(close, left)| close == character && *left > 0)
    {
        Some((_, left)) => {
            *left -= 1;
            true
        }
        None => SENTENCE_MARKS.contains(character),
    };
    link.chars().rev().take_while(is_trailing).map(char::len_utf8).sum()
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
    let kept = &text[..place.start];
    let last_word = kept.rsplit(|character: char| !character.is_alphanumeric()).next().unwrap_or_default();
    let is_abbreviation =
        is_one_of(last_word, ABBREVIATIONS) || (last_word.len() == 1 && kept[..kept.len() - 1].ends_with('.'));
    let is_title = parts.path.of(text).starts_with("/wiki/") && place.of(text) == "!";
    // A text fragment quotes the page.
    let ends_in_prose = ends_in_prose || parts.fragment.is_some_and(|fragment| fragment.of(text).contains(":~:"));
    let is_own = match place.of(text) {
        "." => is_abbreviation || kept.ends_with('/') || ends_in_prose,
        ".." | ":" => kept.ends_with('/') || place.start <= parts.authority.unwrap_or_default().end,
        marks => marks.is_empty() || is_title || (ends_in_prose && marks == "!"),
    };
    if !ends_in_prose && (place.of(text).starts_with('…') || place.of(text).starts_with("...")) {
        findings.add(Code::TRUNCATED, place, None, || {
            "The link ends in an ellipsis: it was probably cut short, and the rest is lost.".to_owned()
        });
    } else if !is_own {
        findings.add(Code::TRAILING_PUNCTUATION, place, Some(Fix::guess("Remove it", [Splice::remove(place)])), || {
            format!(
                "The link ends in {}, which may belong to the text around it; the server gets it too.",
                quote(place.of(text))
            )
        });
    }
}
