//! Rows for what a value turns out to be. Each names the step that made it, and can be copied or opened.

use leptos::prelude::*;
use triplet_core::link::{Piece, Table};
use triplet_core::report::{Layer, LayerKind, Part, Step};
use triplet_core::text::size;

use super::{Scope, clipped, copy_button, open_button};
use crate::widgets::{Button, Views, block, drawn, nothing, only_if, row, words};

/// Once a table has this many rows, further layers wait for a click.
const MOST_ROWS: usize = 200;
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
        let is_typing_inside =
            bench.draft.read().as_ref().is_some_and(|draft| draft.id.starts_with(&format!("{}-", self.id(piece))));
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
        for (layer, name) in [(self.link.layer.as_deref(), "content"), (fragment, "fragment-content")] {
            layer.into_iter().for_each(|layer| {
                self.push_layer(rows, layer, None, format!("{}-{name}", self.key), self.depth.max(1))
            });
        }
    }

    /// `holder` is the piece whose decoded text the layer is, if any is.
    pub fn push_layer(&self, rows: &mut Views, layer: &Layer, holder: Option<Piece>, key: String, depth: usize) {
        let bench = self.bench;
        let what = format!("{} layer", layer.kind.label);
        let step = block("step", vec![words("", layer.kind.label), block("muted", drawn(layer.step.words(), &[]))]);
        let buttons = block(
            "tags",
            vec![
                copy_button(bench, "Copy", &what, &layer.text),
                only_if(layer.kind != LayerKind::TIME, || open_button(bench, &what, &layer.text)),
            ],
        );
        let Some(link) = &layer.link else {
            let mut content = vec![block("mono content", drawn(&layer.laid_out(SHOWN_BYTES), &[]))];
            content
                .extend((layer.text.len() > SHOWN_BYTES).then(|| {
                    words("muted", format!("The start of {}. Copy gives all of it.", size(layer.text.len())))
                }));
            content.extend(
                layer
                    .facts
                    .iter()
                    .map(|fact| block("", vec![words("muted", format!("{}: ", fact.label)), clipped(&fact.value)])),
            );
            rows.push(row("inner", depth, vec![step, block("value", content), buttons]));
            for (nth, child) in
                layer.children.iter().enumerate().take(if rows.len() < 2 * MOST_ROWS { MOST_CHILDREN } else { 0 })
            {
                self.push_layer(rows, child, None, format!("{key}-{nth}"), depth + 1);
            }
            return;
        };
        let within = self
            .within
            .as_ref()
            .zip(holder)
            .filter(|_| layer.step == Step::DecodedOnce)
            .map(|(outer, holder)| [&outer[..], &[holder]].concat());
        let inner = Scope { bench, link, key, within, depth, findings: &[] };
        rows.push(row("inner", depth, vec![step, block("strip", super::parts::strip(&inner, false)), buttons]));
        inner.segments(rows, false);
        inner.parameters(rows, Table::Query);
        inner.parameters(rows, Table::Fragment);
        inner.whole_link_layers(rows);
    }
}
