//! A field is one value of a document, unescaped: a line, a cell, a string, an attribute. Links are found in fields.

use super::Message;
use super::doubt::{Carrier, Doubt, Extent};
use super::extent::{self, Lead};
use super::running::{self, Finder};
use crate::view::{Spelling, View, escapes};
use crate::{Span, Splice, limits};

/// The [`Field::place`] of the address that was requested.
pub const REQUEST: &str = "request";
/// The [`Field::place`] of a logged referrer.
pub const REFERRER: &str = "referrer";

/// Is shown a field, and answers with splices into its text.
pub(crate) type Visit<'v> = dyn FnMut(&Field) -> Vec<Splice> + 'v;
/// Is shown a link, and answers with splices into its text.
type VisitLink<'v> = dyn FnMut(&Found) -> Vec<Splice> + 'v;

/// Where a field's links are looked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holds {
    /// All of it is a link.
    Link,
    /// It is a link if it starts as one, and running text otherwise.
    Value(Lead),
    Text(Finder),
    NoLink,
    /// `user:password`.
    Login,
    /// It starts a word that is longer than a link may be.
    TooLong,
    RestOfTooLong,
}

impl Holds {
    /// For a string that may be a link, or may hold some.
    pub fn value() -> Self {
        Self::Value(Lead::String)
    }
}

/// Whether a field's links count as the document's.
#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    Listed,
    /// They stand beside a request's address, as its `Referer` does. Actions reach them, but they are not listed.
    Aside,
    /// A form's body. It is repaired as a query is, and nothing else.
    Form,
}

/// One value of a document, unescaped, with what its carrier says of it. A name that it lacks is empty.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub view: &'a View<'a>,
    pub(crate) holds: Holds,
    pub(crate) carrier: Carrier,
    /// `request`, `referrer`, or its column, key, attribute or element.
    pub place: &'a str,
    /// The name that a neighbour gives it, as in `{"name": …, "value": …}`.
    pub given_name: &'a str,
    pub(crate) marked_secret: Option<MarkedSecret<'a>>,
    /// The key of the list or object that it stands in.
    pub group: &'a str,
    /// What the lines before a line of text say of it, or the item before one of a list.
    pub above: &'a str,
    /// An anchor's words.
    pub label: &'a str,
    pub method: &'a str,
    pub status: &'a str,
    pub listing: Listing,
    /// The request or response whose address it is.
    pub message: Option<&'a dyn Message>,
}

/// What a neighbour says is a secret in a field's text, as `"type": "secret"` does.
#[derive(Clone, Copy)]
pub(crate) struct MarkedSecret<'a> {
    pub name: &'a str,
    pub range: Span,
}

/// A link, out of its carrier.
pub struct Found<'a> {
    pub view: &'a View<'a>,
    pub field: &'a Field<'a>,
    /// Set if the link may end at `sure_len` already.
    pub doubt: Option<Doubt>,
    pub sure_len: usize,
}

impl Found<'_> {
    /// The link, without its carrier's escapes.
    pub fn text(&self) -> &str {
        self.view.text()
    }

    /// Where it is written in its passage. In Base64, that is all of the packed stretch.
    pub fn origin(&self) -> Span {
        self.view.origin(Span::whole(self.text()))
    }

    /// Whether no carrier stands around it.
    pub fn is_bare(&self) -> bool {
        self.field.is_line() && self.text().trim_ascii() == self.field.view.text().trim_ascii()
    }

    /// Whether it is a path that would pass for a host, as in `GET //a/b`. A server reads no host there.
    pub fn is_path_like_host(&self) -> bool {
        if !self.text().starts_with("//") || self.field.message.is_some() {
            return false;
        }
        let start = self.view.source_in(self.field.view, Span::whole(self.text())).start;
        self.field.place == REQUEST || running::follows_method(&self.field.view.text()[..start])
    }

    /// Splices that put `link` in its place.
    pub fn replace(&self, link: &str) -> Vec<Splice> {
        if link == self.text() { Vec::new() } else { vec![Splice::between(self.text(), link)] }
    }
}

impl<'a> Field<'a> {
    /// A listed field with no names.
    pub(crate) fn new(view: &'a View<'a>, holds: Holds) -> Self {
        Self {
            view,
            holds,
            carrier: Carrier::default(),
            place: "",
            given_name: "",
            marked_secret: None,
            group: "",
            above: "",
            label: "",
            method: "",
            status: "",
            listing: Listing::Listed,
            message: None,
        }
    }

    /// Where it is written in its passage.
    pub fn origin(&self) -> Span {
        self.view.origin(Span::whole(self.view.text()))
    }

    /// Whether it is meant to be a link by itself: a lone link, or a line of a list.
    pub fn is_line(&self) -> bool {
        self.place.is_empty()
            && self.listing == Listing::Listed
            && matches!(self.holds, Holds::Link | Holds::Value(Lead::Line(_)))
    }

    /// Whether it is one line of running text, which has been cut from its neighbours already.
    pub(crate) fn is_running_line(&self) -> bool {
        matches!(self.holds, Holds::Text(_)) && self.place.is_empty()
    }

    /// This field, with even those links that are not the document's, such as a user agent's or a bare path.
    pub(crate) fn with_any_link(&self) -> Self {
        match self.holds {
            Holds::NoLink => Self { holds: Holds::Text(Finder::SETTLED_VALUE), ..*self },
            Holds::Text(finder) => Self { holds: Holds::Text(finder.with_paths()), ..*self },
            _ => *self,
        }
    }

    /// Shows `visit` each link, if they are listed.
    pub fn each_link(&self, visit: &mut dyn FnMut(&Found)) {
        if self.listing == Listing::Listed {
            self.links(&mut |found| {
                visit(found);
                Vec::new()
            });
        }
    }

    /// Shows `visit` each link, and returns its answers as splices into the field's text.
    pub fn links(&self, visit: &mut dyn FnMut(&Found) -> Vec<Splice>) -> Vec<Splice> {
        let text = self.view.text();
        let mut splices = Vec::new();
        // OAuth's signature base string is opened as a layer. Its encoded address would seem to run on into its query.
        if crate::layers::base_string::split(text.trim_ascii()).is_some() && self.place.is_empty() {
            return splices;
        }
        let (finder, mut at) = match self.holds {
            Holds::NoLink | Holds::Login | Holds::RestOfTooLong => return splices,
            Holds::TooLong if !running::starts_long_link(text) => return splices,
            Holds::Link | Holds::TooLong => return self.visit(self.view, Extent::sure(Span::whole(text)), visit),
            Holds::Text(finder) => (finder, 0),
            Holds::Value(lead) => match extent::of_leading_link(text, lead) {
                Some(extent) => {
                    let extent = self.carrier.settle(extent);
                    splices = self.visit(&self.view.part(extent.range, Spelling::Verbatim), extent, visit);
                    (lead.finder(), extent.range.end)
                }
                None => (lead.finder(), 0),
            },
        };
        while at < text.len()
            && let Some(extent) = finder.next(text, at)
        {
            let extent = self.carrier.settle(extent);
            splices.extend(self.visit_in_running_text(extent, visit));
            at = extent.range.end;
        }
        splices
    }

    /// Running text has no one notation, so the link's own escapes tell which to take off.
    fn visit_in_running_text(&self, extent: Extent, visit: &mut VisitLink) -> Vec<Splice> {
        let text = self.view.text();
        let link = self.view.part(extent.range, Spelling::Avoiding(running::closing_marks(text, extent.range)));
        let typed = link.text();
        if typed.len() > limits::LINK_BYTES {
            return self.visit(&link, extent, visit);
        }
        let unquoted = if running::is_quoted_for_cmd(typed) {
            link.unescaped(Span::whole(typed), escapes::CARET, Spelling::Prefixing('^', "&%|<>"))
        } else {
            // A link that escapes its `?` is for a shell, which needs a new `&` escaped too.
            let marks = if typed.contains("\\?") { "?&" } else { "" };
            link.unescaped(Span::whole(typed), escapes::ANY_BACKSLASH, Spelling::Prefixing('\\', marks))
        };
        // New text is escaped only as the link has escaped the same character.
        let by_habit = Spelling::Avoiding("");
        let plain = unquoted.unescaped(Span::whole(unquoted.text()), escapes::ENTITY, by_habit);
        let whole = Span::whole(plain.text());
        if crate::percent::is_doubled(plain.text()) {
            self.visit(&plain.unescaped(whole, escapes::DOUBLED_PERCENT, by_habit), extent, visit)
        } else if running::is_wholly_encoded(plain.text()) {
            self.visit_encoded(&plain, extent, visit)
        } else {
            self.visit(&plain, extent, visit)
        }
    }

    /// Decodes a wholly encoded link as often as it takes.
    fn visit_encoded(&self, encoded: &View, extent: Extent, visit: &mut VisitLink) -> Vec<Splice> {
        let decoded = encoded.percent_decoded(Span::whole(encoded.text()), false);
        if running::is_wholly_encoded(decoded.text()) {
            self.visit_encoded(&decoded, extent, visit)
        } else {
            self.visit(&decoded, extent, visit)
        }
    }

    /// Shows `visit` the link that `view` is, and lifts its answer to the field's text.
    fn visit(&self, view: &View, extent: Extent, visit: &mut VisitLink) -> Vec<Splice> {
        let sure_len = match extent.doubt {
            Some(_) => view.offset_of(self.view, extent.sure_end),
            None => view.text().len(),
        };
        let splices = visit(&Found { view, field: self, doubt: extent.doubt, sure_len });
        view.lift_to(self.view, splices)
    }
}
