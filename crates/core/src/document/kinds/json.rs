//! JSON and JSON Lines, token by token. What is not JSON is read as text, to the end of its line.

use serde::{Deserialize, Serialize};

use super::block::Blocks;
use super::json_object::Object;
use super::string_end;
use crate::document::extent::Lead;
use crate::document::field::MarkedSecret;
use crate::document::grammar::{Scanner, Walk};
use crate::document::running::Finder;
use crate::document::{Field, Holds, Listing};
use crate::text::lines::{self, is_break};
use crate::view::{Spelling, escapes};
use crate::{Span, limits};

/// So many tokens of a line tell whether it is JSON.
const TELLING_TOKENS: usize = 16;

/// Reads JSON, and keeps the keys that lead to the present token.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Json {
    /// The open objects, outermost first. Past the limit on depth they are only counted.
    outer: Vec<Object>,
    too_deep: usize,
    inner: Object,
    /// The string before was too long, and was cut between two words.
    is_in_string: bool,
    /// Of the lines that are not JSON, as those of an object that Node or Python has printed are not.
    blocks: Blocks,
}

/// One token of JSON. `Other` is the rest of a line that is not JSON.
#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Marks,
    /// These two have the range of the content in the token.
    Key(Span),
    String(Span),
    /// A number or a literal.
    Word,
    Other,
}

/// Whether the first line of a text is JSON, or a piece of it that starts with a key.
pub fn starts(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let (mut json, mut at) = (Json::default(), 0);
    let mut tokens = std::iter::from_fn(|| {
        let (len, token) = json.next(line.get(at..).filter(|rest| !rest.is_empty())?, true)?;
        at += len;
        Some(token)
    });
    let is_opened = matches!(tokens.next(), Some(Token::Key(_))) || matches!(line, [b'{' | b'[', ..]);
    is_opened && tokens.take(TELLING_TOKENS).all(|token| token != Token::Other)
}

impl Json {
    /// Whether no object is open.
    pub fn is_at_top(&self) -> bool {
        self.outer.is_empty()
    }

    /// A key or a string. A `value` takes in the next member if that says what it is.
    fn string(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, Token)> {
        let start = usize::from(!self.is_in_string);
        let content = Span::new(start, string_end(rest, start));
        let bytes = &rest[content.start..content.end];
        let after = rest.get(content.end + 1..).unwrap_or_default();
        let blanks = after.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let is_closed = rest.get(content.end) == Some(&b'"');
        if !is_last && (content.end == rest.len() || (is_closed && blanks == after.len())) {
            return None;
        }
        if is_closed && after.get(blanks) == Some(&b':') {
            self.is_in_string = false;
            self.inner.set_key(bytes);
            return Some((content.end + "\"".len() + blanks + ":".len(), Token::Key(content)));
        }
        let mut len = content.end + usize::from(is_closed);
        if is_closed && self.inner.is_at_value() {
            len += self.inner.member_after_value(after, is_last)?;
        }
        self.inner.note_string(bytes);
        self.is_in_string = content.end == rest.len();
        Some((len, Token::String(content)))
    }

    fn open(&mut self) {
        let object = std::mem::take(&mut self.inner);
        if self.outer.len() < limits::JSON_DEPTH {
            self.outer.push(object);
        } else {
            self.too_deep += 1;
        }
    }

    fn close(&mut self) {
        if self.too_deep > 0 {
            self.too_deep -= 1;
            self.inner = Object::default();
        } else {
            self.inner = self.outer.pop().unwrap_or_default();
        }
    }
}

fn is_mark(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'[' | b']' | b',' | b':')
}

fn is_plain_key(key: &str) -> bool {
    !key.bytes().any(|byte| byte.is_ascii_digit() || matches!(byte, b':' | b'?' | b'='))
}

/// A number, a literal, or what is not JSON.
fn word(rest: &[u8], is_last: bool) -> Option<(usize, Token)> {
    let word = match rest.iter().position(|byte| is_mark(byte) || matches!(byte, b'{' | b'}' | b'"')) {
        Some(len) => &rest[..len],
        None if is_last => rest,
        None => return None,
    };
    if matches!(word, b"true" | b"false" | b"null" | b"NaN" | b"Infinity" | b"-Infinity") || is_number(word) {
        return Some((word.len(), Token::Word));
    }
    let (line_len, _) = lines::first(rest, is_last)?;
    Some((line_len, Token::Other))
}

/// More lenient than JSON: digits and points, perhaps with a sign and an exponent.
fn is_number(word: &[u8]) -> bool {
    word.split(|byte| matches!(byte, b'e' | b'E')).all(|signed| {
        let ([b'-' | b'+', digits @ ..] | digits) = signed;
        !digits.is_empty() && digits.iter().all(|byte| byte.is_ascii_digit() || *byte == b'.')
    })
}

impl Scanner for Json {
    type Token = Token;

    fn next(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, Token)> {
        if self.is_in_string && !is_break(&rest[0]) {
            return self.string(rest, is_last);
        }
        self.is_in_string = false;
        match rest[0] {
            b'"' => return self.string(rest, is_last),
            b'{' => self.open(),
            b'}' => self.close(),
            byte if is_mark(&byte) => {
                let len = rest.iter().take_while(|byte| is_mark(byte)).count();
                self.inner.is_in_list |= triplet_loops::until(&rest[..len], b"[") < len;
                return Some((len, Token::Marks));
            }
            _ => {
                let (len, token) = word(rest, is_last)?;
                self.inner.note_word(&rest[..len]);
                if token == Token::Other {
                    self.blocks.next(&rest[..len]);
                }
                return Some((len, token));
            }
        }
        Some((1, Token::Marks))
    }

    fn visit(&self, token: Token, range: Span, walk: &mut Walk) {
        self.visit_as(token, range, walk, Listing::Listed);
    }
}

impl Json {
    /// How many objects are open.
    pub fn depth(&self) -> usize {
        self.outer.len() + self.too_deep
    }

    /// The key that is being read in the object at this depth, counted from 1.
    pub fn key_at(&self, depth: usize) -> &str {
        if depth == self.outer.len() { &self.inner.key } else { self.outer.get(depth).map_or("", |object| &object.key) }
    }

    /// The `name` of the innermost object.
    pub fn name(&self) -> &str {
        &self.inner.name
    }

    /// [`Scanner::visit`], with the links listed or not.
    pub(super) fn visit_as(&self, token: Token, range: Span, walk: &mut Walk, listing: Listing) {
        let string =
            |content: Span| walk.view.unescaped(content.shifted(range.start), escapes::JSON, Spelling::JsonString);
        let (view, holds) = match token {
            Token::Marks => return,
            Token::Other => {
                return walk.field(Field {
                    listing,
                    above: self.blocks.above(),
                    ..Field::new(&walk.view.part(range, Spelling::Verbatim), Holds::Text(Finder::VALUE))
                });
            }
            // Few keys are more than a word, but one may be a link or a token.
            Token::Key(content) if is_plain_key(content.shifted(range.start).of(walk.text())) => return,
            Token::Key(content) => {
                return walk.field(Field { listing, ..Field::new(&string(content), Holds::Value(Lead::String)) });
            }
            Token::String(content) => (string(content), Holds::Value(Lead::String)),
            Token::Word => (walk.view.part(range, Spelling::JsonWord), Holds::NoLink),
        };
        let group = self.outer.last().map_or("", |outer| &outer.key);
        let given_name = self.inner.given_name(group);
        let is_in_secret = self.outer.last().is_some_and(|outer| outer.resource.is_secret(group, view.text()));
        let name = if given_name.is_empty() { &self.inner.key } else { given_name };
        let marked_secret = (is_in_secret || self.inner.is_secret(view.text()))
            .then(|| MarkedSecret { name, range: Span::within(view.text(), view.text().trim_ascii()) });
        walk.field(Field {
            place: &self.inner.key,
            given_name,
            group,
            marked_secret,
            above: &self.inner.item_before,
            listing,
            ..Field::new(&view, holds)
        });
    }
}
