//! Small views that the panels share. They take and give `AnyView`, which keeps the module small, and lets Leptos
//! update a re-rendered list in place, so that focus and caret stay.

mod buttons;
mod text;
mod text_area;
mod viewer;

use std::sync::Arc;

pub use buttons::{Button, button, checkbox, menu, menu_item, pager};
use leptos::prelude::*;
pub use text::{drawn, drawn_on_one_line, sentence};
pub use text_area::TextArea;
pub use viewer::viewer;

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
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn inline(class: &'static str, children: Views) -> AnyView {
    view! { <span class=class>{children}</span> }.into_any()
}

pub fn words(class: &'static str, text: impl Into<String>) -> AnyView {
    inline(class, vec![text.into().into_any()])
}

pub fn heading(text: &'static str) -> AnyView {
    view! { <h2>{text}</h2> }.into_any()
}

/// A card's top row: its title, a remark and its buttons.
pub fn card_head(title: &'static str, remark: AnyView, buttons: Views) -> AnyView {
    block("card-head", vec![heading(title), inline("muted", vec![remark]), block("buttons", buttons)])
}

pub fn row(class: &'static str, depth: usize, cells: Views) -> AnyView {
    let cells: Views = cells.into_iter().map(|cell| view! { <td>{cell}</td> }.into_any()).collect();
    view! { <tr class=class data-depth=(depth > 0).then(|| depth.min(5).to_string())>{cells}</tr> }.into_any()
}

pub fn table(class: &'static str, columns: &[&'static str], rows: Views) -> AnyView {
    let heads: Views =
        columns.iter().map(|&column| view! { <th scope="col"><span>{column}</span></th> }.into_any()).collect();
    view! {
        <table class=class translate="no">
            <thead><tr>{heads}</tr></thead>
            <tbody>{rows}</tbody>
        </table>
    }
    .into_any()
}
