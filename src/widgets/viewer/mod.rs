//! Shows a blob of any size by drawing a window of a few blocks, and moving the window as it is scrolled.

mod scrolling;
mod window;

use leptos::prelude::*;
use scrolling::{Landing, Viewer};
use triplet_core::Span;
use triplet_core::text::{lines, size};
use web_sys::{Blob, KeyboardEvent};
use window::{BLOCK, Line, Window};

use super::{Property, Views, block, drawn_with, dynamic, element, pane, words};
use crate::state::{Bench, Pane, watch};

const MOST_SLIDER_STEPS: usize = 1000;
/// A smaller step would move the text by less than a line.
const LEAST_STEP_BYTES: usize = 500;

#[derive(Default)]
pub struct Shown {
    /// `None` until it has been made.
    pub blob: Option<Blob>,
    /// The text to show until the blob has been read. Empty after an edit, so that the view stays where it was.
    pub head: String,
}

pub fn viewer(bench: Bench, of: Pane, shown: fn(Bench) -> Shown) -> AnyView {
    let (id, name) = match of {
        Pane::Input => ("input-window", "Part of the input"),
        Pane::Result => ("output", "Part of the result"),
    };
    let viewer = Viewer {
        bench,
        id,
        blob: StoredValue::new_local(None),
        window: RwSignal::default(),
        reads: StoredValue::default(),
    };
    watch(move || {
        let Shown { blob, head } = shown(bench);
        viewer.blob.set_value(blob);
        viewer.window.write_untracked().line_number = None;
        if !head.is_empty() || viewer.size().is_none() {
            viewer.window.set(Window::of_head(head));
        }
        viewer.load(viewer.window.read_untracked().first, Landing::Unmoved);
    });
    watch(move || bench.place(of).into_iter().for_each(|place| viewer.seek(place.start)));

    let slid_to = StoredValue::new(0);
    let window = pane("text window", id, name)
        .on("scroll", move |_: web_sys::Event| viewer.follow_scroll())
        .on("keydown", move |event| on_key(viewer, &event));
    let position = vec![dynamic(move || caption(viewer)), dynamic(move || slider(viewer, slid_to))];
    vec![
        window.holding(vec![dynamic(move || blocks(&viewer.window.read(), bench.place(of)))]),
        element("label", "position").holding(position),
    ]
    .into_any()
}

fn on_key(viewer: Viewer, event: &KeyboardEvent) {
    match event.key().as_str() {
        "Home" => viewer.seek(0),
        "End" => viewer.seek(usize::MAX),
        // Selecting all would select only the window, and could pass for the whole.
        "a" if event.ctrl_key() || event.meta_key() => {}
        _ => return,
    }
    event.prevent_default();
}

fn caption(viewer: Viewer) -> AnyView {
    let drawn = viewer.window.read().range().len();
    let caption = match viewer.size() {
        Some(total) if drawn == total => format!("All {}", size(total)),
        Some(total) => format!("Move through all {}", size(total)),
        None => "Showing the start".to_owned(),
    };
    words("muted", caption)
}

/// `slid_to` is the step that the user last chose. The slider stays there while the window is near that place: a
/// window starts at a block, so its own place would take the slider back, and a key could never move it.
fn slider(viewer: Viewer, slid_to: StoredValue<u64>) -> AnyView {
    let (range, total) = (viewer.window.read().range(), viewer.size().unwrap_or(0).max(1));
    let steps = (total / LEAST_STEP_BYTES).clamp(1, MOST_SLIDER_STEPS) as u64;
    let offset_of = move |step: u64| (total as u64 * step / steps) as usize;
    let step = if (range.start.saturating_sub(BLOCK)..=range.end).contains(&offset_of(slid_to.get_value())) {
        slid_to.get_value()
    } else if range.end == total {
        steps
    } else {
        range.start as u64 * steps / total as u64
    };
    let on_slide = move |event: web_sys::Event| {
        slid_to.set_value(event_target_value(&event).parse().unwrap_or(0));
        viewer.seek(offset_of(slid_to.get_value()));
    };
    let slider = element("input", "").with("type", "range").with("max", &steps.to_string());
    slider.property("value", Property::Text(step.to_string())).on("input", on_slide).control()
}

fn blocks(window: &Window, place: Option<Span>) -> AnyView {
    let mut line = window.line();
    let draw = |(range, bytes): &(Span, Vec<u8>)| block("", numbered_lines(range.start, bytes, &mut line, place));
    window.blocks.iter().map(draw).collect::<Views>().into_any()
}

/// Draws a block that starts at `offset`. `line` follows along.
fn numbered_lines(offset: usize, block: &[u8], line: &mut Option<Line>, place: Option<Span>) -> Views {
    let mut views = Vec::new();
    for (content, next) in lines::split(block) {
        let (start, bytes) = (offset + content.start, &block[content.start..next]);
        let in_text = |at: usize| String::from_utf8_lossy(&bytes[..at.clamp(start, start + bytes.len()) - start]).len();
        let place = place.map(|place| Span::new(in_text(place.start), in_text(place.end)));
        let number = line.filter(|line| line.starts_here).map(|line| line.number.to_string());
        let drawn = drawn_with(&String::from_utf8_lossy(bytes), &[], &[], place);
        views.push(element("div", "line").with_some("data-line", number.as_deref()).holding(drawn));
        let has_ended = next > content.end;
        *line = line.map(|line| Line { number: line.number + usize::from(has_ended), starts_here: has_ended });
    }
    views
}
