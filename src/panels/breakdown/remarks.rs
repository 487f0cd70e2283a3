//! What stands above a link's parts: where it leads, how it was read, and whether it is signed.

use leptos::prelude::*;
use triplet_core::link::Form;
use triplet_core::report::{Inspection, Link, Redirect};

use super::{PASSWORD, clipped, copy_button, open_button};
use crate::state::Bench;
use crate::widgets::{TextArea, Views, block, nothing, only_if, words};

fn remark(class: &'static str, label: &'static str, content: Views, buttons: Views) -> AnyView {
    block(class, vec![words("muted", label), block("remark-text", content), block("buttons", buttons)])
}

/// Each has its place even when absent, so that focus stays where it is.
pub(super) fn remarks(bench: Bench, inspection: &Inspection, link: &Link) -> Views {
    let masked = |text: &str| {
        clipped(&if bench.disclosure.read().is_toggled(PASSWORD) { text.to_owned() } else { link.masked(text) })
    };
    let cleaned = inspection.cleaned.as_ref().map(|cleaned| {
        let why = words("muted", "The link found in your text. The input is unchanged.");
        remark(
            "remark",
            "Recovered",
            vec![masked(cleaned), why],
            vec![
                copy_button(bench, "Copy", "the recovered link", cleaned),
                open_button(bench, "the recovered link", cleaned),
            ],
        )
    });
    let base = bench.reading.read().base.clone();
    let is_bare = bench.answered.read().answer.is_bare;
    let takes_base = (link.form == Form::Relative && is_bare) || (!base.is_empty() && link.scheme.is_none());
    let base = only_if(takes_base, || {
        let area = TextArea {
            id: "base".to_owned(),
            name: "Base".to_owned(),
            placeholder: "https://example.com/page, to resolve this against",
            value: Some(base),
        };
        remark(
            "remark",
            "Base",
            vec![area.view(move |event| bench.reading.write().base = event_target_value(&event))],
            Vec::new(),
        )
    });
    let href = inspection.normalised().filter(|_| !inspection.tidied.is_empty()).map(|href| {
        let tidied: Vec<&str> = inspection.tidied.iter().map(|tidy| tidy.describe()).collect();
        remark(
            "remark",
            "Normalised",
            vec![masked(href), words("muted", tidied.join(", "))],
            vec![copy_button(bench, "Copy", "the normalised link", href)],
        )
    });
    let signed = || {
        remark(
            "remark",
            "Signed",
            vec![words("", "Changing a signed part, even only its spelling, voids the signature.")],
            Vec::new(),
        )
    };
    vec![
        destination(bench, &inspection.redirects),
        cleaned.unwrap_or_else(nothing),
        base,
        href.unwrap_or_else(nothing),
        only_if(link.signed, signed),
    ]
}

fn destination(bench: Bench, redirects: &[Redirect]) -> AnyView {
    let Some(last) = redirects.last() else { return nothing() };
    let chain: Vec<&str> = redirects.iter().map(|redirect| redirect.by.as_str()).collect();
    let mut content = vec![words("muted", format!("through {}", chain.join(", then ")))];
    let Some(target) = redirects.iter().rev().find_map(|redirect| redirect.target.as_ref()) else {
        content.insert(0, words("", "Unknown: only the service can tell, and no request is made."));
        return remark("remark destination", "Leads to", content, Vec::new());
    };
    content.insert(0, clipped(target));
    content.extend(
        last.target.is_none().then(|| words("", "That redirects again, to a target that only the service knows.")),
    );
    remark(
        "remark destination",
        "Leads to",
        content,
        vec![copy_button(bench, "Copy", "the target", target), open_button(bench, "the target", target)],
    )
}
