//! Other spellings of the same link: RFC 3986's normal form (section 6.2), and RFC 3987's readable one.

use super::Note;
use crate::diagnosis::host::deception;
use crate::known::proxy;
use crate::link::template::has_placeholder;
use crate::link::{Host, Parts, is_dot_segment, standard, without_dot_segments};
use crate::percent::{sets, triplet_at, triplets};
use crate::text::invisible;
use crate::{Span, Splice};

const ESCAPE_BYTES: usize = "%20".len();

/// In a text fragment's directive, `-` and `,` are syntax and their escapes are text.
fn before_directive(link: &str) -> &str {
    let directive = link.find('#').and_then(|hash| Some(hash + link[hash..].find(":~:")?));
    &link[..directive.unwrap_or(link.len())]
}

/// Decoding just after a stray `%` could make a new escape.
fn follows_stray_percent(bytes: &[u8], at: usize) -> bool {
    (at.saturating_sub(2)..at).any(|before| bytes[before] == b'%')
}

/// Splices that give RFC 3986's normal form.
pub(super) fn normalise(text: &str, parts: &Parts, notes: &mut Vec<Note>) -> Vec<Splice> {
    let mut splices = Vec::new();
    // `README.md` passes for a host too.
    if parts.host == Some(parts.whole) {
        return splices;
    }
    // To the AWS CLI, the host of `file://myCA.crt` or `file://Certs/ca.crt` starts a relative path.
    let is_file = parts.has_scheme(text, &["file", "fileb"]);
    if is_file && parts.path.is_empty() {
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
    if !is_file
        && let Some(host) = parts.host.filter(|host| !host.of(text).contains('%') && !has_placeholder(host.of(text)))
    {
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

    let tidy = Splice::apply_all(text, &splices);
    vec![Splice::new(Span::whole(text), with_normal_escapes(&tidy, notes))]
}

/// `link` with unreserved characters decoded, and the other escapes in upper case.
fn with_normal_escapes(link: &str, notes: &mut Vec<Note>) -> String {
    let (mut needless, mut lower_case) = (0, 0);
    let mut splices = Vec::new();
    for (at, byte) in triplets(before_directive(link).as_bytes()) {
        let range = Span::sized(at, ESCAPE_BYTES);
        if sets::is_unreserved(byte) && !follows_stray_percent(link.as_bytes(), at) {
            needless += 1;
            splices.push(Splice::new(range, char::from(byte)));
        } else if range.of(link).bytes().any(|digit| digit.is_ascii_lowercase()) {
            lower_case += 1;
            splices.push(Splice::new(range, range.of(link).to_ascii_uppercase()));
        }
    }
    if needless > 0 {
        notes.push(Note::DecodedNeedless(needless));
    }
    if lower_case > 0 {
        notes.push(Note::UpperCasedEscapes(lower_case));
    }
    Splice::apply_all(link, &splices)
}

/// Decodes every escape whose character can be seen and has no meaning in a link.
pub(super) fn readable(text: &str, parts: &Parts, notes: &mut Vec<Note>) -> Vec<Splice> {
    let mut splices = if parts.is_verbatim() { Vec::new() } else { legible_escapes(text, parts) };
    if !splices.is_empty() {
        notes.push(Note::DecodedLegible(splices.len()));
    }
    splices.extend(host_in_unicode(text, parts, notes));
    splices
}

fn legible_escapes(text: &str, parts: &Parts) -> Vec<Splice> {
    let mut splices = Vec::new();
    let bytes = before_directive(&text[..parts.whole.end]).as_bytes();
    let mut at = parts.path.start;
    while at < bytes.len() {
        let run: Vec<u8> = (at..).step_by(ESCAPE_BYTES).map_while(|at| triplet_at(bytes, at)).collect();
        // In a run that is not all UTF-8, what looks like a character is part of another charset's.
        for (offset, character) in str::from_utf8(&run).unwrap_or_default().char_indices() {
            let start = at + ESCAPE_BYTES * offset;
            let would_join_escape = character.is_ascii() && follows_stray_percent(bytes, start);
            if is_legible(character) && !would_join_escape {
                splices.push(Splice::new(Span::sized(start, ESCAPE_BYTES * character.len_utf8()), character));
            }
        }
        at += (ESCAPE_BYTES * run.len()).max(1);
    }
    splices
}

/// A decoded dot could make a dot segment.
fn is_legible(character: char) -> bool {
    if character.is_ascii() {
        return sets::is_unreserved(character as u8) && character != '.';
    }
    let is_private_or_special = matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{fffd}'..='\u{ffff}');
    invisible::describe(character).is_none() && !character.is_whitespace() && !is_private_or_special
}

/// A host that could pass for another stays in Punycode.
fn host_in_unicode(text: &str, parts: &Parts, notes: &mut Vec<Note>) -> Option<Splice> {
    let range = parts.host?;
    let host = Host::of(&standard::parse_as(text, parts, None)?.ok()?)?;
    if !parts.special || host.unicode == host.ascii || range.of(text) == host.unicode {
        return None;
    }
    if deception(&host.unicode).is_some() {
        notes.push(Note::KeptPunycode);
        return None;
    }
    notes.push(Note::HostInUnicode(host.unicode.clone()));
    Some(Splice::new(range, host.unicode))
}
