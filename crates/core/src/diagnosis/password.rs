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
    if parts.form != Form::Absolute || parts.properties {
        return None;
    }
    let authority = parts.authority?;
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
    const MOST_TRIED: usize = 32;
    let mut found: Option<usize> = None;
    for at in memchr::memchr_iter(b'@', &link.as_bytes()[from..]).map(|at| from + at).take(MOST_TRIED) {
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
    let only_at_signs = parts.password == Some(password);
    // A web address that parses may be built to look like this.
    let is_guess = parses && parts.special && !only_at_signs;
    let fix = Fix::certain("Encode the password", escapes_for(text, password)).guess_if(is_guess);
    findings.add(Code::PASSWORD_CHARACTERS, password, Some(fix), || {
        let marks: Vec<String> =
            ["#", "/", "?", "@"].into_iter().filter(|mark| password.of(text).contains(mark)).map(quote).collect();
        format!("The password has an unescaped {}: {}.", marks.join(" "), outcome(text, parts, password, parses))
    });
}

/// Splices that escape what a password cannot hold. Escapes that it has already are kept.
fn escapes_for(text: &str, password: Span) -> Vec<Splice> {
    let typed = password.of(text);
    // Someone may have escaped a part by hand, but not a letter, and not to bytes that are no text.
    let has_escapes = triplets(typed.as_bytes()).all(|(_, byte)| !sets::is_unreserved(byte))
        && str::from_utf8(&unescape(typed.as_bytes(), false)).is_ok();
    let mut splices = Vec::new();
    for (at, character) in typed.char_indices() {
        if has_escapes && triplet_at(typed.as_bytes(), at).is_some() {
            continue;
        }
        let set = if character == '%' { sets::COMPONENT } else { sets::USERINFO };
        let escaped = sets::escape(character.to_string(), set);
        if escaped.len() > character.len_utf8() {
            splices.push(Splice::new(Span::sized(password.start + at, character.len_utf8()), escaped));
        }
    }
    splices
}

/// What clients do with the link as it is.
fn outcome(text: &str, parts: &Parts, password: Span, parses: bool) -> String {
    let only_at_signs = parts.password == Some(password);
    let host = quote(&text[password.end + 1..until(&text[..parts.whole.end], password.end, b"/?#")]);
    if is_for_libpq(text, parts) && only_at_signs {
        "psql and other libpq clients split at the first @".to_owned()
    } else if is_for_libpq(text, parts) && !password.of(text).contains(['/', '@']) {
        format!("psql accepts that, but clients that read the link as a URL do not reach {host}")
    } else if only_at_signs {
        "browsers split at the last @, but some clients split at the first".to_owned()
    } else if parses {
        format!("the address ends early, so clients do not go to {host}")
    } else {
        format!("the address ends early, before {host}, and clients refuse it")
    }
}
