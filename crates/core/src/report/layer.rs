//! What a value turns out to be.

use std::borrow::Cow;

use serde::{Deserialize, Serialize, Serializer};

use super::{Fact, Link};
use crate::link::Piece;

/// What a layer is: a link, JSON, a JWT… Each format declares its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerKind {
    /// As the JSON has it.
    pub name: &'static str,
    pub label: &'static str,
}

impl LayerKind {
    /// A link inside a value.
    pub const LINK: Self = Self { name: "link", label: "link" };
    /// Pairs without a link around them.
    pub const QUERY: Self = Self { name: "query", label: "query" };
    /// Text of no known format.
    pub const TEXT: Self = Self { name: "text", label: "text" };
    /// A number that is a date.
    pub const TIME: Self = Self { name: "time", label: "time" };
}

impl Serialize for LayerKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

/// What was done to the text above a layer to get the layer's. The JSON has its words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), serde(into = "String"))]
pub enum Step {
    /// Nothing: it is the user's own text.
    Given,
    /// The value as its receiver gets it.
    DecodedOnce,
    /// Any other step, in its format's own words.
    Other(String),
}

impl Step {
    /// As the page and the JSON say it.
    pub fn words(&self) -> &str {
        match self {
            Self::Given => "",
            Self::DecodedOnce => "percent-decoded",
            Self::Other(words) => words,
        }
    }

    pub(crate) fn other(words: impl Into<String>) -> Self {
        Self::Other(words.into())
    }
}

impl From<Step> for String {
    fn from(step: Step) -> Self {
        step.words().to_owned()
    }
}

/// What a value holds once it is unpacked. The value itself, as the receiver gets it, stays beside its layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub kind: LayerKind,
    pub step: Step,
    pub text: String,
    /// Another reading is possible, so the page keeps this one folded.
    pub guess: bool,
    pub facts: Vec<Fact>,
    /// Its ranges refer to `text`.
    pub link: Option<Box<Link>>,
    pub children: Vec<Layer>,
    /// The steps from the text above to this one, if a change can be carried back up them. Not in the JSON.
    #[cfg_attr(not(target_arch = "wasm32"), serde(skip))]
    pub way: Option<Vec<Piece>>,
}

impl Layer {
    pub(crate) fn new(kind: LayerKind, step: Step, text: impl Into<String>) -> Self {
        Self {
            kind,
            step,
            text: text.into(),
            guess: false,
            facts: Vec::new(),
            link: None,
            children: Vec::new(),
            way: None,
        }
    }

    /// This layer, as it is reached from further up, by way of `steps`.
    pub(crate) fn after(self, steps: Option<&[Piece]>) -> Self {
        Self { way: steps.zip(self.way).map(|(steps, way)| [steps, &way].concat()), ..self }
    }

    /// The layer that these steps lead to, from the text above this one.
    pub fn layer_at(&self, way: &[Piece]) -> Option<&Self> {
        match (way.strip_prefix(&self.way.as_ref()?[..])?, &self.link) {
            ([], _) => Some(self),
            (rest, Some(link)) => link.layer_at(rest),
            (rest, None) => self.children.iter().find_map(|child| child.layer_at(rest)),
        }
    }

    pub(crate) fn is_jwt(&self) -> bool {
        self.kind.name == "jwt"
    }

    /// Whether it is a JWT or signed XML, which any change makes invalid.
    pub fn is_signed(&self) -> bool {
        self.is_jwt() || self.text.contains("SignatureValue>")
    }

    /// Up to `most` bytes of the text, with XML indented. For the eye only: a signed message must be copied as it is.
    pub fn laid_out(&self, most: usize) -> Cow<'_, str> {
        let start = &self.text[..self.text.floor_char_boundary(most)];
        let is_xml = self.text.starts_with('<') && self.text.trim_ascii_end().ends_with('>');
        if is_xml { indented_xml(start).into() } else { start.into() }
    }
}

fn indented_xml(xml: &str) -> String {
    const DEEPEST_INDENT: usize = 10;
    let mut indented = String::new();
    let mut depth = 0_usize;
    for piece in xml.split_inclusive('>') {
        depth = depth.saturating_sub(usize::from(piece.contains("</")));
        if piece.starts_with('<') && !indented.is_empty() {
            indented.push('\n');
            indented.extend(std::iter::repeat_n("  ", depth.min(DEEPEST_INDENT)));
        }
        indented.push_str(piece);
        depth += usize::from(!piece.contains("</") && !piece.ends_with("/>") && !piece.ends_with("?>"));
    }
    indented
}
