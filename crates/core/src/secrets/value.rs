//! Looks into a value: through its packing, and then as a document of its own.

use super::search::{looks_generated, merged};
use super::{Search, Sort};
use crate::document::{Field, Grammar, Holds, fields_of};
use crate::finding::Collector;
use crate::known::{Known, MASK};
use crate::layers::{self, Excess, Value, json};
use crate::link::{self, Form, Syntax};
use crate::percent::triplets;
use crate::report::{Layer, Step};
use crate::view::View;
use crate::{Span, Splice, limits};

/// No shorter value holds a secret and what tells that it is one.
const SHORTEST_HOLDER: usize = 6;

impl Search<'_> {
    /// Masks what the piece of a link at `range` holds.
    pub(super) fn value(&mut self, text: &str, range: Span, syntax: Syntax, name: &str) -> Vec<Splice> {
        if range.len() < SHORTEST_HOLDER {
            return Vec::new();
        }
        let masks = self.inside(&syntax.text(range.of(text)), name);
        if masks.is_empty() {
            return masks;
        }
        let link = View::of(text);
        syntax.view(&link, range).lift(masks)
    }

    /// Masks what a decoded `value` holds.
    pub(super) fn inside(&mut self, value: &str, name: &str) -> Vec<Splice> {
        let view = View::of(value);
        let is_word = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
        if is_word && !may_be_packed(value) {
            return self.words(value, "", &[]);
        }
        self.deeper(value, name, |search| search.content(&Field { place: name, ..Field::new(&view, Holds::value()) }))
    }

    fn deeper(&mut self, text: &str, name: &str, search: impl FnOnce(&mut Self) -> Vec<Splice>) -> Vec<Splice> {
        if self.depth > 2 * limits::LAYERS || self.room.spend(text.len()).is_err() {
            return self.mask(text, Span::whole(text), name, Sort::Unread);
        }
        self.depth += 1;
        let masks = search(self);
        self.depth -= 1;
        merged(masks)
    }

    /// Masks what a field holds, whatever it is called.
    pub(super) fn content(&mut self, field: &Field) -> Vec<Splice> {
        let (view, text) = (field.view, field.view.text());
        if text.len() < SHORTEST_HOLDER && field.above.is_empty() {
            return Vec::new();
        }
        if json::is_container(text) {
            return self.document(view, Grammar::json());
        }
        if field.holds != Holds::Link
            && text.trim_ascii().contains(['\r', '\n'])
            && !field.is_line()
            && !field.is_running_line()
        {
            return self.document(view, Grammar::default());
        }
        if let Some(masks) = self.packed(text, field.place) {
            return masks;
        }
        if let Some(rest) = rest_of_wrapped_value(field) {
            let mut masks = self.mask(text, rest, "", Sort::Token);
            masks.extend(self.words(text, "", &[]));
            return masks;
        }
        if field.holds != Holds::Link
            && let Some(parts) = form_or_properties(text, field.is_running_line())
        {
            return self.link(text, &parts);
        }
        let mut links = Vec::new();
        let mut masks = field.with_any_link().links(&mut |found| {
            let (masks, len) = self.found(found);
            links.push(found.view.source_in(view, Span::sized(0, len)));
            merged(masks)
        });
        masks.extend(self.words(text, field.above, &links));
        if links.is_empty() && !field.is_running_line() && triplets(text.as_bytes()).next().is_some() {
            masks.extend(self.value(text, Span::whole(text), Syntax::Escaped, field.place));
        }
        masks.extend(self.quoted_strings(view));
        masks
    }

    fn document(&mut self, view: &View, grammar: Grammar) -> Vec<Splice> {
        self.deeper(view.text(), "", |search| fields_of(view, grammar, &mut |field| search.field(field)))
    }

    /// A command or a string in the text may hold what only shows without its escapes.
    fn quoted_strings(&mut self, view: &View) -> Vec<Splice> {
        let Some((reader, spelling)) = super::text::quoting(view.text()) else { return Vec::new() };
        let plain = view.unescaped(Span::whole(view.text()), reader, spelling);
        let known = self.secrets.len();
        let masks = self.document(&plain, Grammar::default());
        // Most were seen with their escapes on too.
        let (earlier, later) = self.secrets.split_at(known);
        let recent = &earlier[earlier.len().saturating_sub(later.len() + 1)..];
        let is_new: Vec<bool> = later
            .iter()
            .map(|secret| recent.iter().take(limits::PLACES).all(|other| other.label != secret.label))
            .collect();
        let mut is_new = std::iter::repeat_n(true, known).chain(is_new);
        self.secrets.retain(|_| is_new.next().unwrap_or(true));
        plain.lift(masks)
    }

    pub(super) fn unpack(&mut self, text: &str) -> Option<Result<(Layer, layers::Holds), Excess>> {
        unpack(text, &mut self.room)
    }

    /// The masks for a text that is all one packed value.
    fn packed(&mut self, text: &str, name: &str) -> Option<Vec<Splice>> {
        let whole = Span::whole(text);
        let (layer, pack) = match self.unpack(text)? {
            Err(_) => return Some(self.mask(text, whole, name, Sort::Unread)),
            Ok((layer, layers::Holds::Text(pack))) => (layer, pack),
            Ok(_) => return None,
        };
        let inner = self.inside(&layer.text, name);
        if inner.is_empty() {
            return Some(self.words(text, "", &[]));
        }
        Some(vec![Splice::new(
            whole,
            pack.map_or_else(|| MASK.to_owned(), |pack| pack(text, &Splice::apply_all(&layer.text, &inner))),
        )])
    }
}

/// A line such as `9sEcr3t&lang=en` goes on with the link above it, and starts with the rest of a value.
fn rest_of_wrapped_value(field: &Field) -> Option<Span> {
    let text = field.view.text();
    if !(field.is_line() || field.is_running_line()) || text.contains(' ') {
        return None;
    }
    let (rest, pairs) = text.split_once('&')?;
    (!rest.contains(['=', '/', ':']) && pairs.contains('=') && looks_generated(rest)).then(|| Span::whole(rest))
}

/// Every packed format has capitals near its start, and none is this short.
fn may_be_packed(text: &str) -> bool {
    const TELLING: usize = 16;
    text.len() >= 2 * SHORTEST_HOLDER && text.bytes().take(TELLING).any(|byte| byte.is_ascii_uppercase())
}

pub(super) fn unpack(text: &str, room: &mut layers::Room) -> Option<Result<(Layer, layers::Holds), Excess>> {
    const TELLING: usize = 12;
    if !may_be_packed(text)
        || !text.bytes().take(TELLING).all(|byte| byte.is_ascii_alphanumeric() || b"+/-_: ".contains(&byte))
    {
        return None;
    }
    let findings = &mut Collector::default();
    layers::read(&mut Value { text, step: &Step::Given, name: "", known: Known::default(), now: None, room, findings })
}

/// The parts of a text that is all a form's body or a connection string.
fn form_or_properties(text: &str, is_line: bool) -> Option<link::Parts> {
    // A line of one pair is a setting.
    let has_pairs = text.contains('=') && (!is_line || text.contains(['&', ';']));
    let is_candidate = has_pairs && (text.contains(';') || !text.contains(' '));
    if !is_candidate {
        return None;
    }
    link::split(text).filter(|parts| {
        parts.form == Form::Query && (parts.properties || !text.contains([' ', '"', '\''])) && !text.contains("://")
    })
}
