//! Formats that are packed inside a link's values. A wrong guess is worse than none, so each reader is strict.

pub(crate) mod content;
mod escaped;
mod format;
mod room;

pub(crate) use format::{Format, Holds, Pack, Value, read, unpack};
pub(crate) use room::{Excess, Room};

use crate::Span;
use crate::report::{Layer, LayerKind, Step};

/// Declares the modules, and gathers the `FORMAT` of each.
macro_rules! formats {
    ($($module:ident),+) => {
        $(pub(crate) mod $module;)+
        pub(crate) const FORMATS: &[Format] = &[$($module::FORMAT),+];
        // Lists of their own, so that the page's module links no reader.
        pub(crate) const LAYER_KINDS: &[LayerKind] = &[LayerKind::LINK, LayerKind::QUERY, LayerKind::TEXT, $($module::FORMAT.kind),+];
        pub(crate) const KINDS: &[&[crate::finding::Kind]] = &[$($module::FORMAT.findings),+];
    };
}

// The first that reads a value wins.
formats![
    json,
    rison,
    jwt,
    saml,
    time,
    compressed,
    base64,
    lz_string,
    deflate,
    cloudwatch,
    jsurl,
    file_name,
    base_string,
    draw_io
];

/// Whether `text` has the marks of a format that does not look like Base64. It is a quick test, before [`unpack`].
pub(crate) fn has_marks(text: &str) -> bool {
    is_legible(text) || cloudwatch::has_marks(text) || jsurl::find(text).is_some()
}

/// Whether the packed `text` has the same words as its layer.
fn is_legible(text: &str) -> bool {
    rison::FORMAT.fits_start_of(text) || draw_io::FORMAT.fits_start_of(text)
}

/// What a search of its layer has not seen of the packed `text`. Base64 may be a token as it stands, so that is all.
pub(crate) fn unread_part(text: &str) -> Span {
    if is_legible(text) { tail(text) } else { Span::whole(text) }
}

/// What follows the packing in `text`, and stays as it is when that is packed again. Mostly it is empty.
pub(crate) fn tail(text: &str) -> Span {
    let start = if is_legible(text) { None } else { jsurl::find(text).map(|packed| packed.end) };
    Span::new(start.unwrap_or(text.len()), text.len())
}
