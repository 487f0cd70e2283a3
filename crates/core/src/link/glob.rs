//! The brackets of an address that curl reads as a pattern of several addresses.

use std::net::Ipv6Addr;

use crate::text::until;

/// Their offsets. `[]`, an IPv6 address and a bracket after a backslash are none, and nor is `${NAME}` if a shell
/// `expands_variables` first.
pub(crate) fn curl_patterns(address: &str, expands_variables: bool) -> impl Iterator<Item = usize> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let at = until(address, from, b"[]{}");
            let (before, rest) = address.split_at(at);
            if rest.is_empty() {
                return None;
            }
            let literal = literal_len(rest, expands_variables && before.ends_with('$'));
            from = at + literal.unwrap_or(1);
            if literal.is_none() && !before.ends_with('\\') {
                return Some(at);
            }
        }
    })
}

/// The length of the pair of brackets that `rest` starts with, if that is no pattern.
fn literal_len(rest: &str, is_variable: bool) -> Option<usize> {
    let end = until(rest, 1, b"[]{}");
    let inside = &rest[1..end];
    let is_literal = match (rest.as_bytes()[0], rest.as_bytes().get(end)?) {
        (b'[', b']') => inside.is_empty() || is_ipv6(inside),
        (b'{', b'}') => is_variable,
        _ => false,
    };
    is_literal.then_some(end + 1)
}

fn is_ipv6(host: &str) -> bool {
    host.split('%').next().is_some_and(|address| address.parse::<Ipv6Addr>().is_ok())
}
