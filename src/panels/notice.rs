//! What came of the user's last action, and the short messages that a screen reader announces.

use leptos::prelude::*;
use triplet_core::finding::Severity;
use triplet_core::text::{counted, grouped};

use crate::state::{Bench, Job, Notice, Offer, watch};
use crate::widgets::{Button, Views, block, button, drawn, dynamic, element, nothing, only_if, sentence, words};

fn live(class: &'static str, content: AnyView) -> AnyView {
    element("div", class).with("role", "status").holding(vec![content])
}

pub fn notice(bench: Bench) -> AnyView {
    live("collapsible", dynamic(move || bench.notice.get().map_or_else(nothing, |notice| card(bench, notice))))
}

fn card(bench: Bench, notice: Notice) -> AnyView {
    let mut buttons: Views = notice.offers.iter().map(|&offered| offer(bench, offered)).collect();
    buttons.push(Button::class("quiet").view("Close", move || bench.notice.set(None)));
    let text =
        |text: String| element("div", "text").with("tabindex", "0").with("translate", "no").holding(drawn(&text, &[]));
    let views = vec![
        block("notice-head", vec![sentence(&notice.title), block("buttons", buttons)]),
        block("notice-lines", notice.lines.iter().map(|line| sentence(line)).collect()),
        only_if(notice.more_lines > 0, || words("muted", format!("and {} more", grouped(notice.more_lines)))),
        notice.text.map_or_else(nothing, text),
    ];
    block(if notice.is_failure { "notice failure" } else { "notice" }, views)
}

fn offer(bench: Bench, offer: Offer) -> AnyView {
    match offer {
        Offer::ReadAs(kind) => {
            button(format!("Read as “{}”", kind.label()), move || bench.read_as_kind(Some(kind)))
        }
        Offer::EditAs(charset) => button(format!("Edit as {}", charset.name()), move || bench.edit_in_charset(charset)),
        Offer::OpenAgain => button("Open it again", super::input::choose_file),
    }
}

pub fn toast(bench: Bench) -> AnyView {
    // Said once the typing pauses, and only when it differs from what was said last.
    let summary = RwSignal::new(String::new());
    watch(move || {
        if let Some(said) = spoken_summary(bench)
            && said != *summary.read_untracked()
        {
            summary.set(said);
        }
    });
    let show = |text: RwSignal<String>| dynamic(move || only_if(!text.read().is_empty(), || words("", text.get())));
    vec![live("toast", show(bench.toast)), live("unseen", show(summary))].into_any()
}

fn spoken_summary(bench: Bench) -> Option<String> {
    let counts = bench.counts()?;
    if !bench.is_settled.get() || !bench.is_current.get() || bench.input.read().text() == Some("") {
        return None;
    }
    let (answered, job) = (bench.answered.read(), bench.job.read());
    let of_whole = if let Job::Done(_, report) = &*job { &report.findings[..] } else { &[] };
    let findings = answered.answer.findings.iter().chain(of_whole);
    let problems = findings.filter(|finding| finding.severity != Severity::Note).count();
    Some(format!("{}. {}.", super::output::tally(counts, bench.options.get().direction), counted(problems, "problem")))
}
