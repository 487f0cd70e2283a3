//! Unwraps the redirects in `data/wrappers.txt`, without a request.

use std::sync::LazyLock;

use super::{matches, proofpoint, rows};
use crate::link::{PairList, Parts, is_email, is_host_name, is_whole_link, registrable_domain};
use crate::percent::{Plus, SourceMap, sets, unescape, unescape_text};
use crate::text::base64::{base64_text, base64_url};
use crate::{Span, Splice, limits};

/// What an AMP cache puts before the host of a page that has HTTPS.
const AMP_SECURE: &str = "s/";
const ANY_HOST: &str = "*";
const HOST_GROUPS: usize = 128;

/// A row of the data file, with each column cut into words.
struct Wrapper {
    name: &'static str,
    hosts: Vec<&'static str>,
    paths: Vec<&'static str>,
    method: Vec<&'static str>,
    needs_query: bool,
}

static WRAPPERS: LazyLock<Vec<Wrapper>> =
    LazyLock::new(|| rows(include_str!(concat!(env!("OUT_DIR"), "/wrappers.txt"))).map(Wrapper::of_row).collect());

/// For each [`host_group`], the wrappers that may have such a host, in the order of the file.
static BY_HOST_GROUP: LazyLock<[Vec<&Wrapper>; HOST_GROUPS]> =
    LazyLock::new(|| std::array::from_fn(|group| WRAPPERS.iter().filter(|wrapper| wrapper.is_in(group)).collect()));

/// A link that only leads to another.
pub(crate) struct Wrapped {
    /// The wrapper's name.
    pub by: &'static str,
    /// `None` if only the service knows.
    pub target: Option<String>,
    /// The link's host, if that is no known service and the link only has a wrapper's shape. Anyone can write such a
    /// link, so its target is only a claim.
    pub claimed_by: Option<String>,
    method: &'static [&'static str],
}

impl Wrapped {
    fn inner(&self) -> Option<Self> {
        let target = self.target.as_deref()?;
        unwrap(target, &crate::link::split(target)?)
    }

    /// The target is plainly a parameter's value or a segment, so it is a layer of that already.
    pub fn is_in_parameter(&self) -> bool {
        matches!(self.method[0], "parameter" | "segment")
    }

    /// All that follows the host or the `?` is the target, so the wrapper has no parameters of its own.
    pub fn takes_the_rest(&self) -> bool {
        matches!(self.method, ["query" | "proofpoint-v3" | "amp", ..])
    }

    /// What follows the target is the wrapper's own, and counts on the target's every character.
    pub fn has_tail(&self) -> bool {
        self.method == ["proofpoint-v3"]
    }

    /// Where SafeLinks has written the address of the mail's recipient, among the fields of `data`.
    pub fn recipient(&self, text: &str, parts: &Parts) -> Option<Span> {
        if !self.by.ends_with("SafeLinks") {
            return None;
        }
        let data = value_of(text, parts, "data")?;
        let fields = String::from_utf8(unescape(data.of(text).as_bytes(), false).into_owned()).ok()?;
        let address = Span::whole(&fields).split(&fields, b'|').find(|field| is_email(field.of(&fields)))?;
        Some(SourceMap::new(data.of(text).as_bytes()).span(address).shifted(data.start).on_borders(text))
    }

    /// The splice that makes the wrapper lead to `target` instead.
    pub fn rewrap(&self, text: &str, parts: &Parts, target: &str) -> Option<Splice> {
        match self.method {
            ["query"] => Some(Splice::new(Span::new(parts.query?.start, parts.whole.end), target)),
            ["base64", name, skip] => {
                let value = value_of(text, parts, name)?;
                Some(Splice::new(
                    Span::new(value.start + skip.parse::<usize>().ok()?, value.end).on_borders(text),
                    base64_url(target),
                ))
            }
            ["segment" | "between", ..] => {
                Some(Splice::new(in_path(text, parts, self.method)?, sets::escape(target, sets::COMPONENT)))
            }
            ["amp", index] => {
                let (scheme, rest) = target.split_once("://")?;
                let mark = if scheme.eq_ignore_ascii_case("https") { AMP_SECURE } else { "" };
                Some(Splice::new(from_segment(text, parts, index)?, [mark, rest].concat()))
            }
            ["proofpoint-v2"] => Some(Splice::new(value_of(text, parts, "u")?, proofpoint::wrap_v2(target))),
            ["proofpoint-v3"] => {
                let rest = Span::new(parts.path.start, parts.whole.end);
                Some(Splice::new(rest, proofpoint::wrap_v3(rest.of(text), target)?))
            }
            _ => None,
        }
    }
}

fn value_of(text: &str, parts: &Parts, name: &str) -> Option<Span> {
    // A wrapper that was copied from HTML still leads to the same place.
    parts.pairs(text, PairList::Query).find(|pair| pair.name.of(text).trim_start_matches("amp;") == name)?.value
}

/// Where an escaped target stands in the path.
fn in_path(text: &str, parts: &Parts, method: &[&str]) -> Option<Span> {
    match method {
        ["segment", index] => parts.segments(text).nth(index.parse().ok()?),
        ["between", before, after] => {
            let (_, rest) = parts.path.of(text).split_once(before)?;
            Some(Span::sized(parts.path.end - rest.len(), rest.rfind(after).unwrap_or(rest.len())))
        }
        _ => None,
    }
}

/// All of the link from the segment at `index` on.
fn from_segment(text: &str, parts: &Parts, index: &str) -> Option<Span> {
    Some(Span::new(parts.segments(text).nth(index.parse().ok()?)?.start, parts.whole.end))
}

fn amp_target(rest: &str) -> Option<String> {
    let (scheme, rest) = rest.strip_prefix(AMP_SECURE).map_or(("http://", rest), |rest| ("https://", rest));
    let host = rest.split(['/', '?', '#', ':']).next()?;
    (host.contains('.') && is_host_name(host)).then(|| [scheme, rest].concat())
}

impl Wrapper {
    fn of_row([name, hosts, paths, method]: [&'static str; 4]) -> Self {
        let words = |column: &'static str| column.split(' ').collect();
        let needs_query = method.starts_with("parameter ");
        Self { name, hosts: words(hosts), paths: words(paths), method: words(method), needs_query }
    }

    /// Whether it may have a host of this [`host_group`]. A pattern without a dot stands for hosts of any.
    fn is_in(&self, group: usize) -> bool {
        self.hosts.iter().any(|host| host_group(host).is_none_or(|own| own == group))
    }

    /// For a link that it applies to. `None` if that leads to no other.
    fn open(&'static self, text: &str, parts: &Parts, host: &str, path: &str) -> Option<Wrapped> {
        let target = match self.method[..] {
            ["opaque"] if path == "/" => return None,
            ["opaque"] => None,
            _ => Some(target(text, parts, &self.method).filter(|target| is_whole_link(target))?),
        };
        let claimed_by = (self.hosts == [ANY_HOST]).then(|| host.to_owned());
        Some(Wrapped { by: self.name, target, claimed_by, method: &self.method })
    }

    /// `host` must be in lower case.
    fn applies_to(&self, host: &str, path: &str) -> bool {
        self.paths.iter().any(|pattern| matches(pattern, path))
            && self.hosts.iter().any(|pattern| is_host(pattern, host))
    }
}

fn is_host(pattern: &str, host: &str) -> bool {
    match pattern.strip_prefix('@') {
        Some(site) => host.contains(site) && is_national_site(host, site),
        None => pattern == ANY_HOST || is_within(host, pattern),
    }
}

/// The link's outermost wrapper, if it has one.
pub(crate) fn unwrap(text: &str, parts: &Parts) -> Option<Wrapped> {
    if !parts.special {
        return None;
    }
    let host = parts.host?.of(text).trim_end_matches('.').to_ascii_lowercase();
    let path = if parts.path.is_empty() { "/" } else { parts.path.of(text) };
    BY_HOST_GROUP[host_group(&host).unwrap_or_default()]
        .iter()
        .filter(|wrapper| (parts.query.is_some() || !wrapper.needs_query) && wrapper.applies_to(&host, path))
        .find_map(|wrapper| wrapper.open(text, parts, &host, path))
}

/// The wrappers around a link's target, outermost first.
pub(crate) fn wrappers(text: &str, parts: &Parts) -> impl Iterator<Item = Wrapped> + use<> {
    let mut spent = 0;
    std::iter::successors(unwrap(text, parts), Wrapped::inner).take(limits::LAYERS).take_while(move |wrapped| {
        spent += wrapped.target.as_ref().map_or(0, String::len);
        spent <= limits::INFLATED_BYTES
    })
}

/// The outermost wrapper's name, and the last target that a known service vouches for.
pub(crate) fn unwrap_all(text: &str, parts: &Parts) -> Option<(&'static str, String)> {
    let vouched = wrappers(text, parts).take_while(|wrapped| wrapped.claimed_by.is_none());
    let known = vouched.map_while(|wrapped| Some((wrapped.by, wrapped.target?)));
    known.reduce(|(outermost, _), (_, target)| (outermost, target))
}

/// A number that a domain shares with all hosts under it, by its last label but one. It rules out most wrappers.
fn host_group(host: &str) -> Option<usize> {
    let label = host.as_bytes().rsplit(|&byte| byte == b'.').nth(1)?;
    Some(usize::from(label.iter().fold(0_u8, |hash, &byte| hash.rotate_left(1) ^ byte)) % HOST_GROUPS)
}

/// Whether `host` is `domain` or lies under it. The dot is looked for first, as that rules out nearly all.
fn is_within(host: &str, domain: &str) -> bool {
    let Some(start) = host.len().checked_sub(domain.len()) else { return false };
    (start == 0 || host.as_bytes()[start - 1] == b'.') && host.ends_with(domain)
}

/// `google.com`, `google.de` or `google.co.uk`. Anyone can have `google.vercel.app` or `google.github.io`.
fn is_national_site(host: &str, site: &str) -> bool {
    let Some(domain) = registrable_domain(host) else { return false };
    let is_country = |label: &str| label.len() == 2;
    match domain.split('.').collect::<Vec<_>>()[..] {
        [name, top] => name == site && (top == "com" || top == "cat" || is_country(top)),
        [name, "co" | "com", top] => name == site && is_country(top),
        _ => false,
    }
}

/// The target as the `method` reads it, which may be no link.
fn target(text: &str, parts: &Parts, method: &[&str]) -> Option<String> {
    let typed = |name: &str| Some(value_of(text, parts, name)?.of(text));
    let syntax = parts.pair_syntax(text, Plus::Query);
    match method {
        ["parameter", names @ ..] => names
            .iter()
            .filter_map(|name| Some(syntax.text(typed(name)?).into_owned()))
            .find(|value| is_whole_link(value)),
        ["query"] => Some(text[parts.query?.start..parts.whole.end].to_owned()),
        ["base64", name, skip] => base64_text(syntax.text(typed(name)?).get(skip.parse().ok()?..)?),
        ["segment" | "between", ..] => Some(unescape_text(in_path(text, parts, method)?.of(text), false).into_owned()),
        ["amp", index] => amp_target(from_segment(text, parts, index)?.of(text)),
        ["proofpoint-v2"] => Some(proofpoint::v2(typed("u")?)),
        ["proofpoint-v3"] => proofpoint::v3(&text[parts.path.start..parts.whole.end]),
        _ => panic!("unknown wrapper method {method:?}"),
    }
}
