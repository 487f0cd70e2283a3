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
use triplet_core::report::Link;
use triplet_core::text::{counted, grouped, size};

use crate::state::Bench;
use crate::widgets::{
    Button, block, card_head, drawn_on_one_line, dynamic, inline, nothing, only_if, table, veiled_section, words,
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

pub fn breakdown(bench: Bench) -> AnyView {
    let is_true = move || bench.is_current.get() || bench.answered.read().is_outline;
    let section = veiled_section("breakdown", "Breakdown", is_true).with("translate", "no");
    pointing::follow_pointer(bench, section).holding(vec![dynamic(move || card(bench))])
}

fn card(bench: Bench) -> AnyView {
    let answer = bench.answered.read().answer.clone();
    let inspection = &answer.inspection;
    if let Some(layer) = &answer.layer {
        let scope = Scope {
            bench,
            link: &Link::default(),
            key: String::new(),
            within: None,
            depth: 0,
            findings: &[],
            holder: None,
        };
        let mut rows = Vec::new();
        scope.push_layer(&mut rows, layer, Some(Vec::new()), "content".to_owned(), 1);
        return block(
            "card",
            vec![
                card_head("Breakdown", nothing(), Vec::new()),
                table("tree headless", &["Step", "Content", "More"], rows),
            ],
        );
    }
    let Some(link) = &inspection.link else {
        // Text with no link may still hold secrets.
        return only_if(bench.is_big.get() && bench.stepping.read().seek.is_none(), || {
            block("card", vec![card_head("Breakdown", "No link was found.".into_any(), vec![menus::changes(bench)])])
        });
    };
    let is_as_typed = inspection.cleaned.is_none();
    let findings = if is_as_typed { &inspection.findings[..] } else { &[] };
    let scope = Scope {
        bench,
        link,
        key: "field".to_owned(),
        within: is_as_typed.then(Vec::new),
        depth: 0,
        findings,
        holder: None,
    };
    let count = match (link.parameter_count, link.fragment_parameters.len()) {
        (0, 0) => String::new(),
        (0, after) => format!("{} after #", counted(after, "parameter")),
        (count, 0) => counted(count, "parameter"),
        (count, after) => format!("{}, and {} after #", counted(count, "parameter"), grouped(after)),
    };
    // The table has the actions, as it says which links they reach.
    let (remark, changes) = match bench.has_table() {
        true if count.is_empty() => (format!("Line {}", grouped(answer.line)), nothing()),
        true => (format!("Line {}, {count}", grouped(answer.line)), nothing()),
        // No warning must not pass for an all-clear.
        false if bench.answered.read().is_outline => ("Still checking for faults…".to_owned(), menus::changes(bench)),
        false => (count, menus::changes(bench)),
    };
    block(
        "card",
        vec![
            card_head("Breakdown", remark.into_any(), [changes].into_iter().chain(menus::copies(bench)).collect()),
            block("remarks", remarks::remarks(bench, inspection, link)),
            parts::parts(&scope, inspection.normalised()),
            parameters::tables(&scope),
            request::sections(&scope),
            signed::signed_texts(bench, &inspection.signed_texts),
            servers::servers(bench, &inspection.servers),
        ],
    )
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
