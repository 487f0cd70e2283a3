//! SAML messages: XML, deflated for a link, then Base64.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit, decompress_to_vec_zlib_with_limit};

use super::{Excess, base64_bytes};
use crate::inspect::Fact;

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

/// What one usually opens a message for. They are picked out as written, with no XML parser.
pub(crate) fn saml_facts(xml: &str) -> Vec<Fact> {
    let attribute = |name: &str| xml.split_once(&format!(" {name}=\""))?.1.split('"').next();
    let element = |name: &str| {
        let is_named = |tag: &&str| {
            !tag.starts_with('/')
                && tag.split([' ', '>']).next().is_some_and(|tag| tag.rsplit(':').next() == Some(name))
        };
        Some(xml.split('<').find(is_named)?.split_once('>')?.1.trim())
    };
    let facts = [
        ("Issuer", element("Issuer")),
        ("Destination", attribute("Destination")),
        ("Answer goes to", attribute("AssertionConsumerServiceURL")),
        ("Subject", element("NameID")),
        ("Audience", element("Audience")),
        ("Valid until", attribute("NotOnOrAfter")),
        ("Signature", element("SignatureValue").map(|_| "not checked")),
    ];
    facts
        .into_iter()
        .filter_map(|(label, value)| Some(Fact::new(label, value.filter(|value| !value.is_empty())?)))
        .collect()
}

/// For the eye only: a signed message must be copied as it is.
pub fn indented_xml(xml: &str) -> String {
    let mut indented = String::new();
    let mut depth = 0_usize;
    for piece in xml.split_inclusive('>') {
        depth = depth.saturating_sub(usize::from(piece.contains("</")));
        if piece.starts_with('<') && !indented.is_empty() {
            indented.push('\n');
            indented.extend(std::iter::repeat_n("  ", depth.min(10)));
        }
        indented.push_str(piece);
        depth += usize::from(!piece.contains("</") && !piece.ends_with("/>") && !piece.ends_with("?>"));
    }
    indented
}
