//! The findings: the worst first, and the rest folded away.

mod charsets;
mod row;

pub use charsets::read_as;
use leptos::prelude::*;
use triplet_core::finding::{Code, Severity};
use triplet_core::text::{counted, grouped};
use triplet_core::workbench::{Answer, Placed};

use super::input::select;
use crate::state::{Bench, Job};
use crate::widgets::{Button, Views, button, nothing, only_if, words};

const MOST_OPEN: usize = 3;
const MOST_NOTE_TITLES: usize = 4;

/// What a list of findings is about. Beside a table, the whole input's stand above it and the chosen link's below.
#[derive(Clone, Copy, PartialEq)]
enum About {
    Input,
    Link,
    Both,
}

/// A finding, with its number in the answer.
type Numbered<'a> = (usize, &'a Placed);

pub fn findings(bench: Bench) -> AnyView {
    match bench.has_table() {
        true => vec![nothing(), list(bench, About::Link)].into_any(),
        false => vec![of_big_input(bench), list(bench, About::Both)].into_any(),
    }
}

pub fn above_table(bench: Bench) -> AnyView {
    only_if(bench.has_table(), || vec![of_big_input(bench), list(bench, About::Input)].into_any())
}

fn list(bench: Bench, about: About) -> AnyView {
    let answered = bench.answered.get();
    let answer = &*answered.answer;
    let shown = answer.findings.iter().enumerate().filter(|(_, finding)| belongs(bench, about, finding));
    let (problems, notes): (Vec<_>, Vec<_>) =
        shown.partition(|(_, finding)| finding.severity != Severity::Note || finding.is_expiry());
    let mut views = problem_rows(bench, about, answer, &problems);
    if about != About::Link && bench.shows(Code::BAD_BYTES) {
        views.extend(answer.readings.iter().map(|reading| charsets::other_reading(bench, reading)));
    }
    // Beside a breakdown or a problem, notes are small print. Alone, they are the answer.
    let are_small_print = answer.inspection.link.is_some() || !problems.is_empty();
    let (folded, open): (Vec<_>, Vec<_>) = notes
        .into_iter()
        .partition(|(_, note)| are_small_print && !matches!(note.code, Code::LINK_AS_VALUE | Code::LONG_RESULT));
    views.extend(open.iter().map(|&note| of_subject(bench, note)));
    views.extend(folded_notes(bench, about, &folded));
    views.into_any()
}

fn belongs(bench: Bench, about: About, finding: &Placed) -> bool {
    let is_listed_here = match about {
        About::Input => finding.is_about_all && (!finding.lines.listed.is_empty() || !is_counted(bench, finding.code)),
        About::Link => !finding.is_about_all,
        About::Both => true,
    };
    is_listed_here && bench.shows(finding.code)
}

/// Whether the table counts the links that have this finding.
fn is_counted(bench: Bench, code: Code) -> bool {
    bench.links.table.read().sheet.kinds.iter().any(|kind| kind.value.as_deref() == Some(code.as_str()))
}

/// The button that opens the fold with this key, and whether that is open.
fn fold(bench: Bench, key: &'static str, label: String) -> (AnyView, bool) {
    let is_open = bench.disclosure.read().is_toggled(key);
    (Button::class("fold").expanded(is_open).view(label, move || bench.toggle(key)), is_open)
}

fn problem_rows(bench: Bench, about: About, answer: &Answer, problems: &[Numbered]) -> Views {
    let mut views = Vec::new();
    if bench.is_big.get() && about == About::Both && !problems.is_empty() {
        views.push(words("muted", format!("On line {}:", grouped(answer.line))));
    }
    // A fold for one row would take that row's room.
    if problems.len() <= MOST_OPEN + 1 {
        views.extend(problems.iter().map(|&problem| of_subject(bench, problem)));
        return views;
    }
    let key = if about == About::Input { "all problems" } else { "problems" };
    let (fold, is_open) = fold(bench, key, counted(problems.len() - MOST_OPEN, "more problem"));
    let shown = if is_open { problems } else { &problems[..MOST_OPEN] };
    views.extend(shown.iter().map(|&problem| of_subject(bench, problem)));
    views.push(fold);
    views
}

fn folded_notes(bench: Bench, about: About, notes: &[Numbered]) -> Views {
    if notes.is_empty() {
        return Vec::new();
    }
    let titles: Vec<&str> = notes.iter().take(MOST_NOTE_TITLES).map(|(_, note)| note.code.title()).collect();
    let key = if about == About::Input { "all notes" } else { "notes" };
    let (fold, is_open) = fold(bench, key, format!("{}: {}", counted(notes.len(), "note"), titles.join(", ")));
    let mut views = vec![fold];
    if is_open {
        views.extend(notes.iter().map(|&note| of_subject(bench, note)));
    }
    views
}

fn of_subject(bench: Bench, (nth, finding): Numbered) -> AnyView {
    let answer = bench.answered.read_untracked().answer.clone();
    let repair = move || {
        bench.repair(&answer.findings[nth].splices);
        crate::browser::focus("output");
    };
    // Redact's list does more for a secret than its own repair.
    let repair = match &finding.repair {
        Some(offered) if finding.code != Code::CREDENTIAL => button(&offered.label, repair),
        _ => nothing(),
    };
    let (places, key) = (finding.places.clone(), format!("place {nth}"));
    // Each click selects the next place.
    let select_next = move || {
        let next = bench.disclosure.read_untracked().get(&key);
        bench.disclose(&key, next + 1);
        select(bench, places[next % places.len()]);
    };
    row::row(bench, finding, &format!("{nth} {}", finding.code.as_str()), Box::new(select_next), repair)
}

/// Findings over all of a big input.
fn of_big_input(bench: Bench) -> AnyView {
    let Job::Done(_, report) = bench.job.get() else { return nothing() };
    let row = |finding: &Placed| {
        let first = finding.lines.listed[0];
        row::row(bench, finding, finding.code.as_str(), Box::new(move || bench.jump(first)), nothing())
    };
    let mut views: Views = report.findings.iter().map(row).collect();
    // A big input may have a few bad bytes among many good links, so only the likeliest reading shows unasked.
    if let [likeliest, others @ ..] = &report.readings[..] {
        views.push(charsets::other_reading(bench, likeliest));
        let (fold, is_open) = fold(bench, "readings", counted(others.len(), "other charset"));
        if is_open {
            views.extend(others.iter().map(|reading| charsets::other_reading(bench, reading)));
        }
        views.push(only_if(!others.is_empty(), || fold));
    }
    views.into_any()
}
