//! One tag of HTML or XML.

use crate::Span;

pub enum Read {
    /// It has this length.
    Tag(usize),
    /// The `<` is text.
    NoTag,
    /// It goes on past the end, perhaps inside these quotes.
    Open(Option<u8>),
}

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

pub fn attributes(tag: &[u8]) -> impl Iterator<Item = Attribute> {
    let is_blank = |byte: u8| byte.is_ascii_whitespace();
    let mut at = name(tag).end;
    std::iter::from_fn(move || {
        let start = skip(tag, at, |byte| is_blank(byte) || byte == b'/');
        if tag.get(start).is_none_or(|&byte| byte == b'>') {
            return None;
        }
        let name = Span::new(start, skip(tag, start + 1, |byte| !is_blank(byte) && !matches!(byte, b'=' | b'>')));
        let equals = skip(tag, name.end, is_blank);
        let mut attribute = Attribute { name, value: Span::sized(name.end, 0), quote: None, end: name.end };
        if tag.get(equals) == Some(&b'=') {
            let start = skip(tag, equals + 1, is_blank);
            attribute.quote = tag.get(start).copied().filter(|byte| matches!(byte, b'"' | b'\''));
            attribute.value = match attribute.quote {
                Some(quote) => Span::new(
                    start + 1,
                    memchr::memchr(quote, &tag[start + 1..]).map_or(tag.len(), |len| start + 1 + len),
                ),
                None => Span::new(start, skip(tag, start, |byte| !is_blank(byte) && byte != b'>')),
            };
            attribute.end = tag.len().min(attribute.value.end + usize::from(attribute.quote.is_some()));
        }
        at = attribute.end;
        Some(attribute)
    })
}

/// What `rest`, which starts with `<`, starts with.
pub fn read(rest: &[u8]) -> Read {
    let name = name(rest);
    let Some(after) = rest.get(name.end) else { return Read::Open(None) };
    let is_name = rest[name.start].is_ascii_alphabetic() && rest[name.end - 1] != b':';
    if !is_name || !(after.is_ascii_whitespace() || matches!(after, b'/' | b'>')) {
        return Read::NoTag;
    }
    let mut end = name.end;
    for attribute in attributes(rest) {
        // In `a<b, see https://…` a comparison is followed by prose.
        let name = &rest[attribute.name.start..attribute.name.end];
        if name.contains(&b'<') || name.windows(3).any(|marks| marks == b"://") {
            return Read::NoTag;
        }
        if attribute.value.end == rest.len() {
            return Read::Open(attribute.quote);
        }
        end = attribute.end;
    }
    memchr::memchr(b'>', &rest[end..]).map_or(Read::Open(None), |len| Read::Tag(end + len + 1))
}
