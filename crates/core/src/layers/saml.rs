//! SAML messages: XML, deflated for a link, then Base64.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit, decompress_to_vec_zlib_with_limit};

use super::{Excess, base64_bytes};

pub(crate) struct Saml {
    pub xml: String,
    pub deflated: bool,
}

/// Inflates to at most `most` bytes.
pub(crate) fn saml(value: &str, most: usize) -> Option<Result<Saml, Excess>> {
    // Some senders wrap the Base64 in lines, and a `+` that was not escaped has become a space.
    let bytes = base64_bytes(&value.replace(['\r', '\n'], "").replace(' ', "+"))?;
    let as_xml = |bytes: &[u8], deflated| {
        let xml = str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}');
        xml.trim_start().starts_with('<').then(|| Ok(Saml { xml: xml.to_owned(), deflated }))
    };
    as_xml(&bytes, false).or_else(|| {
        [decompress_to_vec_with_limit, decompress_to_vec_zlib_with_limit].iter().find_map(|inflate| {
            match inflate(&bytes, most) {
                Ok(inflated) => as_xml(&inflated, true),
                Err(error) => (error.status == TINFLStatus::HasMoreOutput).then_some(Err(Excess::Size)),
            }
        })
    })
}
