//! The parts of the two pages. Each renders core's types, from the state.

mod breakdown;
mod compare;
mod examples;
mod explanations;
mod findings;
mod input;
mod lead;
mod links;
mod notice;
mod output;
mod secrets;
mod toolbar;

pub use compare::compare;
use leptos::prelude::*;
pub use notice::toast;

use triplet_core::compare::Comparison;

use crate::later;
use crate::state::{Bench, Pane};
use crate::widgets::{Shown, block, button, dynamic, nothing, section, sentence, veiled_section, viewer};

type View = fn(Bench) -> AnyView;
type WhatShows = fn(Bench) -> Shown;

/// The views that show only what the worker has said, and so may load with it.
pub struct LaterViews {
    lead: View,
    secrets: View,
    above_table: View,
    links: View,
    is_table_current: fn(Bench) -> bool,
    findings: View,
    steps: View,
    spellings: View,
    viewer: fn(Bench, Pane, WhatShows) -> AnyView,
    comparison: fn(Bench, &Comparison) -> AnyView,
    breakdown: breakdown::LaterParts,
}

impl LaterViews {
    pub fn new() -> Self {
        Self {
            lead: lead::lead,
            secrets: secrets::secrets,
            above_table: findings::above_table,
            links: links::links,
            is_table_current: Bench::is_table_current,
            findings: findings::findings,
            steps: explanations::steps,
            spellings: explanations::spellings,
            viewer,
            comparison: compare::rows,
            breakdown: breakdown::LaterParts::new(),
        }
    }
}

pub fn workbench(bench: Bench) -> AnyView {
    let veiled = |id, name| veiled_section(id, name, move || bench.is_current.get());
    let later = |pick| vec![later::view(bench, pick)];
    let failure = move || bench.answered.read().failure.as_deref().map_or_else(nothing, |why| failure(bench, why));
    vec![
        toolbar::toolbar(bench),
        block("pair", vec![input::input(bench), output::output(bench)]),
        veiled("lead", "In short").with("translate", "no").holding(later(|views| views.lead)),
        notice::notice(bench),
        examples::examples(bench),
        section("secrets", "Redact").with("tabindex", "-1").holding(later(|views| views.secrets)),
        section("input-findings", "Findings in the whole input").holding(later(|views| views.above_table)),
        veiled_section("links", "Links", move || {
            later::get().is_none_or(|later| (later.views.is_table_current)(bench))
        })
        .holding(later(|views| views.links)),
        veiled_section("findings", "Findings", move || {
            bench.is_current.get() || bench.answered.read().failure.is_some()
        })
        .holding(vec![dynamic(failure), later::view(bench, |views| views.findings)]),
        later::view(bench, |views| views.steps),
        breakdown::breakdown(bench),
        later::view(bench, |views| views.spellings),
    ]
    .into_any()
}

/// Says why the worker has given no answer.
fn failure(bench: Bench, why: &str) -> AnyView {
    let message = block("finding-text", vec![sentence(&format!("{why} Your text is kept."))]);
    block("finding error", vec![message, button("Try again", move || bench.retry())])
}

/// The window onto a big input, or onto its result.
fn big_pane(bench: Bench, pane: Pane, shown: WhatShows) -> AnyView {
    match later::get() {
        Some(later) => (later.views.viewer)(bench, pane, shown),
        None => block("text window muted", vec!["Loading…".into_any()]),
    }
}
