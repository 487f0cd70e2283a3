//! The URL Standard's reading of a link. The `url` crate is the parser, and every correction to it is here.

use std::borrow::Cow;
use std::collections::HashSet;

pub use url::ParseError;
use url::Url;

use super::split::is_drive;
use super::{Form, Parts, split};
use crate::percent::{sets, unescape_text};
use crate::text::{ByteSet, has, has_any, until};
use crate::{Span, Splice};

/// The standard writes this before a path that starts with `//`, so that it is not read as a host.
pub(crate) const PATH_GUARD: &str = "/.";

/// A link as a browser reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct Parsed {
    pub href: String,
    /// As requested: lower case, Punycode, or a canonical IP address.
    pub host: Option<String>,
    pub is_ip: bool,
}

/// Reads `text`, against `base` if it is relative: <https://url.spec.whatwg.org/#concept-url-parser>.
///
/// ```
/// let parsed = triplet_core::link::standard::parse("../x", Some("HTTPS://a.example/c:/y")).unwrap();
/// assert_eq!(parsed.href, "https://a.example/x");
/// ```
pub fn parse(text: &str, base: Option<&str>) -> Result<Parsed, ParseError> {
    if base.is_none()
        && let Some(parsed) = already_standard(text)
    {
        return Ok(parsed);
    }
    parse_by_url(text, base)
}

/// Most web addresses need nothing from a parser but a `/` for an empty path, and seeing that takes a tenth of the time.
fn already_standard(text: &str) -> Option<Parsed> {
    const NEVER_ESCAPED: &ByteSet = &ByteSet::alphanumeric_and(b"-._~!$&()*+,;=:@/?#%[]|");
    let after_scheme = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"))?;
    let (host, rest) = after_scheme.split_at(until(after_scheme, 0, b"/?#"));
    let path = &rest[..until(rest, 0, b"?#")];
    let may_have_dot_segment = has(path, "/.") || has(path, "%2e") || has(path, "%2E");
    if host.is_empty() || !is_plain_host(host) || !NEVER_ESCAPED.spells(rest) || may_have_dot_segment {
        return None;
    }
    let href = if path.is_empty() { [&text[..text.len() - rest.len()], "/", rest].concat() } else { text.to_owned() };
    Some(Parsed { href, host: Some(host.to_owned()), is_ip: false })
}

/// Whether a parser leaves this host as it is. A number as its last label would make it an IP address.
fn is_plain_host(host: &str) -> bool {
    const PLAIN: &ByteSet = &ByteSet::of(b"-.").and_range(b'0', b'9').and_range(b'a', b'z');
    let last_label = host.as_bytes().rsplit(|&byte| byte == b'.').find(|label| !label.is_empty());
    PLAIN.spells(host) && !last_label.is_some_and(|label| label[0].is_ascii_digit())
}

fn parse_by_url(text: &str, base: Option<&str>) -> Result<Parsed, ParseError> {
    let text = without_tabs_and_breaks(text);
    let base = base.map(without_tabs_and_breaks);
    let parts = Parts::of_reference(&text);
    let base = base.as_deref().map(|base| (base, Parts::of_reference(base)));
    let (scheme_text, scheme_parts) = match base {
        Some(base) if parts.scheme.is_none() => base,
        _ => (&*text, parts),
    };
    let is_file = scheme_parts.has_scheme(scheme_text, &["file"]);

    // A login must have a host after it, but `url` takes an empty one for no login at all.
    if parts.user.is_some() && parts.host.is_some_and(Span::is_empty) && (parts.scheme.is_some() || base.is_some()) {
        return Err(ParseError::EmptyHost);
    }

    let texts = [&*text, base.map_or("", |(base, _)| base)];
    let mut corrector = Corrector { special: scheme_parts.special, is_file, texts, mask: None };
    let base = match base {
        Some((base, parts)) => Some(Url::parse(&corrector.respelled(base, &parts))?),
        None => None,
    };
    let url = Url::options().base_url(base.as_ref()).parse(&corrector.respelled(&text, &parts))?;
    Ok(Parsed {
        is_ip: matches!(url.host(), Some(url::Host::Ipv4(_) | url::Host::Ipv6(_))),
        host: url.host_str().map(|host| corrector.unmasked(host.to_owned())),
        href: corrector.unmasked(url.into()),
    })
}

/// Respells a link and its base for `url`, and takes the traces of that out of the result.
struct Corrector<'a> {
    /// These two are of the scheme that the result will have.
    special: bool,
    is_file: bool,
    /// The link and its base.
    texts: [&'a str; 2],
    /// A word that neither holds, once one is needed.
    mask: Option<String>,
}

impl Corrector<'_> {
    fn respelled<'t>(&mut self, link: &'t str, parts: &Parts) -> Cow<'t, str> {
        let mut splices = misread_places(link, parts, self.special, self.is_file);
        if splices.is_empty() {
            return link.into();
        }
        let mask = self.mask.get_or_insert_with(|| absent_word(&self.texts));
        for splice in &mut splices {
            splice.text = splice.text.replace('\0', mask);
        }
        Splice::apply_all(link, &splices).into()
    }

    fn unmasked(&self, text: String) -> String {
        match &self.mask {
            Some(mask) => text.replace(mask, ""),
            None => text,
        }
    }
}

/// Where `url` departs from the standard, and how to respell the text so that it does not. NUL stands for a mask: a
/// word that hides a pattern from `url`, and is taken out of its result.
fn misread_places(link: &str, parts: &Parts, special: bool, is_file: bool) -> Vec<Splice> {
    let mut splices = Vec::new();
    // An all-ASCII host is only lower-cased, but `url` refuses one with a bad `xn--` label.
    if special
        && let Some(host) = parts.host
        && (has(host.of(link), "--") || has_any(host.of(link), b"%"))
    {
        let name = unescape_text(host.of(link), false).to_ascii_lowercase();
        if name.is_ascii() && name.contains("xn--") {
            splices.push(Splice::new(host, sets::escape(&name, sets::COMPONENT).replace("xn--", "xn\0--")));
        }
    }
    // Only `file:` has drive letters, but `url` lets no `..` remove a `c:` from any path.
    if !is_file && has_any(parts.path.of(link), b":|") {
        let drives = parts.segments(link).filter(|segment| is_drive(segment.of(link)));
        splices.extend(drives.map(|segment| Splice::insert(segment.end, "\0")));
    }
    let leading_slashes = |range: Span| range.of(link).bytes().take_while(|&byte| parts.is_slash(byte)).count();
    // `url` drops the empty segments that start a `file:` path, as in `file:////server/share`.
    if is_file && parts.authority.is_some() && leading_slashes(parts.path) >= "//".len() {
        splices.push(Splice::insert(parts.path.start + 1, "\0"));
    }
    // Against a web address `///host` is `//host`, but `url` finds an empty host.
    if special
        && !is_file
        && let Some(authority) = parts.authority
        && leading_slashes(parts.whole) >= "///".len()
    {
        splices.push(Splice::new(Span::new(parts.whole.start, authority.start), "//"));
    }
    // A space that ends an opaque path before `?` or `#` is escaped, but `url` leaves it.
    if parts.path.of(link).ends_with(' ') && parts.has_opaque_path(link) {
        splices.push(Splice::new(Span::sized(parts.path.end - 1, 1), "%20"));
    }
    splices
}

/// A word that none of `texts` holds, however it is spelled. Its first letter stands in it once, so it cannot overlap.
fn absent_word(texts: &[&str]) -> String {
    let seen = unescape_text(&texts.concat(), false).to_lowercase();
    let taken: HashSet<&str> = seen.split('q').filter_map(|rest| Some(rest.split_once('z')?.0)).collect();
    let number = (0_usize..).map(|number| number.to_string()).find(|number| !taken.contains(number.as_str()));
    format!("q{}z", number.unwrap_or_default())
}

fn without_tabs_and_breaks(text: &str) -> Cow<'_, str> {
    if has_any(text, b"\t\n\r") { text.replace(['\t', '\n', '\r'], "").into() } else { text.into() }
}

/// [`parse`] for a text of any form: after the assumed scheme, or against `base`. `None` where there is nothing to
/// parse.
pub fn parse_as(text: &str, parts: &Parts, base: Option<&str>) -> Option<Result<Parsed, ParseError>> {
    match parts.form {
        Form::AssumedScheme if base.is_some() && parts.whole.of(text).starts_with("//") => Some(parse(text, base)),
        Form::AssumedScheme => Some(parse(&format!("https://{}", parts.whole.of(text)), None)),
        Form::Absolute if super::template::scheme_len(parts.whole.of(text)).is_some() => None,
        Form::Absolute => Some(parse(text, None)),
        Form::WindowsPath => parse(text, None).ok().map(Ok),
        // Without its `?`, a query is a form's body and no reference.
        Form::Query if parts.query == Some(parts.whole) => None,
        Form::Relative | Form::Query => base.map(|base| parse(text, Some(base))),
        Form::Scp => None,
    }
}

/// The host as a browser reads it, or as typed if a browser refuses it.
pub(crate) fn host<'a>(text: &'a str, parts: &Parts) -> Option<Cow<'a, str>> {
    let typed = parts.host.filter(|host| !host.is_empty())?.of(text);
    if !parts.special || is_plain_host(typed) {
        return Some(typed.into());
    }
    Some(parse(&format!("https://{typed}"), None).ok().and_then(|parsed| parsed.host).map_or(typed.into(), Cow::from))
}

/// What a browser would request for `text`, with no scheme added that was not typed.
pub(crate) fn as_requested(text: &str) -> Option<String> {
    let parts = split(text).filter(|parts| parts.form != Form::WindowsPath)?;
    let href = parse_as(text, &parts, None)?.ok()?.href;
    let added = match parts.form {
        Form::AssumedScheme if parts.whole.of(text).starts_with("//") => "https:",
        Form::AssumedScheme => "https://",
        _ => "",
    };
    Some(href[added.len()..].to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_taken_for_standard_is_what_url_gives() {
        const PIECES: [&str; 16] =
            ["a", "com", ".", "..", "/", "/", "?", "#", "%2e", "%2E", "%41", "0x1", "7", "xn--", "-", "c:"];
        let mut rng = fastrand::Rng::with_seed(1);
        let mut taken = 0;
        for _ in 0..50_000 {
            let mut text =
                ["http://", "https://", "https://a.b/", "http://a.b?", "http://a.b#"][rng.usize(..5)].to_owned();
            for _ in 0..rng.usize(..7) {
                match rng.u8(..5) {
                    0 => text.push(rng.char('\0'..='\u{a1}')),
                    _ => text.push_str(PIECES[rng.usize(..PIECES.len())]),
                }
            }
            if let Some(parsed) = already_standard(&text) {
                assert_eq!(Ok(parsed), parse_by_url(&text, None), "{text:?}");
                taken += 1;
            }
        }
        assert!(taken > 10_000);
    }
}
