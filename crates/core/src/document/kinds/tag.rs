//! One tag of HTML or XML.

use crate::Span;

/// What a `<` turns out to start.
pub enum TagStart {
    /// It has this length.
    Tag(usize),
    /// The `<` is text.
    NoTag,
    /// It goes on past the end, perhaps inside these quotes.
    Open(Option<u8>),
}

/// One attribute. Its ranges count from the tag's `<`.
#[derive(Clone, Copy)]
pub struct Attribute {
    pub name: Span,
    /// Without its quotes. Empty if it has none.
    pub value: Span,
    pub quote: Option<u8>,
    end: usize,
}

fn skip(bytes: &[u8], from: usize, is_skipped: impl Fn(u8) -> bool) -> usize {
    from + bytes[from..].iter().take_while(|&&byte| is_skipped(byte)).count()
}

/// The element's name, in a tag that opens or closes it.
pub fn name(tag: &[u8]) -> Span {
    let start = if tag.starts_with(b"</") { 2 } else { 1 };
    Span::new(start, skip(tag, start, |byte| byte.is_ascii_alphanumeric() || b":_-.".contains(&byte)))
}

/// The attributes of the tag that `tag` starts with, as far as it goes.
pub fn attributes(tag: &[u8]) -> impl Iterator<Item = Attribute> {
    let mut at = name(tag).end;
    std::iter::from_fn(move || {
        let attribute = next_attribute(tag, at)?;
        at = attribute.end;
        Some(attribute)
    })
}

fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace()
}

fn next_attribute(tag: &[u8], from: usize) -> Option<Attribute> {
    let start = skip(tag, from, |byte| is_blank(byte) || byte == b'/');
    if *tag.get(start)? == b'>' {
        return None;
    }
    let name = Span::new(start, skip(tag, start + 1, |byte| !is_blank(byte) && !matches!(byte, b'=' | b'>')));
    let equals = skip(tag, name.end, is_blank);
    if tag.get(equals) != Some(&b'=') {
        return Some(Attribute { name, value: Span::sized(name.end, 0), quote: None, end: name.end });
    }
    let start = skip(tag, equals + 1, is_blank);
    if let Some(&quote @ (b'"' | b'\'')) = tag.get(start) {
        let closing = memchr::memchr(quote, &tag[start + 1..]).map_or(tag.len(), |len| start + 1 + len);
        let value = Span::new(start + 1, closing);
        return Some(Attribute { name, value, quote: Some(quote), end: tag.len().min(closing + 1) });
    }
    let value = Span::new(start, skip(tag, start, |byte| !is_blank(byte) && byte != b'>'));
    Some(Attribute { name, value, quote: None, end: value.end })
}

/// Tells what the `<` at the start of `rest` starts.
pub fn read(rest: &[u8]) -> TagStart {
    let name = name(rest);
    let Some(after) = rest.get(name.end) else { return TagStart::Open(None) };
    let is_name = rest[name.start].is_ascii_alphabetic() && rest[name.end - 1] != b':';
    if !is_name || !(after.is_ascii_whitespace() || matches!(after, b'/' | b'>')) {
        return TagStart::NoTag;
    }
    let mut end = name.end;
    for attribute in attributes(rest) {
        // In `a<b, see https://…` a comparison is followed by prose.
        let name = &rest[attribute.name.start..attribute.name.end];
        if name.contains(&b'<') || name.windows("://".len()).any(|marks| marks == b"://") {
            return TagStart::NoTag;
        }
        if attribute.value.end == rest.len() {
            return TagStart::Open(attribute.quote);
        }
        end = attribute.end;
    }
    memchr::memchr(b'>', &rest[end..]).map_or(TagStart::Open(None), |len| TagStart::Tag(end + len + 1))
}
