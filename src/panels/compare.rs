//! The Compare page: two links, the verdict, and their rows side by side.

use std::rc::Rc;

use leptos::prelude::*;
use triplet_core::compare::{Comparison, Row, Side, Status, TooLong, Verdict};
use triplet_core::messages::{Reply, Request};
use triplet_core::text::{counted, size};
use web_sys::HtmlTextAreaElement;

use crate::browser::{Lane, Topic, element};
use crate::route::Page;
use crate::state::{Bench, Local, watch};
use crate::widgets::{
    self, Button, TextArea, block, button, card_head, drawn_on_one_line, dynamic, inline, nothing, pager, row,
    sentence, table, veiled_section, words,
};

const IDS: [&str; 2] = ["link-a", "link-b"];
const EXAMPLE: [&str; 2] = [
    "https://id.example.com/authorize?client_id=web&scope=openid+email&redirect_uri=https%3A%2F%2Fapp.example.com%2Fcb",
    "https://id.example.com/authorize?client_id=web&scope=openid%20email&redirect_uri=https%3A%2F%2Fapp.example.com%2Fcb%2F",
];
/// The most that a cell shows.
const SHOWN_BYTES: usize = 2000;

type Outcome = Option<Result<Rc<Comparison>, String>>;

fn texts() -> [String; 2] {
    IDS.map(|id| element::<HtmlTextAreaElement>(id).map(|area| area.value()).unwrap_or_default())
}

fn run(outcome: Local<Outcome>, is_stale: RwSignal<bool>) {
    let [a, b] = texts();
    is_stale.set(!a.trim().is_empty() && !b.trim().is_empty());
    if !is_stale.get_untracked() {
        Lane::Quick.cancel(Topic::Compare);
        return outcome.set(None);
    }
    Lane::Quick.ask(Some(Topic::Compare), Request::Compare(a, b), None, move |reply, _| {
        is_stale.set(false);
        outcome.set(Some(match reply {
            Reply::Compared(Ok(comparison)) => Ok(Rc::new(comparison)),
            Reply::Failed(why) => Err(why),
            _ => Err(TooLong.to_string()),
        }));
    });
}

pub fn compare(bench: Bench) -> AnyView {
    let (outcome, is_stale) = (RwSignal::new_local(None), RwSignal::new(false));
    let fill = move |texts: [&str; 2]| {
        IDS.iter()
            .zip(texts)
            .for_each(|(id, text)| element::<HtmlTextAreaElement>(id).iter().for_each(|area| area.set_value(text)));
        run(outcome, is_stale);
    };
    watch(move || {
        bench.retries.track();
        if bench.page.get() == Page::Compare {
            // The link that was being looked at is most likely one of the two.
            let [a, b] = texts();
            let input = bench.input.get_untracked();
            if a.is_empty() { fill([input.text().unwrap_or_default(), &b]) } else { run(outcome, is_stale) }
        }
    });
    let side = |nth: usize, name: &'static str, placeholder, buttons| {
        let area = TextArea { id: IDS[nth].to_owned(), name: name.to_owned(), placeholder, value: None };
        block("card input", vec![card_head(name, nothing(), buttons), area.view(move |_| run(outcome, is_stale))])
    };
    let swap = move || {
        let [a, b] = texts();
        fill([&b, &a]);
    };
    // It would overwrite the two links, and here there is no undo.
    let example = move || match outcome.read().is_none() {
        true => button("Example", move || {
            let [a, b] = texts();
            fill([if a.is_empty() { EXAMPLE[0] } else { &a }, if b.is_empty() { EXAMPLE[1] } else { &b }]);
        }),
        false => nothing(),
    };
    vec![
        block(
            "pair short",
            vec![
                side(0, "Link A", "The link that works, or the registered one", Vec::new()),
                side(1, "Link B", "The link to compare with it", vec![dynamic(example), button("Swap", swap)]),
            ],
        ),
        veiled_section("comparison", "Comparison", move || !is_stale.get()).holding(vec![
            widgets::element("div", "")
                .with("role", "status")
                .holding(vec![dynamic(move || verdict(bench, &outcome.read()))]),
            dynamic(move || {
                let compared = outcome.get().and_then(Result::ok).zip(crate::later::get());
                compared.map_or_else(nothing, |(comparison, later)| (later.views.comparison)(bench, &comparison))
            }),
        ]),
    ]
    .into_any()
}

fn verdict(bench: Bench, outcome: &Outcome) -> AnyView {
    match outcome {
        None => words("muted", "Paste two links, or two requests, to see how they differ."),
        Some(Err(why)) => super::failure(bench, why),
        Some(Ok(comparison)) => {
            let class = match comparison.verdict {
                Verdict::Identical => "verdict identical",
                Verdict::SameMeaning => "verdict same-meaning",
                Verdict::Different => "verdict different",
            };
            block(class, vec![words("verdict-word", comparison.verdict.label()), sentence(&comparison.summary)])
        }
    }
}

pub(super) fn rows(bench: Bench, comparison: &Comparison) -> AnyView {
    // Among many equal rows the differences would be hard to find.
    const MANY_ROWS: usize = 30;
    let hides_same = (comparison.rows.len() > MANY_ROWS) != bench.disclosure.read().is_toggled("same rows");
    let listed: Vec<&Row> = comparison.rows.iter().filter(|row| !hides_same || row.status != Status::Same).collect();
    let (page, pages) = pager(bench, "comparison".to_owned(), listed.len());
    let view = |compared: &&Row| {
        let [a, b] = compared.excerpts().map(|side| side.map_or_else(|| words("muted", "none"), cell));
        let note = compared.note.as_ref().map_or_else(nothing, |note| block("muted", vec![words("", note)]));
        let name =
            inline(if compared.is_parameter { "mono name" } else { "muted" }, drawn_on_one_line(&compared.name, &[]));
        let (class, tag) = match compared.status {
            Status::Same => ("same", "muted"),
            Status::Reordered | Status::Respelled => ("", "tag"),
            Status::Changed | Status::Added | Status::Removed => ("differs", "tag warning"),
        };
        row(class, compared.depth, vec![name, a, inline("", vec![b, note]), words(tag, compared.status.label())])
    };
    let toggle = Button::class("button")
        .view(if hides_same { "Show equal rows" } else { "Hide equal rows" }, move || bench.toggle("same rows"));
    block(
        "card",
        vec![
            card_head(
                "Part by part",
                counted(comparison.differences, "difference").into_any(),
                pages.into_iter().chain([toggle]).collect(),
            ),
            table("plain compared", &["Part", "A", "B", "Difference"], listed[page].iter().map(view).collect()),
        ],
    )
}

fn cell(Side { text, mut marks }: Side) -> AnyView {
    let shown = text.floor_char_boundary(SHOWN_BYTES);
    marks.retain(|mark| mark.range.start < shown);
    if let Some(last) = marks.last_mut() {
        last.range.end = last.range.end.min(shown);
    }
    let mut views = drawn_on_one_line(&text[..shown], &marks);
    if shown < text.len() {
        views.push(words("muted", format!("… ({} in all)", size(text.len()))));
    }
    inline("mono", views)
}
