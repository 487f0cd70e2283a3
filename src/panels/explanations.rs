//! How the result came about: the rounds, the characters that changed, and how other encoders differ.

use leptos::prelude::*;
use triplet_core::codec::{Direction, EncodedCharacter};
use triplet_core::export::Spelling;
use triplet_core::report::Fact;
use triplet_core::text::{code_point, counted, grouped};

use crate::state::Bench;
use crate::widgets::{
    Button, block, card_head, drawn_on_one_line, dynamic, inline, nothing, only_if, pager, row, table, words,
};

fn mono(text: &str) -> AnyView {
    inline("mono", drawn_on_one_line(text, &[]))
}

pub fn steps(bench: Bench) -> AnyView {
    vec![dynamic(move || as_query(bench)), dynamic(move || rounds(bench)), dynamic(move || changes(bench))].into_any()
}

fn as_query(bench: Bench) -> AnyView {
    let answer = bench.answered.read().answer.clone();
    let style = |Fact { label, value }: &Fact| {
        let (copied, used) = (value.clone(), value.clone());
        let quiet = |action: &str| Button::class("quiet").named(format!("{action}: {label}"));
        let buttons = vec![
            quiet("Use as input").view("Use as input", move || bench.set_text(used.clone())),
            quiet("Copy query").view("Copy query", move || bench.copy_if_current(&copied)),
        ];
        row("", 0, vec![words("muted", label), mono(value), block("tags", buttons)])
    };
    only_if(!answer.as_query.is_empty(), || {
        let rows =
            table("plain headless rounds", &["Style", "Query", "More"], answer.as_query.iter().map(style).collect());
        block("card", vec![card_head("This JSON as a query", nothing(), Vec::new()), rows])
    })
}

fn rounds(bench: Bench) -> AnyView {
    let Some(conversion) = bench.conversion.get().filter(|conversion| !conversion.rounds.is_empty()) else {
        return nothing();
    };
    let round = |(nth, text): (usize, &String)| {
        let copied = text.clone();
        let copy = Button::class("quiet").view(format!("Copy round {}", nth + 1), move || bench.copy(&copied));
        row("", 0, vec![words("muted", format!("Round {}", nth + 1)), mono(text), copy])
    };
    let rows = conversion.rounds.iter().enumerate().map(round).collect();
    let count = counted(conversion.rounds.len(), "round").into_any();
    block(
        "card",
        vec![
            card_head("Each round", count, Vec::new()),
            table("plain rounds headless", &["Round", "Result", "Copy"], rows),
        ],
    )
}

fn changes(bench: Bench) -> AnyView {
    let Some(conversion) = bench.conversion.get().filter(|conversion| !conversion.changes.is_empty()) else {
        return nothing();
    };
    let change = |change: &EncodedCharacter| {
        let character = change.character.to_string();
        let bytes: Vec<String> = character.bytes().map(|byte| format!("{byte:02X}")).collect();
        let shown = if character == " " { words("muted", "space") } else { mono(&character) };
        row(
            "",
            0,
            vec![
                shown,
                mono(&code_point(change.character)),
                mono(&bytes.join(" ")),
                mono(&change.spelling),
                words("", grouped(change.count)),
            ],
        )
    };
    let (page, pages) = pager(bench, "changes".to_owned(), conversion.changes.len());
    let count = counted(conversion.changes.len(), "different character").into_any();
    let columns = ["Character", "Unicode", "Bytes", "Written as", "Times"];
    block(
        "card",
        vec![
            card_head("What changed", count, pages.into_iter().collect()),
            table("plain", &columns, conversion.changes[page].iter().map(change).collect()),
        ],
    )
}

pub fn spellings(bench: Bench) -> AnyView {
    const WRITERS: &str = "writers";
    let answer = bench.answered.read().answer.clone();
    let (fold, is_open, columns) = if bench.options.get().direction == Direction::Encode {
        if bench.input.read().text().is_none_or(str::is_empty) {
            return nothing();
        }
        let is_open = bench.asking.read().wants_spellings;
        let toggle = move || bench.asking.write().wants_spellings = !is_open;
        let fold = Button::class("fold").expanded(is_open).view("Why does my program give another result?", toggle);
        (fold, is_open, ["Result, with the differences marked", "Written by"])
    } else {
        if answer.spellings.is_empty() {
            return nothing();
        }
        let is_open = bench.disclosure.read().is_toggled(WRITERS);
        let fold =
            Button::class("fold").expanded(is_open).view("Which function wrote this?", move || bench.toggle(WRITERS));
        (fold, is_open, ["From this text", "These functions write exactly your input"])
    };
    let groups = || block("card", vec![table("plain halves", &columns, answer.spellings.iter().map(group).collect())]);
    block("spellings", vec![fold, only_if(is_open, groups)])
}

fn group(group: &Spelling) -> AnyView {
    let text = inline("mono", drawn_on_one_line(&group.text, &group.marks));
    row("", 0, vec![text, words("muted", group.writers.join(", "))])
}
