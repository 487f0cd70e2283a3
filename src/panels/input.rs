//! The Input panel, and every way in: typing, pasting, files and undo.

use js_sys::{Function, JsString, Reflect};
use leptos::prelude::*;
use triplet_core::Span;
use triplet_core::document::Kind;
use triplet_core::messages::TEXT_AREA_BYTES;
use triplet_core::text::{counted, line_breaks, size};
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ClipboardEvent, DragEvent, Element, HtmlInputElement, HtmlTextAreaElement, KeyboardEvent};

use crate::browser::{self, element};
use crate::examples::EXAMPLES;
use crate::route::Page;
use crate::state::{Bench, Document, watch};
use crate::widgets::{
    self, Button, TextArea, block, button, dynamic, heading, inline, menu, menu_item, nothing, only_if, reveal_place,
    viewer, words,
};

/// The most that may be put back into the text area on request.
const EDITABLE_BYTES: usize = 256 << 10;
const BEHIND: &str = "input-behind";

pub fn lengths(text: &str) -> String {
    format!("{}, {}", counted(text.chars().count(), "character"), counted(text.len(), "byte"))
}

/// A property as the browser's own string, which may be huge or hold half a surrogate pair.
fn string_of(object: &JsValue, property: &str) -> JsString {
    Reflect::get(object, &property.into()).unwrap_or_default().unchecked_into()
}

pub fn input(bench: Bench) -> AnyView {
    // What the clipboard held, for the `input` event that follows a paste.
    let pasted = StoredValue::new(None::<String>);
    let mut is_first_run = true;
    watch(move || {
        let input = bench.input.get();
        let Some(area) = element::<HtmlTextAreaElement>("input") else { return };
        if std::mem::take(&mut is_first_run) {
            listen(bench, pasted);
            let follow = Closure::<dyn Fn()>::new(|| copy_scroll_position("input", BEHIND)).into_js_value();
            let _ = area.add_event_listener_with_callback("scroll", follow.unchecked_ref());
            let typed_early = string_of(&area, "value");
            if typed_early.length() > 0 {
                return bench.typed(&typed_early, None, false);
            }
        }
        let shown = line_breaks::as_shown(input.text().unwrap_or_default());
        if input.big().is_some() || area.value() != shown {
            area.set_value(&shown);
        }
    });
    let area = TextArea {
        id: "input".to_owned(),
        name: "Input".to_owned(),
        placeholder: "Paste a link or any text, or drop a file",
        value: None,
    };
    let area = area.view(move |event| {
        let kind = string_of(&event, "inputType").as_string().unwrap_or_default();
        let is_keystroke = kind.starts_with("delete")
            || kind.contains("Composition")
            || kind == "insertLineBreak"
            || event.data().is_some_and(|data| data.chars().count() == 1 && kind == "insertText");
        bench.typed(
            &string_of(&event_target::<Element>(&event), "value"),
            pasted.write_value().take().as_deref(),
            is_keystroke,
        );
    });
    let source =
        move || bench.input.read().big().map(|big| (Some(big.blob.clone()), big.head.to_string())).unwrap_or_default();
    let chooser = widgets::element("input", "").with("type", "file").with("id", "file").with("hidden", "");
    let on_file = move |event: web_sys::Event| {
        let chooser = event_target::<HtmlInputElement>(&event);
        chooser.files().and_then(|files| files.get(0)).into_iter().for_each(|file| bench.open(file));
        chooser.set_value("");
    };
    block(
        "card input",
        vec![
            block(
                "card-head",
                vec![
                    heading("Input"),
                    dynamic(move || kind_menu(bench)),
                    inline("muted", vec![dynamic(move || summary(bench).into_any())]),
                    block("buttons", vec![dynamic(move || buttons(bench))]),
                ],
            ),
            dynamic(move || {
                only_if(bench.is_big.get(), || {
                    viewer("input-window", "Part of the input", Box::new(source), bench.shown[0])
                })
            }),
            dynamic(move || place_behind(bench)),
            area,
            chooser.on("change", on_file).control(),
        ],
    )
}

/// A text area shows no range unless it has the focus, so a copy of its text lies behind it, with the range marked.
fn place_behind(bench: Bench) -> AnyView {
    let (input, place) = (bench.input.get_untracked(), bench.shown[0].get());
    let Some((text, place)) = input.text().zip(place) else { return nothing() };
    browser::after_render(|| {
        reveal_place(BEHIND);
        copy_scroll_position(BEHIND, "input");
    });
    let place = place.on_borders(text);
    let shown = |text: &str| line_breaks::as_shown(text).into_any();
    let mark = widgets::element("mark", "place").holding(vec![shown(place.of(text))]);
    let behind =
        widgets::element("div", "text behind").with("id", BEHIND).with("aria-hidden", "true").with("inert", "");
    behind.with("translate", "no").holding(vec![
        shown(&text[..place.start]),
        mark,
        shown(&text[place.end..]),
        shown("\n"),
    ])
}

fn copy_scroll_position(from: &str, to: &str) {
    if let Some((from, to)) = element::<Element>(from).zip(element::<Element>(to)) {
        to.set_scroll_top(from.scroll_top());
    }
}

fn summary(bench: Bench) -> String {
    let input = bench.input.read();
    let name =
        input.origin.as_ref().map(|origin| triplet_core::text::invisible::spell_out(&origin.name).into_owned() + ", ");
    let length = match &input.document {
        Document::Text(text) if name.is_some() => size(text.len()),
        Document::Text(text) => lengths(text),
        Document::Big(big) => size(browser::size(&big.blob)),
    };
    name.unwrap_or_default() + &length
}

/// Says what the input is read as, and lets the user overrule that. Plain words need no such thing.
fn kind_menu(bench: Bench) -> AnyView {
    let (chosen, answer) = (bench.kind.get(), bench.answered.read().answer.clone());
    let of_excerpt = bench.stepping.read().excerpt.as_ref().map(|excerpt| excerpt.kind);
    let kind = chosen.or(of_excerpt).unwrap_or(answer.kind);
    only_if(chosen.is_some() || answer.link_count > 0 || kind != Kind::Text || bench.is_big.get(), || {
        let item = |kind: Kind| menu_item(kind.label(), kind.meaning(), move || bench.read_as_kind(Some(kind)));
        let automatic = only_if(chosen.is_some(), || menu_item("Recognise it", "", move || bench.read_as_kind(None)));
        let items = [words("menu-heading", "Read the input as"), automatic].into_iter().chain(Kind::EVERY.map(item));
        block("kind", vec![menu(kind.label(), items.collect())])
    })
}

fn buttons(bench: Bench) -> AnyView {
    let direction = bench.options.get().direction;
    let examples = EXAMPLES.iter().filter(|example| example.0 == direction);
    let mut items: Vec<AnyView> =
        examples.map(|&(_, label, text)| menu_item(label, "", move || bench.set_text(text.to_owned()))).collect();
    items.push(menu_item("An empty link, to build on", "", move || {
        bench.set_text("https://".to_owned());
        bench.toggle(super::breakdown::ALL_PARTS);
        bench.focus_when_answered(Some("field-host".to_owned()));
    }));
    let editable = bench
        .input
        .read()
        .big()
        .map(|big| big.blob.clone())
        .filter(|blob| (TEXT_AREA_BYTES..=EDITABLE_BYTES).contains(&browser::size(blob)));
    let clear = move || {
        if bench.input.read_untracked().text() != Some("") {
            bench.set_text(String::new());
        }
        browser::after_render(|| browser::focus("input"));
    };
    vec![
        only_if(bench.can_travel(true) || bench.can_travel(false), || {
            Button::class("button").enabled_if(bench.can_travel(true)).view("Undo", move || bench.travel(true))
        }),
        only_if(bench.can_travel(false), || button("Redo", move || bench.travel(false))),
        editable.map_or_else(nothing, |blob| {
            button("Edit as text", move || {
                bench.adopt(blob.clone(), None, bench.input.get_untracked().origin, EDITABLE_BYTES)
            })
        }),
        only_if(bench.input.read().big().map_or(bench.input.read().origin.is_some(), |big| big.file.is_none()), || {
            button("Save", move || bench.save_input())
        }),
        only_if(!bench.is_big.get() && bench.input.read().origin.is_none(), || menu("Example", items)),
        button("Open file", || element::<HtmlInputElement>("file").iter().for_each(|chooser| chooser.click())),
        button("Clear", clear),
    ]
    .into_any()
}

/// Pasting, dropping and undoing work anywhere on the page.
fn listen(bench: Bench, pasted: StoredValue<Option<String>>) {
    let on = |name: &str, handler: Box<dyn Fn(web_sys::Event)>| {
        let _ = window_event_listener_untyped(name, move |event| {
            if bench.page.get_untracked() != Page::Compare {
                handler(event);
            }
        });
    };
    let dropped_file = |event: &web_sys::Event| event.unchecked_ref::<DragEvent>().data_transfer()?.files()?.get(0);
    on("paste", Box::new(move |event| paste(bench, event.unchecked_ref(), pasted)));
    on(
        "dragover",
        Box::new(|event| {
            if event
                .unchecked_ref::<DragEvent>()
                .data_transfer()
                .is_some_and(|data| data.types().includes(&"Files".into(), 0))
            {
                event.prevent_default();
            }
        }),
    );
    on(
        "drop",
        Box::new(move |event| {
            if let Some(file) = dropped_file(&event) {
                event.prevent_default();
                bench.open(file);
            }
        }),
    );
    on(
        "keydown",
        Box::new(move |event| {
            let event: KeyboardEvent = event.unchecked_into();
            let key = string_of(&event, "key").as_string().unwrap_or_default().to_ascii_lowercase();
            let target = event_target::<Element>(&event);
            let has_own_history = target.id() == "base" || matches!(target.closest(".filter"), Ok(Some(_)));
            if (event.ctrl_key() || event.meta_key())
                && !event.alt_key()
                && (key == "z" || (key == "y" && event.ctrl_key()))
                && !has_own_history
            {
                event.prevent_default();
                bench.travel(key == "z" && !event.shift_key());
            }
        }),
    );
    // Without a mouse, focusing the input would raise the keyboard over the page.
    if document().active_element().is_some_and(|active| active.tag_name() == "BODY")
        && !Reflect::has(&window(), &"ontouchstart".into()).unwrap_or(true)
    {
        browser::focus("input");
    }
}

fn paste(bench: Bench, event: &ClipboardEvent, pasted: StoredValue<Option<String>>) {
    let target = event_target::<Element>(event);
    let in_input = target.id() == "input";
    let Some(data) = event.clipboard_data().filter(|_| in_input || target.tag_name() != "TEXTAREA") else { return };
    let get_data: Function = string_of(&data, "getData").unchecked_into();
    let text: JsString = get_data.call1(&data, &"text/plain".into()).unwrap_or_default().unchecked_into();
    if in_input && text.length() > 0 && text.length() as usize <= TEXT_AREA_BYTES {
        return pasted.set_value(Some(text.into()));
    }
    event.prevent_default();
    if text.length() == 0 {
        return data.files().and_then(|files| files.get(0)).into_iter().for_each(|file| bench.open(file));
    }
    if text.length() as usize <= TEXT_AREA_BYTES {
        bench.set_text(text.into());
        return browser::after_render(|| browser::focus("input"));
    }
    let [before, after] = if in_input { around_selection(bench, target.unchecked_ref()) } else { Default::default() };
    bench.replace(Document::of_strings(&[&before.into(), &text, &after.into()]));
    browser::after_render(|| browser::focus("input-window"));
}

/// The input before the selection and after it.
fn around_selection(bench: Bench, area: &HtmlTextAreaElement) -> [String; 2] {
    let input = bench.input.get_untracked();
    let text = input.text().unwrap_or_default();
    let [start, end] = [area.selection_start(), area.selection_end()]
        .map(|units| line_breaks::offset_of_shown(text, units.ok().flatten().unwrap_or(0) as usize));
    [text[..start].to_owned(), text[end..].to_owned()]
}

/// Selects a range of the input, or scrolls a big one to it.
pub fn select(bench: Bench, range: Span) {
    let input = bench.input.get_untracked();
    let Some((text, area)) = input.text().zip(element::<HtmlTextAreaElement>("input")) else {
        let start = bench.stepping.read_untracked().excerpt.as_ref().map_or(0, |excerpt| excerpt.range.start);
        return bench.shown[0].set(Some(range.shifted(start)));
    };
    let [start, end] = [range.start, range.end].map(|offset| line_breaks::shown_offset(text, offset) as u32);
    // Browsers scroll to a caret on focus, but not to a selection.
    let _ = area.set_selection_range(start, start);
    let _ = area.blur();
    let _ = area.focus();
    let _ = area.set_selection_range(start, end);
}
