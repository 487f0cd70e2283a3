//! Values of running text that stand on other lines than their names: YAML's blocks, keys in PEM form, and the fields
//! of a multipart form.

use serde::{Deserialize, Serialize};

use super::mime::header_name;
use super::naming::{Naming, begins_private_key, first_letter};
use super::{contains, remember, starts_with_mark, trace};
use crate::Span;
use crate::view::{Spelling, View, escapes};

/// What the lines so far say of the next one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blocks {
    open: Option<Block>,
    name: String,
    naming: Naming,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Block {
    /// Its lines are indented more than this.
    Yaml(usize),
    Pem,
    FormHeaders,
    FormValue,
}

fn is_base64(line: &[u8]) -> bool {
    line.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte))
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
        if is_address && self.open.is_none() && !self.naming.is_carrying_over() {
            self.naming.shift();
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
                self.naming.next(text);
            }
        }
        false
    }

    /// Reads a line that is in no block. It may open one.
    fn start(&mut self, text: &[u8], indent: usize) {
        self.open = None;
        if text.ends_with(b"-----") && begins_private_key(text) {
            self.open(Block::Pem, b"private_key");
        } else if let Some(name) = form_field(trace::without_offset(text)) {
            self.open(Block::FormHeaders, name);
        } else if let Some(name) = yaml_block_name(text) {
            let first = first_letter(text);
            self.open(Block::Yaml(indent + first), &name[first.min(name.len())..]);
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
        self.naming.above()
    }
}
