//! The text area's selection: setting it, and converting only it.

use leptos::prelude::*;
use triplet_core::Span;
use triplet_core::codec::Direction;
use triplet_core::text::line_breaks;

use super::text_area;
use crate::browser;
use crate::state::{Bench, Pane, set_if_changed, watch};
use crate::widgets::{button, element};

/// The selected range of `text`, which the text area shows.
pub(super) fn selection_in(text: &str) -> Span {
    let Some(area) = text_area() else { return Span::default() };
    let [start, end] = [area.selection_start(), area.selection_end()]
        .map(|units| line_breaks::offset_of_shown(text, units.ok().flatten().unwrap_or(0) as usize));
    Span::new(start, end)
}

/// With all of the text selected, the result pane has the answer already.
fn is_part_selected(bench: Bench) -> bool {
    let is_caret = text_area().is_none_or(|area| area.selection_start() == area.selection_end());
    !is_caret && bench.input.read_untracked().text().is_some_and(|text| selection_in(text).len() < text.len())
}

pub(super) fn buttons(bench: Bench) -> AnyView {
    let is_offered = RwSignal::new(false);
    let follow = move || set_if_changed(is_offered, is_part_selected(bench));
    watch(move || {
        // Older browsers send only `select`, which says nothing when a selection ends.
        for name in ["selectionchange", "select", "keyup", "pointerup"] {
            browser::listen_on(&document(), name, Box::new(move |_| follow()));
        }
    });
    let convert = move |direction: Direction| {
        let selection = selection_in(bench.input.read_untracked().text().unwrap_or_default());
        bench.convert_selection(selection, direction);
        browser::focus(crate::state::INPUT_ID);
        is_offered.set(false);
    };
    element("div", "buttons selection")
        .following("hidden", move || (!is_offered.get()).then(String::new))
        // The selection shows only while the text area keeps the focus.
        .on("mousedown", |event: web_sys::Event| event.prevent_default())
        .holding(vec![
            button("Decode selection", move || convert(Direction::Decode)),
            button("Encode selection", move || convert(Direction::Encode)),
        ])
}

/// Selects a range of the subject, or scrolls a big input to it.
pub fn select(bench: Bench, range: Span) {
    let input = bench.input.get_untracked();
    let Some((text, area)) = input.text().zip(text_area()) else {
        bench.places.show(Pane::Input, range.shifted(bench.subject_offset()));
        return browser::scroll_into_view(".card.input");
    };
    let [start, end] = [range.start, range.end].map(|offset| line_breaks::shown_offset(text, offset) as u32);
    // Browsers scroll to a caret on focus, but not to a selection.
    let _ = area.set_selection_range(start, start);
    let _ = area.blur();
    let _ = area.focus();
    let _ = area.set_selection_range(start, end);
}
