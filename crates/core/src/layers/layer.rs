//! What a value turns out to be.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::inspect::{Fact, Link};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerKind {
    /// As the JSON has it.
    pub name: &'static str,
    pub label: &'static str,
}

impl LayerKind {
    pub const LINK: Self = Self { name: "link", label: "link" };
    pub const QUERY: Self = Self { name: "query", label: "query" };
    pub const TEXT: Self = Self { name: "text", label: "text" };
    pub const TIME: Self = super::time::FORMAT.kind;
}

impl Serialize for LayerKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for LayerKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = <&str>::deserialize(deserializer)?;
        super::LAYER_KINDS
            .iter()
            .copied()
            .find(|kind| kind.name == name)
            .ok_or_else(|| D::Error::custom("unknown layer"))
    }
}

/// The value itself, as the receiver gets it, stays beside its layer.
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

    /// Up to `most` bytes of the text, with XML indented. For the eye only: a signed message must be copied as it is.
    pub fn laid_out(&self, most: usize) -> Cow<'_, str> {
        let start = &self.text[..self.text.floor_char_boundary(most)];
        let is_xml = self.text.starts_with('<') && self.text.trim_ascii_end().ends_with('>');
        if is_xml { indented_xml(start).into() } else { start.into() }
    }
}

fn indented_xml(xml: &str) -> String {
    let mut indented = String::new();
    let mut depth = 0_usize;
    for piece in xml.split_inclusive('>') {
        depth = depth.saturating_sub(usize::from(piece.contains("</")));
        if piece.starts_with('<') && !indented.is_empty() {
            indented.push('\n');
            indented.extend(std::iter::repeat_n("  ", depth.min(10)));
        }
        indented.push_str(piece);
        depth += usize::from(!piece.contains("</") && !piece.ends_with("/>") && !piece.ends_with("?>"));
    }
    indented
}
