//! Formats that are packed inside a link's values. A wrong guess is worse than none, so each reader is strict.

mod base64;
pub(crate) mod json;
mod jwt;
mod saml;
pub(crate) mod time;

pub(crate) use base64::{base64_bytes, base64_text, base64_url, hidden_text};
pub(crate) use jwt::jwt;
pub use saml::indented_xml;
pub(crate) use saml::{Saml, saml, saml_facts};
use serde::{Deserialize, Serialize};

use crate::inspect::{Fact, Link};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LayerKind {
    Link,
    Query,
    Json,
    Base64,
    Jwt,
    Saml,
    Time,
    Text,
}

impl LayerKind {
    pub const fn label(self) -> &'static str {
        match self {
            Self::Link => "link",
            Self::Query => "query",
            Self::Json => "JSON",
            Self::Base64 => "Base64",
            Self::Jwt => "JWT",
            Self::Saml => "SAML",
            Self::Time => "time",
            Self::Text => "text",
        }
    }
}

/// What a value turns out to be. The value itself, as the receiver gets it, stays beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub kind: LayerKind,
    /// What was done to the text above to get this one.
    pub step: String,
    pub text: String,
    /// Another reading is possible, so the page keeps this one folded.
    pub guess: bool,
    pub facts: Vec<Fact>,
    /// Its ranges refer to `text`.
    pub link: Option<Box<Link>>,
    pub children: Vec<Layer>,
}

impl Layer {
    pub(crate) fn new(kind: LayerKind, step: impl Into<String>, text: impl Into<String>) -> Self {
        let (step, text) = (step.into(), text.into());
        Self { kind, step, text, guess: false, facts: Vec::new(), link: None, children: Vec::new() }
    }
}

/// A layer would pass a stated limit.
#[derive(Debug, PartialEq)]
pub(crate) enum Excess {
    Depth,
    Size,
}
