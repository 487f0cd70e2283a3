//! A Kubernetes `Secret`, in YAML or JSON. Each value of its data is a secret, whatever its key.

use serde::{Deserialize, Serialize};

use super::remember;
use crate::Span;
use crate::document::field::MarkedSecret;
use crate::text::base64::base64_bytes;
use crate::text::{find, is_binary_control};

/// What the members so far say of an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Resource {
    #[default]
    Other,
    /// Its `apiVersion` is a Secret's, and its `kind` is still to come. `kubectl` prints that below the data.
    Undeclared,
    Secret,
    OfOtherKind,
}

impl Resource {
    pub fn note_member(&mut self, key: &[u8], value: &[u8]) {
        match (key, value) {
            (b"kind", b"Secret") => *self = Self::Secret,
            (b"kind", _) => *self = Self::OfOtherKind,
            (b"apiVersion", b"v1") if *self == Self::Other => *self = Self::Undeclared,
            _ => {}
        }
    }

    /// Whether a `value` in the map that is its member `key` is a secret.
    pub fn is_secret(self, key: &str, value: &str) -> bool {
        match (self, key) {
            (Self::Secret, "data" | "stringData") | (Self::Undeclared, "stringData") => true,
            (Self::Undeclared, "data") => is_packed(value),
            _ => false,
        }
    }
}

/// A Secret's data is Base64, and a ConfigMap's is not. But a word such as `info` has only Base64's digits too.
fn is_packed(value: &str) -> bool {
    const DIGITS_IN_GROUP: usize = 4;
    const SHORTEST_KEY: usize = 16;
    let Some(bytes) = base64_bytes(value) else { return false };
    let is_text = str::from_utf8(&bytes).is_ok_and(|text| !text.bytes().any(is_binary_control));
    let has_both_cases = value.contains(char::is_uppercase) && value.contains(char::is_lowercase);
    let is_key = value.ends_with('=') || (value.len() >= SHORTEST_KEY && has_both_cases);
    value.len().is_multiple_of(DIGITS_IN_GROUP) && (is_text || is_key)
}

/// Follows the resource that the lines of YAML are in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Manifest {
    resource: Resource,
    /// The column of the resource's own keys.
    column: usize,
    /// The last of those keys.
    member: String,
    /// The last key in that member's map, and its column.
    entry: Option<(String, usize)>,
}

/// A line's `key: value`.
struct Pair {
    key: Span,
    /// Without quotes or a comment.
    value: Span,
    /// A dash makes it the first of a list's item.
    starts_item: bool,
}

impl Manifest {
    /// Reads the next line.
    #[inline]
    pub fn next(&mut self, line: &[u8]) {
        // A list has millions of lines, and no resource starts in one of its addresses.
        if self.resource != Resource::Other || !line.starts_with(b"http") {
            self.read(line);
        }
    }

    fn read(&mut self, line: &[u8]) {
        let text = line.trim_ascii_start().trim_prefix(b"- ");
        let declares = text.starts_with(b"apiVersion:") || text.starts_with(b"kind:");
        if (self.resource == Resource::Other && !declares) || matches!(text, [] | [b'#', ..]) {
            return;
        }
        let column = line.len() - text.len();
        let Some(pair) = str::from_utf8(line).ok().and_then(pair_of) else {
            if column <= self.column {
                *self = Self::default();
            }
            return;
        };
        let has_ended = column < self.column || (column == self.column && pair.starts_item);
        // A list holds its resources, but a Secret only refers to its owners.
        let starts_inner = declares && column > self.column && self.resource != Resource::Secret;
        if has_ended || starts_inner || self.resource == Resource::Other {
            *self = Self { column, ..Self::default() };
        }
        let [key, value] = [pair.key, pair.value].map(|range| &line[range.start..range.end]);
        if column == self.column {
            self.resource.note_member(key, value);
            remember(&mut self.member, key);
            self.entry = None;
        } else if self.entry.as_ref().is_none_or(|&(_, of_entries)| column <= of_entries) {
            let mut name = String::new();
            remember(&mut name, key.strip_circumfix(b"\"", b"\"").unwrap_or(key));
            self.entry = Some((name, column));
        }
    }

    /// The secret in the `line` that was read last.
    #[inline]
    pub fn secret_in(&self, line: &str) -> Option<MarkedSecret<'_>> {
        let (name, column) = self.entry.as_ref()?;
        let text = Span::within(line, line.trim_ascii());
        // A value may go on below its key.
        let range = if text.start > *column { text } else { pair_of(line)?.value };
        let value = range.of(line);
        let opens_block = matches!(value.trim_suffix(['-', '+']), "|" | ">");
        (!opens_block && self.resource.is_secret(&self.member, value)).then_some(MarkedSecret { name, range })
    }
}

fn pair_of(line: &str) -> Option<Pair> {
    let text = line.trim_ascii();
    let after_dash = text.trim_prefix("- ");
    let (key, rest) = after_dash.split_at(find(after_dash, ":")?);
    let rest = &rest[":".len()..];
    if key.starts_with('#') || !(rest.is_empty() || rest.starts_with([' ', '\t'])) {
        return None;
    }
    let in_quotes = |quote| rest.trim_ascii().strip_prefix(quote)?.rsplit_once(quote).map(|(content, _)| content);
    let bare = rest[..find(rest, " #").unwrap_or(rest.len())].trim_ascii();
    let value = in_quotes('"').or_else(|| in_quotes('\'')).unwrap_or(bare);
    let starts_item = after_dash.len() < text.len();
    Some(Pair { key: Span::within(line, key), value: Span::within(line, value), starts_item })
}
