//! Rows for what a value turns out to be. Each names the step that made it, and can be copied or opened.

use leptos::prelude::*;
use triplet_core::link::{PairList, Piece};
use triplet_core::report::{Layer, LayerKind, Part};
use triplet_core::text::{line_breaks, size};

use super::{LaterParts, Scope, clipped, copy_button, open_button};
use crate::widgets::{Button, TextArea, Views, block, drawn, element, nothing, only_if, row_of, sentence, words};

/// Once a table has this many rows, further layers wait for a click.
const MOST_ROWS: usize = 200;
const MOST_ROWS_WITH_CHILDREN: usize = 2 * MOST_ROWS;
/// What the user has made of a layer's fold.
const OPENED: usize = 1;
const CLOSED: usize = 2;
const MOST_CHILDREN: usize = 20;
const SHOWN_BYTES: usize = 20_000;

impl Scope<'_> {
    /// The button that folds a piece's layer, and whether that is open.
    pub fn layer_tag(&self, piece: Piece, label: &str, rows_so_far: usize) -> (AnyView, bool) {
        let Some(layer) = self.link.part(piece).and_then(Part::layer) else { return (nothing(), false) };
        let (bench, key) = (self.bench, format!("{}-layer", self.id(piece)));
        // A link with no parameters is all there in its value already.
        let is_bare = layer.link.as_ref().is_some_and(|link| {
            link.parameters.is_empty() && link.fragment_parameters.is_empty() && link.layer.is_none()
        });
        let is_typing_inside = self.is_typing_below(&self.id(piece));
        // The user's own choice stands, even once an edit has changed what would be open by itself.
        let is_open = match bench.disclosure.read().get(&key) {
            OPENED => true,
            CLOSED => is_typing_inside,
            _ => is_typing_inside || (!layer.guess && !is_bare && rows_so_far < MOST_ROWS),
        };
        let kind = layer.kind.label;
        (
            Button::class("tag fold")
                .named(format!("{kind} in {label}"))
                .expanded(is_open)
                .view(kind, move || bench.disclose(&key, if is_open { CLOSED } else { OPENED })),
            is_open,
        )
    }

    pub fn whole_link_layers(&self, rows: &mut Views) {
        let fragment = self.link.fragment.as_ref().and_then(Part::layer);
        let holders = [(self.within.clone(), "content"), (self.way_to(Piece::Fragment), "fragment-content")];
        for (layer, (above, name)) in [self.link.layer.as_deref(), fragment].into_iter().zip(holders) {
            if let Some(layer) = layer {
                self.push_layer(rows, layer, above, format!("{}-{name}", self.key), self.depth.max(1));
            }
        }
    }

    pub fn way_to(&self, piece: Piece) -> Option<Vec<Piece>> {
        Some([self.within.as_deref()?, &[piece]].concat())
    }

    /// A layer's text. It is a field if a change can be packed again, and if all of it shows.
    fn content(&self, layer: &Layer, within: Option<Vec<Piece>>, id: String) -> Views {
        let bench = self.bench;
        let draft = bench.draft.get().filter(|draft| draft.id == id);
        let laid_out = layer.laid_out(SHOWN_BYTES);
        let text = draft.as_ref().map_or(&*laid_out, |draft| &draft.text).to_owned();
        let shown = block("mono content", drawn(&text, &[]));
        let (Some(within), true) = (within, layer.text.len() <= SHOWN_BYTES || draft.is_some()) else {
            return vec![shown];
        };
        // XML is indented for the eye only, so it is edited as it is, on request.
        if laid_out != layer.text && draft.is_none() {
            let as_it_is = layer.text.clone();
            let edit = move || {
                bench.type_in(&id, &within, None, as_it_is.clone());
                bench.focus_when_answered(Some(id.clone()));
            };
            return vec![shown, Button::class("quiet").view("Edit", edit)];
        }
        let name = format!("Text of the {} layer", layer.kind.label);
        let area = TextArea { id: id.clone(), name, placeholder: "", value: Some(line_breaks::as_shown(&text)) };
        let own_id = id.clone();
        let area = area.view(move |event| {
            bench.type_in(&id, &within, None, line_breaks::follow(&text, &event_target_value(&event), None));
        });
        let remark = match draft.map(|draft| draft.problem) {
            Some(Some(why)) => sentence(&format!("Not applied yet, because this is not valid JSON: {why}.")),
            Some(None) if layer.is_signed() => words("", "After this change, the signature no longer matches."),
            _ => nothing(),
        };
        let remark = element("div", "problem").with("role", "status").holding(vec![remark]);
        let drawn = element("div", "drawn").with("aria-hidden", "true").holding(vec![shown]);
        let field =
            element("div", "field editable lines").on("focusout", move |_: web_sys::Event| bench.end_draft(&own_id));
        vec![field.holding(vec![drawn, area]), remark]
    }

    fn content_and_facts(&self, layer: &Layer, within: Option<Vec<Piece>>, key: &str) -> Views {
        let mut views = self.content(layer, within, format!("{key}-text"));
        if layer.text.len() > SHOWN_BYTES {
            views.push(words("muted", format!("Only the start of {} is shown.", size(layer.text.len()))));
        }
        for fact in &layer.facts {
            views.push(block("", vec![words("muted", format!("{}: ", fact.label)), clipped(&fact.value)]));
        }
        views
    }

    /// `above` is the way to the text above the layer, if that can be edited.
    pub fn push_layer(&self, rows: &mut Views, layer: &Layer, above: Option<Vec<Piece>>, key: String, depth: usize) {
        if let Some(later) = LaterParts::get() {
            (later.push_layer)(self, rows, layer, above, key, depth);
        }
    }

    pub(super) fn draw_layer(
        &self,
        rows: &mut Views,
        layer: &Layer,
        above: Option<Vec<Piece>>,
        key: String,
        depth: usize,
    ) {
        let within = above.zip(layer.way.as_ref()).map(|(above, way)| [&above[..], way].concat());
        let bench = self.bench;
        let what = format!("{} layer", layer.kind.label);
        let step = block("step", vec![words("", layer.kind.label), block("muted", drawn(layer.step.words(), &[]))]);
        let buttons = block(
            "tags",
            vec![
                copy_button(
                    bench,
                    if layer.link.is_some() { "Copy this link" } else { "Copy this text" },
                    &what,
                    &layer.text,
                ),
                only_if(layer.kind != LayerKind::TIME, || open_button(bench, &what, &layer.text)),
            ],
        );
        let line = || self.standing_for(element("tr", "inner"), None);
        let Some(link) = &layer.link else {
            let content = self.content_and_facts(layer, within.clone(), &key);
            rows.push(row_of(line(), depth, vec![step, block("value", content), buttons]));
            let shown_children = if rows.len() < MOST_ROWS_WITH_CHILDREN { MOST_CHILDREN } else { 0 };
            for (nth, child) in layer.children.iter().take(shown_children).enumerate() {
                self.push_layer(rows, child, within.clone(), format!("{key}-{nth}"), depth + 1);
            }
            return;
        };
        let inner = Scope { bench, link, key, within, depth, findings: &[], holder: self.holder };
        rows.push(row_of(line(), depth, vec![step, block("strip", super::parts::strip(&inner, false)), buttons]));
        inner.segments(rows, false);
        inner.parameters(rows, PairList::Query);
        inner.parameters(rows, PairList::Fragment);
        inner.whole_link_layers(rows);
    }
}
