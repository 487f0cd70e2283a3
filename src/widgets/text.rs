//! The user's text, always as text nodes, with its marks shown and its invisible characters drawn.

use leptos::prelude::*;
use triplet_core::Span;
use triplet_core::codec::{Mark, MarkKind};
use triplet_core::text::{code_point, invisible};
use wasm_bindgen::JsCast;

use super::{Views, element, inline, words};
use crate::state::Tint;

/// Past this many, only faults are marked: more elements would make typing slow.
const MOST_MARKS: usize = 1500;
const LINE_PIXELS: i32 = 21;

/// A range of a text that gets an element of its own.
struct Stretch {
    range: Span,
    tag: &'static str,
    class: &'static str,
}

/// The elements' text is exactly `text`: an invisible character stays, inside a box that is labelled by CSS.
pub fn drawn(text: &str, marks: &[Mark]) -> Views {
    drawn_with(text, marks, &[], None)
}

/// [`drawn`], in colours, and with a range singled out.
pub fn drawn_with(text: &str, marks: &[Mark], tints: &[Tint], place: Option<Span>) -> Views {
    let stretch = |range: Span, tag, class| Stretch { range: range.on_borders(text), tag, class };
    let place = Vec::from_iter(place.map(|place| stretch(place, "mark", "place")));
    let tints = tints.iter().map(|tint| stretch(tint.range, "span", tint.class)).collect();
    let mut views = Vec::new();
    push_stretches(&mut views, text, Span::whole(text), &[place, tints, marked(marks)], true);
    views
}

/// Scrolls the pane with this id to the range that is singled out in it, unless its start is in sight.
pub fn reveal_place(id: &str) {
    let Some(pane) = crate::browser::element::<web_sys::Element>(id) else { return };
    let Ok(Some(place)) = pane.query_selector(".place") else { return };
    let top = place.unchecked_into::<web_sys::HtmlElement>().offset_top();
    if !(pane.scroll_top()..pane.scroll_top() + pane.client_height() - LINE_PIXELS).contains(&top) {
        pane.set_scroll_top(top - pane.client_height() / 3);
    }
}

/// [`drawn`] for a table's cell, where tabs and line breaks are drawn too.
pub fn drawn_on_one_line(text: &str, marks: &[Mark]) -> Views {
    let mut views = Vec::new();
    push_stretches(&mut views, text, Span::whole(text), &[marked(marks)], false);
    views
}

fn marked(marks: &[Mark]) -> Vec<Stretch> {
    let stretch = |mark: &Mark| {
        let class = match mark.kind {
            MarkKind::Changed => "changed",
            MarkKind::PlusAsSpace => "plus",
            MarkKind::Fault => "fault",
        };
        Stretch { range: mark.range, tag: "mark", class }
    };
    let (first, later) = marks.split_at(marks.len().min(MOST_MARKS));
    first.iter().chain(later.iter().filter(|mark| mark.kind == MarkKind::Fault)).map(stretch).collect()
}

/// Draws `range` of `text`. Each level's stretches are in order, and are cut where those of an earlier level end.
fn push_stretches(views: &mut Views, text: &str, range: Span, levels: &[Vec<Stretch>], has_lines: bool) {
    let Some((level, inner_levels)) = levels.split_first() else { return push_text(views, text, range, has_lines) };
    let first = level.partition_point(|stretch| stretch.range.end <= range.start);
    let mut done = range.start;
    for stretch in level[first..].iter().take_while(|stretch| stretch.range.start < range.end) {
        let (start, end) = (stretch.range.start.max(done), stretch.range.end.min(range.end));
        if start < end {
            push_stretches(views, text, Span::new(done, start), inner_levels, has_lines);
            let mut inner = Vec::new();
            push_stretches(&mut inner, text, Span::new(start, end), inner_levels, has_lines);
            views.push(element(stretch.tag, stretch.class).holding(inner));
            done = end;
        }
    }
    push_stretches(views, text, Span::new(done, range.end), inner_levels, has_lines);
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
