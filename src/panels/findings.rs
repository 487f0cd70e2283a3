//! The findings: the worst first, and the rest folded away.

use std::rc::Rc;

use leptos::prelude::*;
use triplet_core::codec::{Charset, Location};
use triplet_core::finding::{Code, Finding, Severity};
use triplet_core::messages::Converted;
use triplet_core::report::Reading;
use triplet_core::text::{counted, grouped};
use triplet_core::workbench::Placed;

use super::input::select;
use crate::state::{Bench, Job};
use crate::widgets::{
    Button, Views, block, button, drawn_on_one_line, dynamic, element, inline, nothing, only_if, pager, section,
    sentence, veiled_section, words,
};

const MOST_OPEN: usize = 3;
const MOST_NOTE_TITLES: usize = 4;

/// What a list of findings is about. Beside a table, the whole input's stand above it and the chosen link's below.
#[derive(Clone, Copy, PartialEq)]
enum About {
    Input,
    Link,
    Both,
}

pub fn findings(bench: Bench) -> AnyView {
    let content = move || match bench.has_table() {
        true => vec![nothing(), list(bench, About::Link)].into_any(),
        false => vec![of_whole_input(bench), list(bench, About::Both)].into_any(),
    };
    veiled_section("findings", "Findings", move || bench.is_current.get()).holding(vec![dynamic(content)])
}

pub fn of_input(bench: Bench) -> AnyView {
    let content =
        move || only_if(bench.has_table(), || vec![of_whole_input(bench), list(bench, About::Input)].into_any());
    section("input-findings", "Findings in the whole input").holding(vec![dynamic(content)])
}

fn list(bench: Bench, about: About) -> AnyView {
    let answered = bench.answered.get();
    if about != About::Input
        && let Some(why) = answered.failure
    {
        let message = block("finding-text", vec![sentence(&format!("{why} Your text is kept."))]);
        return block("finding error", vec![message, button("Try again", move || bench.retry())]);
    }
    let answer = answered.answer;
    let belongs = |finding: &Placed| match about {
        About::Input => finding.is_about_all && !is_counted_in_table(bench, finding.code),
        About::Link => !finding.is_about_all,
        About::Both => true,
    };
    let shown =
        || answer.findings.iter().enumerate().filter(|(_, finding)| belongs(finding) && bench.shows(finding.code));
    let [problems_key, notes_key] =
        if about == About::Input { ["all problems", "all notes"] } else { ["problems", "notes"] };
    let (notes, problems): (Vec<_>, Vec<_>) = shown().partition(|(_, finding)| finding.severity == Severity::Note);
    let item = |&(nth, finding): &(usize, &Placed)| {
        let source = Rc::clone(&answer);
        let repair = move || {
            bench.repair(&source.findings[nth].splices);
            crate::browser::focus("output");
        };
        // Redact's list does more for a secret than its own repair.
        let fix = if finding.code == Code::CREDENTIAL { None } else { finding.repair.as_ref() };
        let actions = vec![shortcut(bench, finding.code), fix.map_or_else(nothing, |fix| button(&fix.label, repair))];
        let (places, key) = (finding.places.clone(), format!("place {nth}"));
        // Each click selects the next place.
        let select_next = move || {
            let next = bench.disclosure.read_untracked().get(&key);
            bench.disclose(&key, next + 1);
            select(bench, places[next % places.len()]);
        };
        view(bench, finding, Box::new(select_next), actions)
    };
    let disclosure = bench.disclosure.read();
    let fold = |key: &'static str, label: String, open: bool| {
        Button::class("fold").expanded(open).view(label, move || bench.toggle(key))
    };

    let shows_all = disclosure.is_toggled(problems_key) || problems.len() <= MOST_OPEN + 1;
    let mut views: Views = problems.iter().take(if shows_all { usize::MAX } else { MOST_OPEN }).map(item).collect();
    if bench.is_big.get() && about == About::Both && !problems.is_empty() {
        views.insert(0, words("muted", format!("On line {}:", grouped(answer.line))));
    }
    if problems.len() > MOST_OPEN + 1 {
        views.push(fold(problems_key, counted(problems.len() - MOST_OPEN, "more problem"), shows_all));
    }
    if about != About::Link && bench.shows(Code::BAD_BYTES) {
        views.extend(answer.readings.iter().map(|reading| other_reading(bench, reading)));
    }
    // Beside a breakdown or a problem, notes are small print. Alone, they are the answer.
    let is_small_print = |finding: &Finding| {
        !matches!(finding.code, Code::LINK_AS_VALUE | Code::LONG_RESULT | Code::EXPIRED_LINK)
            && (answer.inspection.link.is_some() || !problems.is_empty())
    };
    let (folded, open): (Vec<_>, Vec<_>) = notes.into_iter().partition(|(_, note)| is_small_print(note));
    views.extend(open.iter().map(item));
    if !folded.is_empty() {
        let titles: Vec<&str> = folded.iter().take(MOST_NOTE_TITLES).map(|(_, note)| note.code.title()).collect();
        views.push(fold(
            notes_key,
            format!("{}: {}", counted(folded.len(), "note"), titles.join(", ")),
            disclosure.is_toggled(notes_key),
        ));
        if disclosure.is_toggled(notes_key) {
            views.extend(folded.iter().map(item));
        }
    }
    views.into_any()
}

fn is_counted_in_table(bench: Bench, code: Code) -> bool {
    bench.links.table.read().sheet.kinds.iter().any(|kind| kind.value.as_deref() == Some(code.as_str()))
}

/// Findings over all of a big input, each with the lines to jump to.
fn of_whole_input(bench: Bench) -> AnyView {
    let Job::Done(_, report) = bench.job.get() else { return nothing() };
    let Converted { tally, findings, readings } = &*report;
    let mut views = Vec::new();
    for severity in [Severity::Error, Severity::Warning, Severity::Note] {
        for (finding, fault) in findings.iter().zip(&tally.faults).filter(|(finding, _)| finding.severity == severity) {
            let mut locations = fault.locations.clone();
            locations.dedup_by_key(|location| location.line);
            let key = format!("lines {}", finding.code.as_str());
            let is_open = bench.disclosure.read().is_toggled(&key);
            let (page, pages) = pager(bench, format!("{key} page"), locations.len());
            let jump = |&location: &Location| {
                Button::class("quiet")
                    .named(format!("Line {}", grouped(location.line)))
                    .view(grouped(location.line), move || bench.jump(location))
            };
            let mut lines = vec![words("", if locations.len() == 1 { "Line" } else { "Lines" })];
            lines
                .extend(if is_open { &locations[page] } else { &locations[..locations.len().min(8)] }.iter().map(jump));
            lines.push(only_if(locations.len() > 8, || {
                Button::class("fold").expanded(is_open).view("more", move || bench.toggle(&key))
            }));
            lines.extend(pages.filter(|_| is_open));
            lines.push(only_if(is_open && fault.count > fault.locations.len(), || {
                words("", format!("Only the first {} places are listed.", grouped(fault.locations.len())))
            }));
            let first = locations[0];
            views.push(view(
                bench,
                finding,
                Box::new(move || bench.jump(first)),
                vec![shortcut(bench, finding.code), block("lines", lines)],
            ));
        }
    }
    // A big input may have a few bad bytes among many good links, so only the likeliest reading shows unasked.
    const READINGS: &str = "readings";
    let is_open = bench.disclosure.read().is_toggled(READINGS);
    views.extend(
        readings.iter().take(if is_open { usize::MAX } else { 1 }).map(|reading| other_reading(bench, reading)),
    );
    if readings.len() > 1 {
        let fold = Button::class("fold").expanded(is_open);
        views.push(fold.view(counted(readings.len() - 1, "other charset"), move || bench.toggle(READINGS)));
    }
    views.into_any()
}

fn view(bench: Bench, finding: &Finding, locate: Box<dyn Fn()>, actions: Views) -> AnyView {
    let class = match finding.severity {
        Severity::Error => "finding error",
        Severity::Warning => "finding warning",
        Severity::Note => "finding note",
    };
    let content = inline(
        "",
        vec![
            words("unseen", format!("{}: ", finding.severity.as_str())),
            sentence(&finding.message),
            only_if(finding.count > 1, || words("count", format!(" {} places", grouped(finding.count)))),
        ],
    );
    let site = bench.site.get_value();
    let href = site.guide_href(bench.page.get().root(), "findings", finding.code.as_str());
    // A new tab keeps the text. In the single file the guide is in this same document.
    let why = crate::app::page_link(&site, href, "Why?", false, (!site.single_file).then_some("_blank"));
    block(class, [Button::class("finding-text").holding(content, locate), why].into_iter().chain(actions).collect())
}

/// The option that answers a finding, where one does.
fn shortcut(bench: Bench, code: Code) -> AnyView {
    match code {
        Code::STILL_ENCODED => button("Decode repeatedly", move || bench.take_offer(|options| options.repeat = true)),
        Code::LINK_AS_VALUE => button("Encode as a whole link", move || {
            bench.options.update(|options| options.mode = triplet_core::codec::Mode::Link)
        }),
        Code::CREDENTIAL => button("Redact", move || bench.redact()),
        Code::BAD_BYTES => {
            // A link's own values offer their readings in the table; the first of them is the likeliest for all.
            let answered = bench.answered.read();
            let values = answered
                .answer
                .inspection
                .link
                .iter()
                .flat_map(|link| link.parameters.iter().flat_map(|pair| &pair.value).chain(&link.segments));
            match values.filter_map(|part| part.detail.as_ref()?.readings.first()).next() {
                Some(reading) => read_as(bench, reading),
                None if answered.answer.readings.is_empty() && bench.options.get().charset != Charset::BYTES => {
                    button("Keep the exact bytes", move || bench.read_as(Charset::BYTES))
                }
                None => nothing(),
            }
        }
        _ => nothing(),
    }
}

pub fn read_as(bench: Bench, reading: &Reading) -> AnyView {
    let charset = Charset::every().find(|charset| charset.name() == reading.charset).unwrap_or_default();
    button(format!("Read as {}", reading.charset), move || bench.read_as(charset))
}

fn other_reading(bench: Bench, reading: &Reading) -> AnyView {
    let preview =
        element("span", "finding-text mono").with("translate", "no").holding(drawn_on_one_line(&reading.text, &[]));
    block("finding note", vec![preview, read_as(bench, reading)])
}
