//! An open object of JSON, and what its members say of one another: a value's name, or that it is a secret.

use serde::{Deserialize, Serialize};

use super::kubernetes::Resource;
use super::{remember, string_end};
use crate::Span;
use crate::limits::NAME_BYTES;
use crate::text::ByteSet;
use crate::view::{Spelling, View, escapes};

/// What names and URL-safe Base64 are made of.
const IN_WORD: &ByteSet = &ByteSet::alphanumeric_and(b"-_");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Object {
    /// The last key. An array's items stand under the array's key.
    pub key: String,
    /// Its `name` or `key`, which says what its `value` is.
    pub name: String,
    /// A member says that its `value` is a secret.
    is_secret: bool,
    pub resource: Resource,
    /// In a command's arguments, the long option that the last string is, and the one that it is the value of.
    last_option: String,
    naming_option: String,
    /// A list has opened since the last key.
    pub is_in_list: bool,
    /// In a list, the last string and the one before it, if they could be names.
    last_item: String,
    pub item_before: String,
}

impl Object {
    pub fn set_key(&mut self, key: &[u8]) {
        remember_string(&mut self.key, key);
        self.last_option.clear();
        self.last_item.clear();
        self.is_in_list = false;
    }

    pub fn is_at_value(&self) -> bool {
        self.key.eq_ignore_ascii_case("value")
    }

    /// Whether `value`, under the present key, is a secret whatever it is called.
    pub fn is_secret(&self, value: &str) -> bool {
        (self.is_secret && self.is_at_value()) || is_private_part_of_key(&self.key, value)
    }

    /// What a string is called: by the option before it or, under the key `value`, by its object's `name` or own key.
    pub fn given_name<'a>(&'a self, group: &'a str) -> &'a str {
        if !self.is_at_value() {
            return &self.naming_option;
        }
        // Postman's list for an API key has an entry that is itself called `value`.
        if self.name.is_empty() || self.name == "value" { group } else { &self.name }
    }

    /// Reads the `, "name": "…"` or `, "type": "secret"` that `rest` may start with, and returns its length: 0 if it is
    /// not there, and `None` if more input is needed to tell.
    pub fn member_after_value(&mut self, rest: &[u8], is_last: bool) -> Option<usize> {
        let (key, string) = match member(rest) {
            Ok(member) => member,
            Err(Mismatch(at)) => return (at < rest.len() || is_last).then_some(0),
        };
        let [key, content] = [key, string].map(|range| &rest[range.start..range.end]);
        if is_naming_key(key) && self.name.is_empty() {
            remember_string(&mut self.name, content);
        } else if marks_secret(key, content) {
            self.is_secret = true;
        } else {
            return Some(0);
        }
        Some(string.end + 1)
    }

    /// Remembers what a string under the present key says of others.
    pub fn note_string(&mut self, string: &[u8]) {
        if is_naming_key(self.key.as_bytes()) {
            remember_string(&mut self.name, string);
        }
        self.resource.note_member(self.key.as_bytes(), string);
        self.note_word(string);
        if self.is_in_list && string.len() <= NAME_BYTES && IN_WORD.run_len(string) == string.len() {
            remember(&mut self.last_item, string);
        }
        if let Some(option) = string.strip_prefix(b"--")
            && !option.contains(&b'=')
            && !option.contains(&b' ')
        {
            remember(&mut self.last_option, option);
        }
    }

    /// The same for a number or a literal, which names nothing.
    pub fn note_word(&mut self, word: &[u8]) {
        self.is_secret |= marks_secret(self.key.as_bytes(), word);
        std::mem::swap(&mut self.item_before, &mut self.last_item);
        self.last_item.clear();
        self.naming_option = std::mem::take(&mut self.last_option);
        if word.starts_with(b"-") {
            self.naming_option.clear();
        }
    }
}

/// The offset at which a text stops being what was looked for.
struct Mismatch(usize);

/// The contents of the two strings of the `, "name": "…"` or `, "type": "…"` that `rest` starts with.
fn member(rest: &[u8]) -> Result<(Span, Span), Mismatch> {
    let key = name_after_mark(rest, 0, b',')?;
    let typed = &rest[key.start..key.end];
    if !is_naming_key(typed) && !typed.eq_ignore_ascii_case(b"type") {
        return Err(Mismatch(key.end));
    }
    Ok((key, name_after_mark(rest, key.end + 1, b':')?))
}

/// The content of the string that follows `mark`, from `at` on. One with a slash may be a link, and is no name.
fn name_after_mark(bytes: &[u8], mut at: usize, mark: u8) -> Result<Span, Mismatch> {
    for expected in [mark, b'"'] {
        at += bytes[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        if bytes.get(at) != Some(&expected) {
            return Err(Mismatch(at));
        }
        at += 1;
    }
    let end = string_end(bytes, at);
    if bytes.get(end) != Some(&b'"') || bytes[at..end].contains(&b'/') {
        return Err(Mismatch(end));
    }
    Ok(Span::new(at, end))
}

/// Whether the string under `key` says what its object's `value` is.
fn is_naming_key(key: &[u8]) -> bool {
    key.eq_ignore_ascii_case(b"name") || key.eq_ignore_ascii_case(b"key")
}

/// As Postman, AWS's parameter store and Terraform mark a value.
fn marks_secret(key: &[u8], value: &[u8]) -> bool {
    matches!((key, value), (b"type", b"secret") | (b"Type", b"SecureString") | (b"sensitive", b"true"))
}

/// Of a JSON Web Key (RFC 7518, section 6). Its `kty` may come last, so the value's shape has to tell.
fn is_private_part_of_key(key: &str, value: &str) -> bool {
    /// 128 and 256 bits in Base64.
    const SHORTEST_SYMMETRIC: usize = 22;
    const SHORTEST_PRIVATE: usize = 43;
    let shortest = match key {
        "k" => SHORTEST_SYMMETRIC,
        "d" | "p" | "q" | "dp" | "dq" | "qi" => SHORTEST_PRIVATE,
        _ => return false,
    };
    value.len() >= shortest
        && IN_WORD.spells(value)
        && value.contains(char::is_uppercase)
        && value.contains(char::is_lowercase)
}

fn remember_string(name: &mut String, content: &[u8]) {
    remember(name, content);
    if name.contains('\\') {
        let typed = std::mem::take(name);
        name.push_str(View::of(&typed).unescaped(Span::whole(&typed), escapes::JSON, Spelling::JsonString).text());
    }
}
