//! The routes of CloudWatch's console, which are percent-encoded with `$` for `%`. The names in them have escapes of
//! their own, so that a `/` in a name is `$252F`. The layer's text keeps those, and its facts show the names.

use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value};
use crate::percent::{sets, triplets, unescape, unescape_text};
use crate::report::Fact;

const MOST_FACTS: usize = 100;

pub(super) const FORMAT: Format = Format {
    kind: LayerKind { name: "cloudwatch", label: "CloudWatch" },
    read,
    holds: Holds::Text,
    pack: Some(pack),
    starts: &[],
    findings: &[],
};

/// Prices and variables have a `$` too, but not these.
pub(crate) fn has_marks(text: &str) -> bool {
    let has_escape = crate::text::has_any(text, b"$") && (text.contains("$252F") || text.contains("$3D"));
    has_escape && !text.contains(['%', ' ', '=', '?', '#', '@', '&']) && !text.contains("//")
}

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    if !has_marks(value.text) {
        return None;
    }
    let escaped = value.text.replace('$', "%");
    if triplets(escaped.as_bytes()).count() != escaped.matches('%').count() {
        return None;
    }
    let text = String::from_utf8(unescape(escaped.as_bytes(), false).into_owned()).ok()?;
    Some(Ok(Layer { facts: facts(&text), ..Layer::new(FORMAT.kind, Step::other("decoded with $ for %"), text) }))
}

/// A `+` stays, as the console writes it for a space in a filter.
fn pack(_typed: &str, route: &str) -> String {
    sets::escape(route, const { &sets::leaving(b"-._~!'()*/:+") }).replace('%', "$")
}

fn facts(route: &str) -> Vec<Fact> {
    let escaped = route.split(['/', '?', '&']).filter(|piece| piece.contains('%'));
    escaped.take(MOST_FACTS).map(|piece| Fact::new("Decoded", unescape_text(piece, true))).collect()
}
