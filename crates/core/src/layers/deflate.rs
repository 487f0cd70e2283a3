//! Base64 of a bare deflate stream (RFC 1951). It has no signature and no checksum, so only its text can vouch for it.

use miniz_oxide::deflate::compress_to_vec;

use super::compressed::LEVEL;
use super::draw_io::PREFIX as DRAW_IO;
use super::{Excess, Format, Holds, Layer, LayerKind, Room, Step, Value, escaped};
use crate::limits;
use crate::text::base64::{base64_bytes, base64_like};
use crate::text::is_binary_control;

/// A shorter id may inflate to letters by chance.
const SHORTEST: usize = 32;

pub(super) const FORMAT: Format = Format {
    kind: LayerKind { name: "deflate", label: "compressed" },
    read,
    holds: Holds::Text,
    pack: Some(pack),
    starts: &[],
    findings: &[],
};

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    let (_, text) = inflated(value.text, value.room)?;
    Some(text.map(|text| match escaped::opened(&text) {
        Some(plain) => Layer::new(FORMAT.kind, Step::other("Base64-decoded, inflated, then percent-decoded"), plain),
        None => Layer::new(FORMAT.kind, Step::other("Base64-decoded, then inflated"), text),
    }))
}

fn pack(typed: &str, text: &str) -> String {
    let (prefix, old) = inflated(typed, &mut Room::new(limits::INFLATED_BYTES)).unwrap_or(("", Err(Excess::Size)));
    let bytes = compress_to_vec(escaped::like(&old.unwrap_or_default(), text).as_bytes(), LEVEL);
    // Without a sign of the other alphabet, draw.io's `atob` needs the standard one.
    let model = if prefix == DRAW_IO { "=".to_owned() } else { typed.replace(' ', "+") };
    [prefix, &base64_like(&model, &bytes)].concat()
}

/// The prefix, and the text that follows it.
fn inflated(typed: &str, room: &mut Room) -> Option<(&'static str, Result<String, Excess>)> {
    if typed.len() < SHORTEST || !typed.bytes().take(SHORTEST).any(|byte| byte.is_ascii_uppercase()) {
        return None;
    }
    ["", DRAW_IO].into_iter().find_map(|prefix| {
        // A `+` that was not escaped has become a space.
        let bytes = base64_bytes(&typed.strip_prefix(prefix)?.replace(' ', "+"))?;
        // A stream that ends by chance leaves most of the bytes unread, and so gives little text.
        let is_text = |text: &str| 4 * text.len() >= 3 * bytes.len() && !text.bytes().any(is_binary_control);
        Some((prefix, room.inflate(&bytes, false, &is_text)?))
    })
}
