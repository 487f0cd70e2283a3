//! How the result came about: the rounds, the characters that changed, and how other encoders differ.

use leptos::prelude::*;
use triplet_core::codec::{Change, Direction};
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
            quiet("Copy").view("Copy", move || bench.copy_if_current(&copied)),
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
        let copy =
            Button::class("quiet").named(format!("Copy round {}", nth + 1)).view("Copy", move || bench.copy(&copied));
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
    let change = |change: &Change| {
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
    let count = counted(conversion.changes.len(), "distinct character").into_any();
    let columns = ["Character", "Code point", "UTF-8 bytes", "Written as", "Times"];
    block(
        "card",
        vec![
            card_head("What changed", count, pages.into_iter().collect()),
            table("plain", &columns, conversion.changes[page].iter().map(change).collect()),
        ],
    )
}

pub fn spellings(bench: Bench) -> AnyView {
    dynamic(move || {
        let is_encoding = bench.options.get().direction == Direction::Encode;
        let is_encoded = bench
            .counts()
            .is_some_and(|counts| counts.escapes + counts.plus_as_space + counts.plus_kept + counts.stray > 0);
        if bench.input.read().text().is_none_or(str::is_empty) || !(is_encoding || is_encoded) {
            return nothing();
        }
        let is_open = bench.reading.read().wants_spellings;
        let label = if is_encoding { "Why does my output differ?" } else { "Which function wrote this?" };
        let group = |group: &Spelling| {
            row(
                "",
                0,
                vec![
                    inline("mono", drawn_on_one_line(&group.text, &group.marks)),
                    words("muted", group.writers.join(", ")),
                ],
            )
        };
        let columns = if is_encoding {
            ["Result, with what differs from ours marked", "Written by"]
        } else {
            ["Given this text", "these write exactly the input"]
        };
        let content = || match &bench.answered.read().answer.spellings[..] {
            [] if bench.is_current.get() => {
                words("muted", "No one function writes this. For a link, try one of its values alone.")
            }
            groups => block("card", vec![table("plain halves", &columns, groups.iter().map(group).collect())]),
        };
        block(
            "spellings",
            vec![
                Button::class("fold")
                    .expanded(is_open)
                    .view(label, move || bench.reading.update(|reading| reading.wants_spellings ^= true)),
                only_if(is_open, content),
            ],
        )
    })
}
