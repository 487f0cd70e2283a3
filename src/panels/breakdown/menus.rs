//! Actions on the whole link, and the forms in which it can be copied.

use leptos::prelude::*;
use triplet_core::edit::Action;
use triplet_core::export::{Format, Language};
use triplet_core::messages::Request;

use crate::state::Bench;
use crate::widgets::{Views, button, menu, menu_item, words};

/// The action, its label and hint, and what to say when it changed something and when it did not.
pub const REWRITES: [(Action, [&str; 4]); 7] = [
    (
        Action::Clean,
        ["Clean", "Remove tracking parameters", "Cleaned of tracking parameters.", "No tracking parameter was found."],
    ),
    (Action::Unwrap, ["Unwrap", "The target of SafeLinks and the like", "Unwrapped.", "No link was unwrapped."]),
    (Action::Fix, ["Repair", "Every repair that is not a guess", "Repaired.", "There is no certain repair to make."]),
    (
        Action::Normalise,
        ["Normalise", "RFC 3986's usual spelling", "Normalised.", "The link is in normal form already."],
    ),
    (
        Action::Sort,
        ["Sort parameters", "By name; repeats keep their order", "Sorted.", "The parameters are in order already."],
    ),
    (
        Action::Readable,
        ["Make readable", "Decode what keeps its meaning", "Made readable.", "Nothing more can be decoded safely."],
    ),
    (Action::Defang, ["Defang", "So that it cannot be clicked", "Defanged.", "There is nothing to defang."]),
];

/// These change every link of the input.
pub(super) fn actions(bench: Bench) -> Views {
    let rewrite = |(action, [label, hint, done, needless]): (Action, [&'static str; 4])| {
        menu_item(label, hint, move || bench.act(action.clone(), done, needless))
    };
    let [(clean, [label, _, done, needless]), others @ ..] = REWRITES;
    vec![
        button(label, move || bench.act(clean.clone(), done, needless)),
        button("Redact", move || bench.redact()),
        menu("Rewrite", others.map(rewrite).into()),
    ]
}

pub(super) fn copies(bench: Bench) -> Views {
    let export = |name: &'static str, format: Format| {
        menu_item(name, "", move || bench.copy_export(Request::Export(untrack(|| bench.subject()), format), name))
    };
    let mut formats = vec![
        words("menu-heading", "Parameters"),
        export("JSON", Format::Json),
        export("Markdown", Format::Markdown),
        export("CSV", Format::Csv),
    ];
    formats.push(words("menu-heading", "Code that builds the link"));
    formats.extend(Language::EVERY.map(|language| export(language.name(), Format::Code(language))));
    vec![button("Copy link", move || bench.copy_link()), menu("Copy as", formats)]
}
