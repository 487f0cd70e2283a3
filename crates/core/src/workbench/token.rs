//! The claims of the first token in a link, which are often what the user came for.

use serde::{Deserialize, Serialize};

use crate::report::{Fact, Layer, Link};

/// What a JWT says, in short.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TokenClaims {
    /// The parameter or header that holds it. Empty for a token that stands alone.
    pub name: String,
    /// As JSON on one line.
    pub claims: String,
    pub facts: Vec<Fact>,
}

impl TokenClaims {
    pub(super) fn of_layer(name: &str, layer: &Layer) -> Option<Self> {
        // An encrypted token has no header below it: its text is the header.
        if !layer.is_jwt() || layer.children.is_empty() {
            return None;
        }
        let lines: Vec<&str> = layer.text.lines().map(str::trim).collect();
        Some(Self { name: name.to_owned(), claims: lines.join(" "), facts: layer.facts.clone() })
    }

    pub(super) fn first_in(link: &Link) -> Option<Self> {
        let pairs = link.parameters.iter().chain(&link.fragment_parameters);
        let values = pairs.filter_map(|pair| Some((&*pair.name.decoded, pair.value.as_ref()?)));
        let segments = link.segments.iter().map(|segment| ("the path", segment));
        let fields = link.request.iter().flat_map(|request| &request.fields).map(|field| (&*field.name, &field.value));
        values.chain(segments).chain(fields).find_map(|(name, value)| Self::of_layer(name, value.layer()?))
    }
}
