//! The breakdown of a link: where it leads, its parts, its parameters and their layers.

mod field;
mod layers;
mod menus;
mod parameters;
mod parts;
mod pointing;
mod remarks;
mod request;
mod rows;
mod servers;
mod signed;

use leptos::prelude::*;
pub use menus::{Rewrite, change_items};
pub(super) use remarks::remark;
use triplet_core::finding::Finding;
use triplet_core::link::Piece;
use triplet_core::report::{Inspection, Layer, Link};
use triplet_core::text::{counted, grouped, size};
use triplet_core::workbench::Answer;

use crate::state::Bench;
use crate::widgets::{
    Button, Views, block, card_head, drawn_on_one_line, dynamic, inline, nothing, only_if, table, veiled_section, words,
};

/// The key of the fold that shows every part as typed, the empty ones too.
pub const ALL_PARTS: &str = "parts";
const PASSWORD: &str = "password";
/// Longer text is shown cut short, and cannot be edited in place.
const SHOWN_BYTES: usize = 4000;

/// One link of the tree, and how it is reached.
#[derive(Clone)]
struct Scope<'a> {
    bench: Bench,
    link: &'a Link,
    /// Starts the ids of its fields and the keys of its folds.
    key: String,
    /// `None` if edits cannot be carried out to the input, as from a link that was recovered from damage.
    within: Option<Vec<Piece>>,
    depth: usize,
    /// Those whose places lie in this link's text.
    findings: &'a [Finding],
    /// For a nested link, the piece of the outermost link that holds it.
    holder: Option<Piece>,
}

/// The parts of the breakdown that an outline never has.
pub(super) struct LaterParts {
    without_link: fn(Bench, &Answer) -> AnyView,
    remarks: fn(Bench, &Inspection, &Link) -> Views,
    ending: fn(&Scope, &Inspection) -> AnyView,
    push_layer: fn(&Scope, &mut Views, &Layer, Option<Vec<Piece>>, String, usize),
}

impl LaterParts {
    pub(super) fn new() -> Self {
        Self {
            without_link,
            remarks: remarks::remarks,
            ending,
            push_layer: |scope, rows, layer, above, key, depth| scope.draw_layer(rows, layer, above, key, depth),
        }
    }

    fn get() -> Option<&'static Self> {
        Some(&crate::later::get()?.views.breakdown)
    }
}

pub fn breakdown(bench: Bench) -> AnyView {
    let is_true = move || bench.is_current.get() || bench.answered.read().is_outline;
    let section = veiled_section("breakdown", "Breakdown", is_true).with("translate", "no");
    pointing::follow_pointer(bench, section).holding(vec![dynamic(move || card(bench))])
}

fn card(bench: Bench) -> AnyView {
    let (answer, later) = (bench.answered.read().answer.clone(), LaterParts::get());
    let inspection = &answer.inspection;
    let Some(link) = &inspection.link else {
        return later.map_or_else(nothing, |later| (later.without_link)(bench, &answer));
    };
    let is_as_typed = inspection.cleaned.is_none();
    let findings = if is_as_typed { &inspection.findings[..] } else { &[] };
    let within = is_as_typed.then(Vec::new);
    let scope = Scope { bench, link, key: "field".to_owned(), within, depth: 0, findings, holder: None };
    let views = vec![
        head(bench, link, answer.line),
        block("remarks", later.map(|later| (later.remarks)(bench, inspection, link)).unwrap_or_default()),
        parts::parts(&scope, inspection.normalised()),
        parameters::tables(&scope),
        later.map_or_else(nothing, |later| (later.ending)(&scope, inspection)),
    ];
    block("card", views)
}

fn head(bench: Bench, link: &Link, line: usize) -> AnyView {
    let count = match (link.parameter_count, link.fragment_parameters.len()) {
        (0, 0) => String::new(),
        (0, after) => format!("{} after #", counted(after, "parameter")),
        (count, 0) => counted(count, "parameter"),
        (count, after) => format!("{}, and {} after #", counted(count, "parameter"), grouped(after)),
    };
    // The table has the changes, as it says which links they reach.
    let (remark, changes) = match bench.expects_table() {
        true if count.is_empty() => (format!("Line {}", grouped(line)), nothing()),
        true => (format!("Line {}, {count}", grouped(line)), nothing()),
        // That there is no warning yet must not pass for an all-clear.
        false if bench.answered.read().is_outline => ("Still checking for problems…".to_owned(), menus::changes(bench)),
        false => (count, menus::changes(bench)),
    };
    card_head("Breakdown", remark.into_any(), [changes].into_iter().chain(menus::copies(bench)).collect())
}

fn without_link(bench: Bench, answer: &Answer) -> AnyView {
    let Some(layer) = &answer.layer else {
        // A document with no link may still hold secrets. A word or a line that is being converted gets no card.
        let is_searched = bench.is_big.get() && bench.stepping.read().seek.is_none();
        let is_document = !bench.is_big.get() && answer.is_document;
        return only_if((is_searched || is_document) && !bench.expects_table(), || {
            block("card", vec![card_head("Breakdown", "No link was found.".into_any(), vec![menus::changes(bench)])])
        });
    };
    let link = &Link::default();
    let scope = Scope { bench, link, key: String::new(), within: None, depth: 0, findings: &[], holder: None };
    let mut rows = Vec::new();
    scope.push_layer(&mut rows, layer, Some(Vec::new()), "content".to_owned(), 1);
    let rows = table("tree headless", &["Step", "Content", "More"], rows);
    block("card", vec![card_head("Breakdown", nothing(), Vec::new()), rows])
}

fn ending(scope: &Scope, inspection: &Inspection) -> AnyView {
    vec![
        request::sections(scope),
        signed::signed_texts(scope.bench, &inspection.signed_texts),
        servers::servers(scope.bench, &inspection.servers),
    ]
    .into_any()
}

pub(super) fn clipped(text: &str) -> AnyView {
    let mut views = drawn_on_one_line(&text[..text.floor_char_boundary(SHOWN_BYTES)], &[]);
    views.extend((text.len() > SHOWN_BYTES).then(|| words("muted", format!("… ({} in all)", size(text.len())))));
    inline("mono", views)
}

/// `what` is for a screen reader, where several buttons have this label.
pub(super) fn copy_button(bench: Bench, label: &str, what: &str, text: &str) -> AnyView {
    let text = text.to_owned();
    let name = (!what.is_empty()).then(|| format!("{label}: {what}"));
    Button { name, ..Button::class("quiet") }.view(label, move || bench.copy_if_current(&text))
}

pub(super) fn open_button(bench: Bench, what: &str, text: &str) -> AnyView {
    let text = text.to_owned();
    Button::class("quiet").named(format!("Open as input: {what}")).view("Open as input", move || {
        bench.set_text(text.clone());
        crate::browser::after_render(|| crate::browser::focus("input"));
    })
}
