//! The parts of the two pages. Each renders core's types, from the state.

mod breakdown;
mod compare;
mod explanations;
mod findings;
mod input;
mod links;
mod notice;
mod output;
mod secrets;
mod toolbar;

pub use compare::compare;
use leptos::prelude::*;
pub use notice::toast;

use crate::state::Bench;
use crate::widgets::block;

pub fn workbench(bench: Bench) -> AnyView {
    vec![
        toolbar::toolbar(bench),
        block("pair", vec![input::input(bench), output::output(bench)]),
        notice::notice(bench),
        secrets::secrets(bench),
        findings::of_input(bench),
        links::links(bench),
        findings::findings(bench),
        explanations::steps(bench),
        breakdown::breakdown(bench),
        explanations::spellings(bench),
    ]
    .into_any()
}
