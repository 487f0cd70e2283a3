//! A piece of the link, editable in place. A text area lies over the drawn text, and shows only while it has focus.

use leptos::prelude::*;
use triplet_core::codec::{Mark, MarkKind};
use triplet_core::link::{PairList, Piece};
use triplet_core::text::line_breaks;
use web_sys::KeyboardEvent;

use super::{PASSWORD, SHOWN_BYTES, Scope, clipped};
use crate::state::Draft;
use crate::widgets::{TextArea, drawn_on_one_line, element, inline, words};

/// As many for every password, so that they do not tell its length.
const MASK_DOTS: usize = 6;

impl Scope<'_> {
    pub fn id(&self, piece: Piece) -> String {
        let list = |pair_list| if pair_list == PairList::Query { "" } else { "fragment-" };
        let name = match piece {
            Piece::Segment(index) => format!("segment-{index}"),
            Piece::Name(pair_list, index) => format!("{}name-{index}", list(pair_list)),
            Piece::Value(pair_list, index) => format!("{}value-{index}", list(pair_list)),
            Piece::Field(index) => format!("request-{index}"),
            _ => super::parts::label(piece).to_ascii_lowercase(),
        };
        format!("{}-{name}", self.key)
    }

    pub fn is_typing_in(&self, id: &str) -> bool {
        self.bench.draft.read().as_ref().is_some_and(|draft| draft.id == id)
    }

    /// Whether the user types in a field whose id goes on from `id`.
    pub fn is_typing_below(&self, id: &str) -> bool {
        let goes_on = |draft: &Draft| draft.id.strip_prefix(id).is_some_and(|rest| rest.starts_with('-'));
        self.bench.draft.read().as_ref().is_some_and(goes_on)
    }

    /// `name` is for a screen reader, and `placeholder` shows while the piece is empty.
    pub fn field(&self, piece: Piece, name: String, placeholder: &str) -> AnyView {
        let (bench, id, part) = (self.bench, self.id(piece), self.link.part(piece));
        if let Some(detail) = part.and_then(|part| part.detail.as_ref())
            && let (true, Some(hex)) = (detail.binary, &detail.hex)
        {
            return clipped(hex);
        }
        let draft = bench.draft.read().as_ref().filter(|draft| draft.id == id).map(|draft| draft.text.clone());
        let is_typing = draft.is_some();
        let text = draft.unwrap_or_else(|| part.map(|part| part.decoded.clone()).unwrap_or_default());
        let is_masked = piece == Piece::Password && !bench.disclosure.read().is_toggled(PASSWORD);
        let shown = if text.is_empty() {
            words("placeholder", placeholder)
        } else if is_masked {
            words("mono", "•".repeat(if is_typing { text.chars().count().max(MASK_DOTS) } else { MASK_DOTS }))
        } else if piece == Piece::Host && text.len() <= SHOWN_BYTES {
            inline("mono", drawn_on_one_line(&text, self.domain(&text).as_slice()))
        } else {
            clipped(&text)
        };
        let (Some(within), true) = (self.within.clone(), text.len() <= SHOWN_BYTES || is_typing) else {
            return inline("field", vec![shown]);
        };

        let area = TextArea { id: id.clone(), name, placeholder: "", value: Some(line_breaks::as_shown(&text)) };
        let own_id = id.clone();
        let area = area.view(move |event| {
            bench.type_in(&id, &within, Some(piece), line_breaks::follow(&text, &event_target_value(&event), None))
        });
        // Shift+Enter still makes a line break.
        let on_key = |event: KeyboardEvent| {
            if event.key() == "Enter" && !event.shift_key() && !event.is_composing() {
                event.prevent_default();
            }
        };
        let drawn = element("span", "drawn").with("aria-hidden", "true").holding(vec![shown]);
        element("span", if is_masked { "field editable masked" } else { "field editable" })
            .on("keydown", on_key)
            .on("focusout", move |_: web_sys::Event| bench.end_draft(&own_id))
            .holding(vec![drawn, area])
    }

    fn domain(&self, host: &str) -> Option<Mark> {
        Some(Mark { range: self.link.host_names.as_ref()?.domain_in(host)?, kind: MarkKind::Changed })
    }
}
