//! The Input panel: its text area, and what stands around that.

mod head;
mod selection;
mod ways_in;

pub use head::lengths;
use leptos::prelude::*;
pub use selection::select;
use triplet_core::text::line_breaks;
pub use ways_in::choose_file;
use web_sys::{Element, HtmlInputElement, HtmlTextAreaElement, InputEvent};

use crate::browser::{self, string_of};
use crate::state::{Bench, INPUT_ID, Pane, watch};
use crate::widgets::{Shown, TextArea, block, dynamic, element, nothing, only_if, reveal_place};

const BEHIND_ID: &str = "input-behind";
const CHOOSER_ID: &str = "file";

/// What the clipboard held, for the `input` event that follows a paste.
type Pasted = StoredValue<Option<String>>;

fn text_area() -> Option<HtmlTextAreaElement> {
    browser::element(INPUT_ID)
}

pub fn input(bench: Bench) -> AnyView {
    let pasted = Pasted::default();
    watch(move || untrack(|| take_over(bench, pasted)));
    watch(move || show_in_text_area(bench));
    let area = TextArea {
        id: INPUT_ID.to_owned(),
        name: "Input".to_owned(),
        placeholder: "Paste a link, any text, a curl command or a whole file",
        value: None,
    };
    let area = area.view(move |event| {
        let value = string_of(&event_target::<Element>(&event), "value");
        bench.typed(&value, pasted.write_value().take().as_deref(), is_keystroke(&event));
    });
    let views = vec![
        head::head(bench),
        dynamic(move || only_if(bench.is_big.get(), || super::big_pane(bench, Pane::Input, big_input))),
        dynamic(move || place_behind(bench)),
        area,
        selection::buttons(bench),
        file_chooser(bench),
    ];
    block("card input", views)
}

/// Starts to listen, and takes what was typed before hydration.
fn take_over(bench: Bench, pasted: Pasted) {
    let Some(area) = text_area() else { return };
    ways_in::listen(bench, pasted);
    browser::listen_on(&area, "scroll", Box::new(|_| copy_scroll_position(INPUT_ID, BEHIND_ID)));
    let typed_early = string_of(&area, "value");
    if typed_early.length() > 0 {
        bench.typed(&typed_early, None, false);
    }
}

fn show_in_text_area(bench: Bench) {
    let input = bench.input.get();
    let shown = line_breaks::as_shown(input.text().unwrap_or_default());
    // Setting the value moves the caret, and reading a big one is slow.
    if let Some(area) = text_area()
        && (input.big().is_some() || area.value() != shown)
    {
        area.set_value(&shown);
    }
}

fn is_keystroke(event: &InputEvent) -> bool {
    let kind = string_of(event, "inputType").as_string().unwrap_or_default();
    let is_one_character = event.data().is_some_and(|data| data.chars().count() == 1);
    kind.starts_with("delete")
        || kind.contains("Composition")
        || kind == "insertLineBreak"
        || (kind == "insertText" && is_one_character)
}

fn big_input(bench: Bench) -> Shown {
    let input = bench.input.read();
    input.big().map(|big| Shown { blob: Some(big.blob.clone()), head: big.head.to_string() }).unwrap_or_default()
}

fn file_chooser(bench: Bench) -> AnyView {
    let on_file = move |event: web_sys::Event| {
        let chooser = event_target::<HtmlInputElement>(&event);
        if let Some(file) = chooser.files().and_then(|files| files.get(0)) {
            bench.open(file);
        }
        chooser.set_value("");
    };
    element("input", "").with("type", "file").with("id", CHOOSER_ID).with("hidden", "").on("change", on_file).control()
}

/// A text area shows no range unless it has the focus, so a copy of its text lies behind it, with the range marked.
fn place_behind(bench: Bench) -> AnyView {
    let Some(place) = bench.place(Pane::Input) else { return nothing() };
    let input = bench.input.get();
    let Some(text) = input.text() else { return nothing() };
    browser::after_render(|| {
        copy_scroll_position(INPUT_ID, BEHIND_ID);
        reveal_place(BEHIND_ID);
        copy_scroll_position(BEHIND_ID, INPUT_ID);
    });
    let place = place.on_borders(text);
    let shown = |text: &str| line_breaks::as_shown(text).into_any();
    let mark = element("mark", "place").holding(vec![shown(place.of(text))]);
    let behind = element("div", "text behind").with("id", BEHIND_ID).with("aria-hidden", "true").with("inert", "");
    behind.with("translate", "no").holding(vec![
        shown(&text[..place.start]),
        mark,
        shown(&text[place.end..]),
        shown("\n"),
    ])
}

fn copy_scroll_position(from: &str, to: &str) {
    if let Some((from, to)) = browser::element::<Element>(from).zip(browser::element::<Element>(to)) {
        to.set_scroll_top(from.scroll_top());
    }
}
