//! JSON, handled as tokens and never as values, so that numbers, key order and repeated keys stay as they were.

use super::{Excess, Format, Holds, Layer, LayerKind, Room, Value};
use crate::{Span, limits};

pub(super) const FORMAT: Format =
    Format { kind: LayerKind { name: "json", label: "JSON" }, read, holds: Holds::Json, pack: None, starts: &["{", "["], findings: &[] };

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    is_container(value.text).then(|| Ok(Layer::new(FORMAT.kind, value.step.clone(), value.text)))
}

pub(crate) fn is_container(text: &str) -> bool {
    let text = text.trim_ascii();
    text.starts_with(['{', '[']) && text.len() > 2 && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// The tokens of valid JSON.
fn tokens(json: &str) -> impl Iterator<Item = Span> {
    let bytes = json.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        at += bytes[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        let start = at;
        let first = *bytes.get(at)?;
        at += 1;
        if first == b'"' {
            while bytes[at] != b'"' {
                at += if bytes[at] == b'\\' { 2 } else { 1 };
            }
            at += 1;
        } else if !b"{}[]:,".contains(&first) {
            at += bytes[at..].iter().take_while(|byte| !b",]} \t\r\n".contains(byte)).count();
        }
        Some(Span::new(start, at))
    })
}

/// Valid JSON, indented, if that fits.
pub(crate) fn indent(json: &str, room: &mut Room) -> Result<String, Excess> {
    let mut indented = String::new();
    let mut depth = 0;
    let mut previous = "";
    for token in tokens(json).map(|span| span.of(json)) {
        let (opened, closes) = (matches!(previous, "{" | "["), matches!(token, "}" | "]"));
        depth = depth + usize::from(opened) - usize::from(closes);
        if depth > limits::JSON_DEPTH {
            return Err(Excess::Depth);
        }
        if previous == "," || opened != closes {
            indented.push('\n');
            indented.extend(std::iter::repeat_n("  ", depth));
        } else if previous == ":" {
            indented.push(' ');
        }
        indented.push_str(token);
        room.fits(indented.len())?;
        previous = token;
    }
    Ok(indented)
}

/// A string, number or literal, with the key that it stands under.
pub(crate) struct Scalar {
    pub key: String,
    pub value: String,
}

/// Every scalar of valid JSON, at any depth. An array's items stand under the array's key.
pub(crate) fn scalars(json: &str) -> impl Iterator<Item = Scalar> {
    let mut tokens = tokens(json).peekable();
    let mut key = String::new();
    let mut outer_keys = Vec::new();
    // The key is copied for each item of an array, so a huge one must not be.
    let shortened = |key: &str| key[..key.floor_char_boundary(100)].to_owned();
    std::iter::from_fn(move || {
        loop {
            let range = tokens.next()?;
            let token = range.of(json);
            let value = || serde_json::from_str(token).unwrap_or_else(|_| token.to_owned());
            match token {
                "{" => outer_keys.push(std::mem::take(&mut key)),
                "}" => key = outer_keys.pop().unwrap_or_default(),
                "[" | "]" | "," | ":" => {}
                _ if tokens.peek().is_some_and(|next| next.of(json) == ":") => key = shortened(&value()),
                _ => return Some(Scalar { key: key.clone(), value: value() }),
            }
        }
    })
}

