//! OAuth 1's signature base string (RFC 5849, section 3.4.1): a method, an address and a query, each escaped.

use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value};
use crate::percent::{sets, unescape_text};
use crate::text::starts_with_ignoring_case;

pub(super) const FORMAT: Format = Format {
    kind: LayerKind { name: "oauth-base-string", label: "OAuth base string" },
    read,
    holds: Holds::Text,
    pack: Some(pack),
    starts: &["GET&", "POST&", "PUT&", "PATCH&", "DELETE&", "HEAD&"],
    findings: &[],
};

/// The method, the address and the query, if `text` is all one base string.
pub(crate) fn split(text: &str) -> Option<[&str; 3]> {
    if !text.starts_with(|first: char| first.is_ascii_uppercase()) {
        return None;
    }
    let method = FORMAT.starts.iter().find(|start| text.starts_with(**start))?;
    let (address, query) = text[method.len()..].split_once('&')?;
    let is_address = ["http%3A%2F%2F", "https%3A%2F%2F"].iter().any(|start| starts_with_ignoring_case(address, start));
    let is_base_string = is_address && query.contains("oauth_") && !text.contains(char::is_whitespace);
    is_base_string.then(|| [method.trim_end_matches('&'), address, query])
}

/// The layer's text is the link that was signed, with the parameters of its header and its form in the query.
fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    let [method, address, query] = split(value.text)?;
    let link = format!("{}?{}", unescape_text(address, false), unescape_text(query, false));
    Some(Ok(Layer::new(FORMAT.kind, Step::other(format!("from an OAuth 1 base string for {method}")), link)))
}

fn pack(old: &str, link: &str) -> String {
    let method = old.split('&').next().unwrap_or_default();
    let (address, query) = link.split_once('?').unwrap_or((link, ""));
    [method, address, query].map(|part| sets::escape(part, sets::NOT_UNRESERVED)).join("&")
}
