//! Android's links to an app: `intent://path#Intent;scheme=shop;S.name=value;end`.

use crate::link::{Pair, Parts};
use crate::percent::{sets, unescape_text};
use crate::{Span, Splice};

/// The letters that give an extra's type: string, boolean, byte, char, double, float, int, long and short.
const TYPES: [&str; 9] = ["S", "B", "b", "c", "d", "f", "i", "l", "s"];
const AS_STRING: &str = "S.";

/// The ranges of each name and its value.
fn ranges<'a>(text: &'a str, parts: &Parts) -> impl Iterator<Item = (Span, Span)> + use<'a> {
    let list = if parts.is_intent(text) { parts.fragment } else { None };
    Pair::list(text, list.unwrap_or_default(), b';').filter_map(|pair| Some((pair.name, pair.value?)))
}

/// Each name, and the range of its value.
pub(crate) fn pairs<'a>(text: &'a str, parts: &Parts) -> impl Iterator<Item = (&'a str, Span)> + use<'a> {
    ranges(text, parts).map(|(name, value)| (name.of(text), value))
}

/// The ranges of each extra's name, with its type, and of its value.
pub(crate) fn extras<'a>(text: &'a str, parts: &Parts) -> impl Iterator<Item = (Span, Span)> + use<'a> {
    ranges(text, parts).filter(|(name, _)| extra(name.of(text)).is_some())
}

/// An extra's name, without the letter that gives its type.
pub(crate) fn extra(name: &str) -> Option<&str> {
    let (kind, name) = name.split_once('.')?;
    TYPES.contains(&kind).then_some(name)
}

/// The splices that give the link these extras, as plain names and values. Those that it has already keep their
/// spelling, and a name without a type is a string's.
pub(crate) fn with_extras(text: &str, parts: &Parts, wanted: &[(String, String)]) -> Vec<Splice> {
    let (mut splices, mut wanted, mut end) = (Vec::new(), wanted.iter().peekable(), 0);
    for (name, value) in extras(text, parts) {
        match wanted.next_if(|(other, _)| *other == unescape_text(name.of(text), false)) {
            Some((_, plain)) if *plain == unescape_text(value.of(text), false) => {}
            Some((_, plain)) => splices.push(Splice::new(value, sets::escape(plain, sets::COMPONENT))),
            None => splices.push(Splice::remove(Span::new(name.start - ";".len(), value.end))),
        }
        end = value.end;
    }
    let mut added = String::new();
    for (name, plain) in wanted {
        let kind = if extra(name).is_some() { "" } else { AS_STRING };
        added.extend([";", kind, &sets::escape(name, sets::COMPONENT), "=", &sets::escape(plain, sets::COMPONENT)]);
    }
    splices.push(Splice::insert(end, added));
    splices
}
