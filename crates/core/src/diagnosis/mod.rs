//! The checks. Each looks at a text or one of its fields, and adds findings with their places and repairs.

pub mod advice;
pub(crate) mod ampersand;
mod browser;
pub(crate) mod bytes;
pub(crate) mod characters;
pub(crate) mod command;
pub(crate) mod database;
pub(crate) mod escapes;
pub(crate) mod excess;
pub(crate) mod host;
mod idn;
pub(crate) mod label;
mod languages;
pub(crate) mod parameters;
pub(crate) mod password;
pub(crate) mod paste;
mod plus;
pub(crate) mod readings;
pub(crate) mod secrets;
mod spelling;
pub(crate) mod structure;
pub(crate) mod template;
pub(crate) mod values;
pub(crate) mod wrappers;

use crate::finding::Kind;
use crate::known::Known;
use crate::link::Syntax;
use crate::percent::SourceMap;
use crate::text::quote;
use crate::{Span, Splice};

/// In the guide's order.
pub(crate) const KINDS: &[&[Kind]] = &[
    escapes::KINDS,
    bytes::KINDS,
    characters::KINDS,
    advice::KINDS,
    plus::KINDS,
    values::KINDS,
    template::KINDS,
    parameters::KINDS,
    ampersand::KINDS,
    structure::KINDS,
    host::KINDS,
    idn::KINDS,
    password::KINDS,
    database::KINDS,
    secrets::KINDS,
    wrappers::KINDS,
    label::KINDS,
    command::KINDS,
    browser::KINDS,
    excess::KINDS,
];

/// Which part of a link a field is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Position<'a> {
    /// A parameter's value, under this name.
    Value(&'a str),
    Path,
    Name,
    User,
    Password,
    Host,
    /// The path of a link such as `mailto:`, which has no segments.
    Address,
    Fragment,
    /// A text that is encoded or decoded, link or not.
    Text,
}

/// One stretch of text that its receiver decodes as a whole.
pub(crate) struct CheckedField<'a> {
    pub typed: &'a str,
    /// Where `typed` stands in the text under check.
    pub range: Span,
    pub syntax: Syntax,
    /// What `typed` stands for.
    pub bytes: &'a [u8],
    pub position: Position<'a>,
    pub known: Known,
}

impl CheckedField<'_> {
    /// The field, as the subject of a sentence.
    pub fn subject(&self) -> String {
        match self.position {
            Position::Value(name) => quote(name),
            Position::Path => "The path".to_owned(),
            Position::Name => "A parameter's name".to_owned(),
            Position::User => "The user name".to_owned(),
            Position::Password => "The password".to_owned(),
            Position::Host => "The host".to_owned(),
            Position::Address => "The address".to_owned(),
            Position::Fragment => "The fragment".to_owned(),
            Position::Text => "The text".to_owned(),
        }
    }

    /// Maps ranges of `bytes` to the text under check.
    pub fn sources(&self) -> impl FnMut(Span) -> Span {
        let mut map = SourceMap::new(self.typed.as_bytes());
        move |decoded| {
            let typed = if self.syntax == Syntax::Verbatim { decoded } else { map.span(decoded) };
            typed.on_borders(self.typed).shifted(self.range.start)
        }
    }

    /// Writes every `from` that is typed in the field as `to`.
    fn respell(&self, from: char, to: &'static str) -> impl Iterator<Item = Splice> {
        self.typed
            .match_indices(from)
            .map(move |(at, found)| Splice::new(Span::sized(self.range.start + at, found.len()), to))
    }

    /// The stretches of `bytes` that are UTF-8, with their offsets.
    fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut at = 0;
        self.bytes.utf8_chunks().map(move |chunk| {
            let start = at;
            at += chunk.valid().len() + chunk.invalid().len();
            (start, chunk.valid())
        })
    }
}
