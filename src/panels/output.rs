//! The result's panel.

use leptos::prelude::*;
use triplet_core::codec::{Charset, Counts, Direction, Mode, Options, convert_early};
use triplet_core::export::Language;
use triplet_core::messages::Request;
use triplet_core::percent::Plus;
use triplet_core::text::line_breaks::LineBreaks;
use triplet_core::text::{counted, size};

use super::input::lengths;
use crate::browser;
use crate::state::{Bench, Job, Pane, Takeaway};
use crate::widgets::{
    Button, Shown, block, button, card_head, drawn, drawn_with, dynamic, inline, menu, menu_item, nothing, only_if,
    pane, progress, reveal_place, words,
};

/// A shorter result is copied, not saved.
const LONGEST_UNSAVED: usize = 2000;

pub fn output(bench: Bench) -> AnyView {
    let body = move || match bench.is_big.get() {
        true => super::big_pane(bench, Pane::Result, big_result),
        false => pane("text", "output", "Result").holding(vec![dynamic(move || result(bench))]),
    };
    block(
        "card output",
        vec![
            dynamic(move || head(bench)),
            dynamic(body),
            dynamic(move || with_spaces(bench)),
            dynamic(move || lines_as_one_value(bench)),
            dynamic(move || foot(bench)),
        ],
    )
}

fn big_result(bench: Bench) -> Shown {
    match &*bench.job.read() {
        Job::Done(result, _) => Shown { blob: Some(result.clone()), head: String::new() },
        Job::Stopped(_) => Shown::default(),
        _ => {
            let head = bench.input.read().big().and_then(|big| convert_early(&big.head, bench.options.get()));
            Shown { blob: None, head: head.map(|head| head.text).unwrap_or_default() }
        }
    }
}

fn result(bench: Bench) -> AnyView {
    let place = bench.place(Pane::Result);
    if place.is_some() {
        browser::after_render(|| reveal_place("output"));
    }
    let tints = bench.places.tints.read();
    let drawn = bench.conversion.get().map(|conversion| drawn_with(&conversion.text, &conversion.marks, &tints, place));
    drawn.unwrap_or_default().into_any()
}

fn head(bench: Bench) -> AnyView {
    let options = bench.options.get();
    let is_encoding = options.direction == Direction::Encode;
    let length = match (&*bench.job.read(), bench.conversion.get()) {
        (Job::Done(result, _), _) => Some(size(browser::size(result))),
        (_, Some(conversion)) => {
            Some(conversion.bytes.as_ref().map_or_else(|| lengths(&conversion.text), |bytes| size(bytes.len())))
        }
        _ => None,
    };
    let text = bench.input.read().text().map(str::len);
    let is_ready = length.is_some() && text != Some(0);
    let code = |language: Language| {
        menu_item(language.name(), "", move || {
            let text = bench.input.read_untracked().text().unwrap_or_default().to_owned();
            bench.copy_export(Request::EncodingCode(text, bench.options.get_untracked(), language), language.name());
        })
    };
    let is_binary = bench.conversion.read().as_ref().is_some_and(|conversion| conversion.bytes.is_some());
    let can_save = text.is_none_or(|len| len > LONGEST_UNSAVED) || options.charset == Charset::BYTES || is_binary;
    let action = |is_primary| Button::primary_if(is_primary).enabled_if(is_ready);
    card_head(
        if is_encoding { "Encoded" } else { "Decoded" },
        length.map_or_else(nothing, IntoAny::into_any),
        vec![
            only_if(is_encoding && is_ready && text.is_some(), || menu("Copy code", Language::EVERY.map(code).into())),
            only_if(text != Some(0), || action(false).view("Use as input", move || bench.use_result_as_input())),
            only_if(can_save, || action(false).view("Save result", move || bench.save_result())),
            action(is_ready && bench.takeaway() == Takeaway::Result).view("Copy result", move || bench.copy_result()),
        ],
    )
}

/// A lone value does not say whether its `+` is a space, so the other reading stands under the result.
fn with_spaces(bench: Bench) -> AnyView {
    const LONGEST: usize = 2000;
    let options = bench.options.get();
    let is_unsure = options.plus == Plus::Query && bench.counts().is_some_and(|counts| counts.plus_kept > 0);
    let text = bench.input.read().text().filter(|text| is_unsure && text.len() <= LONGEST).map(str::to_owned);
    let Some(other) = text.and_then(|text| convert_early(&text, Options { plus: Plus::Space, ..options })) else {
        return nothing();
    };
    only_if(bench.answered.read().answer.link_count == 0, || {
        let shown = inline("mono", drawn(&other.text, &[]));
        let copy = Button::class("quiet").view("Copy with spaces", move || bench.copy(&other.text));
        block("other-reading", vec![words("muted", "If + is a space:"), shown, copy])
    })
}

/// Several lines are more often a list of values than one.
fn lines_as_one_value(bench: Bench) -> AnyView {
    let options = bench.options.get();
    let input = bench.input.read();
    let start = input.big().map_or(input.text().unwrap_or_default(), |big| &big.head).trim_ascii();
    let is_one_value = options.direction == Direction::Encode && !options.each_line && options.mode != Mode::Link;
    only_if(is_one_value && LineBreaks::of(start).is_some() && !start.starts_with(['{', '[']), || {
        let separate = Button::class("quiet").view("Encode each line separately", move || {
            bench.options.write().each_line = true;
        });
        block("other-reading", vec![words("muted", "All the lines became one value."), separate])
    })
}

pub fn tally(counts: Counts, direction: Direction) -> String {
    let verb = if direction == Direction::Encode { "written" } else { "decoded" };
    let mut parts =
        Vec::from_iter((counts.escapes > 0).then(|| format!("{} {verb}", counted(counts.escapes, "escape"))));
    match counts.plus_as_space {
        0 => {}
        1 => parts.push("1 plus sign became a space".to_owned()),
        count => parts.push(format!("{} became spaces", counted(count, "plus sign"))),
    }
    if counts.stray > 0 {
        parts.push(format!("{} left unchanged", counted(counts.stray, "percent sign")));
    }
    if counts.bad > 0 {
        parts.push(counted(counts.bad, "unreadable character"));
    }
    if parts.is_empty() { format!("No escape was {verb}") } else { parts.join(" · ") }
}

fn foot(bench: Bench) -> AnyView {
    let views = match &*bench.job.read() {
        job @ (Job::Converting | Job::Changing) => vec![
            only_if(matches!(job, Job::Changing), || words("muted", "Changing the input")),
            progress("Progress", bench.progress.get()),
            button("Cancel", move || bench.cancel()),
        ],
        Job::Stopped(why) => vec![words("", why), button("Start again", move || bench.retry())],
        Job::Idle | Job::Done(..) => match bench.counts() {
            Some(counts) if bench.input.read().text() != Some("") => {
                vec![words("muted", tally(counts, bench.options.get().direction))]
            }
            _ => Vec::new(),
        },
    };
    block("card-foot", views)
}
