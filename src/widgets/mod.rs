//! Small views that the panels share. They take and give `AnyView`, which keeps the module small, and lets Leptos
//! update a re-rendered list in place, so that focus and caret stay.

mod text;
mod viewer;

use std::sync::Arc;

use leptos::prelude::*;
pub use text::{drawn, drawn_on_one_line, sentence};
pub use viewer::viewer;
use wasm_bindgen::JsCast;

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

#[derive(Default)]
pub struct Button {
    pub class: &'static str,
    pub id: Option<String>,
    /// For a screen reader, where the visible label needs its surroundings.
    pub name: Option<String>,
    pub expanded: Option<bool>,
    /// It keeps its place in the tab order, so focus is not lost when it turns off.
    pub disabled: bool,
}

impl Button {
    pub fn class(class: &'static str) -> Self {
        Self { class, ..Self::default() }
    }

    pub fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn enabled_if(self, enabled: bool) -> Self {
        Self { disabled: !enabled, ..self }
    }

    pub fn expanded(self, expanded: bool) -> Self {
        Self { expanded: Some(expanded), ..self }
    }

    pub fn view(self, label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
        self.holding(label.into().into_any(), Box::new(action))
    }

    pub fn holding(self, content: AnyView, action: Box<dyn Fn()>) -> AnyView {
        let Self { class, id, name, expanded, disabled } = self;
        let on_click = move |_| {
            if !disabled {
                action();
            }
        };
        view! {
            <button
                type="button"
                class=class
                id=id
                aria-label=name
                aria-expanded=expanded.map(|expanded| expanded.to_string())
                aria-disabled=disabled.then(|| "true".to_owned())
                on:click=on_click
            >
                {content}
            </button>
        }
        .into_any()
    }
}

pub fn button(label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
    Button::class("button").view(label, action)
}

/// A button that opens a list of buttons. It closes on a choice, on Escape, and when focus leaves it.
pub fn menu(label: &'static str, items: Views) -> AnyView {
    let close = |event: &web_sys::Event, keep_focus: bool| {
        let Some(menu) = event.current_target().map(JsCast::unchecked_into::<web_sys::Element>) else { return };
        let _ = menu.remove_attribute("open");
        let _ = menu
            .first_element_child()
            .filter(|_| keep_focus)
            .map(|summary| summary.unchecked_into::<web_sys::HtmlElement>().focus());
    };
    let on_click = move |event: web_sys::MouseEvent| {
        if event_target::<web_sys::Element>(&event).closest("button").is_ok_and(|button| button.is_some()) {
            close(&event, true);
        }
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Escape" {
            close(&event, true);
        }
    };
    let on_leave = move |event: web_sys::FocusEvent| {
        let next = event.related_target().map(JsCast::unchecked_into::<web_sys::Node>);
        if event.current_target().is_some_and(|menu| !menu.unchecked_into::<web_sys::Node>().contains(next.as_ref())) {
            close(&event, false);
        }
    };
    // The list can take focus because Safari gives none to a clicked button.
    view! {
        <details class="menu" on:click=on_click on:keydown=on_key on:focusout=on_leave>
            <summary class="button">{label}</summary>
            <div class="menu-items" tabindex="-1">{items}</div>
        </details>
    }
    .into_any()
}

pub fn menu_item(label: &'static str, hint: &'static str, action: impl Fn() + 'static) -> AnyView {
    let content = inline("", vec![words("", label), only_if(!hint.is_empty(), || words("muted", hint))]);
    Button::class("menu-item").holding(content, Box::new(action))
}

/// A text area for the user's text. Spell-checking, completion and translation can each upload or store it.
pub struct TextArea {
    pub id: String,
    pub name: String,
    pub placeholder: &'static str,
    /// `None` leaves the value alone, which keeps what was typed before the module arrived.
    pub value: Option<String>,
}

impl TextArea {
    pub fn view(self, on_input: impl Fn(web_sys::InputEvent) + 'static) -> AnyView {
        self.erased(Box::new(on_input))
    }

    fn erased(self, on_input: Box<dyn Fn(web_sys::InputEvent)>) -> AnyView {
        let area = view! {
            <textarea
                id=self.id
                aria-label=self.name
                placeholder=self.placeholder
                rows="1"
                spellcheck="false"
                autocomplete="off"
                autocapitalize="off"
                translate="no"
                dir="ltr"
                on:input=move |event| on_input(event.unchecked_into())
            ></textarea>
        }
        .into_inner()
        .attr("autocorrect", "off")
        .attr("writingsuggestions", "false")
        .attr("data-gramm", "false");
        match self.value {
            Some(value) => area.prop("value", value).into_any(),
            None => area.into_any(),
        }
    }
}

/// Buttons for moving through `count` rows, a page at a time. Gives the rows that the present page holds.
pub fn pager(bench: crate::state::Bench, key: String, count: usize) -> (std::ops::Range<usize>, Option<AnyView>) {
    const ROWS: usize = 100;
    let last = count.saturating_sub(1) / ROWS;
    let page = bench.disclosure.read().get(&key).min(last);
    let shown = page * ROWS..count.min((page + 1) * ROWS);
    let go = |label: &'static str, to: usize| {
        let key = key.clone();
        Button::class("button").enabled_if(to != page).view(label, move || bench.disclose(&key, to))
    };
    let [first, end, count] = [shown.start + 1, shown.end, count].map(triplet_core::text::grouped);
    let buttons = || {
        vec![
            words("muted", format!("{first}–{end} of {count}")),
            go("Previous", page.saturating_sub(1)),
            go("Next", last.min(page + 1)),
            go("Last", last),
        ]
    };
    (shown, (last > 0).then(|| block("buttons", buttons())))
}
