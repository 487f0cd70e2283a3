//! The Input panel's top row: what the input is, how long it is, and its buttons.

use leptos::prelude::*;
use triplet_core::document::Kind;
use triplet_core::text::{counted, invisible, size};

use super::ways_in::{choose_file, paste_from_clipboard};
use crate::browser;
use crate::state::{Bench, Content, EDITABLE_BYTES, INPUT_ID, Takeaway, Travel};
use crate::widgets::{Button, block, button, dynamic, heading, inline, menu, menu_item, only_if, words};

pub(super) fn head(bench: Bench) -> AnyView {
    let views = vec![
        heading("Input"),
        dynamic(move || kind_menu(bench)),
        inline("muted", vec![dynamic(move || summary(bench).into_any())]),
        block("buttons", vec![dynamic(move || buttons(bench))]),
    ];
    block("card-head", views)
}

/// The bytes are counted only where they differ from the characters.
pub fn lengths(text: &str) -> String {
    match text.chars().count() {
        0 => String::new(),
        count if count == text.len() => counted(count, "character"),
        count => format!("{}, {}", counted(count, "character"), counted(text.len(), "byte")),
    }
}

fn summary(bench: Bench) -> String {
    let input = bench.input.read();
    let name = input.origin.as_ref().map(|origin| invisible::spell_out(&origin.name).into_owned() + ", ");
    let length = match &input.document {
        Content::Text(text) if name.is_some() => size(text.len()),
        Content::Text(text) => lengths(text),
        Content::Big(big) => size(browser::size(&big.blob)),
    };
    name.unwrap_or_default() + &length
}

/// Says what the input is read as, and lets the user overrule that. Plain words need no such thing.
fn kind_menu(bench: Bench) -> AnyView {
    let (chosen, answer) = (bench.kind.get(), bench.answered.read().answer.clone());
    let of_excerpt = bench.stepping.read().excerpt.as_ref().map(|excerpt| excerpt.kind);
    let kind = chosen.or(of_excerpt).unwrap_or(answer.kind);
    only_if(
        chosen.is_some() || answer.link_count > 0 || !matches!(kind, Kind::Text | Kind::Link) || bench.is_big.get(),
        || {
            let item = |kind: Kind| menu_item(kind.label(), kind.meaning(), move || bench.read_as_kind(Some(kind)));
            let automatic =
                only_if(chosen.is_some(), || menu_item("Detect automatically", "", move || bench.read_as_kind(None)));
            let items =
                [words("menu-heading", "Read the input as"), automatic].into_iter().chain(Kind::EVERY.map(item));
            block("kind", vec![menu(kind.label(), items.collect())])
        },
    )
}

fn buttons(bench: Bench) -> AnyView {
    let input = bench.input.get();
    let is_empty = input.text() == Some("");
    let (can_undo, can_redo) = (bench.can_travel(Travel::Back), bench.can_travel(Travel::Forward));
    let can_edit = input.big().is_some_and(|big| browser::size(&big.blob) <= EDITABLE_BYTES);
    let can_save = input.is_edited && (input.big().is_some() || input.origin.is_some());
    // For one link, the breakdown's “Copy link” gives the same.
    let can_copy = input.is_edited && !bench.answered.read().answer.is_lone_link();
    let is_wanted = bench.takeaway() == Takeaway::Input;
    let clear = move || {
        bench.set_text(String::new());
        browser::after_render(|| browser::focus(INPUT_ID));
    };
    vec![
        only_if(can_undo || can_redo, || {
            Button::class("button").enabled_if(can_undo).view("Undo", move || bench.travel(Travel::Back))
        }),
        only_if(can_redo, || button("Redo", move || bench.travel(Travel::Forward))),
        only_if(can_edit, || button("Edit as text", move || bench.edit_as_text())),
        only_if(is_empty, || Button::class("button paste").view("Paste", move || paste_from_clipboard(bench))),
        button("Open file", choose_file),
        only_if(!is_empty, || button("Clear", clear)),
        only_if(can_copy, || Button::primary_if(is_wanted && !can_save).view("Copy input", move || bench.copy_input())),
        only_if(can_save, || Button::primary_if(is_wanted).view("Save input", move || bench.save_input())),
    ]
    .into_any()
}
