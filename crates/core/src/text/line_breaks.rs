//! A browser's text area turns every line break into LF. These keep the text as it was pasted.

use crate::{Span, Splice};

/// How a text's lines end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineBreaks {
    Lf,
    CrLf,
    Mixed,
}

impl LineBreaks {
    /// Those of `text`, or `None` if it is a single line.
    pub fn of(text: &str) -> Option<Self> {
        let count = |byte| text.bytes().filter(|&other| other == byte).count();
        let pairs = text.as_bytes().windows(2).filter(|pair| pair == b"\r\n").count();
        match (count(b'\r'), count(b'\n')) {
            (0, 0) => None,
            (0, _) => Some(Self::Lf),
            counts if counts == (pairs, pairs) => Some(Self::CrLf),
            _ => Some(Self::Mixed),
        }
    }

    /// `text` with these line breaks. Mixed ones leave it as it is.
    pub fn convert(self, text: &str) -> String {
        match self {
            Self::Lf => as_shown(text),
            Self::CrLf => as_shown(text).replace('\n', "\r\n"),
            Self::Mixed => text.to_owned(),
        }
    }
}

/// What a text area holds when it is given `text`.
pub fn as_shown(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// `text` after the user changed a text area that showed it to `shown`. `pasted` is what the clipboard held.
pub fn follow(text: &str, shown: &str, pasted: Option<&str>) -> String {
    let restore = |part: &str| LineBreaks::of(text).unwrap_or(LineBreaks::Lf).convert(part);
    let mut result = if text.contains('\r') {
        let change = Splice::between(&as_shown(text), shown);
        Splice::new(unshown(text, change.range), restore(&change.text)).apply(text)
    } else {
        shown.to_owned()
    };
    if let Some(pasted) = pasted
        && let Some(range) = pasted_range(text, shown, pasted)
    {
        result = Splice::new(unshown(&result, range), pasted).apply(&result);
    }
    // A lone CR that comes to stand before an LF would swallow a line.
    if as_shown(&result) == shown { result } else { restore(shown) }
}

/// Where `pasted` stands in `shown`, if it has line breaks to put back.
fn pasted_range(text: &str, shown: &str, pasted: &str) -> Option<Span> {
    if !pasted.contains(['\r', '\n']) {
        return None;
    }
    let pasted = as_shown(pasted);
    let first_change = Splice::between(&as_shown(text), shown).range.start;
    let start = shown[..shown.ceil_char_boundary(first_change + pasted.len())].rfind(&pasted)?;
    Some(Span::sized(start, pasted.len()))
}

/// The range of `text` that a range of its shown form stands for.
fn unshown(text: &str, shown: Span) -> Span {
    let bytes = text.as_bytes();
    let step = |at: usize| (at + if bytes[at..].starts_with(b"\r\n") { 2 } else { 1 }).min(bytes.len());
    let start = (0..shown.start).fold(0, |at, _| step(at));
    Span::new(start, (0..shown.len()).fold(start, |at, _| step(at)))
}

/// Where a byte offset of `text` lies in the text area, which counts UTF-16 units.
pub fn shown_offset(text: &str, offset: usize) -> usize {
    as_shown(&text[..text.floor_char_boundary(offset)]).encode_utf16().count()
}

/// The reverse of [`shown_offset`].
pub fn offset_of_shown(text: &str, units: usize) -> usize {
    let mut counted = 0;
    for (at, character) in text.char_indices() {
        if character == '\n' && text[..at].ends_with('\r') {
            continue;
        }
        if counted >= units {
            return at;
        }
        counted += character.len_utf16();
    }
    text.len()
}
