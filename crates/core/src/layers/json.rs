//! JSON, handled as tokens and never as values, so that numbers, key order and repeated keys stay as they were.

use super::{Excess, Format, Holds, Layer, LayerKind, Room, Value};
use crate::{Span, Splice, limits};

pub(super) const FORMAT: Format =
    Format { kind: LayerKind { name: "json", label: "JSON" }, read, holds: Holds::Json, pack: Some(respaced), starts: &["{", "["], findings: &[] };

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    is_container(value.text).then(|| Ok(Layer::new(FORMAT.kind, value.step.clone(), value.text)))
}

/// Whether `text` is a valid object or array, and more than `{}` or `[]`.
pub(crate) fn is_container(text: &str) -> bool {
    let text = text.trim_ascii();
    text.starts_with(['{', '[']) && text.len() > "{}".len() && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// The tokens of valid JSON.
pub(crate) fn tokens(json: &str) -> impl Iterator<Item = Span> {
    let bytes = json.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        at += bytes[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        let start = at;
        let first = *bytes.get(at)?;
        at += 1;
        if first == b'"' {
            while at < bytes.len() && bytes[at] != b'"' {
                at += if bytes[at] == b'\\' { 2 } else { 1 };
            }
            at = bytes.len().min(at + 1);
        } else if !b"{}[]:,".contains(&first) {
            at += bytes[at..].iter().take_while(|byte| !b",]} \t\r\n".contains(byte)).count();
        }
        Some(Span::new(start, at))
    })
}

/// What is wrong with `text`, unless it is an object or an array.
pub(crate) fn check(text: &str) -> Result<(), String> {
    serde_json::from_str::<serde::de::IgnoredAny>(text).map_err(|error| error.to_string())?;
    if text.trim_ascii_start().starts_with(['{', '[']) { Ok(()) } else { Err("expected `{` or `[`".to_owned()) }
}

/// A string's text, or any other value as it is written.
pub(crate) fn plain(value: &str) -> String {
    serde_json::from_str(value).unwrap_or_else(|_| value.to_owned())
}

/// The white space between tokens.
#[derive(Clone, Copy)]
struct Spacing<'a> {
    after_colon: &'a str,
    after_comma: &'a str,
    /// The line break and one level of indentation, if each value has a line.
    lines: Option<(&'a str, &'a str)>,
}

impl<'a> Spacing<'a> {
    const INDENTED: Self = Self { after_colon: " ", after_comma: "", lines: Some(("\n", "  ")) };

    fn of(json: &'a str) -> Self {
        let gap_after = |marks: &[&str]| {
            let rest = &json[tokens(json).find(|token| marks.contains(&token.of(json)))?.end..];
            Some(&rest[..rest.len() - rest.trim_ascii_start().len()])
        };
        let (first, after_colon) = (gap_after(&["{", "["]).unwrap_or_default(), gap_after(&[":"]));
        let after_comma = gap_after(&[","]).or(after_colon).unwrap_or_default();
        let lines = first.rfind('\n').map(|at| first.split_at(at + 1));
        Self { after_colon: after_colon.unwrap_or_default(), after_comma, lines }
    }

    /// Valid JSON with this spacing, if that fits.
    fn lay_out(self, json: &str, room: &mut Room) -> Result<String, Excess> {
        let mut laid_out = String::new();
        let mut depth = 0;
        let mut previous = "";
        for token in tokens(json).map(|span| span.of(json)) {
            let (opened, closes) = (matches!(previous, "{" | "["), matches!(token, "}" | "]"));
            depth = depth + usize::from(opened) - usize::from(closes);
            if depth > limits::JSON_DEPTH {
                return Err(Excess::Depth);
            }
            match self.lines {
                Some((line_break, level)) if previous == "," || opened != closes => {
                    laid_out += line_break;
                    laid_out.extend(std::iter::repeat_n(level, depth));
                }
                _ if previous == "," => laid_out += self.after_comma,
                _ if previous == ":" => laid_out += self.after_colon,
                _ => {}
            }
            laid_out += token;
            room.fits(laid_out.len())?;
            previous = token;
        }
        Ok(laid_out)
    }
}

/// Valid JSON with a line for each value, if that fits in `room`.
pub(crate) fn indent(json: &str, room: &mut Room) -> Result<String, Excess> {
    Spacing::INDENTED.lay_out(json, room)
}

/// The tokens of `changed`, spaced as `typed` is. Both must be valid.
pub(crate) fn respaced(typed: &str, changed: &str) -> String {
    if tokens(typed).count() == tokens(changed).count() {
        let splices = tokens(typed).zip(tokens(changed)).map(|(old, new)| Splice::new(old, new.of(changed)));
        return Splice::apply_all(typed, &splices.collect::<Vec<_>>());
    }
    let laid_out = Spacing::of(typed).lay_out(changed, &mut Room::new(limits::INFLATED_BYTES));
    let inner = Span::within(typed, typed.trim_ascii());
    Splice::new(inner, laid_out.unwrap_or_else(|_| changed.to_owned())).apply(typed)
}

/// One of an object's own members, or one of an array's items with its index for a name.
pub(crate) struct Member {
    pub name: String,
    pub whole: Span,
    pub value: Span,
}

/// For a valid object or array.
pub(crate) fn members(json: &str) -> Vec<Member> {
    let (mut members, mut depth) = (Vec::new(), 0);
    // The key, if there is one, and the value so far.
    let (mut key, mut value): (Option<Span>, Option<Span>) = (None, None);
    for token in tokens(json) {
        let mark = token.of(json);
        let is_own = depth == 1;
        depth = depth + usize::from(matches!(mark, "{" | "[")) - usize::from(matches!(mark, "}" | "]"));
        match mark {
            ":" if is_own => key = value.take(),
            "," | "}" | "]" if is_own => members.extend(value.take().map(|value| {
                let name = key.and_then(|key| serde_json::from_str(key.of(json)).ok());
                let whole = Span::new(key.unwrap_or(value).start, value.end);
                Member { name: name.unwrap_or(members.len().to_string()), whole, value }
            })),
            _ if is_own || value.is_some() => value = Some(Span::new(value.unwrap_or(token).start, token.end)),
            _ => {}
        }
    }
    members
}

/// A string, number or literal, with the key that it stands under.
pub(crate) struct Scalar {
    pub key: String,
    pub value: String,
    pub range: Span,
}

/// Every scalar of valid JSON, at any depth. An array's items stand under the array's key.
pub(crate) fn scalars(json: &str) -> impl Iterator<Item = Scalar> {
    let mut tokens = tokens(json).peekable();
    let mut key = String::new();
    let mut outer_keys = Vec::new();
    // The key is copied for each item of an array, so a huge one must not be.
    const MOST_KEY_BYTES: usize = 100;
    let shortened = |key: &str| key[..key.floor_char_boundary(MOST_KEY_BYTES)].to_owned();
    std::iter::from_fn(move || {
        loop {
            let range = tokens.next()?;
            let token = range.of(json);
            match token {
                "{" => outer_keys.push(std::mem::take(&mut key)),
                "}" => key = outer_keys.pop().unwrap_or_default(),
                "[" | "]" | "," | ":" => {}
                _ if tokens.peek().is_some_and(|next| next.of(json) == ":") => key = shortened(&plain(token)),
                _ => return Some(Scalar { key: key.clone(), value: plain(token), range }),
            }
        }
    })
}

