//! One file a kind, each with its recogniser and its reader.

mod block;
pub(super) mod csv;
mod curl;
mod fetch;
pub(super) mod har;
mod http;
pub(super) mod json;
pub(super) mod lines;
pub(super) mod link;
pub(super) mod log;
pub(super) mod mail;
pub(super) mod markup;
mod mime;
pub(super) mod request;
mod shell;
mod tag;

use crate::limits::NAME_BYTES;

/// Keeps the start of a name. Each passage holds a copy.
fn remember(name: &mut String, bytes: &[u8]) {
    name.clear();
    name.push_str(&String::from_utf8_lossy(&bytes[..bytes.len().min(NAME_BYTES)]));
}

/// The offset of the first `"` from `from` on that no backslash escapes, or of a line break, or else the end.
fn string_end(bytes: &[u8], mut from: usize) -> usize {
    while let Some(len) = memchr::memchr3(b'"', b'\n', b'\r', &bytes[from..]) {
        let at = from + len;
        let backslashes = bytes[from..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
        if bytes[at] != b'"' || backslashes.is_multiple_of(2) {
            return at;
        }
        from = at + 1;
    }
    bytes.len()
}
