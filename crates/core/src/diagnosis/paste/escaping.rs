//! Escapes of the language that a link was copied out of.

use super::{Damage, replacements};
use crate::finding::{Code, kinds};
use crate::percent::is_doubled;
use crate::text::{has_any, quote, starts_with_ignoring_case};
use crate::view::escapes::{self, Meaning};
use crate::{Span, Splice};

kinds! {
    HTML_ENTITY, "html-entity", Warning, "HTML entity",
    "The link was copied from HTML source, where `&` is written `&amp;`. If you use it like this, the server gets \
     names that start with `amp;`.";
    JSON_ESCAPES, "json-escapes", Warning, "JSON escapes",
    "The link was copied from a string in JSON, JavaScript or a log, where `&` may be written `\\u0026`, `/` as \
     `\\/` and `\"` as `\\x22`.";
    SHELL_ESCAPES, "shell-escapes", Warning, "shell escapes",
    "A shell put backslashes (or `^` on Windows) before `?`, `=` and `&`, or cron before `%`. They are not part of the \
     link.";
    DOUBLED_PERCENT, "doubled-percent", Warning, "doubled %",
    "The link was copied from a batch file, a systemd unit or Python's settings files, where `%` is written `%%`.";
}

/// Only whole entities count: `&region` and `&copy` are parameter names.
pub(super) fn html(text: &str, link: Span) -> Option<Damage> {
    let typed = link.of(text);
    let entities = typed.match_indices('&').filter_map(|(at, _)| {
        let (mut len, mut character) = (1, '&');
        while character == '&'
            && let Some((more, found)) = entity(&typed[at + len..])
        {
            (len, character) = (len + more, found);
        }
        (len > 1).then(|| Splice::new(Span::sized(link.start + at, len), character))
    });
    let splices: Vec<Splice> = entities.collect();
    let first = splices.first()?;
    let outcome = if first.range.of(text).starts_with("&#") {
        "the link ends at its #"
    } else {
        "the next name starts with amp;"
    };
    let message = format!("{} came from HTML source: as pasted, {outcome}.", quote(first.range.of(text)));
    let hides_link = splices.iter().any(|splice| splice.text == "/" || splice.text == ":");
    Damage::new(Code::HTML_ENTITY, "Undo the HTML escapes", message, splices)
        .map(|damage| Damage { hides_link, ..damage })
}

/// The length and the character of the entity whose `&` stood just before `text`.
fn entity(text: &str) -> Option<(usize, char)> {
    const LONGEST: usize = 8;
    if let Some(name) = ["amp;", "amp%3B"].into_iter().find(|name| starts_with_ignoring_case(text, name)) {
        return Some((name.len(), '&'));
    }
    match (escapes::ENTITY.read)(&format!("&#{}", text[..text.floor_char_boundary(LONGEST)].strip_prefix('#')?))? {
        (len, Meaning::Character(character)) if character.is_ascii_punctuation() => Some((len - 1, character)),
        _ => None,
    }
}

pub(super) fn json(text: &str, link: Span) -> Option<Damage> {
    let typed = link.of(text);
    let mut splices = Vec::new();
    let mut at = 0;
    while let Some(start) = typed[at..].find('\\').map(|len| at + len) {
        let Some((len, meaning)) = (escapes::ANY_BACKSLASH.read)(&typed[start..]) else {
            at = start + 1;
            continue;
        };
        at = start + len;
        // Before other marks, a backslash is a shell's.
        if typed[start..at].trim_start_matches('\\').starts_with(['/', 'u', 'x']) {
            splices.push(Splice::new(Span::new(start, at).shifted(link.start), meaning.text()));
        }
    }
    // JSON escapes every slash or none. Among plain slashes, `\/` is a pattern in a value or a trick in a host.
    if splices.iter().filter(|splice| splice.text == "/").count() < typed.matches('/').count() {
        splices.retain(|splice| !splice.range.of(text).ends_with('/'));
    }
    let first = splices.first()?;
    let message = format!(
        "{} is a JSON or log escape for {}, and servers do not read it.",
        quote(first.range.of(text)),
        quote(&first.text)
    );
    let hides_link = ["/", ":", "\""].contains(&first.text.as_str());
    Damage::new(Code::JSON_ESCAPES, "Undo the JSON escapes", message, splices)
        .map(|damage| Damage { hides_link, ..damage })
}

pub(super) fn shell(text: &str, link: Span) -> Option<Damage> {
    let typed = link.of(text);
    if !has_any(typed, b"\\^") {
        return None;
    }
    // A shell escapes all of a kind. One escape among plain ones is part of a value.
    let all_escaped = |escape: char, mark: char| {
        let mut marks = typed.match_indices(mark).peekable();
        marks.peek().is_some() && marks.all(|(at, _)| typed[..at].ends_with(escape))
    };
    let (escape, marks) = if all_escaped('\\', '?') || all_escaped('\\', '&') || all_escaped('\\', '%') {
        ('\\', "?&=#!()[]{}*;$~|%")
    } else if all_escaped('^', '&') || all_escaped('^', '%') {
        ('^', "&%?=")
    } else {
        return None;
    };
    let mut spellings: Vec<(String, String)> =
        marks.matches(|mark| typed.contains(mark)).map(|mark| (format!("{escape}{mark}"), mark.to_owned())).collect();
    // Browsers write a second caret after a `%`, so that cmd finds no variable's name.
    spellings.insert(0, ("^%^".to_owned(), "%".to_owned()));
    let spellings: Vec<(&str, &str)> = spellings.iter().map(|(from, to)| (from.as_str(), to.as_str())).collect();
    let message =
        format!("Each {} here is shell quoting: as pasted, it becomes part of the link.", quote(&escape.to_string()));
    let damage =
        Damage::new(Code::SHELL_ESCAPES, "Undo the shell quoting", message, replacements(text, link, &spellings))?;
    // A value may well end in a caret.
    Some(Damage { guess: escape == '^' && !typed.contains("^%"), ..damage })
}

pub(super) fn doubled(text: &str, link: Span) -> Option<Damage> {
    if !is_doubled(link.of(text)) {
        return None;
    }
    let message = "Each `%` here is written twice, as in a settings or batch file: as pasted, the escapes do not work.";
    Damage::new(Code::DOUBLED_PERCENT, "Write each % once", message, replacements(text, link, &[("%%", "%")]))
        .map(Damage::hiding_link)
}
