//! What came of the user's last action, and the short messages that a screen reader announces.

use leptos::prelude::*;
use triplet_core::document::Kind;
use triplet_core::finding::Severity;
use triplet_core::text::{counted, grouped};

use crate::state::{Bench, Job, watch};
use crate::widgets::{Button, block, button, drawn, dynamic, element, nothing, only_if, sentence, words};

fn live(class: &'static str, content: AnyView) -> AnyView {
    element("div", class).with("role", "status").holding(vec![content])
}

pub fn notice(bench: Bench) -> AnyView {
    let content = move || {
        let Some(notice) = bench.notice.get() else { return nothing() };
        let more = notice.more_lines;
        let read_as =
            |&kind: &Kind| button(format!("Read as “{}”", kind.label()), move || bench.read_as_kind(Some(kind)));
        block(
            if notice.is_failure { "notice failure" } else { "notice" },
            vec![
                block(
                    "notice-head",
                    vec![
                        sentence(&notice.title),
                        block(
                            "buttons",
                            vec![
                                notice.kinds.iter().map(read_as).collect::<Vec<_>>().into_any(),
                                only_if(notice.offers_input, || offers(bench)),
                                Button::class("quiet").view("Dismiss", move || bench.notice.set(None)),
                            ],
                        ),
                    ],
                ),
                block("notice-lines", notice.lines.iter().map(|line| sentence(line)).collect()),
                only_if(more > 0, || words("muted", format!("and {} more", grouped(more)))),
                notice.text.map_or_else(nothing, |text| {
                    element("div", "text").with("tabindex", "0").with("translate", "no").holding(drawn(&text, &[]))
                }),
            ],
        )
    };
    live("collapsible", dynamic(content))
}

fn offers(bench: Bench) -> AnyView {
    let can_save = bench.is_big.get_untracked() || bench.input.read_untracked().origin.is_some();
    vec![
        only_if(can_save, || button("Save it", move || bench.save_input())),
        Button::class("button primary").view("Copy it", move || bench.copy_input()),
    ]
    .into_any()
}

pub fn toast(bench: Bench) -> AnyView {
    // Said once the typing pauses, and only when it differs from what was said last.
    let summary = RwSignal::new(String::new());
    watch(move || {
        let Some(counts) = bench.counts().filter(|_| bench.is_settled.get() && bench.is_current.get()) else { return };
        let answered = bench.answered.read();
        let job = bench.job.read();
        let of_whole = if let Job::Done(_, report) = &*job { &report.findings[..] } else { &[] };
        let problems = answered
            .answer
            .findings
            .iter()
            .map(|placed| &placed.finding)
            .chain(of_whole)
            .filter(|finding| finding.severity != Severity::Note)
            .count();
        let said = format!(
            "{}. {}.",
            super::output::tally(counts, bench.options.get().direction),
            counted(problems, "problem")
        );
        if said != *summary.read_untracked() && bench.input.read().text() != Some("") {
            summary.set(said);
        }
    });
    let show = |text: RwSignal<String>| dynamic(move || only_if(!text.read().is_empty(), || words("", text.get())));
    vec![live("toast", show(bench.toast)), live("unseen", show(summary))].into_any()
}
