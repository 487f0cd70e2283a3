//! JSON Web Tokens in their compact form (RFC 7519, and RFC 7516 for encrypted ones).

use super::base64::base64_text;
use super::{Format, Holds, Layer, LayerKind, json, time};
use crate::inspect::Fact;

pub(super) const FORMAT: Format = Format {
    kind: LayerKind { name: "jwt", label: "JWT" },
    read: |value| jwt(value.text, value.now).map(Ok),
    holds: Holds::Token,
    starts: &["eyJ"],
    findings: &[],
};

/// The token's layer, whose text is the claims. Both that and the header, its child, are still to be indented.
fn jwt(value: &str, now: Option<i64>) -> Option<Layer> {
    let value = value.strip_prefix("Bearer ").unwrap_or(value);
    let sections: Vec<&str> = value.starts_with("ey").then(|| value.splitn(6, '.').collect())?;
    let object = |section| base64_text(section).filter(|text| text.starts_with('{') && json::is_container(text));
    let header = object(sections[0])?;
    let algorithm = json::scalars(&header).find(|scalar| scalar.key == "alg")?.value;
    if sections.len() == 5 {
        let facts = vec![Fact::new("Claims", "encrypted, so only the key's holder can read them")];
        return Some(Layer { facts, ..Layer::new(FORMAT.kind, "Base64url-decoded header", header) });
    }
    let &[_, claims, signature] = &sections[..] else { return None };
    let mut layer = Layer::new(FORMAT.kind, "Base64url-decoded claims", object(claims)?);
    let signed = if signature.is_empty() { "none".to_owned() } else { format!("{algorithm}, not checked") };
    layer.facts.push(Fact::new("Signature", signed));
    for (claim, label) in [("iat", "Issued"), ("nbf", "Valid from"), ("auth_time", "Signed in"), ("exp", "Expires")] {
        let seconds = json::scalars(&layer.text).find(|scalar| scalar.key == claim);
        let Some(seconds) = seconds.and_then(|scalar| scalar.value.split('.').next()?.parse().ok()) else { continue };
        layer.facts.extend(time::date(seconds, now.filter(|_| claim == "exp")).map(|date| Fact::new(label, date)));
    }
    layer.children.push(Layer::new(json::FORMAT.kind, "Base64url-decoded header", header));
    Some(layer)
}
