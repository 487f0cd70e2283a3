//! Base64 of gzip or zlib data, in which dashboards, diagram editors and log tools put their state into a link.

use crc::{CRC_32_ISO_HDLC, Crc};

use miniz_oxide::deflate::{compress_to_vec, compress_to_vec_zlib};
use crate::text::base64::base64_bytes;
use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value};
use crate::text::is_binary_control;

/// Mermaid's editor names the library that it compresses with.
const MERMAID: &str = "pako:";

/// zlib's default.
pub(super) const LEVEL: u8 = 6;
static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

pub(super) const FORMAT: Format = Format {
    kind: LayerKind { name: "compressed", label: "compressed" },
    read,
    holds: Holds::Text,
    pack: Some(pack),
    // Gzip's signature, and zlib's header at each level of compression.
    starts: &["H4sI", "eA", "eF", "eJ", "eN", MERMAID],
    findings: &[],
};

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    if !FORMAT.fits_start_of(value.text) {
        return None;
    }
    // A `+` that was not escaped has become a space.
    let bytes = base64_bytes(&value.text.trim_start_matches(MERMAID).replace(' ', "+"))?;
    let gzip = gzip_stream(&bytes);
    // The inflater checks zlib's checksum. Gzip's stands before its last four bytes.
    let is_whole = |text: &str| {
        let checksum = || CHECKSUM.checksum(text.as_bytes()).to_le_bytes();
        gzip.is_none() || bytes[..bytes.len() - 4].ends_with(&checksum())
    };
    let is_text = |text: &str| !text.is_empty() && !text.bytes().any(is_binary_control) && is_whole(text);
    let text = value.room.inflate(gzip.unwrap_or(&bytes), gzip.is_none(), &is_text)?;
    let step = format!("Base64-decoded, then inflated ({})", if gzip.is_some() { "gzip" } else { "zlib" });
    Some(text.map(|text| Layer::new(FORMAT.kind, Step::Other(step), text)))
}

fn pack(typed: &str, text: &str) -> String {
    let (prefix, packed) = typed.split_at(if typed.starts_with(MERMAID) { MERMAID.len() } else { 0 });
    let packed = packed.replace(' ', "+");
    let old = base64_bytes(&packed).unwrap_or_default();
    let bytes = match gzip_stream(&old) {
        Some(stream) => {
            let header = &old[..old.len() - stream.len()];
            let trailer = [CHECKSUM.checksum(text.as_bytes()), text.len() as u32].map(u32::to_le_bytes);
            [header, &compress_to_vec(text.as_bytes(), LEVEL), trailer.as_flattened()].concat()
        }
        None => compress_to_vec_zlib(text.as_bytes(), LEVEL),
    };
    super::base64::behind_prefix(prefix, &packed, &bytes)
}

/// What follows the header of RFC 1952. Of its optional fields, programs write only a file's name.
fn gzip_stream(bytes: &[u8]) -> Option<&[u8]> {
    const HAS_NAME: u8 = 8;
    match bytes.split_first_chunk::<10>()? {
        ([0x1F, 0x8B, 8, 0, ..], stream) => Some(stream),
        ([0x1F, 0x8B, 8, HAS_NAME, ..], rest) => Some(&rest[memchr::memchr(0, rest)? + 1..]),
        _ => None,
    }
}
