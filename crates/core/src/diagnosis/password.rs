//! Passwords whose `#`, `/`, `?` or `@` move the borders of a link's parts.

use super::database::{is_for_libpq, needs_no_host};
use crate::finding::{Code, Collector, Fix, kinds};
use crate::known::proxy::PASSWORD_AS_USER;
use crate::link::{Form, Parts, is_host_name};
use crate::percent::{sets, triplet_at, triplets, unescape};
use crate::text::{is_digits, quote, until};
use crate::{Span, Splice};

kinds! {
    PASSWORD_CHARACTERS, "password-characters", Error, "password needs escapes",
    "`#`, `/` and `?` end the host part of a link, and `@` ends the password. If a password has them unescaped, they \
     make clients connect to the wrong host, or send part of the password as a host name.";
}

/// Where the password was meant to stand, if a delimiter in it makes a parser read something else.
pub(crate) fn misread_password(text: &str, parts: &Parts) -> Option<Span> {
    // A proxy's password is inside its Base64, and its label after the `#` may well hold an `@`.
    if crate::known::proxy::Settings::of(text, parts).is_some() {
        return None;
    }
    let authority = parts.authority.filter(|_| parts.form == Form::Absolute && !parts.properties)?;
    let link = &text[..parts.whole.end];
    if parts.user.is_none() && parts.has_scheme(text, PASSWORD_AS_USER) {
        return later_at_sign(link, authority.end).map(|at| Span::new(authority.start, at));
    }
    let colon = until(&link[..authority.end], authority.start, b":");
    if colon == authority.end || authority.of(text).starts_with('[') {
        return None;
    }
    let meant = later_at_sign(link, authority.end).filter(|&at| is_cut_short(link, parts, at));
    let meant = meant.map(|at| Span::new(colon + 1, at));
    meant.or(parts.password.filter(|password| password.of(text).contains('@')))
}

/// The last `@` past `from` that a host follows, short of the query that follows such a host.
fn later_at_sign(link: &str, from: usize) -> Option<usize> {
    let mut found: Option<usize> = None;
    for at in memchr::memchr_iter(b'@', &link.as_bytes()[from..]).map(|at| from + at).take(32) {
        if found.is_some_and(|earlier| starts_query(&link[earlier..at])) {
            break;
        }
        let host = &link[at + 1..until(link, at + 1, b"/?#:,@")];
        if (is_host_name(host) && !link[at + 1 + host.len()..].starts_with('@')) || host.starts_with('[') {
            found = Some(at);
        }
    }
    found
}

fn starts_query(text: &str) -> bool {
    text.split_once('?').is_some_and(|(_, query)| query.contains('='))
}

/// Whether the host as parsed is less believable than the one after the `@` at `at`.
fn is_cut_short(link: &str, parts: &Parts, at: usize) -> bool {
    let host = parts.host.unwrap_or_default().of(link);
    let between = &link[parts.path.start..at];
    if needs_no_host(link, parts) && starts_query(between) {
        return false;
    }
    if parts.port.is_some_and(|port| !port.is_empty() && !is_digits(port.of(link)))
        || !is_host_name(host.split([',', ':']).next().unwrap_or(""))
    {
        return true;
    }
    let is_named =
        host.contains(['.', ',']) || host == "localhost" || (parts.password.is_some() && parts.port.is_some());
    match between.as_bytes()[0] {
        _ if starts_query(between) => false,
        // Only web addresses have fragments, and an `@` in their paths is common.
        b'#' | b'?' => !parts.special || !is_named,
        _ => !is_named && (!parts.special || (parts.password.is_some() && !between.contains("/@"))),
    }
}

/// Reports the `password` that [`misread_password`] found.
pub(crate) fn report(text: &str, parts: &Parts, password: Span, parses: bool, findings: &mut Collector) {
    let typed = password.of(text);
    // Someone may have escaped a part by hand, but not a letter, and not to bytes that are no text.
    let has_escapes = triplets(typed.as_bytes()).all(|(_, byte)| !sets::is_unreserved(byte))
        && str::from_utf8(&unescape(typed.as_bytes(), false)).is_ok();
    let escape = |(at, character): (usize, char)| {
        let is_escape = has_escapes && triplet_at(typed.as_bytes(), at).is_some();
        let escaped =
            sets::escape(character.to_string(), if character == '%' { sets::COMPONENT } else { sets::USERINFO });
        (!is_escape && escaped.len() > character.len_utf8())
            .then(|| Splice::new(Span::sized(password.start + at, character.len_utf8()), escaped))
    };
    let only_at_signs = parts.password == Some(password);
    // A web address that parses may be built to look like this.
    let is_guess = parses && parts.special && !only_at_signs;
    let fix = Fix::certain("Encode the password", typed.char_indices().filter_map(escape)).guess_if(is_guess);
    findings.add(Code::PASSWORD_CHARACTERS, password, Some(fix), || {
        let held: Vec<String> =
            "#/?@".split_inclusive(|_| true).filter(|mark| typed.contains(mark)).map(quote).collect();
        let host = quote(&text[password.end + 1..until(&text[..parts.whole.end], password.end, b"/?#")]);
        let outcome = match (only_at_signs, parses) {
            (true, _) if is_for_libpq(text, parts) => "psql and other libpq clients split at the first @".to_owned(),
            _ if is_for_libpq(text, parts) && !typed.contains(['/', '@']) => {
                format!("psql accepts that, but clients that read the link as a URL do not reach {host}")
            }
            (true, _) => "browsers split at the last @, but some clients split at the first".to_owned(),
            (false, true) => format!("the address ends early, so clients do not go to {host}"),
            (false, false) => format!("the address ends early, before {host}, and clients refuse it"),
        };
        format!("The password has an unescaped {}: {outcome}.", held.join(" "))
    });
}
