//! Buttons, and the menus and pagers that are made of them.

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::{Property, Views, block, element, inline, only_if, words};

#[derive(Default)]
pub struct Button {
    pub class: &'static str,
    pub id: Option<String>,
    /// For a screen reader, where the visible label needs its surroundings.
    pub name: Option<String>,
    pub expanded: Option<bool>,
    pub pressed: Option<bool>,
    /// It keeps its place in the tab order, so focus is not lost when it turns off.
    pub disabled: bool,
}

impl Button {
    pub fn class(class: &'static str) -> Self {
        Self { class, ..Self::default() }
    }

    /// The one button on the screen that most users want next.
    pub fn primary_if(is_primary: bool) -> Self {
        Self::class(if is_primary { "button primary" } else { "button" })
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

    pub fn pressed(self, pressed: bool) -> Self {
        Self { pressed: Some(pressed), ..self }
    }

    pub fn view(self, label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
        self.holding(label.into().into_any(), Box::new(action))
    }

    pub fn holding(self, content: AnyView, action: Box<dyn Fn()>) -> AnyView {
        let Self { class, id, name, expanded, pressed, disabled } = self;
        let on_click = move |_: web_sys::Event| {
            if !disabled {
                action();
            }
        };
        let state = |is_on| if is_on { "true" } else { "false" };
        element("button", class)
            .with("type", "button")
            .with_some("id", id.as_deref())
            .with_some("aria-label", name.as_deref())
            .with_some("aria-expanded", expanded.map(state))
            .with_some("aria-pressed", pressed.map(state))
            .with_if(disabled, "aria-disabled", "true")
            .on("click", on_click)
            .holding(vec![content])
    }
}

pub fn button(label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
    Button::class("button").view(label, action)
}

/// `name` is for a screen reader, where there is no label to see.
pub fn checkbox(class: &'static str, name: Option<&str>, label: Views, is_on: bool, toggle: Box<dyn Fn()>) -> AnyView {
    let input = element("input", "")
        .with("type", "checkbox")
        .with_some("aria-label", name)
        .property("checked", Property::Flag(is_on))
        .on("change", move |_: web_sys::Event| toggle());
    element("label", class).holding([input.control()].into_iter().chain(label).collect())
}

/// A button that opens a list of buttons. It closes on a choice, on Escape, and when focus leaves it.
pub fn menu(label: &str, items: Views) -> AnyView {
    let close = |event: &web_sys::Event, keep_focus: bool| {
        let Some(menu) = event.current_target().map(JsCast::unchecked_into::<web_sys::Element>) else { return };
        let _ = menu.remove_attribute("open");
        if keep_focus && let Some(summary) = menu.first_element_child() {
            let _ = summary.unchecked_into::<web_sys::HtmlElement>().focus();
        }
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
    let list = element("div", "menu-items").with("tabindex", "-1").holding(items);
    let menu = element("details", "menu").on("click", on_click).on("keydown", on_key).on("focusout", on_leave);
    menu.holding(vec![element("summary", "button").saying(label), list])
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
