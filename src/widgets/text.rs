//! The user's text, always as text nodes, with its marks shown and its invisible characters drawn.

use leptos::prelude::*;
use triplet_core::Span;
use triplet_core::codec::{Mark, MarkKind};
use triplet_core::text::{code_point, invisible};

use super::{Views, inline, words};

/// Past this many, only faults are marked: more elements would make typing slow.
const MOST_MARKS: usize = 1500;

/// The elements' text is exactly `text`: an invisible character stays, inside a box that is labelled by CSS.
pub fn drawn(text: &str, marks: &[Mark]) -> Views {
    draw(text, marks, true)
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
        views.push(view! { <mark class=class>{inner}</mark> }.into_any());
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
            let view = view! { <span class="invisible" role="img" title=name data-label=invisible.label>{words("", character)}</span> };
            views.push(view.into_any());
        }
    }
    push_plain(views, range.end, range.end);
}

/// One of core's messages, in which the user's text stands between backticks.
pub fn sentence(message: &str) -> AnyView {
    let piece = |(nth, piece): (usize, &str)| match nth % 2 {
        0 => (!piece.is_empty()).then(|| piece.to_owned().into_any()),
        _ => Some(view! { <code translate="no">{piece.to_owned()}</code> }.into_any()),
    };
    inline("sentence", message.split('`').enumerate().filter_map(piece).collect())
}
