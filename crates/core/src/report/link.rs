//! A link's parts, each as typed and as decoded.

use serde::{Deserialize, Serialize};

use super::{Layer, Request};
use crate::finding::Finding;
use crate::link::{Form, Host, PairList, Parts, Piece, Tidy};
use crate::{Span, Splice};

/// All that is known of one text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    /// The URL Standard's serialisation of the text as typed, after any assumed scheme.
    pub href: Option<String>,
    pub tidied: Vec<Tidy>,
    /// Set when the text is no link as pasted. `link` then describes this, and its ranges refer to it.
    pub cleaned: Option<String>,
    /// The wrappers that were taken off, outermost first. The last one's target is where the link leads.
    pub redirects: Vec<Redirect>,
    pub findings: Vec<Finding>,
    pub link: Option<Link>,
    /// Empty when the languages agree.
    pub servers: Vec<ServerReading>,
    /// What a V4 or OAuth 1 signature was made from. A value may have several lines.
    #[cfg_attr(not(target_arch = "wasm32"), serde(skip_serializing_if = "Vec::is_empty"))]
    pub signed_texts: Vec<Fact>,
}

/// One wrapper around a link, such as SafeLinks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Redirect {
    pub by: String,
    /// `None` if only the service knows.
    pub target: Option<String>,
    /// The link's host, if that is no known service. It may then lead anywhere.
    #[cfg_attr(not(target_arch = "wasm32"), serde(skip_serializing_if = "Option::is_none"))]
    pub claimed_by: Option<String>,
}

/// A link's parts. One that it lacks is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub form: Form,
    pub scheme: Option<Part>,
    pub user: Option<Part>,
    pub password: Option<Part>,
    pub host: Option<Part>,
    pub host_names: Option<Host>,
    pub port: Option<Part>,
    pub default_port: Option<u16>,
    pub path: Part,
    pub segments: Vec<Part>,
    pub query: Option<Part>,
    /// The true count, even past the limit on rows.
    pub parameter_count: usize,
    pub parameters: Vec<Parameter>,
    pub fragment: Option<Part>,
    /// In `#/orders?status=open`, the part before the `?`.
    pub route: Option<Part>,
    pub fragment_parameters: Vec<Parameter>,
    pub signed: bool,
    /// What a link of this kind says: a mail's recipients, a database's hosts, a signed link's expiry.
    pub facts: Vec<Fact>,
    /// What the link as a whole holds: a `data:` link's body, or a target that is no plain parameter.
    pub layer: Option<Box<Layer>>,
    /// The request whose address it is.
    #[cfg_attr(not(target_arch = "wasm32"), serde(skip_serializing_if = "Option::is_none"))]
    pub request: Option<Box<Request>>,
}

/// One part, segment, name or value of a link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub range: Span,
    pub typed: String,
    /// Decoded once: what the receiver gets.
    pub decoded: String,
    /// Left out of the JSON when there is none. The page's binary messages, which only WASM writes, cannot skip a field.
    #[cfg_attr(not(target_arch = "wasm32"), serde(skip_serializing_if = "Option::is_none"))]
    pub detail: Option<Box<Detail>>,
}

/// What only some parts have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    /// The exact bytes, when they are not text.
    pub hex: Option<String>,
    pub binary: bool,
    /// The charset that it was read with, when that is not UTF-8.
    pub charset: Option<String>,
    pub readings: Vec<CharsetReading>,
    pub layer: Option<Layer>,
}

/// One pair of a query or a fragment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: Part,
    /// `None` when there is no `=`.
    pub value: Option<Part>,
    /// How often its name stands in the list.
    pub repeats: usize,
    pub meaning: Option<String>,
}

/// A text as another charset reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CharsetReading {
    pub charset: String,
    pub text: String,
}

/// A labelled line about a link or a layer, such as when it expires.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub label: String,
    pub value: String,
}

/// A query as one language's usual parser reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerReading {
    pub language: String,
    pub function: String,
    /// A byte that is not UTF-8, where the language keeps it, is written `\xE9`.
    pub pairs: Vec<(String, String)>,
    /// The error that it reports, or what it drops in silence.
    pub remark: Option<String>,
}

impl Fact {
    pub(crate) fn new(label: &str, value: impl Into<String>) -> Self {
        Self { label: label.to_owned(), value: value.into() }
    }
}

impl Inspection {
    /// `href`, unless it would mislead: a parser takes a Windows path's drive for a scheme.
    pub fn normalised(&self) -> Option<&str> {
        if self.link.as_ref()?.form == Form::WindowsPath { None } else { self.href.as_deref() }
    }
}

impl Link {
    /// The parameters of the query, or those after `#`.
    pub fn pairs(&self, pair_list: PairList) -> &[Parameter] {
        if pair_list == PairList::Query { &self.parameters } else { &self.fragment_parameters }
    }

    /// The part that `piece` names. `None` if the link lacks it, or if `piece` leads to a layer.
    pub fn part(&self, piece: Piece) -> Option<&Part> {
        match piece {
            Piece::Scheme => self.scheme.as_ref(),
            Piece::User => self.user.as_ref(),
            Piece::Password => self.password.as_ref(),
            Piece::Host => self.host.as_ref(),
            Piece::Port => self.port.as_ref(),
            Piece::Path => Some(&self.path),
            Piece::Fragment => self.fragment.as_ref(),
            Piece::Route => self.route.as_ref(),
            Piece::Field(index) => Some(&self.request.as_ref()?.fields.get(index)?.value),
            Piece::Segment(index) => self.segments.get(index),
            Piece::Name(pair_list, index) => Some(&self.pairs(pair_list).get(index)?.name),
            Piece::Value(pair_list, index) => self.pairs(pair_list).get(index)?.value.as_ref(),
            Piece::Unpacked | Piece::DecodedAgain | Piece::Scalar(_) | Piece::Target => None,
        }
    }

    /// The layer that these steps lead to.
    pub fn layer_at(&self, way: &[Piece]) -> Option<&Layer> {
        match way.split_first()? {
            (Piece::Target, _) => self.layer.as_ref()?.layer_at(way),
            (&piece, rest) => self.part(piece)?.layer()?.layer_at(rest),
        }
    }

    /// Whether a scheme, a login, a port, a path and a fragment can be added to it.
    pub fn is_url(&self) -> bool {
        self.host.is_some() && self.form != Form::Scp
    }

    /// Whether a segment can be added to its path.
    pub fn takes_segments(&self) -> bool {
        self.host.is_some() || self.form == Form::Relative
    }

    /// Whether a parameter can be added to it.
    pub fn takes_parameters(&self) -> bool {
        !matches!(self.form, Form::Scp | Form::WindowsPath) && self.layer.is_none()
    }

    /// `spelling`, which is this link as typed or as normalised, with its password hidden.
    pub fn masked(&self, spelling: &str) -> String {
        if self.password.is_some()
            && let Some(password) = Parts::of_reference(spelling).password
        {
            return Splice::new(password, "••••••").apply(spelling);
        }
        spelling.to_owned()
    }
}

impl Part {
    /// What it holds, if that is more than plain text.
    pub fn layer(&self) -> Option<&Layer> {
        self.detail.as_ref()?.layer.as_ref()
    }
}

impl Parameter {
    /// As it stands in the link.
    pub fn typed(&self) -> String {
        match &self.value {
            Some(value) => [&self.name.typed, "=", &value.typed].concat(),
            None => self.name.typed.clone(),
        }
    }

    /// From the start of its name to the end of its value.
    pub fn range(&self) -> Span {
        Span::new(self.name.range.start, self.value.as_ref().unwrap_or(&self.name).range.end)
    }
}
