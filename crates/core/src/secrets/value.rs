//! Looks into a value: through its packing, and then as a document of its own.

use std::collections::HashSet;

use super::named::starts_pair;
use super::search::merged;
use super::shape::looks_generated;
use super::words::words_to_open;
use super::{Label, Search, Sort};
use crate::document::{Field, Grammar, Holds, fields_of};
use crate::known::MASK;
use crate::known::cookie_file::cookie_in_line;
use crate::layers::{self, Excess, Format, Pack, json};
use crate::link::{self, Form, Syntax};
use crate::order::sort_by_offset;
use crate::percent::{sets, triplets};
use crate::report::Layer;
use crate::text::{ByteSet, has_any};
use crate::view::{Spelling, View};
use crate::{Span, Splice, limits};

/// No shorter value holds a secret and what tells that it is one.
const SHORTEST_HOLDER: usize = "a=1".len();

/// No packed value is shorter, and no token that is known by its form.
const SHORTEST_PACKED: usize = 12;

impl Search<'_> {
    /// Masks what the piece of a link at `range` holds.
    pub(super) fn value(&mut self, text: &str, range: Span, syntax: Syntax, name: &str) -> Vec<Splice> {
        if range.len() < SHORTEST_HOLDER || (range.len() < SHORTEST_PACKED && is_bare_word(range.of(text))) {
            return Vec::new();
        }
        let decoded = syntax.text(range.of(text));
        let masks = self.inside(&decoded, name);
        if masks.is_empty() {
            return masks;
        }
        if let [mask] = &masks[..]
            && syntax != Syntax::Verbatim
            && !range.of(text).contains('%')
        {
            return vec![Splice::new(
                mask.range.shifted(range.start),
                spelled_like(range.of(text), &mask.text, syntax),
            )];
        }
        let link = View::of(text);
        syntax.view(&link, range).lift(masks)
    }

    /// Masks what a decoded `value` holds.
    pub(super) fn inside(&mut self, value: &str, name: &str) -> Vec<Splice> {
        let view = View::of(value);
        if is_bare_word(value) && !may_be_packed(value) {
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
        let text = field.view.text();
        if text.len() < SHORTEST_HOLDER && field.above.is_empty() {
            return Vec::new();
        }
        if let Some(grammar) = grammar_of(field) {
            return self.document(field.view, grammar);
        }
        if let Some((name, value)) = cookie_in_line(text) {
            return self.mask(text, value, name, Sort::Cookie);
        }
        if let Some(masks) = self.packed(text, field.place) {
            return masks;
        }
        if field.holds == Holds::Link {
            return self.line(field);
        }
        if is_bare_word(text) {
            return self.words(text, field.above, &[]);
        }
        if let Some(rest) = rest_of_wrapped_value(field) {
            let mut masks = self.mask(text, rest, "", Sort::Token);
            masks.extend(self.words(text, "", &[]));
            return masks;
        }
        if field.is_line() && is_one_setting(text) {
            let masks = self.words(text, field.above, &[]);
            if !masks.is_empty() {
                return masks;
            }
        }
        match form_or_properties(text, field.is_running_line()) {
            Some(parts) => [self.link(text, &parts), self.below_name(text, field.above)].concat(),
            None => self.line(field),
        }
    }

    /// Masks what one line holds: in its links, in the words between them, and under any escapes.
    fn line(&mut self, field: &Field) -> Vec<Splice> {
        let (view, text) = (field.view, field.view.text());
        let (mut settled, first_secret) = (Vec::new(), self.secrets.len());
        let mut masks = field.with_any_link().links(&mut |found| {
            let (masks, len) = self.found(found);
            settled.push(found.view.source_in(view, Span::sized(0, len)));
            merged(masks)
        });
        masks.extend(self.words(text, field.above, &settled));
        let is_one_link = settled == [Span::whole(text)];
        let is_one_value = settled.is_empty() && !field.is_running_line();
        if is_one_value && triplets(text.as_bytes()).next().is_some() {
            masks.extend(self.value(text, Span::whole(text), Syntax::Escaped, field.place));
        } else if matches!(field.holds, Holds::Text(_)) || field.is_line() {
            settled.extend(masks.iter().map(|mask| mask.range));
            masks.extend(self.hidden_in_words(text, settled));
        }
        if !is_one_link {
            masks.extend(self.wifi_in_line(text));
        }
        masks.extend(self.quoted_strings(view, first_secret));
        masks
    }

    fn document(&mut self, view: &View, grammar: Grammar) -> Vec<Splice> {
        self.deeper(view.text(), "", |search| fields_of(view, grammar, |field| search.field(field)))
    }

    /// A command or a string in the text may hold what only shows without its escapes. The text's secrets so far start
    /// at the index `first_secret`.
    fn quoted_strings(&mut self, view: &View, first_secret: usize) -> Vec<Splice> {
        let Some(unescaper) = super::text::quoting(view.text()) else { return Vec::new() };
        let plain = view.unescaped(Span::whole(view.text()), unescaper, Spelling::Avoiding(""));
        let first_unescaped = self.secrets.len();
        let masks = self.document(&plain, Grammar::default());
        self.drop_repeats(first_secret, first_unescaped);
        plain.lift(masks)
    }

    /// Drops the secrets from the index `first_later` on that repeat one since `first`, so that each is told once.
    pub(super) fn drop_repeats(&mut self, first: usize, first_later: usize) {
        let mut later = self.secrets.split_off(first_later);
        let labels: HashSet<&Label> = self.secrets[first..].iter().map(|secret| &secret.label).collect();
        later.retain(|secret| !labels.contains(&secret.label));
        self.secrets.append(&mut later);
    }

    /// Masks what the encoded and packed words of a line hold, outside the ranges that are `settled`.
    fn hidden_in_words(&mut self, text: &str, mut settled: Vec<Span>) -> Vec<Splice> {
        const SHORTEST: usize = 16;
        sort_by_offset(&mut settled, |range| range.start);
        let (mut masks, mut settled) = (Vec::new(), settled.into_iter().peekable());
        for word in words_to_open(text, SHORTEST) {
            while settled.next_if(|range| range.end <= word.start).is_some() {}
            if settled.peek().is_some_and(|range| range.start < word.end) {
                continue;
            }
            let word = without_quotes(text, word);
            if triplets(word.of(text).as_bytes()).next().is_some() {
                masks.extend(self.value(text, word, Syntax::Escaped, ""));
            } else {
                masks.extend(Splice::all_shifted(self.packed(word.of(text), "").unwrap_or_default(), word.start));
            }
        }
        masks
    }

    pub(super) fn unpack(&mut self, text: &str) -> Option<Result<(Layer, &'static Format), Excess>> {
        unpack(text, "", &mut self.room)
    }

    /// The masks for a text that is all one packed value.
    pub(super) fn packed(&mut self, text: &str, name: &str) -> Option<Vec<Splice>> {
        let whole = Span::whole(text);
        let (layer, pack) = match unpack(text, name, &mut self.room)? {
            Err(_) => return Some(self.mask(text, whole, name, Sort::Unread)),
            Ok((layer, &Format { holds: layers::Holds::Text | layers::Holds::Json, pack, .. })) => (layer, pack),
            Ok(_) => return None,
        };
        let inner = self.inside(&layer.text, name);
        let mut masks = Vec::new();
        let unread = if inner.is_empty() { layers::unread_part(text) } else { layers::tail(text) };
        if !inner.is_empty() {
            masks.push(Splice::new(whole, repacked(text, &layer, pack, &inner)).trimmed(text));
        }
        masks.extend(Splice::all_shifted(self.words(unread.of(text), "", &[]), unread.start));
        Some(merged(masks))
    }
}

/// How to read a field that is a document of its own, as a body is.
fn grammar_of(field: &Field) -> Option<Grammar> {
    let text = field.view.text().trim_ascii();
    if json::is_container(text) {
        return Some(Grammar::json());
    }
    if field.holds == Holds::Link || field.is_line() || field.is_running_line() {
        return None;
    }
    // What markup takes for text is not read as markup again, or that would never end.
    let is_markup = text.starts_with('<') && text.ends_with('>') && (text.contains("</") || text.contains("=\""));
    if is_markup && matches!(field.holds, Holds::Value(_)) {
        return Some(Grammar::Markup(Default::default()));
    }
    has_any(text, b"\r\n").then(Grammar::default)
}

/// `typed` with `masks` made in its layer. What cannot be packed again is masked whole.
pub(super) fn repacked(typed: &str, layer: &Layer, pack: Option<Pack>, masks: &[Splice]) -> String {
    pack.map_or_else(|| MASK.to_owned(), |pack| pack(typed, &Splice::apply_all(&layer.text, masks)))
}

/// A value that was packed anew, for the place of `typed`, which had no escapes. The programs that read such a value
/// often do not decode it, so the marks of its format stay as they are.
fn spelled_like(typed: &str, packed: &str, syntax: Syntax) -> String {
    let mut spelled = sets::escape(packed, sets::COMPONENT);
    for mark in ["+", "$", ":", "=", "/"] {
        if typed.contains(mark) || (mark == "+" && syntax == Syntax::Escaped) {
            spelled = spelled.replace(&sets::escape(mark, sets::COMPONENT), mark);
        }
    }
    spelled
}

fn without_quotes(text: &str, word: Span) -> Span {
    let from_start = word.of(text).trim_start_matches(['\'', '(']);
    Span::sized(word.end - from_start.len(), from_start.trim_end_matches(['\'', ')', '.']).len())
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

/// It has none of the marks that links, pairs and escapes need.
fn is_bare_word(text: &str) -> bool {
    const IN_BARE_WORD: &ByteSet = &ByteSet::alphanumeric_and(b"-_.");
    IN_BARE_WORD.spells(text)
}

/// Every packed format has capitals near its start.
fn may_be_packed(text: &str) -> bool {
    const TELLING: usize = 16;
    text.len() >= SHORTEST_PACKED && text.bytes().take(TELLING).any(|byte| byte.is_ascii_uppercase())
}

pub(super) fn unpack(
    text: &str,
    name: &str,
    room: &mut layers::Room,
) -> Option<Result<(Layer, &'static Format), Excess>> {
    const TELLING: usize = 12;
    let is_like_base64 = may_be_packed(text)
        && text.bytes().take(TELLING).all(|byte| byte.is_ascii_alphanumeric() || b"+/-_:! ".contains(&byte));
    if !is_like_base64 && !layers::has_marks(text) {
        return None;
    }
    layers::unpack(text, name, room)
}

/// `API_KEY=a&b` or `shop.key=a&b`, which reads as a query too.
fn is_one_setting(text: &str) -> bool {
    let Some((name, value)) = text.split_once('=') else { return false };
    let is_settings_name = is_bare_word(name) && (name.contains('.') || !name.contains(char::is_lowercase));
    is_settings_name && has_any(value, b"&;") && !value.contains("://") && !has_later_pair(text)
}

/// A connection string's names may have spaces, as `User Id` does.
fn has_later_pair(text: &str) -> bool {
    text.split(['&', ';']).skip(1).any(|piece| piece.split(' ').any(starts_pair))
}

/// The parts of a text that is all a form's body or a connection string.
fn form_or_properties(text: &str, is_line: bool) -> Option<link::Parts> {
    // A line of one pair is a setting.
    let has_pairs = has_any(text, b"=") && (!is_line || has_later_pair(text));
    let is_candidate = has_pairs && (has_any(text, b";") || !has_any(text, b" "));
    if !is_candidate {
        return None;
    }
    link::split(text).filter(|parts| {
        parts.form == Form::Query && (parts.properties || !text.contains([' ', '"', '\''])) && !text.contains("://")
    })
}
