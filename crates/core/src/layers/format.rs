//! All that the rest of core needs to know of a format, to open, edit and redact it.

use super::{Excess, FORMATS, Layer, LayerKind, Room, Step};
use crate::finding::{Collector, Kind};
use crate::known::Known;

/// One way to pack a value.
pub(crate) struct Format {
    pub kind: LayerKind,
    /// `None` unless the value is plainly in this format.
    pub read: fn(&mut Value) -> Option<Result<Layer, Excess>>,
    pub holds: Holds,
    /// `None` if the layer cannot be changed.
    pub pack: Option<Pack>,
    /// Among a JSON text's many strings, only those that start so are tried.
    pub starts: &'static [&'static str],
    /// What `read` may report.
    pub findings: &'static [Kind],
}

impl Format {
    /// Whether `text` has one of the format's `starts`.
    pub fn fits_start_of(&self, text: &str) -> bool {
        self.starts.iter().any(|start| text.starts_with(start))
    }
}

/// Is given a value that `read` took and a new text for its layer, and packs that as the value was packed.
pub(crate) type Pack = fn(&str, &str) -> String;

/// What a layer's text is, which decides what is opened next and how Redact treats it.
#[derive(Clone, Copy)]
pub(crate) enum Holds {
    /// Nothing further to open, and no secret.
    Plain,
    /// The value itself is JSON. It is indented, and its strings are opened and redacted one by one.
    Json,
    /// JSON too, as are the layer's children, but the whole value is a secret.
    Token,
    /// Any text, which is opened in turn. Redact packs it again or, if it cannot, masks the whole value.
    Text,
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

/// The value's outermost layer, and its format.
pub(crate) fn read(value: &mut Value) -> Option<Result<(Layer, &'static Format), Excess>> {
    FORMATS.iter().find_map(|format| Some((format.read)(value)?.map(|layer| (layer, format))))
}

/// [`read`], for whoever wants only the text and the format: no step, date or finding.
pub(crate) fn unpack(text: &str, name: &str, room: &mut Room) -> Option<Result<(Layer, &'static Format), Excess>> {
    let findings = &mut Collector::default();
    read(&mut Value { text, step: &Step::Given, name, known: Known::default(), now: None, room, findings })
}
