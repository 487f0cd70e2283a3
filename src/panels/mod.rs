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

use crate::state::Bench;
use crate::widgets::{block, dynamic, section, veiled_section};

pub fn workbench(bench: Bench) -> AnyView {
    let veiled = |id, name| veiled_section(id, name, move || bench.is_current.get());
    let lead = veiled("lead", "In short").with("translate", "no").holding(vec![dynamic(move || lead::lead(bench))]);
    vec![
        toolbar::toolbar(bench),
        block("pair", vec![input::input(bench), output::output(bench)]),
        lead,
        notice::notice(bench),
        examples::examples(bench),
        secrets::secrets(bench),
        section("input-findings", "Findings in the whole input")
            .holding(vec![dynamic(move || findings::above_table(bench))]),
        links::links(bench),
        veiled("findings", "Findings").holding(vec![dynamic(move || findings::findings(bench))]),
        explanations::steps(bench),
        breakdown::breakdown(bench),
        dynamic(move || explanations::spellings(bench)),
    ]
    .into_any()
}
