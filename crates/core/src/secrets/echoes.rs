//! A value that is masked once is masked wherever else it stands, in any spelling that can be read.

use std::collections::HashMap;

use super::search::{Secret, merged};
use super::shape::looks_generated;
use super::words::words_to_open;
use super::{Label, Sort};
use crate::document::{Field, Passage};
use crate::known::MASK;
use crate::layers::{Holds, Room};
use crate::percent::{triplets, unescape_text};
use crate::text::inner_capitals;
use crate::view::escapes::{self, Unescaper};
use crate::view::{Spelling, View};
use crate::{Span, Splice, limits};

/// A shorter value could be a common word or number. Values are looked up by this many first bytes.
const SHORTEST: usize = 8;
/// From this length on, a value with a digit is looked for whatever else it is.
const LONG: usize = 16;
/// No shorter word hides one under percent-encoding or Base64.
const SHORTEST_HIDING: usize = 10;
const FILTER_BITS: u32 = 18;
const MOST_DEPTH: usize = 4;
/// A notation's escapes count for this much depth, as several notations are tried on one text.
const ESCAPES_DEPTH: usize = 2;
const ESCAPES: [Unescaper; 3] = [escapes::ANY_BACKSLASH, escapes::ENTITY, escapes::CARET];

/// The values that have been masked so far.
#[derive(Default)]
pub struct Echoes {
    by_start: HashMap<[u8; SHORTEST], Vec<(String, Label)>>,
    /// Which hashes of a start are in use, so that most offsets of a text cost no look-up.
    filter: Vec<bool>,
    bytes: usize,
}

fn hash(start: [u8; SHORTEST]) -> usize {
    const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;
    (u64::from_le_bytes(start).wrapping_mul(MIXER) >> (u64::BITS - FILTER_BITS)) as usize
}

/// Whether the value can hardly stand elsewhere by chance.
fn is_telling(value: &str, sort: Sort) -> bool {
    let has_digit = value.bytes().any(|byte| byte.is_ascii_digit());
    let is_word = value.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    let is_mixed = has_digit && value.contains(char::is_alphabetic);
    match sort {
        _ if value.len() < SHORTEST || value.contains(MASK) => false,
        Sort::Unread => false,
        // Settings live in cookies too, such as `en-US` or a host's name.
        Sort::Cookie => (has_digit && value.len() >= LONG) || looks_generated(value),
        Sort::Password | Sort::Email => !is_word || value.len() >= LONG,
        _ => is_mixed || value.len() >= LONG || inner_capitals(value) > 1,
    }
}

impl Echoes {
    /// Whether there is no value to look for.
    pub fn is_empty(&self) -> bool {
        self.by_start.is_empty()
    }

    /// Remembers a secret, as written and percent-decoded, if it is telling and there is room.
    pub(crate) fn learn(&mut self, secret: &Secret) {
        let written = secret.value.trim_matches('"');
        for value in [written.into(), unescape_text(written, false), unescape_text(written, true)] {
            if is_telling(&value, secret.label.sort) && self.bytes + value.len() <= limits::ECHO_BYTES {
                self.add(&value, &secret.label);
            }
        }
        // A password that was masked to the line's end may have been only its first word.
        if secret.label.sort == Sort::Password
            && let Some((first, _)) = written.split_once(' ')
            && is_telling(first, Sort::Named)
        {
            self.learn(&Secret { label: secret.label.clone(), value: first.to_owned() });
        }
    }

    fn add(&mut self, value: &str, label: &Label) {
        let Some(&start) = value.as_bytes().first_chunk() else { return };
        let alike = self.by_start.entry(start).or_default();
        if let Err(at) = alike.binary_search_by(|(other, _)| other.as_str().cmp(value)) {
            alike.insert(at, (value.to_owned(), label.clone()));
            self.bytes += value.len() + label.name.len();
            self.filter.resize(1 << FILTER_BITS, false);
            self.filter[hash(start)] = true;
        }
    }

    /// Masks them in `passage`. `on_masked` is given each one's field and label.
    pub fn masks(&self, passage: &Passage, on_masked: &mut dyn FnMut(&Field, &Label)) -> Vec<Splice> {
        if self.is_empty() {
            return Vec::new();
        }
        passage.fields(&mut |field| {
            let mut labels = Vec::new();
            let masks = self.in_view(field.view, 0, &mut labels);
            labels.dedup();
            for label in labels {
                on_masked(field, label);
            }
            masks
        })
    }

    fn in_view<'a>(&'a self, view: &View, depth: usize, labels: &mut Vec<&'a Label>) -> Vec<Splice> {
        let text = view.text();
        if text.len() < SHORTEST {
            return Vec::new();
        }
        let mut masks = self.in_text(text, labels);
        if depth == MOST_DEPTH {
            return masks;
        }
        if depth < ESCAPES_DEPTH {
            masks.extend(self.under_escapes(view, depth + ESCAPES_DEPTH, labels));
        }
        for word in words_to_open(text, SHORTEST_HIDING) {
            masks.extend(self.in_word(view, word, depth, labels));
        }
        merged(masks)
    }

    fn under_escapes<'a>(&'a self, view: &View, depth: usize, labels: &mut Vec<&'a Label>) -> Vec<Splice> {
        let (text, mut masks) = (view.text(), Vec::new());
        let [first, second, third] = ESCAPES.map(|unescaper| unescaper.mark);
        if memchr::memchr3(first, second, third, text.as_bytes()).is_none() {
            return masks;
        }
        for unescaper in ESCAPES {
            let plain = view.unescaped(Span::whole(text), unescaper, Spelling::Avoiding(""));
            if plain.text().len() < text.len() {
                masks.extend(plain.lift(self.in_view(&plain, depth, labels)));
            }
        }
        masks
    }

    /// For a word that is percent-encoded or packed.
    fn in_word<'a>(&'a self, view: &View, word: Span, depth: usize, labels: &mut Vec<&'a Label>) -> Vec<Splice> {
        let typed = word.of(view.text());
        if triplets(typed.as_bytes()).next().is_some() {
            let plus_is_space = typed.contains('+');
            let masks = self.in_view(&View::of(&unescape_text(typed, plus_is_space)), depth + 1, labels);
            return if masks.is_empty() { masks } else { view.percent_decoded(word, plus_is_space).lift(masks) };
        }
        let Some(Ok((layer, &crate::layers::Format { holds: Holds::Text, pack, .. }))) =
            super::value::unpack(typed, "", &mut Room::new(limits::INFLATED_BYTES))
        else {
            return Vec::new();
        };
        let masks = self.in_view(&View::of(&layer.text), depth + 1, labels);
        if masks.is_empty() {
            return masks;
        }
        vec![Splice::new(word, super::value::repacked(typed, &layer, pack, &masks))]
    }

    fn in_text<'a>(&'a self, text: &str, labels: &mut Vec<&'a Label>) -> Vec<Splice> {
        let (mut masks, mut masked_to) = (Vec::new(), 0);
        for (at, start) in text.as_bytes().array_windows().enumerate() {
            if self.filter[hash(*start)]
                && at >= masked_to
                && let Some((value, label)) = self.longest_at(start, &text.as_bytes()[at..])
            {
                labels.push(label);
                masks.push(Splice::new(Span::sized(at, value.len()), MASK));
                masked_to = at + value.len();
            }
        }
        masks
    }

    /// The longest value that `rest` starts with. Such values sort just before `rest`, the longest last.
    fn longest_at(&self, start: &[u8; SHORTEST], rest: &[u8]) -> Option<&(String, Label)> {
        const MOST_TRIED: usize = 64;
        let alike = self.by_start.get(start)?;
        let before = alike.partition_point(|(value, _)| value.as_bytes() <= rest);
        alike[..before].iter().rev().take(MOST_TRIED).find(|(value, _)| rest.starts_with(value.as_bytes()))
    }
}
