//! Buttons, and the menus and pagers that are made of them.

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::{Views, block, inline, only_if, words};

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

pub fn checkbox(class: &'static str, label: Views, is_on: bool, toggle: Box<dyn Fn()>) -> AnyView {
    view! { <label class=class><input type="checkbox" prop:checked=is_on on:change=move |_| toggle() />{label}</label> }
        .into_any()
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
