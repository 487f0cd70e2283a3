//! Every kind of finding and of layer, gathered from where each is declared, so that a name can be read back.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::diagnosis::{self, paste};
use crate::finding::{Code, Kind};
use crate::layers;
use crate::report::LayerKind;

impl Kind {
    /// Every kind of finding, in the guide's order.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        [diagnosis::KINDS, paste::KINDS, layers::KINDS].into_iter().flatten().copied().flatten()
    }
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = <&str>::deserialize(deserializer)?;
        let kind = Kind::all().find(|kind| kind.code.as_str() == name);
        kind.map(|kind| kind.code).ok_or_else(|| D::Error::custom("unknown finding"))
    }
}

impl<'de> Deserialize<'de> for LayerKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = <&str>::deserialize(deserializer)?;
        layers::LAYER_KINDS
            .iter()
            .copied()
            .find(|kind| kind.name == name)
            .ok_or_else(|| D::Error::custom("unknown layer"))
    }
}
