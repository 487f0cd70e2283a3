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
            let inside = &rest[1..until(rest, 1, b"[]{}")];
            let closes = |bracket| rest[1 + inside.len()..].starts_with(bracket);
            let is_literal = match rest.as_bytes()[0] {
                b'[' => closes(']') && (inside.is_empty() || is_ipv6(inside)),
                b'{' => closes('}') && expands_variables && before.ends_with('$'),
                _ => false,
            };
            from = at + if is_literal { inside.len() + "[]".len() } else { 1 };
            if !is_literal && !before.ends_with('\\') {
                return Some(at);
            }
        }
    })
}

fn is_ipv6(host: &str) -> bool {
    host.split('%').next().is_some_and(|address| address.parse::<Ipv6Addr>().is_ok())
}
