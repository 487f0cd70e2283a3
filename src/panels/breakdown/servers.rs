//! What each language's server would make of the query, where they differ.

use leptos::prelude::*;
use triplet_core::report::ServerReading;
use triplet_core::text::counted;

use super::clipped;
use crate::state::Bench;
use crate::widgets::{Button, Views, block, drawn_on_one_line, inline, only_if, row, table, words};

const FOLD: &str = "servers";
const MOST_PAIRS: usize = 40;
/// Looking for the pairs that differ takes the square of this.
const MOST_COMPARED: usize = 1000;

pub(super) fn servers(bench: Bench, readings: &[ServerReading]) -> AnyView {
    let is_open = bench.disclosure.read().is_toggled(FOLD);
    only_if(!readings.is_empty(), || {
        let label = "What will the server see? It depends on its language";
        let fold = Button::class("fold").expanded(is_open).view(label, move || bench.toggle(FOLD));
        block(
            "servers",
            vec![fold, only_if(is_open, || table("plain readings", &["Language", "Reads"], rows(readings)))],
        )
    })
}

/// One row for all the languages that read the query alike.
fn rows(readings: &[ServerReading]) -> Views {
    let mut rows = Vec::new();
    for (nth, reading) in readings.iter().enumerate() {
        let is_alike = |other: &&ServerReading| other.pairs == reading.pairs && other.remark == reading.remark;
        if readings[..nth].iter().any(|earlier| is_alike(&earlier)) {
            continue;
        }
        let languages = readings.iter().filter(is_alike).map(language).collect();
        rows.push(row("", 0, vec![block("", languages), block("", pairs(reading, readings))]));
    }
    rows
}

fn language(reading: &ServerReading) -> AnyView {
    block("", vec![words("", format!("{} ", reading.language)), words("muted mono", &reading.function)])
}

/// Pairs that all the languages read alike would hide the ones that matter.
fn pairs(reading: &ServerReading, all: &[ServerReading]) -> Views {
    let differs = |pair: &&(String, String)| !all.iter().all(|other| other.pairs.contains(pair));
    let pair = |(name, value): &(String, String)| {
        block("", vec![inline("name", vec![clipped(name)]), words("muted", " = "), clipped(value)])
    };
    let mut views: Views =
        reading.pairs.iter().take(MOST_COMPARED).filter(differs).take(MOST_PAIRS).map(pair).collect();
    let others = reading.pairs.len() - views.len();
    if views.is_empty() {
        views.push(words("muted", counted(others, "parameter")));
    } else if others > 0 {
        views.push(words("muted", format!("and {}", counted(others, "other parameter"))));
    }
    views.extend(reading.remark.iter().map(|remark| block("muted", drawn_on_one_line(remark, &[]))));
    views
}
