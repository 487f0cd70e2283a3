//! The user's text, always as text nodes, with its marks shown and its invisible characters drawn.

use leptos::prelude::*;
use triplet_core::Span;
use triplet_core::codec::{Mark, MarkKind};
use triplet_core::text::{code_point, invisible};
use wasm_bindgen::JsCast;

use super::{Views, element, inline, words};

/// Past this many, only faults are marked: more elements would make typing slow.
const MOST_MARKS: usize = 1500;

/// The elements' text is exactly `text`: an invisible character stays, inside a box that is labelled by CSS.
pub fn drawn(text: &str, marks: &[Mark]) -> Views {
    draw(text, marks, true)
}

/// [`drawn`], with a range singled out.
pub fn drawn_with_place(text: &str, marks: &[Mark], place: Option<Span>) -> Views {
    let Some(place) = place.map(|place| place.on_borders(text)).filter(|place| !place.is_empty()) else {
        return drawn(text, marks);
    };
    let part = |range: Span| {
        let inside = |mark: &Mark| {
            let [start, end] =
                [mark.range.start, mark.range.end].map(|at| at.clamp(range.start, range.end) - range.start);
            (start < end).then_some(Mark { range: Span::new(start, end), kind: mark.kind })
        };
        drawn(range.of(text), &marks.iter().filter_map(inside).collect::<Vec<_>>())
    };
    let mut views = part(Span::new(0, place.start));
    views.push(element("mark", "place").holding(part(place)));
    views.extend(part(Span::new(place.end, text.len())));
    views
}

/// Scrolls the pane with this id to the range that is singled out in it.
pub fn reveal_place(id: &str) {
    let Some(pane) = crate::browser::element::<web_sys::Element>(id) else { return };
    if let Ok(Some(place)) = pane.query_selector(".place") {
        pane.set_scroll_top(place.unchecked_into::<web_sys::HtmlElement>().offset_top() - pane.client_height() / 3);
    }
}

/// [`drawn`] for a table's cell, where tabs and line breaks are drawn too.
pub fn drawn_on_one_line(text: &str, marks: &[Mark]) -> Views {
    draw(text, marks, false)
}

fn draw(text: &str, marks: &[Mark], has_lines: bool) -> Views {
    let mut views = Vec::new();
    let mut done = 0;
    for (_, mark) in marks.iter().enumerate().filter(|(nth, mark)| *nth < MOST_MARKS || mark.kind == MarkKind::Fault) {
        push_text(&mut views, text, Span::new(done, mark.range.start), has_lines);
        let mut inner = Vec::new();
        push_text(&mut inner, text, mark.range, has_lines);
        let class = match mark.kind {
            MarkKind::Changed => "changed",
            MarkKind::PlusAsSpace => "plus",
            MarkKind::Fault => "fault",
        };
        views.push(element("mark", class).holding(inner));
        done = mark.range.end;
    }
    push_text(&mut views, text, Span::new(done, text.len()), has_lines);
    views
}

fn push_text(views: &mut Views, text: &str, range: Span, has_lines: bool) {
    let mut done = range.start;
    let mut push_plain = |views: &mut Views, to: usize, next: usize| {
        views.extend((to > done).then(|| text[done..to].to_owned().into_any()));
        done = next;
    };
    for (at, character, invisible) in invisible::find(range.of(text)) {
        let at = range.start + at;
        let is_layout = has_lines && (matches!(character, '\n' | '\t') || text[at..].starts_with("\r\n"));
        if !is_layout && !invisible::is_spelling(text[..at].chars().next_back(), character) {
            push_plain(views, at, at + character.len_utf8());
            let name = format!("{} {}", code_point(character), invisible.name);
            let boxed = element("span", "invisible").with("role", "img").with("title", &name);
            views.push(boxed.with("data-label", invisible.label).holding(vec![words("", character)]));
        }
    }
    push_plain(views, range.end, range.end);
}

/// One of core's messages, in which the user's text stands between backticks.
pub fn sentence(message: &str) -> AnyView {
    let piece = |(nth, piece): (usize, &str)| match nth % 2 {
        0 => (!piece.is_empty()).then(|| piece.to_owned().into_any()),
        _ => Some(element("code", "").with("translate", "no").saying(piece)),
    };
    inline("sentence", message.split('`').enumerate().filter_map(piece).collect())
}
