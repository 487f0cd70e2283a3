//! One finding: its message, its buttons, its lines and its explanation.

use leptos::prelude::*;
use triplet_core::codec::{FaultyLines, Location, Mode};
use triplet_core::finding::{Code, Severity};
use triplet_core::text::grouped;
use triplet_core::workbench::Placed;

use crate::browser;
use crate::state::Bench;
use crate::widgets::{Button, block, button, inline, nothing, only_if, pager, sentence, words};

const MOST_OPEN_LINES: usize = 8;

/// `key` tells it from the other findings on the page. `locate` shows its place.
pub(super) fn row(bench: Bench, finding: &Placed, key: &str, locate: Box<dyn Fn()>, repair: AnyView) -> AnyView {
    let class = match finding.severity {
        Severity::Error => "finding error",
        Severity::Note if !finding.is_expiry() => "finding note",
        _ => "finding warning",
    };
    let message = vec![
        words("unseen", format!("{}: ", finding.severity.as_str())),
        sentence(&finding.message),
        only_if(finding.count > 1, || words("count", format!(" {} places", grouped(finding.count)))),
    ];
    let (explained_key, explanation) = bench.disclosure.read().explained.clone();
    let is_explained = explained_key == key;
    let (code, to_explain) = (finding.code, if is_explained { String::new() } else { key.to_owned() });
    let views = vec![
        Button::class("finding-text").holding(inline("", message), locate),
        Button::class("quiet why")
            .expanded(is_explained)
            .view("Why?", move || explain(bench, code, to_explain.clone())),
        shortcut(bench, code),
        repair,
        only_if(!finding.lines.listed.is_empty(), || lines(bench, &finding.lines, format!("lines {key}"))),
        only_if(is_explained, || block("explanation", vec![sentence(&explanation)])),
    ];
    block(class, views)
}

/// Opens the explanation of the finding with this key. An empty key closes it.
fn explain(bench: Bench, code: Code, key: String) {
    browser::when(browser::host().explain(code.as_str()), move |text| {
        let text = text.and_then(|text| text.as_string());
        let text = text.unwrap_or_else(|| "The guide explains this, but it could not be loaded.".to_owned());
        bench.disclosure.write().explained = (key, text);
    });
}

/// The lines' numbers, each to jump to.
fn lines(bench: Bench, lines: &FaultyLines, key: String) -> AnyView {
    let listed = &lines.listed;
    let is_open = bench.disclosure.read().is_toggled(&key);
    let (page, pages) = pager(bench, format!("{key} page"), listed.len());
    let jump = |&location: &Location| {
        let number = grouped(location.line);
        Button::class("quiet").named(format!("Line {number}")).view(number, move || bench.jump(location))
    };
    let shown = if is_open { &listed[page] } else { &listed[..listed.len().min(MOST_OPEN_LINES)] };
    let mut views = vec![words("", if listed.len() == 1 { "Line" } else { "Lines" })];
    views.extend(shown.iter().map(jump));
    if listed.len() > MOST_OPEN_LINES {
        let label = if is_open { "fewer".to_owned() } else { format!("{} more", grouped(listed.len() - shown.len())) };
        views.push(Button::class("fold").expanded(is_open).view(label, move || bench.toggle(&key)));
    }
    if is_open {
        views.extend(pages);
    }
    if lines.has_more {
        views.push(words("", format!("Only the first {} lines are listed.", grouped(listed.len()))));
    }
    block("lines", views)
}

/// The option that answers a finding, where one does.
fn shortcut(bench: Bench, code: Code) -> AnyView {
    match code {
        Code::STILL_ENCODED => button("Decode repeatedly", move || bench.take_offer(|options| options.repeat = true)),
        Code::LINK_AS_VALUE => button("Encode as a whole link", move || bench.options.write().mode = Mode::Link),
        Code::CREDENTIAL => button("Redact secrets", move || bench.redact()),
        Code::BAD_BYTES => super::charsets::likeliest(bench),
        _ => nothing(),
    }
}
