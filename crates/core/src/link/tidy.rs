//! Names what the parser changed between the text as typed and its `href`.

use serde::{Deserialize, Serialize};

use super::{Form, Parts};
use crate::Span;
use crate::percent::triplets;
use crate::text::is_one_of;

/// One kind of change that a parser makes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tidy {
    Trimmed,
    TabsAndLineBreaks,
    SchemeAssumed,
    Resolved,
    LowerCased,
    Slashes,
    Backslashes,
    Punycode,
    HostRewritten,
    DefaultPort,
    RootPath,
    DotSegments,
    Spaces,
    Escaped,
}

impl Tidy {
    /// A few words for a list of changes.
    pub const fn describe(self) -> &'static str {
        match self {
            Self::Trimmed => "white space around it removed",
            Self::TabsAndLineBreaks => "tabs and line breaks removed",
            Self::SchemeAssumed => "https assumed",
            Self::Resolved => "resolved against the base",
            Self::LowerCased => "scheme or host lower-cased",
            Self::Slashes => "two slashes put after the scheme",
            Self::Backslashes => "backslashes read as slashes",
            Self::Punycode => "host written in Punycode",
            Self::HostRewritten => "host written in its usual form",
            Self::DefaultPort => "default port dropped",
            Self::RootPath => "/ added as the path",
            Self::DotSegments => "dot segments resolved",
            Self::Spaces => "spaces escaped",
            Self::Escaped => "other characters escaped",
        }
    }
}

/// Whether `segment` is `.` or `..`, escaped or not.
pub(crate) fn is_dot_segment(segment: &str) -> bool {
    is_one_of(segment, &[".", "..", "%2e", ".%2e", "%2e.", "%2e%2e"])
}

/// The segments that remain of a path after `.` and `..` (RFC 3986, section 5.2.4).
pub(crate) fn without_dot_segments<'a>(segments: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut kept = Vec::new();
    let mut segments = segments.peekable();
    while let Some(segment) = segments.next() {
        if !is_dot_segment(segment) {
            kept.push(segment);
            continue;
        }
        if !is_one_of(segment, &[".", "%2e"]) {
            kept.pop();
        }
        if segments.peek().is_none() {
            kept.push("");
        }
    }
    kept
}

fn count_escapes(text: &str, is_wanted: fn(u8) -> bool) -> usize {
    triplets(text.as_bytes()).filter(|&(_, byte)| is_wanted(byte)).count()
}

/// What a parser has changed to make `href` of `text`.
pub(crate) fn tidied(text: &str, parts: &Parts, href: &str) -> Vec<Tidy> {
    if text == href {
        return Vec::new();
    }
    let tidy = Parts::of_reference(href);
    let typed = |span: Option<Span>| span.map_or("", |span| span.of(text));
    let (link, scheme, host) = (parts.whole.of(text), typed(parts.scheme), typed(parts.host));
    let tidy_host = tidy.host.map_or("", |host| host.of(href));
    let host_changed =
        parts.host.is_some() && !host.eq_ignore_ascii_case(tidy_host) && !host.contains(['\t', '\n', '\r']);
    let to_punycode = host_changed && tidy_host.contains("xn--");
    let has_upper_case = |part: &str| part.bytes().any(|byte| byte.is_ascii_uppercase());
    let slashes = parts.scheme.zip(parts.authority).map(|(scheme, authority)| authority.start - scheme.end - 1);
    let more_escapes = |is_wanted| count_escapes(href, is_wanted) > count_escapes(link, is_wanted);
    [
        (Tidy::Trimmed, link.len() < text.len()),
        (Tidy::TabsAndLineBreaks, link.contains(['\t', '\n', '\r'])),
        (Tidy::SchemeAssumed, parts.form == Form::AssumedScheme),
        (Tidy::Resolved, matches!(parts.form, Form::Relative | Form::Query)),
        (Tidy::LowerCased, has_upper_case(scheme) || (parts.special && has_upper_case(host))),
        (Tidy::Slashes, slashes.is_some_and(|slashes| slashes != "//".len())),
        (Tidy::Backslashes, parts.special && text[..parts.path.end].contains('\\')),
        (Tidy::Punycode, to_punycode),
        (Tidy::HostRewritten, host_changed && !to_punycode),
        (Tidy::DefaultPort, parts.port.is_some() && tidy.port.is_none()),
        (Tidy::RootPath, parts.host.is_some() && parts.path.is_empty() && !tidy.path.is_empty()),
        (Tidy::DotSegments, parts.segments(text).any(|segment| is_dot_segment(segment.of(text)))),
        (Tidy::Spaces, more_escapes(|byte| byte == b' ')),
        (Tidy::Escaped, more_escapes(|byte| byte != b' ')),
    ]
    .into_iter()
    .filter_map(|(tidy, happened)| happened.then_some(tidy))
    .collect()
}
