//! Pasting, dropping and undoing, which work anywhere on the page.

use js_sys::{Function, JsString, Reflect};
use leptos::prelude::*;
use triplet_core::messages::TEXT_AREA_BYTES;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Element, Event, HtmlElement, KeyboardEvent};

use super::selection::selection_in;
use super::{CHOOSER_ID, Pasted};
use crate::browser::{self, string_of};
use crate::route::Page;
use crate::state::{Bench, Content, INPUT_ID, Travel};

pub(super) fn listen(bench: Bench, pasted: Pasted) {
    let on_workbench = |name: &str, handler: Box<dyn Fn(Event)>| {
        let guarded = move |event| {
            if bench.page.get_untracked() != Page::Compare {
                handler(event);
            }
        };
        browser::listen_on(&window(), name, Box::new(guarded));
    };
    on_workbench("paste", Box::new(move |event| on_paste(bench, event.unchecked_ref(), pasted)));
    on_workbench("dragover", Box::new(|event| allow_dropping_files(event.unchecked_ref())));
    on_workbench("drop", Box::new(move |event| on_drop(bench, event.unchecked_ref())));
    on_workbench("keydown", Box::new(move |event| undo_by_key(bench, event.unchecked_ref())));
    // Without a mouse, focusing the input would raise the keyboard over the page.
    let is_touched = Reflect::has(&window(), &"ontouchstart".into()).unwrap_or(true);
    if !is_touched && document().active_element().is_some_and(|active| active.tag_name() == "BODY") {
        browser::focus(INPUT_ID);
    }
}

pub fn choose_file() {
    if let Some(chooser) = browser::element::<HtmlElement>(CHOOSER_ID) {
        chooser.click();
    }
}

fn first_file(data: Option<DataTransfer>) -> Option<web_sys::File> {
    data?.files()?.get(0)
}

fn allow_dropping_files(event: &DragEvent) {
    if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
        event.prevent_default();
    }
}

fn on_drop(bench: Bench, event: &DragEvent) {
    if let Some(file) = first_file(event.data_transfer()) {
        event.prevent_default();
        bench.open(file);
    }
}

fn undo_by_key(bench: Bench, event: &KeyboardEvent) {
    let key = string_of(event, "key").as_string().unwrap_or_default().to_ascii_lowercase();
    let travel = match key.as_str() {
        _ if event.alt_key() || !(event.ctrl_key() || event.meta_key()) => return,
        "z" if event.shift_key() => Travel::Forward,
        "z" => Travel::Back,
        "y" if event.ctrl_key() => Travel::Forward,
        _ => return,
    };
    let has_own_history = matches!(event_target::<Element>(event).closest("#base, .filter"), Ok(Some(_)));
    if !has_own_history {
        event.prevent_default();
        bench.travel(travel);
    }
}

fn on_paste(bench: Bench, event: &ClipboardEvent, pasted: Pasted) {
    let target = event_target::<Element>(event);
    let is_in_input = target.id() == INPUT_ID;
    let Some(data) = event.clipboard_data() else { return };
    if !is_in_input && target.tag_name() == "TEXTAREA" {
        return;
    }
    // web-sys would copy the text into this module, however big it is.
    let get_data: Function = string_of(&data, "getData").unchecked_into();
    let text: JsString = get_data.call1(&data, &"text/plain".into()).unwrap_or_default().unchecked_into();
    if is_in_input && (1..=TEXT_AREA_BYTES).contains(&(text.length() as usize)) {
        return pasted.set_value(Some(text.into()));
    }
    event.prevent_default();
    if text.length() == 0 {
        first_file(Some(data)).into_iter().for_each(|file| bench.open(file));
    } else if is_in_input {
        let input = bench.input.get_untracked();
        let old = input.text().unwrap_or_default();
        let selection = selection_in(old);
        take_big_text(bench, &[&old[..selection.start].into(), &text, &old[selection.end..].into()]);
    } else {
        take_text(bench, &text);
    }
}

pub(super) fn paste_from_clipboard(bench: Bench) {
    browser::when(browser::host().paste(), move |text| match text.map(JsCast::unchecked_into::<JsString>) {
        Some(text) if text.length() > 0 => take_text(bench, &text),
        Some(_) => bench.say("There is no text to paste"),
        None => {
            bench.fail("The browser did not allow this page to read the clipboard. Paste into the input yourself.");
            browser::focus(INPUT_ID);
        }
    });
}

fn take_text(bench: Bench, text: &JsString) {
    if text.length() as usize > TEXT_AREA_BYTES {
        return take_big_text(bench, &[text]);
    }
    bench.set_text(text.into());
    browser::after_render(|| browser::focus(INPUT_ID));
}

fn take_big_text(bench: Bench, strings: &[&JsString]) {
    bench.replace(Content::of_strings(strings));
    browser::after_render(|| browser::focus("input-window"));
}
