//! Small views that the panels share. They take and give `AnyView`, which keeps the module small, and lets Leptos
//! update a re-rendered list in place, so that focus and caret stay.

mod buttons;
mod element;
mod text;
mod text_area;
mod viewer;

use std::sync::Arc;

pub use buttons::{Button, button, checkbox, menu, menu_item, pager};
pub use element::{Element, Property, element};
use leptos::prelude::*;
pub use text::{drawn, drawn_on_one_line, drawn_with, reveal_place, sentence};
pub use text_area::TextArea;
pub use viewer::{Shown, viewer};

pub type Views = Vec<AnyView>;

/// A view that follows the signals that `view` reads.
pub fn dynamic(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn erased(view: Arc<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
        (move || view()).into_any()
    }
    erased(Arc::new(view))
}

pub fn nothing() -> AnyView {
    ().into_any()
}

/// `view()` if `wanted`, else a placeholder, so that what follows keeps its place in the list.
pub fn only_if(wanted: bool, view: impl FnOnce() -> AnyView) -> AnyView {
    if wanted { view() } else { nothing() }
}

pub fn block(class: &'static str, children: Views) -> AnyView {
    element("div", class).holding(children)
}

pub fn inline(class: &'static str, children: Views) -> AnyView {
    element("span", class).holding(children)
}

pub fn words(class: &'static str, text: impl Into<String>) -> AnyView {
    inline(class, vec![text.into().into_any()])
}

pub fn heading(text: &'static str) -> AnyView {
    element("h2", "").saying(text)
}

/// A part of the page that takes no room while it is empty.
pub fn section(id: &str, name: &str) -> Element {
    element("section", "collapsible").with("id", id).with("aria-label", name)
}

/// A section that is veiled while what it shows is out of date.
pub fn veiled_section(id: &str, name: &str, is_current: impl Fn() -> bool + 'static) -> Element {
    let class = move || Some(if is_current() { "collapsible" } else { "collapsible stale" }.to_owned());
    element("section", "").with("id", id).with("aria-label", name).following("class", class)
}

/// Text that can be scrolled and selected.
pub fn pane(class: &'static str, id: &str, name: &str) -> Element {
    let pane = element("div", class).with("id", id).with("role", "region").with("aria-label", name);
    pane.with("tabindex", "0").with("translate", "no")
}

pub fn progress(name: &str, share: f64) -> AnyView {
    let percent = ((share * 100.0) as usize).to_string();
    element("progress", "").with("aria-label", name).with("max", "100").with("value", &percent).holding(Vec::new())
}

/// A card's top row: its title, a remark and its buttons.
pub fn card_head(title: &'static str, remark: AnyView, buttons: Views) -> AnyView {
    block("card-head", vec![heading(title), inline("muted", vec![remark]), block("buttons", buttons)])
}

pub fn row(class: &'static str, depth: usize, cells: Views) -> AnyView {
    row_of(element("tr", class), depth, cells)
}

/// [`row`], for a `tr` that has attributes of its own.
pub fn row_of(row: Element, depth: usize, cells: Views) -> AnyView {
    /// The style sheet indents no further.
    const DEEPEST: usize = 5;
    let cells = cells.into_iter().map(|cell| element("td", "").holding(vec![cell])).collect();
    row.with_if(depth > 0, "data-depth", &depth.min(DEEPEST).to_string()).holding(cells)
}

pub fn table(class: &'static str, columns: &[&'static str], rows: Views) -> AnyView {
    let head = |&column| element("th", "").with("scope", "col").holding(vec![words("", column)]);
    element("table", class).with("translate", "no").holding(vec![
        element("thead", "").holding(vec![element("tr", "").holding(columns.iter().map(head).collect())]),
        element("tbody", "").holding(rows),
    ])
}
