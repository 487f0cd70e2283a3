//! The texts that a link's signature was made from, to set beside a server's refusal.

use leptos::prelude::*;
use triplet_core::report::Fact;

use super::{SHOWN_BYTES, copy_button};
use crate::state::Bench;
use crate::widgets::{Button, block, drawn, only_if, row, table, words};

const FOLD: &str = "signed";

pub(super) fn signed_texts(bench: Bench, texts: &[Fact]) -> AnyView {
    let is_open = bench.disclosure.read().is_toggled(FOLD);
    let text = |Fact { label, value }: &Fact| {
        let shown = block("mono", drawn(&value[..value.floor_char_boundary(SHOWN_BYTES)], &[]));
        row("", 0, vec![block("", vec![words("", label), copy_button(bench, "Copy text", label, value)]), shown])
    };
    only_if(!texts.is_empty(), || {
        let fold = Button::class("fold").expanded(is_open).view("What was signed?", move || bench.toggle(FOLD));
        let rows = only_if(is_open, || table("plain readings", &["Step", "Text"], texts.iter().map(text).collect()));
        block("servers", vec![fold, rows])
    })
}
