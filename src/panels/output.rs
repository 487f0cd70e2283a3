//! The result's panel.

use leptos::prelude::*;
use triplet_core::codec::{Charset, Counts, Direction, Options, convert_early};
use triplet_core::export::Language;
use triplet_core::messages::Request;
use triplet_core::percent::Plus;
use triplet_core::text::{counted, grouped, size};

use super::input::lengths;
use crate::browser;
use crate::state::{Bench, Job};
use crate::widgets::{
    Button, block, button, card_head, drawn, drawn_with_place, dynamic, inline, menu, menu_item, nothing, only_if,
    pane, progress, reveal_place, viewer, words,
};

pub fn output(bench: Bench) -> AnyView {
    let source = move || match &*bench.job.read() {
        Job::Done(result, _) => (Some(result.clone()), String::new()),
        Job::Stopped(_) => (None, String::new()),
        _ => {
            let head = bench.input.read().big().and_then(|big| convert_early(&big.head, bench.options.get()));
            (None, head.map(|head| head.text).unwrap_or_default())
        }
    };
    let result = move || {
        let place = bench.shown[1].get();
        if place.is_some() {
            browser::after_render(|| reveal_place("output"));
        }
        let conversion = bench.conversion.get();
        conversion.map(|done| drawn_with_place(&done.text, &done.marks, place)).unwrap_or_default().into_any()
    };
    let body = move || match bench.is_big.get() {
        true => viewer("output", "Part of the result", Box::new(source), bench.shown[1]),
        false => pane("text", "output", "Result").holding(vec![dynamic(result)]),
    };
    block(
        "card output",
        vec![
            dynamic(move || head(bench)),
            dynamic(body),
            dynamic(move || with_spaces(bench)),
            dynamic(move || foot(bench)),
        ],
    )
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
    let action = |class| Button::class(class).enabled_if(is_ready);
    card_head(
        if is_encoding { "Encoded" } else { "Decoded" },
        length.map_or_else(nothing, IntoAny::into_any),
        vec![
            only_if(is_encoding && is_ready && text.is_some(), || menu("Code", Language::EVERY.map(code).into())),
            action("button").view("Use as input", move || bench.use_result_as_input()),
            only_if(text.is_none_or(|len| len > 2000) || options.charset == Charset::BYTES, || {
                action("button").view("Download", move || bench.download())
            }),
            action("button primary").view("Copy", move || bench.copy_result()),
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
        let copy = Button::class("quiet")
            .named("Copy it with spaces".to_owned())
            .view("Copy", move || bench.copy(&other.text));
        block("other-reading", vec![words("muted", "If + is a space:"), shown, copy])
    })
}

pub fn tally(counts: Counts, direction: Direction) -> String {
    let verb = if direction == Direction::Encode { "written" } else { "read" };
    let mut parts = vec![format!("{} {verb}", counted(counts.escapes, "escape"))];
    parts.extend((counts.plus_as_space > 0).then(|| format!("{} + read as a space", grouped(counts.plus_as_space))));
    parts.extend((counts.stray > 0).then(|| format!("{} stray %", grouped(counts.stray))));
    parts.extend((counts.bad > 0).then(|| counted(counts.bad, "bad sequence")));
    parts.join(" · ")
}

fn foot(bench: Bench) -> AnyView {
    block(
        "card-foot",
        match &*bench.job.read() {
            job @ (Job::Converting | Job::Changing) => vec![
                only_if(matches!(job, Job::Changing), || words("muted", "Working through the input")),
                progress("Progress", bench.progress.get()),
                button("Cancel", move || bench.cancel()),
            ],
            Job::Stopped(why) => vec![words("", why), button("Start again", move || bench.retry())],
            job => {
                let counts = if bench.input.read().text() == Some("") { None } else { bench.counts() };
                let whole =
                    only_if(matches!(job, Job::Done(..)), || words("muted", "Copy and Download give all of it."));
                vec![
                    counts.map_or_else(nothing, |counts| words("muted", tally(counts, bench.options.get().direction))),
                    whole,
                ]
            }
        },
    )
}
