//! Pointing at a row of the breakdown, or focusing it, marks its place in the input and in the result.

use leptos::prelude::*;
use triplet_core::link::Piece;
use wasm_bindgen::JsCast;
use web_sys::{EventTarget, FocusEvent};

use super::Scope;
use crate::state::Bench;
use crate::widgets::Element;

/// Holds an index into the answer's pieces.
const ATTRIBUTE: &str = "data-piece";

impl Scope<'_> {
    /// Makes `element` stand for `piece` or, in a nested link, for the piece that holds that.
    pub(super) fn standing_for(&self, element: Element, piece: Option<Piece>) -> Element {
        let piece = self.holder.or(piece);
        let answer = self.bench.answered.read_untracked().answer.clone();
        let index = answer.pieces.iter().position(|located| Some(located.piece) == piece);
        element.with_some(ATTRIBUTE, index.map(|index| index.to_string()).as_deref())
    }
}

pub(super) fn follow_pointer(bench: Bench, section: Element) -> Element {
    let point_at = move |target: Option<EventTarget>| {
        let focused = || document().active_element().and_then(|focused| piece_at(bench, &focused));
        bench.places.point_at(target.and_then(|target| piece_at(bench, target.unchecked_ref())).or_else(focused));
    };
    section
        .on("pointermove", move |event: web_sys::Event| point_at(event.target()))
        .on("pointerleave", move |_: web_sys::Event| point_at(None))
        .on("focusin", move |event: web_sys::Event| point_at(event.target()))
        .on("focusout", move |event: FocusEvent| point_at(event.related_target()))
}

fn piece_at(bench: Bench, element: &web_sys::Element) -> Option<Piece> {
    let index: usize = element.closest(&format!("[{ATTRIBUTE}]")).ok()??.get_attribute(ATTRIBUTE)?.parse().ok()?;
    Some(bench.answered.read_untracked().answer.pieces.get(index)?.piece)
}
