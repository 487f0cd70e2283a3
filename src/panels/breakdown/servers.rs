//! What each language's server would make of the query, where they differ.

use leptos::prelude::*;
use triplet_core::report::ServerReading;
use triplet_core::text::counted;

use super::clipped;
use crate::state::Bench;
use crate::widgets::{Button, Views, block, drawn_on_one_line, inline, only_if, row, table, words};

pub(super) fn servers(bench: Bench, readings: &[ServerReading]) -> AnyView {
    const MOST_PAIRS: usize = 40;
    let is_open = bench.disclosure.read().is_toggled("servers");
    let reading = |reading: &ServerReading| {
        // Pairs that all of them read alike would hide the ones that matter.
        let differs = |pair: &&(String, String)| {
            reading.pairs.len() <= 6 || !readings.iter().all(|other| other.pairs.contains(pair))
        };
        let pair = |(name, value): &(String, String)| {
            block("", vec![inline("name", vec![clipped(name)]), words("muted", " = "), clipped(value)])
        };
        let mut pairs: Views = reading.pairs.iter().take(1000).filter(differs).take(MOST_PAIRS).map(pair).collect();
        let others = reading.pairs.len() - pairs.len();
        pairs.extend(
            (others > 0 || pairs.is_empty())
                .then(|| words("muted", counted(others, if pairs.is_empty() { "pair" } else { "other pair" }))),
        );
        pairs.extend(reading.remark.iter().map(|remark| block("muted", drawn_on_one_line(remark, &[]))));
        row(
            "",
            0,
            vec![
                block("", vec![words("", &reading.language), block("muted mono", vec![words("", &reading.function)])]),
                block("", pairs),
            ],
        )
    };
    only_if(!readings.is_empty(), || {
        block(
            "servers",
            vec![
                Button::class("fold")
                    .expanded(is_open)
                    .view("What will the server see? Languages differ on this query", move || bench.toggle("servers")),
                only_if(is_open, || {
                    table("plain readings", &["Language", "Reads"], readings.iter().map(reading).collect())
                }),
            ],
        )
    })
}
