//! What the lines above a line of running text say of it. They may name its value, or start its command or its string.

use serde::{Deserialize, Serialize};

use super::{contains, remember, starts_with_mark};
use crate::limits::NAME_BYTES;

/// Each text is empty unless the lines so far are as it says.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Naming {
    /// What bears on the line that was read last.
    above: String,
    /// That line, if it can give a value its name.
    last: String,
    /// That line, if it is an option in a list of arguments. If it ends in a backslash: the start of its command, and
    /// its own last word.
    option: String,
    /// The line that starts a command which goes on below.
    command: String,
    /// If the last line ends in a string that may go on below: what stands before that, with its opening quote.
    string: String,
    /// The last line, if it is a list's item that could name the next.
    item: String,
}

impl Naming {
    /// Reads the next line that is not empty, without the white space around it.
    pub fn next(&mut self, text: &[u8]) {
        self.follow_names(text);
        self.follow_options(text);
        self.follow_strings(text);
        self.follow_items(text);
    }

    pub fn above(&self) -> &str {
        &self.above
    }

    /// Whether a command, a string or a list goes on into the next line.
    pub fn is_carrying_over(&self) -> bool {
        !self.option.is_empty() || !self.string.is_empty() || !self.item.is_empty()
    }

    fn follow_names(&mut self, text: &[u8]) {
        // Each item of a list has the list's name.
        if is_item_of(&self.last, text) {
            return self.above.clone_from(&self.last);
        }
        self.shift();
        let words = &text[first_letter(text)..];
        let labels_value = starts_with_mark(words, b"name") || starts_with_mark(words, b"key");
        if labels_value || is_only_a_name(text) || text.ends_with(b"[") || text.ends_with(b"]=>") {
            remember(&mut self.last, text);
        }
    }

    /// In YAML, `- --password` names the next item. In a shell, a line that ends in a backslash bears on the next.
    fn follow_options(&mut self, text: &[u8]) {
        if !self.option.is_empty() {
            self.above = std::mem::take(&mut self.option);
        }
        if matches!(text, [b'-', b' ', b'-', b'-', ..] | [b'-', b' ', b'"' | b'\'', b'-', b'-', ..]) {
            remember(&mut self.option, text);
        } else if let Some(words) = text.strip_suffix(b" \\") {
            if self.command.is_empty() || text.starts_with(b"&&") || text.starts_with(b"|") {
                remember(&mut self.command, words);
            }
            remember(&mut self.option, words.trim_ascii_end().rsplit(|&byte| byte == b' ').next().unwrap_or(words));
            self.option = format!("{} {} \\", self.command, self.option);
            return;
        }
        self.command.clear();
    }

    /// Node and Python print a long string in pieces, each on its own line and in its own quotes.
    fn follow_strings(&mut self, text: &[u8]) {
        let before_string = before_last_string(text);
        let is_piece = !self.string.is_empty() && matches!(text, [b'"' | b'\'', ..]);
        if is_piece {
            self.above.clone_from(&self.string);
        }
        match before_string {
            Some([_quote]) if is_piece => {}
            Some(_) if begins_private_key(text) => {
                remember(&mut self.string, b"private_key: '");
            }
            Some(before @ ([.., b':' | b'=', b' ', _] | [.., b'=', _])) => {
                remember(&mut self.string, &before[before.len().saturating_sub(NAME_BYTES)..]);
            }
            _ => self.string.clear(),
        }
    }

    /// In a list such as Node's `rawHeaders`, names and values take turns. The list's own name counts as well.
    fn follow_items(&mut self, text: &[u8]) {
        self.above.insert_str(0, &self.item);
        self.item.clear();
        let word = text.strip_circumfix(b"'", b"',").or_else(|| text.strip_circumfix(b"\"", b"\","));
        if word.is_some_and(is_only_a_name) {
            remember(&mut self.item, text);
        }
    }

    /// Passes a line that names nothing.
    pub fn shift(&mut self) {
        if !self.last.is_empty() || !self.above.is_empty() {
            std::mem::swap(&mut self.last, &mut self.above);
            self.last.clear();
        }
    }
}

/// A list's dash or a quote may stand before a name.
pub(super) fn first_letter(text: &[u8]) -> usize {
    text.iter().position(u8::is_ascii_alphabetic).unwrap_or(0)
}

pub(super) fn begins_private_key(text: &[u8]) -> bool {
    contains(text, "BEGIN") && contains(text, "PRIVATE KEY")
}

/// `password:`, or `Cookie` as a browser's list of headers is copied.
fn is_only_a_name(line: &[u8]) -> bool {
    match line.strip_suffix(b":") {
        Some(name) => name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte)),
        None => line.iter().all(|byte| byte.is_ascii_alphabetic() || b"-_".contains(byte)),
    }
}

/// Whether `line` goes on with a list that the line `opening` has opened, and starts no object or block in it.
fn is_item_of(opening: &str, line: &[u8]) -> bool {
    let is_plain = |item: &[u8]| !item.ends_with(b":") && !contains(item, ": ");
    let is_string = |item: &[u8]| matches!(item.first(), Some(b'"' | b'\''));
    match opening.as_bytes().last() {
        Some(b':') => {
            line.starts_with(b"#") || line.strip_prefix(b"- ").is_some_and(|item| is_string(item) || is_plain(item))
        }
        Some(b'[') => is_string(line) && !contains(line, "\":") && !contains(line, "':"),
        _ => false,
    }
}

/// `line` up to the opening quote of the string that it ends in, before a `+` if any.
fn before_last_string(line: &[u8]) -> Option<&[u8]> {
    let [rest @ .., quote @ (b'"' | b'\'')] = line.trim_suffix(b" +") else { return None };
    let opening = memchr::memrchr_iter(*quote, rest).find(|&at| !rest[..at].ends_with(b"\\"))?;
    Some(&rest[..=opening])
}
