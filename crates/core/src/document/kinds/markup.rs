//! HTML and XML: attributes, text, comments and scripts.

use serde::{Deserialize, Serialize};

use super::tag::{self, Attribute, TagStart};
use super::{remember, starts_with_mark};
use crate::document::extent::{Lead, names_host};
use crate::document::grammar::{Scanner, Walk};
use crate::document::running::Finder;
use crate::document::{Field, Holds, Listing};
use crate::text::{is_one_of, lines, starts_with_ignoring_case, until};
use crate::view::{Spelling, View, escapes};
use crate::{Span, Splice};

/// An anchor's words are its label if it ends within this many bytes.
const ANCHOR_REACH: usize = 4 << 10;
/// So many attributes are searched for the one that names a value.
const MOST_NEIGHBOURS: usize = 32;
const CDATA: &[u8] = b"<![CDATA[";
/// Attributes and elements that are one address.
const ADDRESSES: &[&str] = &[
    "href",
    "xlink:href",
    "src",
    "action",
    "formaction",
    "poster",
    "cite",
    "background",
    "loc",
    "image:loc",
    "link",
    "url",
    "uri",
    "guid",
];
/// Elements whose text is a value that something else names.
const SETTINGS: &[&str] = &["value", "string", "property", "entry", "param", "parameter", "setting", "textarea"];
/// These name a vocabulary, and must match letter for letter.
const IDENTIFIERS: &[&str] =
    &["xsi:schemaLocation", "schemaLocation", "targetNamespace", "namespace", "itemtype", "Algorithm"];

/// Reads HTML or XML. A token is a tag, a line of content, or a whole anchor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Markup {
    inside: Inside,
    /// The one that the last tag opened.
    element: String,
    /// What its `name` attribute, or a `<name>` or `<key>` just before it, calls its text.
    given_name: String,
    /// The words of the anchor that is being read.
    label: Option<String>,
    /// That anchor leads to a link.
    has_target: bool,
}

/// What the content that comes next stands in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Inside {
    #[default]
    Text,
    Comment,
    CData,
    Script,
    Style,
    /// A value in these quotes that was too long, and was cut between two words.
    Value(u8),
}

/// One token of HTML or XML.
pub enum Token {
    Marks,
    Tag,
    /// From `<a …>` up to its end tag.
    Anchor,
    Declaration,
    Content(Inside),
}

/// Whether `line` starts with a tag, a comment or a declaration.
pub fn starts(line: &[u8]) -> bool {
    match line.trim_ascii_start() {
        [b'<', b'!', ..] | [b'<', b'?', b'x' | b'X', ..] => true,
        tag @ [b'<', _, ..] => !matches!(tag::read(tag), TagStart::NoTag),
        _ => false,
    }
}

enum AnchorEnd {
    /// So many bytes, its end tag included.
    After(usize),
    NotYet,
    /// It is left open, or holds more than words and tags.
    None,
}

/// `rest` follows an anchor's opening tag.
fn anchor_end(rest: &[u8]) -> AnchorEnd {
    const END: &[u8] = b"</a>";
    const INTERRUPTIONS: [&[u8]; 5] = [b"<a ", b"<a>", b"<!", b"<script", b"<style"];
    let reach = &rest[..rest.len().min(ANCHOR_REACH)];
    for at in memchr::memchr_iter(b'<', reach) {
        if starts_with_mark(&reach[at..], END) {
            return AnchorEnd::After(at + END.len());
        }
        if INTERRUPTIONS.iter().any(|mark| starts_with_mark(&reach[at..], mark)) {
            return AnchorEnd::None;
        }
    }
    if reach.len() < ANCHOR_REACH { AnchorEnd::NotYet } else { AnchorEnd::None }
}

impl Markup {
    /// Up to what ends the comment, script or text, or else to the end of the line.
    fn content(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, Token)> {
        let inside = self.inside;
        let mark: &[u8] = match inside {
            Inside::Text => b"<",
            Inside::Comment => b"-->",
            Inside::CData => b"]]>",
            Inside::Script => b"</script",
            Inside::Style => b"</style",
            Inside::Value(quote) => &[quote],
        };
        // A `<` that starts no tag is text.
        let from = usize::from(inside == Inside::Text && rest[0] == b'<');
        let is_end = |&at: &usize| rest[at] != mark[0] || starts_with_mark(&rest[at..], mark);
        let end = memchr::memchr3_iter(mark[0], b'\n', b'\r', &rest[from..]).map(|len| from + len).find(is_end);
        let len = match end {
            None if is_last => rest.len(),
            None => return None,
            Some(end) if rest[end] != mark[0] => lines::first(rest, true)?.1,
            Some(0) => {
                self.inside = Inside::Text;
                return Some((mark.len(), Token::Marks));
            }
            Some(end) => end,
        };
        if is_one_of(&self.element, &["name", "key"]) {
            remember(&mut self.given_name, rest[..len].trim_ascii());
        }
        Some((len, Token::Content(inside)))
    }

    /// The token for the tag of `len` bytes that `rest` starts with. An anchor is taken whole, for its label.
    fn tag(&mut self, rest: &[u8], len: usize, is_last: bool) -> Option<(usize, Token)> {
        let name = tag::name(rest);
        let is_opening = !rest.starts_with(b"</") && !rest[..len].ends_with(b"/>");
        if !is_opening && is_one_of(&self.element, SETTINGS) {
            self.given_name.clear();
        }
        let name = if is_opening { &rest[name.start..name.end] } else { &[] };
        if name.eq_ignore_ascii_case(b"a") && self.label.is_none() {
            match anchor_end(&rest[len..]) {
                AnchorEnd::After(content) => {
                    self.element.clear();
                    return Some((len + content, Token::Anchor));
                }
                AnchorEnd::NotYet if !is_last => return None,
                _ => {}
            }
        }
        remember(&mut self.element, name);
        if is_opening {
            self.note_given_name(&rest[..len]);
        }
        if name.eq_ignore_ascii_case(b"script") {
            self.inside = Inside::Script;
        } else if name.eq_ignore_ascii_case(b"style") {
            self.inside = Inside::Style;
        }
        Some((len, Token::Tag))
    }

    /// An element is named by its own `name` or `key`. A `<value>` or `<string>` without one keeps the name before it.
    fn note_given_name(&mut self, opening_tag: &[u8]) {
        let bytes = |range: Span| &opening_tag[range.start..range.end];
        let mut attributes = tag::attributes(opening_tag).take(MOST_NEIGHBOURS);
        if let Some(naming) = attributes.find(|attribute| matches!(bytes(attribute.name), b"name" | b"key")) {
            remember(&mut self.given_name, bytes(naming.value));
        } else if !is_one_of(&self.element, &["value", "string"]) {
            self.given_name.clear();
        }
    }

    fn visit_tag(&self, tag: Span, walk: &mut Walk) {
        let mut done = tag.start;
        for attribute in tag::attributes(tag.of(walk.text()).as_bytes()) {
            if attribute.value.start > attribute.name.end {
                visit_bare_words(Span::new(done, tag.start + attribute.name.start), walk);
                self.visit_attribute(attribute, tag, walk);
                done = tag.start + attribute.value.end;
            }
        }
        visit_bare_words(Span::new(done, tag.end), walk);
    }

    fn visit_attribute(&self, attribute: Attribute, tag: Span, walk: &mut Walk) {
        let typed = tag.of(walk.text());
        let place = attribute.name.of(typed);
        let holds = attribute_holds(place);
        let given_name = if is_one_of(place, &["value", "content"]) { name_in(typed) } else { "" };
        let value = walk.view.unescaped(attribute.value.shifted(tag.start), escapes::ENTITY, Spelling::Markup);
        let changes = if holds == Holds::Value(Lead::Address) { as_browsers_start(value.text()) } else { Vec::new() };
        let changed = (!changes.is_empty()).then(|| value.with(changes.iter().collect()));
        let view = changed.as_ref().unwrap_or(&value);
        let label = if place.eq_ignore_ascii_case("href") { self.label.as_deref().unwrap_or_default() } else { "" };
        walk.field(Field { place, given_name, label, ..Field::new(view, holds) });
    }

    fn visit_content(&self, inside: Inside, range: Span, walk: &mut Walk) {
        let view = match inside {
            Inside::Text | Inside::Value(_) => walk.view.unescaped(range, escapes::ENTITY, Spelling::Markup),
            _ => walk.view.part(range, Spelling::Verbatim),
        };
        let holds = match inside {
            Inside::Text | Inside::CData if is_one_of(&self.element, ADDRESSES) => Holds::Value(Lead::Address),
            _ => Holds::Text(Finder::PROSE),
        };
        let place = if inside == Inside::Comment { "" } else { &self.element };
        let given_name = if is_one_of(place, SETTINGS) { &self.given_name } else { "" };
        // An anchor's words may spell a link, but it is not where the anchor leads.
        let listing = if self.has_target { Listing::Aside } else { Listing::Listed };
        walk.field(Field { place, given_name, listing, ..Field::new(&view, holds) });
    }
}

/// A tag's words outside its attributes' values. Text between angle brackets, such as a token, reads as those.
fn visit_bare_words(range: Span, walk: &mut Walk) {
    const LONGEST_ORDINARY: usize = 16;
    if range.len() > LONGEST_ORDINARY {
        walk.plain(range, Holds::NoLink);
    }
}

fn attribute_holds(name: &str) -> Holds {
    if starts_with_ignoring_case(name, "xmlns") || is_one_of(name, IDENTIFIERS) {
        Holds::NoLink
    } else if is_one_of(name, ADDRESSES) {
        Holds::Value(Lead::Address)
    } else if is_one_of(name, &["srcset", "imagesrcset", "ping"]) {
        Holds::Text(Finder::SETTLED_VALUE)
    } else {
        Holds::Value(Lead::String)
    }
}

/// Browsers drop tabs and line breaks from an address, and take `\` for `/`. Before its host, those would hide that.
fn as_browsers_start(address: &str) -> Vec<Splice> {
    let start = address.len() - address.trim_ascii_start().len();
    if let [b'\\', b'/' | b'\\', ..] | [b'/', b'\\', ..] = address.as_bytes()[start..] {
        return vec![Splice::new(Span::sized(start, "//".len()), "//")];
    }
    let scheme = &address[start..until(address, start, b":.?# ")];
    let Some(rest) = address[start + scheme.len()..].strip_prefix(':') else { return Vec::new() };
    let end = address.len() - rest.trim_start_matches(['/', '\\', '\t', '\r', '\n']).len();
    let breaks = (start..end).filter(|&at| matches!(address.as_bytes()[at], b'\t' | b'\r' | b'\n'));
    breaks.map(|at| Splice::remove(Span::sized(at, 1))).collect()
}

/// The value of a tag's `name` or `key`, or else nothing.
fn name_in(tag: &str) -> &str {
    let mut attributes = tag::attributes(tag.as_bytes()).take(MOST_NEIGHBOURS);
    let naming = attributes.find(|attribute| is_one_of(attribute.name.of(tag), &["name", "key"]));
    naming.map_or("", |naming| naming.value.of(tag))
}

/// Whether an anchor's `href` is a whole link.
fn has_target(anchor: &str) -> bool {
    let TagStart::Tag(len) = tag::read(anchor.as_bytes()) else { return false };
    tag::attributes(&anchor.as_bytes()[..len]).any(|Attribute { name, value, .. }| {
        let address = value.of(anchor);
        name.of(anchor).eq_ignore_ascii_case("href") && (crate::link::is_whole_link(address) || names_host(address))
    })
}

/// The words that an anchor shows.
fn label(anchor: &str) -> String {
    let after_tags = anchor.split('<').filter_map(|piece| Some(piece.rsplit_once('>')?.1));
    let text: String = after_tags.collect();
    let written = View::of(&text);
    let view = written.unescaped(Span::whole(&text), escapes::ENTITY, Spelling::Markup);
    view.text().split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Scanner for Markup {
    type Token = Token;

    fn next(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, Token)> {
        if self.inside != Inside::Text || rest[0] != b'<' {
            return self.content(rest, is_last);
        }
        for (mark, inside) in [(&b"<!--"[..], Inside::Comment), (CDATA, Inside::CData)] {
            if rest.starts_with(mark) {
                self.inside = inside;
                return Some((mark.len(), Token::Marks));
            }
        }
        let start = match rest {
            [_, b'!', ..] | [_, b'?', b'x' | b'X', ..] => match memchr::memchr(b'>', rest) {
                Some(end) => return Some((end + 1, Token::Declaration)),
                None => TagStart::Open(None),
            },
            [_, b'?'] => TagStart::Open(None),
            _ => tag::read(rest),
        };
        match start {
            TagStart::Tag(len) => self.tag(rest, len, is_last),
            TagStart::NoTag => self.content(rest, is_last),
            TagStart::Open(_) if !is_last => None,
            TagStart::Open(quote) => {
                self.inside = quote.map_or(Inside::Text, Inside::Value);
                Some((rest.len(), Token::Content(Inside::Text)))
            }
        }
    }

    fn visit(&self, token: Token, range: Span, walk: &mut Walk) {
        let typed = range.of(walk.text());
        match token {
            Token::Marks => {}
            Token::Declaration => walk.plain(range, Holds::NoLink),
            Token::Content(inside) => self.visit_content(inside, range, walk),
            Token::Anchor => {
                let mut anchor = Self { label: Some(label(typed)), has_target: has_target(typed), ..Self::default() };
                walk.read(&mut anchor, range);
            }
            Token::Tag => self.visit_tag(range, walk),
        }
    }
}
