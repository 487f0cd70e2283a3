//! JSON Web Tokens in their compact form (RFC 7519, and RFC 7516 for encrypted ones).

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value, json, time};
use crate::Span;
use crate::finding::{Code, kinds};
use crate::report::Fact;
use crate::text::base64::{base64_text, base64_url};

kinds! {
    EXPIRED_TOKEN, "expired-token", Note, "expired token",
    "The token's `exp` claim is in the past by this device's clock, so a server that checks it refuses the token. As \
     a hint for signing out, an expired one is usually still taken.";
}

const BEARER: &str = "Bearer ";
const SIGNED_SECTIONS: usize = 3;
const ENCRYPTED_SECTIONS: usize = 5;

pub(super) const FORMAT: Format = Format {
    kind: LayerKind { name: "jwt", label: "JWT" },
    read,
    holds: Holds::Token,
    pack: Some(pack),
    starts: &["eyJ"],
    findings: KINDS,
};

/// The token's layer, whose text is the claims. Both that and the header, its child, are still to be indented.
fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    let token = value.text.trim_prefix(BEARER);
    if !token.starts_with("ey") {
        return None;
    }
    let sections: Vec<&str> = token.splitn(ENCRYPTED_SECTIONS + 1, '.').collect();
    let header = object_in(sections[0])?;
    let algorithm = serde_json::from_str::<String>(member(&header, "alg")?).ok()?;
    if sections.len() == ENCRYPTED_SECTIONS {
        let facts = vec![Fact::new("Claims", "encrypted, so only the key's holder can read them")];
        return Some(Ok(Layer { facts, ..Layer::new(FORMAT.kind, Step::other("Base64url-decoded header"), header) }));
    }
    let &[_, claims, signature] = &sections[..] else { return None };
    let mut layer = Layer::new(FORMAT.kind, Step::other("Base64url-decoded claims"), object_in(claims)?);
    let signed = if signature.is_empty() { "none".to_owned() } else { format!("{algorithm}, not checked") };
    layer.facts.push(Fact::new("Signature", signed));
    layer.facts.extend(dates(&layer.text, value));
    layer.children.push(Layer::new(json::FORMAT.kind, Step::other("Base64url-decoded header"), header));
    Some(Ok(layer))
}

fn object_in(section: &str) -> Option<String> {
    base64_text(section).filter(|text| text.starts_with('{') && json::is_container(text))
}

/// The times among the claims. An expiry that has passed is reported too.
fn dates(claims: &str, value: &mut Value) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (claim, label) in [("iat", "Issued"), ("nbf", "Valid from"), ("auth_time", "Signed in"), ("exp", "Expires")] {
        let Some(seconds) = member(claims, claim).and_then(time::of_json) else { continue };
        let now = if claim == "exp" { value.now } else { None };
        facts.extend(time::date(seconds, now).map(|date| Fact::new(label, date)));
        if now.is_some_and(|now| now > seconds)
            && let Some(date) = time::date(seconds, None)
        {
            let message = || format!("A token in the link expired at {date}.");
            value.findings.add(Code::EXPIRED_TOKEN, Span::default(), None, message);
        }
    }
    facts
}

/// The signature stays as it is, and so no longer holds. Of an encrypted token, the layer is the header.
fn pack(typed: &str, claims: &str) -> String {
    let start = if typed.starts_with(BEARER) { BEARER.len() } else { 0 };
    let sections: Vec<Span> = Span::new(start, typed.len()).split(typed, b'.').collect();
    let section = sections[usize::from(sections.len() == SIGNED_SECTIONS)];
    let old = base64_text(section.of(typed)).unwrap_or_default();
    crate::Splice::new(section, base64_url(&json::respaced(&old, claims))).apply(typed)
}

/// The JSON of an object's own member, never of a nested object's. Of a repeated name the last counts (RFC 7519).
pub(crate) fn member<'a>(object: &'a str, name: &str) -> Option<&'a str> {
    let members: HashMap<String, &RawValue> = serde_json::from_str(object).ok()?;
    members.get(name).copied().map(RawValue::get)
}
