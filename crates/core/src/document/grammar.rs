//! What is common to the readers of all kinds.

use serde::{Deserialize, Serialize};

use super::doubt::Carrier;
use super::kinds::csv::Csv;
use super::kinds::har::Har;
use super::kinds::json::Json;
use super::kinds::lines::{Lines, Style};
use super::kinds::link::OneLink;
use super::kinds::mail::Mail;
use super::kinds::markup::Markup;
use super::kinds::request::Requests;
use super::{Field, Holds, Kind, Visit};
use crate::codec::Rows;
use crate::view::{Spelling, View};
use crate::{Span, Splice};

/// A kind's reader, with what it must remember between two tokens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Grammar {
    Link(OneLink),
    Lines(Lines),
    Csv(Csv),
    Json(Json),
    Markup(Markup),
    Mail(Mail),
    Requests(Requests),
    Har(Har),
    /// For the rest of a word that is too long.
    Unread,
}

impl Default for Grammar {
    fn default() -> Self {
        Self::Lines(Lines::new(Style::Text { is_asked: false }))
    }
}

/// Reads a kind token by token. The cutter only needs the tokens' ends, so their fields are a step of their own.
pub(super) trait Scanner {
    type Token;

    /// The length of the token that `rest` starts with, or `None` if more input is needed to tell. With `is_last`
    /// there is always one. It must not depend on bytes after its end, except by their absence.
    fn next(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, Self::Token)>;

    /// Shows the fields of the token that was read last.
    fn visit(&self, token: Self::Token, range: Span, walk: &mut Walk);
}

/// One way through a text's fields. It gathers the visitor's splices.
pub(super) struct Walk<'a, 'v> {
    pub view: &'a View<'a>,
    visit: &'v mut Visit<'v>,
    splices: Vec<Splice>,
    manner: Manner,
}

/// What is the same for all the fields of a walk.
#[derive(Clone, Copy, Default)]
pub(super) struct Manner {
    pub carrier: Carrier,
    pub keeps_empty: bool,
    /// Fields that can hold no link are passed over.
    pub wants_only_links: bool,
}

impl<'a> Walk<'a, '_> {
    pub fn text(&self) -> &'a str {
        self.view.text()
    }

    /// The field's view must be one of this walk's text.
    #[inline]
    pub fn field(&mut self, mut field: Field) {
        let is_empty = field.view.text().is_empty() && field.message.is_none();
        if (is_empty && !self.manner.keeps_empty) || (self.manner.wants_only_links && field.holds == Holds::NoLink) {
            return;
        }
        field.carrier = self.manner.carrier;
        let splices = (self.visit)(&field);
        if !splices.is_empty() {
            self.splices.extend(field.view.lift_to(self.view, splices));
        }
    }

    /// A field that has neither a name nor escapes.
    pub fn plain(&mut self, range: Span, holds: Holds) {
        if !(range.is_empty() || (self.manner.wants_only_links && holds == Holds::NoLink)) {
            self.field(Field::new(&self.view.part(range, Spelling::Verbatim), holds));
        }
    }

    /// Reads a view of this walk's text as a document of its own.
    pub fn document(&mut self, view: &View, grammar: Grammar) {
        let splices = walk(view, grammar, self.manner, self.visit);
        self.splices.extend(view.lift_to(self.view, splices));
    }

    /// Shows the fields of each token that `scanner` finds in `range`.
    pub fn read(&mut self, scanner: &mut impl Scanner, range: Span) {
        let bytes = &self.text().as_bytes()[..range.end];
        let mut at = range.start;
        while at < range.end
            && let Some((len, token)) = scanner.next(&bytes[at..], true)
        {
            scanner.visit(token, Span::sized(at, len), self);
            at += len;
        }
    }
}

/// Shows `visit` each field of `view` that holds something, and returns its answers as splices into the text of `view`.
pub(crate) fn fields_of(view: &View, grammar: Grammar, mut visit: impl FnMut(&Field) -> Vec<Splice>) -> Vec<Splice> {
    walk(view, grammar, Manner::default(), &mut visit)
}

/// [`fields_of`], in any manner.
pub(super) fn walk(view: &View, grammar: Grammar, manner: Manner, visit: &mut Visit) -> Vec<Splice> {
    let mut walk = Walk { view, visit: &mut |field| visit(field), splices: Vec::new(), manner };
    let whole = Span::whole(view.text());
    match grammar {
        Grammar::Link(mut scanner) => walk.read(&mut scanner, whole),
        Grammar::Lines(mut scanner) => walk.read(&mut scanner, whole),
        Grammar::Csv(mut scanner) => walk.read(&mut scanner, whole),
        Grammar::Json(mut scanner) => walk.read(&mut scanner, whole),
        Grammar::Markup(mut scanner) => walk.read(&mut scanner, whole),
        Grammar::Mail(mut scanner) => walk.read(&mut scanner, whole),
        Grammar::Requests(mut scanner) => walk.read(&mut scanner, whole),
        Grammar::Har(mut scanner) => walk.read(&mut scanner, whole),
        Grammar::Unread => {}
    }
    walk.splices
}

fn skim(scanner: &mut impl Scanner, bytes: &[u8], is_last: bool, enough: usize) -> usize {
    let mut at = 0;
    while at < bytes.len().min(enough)
        && let Some((len, _)) = scanner.next(&bytes[at..], is_last)
    {
        at += len;
    }
    at
}

impl Grammar {
    /// The kind that it reads.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Link(_) => Kind::Link,
            Self::Lines(lines) => lines.kind(),
            Self::Csv(_) => Kind::Csv,
            Self::Json(_) => Kind::Json,
            Self::Markup(_) => Kind::Markup,
            Self::Mail(_) => Kind::Mail,
            Self::Requests(_) => Kind::Request,
            Self::Har(_) => Kind::Har,
            Self::Unread => Kind::Text,
        }
    }

    /// The shape that decoding should keep, if this is a log or a table.
    pub fn rows(&self) -> Option<Rows> {
        match self {
            Self::Csv(csv) => Some(Rows { delimiter: Some(csv.delimiter) }),
            Self::Json(_) => Some(Rows { delimiter: None }),
            Self::Lines(lines) => lines.rows(),
            _ => None,
        }
    }

    /// Whether the document could end here.
    pub(super) fn is_between_records(&self) -> bool {
        match self {
            Self::Json(json) => json.is_at_top(),
            Self::Lines(_) | Self::Csv(_) | Self::Requests(_) => true,
            _ => false,
        }
    }

    pub(crate) fn json() -> Self {
        Self::Json(Json::default())
    }

    /// Passes over whole tokens until it has had `enough` bytes, and returns how many that took.
    pub(super) fn skim(&mut self, bytes: &[u8], is_last: bool, enough: usize) -> usize {
        match self {
            Self::Link(scanner) => skim(scanner, bytes, is_last, enough),
            Self::Lines(scanner) => skim(scanner, bytes, is_last, enough),
            Self::Csv(scanner) => skim(scanner, bytes, is_last, enough),
            Self::Json(scanner) => skim(scanner, bytes, is_last, enough),
            Self::Markup(scanner) => skim(scanner, bytes, is_last, enough),
            Self::Mail(scanner) => skim(scanner, bytes, is_last, enough),
            Self::Requests(scanner) => skim(scanner, bytes, is_last, enough),
            Self::Har(scanner) => skim(scanner, bytes, is_last, enough),
            Self::Unread => bytes.len(),
        }
    }
}
