//! One file a kind, each with its recogniser and its reader.

mod block;
pub(super) mod csv;
mod curl;
mod fetch;
pub(super) mod har;
mod http;
pub(super) mod json;
mod json_object;
mod kubernetes;
pub(super) mod lines;
pub(super) mod link;
pub(super) mod log;
pub(super) mod mail;
pub(super) mod markup;
mod mime;
mod naming;
pub(super) mod request;
mod shell;
mod tag;
mod trace;

use crate::limits::NAME_BYTES;
use crate::view::View;

/// Keeps the start of a name. Each passage holds a copy.
fn remember(name: &mut String, bytes: &[u8]) {
    // The cutter sees bytes and the reader their view, and both must remember the same.
    let start = View::of_bytes(&bytes[..bytes.len().min(NAME_BYTES + char::MAX.len_utf8())]);
    name.clear();
    name.push_str(&start.text()[..start.text().floor_char_boundary(NAME_BYTES)]);
}

fn contains(line: &[u8], part: &str) -> bool {
    memchr::memmem::find(line, part.as_bytes()).is_some()
}

/// Whether `bytes` start with `mark`, in any letter case.
fn starts_with_mark(bytes: &[u8], mark: &[u8]) -> bool {
    bytes.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark))
}

/// The offset of the first `"` from `from` on that no backslash escapes, or of a line break, or else the end.
fn string_end(bytes: &[u8], mut from: usize) -> usize {
    loop {
        let at = from + triplet_loops::until(&bytes[from..], b"\"\r\n");
        let backslashes = bytes[from..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
        if bytes.get(at) != Some(&b'"') || backslashes.is_multiple_of(2) {
            return at;
        }
        from = at + 1;
    }
}
