//! OAuth 1's signature base string (RFC 5849, section 3.4.1).

use super::{Sent, sorted_query, strict};
use crate::link::Syntax;
use crate::percent::sets;
use crate::report::Section;
use crate::text::starts_with_ignoring_case;

const HEADER_SCHEME: &str = "OAuth ";

/// `None` unless the query, the `Authorization` header or the form names a method that signs a base string.
pub(super) fn base_string(sent: &Sent) -> Option<String> {
    let mut pairs: Vec<(String, String)> =
        sent.pairs().map(|(name, value)| (strict(name, Syntax::Form), strict(value, Syntax::Form))).collect();
    pairs.extend(header_pairs(&sent.header("authorization").unwrap_or_default()));
    let is_multipart = sent.header("content-type").is_some_and(|kind| starts_with_ignoring_case(&kind, "multipart/"));
    if !is_multipart {
        for field in sent.section(Section::Form) {
            pairs.push((strict(&field.name, Syntax::Verbatim), strict(&field.value.decoded, Syntax::Verbatim)));
        }
    }
    if !pairs.iter().any(|(name, method)| name == "oauth_signature_method" && method != "PLAINTEXT") {
        return None;
    }
    pairs.retain(|(name, _)| name != "oauth_signature");
    let address = format!("{}://{}{}", sent.scheme, sent.host, sent.path);
    let parts = [sent.method().to_ascii_uppercase(), address, sorted_query(pairs)];
    Some(parts.map(|part| sets::escape(part, sets::NOT_UNRESERVED)).join("&"))
}

/// The pairs of `OAuth realm="…", oauth_nonce="…"`, of which the realm is not signed.
fn header_pairs(header: &str) -> Vec<(String, String)> {
    if !starts_with_ignoring_case(header, HEADER_SCHEME) {
        return Vec::new();
    }
    let mut pairs = Vec::new();
    for (name, value) in header[HEADER_SCHEME.len()..].split(',').filter_map(|pair| pair.trim().split_once('=')) {
        if name != "realm" {
            pairs.push((strict(name, Syntax::Escaped), strict(value.trim_matches('"'), Syntax::Escaped)));
        }
    }
    pairs
}
