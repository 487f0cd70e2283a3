//! The table of all the links: their faults by kind, the rows, and one column's values.

mod grid;
mod head;
mod values;

use leptos::prelude::*;
use triplet_core::table::{Count, Filter, Sheet};
use triplet_core::text::{counted, grouped};

use super::breakdown::Rewrite;
use crate::state::Bench;
use crate::widgets::{Button, block, button, nothing, only_if, words};

const FINDINGS: &str = "findings";

pub fn links(bench: Bench) -> AnyView {
    let (table, view) = (bench.links.table.get(), bench.links.view.get());
    if table.sheet.total <= 1 {
        return nothing();
    }
    let (sheet, wanted) = (&*table.sheet, &view.wanted);
    let rows = vec![
        head::head(bench, &table, &view),
        head::parameter_form(bench, sheet),
        values::filters(bench, sheet, &wanted.selection),
        grid::grid(bench, &table, wanted),
        foot(bench, sheet, table.progress, view.is_stopped),
    ];
    let beside = only_if(!wanted.counted.is_empty(), || values::values(bench, &table, wanted));
    vec![faults(bench, sheet, &wanted.selection.filters), block("links", vec![block("card", rows), beside])].into_any()
}

fn faults(bench: Bench, sheet: &Sheet, filters: &[Filter]) -> AnyView {
    let kind = |Count { value, words: title, count }: &Count| {
        let filter = Filter { column: FINDINGS.to_owned(), value: value.clone() };
        let label = vec![words("", title), words("count", format!(" {}", grouped(*count)))];
        Button::class("button")
            .pressed(filters.contains(&filter))
            .holding(label.into_any(), Box::new(move || bench.links.toggle_filter(&filter)))
    };
    only_if(sheet.faulty > 0, || {
        let verb = if sheet.faulty == 1 { "has a problem" } else { "have problems" };
        let repair = move || bench.act(Rewrite::REPAIR.action, Rewrite::REPAIR.outcomes);
        let mut views = vec![words("", format!("{} of {} links {verb}:", grouped(sheet.faulty), grouped(sheet.total)))];
        views.extend(sheet.kinds.iter().map(kind));
        views.push(only_if(sheet.repairable > 0, || {
            Button::class("button last").view(format!("Repair {}", counted(sheet.repairable, "link")), repair)
        }));
        block("finding warning kinds", views)
    })
}

fn foot(bench: Bench, sheet: &Sheet, progress: Option<f64>, is_stopped: bool) -> AnyView {
    let stop = move || bench.links.view.write().is_stopped = !is_stopped;
    let views = match progress {
        Some(_) if is_stopped => {
            vec![words("", "Cancelled. The table has only the links that were read."), button("Continue", stop)]
        }
        Some(share) => vec![
            words("muted", "Reading the links"),
            crate::widgets::progress("Links read", share),
            Button::class("button").named("Cancel reading the links".to_owned()).view("Cancel", stop),
        ],
        None if sheet.is_cut => vec![words(
            "",
            format!(
                "The table shows at most {} links. For more, use “triplet get” on the command line.",
                grouped(sheet.total)
            ),
        )],
        None => return nothing(),
    };
    block("card-foot", views)
}
