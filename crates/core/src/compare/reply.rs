//! Sets a signed link against the canonical request in a store's `SignatureDoesNotMatch` reply.

use std::collections::HashSet;

use super::item::Item;
use super::rows::Comparer;
use super::{Comparison, Verdict};
use crate::document::{ReadingOptions, passages};
use crate::inspect::signed::{Sent, canonical_pair, v4::Signed};
use crate::inspect::{inspect, inspect_found};
use crate::percent::triplet_at;
use crate::report::{Context, Inspection};
use crate::text::quote;

/// The lines that start a canonical request. Its headers follow.
const FIRST_LINES: [&str; 3] = ["method", "path", "query"];
const LAST_LINES: [&str; 2] = ["list of signed headers", "body's hash"];
const HEX: u32 = 16;

/// Whether `text` is a reply that [`super::compare`] reads as what the server signed.
pub fn is_signature_reply(text: &str) -> bool {
    canonical_request(text).is_some()
}

/// `None` unless one text is such a reply, and the other a V4 link or a request for one.
pub(super) fn compare(texts: [&str; 2]) -> Option<Comparison> {
    let (reply_side, theirs) = match texts.map(canonical_request) {
        [Some(theirs), None] => (0, theirs),
        [None, Some(theirs)] => (1, theirs),
        _ => return None,
    };
    let inspection = inspect_first(texts[1 - reply_side].trim());
    let mut sent = Sent::of(&inspection)?;
    let their_lines: Vec<&str> = theirs.split('\n').collect();
    // A link alone says nothing of its method and its headers, so there the server is believed.
    if sent.method.is_none() {
        sent.method = Some(their_lines[0]);
        let headers = their_lines.iter().skip(FIRST_LINES.len()).map_while(|line| line.split_once(':'));
        sent.more_headers = headers.filter(|(name, _)| *name != "host").collect();
    }
    let ours = Signed::of(&sent)?.canonical_request();
    let our_lines: Vec<&str> = ours.split('\n').collect();

    let mut comparer = Comparer::new();
    let mut lines = [&our_lines; 2];
    lines[reply_side] = &their_lines;
    let [named_a, named_b] = lines.map(|lines| named(lines));
    let mut names: Vec<&str> = named_a.iter().map(|(name, _)| *name).collect();
    names.extend(named_b.iter().map(|(name, _)| *name).filter(|name| line_named(&named_a, name).is_none()));
    for name in names {
        let sides = [&named_a, &named_b].map(|named| line_named(named, name).map(|line| Item::meaning(line, line)));
        comparer.row(name, false, sides);
    }
    let (verdict, summary) = match first_difference(&ours, &theirs) {
        Some(at) => (Verdict::Different, difference(&ours, &theirs, at)),
        None => (Verdict::Identical, agreement(&sent, &their_lines)),
    };
    Some(comparer.finish(verdict, summary))
}

fn inspect_first(text: &str) -> Inspection {
    let context = Context::default();
    let (_, passages) =
        passages(text.as_bytes(), ReadingOptions { is_whole: true, ..ReadingOptions::default() }).unwrap_or_default();
    let mut first = None;
    for passage in &passages {
        passage.each_link(&mut |found| {
            first.get_or_insert_with(|| inspect_found(found, &context));
        });
    }
    first.unwrap_or_else(|| inspect(text, &context))
}

/// S3 gives the text in hex too, which survives a copy from a browser that joins the lines.
fn canonical_request(reply: &str) -> Option<String> {
    /// More lines than a server takes headers.
    const MOST_LINES: usize = 200;
    let text = match element(reply, "CanonicalRequestBytes").and_then(from_hex) {
        Some(text) => text,
        None => {
            let typed = element(reply, "CanonicalRequest")?;
            // A browser shows the text with its `&` bare.
            quick_xml::escape::unescape(typed).unwrap_or(typed.into()).replace("\r\n", "\n")
        }
    };
    (FIRST_LINES.len() + LAST_LINES.len()..MOST_LINES).contains(&text.lines().count()).then_some(text)
}

fn element<'a>(xml: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = xml.split_once(&format!("<{name}>"))?;
    Some(rest.split_once(&format!("</{name}>"))?.0.trim())
}

fn from_hex(pairs: &str) -> Option<String> {
    let bytes = pairs.split_ascii_whitespace().map(|pair| u8::from_str_radix(pair, HEX).ok());
    bytes.collect::<Option<Vec<u8>>>().map(String::from_utf8_lossy_owned)
}

fn name_of<'a>(lines: &[&'a str], index: usize) -> &'a str {
    if let Some(name) = FIRST_LINES.get(index) {
        return name;
    }
    match (index + LAST_LINES.len()).checked_sub(lines.len()) {
        Some(last) => LAST_LINES[last],
        None => lines[index].split_once(':').map_or("end of the headers", |(name, _)| name),
    }
}

fn named<'a>(lines: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    let filled = lines.iter().enumerate().filter(|(_, line)| !line.is_empty());
    filled.map(|(index, line)| (name_of(lines, index), *line)).collect()
}

fn line_named<'a>(lines: &[(&str, &'a str)], name: &str) -> Option<&'a str> {
    lines.iter().find(|(other, _)| *other == name).map(|(_, line)| *line)
}

fn first_difference(a: &str, b: &str) -> Option<usize> {
    (a != b).then(|| a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count())
}

/// The escape or the character that holds the byte at `at`.
fn unit_at(text: &str, at: usize) -> String {
    const ESCAPE_BYTES: usize = 3;
    let mut starts = at.saturating_sub(ESCAPE_BYTES - 1)..=at;
    if let Some(start) = starts.find(|&start| start < text.len() && triplet_at(text.as_bytes(), start).is_some()) {
        return quote(&text[start..start + ESCAPE_BYTES]);
    }
    match text[text.floor_char_boundary(at)..].chars().next() {
        None | Some('\n') => "nothing more".to_owned(),
        Some(character) => quote(&character.to_string()),
    }
}

fn difference(ours: &str, theirs: &str, at: usize) -> String {
    let lines: Vec<&str> = ours.split('\n').collect();
    let line = ours.bytes().take(at).filter(|&byte| byte == b'\n').count();
    format!(
        "The canonical requests first differ at byte {}, on line {} ({}): the link gives {}, and the server has {}.",
        at + 1,
        line + 1,
        quote(name_of(&lines, line)),
        unit_at(ours, at),
        unit_at(theirs, at)
    )
}

/// The server read the link rightly, so the signer made another text. Most often that is the link's own spelling.
fn agreement(sent: &Sent, lines: &[&str]) -> String {
    let start = format!("The server's canonical request matches the link, sent as {}.", quote(lines[0]));
    match respelling(sent, lines[1], lines[2]) {
        Some(respelling) => {
            format!("{start} {respelling}: if the link was signed as it is written, the signature is wrong.")
        }
        None => format!("{start} So it was signed with another key, method or header, or changed after signing."),
    }
}

/// The first place where the link is not spelled as it is signed.
fn respelling(sent: &Sent, path: &str, query: &str) -> Option<String> {
    let words = |place: &str, typed: &str, signed: &str| {
        let at = first_difference(typed, signed)?;
        let (typed, signed) = (unit_at(typed, at), unit_at(signed, at));
        Some(format!("But at byte {} of {place}, the link has {typed} where the server signs {signed}", at + 1))
    };
    if let Some(words) = words("the path", &sent.path, path) {
        return Some(words);
    }
    let signed: HashSet<&str> = query.split('&').collect();
    sent.query.split('&').filter(|typed| !signed.contains(typed)).find_map(|typed| {
        let canonical = canonical_pair(typed);
        let name = typed.split('=').next().unwrap_or_default();
        // The signature itself is not signed.
        if signed.contains(canonical.as_str()) {
            words(&format!("the pair {}", quote(name)), typed, &canonical)
        } else {
            None
        }
    })
}
