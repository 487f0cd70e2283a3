//! Lists of parameters that are not cut, or not read, as their writer thought.

use std::collections::HashMap;

use crate::finding::{Code, Collector, Fix, kinds};
use crate::link::{Form, Pair, Parts, Syntax};
use crate::report::Parameter;
use crate::text::{after_last, counted, quote, until};
use crate::{Span, Splice};

kinds! {
    SEMICOLON, "semicolon", Warning, "; does not separate",
    "The URL Standard cuts a query at `&` alone. Some older servers also cut at `;`, and Go refuses the pair, so two \
     programs can see different parameters. Write `&` or `%3B`, whichever you mean.";
    MISPLACED_SEPARATOR, "misplaced-separator", Warning, "? and & mixed up",
    "A query starts with one `?`, and its parameters are joined by `&`. Code that always appends the same one of the \
     two makes a parameter part of the path, or of the value before it.";
    SPLIT_NESTED_LINK, "split-nested-link", Warning, "cut from a nested link",
    "A link inside a value must have its `&` written as `%26`. Otherwise the outer link takes the inner link's later \
     parameters as its own.";
    REPEATED_NAME, "repeated-name", Note, "repeated",
    "A name is used more than once. That is allowed, but servers disagree on whether they take the first value, the \
     last or all.";
    FRAGMENT_PARAMETERS, "fragment-parameters", Note, "parameters after #",
    "Browsers never send what follows `#`. Only a script in the page can read these parameters.";
    TAGS_AFTER_HASH, "tags-after-hash", Warning, "campaign tags after #",
    "Analytics reads `utm_` tags from the query. After `#` they are part of the fragment, so the visit is not credited \
     to the campaign. Put the query before the `#`.";
}

/// Reports each `;` of a pair. One that no `name=` follows is only a note.
pub(crate) fn check_semicolons(text: &str, pair: Pair, findings: &mut Collector) {
    let typed = pair.whole.of(text);
    for at in memchr::memchr_iter(b';', typed.as_bytes()) {
        let next_name = plain_name(&typed[at + 1..]);
        let place = Span::sized(pair.whole.start + at, 1);
        let fix = match next_name {
            Some(_) => Fix::guess("Separate with &", [Splice::new(place, "&")]),
            None => Fix::guess("Write it as %3B", [Splice::new(place, "%3B")]),
        };
        let message = || semicolon_message(pair.name.of(text), next_name);
        findings.add(Code::SEMICOLON, place, Some(fix), message).soften_if(next_name.is_none());
    }
}

fn semicolon_message(name: &str, next_name: Option<&str>) -> String {
    match next_name {
        Some(next) => format!(
            "A ; does not separate parameters, so {} is not one. Some older servers do split here.",
            quote(next)
        ),
        None => format!("{} has a ; in it. Some older servers split there, and Go refuses it.", quote(name)),
    }
}

/// The `name` of a leading `name=`, if it is so plain that it can hardly be part of a value.
fn plain_name(text: &str) -> Option<&str> {
    let len = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_-.[]".contains(byte)).count();
    (len > 0 && text[len..].starts_with('=')).then(|| &text[..len])
}

/// Reports `/path&name=value`.
pub(super) fn check_missing_question_mark(text: &str, parts: &Parts, findings: &mut Collector) {
    if !parts.special || parts.query.is_some() || parts.form == Form::WindowsPath {
        return;
    }
    let last = after_last(parts.path.of(text), b'/');
    // Some sites put whole pairs into a segment on purpose.
    let Some(after) = last[until(last, 0, b"&=")..].strip_prefix('&') else { return };
    if let Some(name) = plain_name(after) {
        let place = Span::sized(parts.path.end - after.len() - 1, 1);
        findings.add(
            Code::MISPLACED_SEPARATOR,
            place,
            Some(Fix::guess("Start the query with ?", [Splice::new(place, "?")])),
            || format!("There is no ? before {}, so the server gets it as part of the path.", quote(name)),
        );
    }
}

/// For a pair whose value is no link.
pub(crate) fn check_second_question_mark(text: &str, pair: Pair, findings: &mut Collector) {
    let value = pair.value_or_empty();
    for at in memchr::memchr_iter(b'?', value.of(text).as_bytes()).map(|at| value.start + at) {
        let Some(name) = plain_name(&text[at + 1..value.end]) else { continue };
        let place = Span::sized(at, 1);
        findings.add(
            Code::MISPLACED_SEPARATOR,
            place,
            Some(Fix::guess("Write it as &", [Splice::new(place, "&")])),
            || {
                format!(
                    "A second ? does not start a parameter: the server gets {} as part of {}.",
                    quote(name),
                    quote(pair.name.of(text))
                )
            },
        );
    }
}

/// Reports the pairs after `holder`, whose value is a link with a query, that seem to belong to that link.
pub(crate) fn check_split_link(text: &str, holder: Pair, later: impl Iterator<Item = Pair>, findings: &mut Collector) {
    let value = holder.value_or_empty().of(text);
    let never_encoded = value.split_once('?').is_some_and(|(_, query)| query.contains('='));
    let half_encoded = |pair: &Pair| pair.value.is_none() && Syntax::Escaped.text(pair.name.of(text)).contains('=');
    let strays: Vec<Pair> = later.take_while(|pair| never_encoded || half_encoded(pair)).collect();
    let Some(first) = strays.first() else { return };
    let splices = strays.iter().map(|pair| Splice::new(Span::sized(pair.whole.start - 1, 1), "%26"));
    findings.add(Code::SPLIT_NESTED_LINK, first.whole, Some(Fix::guess("Write & as %26", splices)), || {
        let (stray, holder) = (quote(&Syntax::Form.text(first.name.of(text))), quote(holder.name.of(text)));
        format!("{stray} may belong to the link in {holder}. Its & was not encoded, so the outer link gets it.")
    });
}

/// Sets each parameter's `repeats`, and reports repeated names other than lists such as `tag[]`.
pub(crate) fn count_repeats(parameters: &mut [Parameter], findings: &mut Collector) {
    /// Up to so many, comparing each name with each is faster than a map.
    const FEW: usize = 16;
    let names = || parameters.iter().map(|parameter| parameter.name.decoded.as_str());
    let repeats: Vec<usize> = if parameters.len() <= FEW {
        names().map(|name| names().filter(|&other| other == name).count()).collect()
    } else {
        let mut counts = HashMap::new();
        names().for_each(|name| *counts.entry(name).or_insert(0) += 1);
        names().map(|name| counts[name]).collect()
    };
    for (parameter, repeats) in parameters.iter_mut().zip(repeats) {
        parameter.repeats = repeats;
        if repeats > 1 && !parameter.name.decoded.ends_with("[]") {
            findings.add(Code::REPEATED_NAME, parameter.range(), None, || {
                format!(
                    "{} appears {repeats} times: servers use the first, the last or all of them.",
                    quote(&parameter.name.decoded)
                )
            });
        }
    }
}

/// For the parameters of a fragment.
pub(crate) fn report_after_hash(fragment: Span, listed: &[Parameter], findings: &mut Collector) {
    if let Some(tag) = listed.iter().find(|parameter| parameter.name.typed.starts_with("utm_")) {
        findings.add(Code::TAGS_AFTER_HASH, tag.range(), None, || {
            format!("{} stands after #, where analytics does not look. Put the tags before it.", quote(&tag.name.typed))
        });
    }
    findings.add(Code::FRAGMENT_PARAMETERS, fragment, None, || {
        format!("The fragment has {}. The server never gets what follows #.", counted(listed.len(), "parameter"))
    });
}
