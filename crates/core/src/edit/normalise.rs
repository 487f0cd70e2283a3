//! Other spellings of the same link: RFC 3986's normal form (section 6.2), and RFC 3987's readable one.

use super::Note;
use crate::diagnosis::host::deception;
use crate::known::proxy;
use crate::link::template::has_placeholder;
use crate::link::{Host, Parts, is_dot_segment, standard, without_dot_segments};
use crate::percent::{sets, triplet_at, triplets};
use crate::text::invisible;
use crate::{Span, Splice};

/// In a text fragment's directive, `-` and `,` are syntax and their escapes are text.
fn before_directive(link: &str) -> &str {
    let directive = link.find('#').and_then(|hash| Some(hash + link[hash..].find(":~:")?));
    &link[..directive.unwrap_or(link.len())]
}

/// Decoding just after a stray `%` could make a new escape.
fn follows_stray_percent(bytes: &[u8], at: usize) -> bool {
    (at.saturating_sub(2)..at).any(|before| bytes[before] == b'%')
}

pub(super) fn normalise(text: &str, parts: &Parts, notes: &mut Vec<Note>) -> Vec<Splice> {
    let mut splices = Vec::new();
    // `README.md` passes for a host too.
    if parts.host == Some(parts.whole) {
        return splices;
    }
    // These only look like URLs: their readers mind the case of the scheme, or of Base64 in the host's place.
    let has_packed_host = parts.user.is_none() && proxy::packed_range(text, parts).is_some();
    if has_packed_host || parts.has_scheme(text, &["wifi", "ssr"]) {
        return splices;
    }
    let mut replace = |range: Span, new: String, note: Note| {
        if range.of(text) != new {
            notes.push(note);
            splices.push(Splice::new(range, new));
        }
    };
    if let Some(scheme) = parts.scheme {
        replace(scheme, scheme.of(text).to_ascii_lowercase(), Note::LowerCasedScheme);
    }
    if let Some(host) = parts.host.filter(|host| !host.of(text).contains('%') && !has_placeholder(host.of(text))) {
        replace(host, host.of(text).to_ascii_lowercase(), Note::LowerCasedHost);
    }
    let is_default =
        |port: &Span| port.is_empty() || port.of(text).parse().is_ok_and(|port| parts.default_port(text) == Some(port));
    if let Some(port) = parts.port.filter(is_default) {
        let port = Span::new(port.start - 1, port.end);
        replace(port, String::new(), Note::DroppedPort(port.of(text).to_owned()));
    }
    let segments = || parts.segments(text).map(|segment| segment.of(text));
    if parts.authority.is_some_and(|authority| !authority.is_empty()) && parts.path.is_empty() && parts.special {
        replace(parts.path, "/".to_owned(), Note::AddedRootPath);
    } else if parts.authority.is_some() && segments().any(is_dot_segment) {
        replace(parts.path, format!("/{}", without_dot_segments(segments()).join("/")), Note::ResolvedDots);
    }
    if parts.is_verbatim() {
        return splices;
    }

    let mut tidy = Splice::apply_all(text, &splices);
    let (mut needless, mut lower_case) = (0, 0);
    let respelled: Vec<Splice> = triplets(before_directive(&tidy).as_bytes())
        .map(|(at, byte)| {
            let range = Span::sized(at, 3);
            if sets::is_unreserved(byte) && !follows_stray_percent(tidy.as_bytes(), at) {
                needless += 1;
                return Splice::new(range, char::from(byte));
            }
            let upper = range.of(&tidy).to_ascii_uppercase();
            lower_case += usize::from(upper != range.of(&tidy));
            Splice::new(range, upper)
        })
        .collect();
    tidy = Splice::apply_all(&tidy, &respelled);
    notes.extend((needless > 0).then_some(Note::DecodedNeedless(needless)));
    notes.extend((lower_case > 0).then_some(Note::UpperCasedEscapes(lower_case)));
    vec![Splice::new(Span::whole(text), tidy)]
}

/// Decodes every escape whose character can be seen and has no meaning in a link.
pub(super) fn readable(text: &str, parts: &Parts, notes: &mut Vec<Note>) -> Vec<Splice> {
    let mut splices = Vec::new();
    let bytes = before_directive(&text[..parts.whole.end]).as_bytes();
    let mut at = parts.path.start;
    while at < bytes.len() && !parts.is_verbatim() {
        let run: Vec<u8> = (at..).step_by(3).map_while(|at| triplet_at(bytes, at)).collect();
        // In a run that is not all UTF-8, what looks like a character is part of another charset's.
        for (offset, character) in str::from_utf8(&run).unwrap_or_default().char_indices() {
            let start = at + 3 * offset;
            let is_legible = match u8::try_from(character).ok().filter(u8::is_ascii) {
                Some(byte) => sets::is_unreserved(byte) && byte != b'.' && !follows_stray_percent(bytes, start),
                None => {
                    invisible::describe(character).is_none()
                        && !character.is_whitespace()
                        && !matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{fffd}'..='\u{ffff}')
                }
            };
            splices.extend(is_legible.then(|| Splice::new(Span::sized(start, 3 * character.len_utf8()), character)));
        }
        at += (3 * run.len()).max(1);
    }
    notes.extend((!splices.is_empty()).then_some(Note::DecodedLegible(splices.len())));

    let names = standard::parse_as(text, parts, None).and_then(Result::ok).as_ref().and_then(Host::of);
    if let Some((range, host)) = parts
        .host
        .zip(names)
        .filter(|(range, host)| parts.special && host.unicode != host.ascii && range.of(text) != host.unicode)
    {
        if deception(&host.unicode).is_some() {
            notes.push(Note::KeptPunycode);
        } else {
            notes.push(Note::HostInUnicode(host.unicode.clone()));
            splices.push(Splice::new(range, host.unicode));
        }
    }
    splices
}
