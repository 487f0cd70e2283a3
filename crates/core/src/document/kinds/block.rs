//! Values of running text that stand on other lines than their names: YAML's blocks, keys in PEM form, and the fields
//! of a multipart form.

use serde::{Deserialize, Serialize};

use super::mime::header_name;
use super::{remember, starts_with_mark, trace};
use crate::Span;
use crate::limits::NAME_BYTES;
use crate::view::{Spelling, View, escapes};

/// What the lines so far say of the next one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blocks {
    open: Option<Block>,
    name: String,
    /// The last line that was not empty and the one before it, if they can give a value its name.
    naming: [String; 2],
    /// The last line, if it was an option in a list of arguments.
    /// Or, if it ended in a backslash, the start of its command and its own last word.
    option: String,
    /// The line that starts a command which goes on below.
    command: String,
    /// If the last line ended in a string that may go on below: what stands before that, with its opening quote.
    string: String,
    /// The last line, if it was a list's item that could name the next.
    item: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Block {
    /// Its lines are indented more than this.
    Yaml(usize),
    Pem,
    FormHeaders,
    FormValue,
}

fn contains(line: &[u8], part: &str) -> bool {
    memchr::memmem::find(line, part.as_bytes()).is_some()
}

fn is_base64(line: &[u8]) -> bool {
    line.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte))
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

/// The name that a multipart form's header gives a field that is no file.
fn form_field(line: &[u8]) -> Option<&[u8]> {
    if !starts_with_mark(line, b"Content-Disposition: form-data") || contains(line, "filename=") {
        return None;
    }
    let value = &line[memchr::memmem::find(line, b"name=")? + "name=".len()..];
    value.split(|byte| matches!(byte, b'"' | b';')).find(|name| !name.is_empty())
}

/// What stands before the `: |` or `: >-` with which YAML starts a block. A tag or an anchor may stand between.
fn yaml_block_name(line: &[u8]) -> Option<&[u8]> {
    let ([line @ .., b'-' | b'+'] | line) = line;
    let before = line.strip_suffix(b" |").or_else(|| line.strip_suffix(b" >"))?;
    let last_word = before.iter().rposition(|&byte| byte == b' ').unwrap_or(0);
    let has_label = matches!(before[last_word..], [b' ', b'!' | b'&', ..]);
    before[..if has_label { last_word } else { before.len() }].strip_suffix(b":")
}

impl Blocks {
    /// Reads the next line. True if it is part of a block's value.
    pub fn next(&mut self, line: &[u8]) -> bool {
        // A line that starts with a web address names nothing, and a list has millions.
        let is_address = line.starts_with(b"https://") || line.starts_with(b"http://");
        if is_address
            && self.open.is_none()
            && [&self.option, &self.string, &self.item].iter().all(|open| open.is_empty())
        {
            self.shift_naming();
            return false;
        }
        if triplet_loops::until(line, &[escapes::COLOUR.mark]) < line.len() {
            let coloured = View::of_bytes(line);
            let plain = coloured.unescaped(Span::whole(coloured.text()), escapes::COLOUR, Spelling::Verbatim);
            return self.next_plain(plain.text().as_bytes());
        }
        self.next_plain(line)
    }

    fn next_plain(&mut self, line: &[u8]) -> bool {
        let text = line.trim_ascii();
        let in_trace = trace::without_offset(line).trim_ascii();
        let indent = line.len() - line.trim_ascii_start().len();
        match self.open {
            Some(Block::FormHeaders) if in_trace.is_empty() => self.open = Some(Block::FormValue),
            _ if text.is_empty() => {}
            Some(Block::FormHeaders | Block::Pem) if header_name(in_trace).is_some() => {}
            Some(Block::Pem) if is_base64(text) => return true,
            Some(Block::Yaml(outer)) if indent > outer => return true,
            Some(Block::FormValue) if !in_trace.starts_with(b"--") => return true,
            _ => {
                self.start(text, indent);
                self.follow_options(text);
                self.follow_strings(text);
                self.follow_items(text);
            }
        }
        false
    }

    /// Reads a line that is in no block. It may open one, or name the value on the next line.
    fn start(&mut self, text: &[u8], indent: usize) {
        self.open = None;
        // Each item of a list has the list's name.
        if is_item_of(&self.naming[0], text) {
            let [list, above] = &mut self.naming;
            return above.clone_from(list);
        }
        self.shift_naming();
        // A list's dash or a quote may stand before a name.
        let first = text.iter().position(u8::is_ascii_alphabetic).unwrap_or(0);
        if starts_with_mark(&text[first..], b"name")
            || starts_with_mark(&text[first..], b"key")
            || is_only_a_name(text)
            || text.ends_with(b"[")
            || text.ends_with(b"]=>")
        {
            remember(&mut self.naming[0], text);
        }
        if text.ends_with(b"-----") && contains(text, "BEGIN") && contains(text, "PRIVATE KEY") {
            self.open(Block::Pem, b"private_key");
        } else if let Some(name) = form_field(trace::without_offset(text)) {
            self.open(Block::FormHeaders, name);
        } else if let Some(name) = yaml_block_name(text) {
            self.open(Block::Yaml(indent + first), &name[first.min(name.len())..]);
        }
    }

    /// In YAML, `- --password` names the next item. In a shell, a line that ends in a backslash bears on the next.
    fn follow_options(&mut self, text: &[u8]) {
        if !self.option.is_empty() {
            self.naming[1] = std::mem::take(&mut self.option);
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
            self.naming[1].clone_from(&self.string);
        }
        match before_string {
            Some([_quote]) if is_piece => {}
            Some(_) if contains(text, "-----BEGIN") && contains(text, "PRIVATE KEY") => {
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
        self.naming[1].insert_str(0, &self.item);
        self.item.clear();
        let word = text.strip_circumfix(b"'", b"',").or_else(|| text.strip_circumfix(b"\"", b"\","));
        if word.is_some_and(is_only_a_name) {
            remember(&mut self.item, text);
        }
    }

    fn shift_naming(&mut self) {
        if self.naming.iter().any(|line| !line.is_empty()) {
            self.naming.swap(0, 1);
            self.naming[0].clear();
        }
    }

    fn open(&mut self, block: Block, name: &[u8]) {
        self.open = Some(block);
        remember(&mut self.name, name);
    }

    /// What the open block is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The line before the last, if that may give its value a name.
    pub fn above(&self) -> &str {
        &self.naming[1]
    }
}
