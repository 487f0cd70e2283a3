//! SAML messages: XML, deflated for a link, then Base64.

use crate::text::base64::base64_bytes;
use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value};
use crate::Span;
use crate::finding::{Code, kinds};
use crate::report::Fact;
use crate::text::{is_one_of, quote};

kinds! {
    SAML_NOT_DEFLATED, "saml-not-deflated", Warning, "not deflated",
    "In a link, SAML's redirect binding expects the message to be deflated before Base64. Only the POST binding \
     sends it plain.";
}

pub(super) const FORMAT: Format =
    Format { kind: LayerKind { name: "saml", label: "SAML" }, read, holds: Holds::Plain, starts: &[], findings: KINDS };

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    let name = Some(value.name).filter(|name| is_one_of(name, &["SAMLRequest", "SAMLResponse"]))?;
    // Some senders wrap the Base64 in lines, and a `+` that was not escaped has become a space.
    let bytes = base64_bytes(&value.text.replace(['\r', '\n'], "").replace(' ', "+"))?;
    let is_xml = |text: &str| text.trim_start_matches('\u{feff}').trim_start().starts_with('<');
    let layer = |step: &str, xml: &str| Layer { facts: facts(xml), ..Layer::new(FORMAT.kind, Step::other(step), xml.trim_start_matches('\u{feff}')) };
    if let Some(xml) = str::from_utf8(&bytes).ok().filter(|text| is_xml(text)) {
        let message =
            || format!("{} is not deflated: the redirect binding expects that, though a POST does not.", quote(name));
        // An answer normally travels by POST.
        let is_answer = name.eq_ignore_ascii_case("SAMLResponse");
        value.findings.add(Code::SAML_NOT_DEFLATED, Span::default(), None, message).soften_if(is_answer);
        return Some(Ok(layer("Base64-decoded", xml)));
    }
    let inflated = [false, true].into_iter().find_map(|zlib| value.room.inflate(&bytes, zlib, &is_xml))?;
    Some(inflated.map(|xml| layer("Base64-decoded, then inflated", &xml)))
}

/// What one usually opens a message for. They are picked out as written, with no XML parser.
fn facts(xml: &str) -> Vec<Fact> {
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

