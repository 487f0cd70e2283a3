//! SAML messages: XML, deflated for a link, then Base64.

use miniz_oxide::deflate::{compress_to_vec, compress_to_vec_zlib};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::compressed::LEVEL;
use super::{Room, Excess, Format, Holds, Layer, LayerKind, Step, Value, time};
use crate::Span;
use crate::finding::{Code, kinds};
use crate::report::Fact;
use crate::text::base64::{base64_bytes, base64_standard};
use crate::text::{is_one_of, quote};

kinds! {
    SAML_NOT_DEFLATED, "saml-not-deflated", Warning, "not deflated",
    "In a link, SAML's redirect binding expects the message to be deflated before Base64. Only the POST binding \
     sends it plain.";
}

pub(super) const FORMAT: Format =
    Format { kind: LayerKind { name: "saml", label: "SAML" }, read, holds: Holds::Plain, pack: Some(pack), starts: &[], findings: KINDS };

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    let name = Some(value.name).filter(|name| is_one_of(name, &["SAMLRequest", "SAMLResponse"]))?;
    let bytes = message_bytes(value.text)?;
    let layer = |step: &str, xml: &str| Layer {
        facts: facts(xml),
        ..Layer::new(FORMAT.kind, Step::other(step), xml.trim_start_matches('\u{feff}'))
    };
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

/// Some senders wrap the Base64 in lines, and a `+` that was not escaped has become a space.
fn message_bytes(typed: &str) -> Option<Vec<u8>> {
    base64_bytes(&typed.replace(['\r', '\n'], "").replace(' ', "+"))
}

fn is_xml(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with('<')
}

fn pack(typed: &str, xml: &str) -> String {
    let old = message_bytes(typed).unwrap_or_default();
    if str::from_utf8(&old).is_ok_and(is_xml) {
        return base64_standard(xml.as_bytes());
    }
    let is_raw = Room::new(crate::limits::INFLATED_BYTES).inflate(&old, false, &is_xml).is_some();
    let deflate = if is_raw { compress_to_vec } else { compress_to_vec_zlib };
    base64_standard(&deflate(xml.as_bytes(), LEVEL))
}

/// What one usually opens a message for.
#[derive(Default)]
struct Summary {
    issuer: Option<String>,
    destination: Option<String>,
    answer_address: Option<String>,
    subject: Option<String>,
    audience: Option<String>,
    valid_until: Option<String>,
    is_signed: bool,
}

/// Broken XML is read as far as it goes.
fn facts(xml: &str) -> Vec<Fact> {
    let mut summary = Summary::default();
    let mut reader = Reader::from_str(xml);
    loop {
        match reader.read_event() {
            Ok(Event::Start(element)) => {
                summary.read_attributes(&element);
                if let Some(place @ None) = summary.place_for_text(element.local_name().as_ref()) {
                    *place = Some(text_of_element(&mut reader));
                }
            }
            Ok(Event::Empty(element)) => summary.read_attributes(&element),
            Ok(Event::Eof) | Err(_) => return summary.into_facts(),
            Ok(_) => {}
        }
    }
}

/// The text up to the next tag. A comment does not end it.
fn text_of_element(reader: &mut Reader<&[u8]>) -> String {
    let mut text = String::new();
    loop {
        match reader.read_event() {
            Ok(Event::Text(piece)) => text.push_str(&piece),
            Ok(Event::CData(piece)) => text.push_str(&piece),
            Ok(Event::GeneralRef(name)) => text.push_str(&unescaped(&format!("&{};", &*name))),
            Ok(Event::Comment(_)) => {}
            _ => return text.trim().to_owned(),
        }
    }
}

/// An entity that XML does not define stays as it is.
fn unescaped(text: &str) -> String {
    unescape(text).unwrap_or(text.into()).into_owned()
}

impl Summary {
    fn place_for_text(&mut self, element: &str) -> Option<&mut Option<String>> {
        match element {
            "Issuer" => Some(&mut self.issuer),
            "NameID" => Some(&mut self.subject),
            "Audience" => Some(&mut self.audience),
            _ => None,
        }
    }

    fn read_attributes(&mut self, element: &BytesStart) {
        self.is_signed |= element.local_name().as_ref() == "SignatureValue";
        // The check for repeated attributes takes quadratic time.
        for attribute in element.attributes().with_checks(false).map_while(Result::ok) {
            let value = &attribute.value;
            let place = match attribute.key.as_ref() {
                "Destination" if self.destination.is_none() => &mut self.destination,
                "AssertionConsumerServiceURL" if self.answer_address.is_none() => &mut self.answer_address,
                "NotOnOrAfter" if self.ends_sooner_at(value) => &mut self.valid_until,
                _ => continue,
            };
            *place = Some(unescaped(value));
        }
    }

    /// A message states several ends, and the earliest counts.
    fn ends_sooner_at(&self, end: &str) -> bool {
        let seconds = |end: &str| time::iso(end).unwrap_or(i64::MAX);
        self.valid_until.as_deref().is_none_or(|known| seconds(end) < seconds(known))
    }

    fn into_facts(self) -> Vec<Fact> {
        let facts = [
            ("Issuer", self.issuer),
            ("Destination", self.destination),
            ("Answer goes to", self.answer_address),
            ("Subject", self.subject),
            ("Audience", self.audience),
            ("Valid until", self.valid_until),
            ("Signature", self.is_signed.then(|| "not checked".to_owned())),
        ];
        let stated =
            |(label, value): (&str, Option<String>)| Some(Fact::new(label, value.filter(|value| !value.is_empty())?));
        facts.into_iter().filter_map(stated).collect()
    }
}
