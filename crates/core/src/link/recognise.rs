//! Decides whether a text is a link, and of which form.

use std::net::Ipv4Addr;

use super::split::{is_special, leading_scheme, trimmed};
use super::template::{placeholder_len, placeholders, scheme_len};
use super::{Form, Parts, has_known_suffix};
use crate::Span;
use crate::percent::form::{is_connection_string, is_form_body};
use crate::text::{has_any, is_digits, is_one_of, starts_with_ignoring_case, until};

/// Schemes that take no `//`. After one of these, digits are no port, and spaces do not make the text prose.
const OPAQUE_SCHEMES: &[&str] =
    &["mailto", "tel", "sms", "fax", "callto", "sip", "sips", "geo", "data", "urn", "javascript", "magnet", "jdbc"];

/// The parts of `text`, if a person would call it a link or a query string.
///
/// ```
/// use triplet_core::link::{Form, split};
/// assert_eq!(split("localhost:3000/api").map(|parts| parts.form), Some(Form::AssumedScheme));
/// assert_eq!(split("hello world"), None);
/// ```
pub fn split(text: &str) -> Option<Parts> {
    let whole = trimmed(text);
    let link = whole.of(text);
    if matches!(link.as_bytes(), [b'/', next, ..] if !matches!(next, b'/' | b'\\')) {
        let parts = Parts::of_path(text);
        return is_relative(text, &parts).then_some(parts);
    }
    if is_windows_path(link) {
        return Some(Parts { path: whole, ..bare(Form::WindowsPath, whole) });
    }
    let scheme = leading_scheme(text, whole);
    if let Some(scheme) = scheme {
        let rest = Span::new(scheme.end + 1, whole.end);
        if is_network_code(link) {
            // A network's QR code is no URL: `%`, `?` and `#` are plain characters in it.
            return Some(Parts { whole, scheme: Some(scheme), path: rest, properties: true, ..Parts::default() });
        }
        let (name, rest) = (scheme.of(text), rest.of(text));
        if rest.starts_with("//") || (is_special(name) && !rest.starts_with(' ')) || is_one_of(name, OPAQUE_SCHEMES) {
            return Some(Parts::absolute(text, whole, scheme));
        }
    }
    as_query(text, whole)
        .or_else(|| as_template(text, whole))
        .or_else(|| as_host_first(text, whole))
        .or_else(|| as_scp(text, whole))
        .or_else(|| as_reference(text, whole, scheme))
}

/// A link of this form with no part set yet.
fn bare(form: Form, whole: Span) -> Parts {
    Parts { form, whole, path: Span::sized(whole.start, 0), special: true, ..Parts::default() }
}

/// `?a=1`, a connection string, or a form's body.
fn as_query(text: &str, whole: Span) -> Option<Parts> {
    let link = whole.of(text);
    if matches!(link.as_bytes(), [b'?', next, ..] if !matches!(next, b' ' | b'?')) {
        let mut parts = bare(Form::Query, whole);
        parts.cut_from_path(text, whole.start);
        return Some(parts);
    }
    if is_connection_string(link.as_bytes()) {
        return Some(Parts::connection_string(text, whole));
    }
    is_form_body(link.as_bytes()).then(|| Parts { query: Some(whole), ..bare(Form::Query, whole) })
}

/// `{scheme}://host` or `{{base}}/users`.
fn as_template(text: &str, whole: Span) -> Option<Parts> {
    let link = whole.of(text);
    if let Some(len) = scheme_len(link) {
        return Some(Parts::absolute(text, whole, Span::sized(whole.start, len)));
    }
    starts_with_base(link).then(|| Parts::of_path(text))
}

/// `example.com/a` or `//example.com/a`.
fn as_host_first(text: &str, whole: Span) -> Option<Parts> {
    let (link, parts) = (whole.of(text), Parts::assumed(text, whole));
    let is_link = if link.starts_with("//") {
        parts.host.is_some_and(|host| is_host_name(host.of(text)))
    } else {
        !link.starts_with(['/', '\\']) && starts_with_host(text, &parts)
    };
    is_link.then_some(parts)
}

/// One word with a scheme that is not known, or a relative link.
fn as_reference(text: &str, whole: Span, scheme: Option<Span>) -> Option<Parts> {
    let parts = Parts::of_reference(text);
    let is_link = match scheme {
        Some(scheme) => scheme.end + 1 < whole.end && !whole.of(text).contains(char::is_whitespace),
        None => parts.form == Form::Relative && is_relative(text, &parts),
    };
    is_link.then_some(parts)
}

/// Whether `text` starts as a link that can stand alone: `scheme://`, or a scheme known to take no slashes.
pub fn is_whole_link(text: &str) -> bool {
    leading_scheme(text, Span::whole(text)).is_some_and(|scheme| {
        let rest = &text[scheme.end + 1..];
        rest.starts_with("//")
            || (is_one_of(scheme.of(text), OPAQUE_SCHEMES) && !rest.is_empty() && !rest.starts_with(' '))
    })
}

/// Whether `text` starts as the QR code of a network does: `WIFI:` and a field's key.
pub(crate) fn is_network_code(text: &str) -> bool {
    const SCHEME: &str = "WIFI:";
    starts_with_ignoring_case(text, SCHEME)
        && matches!(text.as_bytes()[SCHEME.len()..], [b'A'..=b'Z', b':', ..] | [b'P', b'H', b'2', b':', ..])
}

/// `{{base}}/users`, where a placeholder stands for all before the path.
fn starts_with_base(link: &str) -> bool {
    let Some(len) = placeholder_len(link) else { return false };
    let mut done = len;
    for placeholder in placeholders(link).skip(1) {
        if link[done..placeholder.start].contains(char::is_whitespace) {
            return false;
        }
        done = placeholder.end;
    }
    link[len..].starts_with(['/', '?']) && !link[done..].contains(char::is_whitespace)
}

fn is_windows_path(text: &str) -> bool {
    match text.as_bytes() {
        [letter, b':', b'\\', ..] | [letter, b':', b'/'] => letter.is_ascii_alphabetic(),
        [letter, b':', b'/', next, ..] => letter.is_ascii_alphabetic() && *next != b'/',
        [b'\\', b'\\', next, ..] => next.is_ascii_alphanumeric() || *next == b'?',
        _ => false,
    }
}

/// Whether `text` is spelled as a host may be: a name in any script, or an IPv6 address in brackets.
pub(crate) fn is_host_name(text: &str) -> bool {
    let is_bracketed = text.starts_with('[') && text.ends_with(']') && text.contains(':');
    is_bracketed || (text.starts_with(char::is_alphanumeric) && text.chars().all(is_in_host_name))
}

fn is_in_host_name(character: char) -> bool {
    if character.is_ascii() {
        character.is_ascii_alphanumeric() || "-._".contains(character)
    } else {
        !character.is_whitespace()
    }
}

/// Whether all of `text` is one email address.
pub(crate) fn is_email(text: &str) -> bool {
    text.split_once('@').is_some_and(|(local, domain)| {
        let is_local = |character: char| character.is_alphanumeric() || "._%+-'".contains(character);
        local.starts_with(char::is_alphanumeric)
            && !local.ends_with('+')
            && local.chars().all(is_local)
            && domain.contains('.')
            && is_host_name(domain)
    })
}

/// Whether a text without a scheme starts with what can only be meant as a host.
fn starts_with_host(text: &str, parts: &Parts) -> bool {
    let host = parts.host.unwrap_or_default().of(text);
    let goes_on = parts.authority.is_some_and(|authority| authority.end < parts.whole.end);
    let has_port = parts.port.is_some_and(|port| is_digits(port.of(text)));
    // `pat@example.com` is an email address, and `example.com:team/app.git` is scp's form.
    if !is_host_name(host) || (parts.port.is_some() && !has_port) || (parts.user.is_some() && !has_port && !goes_on) {
        return false;
    }
    let last_label = host.trim_end_matches('.').rsplit_once('.').map(|(_, label)| label);
    host.eq_ignore_ascii_case("localhost")
        || host.starts_with('[')
        || host.parse::<Ipv4Addr>().is_ok()
        || (has_port && host.contains(char::is_alphabetic))
        || (last_label.is_some() && has_known_suffix(host))
        || (parts.path.of(text).starts_with('/') && last_label.is_some_and(is_unlisted_suffix))
}

/// Intranets make up their own suffixes. In `index.php/x` it is a file's extension instead.
fn is_unlisted_suffix(label: &str) -> bool {
    label.len() > 1
        && label.chars().all(char::is_alphabetic)
        && !is_one_of(label, &["php", "cgi", "asp", "aspx", "jsp", "html"])
}

/// `git@host:path`, or `host:path.git`.
fn as_scp(text: &str, whole: Span) -> Option<Parts> {
    let Span { start, end } = whole;
    let colon = until(&text[..end], start, b":/ ");
    let path =
        text[colon..end].strip_prefix(':').filter(|path| !path.is_empty() && !path.contains(char::is_whitespace))?;
    let user = text[start..colon].rfind('@').map(|len| Span::sized(start, len));
    let host = Span::new(user.map_or(start, |user| user.end + 1), colon);
    let is_scp = is_host_name(host.of(text)) && (user.is_some() || path.ends_with(".git"));
    is_scp.then_some(Parts {
        user,
        host: Some(host),
        path: Span::new(colon + 1, end),
        special: false,
        ..bare(Form::Scp, whole)
    })
}

/// Whether a text without a host is meant as a link, and is no prose or comment.
fn is_relative(text: &str, parts: &Parts) -> bool {
    let path = parts.path.of(text);
    let has_pairs = |span: Option<Span>| span.is_some_and(|span| span.of(text).contains('='));
    let is_rooted = ["/", "./", "../"].iter().any(|start| path.starts_with(start));
    let is_prose = path.starts_with("/ ")
        || path.starts_with("/*")
        || (has_any(path, b" ") && path[..until(path, 0, b" ")].ends_with(':'))
        || has_any(parts.whole.of(text), b"\r\n");
    let is_route = path.is_empty() && parts.fragment.is_some_and(|fragment| fragment.of(text).starts_with(['/', '!']));
    let is_one_word =
        || !path.contains(|character: char| character.is_whitespace() || "\"'<>()[]{}=:".contains(character));
    !is_prose && (is_rooted || is_route || (is_one_word() && (has_pairs(parts.query) || has_pairs(parts.fragment))))
}
