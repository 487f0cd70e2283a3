//! One side of a row: what a part or a value means to its receiver, and why two that look alike differ.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash};

use crate::link::{Parts, Syntax, standard, without_dot_segments};
use crate::percent::{sets, triplet_at};
use crate::text::{ByteSet, has, has_any};

/// A link's text, and its parts.
pub(super) type SplitLink<'a> = (&'a str, &'a Parts);

/// What parsers take out of a link before they read it.
const DROPPED: [char; 3] = ['\t', '\r', '\n'];

/// One side of a row: a text as typed, as shown, and as its receiver understands it.
pub(super) struct Item<'a> {
    pub typed: Cow<'a, str>,
    pub decoded: Cow<'a, str>,
    meaning: Cow<'a, [u8]>,
    /// Some receivers refuse a `%` that starts no escape, so it does not mean what `%25` does.
    stray_percents: usize,
    /// Raw delimiters at which a receiver may split, so that they do not mean what their escapes do.
    delimiters: usize,
}

impl<'a> Item<'a> {
    pub fn read(typed: &'a str, syntax: Syntax) -> Self {
        if syntax == Syntax::Verbatim {
            return Self::meaning(typed, typed);
        }
        if !has_any(typed, b"%+") && !has_dropped(typed) {
            let meaning = typed.as_bytes().into();
            return Self { typed: typed.into(), decoded: typed.into(), meaning, stray_percents: 0, delimiters: 0 };
        }
        let meaning = meaning_of(typed, syntax);
        // Two different bad bytes would both show as U+FFFD.
        let is_as_typed = matches!(meaning, Cow::Borrowed(_)) || str::from_utf8(&meaning).is_err();
        let decoded = if is_as_typed { typed.into() } else { syntax.text(typed) };
        let sent = without_dropped(typed);
        let strays = memchr::memchr_iter(b'%', sent.as_bytes()).filter(|&at| triplet_at(sent.as_bytes(), at).is_none());
        Self { typed: typed.into(), decoded, meaning, stray_percents: strays.count(), delimiters: 0 }
    }

    pub fn meaning(typed: &'a str, meaning: &str) -> Self {
        Self {
            typed: typed.into(),
            decoded: meaning.to_owned().into(),
            meaning: meaning.as_bytes().to_vec().into(),
            stray_percents: 0,
            delimiters: 0,
        }
    }

    /// A text that is no link, so that no parser drops its tabs and line breaks.
    pub fn text(typed: &'a str) -> Self {
        Self { meaning: Syntax::Escaped.bytes(typed), ..Self::read(typed, Syntax::Escaped) }
    }

    /// A parameter's value, where some servers take a `;` before `name=` for the start of another.
    pub fn value(typed: &'a str, syntax: Syntax) -> Self {
        let mut item = Self::read(typed, syntax);
        if has_any(typed, b";") {
            item.delimiters = typed.split(';').skip(1).filter(|piece| piece.contains('=')).count();
        }
        item
    }

    /// A fragment, where a page's router splits at `/`.
    pub fn route(typed: &'a str) -> Self {
        Self { delimiters: typed.matches('/').count(), ..Self::read(typed, Syntax::Escaped) }
    }

    pub fn scheme((text, parts): SplitLink<'a>) -> Option<Self> {
        let scheme = Some(parts.scheme_name(text)).filter(|scheme| !scheme.is_empty())?;
        Some(Self::meaning(parts.scheme.unwrap_or_default().of(text), &scheme.to_ascii_lowercase()))
    }

    pub fn host((text, parts): SplitLink<'a>) -> Option<Self> {
        Some(Self::meaning(parts.host?.of(text), &standard::host(text, parts).unwrap_or_default().to_ascii_lowercase()))
    }

    pub fn port((text, parts): SplitLink<'a>) -> Option<Self> {
        let typed = parts.port.unwrap_or_default().of(text);
        let number = if typed.is_empty() { Some(parts.default_port(text)?) } else { typed.parse().ok() };
        Some(Self::meaning(typed, &number.map_or_else(|| typed.to_owned(), |number| number.to_string())))
    }

    /// A path means its decoded segments, so `%2F` is not `/` and `%3B` is not `;`, but `%7e` is `~`.
    pub fn path((text, parts): SplitLink<'a>) -> Option<Self> {
        let (typed, syntax) = (parts.path.of(text), parts.syntax());
        if parts.authority.is_none() && !typed.starts_with('/') {
            return Some(Self { delimiters: typed.matches(['/', ';']).count(), ..Self::read(typed, syntax) });
        }
        const PLAIN: &ByteSet = &ByteSet::alphanumeric_and(b"-._~/");
        if typed.starts_with('/') && PLAIN.spells(typed) && !has(typed, "/.") {
            return Some(Self::read(typed, syntax));
        }
        let segments = without_dot_segments(parts.segments(text).map(|segment| segment.of(text)));
        let spelled: Vec<String> = segments.iter().map(|segment| respelled_segment(segment, syntax)).collect();
        let root = if typed.is_empty() && !parts.special { "" } else { "/" };
        Some(Self {
            typed: typed.into(),
            decoded: Self::read(typed, syntax).decoded,
            meaning: format!("{root}{}", spelled.join("/")).into_bytes().into(),
            // Dot segments may have taken some away.
            stray_percents: segments.iter().map(|segment| Item::read(segment, syntax).stray_percents).sum(),
            delimiters: 0,
        })
    }

    pub fn means_the_same(&self, other: &Self) -> bool {
        (&self.meaning, self.stray_percents, self.delimiters)
            == (&other.meaning, other.stray_percents, other.delimiters)
    }

    pub fn hash_meaning(&self, hasher: &mut DefaultHasher) {
        (&self.meaning, self.stray_percents, self.delimiters).hash(hasher);
    }

    fn has_dropped_characters(&self) -> bool {
        self.typed.contains(DROPPED) && !self.meaning.iter().any(|&byte| DROPPED.contains(&char::from(byte)))
    }

    fn escapes(&self, escape: &str) -> usize {
        self.typed
            .as_bytes()
            .windows(escape.len())
            .filter(|typed| typed.eq_ignore_ascii_case(escape.as_bytes()))
            .count()
    }
}

fn has_dropped(typed: &str) -> bool {
    has_any(typed, &DROPPED.map(|character| character as u8))
}

fn without_dropped(typed: &str) -> Cow<'_, str> {
    if has_dropped(typed) { typed.replace(DROPPED, "").into() } else { typed.into() }
}

pub(super) fn meaning_of(typed: &str, syntax: Syntax) -> Cow<'_, [u8]> {
    if syntax != Syntax::Verbatim && has_dropped(typed) {
        return syntax.bytes(&without_dropped(typed)).into_owned().into();
    }
    syntax.bytes(typed)
}

fn respelled_segment(segment: &str, syntax: Syntax) -> String {
    let pieces = segment.split(';').map(|piece| sets::escape(meaning_of(piece, syntax), sets::COMPONENT));
    pieces.collect::<Vec<_>>().join(";")
}

/// Why two items of different meaning differ, where decoding them would hide that.
pub(super) fn hidden_cause(a: &Item, b: &Item, is_parameter: bool) -> Option<String> {
    cause_in(("A", a), ("B", b), is_parameter).or_else(|| cause_in(("B", b), ("A", a), is_parameter))
}

fn cause_in((name, item): (&str, &Item), (other_name, other): (&str, &Item), is_parameter: bool) -> Option<String> {
    let has_raw_for = |raw: char, escape: &str| {
        item.typed.matches(raw).count() > other.typed.matches(raw).count()
            && item.escapes(escape) < other.escapes(escape)
    };
    let cause = if item.stray_percents > other.stray_percents {
        "has a `%` without two hex digits, which some servers refuse".to_owned()
    } else if item.has_dropped_characters() && !other.has_dropped_characters() {
        "has an unescaped tab or line break, which browsers drop".to_owned()
    } else if !is_parameter && has_raw_for('/', "%2F") {
        format!("has a `/` that separates, where {other_name} has it as text, `%2F`")
    } else if has_raw_for(';', "%3B") && (!is_parameter || item.delimiters > other.delimiters) {
        format!("has a `;` at which some servers split, where {other_name} has it as text, `%3B`")
    } else if has_raw_for('+', "%2B") && !item.decoded.contains('+') {
        format!("has a `+` that is read as a space, where {other_name} has a plus, `%2B`")
    } else if item.typed.contains("%25")
        && item.meaning != other.meaning
        && *Syntax::Escaped.text(&item.decoded) == other.decoded
    {
        format!("is encoded once more than {other_name}")
    } else {
        return None;
    };
    Some(format!("{name} {cause}."))
}
