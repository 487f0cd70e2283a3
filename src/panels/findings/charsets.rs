//! The other charsets that a text with bad bytes may be in.

use leptos::prelude::*;
use triplet_core::codec::Charset;
use triplet_core::report::CharsetReading;

use crate::state::Bench;
use crate::widgets::{block, button, drawn_on_one_line, element, nothing};

pub fn read_as(bench: Bench, reading: &CharsetReading) -> AnyView {
    let charset = Charset::every().find(|charset| charset.name() == reading.charset).unwrap_or_default();
    button(format!("Read as {}", reading.charset), move || bench.read_as(charset))
}

pub(super) fn other_reading(bench: Bench, reading: &CharsetReading) -> AnyView {
    let preview =
        element("span", "finding-text mono").with("translate", "no").holding(drawn_on_one_line(&reading.text, &[]));
    block("finding note", vec![preview, read_as(bench, reading)])
}

/// The one button for the finding of bad bytes.
pub(super) fn likeliest(bench: Bench) -> AnyView {
    let answer = bench.answered.read().answer.clone();
    // A link's own values offer their readings in the breakdown; the first of them is the likeliest for all.
    let links = answer.inspection.link.iter();
    let mut values = links.flat_map(|link| link.parameters.iter().flat_map(|pair| &pair.value).chain(&link.segments));
    match values.find_map(|part| part.detail.as_ref()?.readings.first()) {
        Some(reading) => read_as(bench, reading),
        None if answer.readings.is_empty() && bench.options.get().charset != Charset::BYTES => {
            button("Keep the exact bytes", move || bench.read_as(Charset::BYTES))
        }
        None => nothing(),
    }
}
