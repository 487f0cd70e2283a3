//! Redact's list: what will go and what stays, each to tick.

use leptos::prelude::*;
use triplet_core::secrets::redaction_caveat;
use triplet_core::text::{counted, grouped};
use triplet_core::workbench::Name;

use crate::state::{Bench, Redaction};
use crate::widgets::{
    Button, Views, block, card_head, checkbox, drawn_on_one_line, element, inline, nothing, only_if, words,
};

const OTHERS: &str = "other names";

pub fn secrets(bench: Bench) -> AnyView {
    bench.redaction.get().map_or_else(nothing, |redaction| card(bench, &redaction))
}

fn card(bench: Bench, redaction: &Redaction) -> AnyView {
    let action = |class| Button::class(class).enabled_if(redaction.is_ready());
    let can_save = bench.is_big.get() || bench.input.read().origin.is_some();
    let buttons = vec![
        action("button").view("Apply to the input", move || bench.apply_redaction()),
        only_if(can_save, || action("button primary").view("Save redacted", move || bench.save_redacted())),
        action(if can_save { "button" } else { "button primary" }).view("Copy redacted", move || bench.copy_redacted()),
        Button::class("quiet").view("Close", move || bench.redaction.set(None)),
    ];
    let head = card_head("Redact secrets", only_if(!redaction.is_ready(), || "Searching…".into_any()), buttons);
    let Some(listed) = &redaction.listed else { return block("card", vec![head]) };
    let list = |names: &[Name], at_first| {
        element("div", "secret-list").with("translate", "no").holding(
            names.iter().map(|name| row(bench, name, redaction.masks(&name.name, at_first), at_first)).collect(),
        )
    };
    let (likely, others) = listed.left.split_at(listed.left.partition_point(|name| !name.words.is_empty()));
    let shows_others = bench.disclosure.read().is_toggled(OTHERS);
    let heading = |text| words("secret-heading", text);
    let mut views: Views = vec![
        head,
        heading(if listed.masked.is_empty() {
            redaction_caveat(false)
        } else {
            "These will be hidden everywhere in the text"
        }),
        list(&listed.masked, true),
    ];
    if !listed.left.is_empty() {
        let fold = Button::class("fold")
            .expanded(shows_others)
            .view(counted(others.len(), "other name"), move || bench.toggle(OTHERS));
        views.extend([
            heading("These stay. Tick any that should be hidden too"),
            list(likely, false),
            only_if(!others.is_empty(), || fold),
            list(if shows_others { others } else { &[] }, false),
        ]);
    }
    block("card", views)
}

fn row(bench: Bench, name: &Name, is_masked: bool, at_first: bool) -> AnyView {
    let chosen = name.name.clone();
    let count = if at_first && name.count > 1 { format!(" ×{}", grouped(name.count)) } else { String::new() };
    let label =
        vec![inline("mono", drawn_on_one_line(&name.name, &[])), words("muted", [&name.words[..], &count].concat())];
    checkbox("secret", None, label, is_masked, Box::new(move || bench.toggle_secret(&chosen, at_first)))
}
