//! All that the rest of core needs to know of a format, both to open it and to redact it.

use super::{Excess, FORMATS, Layer, LayerKind, Room, Step};
use crate::finding::{Collector, Kind};
use crate::known::Known;

pub(crate) struct Format {
    pub kind: LayerKind,
    /// `None` unless the value is plainly in this format.
    pub read: fn(&mut Value) -> Option<Result<Layer, Excess>>,
    pub holds: Holds,
    /// Among a JSON text's many strings, only those that start so are tried.
    pub starts: &'static [&'static str],
    /// What `read` may report.
    pub findings: &'static [Kind],
}

/// What a layer's text is, which decides what is opened next and how Redact treats it.
#[derive(Clone, Copy)]
pub(crate) enum Holds {
    /// Nothing further to open, and no secret.
    Plain,
    /// The value itself is JSON. It is indented, and its strings are opened and redacted one by one.
    Json,
    /// JSON too, as are the layer's children, but the whole value is a secret.
    Token,
    /// Any text, which is opened in turn. Redact packs the masked text with this function, as the value was packed, or, without one, masks the
    /// whole value if it holds a secret.
    Text(Option<fn(&str, &str) -> String>),
}

/// A decoded value that may be packed.
pub(crate) struct Value<'a> {
    pub text: &'a str,
    /// What was done to get `text`.
    pub step: &'a Step,
    /// The parameter's name, or nothing.
    pub name: &'a str,
    pub known: Known,
    pub now: Option<i64>,
    pub room: &'a mut Room,
    /// Their places are set by the caller.
    pub findings: &'a mut Collector,
}

/// The value's outermost layer, and what that holds.
pub(crate) fn read(value: &mut Value) -> Option<Result<(Layer, Holds), Excess>> {
    FORMATS.iter().find_map(|format| Some((format.read)(value)?.map(|layer| (layer, format.holds))))
}
