//! JSON Web Tokens in their compact form (RFC 7519, and RFC 7516 for encrypted ones).

use crate::text::base64::base64_text;
use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value, json, time};
use crate::Span;
use crate::finding::{Code, kinds};
use crate::report::Fact;

kinds! {
    EXPIRED_TOKEN, "expired-token", Note, "expired token",
    "The token's `exp` claim lies in the past by this device's clock, so a server that checks it refuses the token. As \
     a hint for signing out, an expired one is usually still taken.";
}

pub(super) const FORMAT: Format = Format {
    kind: LayerKind { name: "jwt", label: "JWT" },
    read,
    holds: Holds::Token,
    starts: &["eyJ"],
    findings: KINDS,
};

/// The token's layer, whose text is the claims. Both that and the header, its child, are still to be indented.
fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    let token = value.text.strip_prefix("Bearer ").unwrap_or(value.text);
    let sections: Vec<&str> = token.starts_with("ey").then(|| token.splitn(6, '.').collect())?;
    let object = |section| base64_text(section).filter(|text| text.starts_with('{') && json::is_container(text));
    let header = object(sections[0])?;
    let algorithm = json::scalars(&header).find(|scalar| scalar.key == "alg")?.value;
    if sections.len() == 5 {
        let facts = vec![Fact::new("Claims", "encrypted, so only the key's holder can read them")];
        return Some(Ok(Layer { facts, ..Layer::new(FORMAT.kind, Step::other("Base64url-decoded header"), header) }));
    }
    let &[_, claims, signature] = &sections[..] else { return None };
    let mut layer = Layer::new(FORMAT.kind, Step::other("Base64url-decoded claims"), object(claims)?);
    let signed = if signature.is_empty() { "none".to_owned() } else { format!("{algorithm}, not checked") };
    layer.facts.push(Fact::new("Signature", signed));
    for (claim, label) in [("iat", "Issued"), ("nbf", "Valid from"), ("auth_time", "Signed in"), ("exp", "Expires")] {
        let seconds = json::scalars(&layer.text).find(|scalar| scalar.key == claim);
        let Some(seconds) = seconds.and_then(|scalar| scalar.value.split('.').next()?.parse().ok()) else { continue };
        let now = value.now.filter(|_| claim == "exp");
        layer.facts.extend(time::date(seconds, now).map(|date| Fact::new(label, date)));
        if let Some(date) = now.filter(|&now| now > seconds).and_then(|_| time::date(seconds, None)) {
            value.findings.add(Code::EXPIRED_TOKEN, Span::default(), None, || format!("A token in the link expired at {date}."));
        }
    }
    layer.children.push(Layer::new(json::FORMAT.kind, Step::other("Base64url-decoded header"), header));
    Some(Ok(layer))
}
