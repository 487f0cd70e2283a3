//! A diagram that draw.io has put into a link uncompressed: `R`, then its XML. The compressed form is in `deflate`.

use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value};

/// What draw.io puts before a diagram in either form.
pub(super) const PREFIX: &str = "R";

pub(super) const FORMAT: Format = Format {
    kind: LayerKind { name: "draw-io", label: "draw.io diagram" },
    read,
    holds: Holds::Text,
    pack: Some(pack),
    starts: &["R<mxfile", "R<mxGraphModel", "R<?xml"],
    findings: &[],
};

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    if !FORMAT.fits_start_of(value.text) {
        return None;
    }
    Some(Ok(Layer::new(FORMAT.kind, Step::other("the XML after the R"), &value.text[PREFIX.len()..])))
}

fn pack(_typed: &str, xml: &str) -> String {
    [PREFIX, xml].concat()
}
