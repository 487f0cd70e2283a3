//! The `filename*=` of a `Content-Disposition` header (RFC 8187), which download links carry in a parameter.

use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value};
use crate::codec::{Charset, Direction, Options, convert};
use crate::percent::sets;
use crate::text::{has_any, is_one_of, starts_with_ignoring_case};
use crate::{Span, Splice};

const NAME: &str = "filename*=";

pub(super) const FORMAT: Format = Format {
    kind: LayerKind { name: "file-name", label: "file name" },
    read,
    holds: Holds::Plain,
    pack: Some(pack),
    starts: &[],
    findings: &[],
};

/// `charset'language'name`, in ranges.
struct Extended {
    charset: Charset,
    label: Span,
    name: Span,
}

fn find(header: &str) -> Option<Extended> {
    if !has_any(header, b"*") {
        return None;
    }
    // A plain `filename=` with a `*` of its own may stand before it.
    let mut starts = header.rmatch_indices("*=").filter_map(|(at, mark)| (at + mark.len()).checked_sub(NAME.len()));
    let start = starts.find(|&start| header.get(start..).is_some_and(|rest| starts_with_ignoring_case(rest, NAME)))?;
    let quoted = &header[start + NAME.len()..];
    let rest = quoted.trim_start_matches('"');
    let value = rest.split([';', '"']).next()?.trim_ascii_end();
    let value_start = header.len() - rest.len();
    let (label, after_label) = value.split_once('\'')?;
    let (_, name) = after_label.split_once('\'')?;
    Some(Extended {
        charset: Charset::of_extended_value(value)?,
        label: Span::sized(value_start, label.len()),
        name: Span::within(value, name).shifted(value_start),
    })
}

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    let Extended { charset, name, .. } = find(value.text)?;
    let typed = name.of(value.text);
    // Without an escape there is nothing more to show.
    if !typed.contains('%') {
        return None;
    }
    let step = Step::Other(format!("percent-decoded as {}", charset.name()));
    Some(Ok(Layer::new(FORMAT.kind, step, charset.read(typed, false)?)))
}

/// A name that the charset cannot spell is written in UTF-8, and labelled so.
fn pack(typed: &str, text: &str) -> String {
    let Some(Extended { charset, label, name }) = find(typed) else { return typed.to_owned() };
    let encoded = convert(text, Options { direction: Direction::Encode, charset, ..Options::default() }).text;
    // Browsers take this label for windows-1252, but other readers take it at its word.
    let is_past_latin_1 = is_one_of(label.of(typed), &["iso-8859-1"]) && text.chars().any(|letter| letter > 'ÿ');
    if !is_past_latin_1 && charset.read(&encoded, false).as_deref() == Some(text) {
        return Splice::new(name, sets::escape(encoded, const { &sets::leaving(b"-._~%") })).apply(typed);
    }
    let in_utf8 = sets::escape(text, sets::NOT_UNRESERVED);
    Splice::apply_all(typed, &[Splice::new(label, Charset::UTF_8.name()), Splice::new(name, in_utf8)])
}
