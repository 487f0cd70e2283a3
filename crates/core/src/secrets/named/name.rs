//! The name that stands before a mark such as `=`.

use crate::limits::NAME_BYTES;
use crate::text::is_one_of;

/// How far a name's neighbours are looked for.
const REACH: usize = 200;
/// Commands that set a variable, in a shell and in a Dockerfile.
const SETTERS: [&str; 3] = ["export", "ENV", "ARG"];

#[derive(Clone, Copy)]
pub(super) struct Name<'a> {
    pub text: &'a str,
    /// All that stands before it.
    pub before: &'a str,
    pub is_quoted: bool,
}

pub(super) fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}

/// The length of the name that `text` starts with.
pub(super) fn name_len(text: &str) -> usize {
    text.bytes().take(NAME_BYTES).take_while(|&byte| is_in_name(byte)).count()
}

/// The end of `text`, as far back as is looked.
pub(super) fn nearby(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(REACH))..]
}

/// The name that `text` ends in, perhaps before a quote, a bracket or a few spaces.
pub(super) fn last_name(text: &str) -> Option<Name<'_>> {
    let spaced = text.trim_ascii_end();
    let closed = spaced.trim_suffix(']');
    let bare = closed.trim_suffix(['"', '\'']);
    let len = bare.bytes().rev().take(NAME_BYTES).take_while(|&byte| is_in_name(byte)).count();
    let start = bare.len() - len;
    // The `n` of `\n` is no part of it.
    let len = len - usize::from(bare[..start].ends_with('\\') && bare[start..].starts_with('n'));
    let (before, name) = bare.split_at(bare.len() - len);
    (len > 1).then_some(Name { text: name, before, is_quoted: bare.len() < closed.len() })
}

/// The name that `name: X` or `key="X"` gives at the end of `text`, for the `value` after it.
pub(super) fn given_name(text: &str) -> Option<&str> {
    let given = last_name(nearby(text).trim_end_matches([' ', '\t', ',', '"', '\'']))?;
    let label = given.before.trim_end_matches(['"', '\'', ' ']).strip_suffix([':', '='])?;
    is_one_of(last_name(label)?.text, &["name", "key"]).then_some(given.text)
}

impl<'a> Name<'a> {
    /// Without a flag's hyphens, or the object that it belongs to.
    pub fn own(&self) -> &'a str {
        let start = self.text.bytes().rposition(|byte| byte == b'.').map_or(0, |dot| dot + 1);
        self.text[start..].trim_start_matches('-')
    }

    /// Only indentation, a list's dash, the arrows of `curl -v` or one of the [`SETTERS`] stand before it.
    pub fn starts_line(&self) -> bool {
        let before = self.before.trim_end_matches([' ', '\t', '-', '>', '<']);
        let is_first = before.is_empty() || before.ends_with(['\r', '\n']) || SETTERS.contains(&before);
        is_first && !self.before.ends_with('<')
    }

    /// It starts a line of a string, as in `"…\r\nCookie: …"`.
    pub fn follows_escaped_break(&self) -> bool {
        self.before.ends_with("\\n")
    }

    /// The quote that opens a string just before it, as in `-H 'Cookie: …'`.
    pub fn enclosing_quote(&self) -> Option<u8> {
        if self.is_quoted {
            return None;
        }
        self.before.bytes().next_back().filter(|byte| matches!(byte, b'"' | b'\''))
    }

    /// Whether it stands inside a string in these quotes, as in `ask("New password: ")`.
    pub fn is_inside(&self, quote: u8) -> bool {
        !self.is_quoted && nearby(self.before).bytes().filter(|&byte| byte == quote).count() % 2 == 1
    }
}

/// The start of `text`, as far ahead as is looked.
pub(super) fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(REACH)]
}
