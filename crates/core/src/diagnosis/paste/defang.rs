//! Links that were made unclickable on purpose.

use super::{Damage, replacements};
use crate::finding::{Code, kinds};
use crate::text::{find, starts_with_ignoring_case, until};
use crate::{Span, Splice};

kinds! {
    DEFANGED, "defanged", Warning, "defanged",
    "Someone wrote `hxxp` or `[.]` so that the link cannot be opened by accident, which usually means that they \
     think it is harmful. Triplet never opens links.";
}

const SCHEMES: [(&str, &str); 4] = [("hxxp", "http"), ("hxtp", "http"), ("h**p", "http"), ("fxp", "ftp")];
const MARKS: [(&str, &str); 18] = [
    // A nested link's scheme, before a colon in any spelling.
    ("hxxp:", "http:"),
    ("hxxps:", "https:"),
    ("hxxp%3A", "http%3A"),
    ("hxxps%3A", "https%3A"),
    ("hxxp%25", "http%25"),
    ("hxxps%25", "https%25"),
    ("[.]", "."),
    ("(.)", "."),
    ("{.}", "."),
    ("[dot]", "."),
    ("(dot)", "."),
    ("{dot}", "."),
    ("[://]", "://"),
    ("[:]", ":"),
    ("[/]", "/"),
    ("[//]", "//"),
    ("[@]", "@"),
    ("[at]", "@"),
];

/// The defanged start of a scheme that `link` has, and the real one.
pub(super) fn scheme(link: &str) -> Option<(&'static str, &'static str)> {
    if link.starts_with("http") || link.starts_with('/') {
        return None;
    }
    let is_scheme = |rest: &str| rest.trim_start_matches(['s', 'S']).starts_with([':', '[']);
    SCHEMES.into_iter().find(|(fake, _)| starts_with_ignoring_case(link, fake) && is_scheme(&link[fake.len()..]))
}

pub(super) fn check(text: &str, link: Span) -> Option<Damage> {
    let typed = link.of(text);
    // `filter[at]=` in a query is no defanging, so the scheme or the host must show it.
    let after_slashes = find(typed, "//").filter(|&at| at < until(typed, 0, b"?=")).map_or(0, |at| at + 2);
    let host_end = link.start + until(typed, after_slashes, b"/?#= ");
    let fake = scheme(typed).map(|(fake, real)| Splice::new(Span::sized(link.start, fake.len()), real));
    if fake.is_none() && !text[link.start..host_end].contains(['[', '(', '{']) {
        return None;
    }
    let mut splices =
        replacements(text, Span::new(fake.as_ref().map_or(link.start, |fake| fake.range.end), link.end), &MARKS);
    let in_name = typed[host_end - link.start..].starts_with('=');
    if fake.is_none() && (in_name || splices.first().is_none_or(|first| first.range.start >= host_end)) {
        return None;
    }
    splices.splice(0..0, fake);
    let message = "This link was defanged: changed on purpose, so that nobody opens it by accident.";
    Damage::new(Code::DEFANGED, "Restore the link", message, splices).map(Damage::hiding_link)
}
