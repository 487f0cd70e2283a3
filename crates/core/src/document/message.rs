//! A request or a response, whatever notation it was written in, and the named values in it.

use super::grammar::{Manner, walk};
use super::{Grammar, fields_of};
use crate::Span;
use crate::layers::json::is_container;
use crate::link::{Pair, Syntax};
use crate::percent::form::leading_name;
use crate::report::Section;
use crate::text::{is_one_of, lines, starts_with_ignoring_case, until};
use crate::view::{Spelling, View};

/// What is said of a message as a whole. What it lacks is empty.
#[derive(Default)]
pub struct Head {
    pub method: String,
    pub status: String,
    /// What a raw request's path is resolved against.
    pub base: Option<String>,
    /// What curl adds to the address's query, as it sends it.
    pub added_query: String,
    pub redirect: String,
    /// A browser would take a missing scheme for https, but curl takes it for http.
    pub(crate) assumes_http: bool,
    pub(crate) traps: Vec<Trap>,
    /// What the client says of the body unless it is given such a header. The names are in lower case.
    pub(crate) default_headers: Vec<(&'static str, &'static str)>,
}

/// What makes a command send something else than it seems to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trap {
    Glob,
    /// In the address, or in what is added to its query.
    Space,
    UnquotedAmpersand,
}

/// What a stretch of a message is.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Address,
    Header,
    /// `user:password`.
    Login,
    /// Pairs, JSON or any text. `is_query` if it is sent in the address.
    Body {
        is_query: bool,
    },
    /// One value that is not encoded yet.
    Plain(Section),
    /// It is not sent, as a proxy's address is not.
    Other,
}

/// Is given each stretch's role, name and text.
pub type VisitStretch<'p> = dyn FnMut(Role, &str, &View) + 'p;

/// One header, cookie, form field or value of a JSON body.
pub struct Value<'a> {
    pub section: Section,
    pub name: &'a str,
    pub view: &'a View<'a>,
    pub syntax: Syntax,
}

/// A request or a response, in any notation.
pub trait Message {
    /// What is said of the message as a whole.
    fn head(&self) -> Head;

    /// Shows `visit` its address, headers, body and the like, in the order in which they are written.
    fn stretches(&self, visit: &mut VisitStretch);

    /// Its headers, cookies and body, value by value, in the order in which they are written.
    fn values(&self, visit: &mut dyn FnMut(&Value)) {
        self.stretches(&mut |role, name, view| {
            let mut plain = |section, name| visit(&Value { section, name, view, syntax: Syntax::Verbatim });
            match role {
                Role::Header if is_one_of(name, &["Cookie", "Set-Cookie"]) => cookies(name, view, visit),
                Role::Header => plain(Section::Header, name),
                Role::Login => plain(Section::Login, name),
                Role::Plain(section) => plain(section, name),
                Role::Body { is_query } => body(view, is_query, visit),
                Role::Address | Role::Other => {}
            }
        });
    }

    /// Each body that is JSON, whole.
    fn json_bodies(&self) -> Vec<String> {
        json_stretches(self)
    }
}

/// The stretches of `message` that are a body and JSON.
pub(super) fn json_stretches(message: &(impl Message + ?Sized)) -> Vec<String> {
    let mut bodies = Vec::new();
    message.stretches(&mut |role, _, view| {
        if role == (Role::Body { is_query: false }) && !is_form(view.text()) && is_container(view.text()) {
            bodies.push(view.text().to_owned());
        }
    });
    bodies
}

/// Whether a body is `name=value` pairs.
pub(super) fn is_form(body: &str) -> bool {
    leading_name(body.as_bytes()).is_some() && !body.trim_end().contains(['\r', '\n'])
}

/// The range of each `name=value` in the `value` of a `Cookie` or `Set-Cookie` header.
pub(crate) fn cookies_of(header: &str, value: &str) -> Vec<Span> {
    // Browsers put several headers on lines of one value.
    let lines = lines::split(value.as_bytes()).map(|(line, _)| line);
    if !starts_with_ignoring_case(header, "Set-") {
        return lines.flat_map(|line| line.split(value, b';')).collect();
    }
    let mut headers: Vec<Span> = Vec::new();
    for line in lines {
        // `fetch` joins them with commas, which a date has too.
        for piece in line.split(value, b',') {
            match headers.last_mut() {
                Some(last) if piece.start > line.start && !starts_joined_cookie(piece.of(value)) => {
                    last.end = piece.end
                }
                _ => headers.push(piece),
            }
        }
    }
    // What follows the first `;` is that cookie's attributes.
    headers.into_iter().filter_map(|header| header.split(value, b';').next()).collect()
}

fn starts_joined_cookie(text: &str) -> bool {
    text.strip_prefix(' ').is_some_and(|rest| rest[until(rest, 0, b"=; ")..].starts_with('='))
}

fn cookies(header: &str, view: &View, visit: &mut dyn FnMut(&Value)) {
    let text = view.text();
    for cookie in cookies_of(header, text) {
        let typed = cookie.of(text).trim_ascii_end();
        let (name, value) = typed.split_once('=').unwrap_or(("", typed.trim_ascii_start()));
        if !name.is_empty() || !value.is_empty() {
            let start = cookie.start + typed.len() - value.len();
            let value = view.part(Span::sized(start, value.len()), Spelling::Verbatim);
            visit(&Value { section: Section::Cookie, name: name.trim(), view: &value, syntax: Syntax::Escaped });
        }
    }
}

fn body(view: &View, is_query: bool, visit: &mut dyn FnMut(&Value)) {
    let text = view.text();
    if is_query || is_form(text) {
        pairs(view, if is_query { Section::Query } else { Section::Form }, visit);
    } else if is_container(text) {
        json_values(view, visit);
    } else if is_multipart(text) {
        multipart_fields(view, visit);
    } else if !text.is_empty() {
        visit(&Value { section: Section::Body, name: "", view, syntax: Syntax::Verbatim });
    }
}

fn pairs(view: &View, section: Section, visit: &mut dyn FnMut(&Value)) {
    let text = view.text();
    for pair in Pair::list(text, Span::whole(text.trim_end_matches(['\r', '\n'])), b'&') {
        let name = Syntax::Form.text(pair.name.of(text));
        let value = view.part(pair.value_or_empty(), Spelling::Verbatim);
        visit(&Value { section, name: &name, view: &value, syntax: Syntax::Form });
    }
}

/// Each is named by its key, after that of the object that it stands in.
fn json_values(view: &View, visit: &mut dyn FnMut(&Value)) {
    walk(view, Grammar::json(), Manner { keeps_empty: true, ..Manner::default() }, &mut |field| {
        let name = if field.group.is_empty() { field.place.to_owned() } else { [field.group, field.place].join(".") };
        visit(&Value { section: Section::Json, name: &name, view: field.view, syntax: Syntax::Verbatim });
        Vec::new()
    });
}

fn is_multipart(body: &str) -> bool {
    body.starts_with("--") && body.lines().nth(1).is_some_and(|header| starts_with_ignoring_case(header, "Content-"))
}

fn multipart_fields(view: &View, visit: &mut dyn FnMut(&Value)) {
    fields_of(view, Grammar::default(), |field| {
        if !field.given_name.is_empty() {
            visit(&Value {
                section: Section::Form,
                name: field.given_name,
                view: field.view,
                syntax: Syntax::Verbatim,
            });
        }
        Vec::new()
    });
}
