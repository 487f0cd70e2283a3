//! What stands above a link's parts: where it leads, how it was read, and whether it is signed.

use leptos::prelude::*;
use triplet_core::link::Form;
use triplet_core::report::{Inspection, Link};

use super::{PASSWORD, clipped, copy_button, open_button};
use crate::state::Bench;
use crate::widgets::{TextArea, Views, block, nothing, only_if, words};

pub fn remark(class: &'static str, label: &'static str, content: Views, buttons: Views) -> AnyView {
    block(class, vec![words("muted", label), block("remark-text", content), block("buttons", buttons)])
}

/// Each has its place even when absent, so that focus stays where it is.
pub(super) fn remarks(bench: Bench, inspection: &Inspection, link: &Link) -> Views {
    let masked = |text: &str| {
        clipped(&if bench.disclosure.read().is_toggled(PASSWORD) { text.to_owned() } else { link.masked(text) })
    };
    let cleaned = inspection.cleaned.as_ref().map(|cleaned| {
        let why = words("muted", "This is the link in your text, without its damage. Your input is not changed.");
        let buttons =
            vec![copy_button(bench, "Copy found link", "", cleaned), open_button(bench, "the found link", cleaned)];
        remark("remark", "Found", vec![masked(cleaned), why], buttons)
    });
    let base = bench.asking.read().base.clone();
    let is_bare = bench.answered.read().answer.is_bare;
    let takes_base = (link.form == Form::Relative && is_bare) || (!base.is_empty() && link.scheme.is_none());
    let base = only_if(takes_base, || {
        let area = TextArea {
            id: "base".to_owned(),
            name: "Base".to_owned(),
            placeholder: "The page that this link is on, such as https://example.com/a/",
            value: Some(base),
        };
        remark(
            "remark",
            "Base",
            vec![area.view(move |event| bench.asking.write().base = event_target_value(&event))],
            Vec::new(),
        )
    });
    let href = if inspection.tidied.is_empty() { None } else { inspection.normalised() };
    let href = href.map(|href| {
        let tidied: Vec<&str> = inspection.tidied.iter().map(|tidy| tidy.describe()).collect();
        remark(
            "remark",
            "Normalised",
            vec![masked(href), words("muted", tidied.join(", "))],
            vec![copy_button(bench, "Copy normalised", "", href)],
        )
    });
    let signed = || {
        remark(
            "remark",
            "Signed",
            vec![words("", "If you change a signed part, even only its escapes, the server will refuse the link.")],
            Vec::new(),
        )
    };
    vec![
        only_if(bench.has_table(), || crate::panels::lead::destination(bench, &inspection.redirects)),
        cleaned.unwrap_or_else(nothing),
        base,
        href.unwrap_or_else(nothing),
        only_if(link.signed, signed),
    ]
}
