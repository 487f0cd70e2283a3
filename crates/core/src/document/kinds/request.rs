//! Requests as people paste them: curl commands, calls of `fetch`, and raw HTTP. Nothing is ever run or fetched.

use serde::{Deserialize, Serialize};

use super::lines::{Line, Lines, Style};
use super::{curl, fetch, http, shell};
use crate::Span;
use crate::document::extent::Lead;
use crate::document::grammar::{Scanner, Walk};
use crate::document::message::{Message, Role, is_form};
use crate::document::{Field, Holds, Listing, REQUEST};
use crate::text::lines;
use crate::view::View;

/// What may stand before a command or a call on its line: a prompt, the end of another command, or a keyword.
const PREFIXES: &[&str] = &["$ ", "% ", "> ", "&& ", "& ", "|| ", "| ", ";", "$(", "await ", "sudo ", "time "];
const DECLARATIONS: &[&str] = &["const ", "let ", "var "];
/// Each address of a command is shown with all the rest of it. Any more than these are shown as bare links.
const MOST_ADDRESSES: usize = 32;
/// This much of a line tells what it starts. Many commands may share one line, so it is not read to its end for each.
const TELLING_BYTES: usize = 1 << 10;

/// Reads a text of requests. Each is one token.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Requests {
    /// Reads what stands between them.
    between: Lines,
}

impl Default for Requests {
    fn default() -> Self {
        Self { between: Lines::new(Style::Text { is_asked: true }) }
    }
}

/// One request, or what stands between two.
pub enum Token {
    /// What stands before a command or a call on its line.
    Prefix,
    Curl,
    Fetch,
    Http,
    Line(Line),
}

fn prefix_len(line: &[u8]) -> usize {
    let mut rest = line.trim_ascii_start();
    while let Some(after) = after_one_of(PREFIXES, rest).or_else(|| after_assignment(rest)) {
        rest = after.trim_ascii_start();
    }
    line.len() - rest.len()
}

fn after_one_of<'a>(starts: &[&str], text: &'a [u8]) -> Option<&'a [u8]> {
    starts.iter().find_map(|start| text.strip_prefix(start.as_bytes()))
}

/// What follows `const answer = ` or `answer=$(`.
fn after_assignment(text: &[u8]) -> Option<&[u8]> {
    let name = after_one_of(DECLARATIONS, text).unwrap_or(text);
    let len = name.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    after_one_of(&[" = ", "=$("], &name[len..])
}

/// Whether it takes the line below to tell if `line` starts a request.
pub fn needs_next_line(line: &str) -> bool {
    http::is_start_line(line.as_bytes())
}

/// Whether `line`, with the line `below` it, starts a request.
pub fn starts(line: &str, below: &str) -> bool {
    let command = &line.as_bytes()[prefix_len(line.as_bytes())..];
    let is_call = fetch::starts(command) && !line.starts_with(' ');
    curl::starts(command) || is_call || (needs_next_line(line) && http::is_header(below.as_bytes()))
}

impl Scanner for Requests {
    type Token = Token;

    fn next(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, Token)> {
        let start = &rest[..rest.len().min(TELLING_BYTES)];
        let line = &rest[..lines::first(start, is_last || start.len() == TELLING_BYTES)?.0];
        let prefix = prefix_len(line);
        let (is_curl, is_fetch) = (curl::starts(&line[prefix..]), fetch::starts(&line[prefix..]));
        if prefix > 0 && (is_curl || is_fetch) {
            Some((prefix, Token::Prefix))
        } else if is_curl {
            Some((shell::command_len(rest, is_last)?, Token::Curl))
        } else if is_fetch {
            Some((fetch::len(rest, is_last)?, Token::Fetch))
        } else if http::is_start_line(&rest[..lines::first(rest, is_last)?.0]) {
            Some((http::len(rest, is_last)?, Token::Http))
        } else {
            self.between.next(rest, is_last).map(|(len, line)| (len, Token::Line(line)))
        }
    }

    fn visit(&self, token: Token, range: Span, walk: &mut Walk) {
        match token {
            Token::Prefix => {}
            Token::Curl => curl::read(walk.view, range, &mut |message| visit_message(message, walk)),
            Token::Fetch => visit_message(&fetch::Call::new(walk.view, range), walk),
            Token::Http => visit_message(&http::Raw::new(walk.view, range), walk),
            Token::Line(line) => self.between.visit(line, range, walk),
        }
    }
}

/// Its addresses are the document's links. All else stands aside.
fn visit_message(message: &dyn Message, walk: &mut Walk) {
    let (head, mut addresses) = (message.head(), 0);
    message.stretches(&mut |role, name, view: &View| {
        let aside = |holds| Field { place: name, listing: Listing::Aside, ..Field::new(view, holds) };
        addresses += usize::from(role == Role::Address);
        walk.field(match role {
            Role::Address => Field {
                place: REQUEST,
                method: &head.method,
                status: &head.status,
                message: (addresses <= MOST_ADDRESSES).then_some(message),
                ..Field::new(view, Holds::Link)
            },
            Role::Login => aside(Holds::Login),
            Role::Body { .. } if is_form(view.text()) => Field { listing: Listing::Form, ..aside(Holds::Link) },
            _ => aside(Holds::Value(Lead::String)),
        });
    });
}
