//! Android's links to an app: `intent://path#Intent;scheme=shop;S.name=value;end`.

use crate::Span;
use crate::link::{Pair, Parts};

/// Where a browser goes if the app is missing.
pub(crate) const FALLBACK: &str = "S.browser_fallback_url";

/// Each name, and the range of its value.
pub(crate) fn pairs<'a>(text: &'a str, parts: &Parts) -> impl Iterator<Item = (&'a str, Span)> + use<'a> {
    let list = if parts.is_intent(text) { parts.fragment } else { None };
    Pair::list(text, list.unwrap_or_default(), b';').filter_map(|pair| Some((pair.name.of(text), pair.value?)))
}

/// An extra's name, without the letter that gives its type.
pub(crate) fn extra(name: &str) -> Option<&str> {
    let (kind, name) = name.split_once('.')?;
    (kind.len() == 1).then_some(name)
}
