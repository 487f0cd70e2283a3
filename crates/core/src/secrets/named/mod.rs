//! A value after its name, in the notations of headers, settings, commands, JSON and XML. The same notations are all
//! over source code and prose, so this finds candidates, and [`judge`] says which are secrets.

mod code;
mod command;
mod extent;
mod judge;
mod list;
mod name;
mod position;
mod printed;
mod tail;

pub(super) use command::{KEYWORDS, after_keyword};
pub(super) use extent::starts_pair;
use extent::{ValueRange, quoted, value_after};
pub(super) use judge::{Masking, judge};
pub(super) use list::in_list;
use name::{Name, given_name, last_name, name_len};
pub(super) use printed::{directive, new_value};

use super::Choices;
use super::headers::is_header;
use super::shape::{is_placeholder, looks_generated};
use crate::known::{Known, Role};
use crate::text::{is_one_of, until};
use crate::{Span, known};

/// A value under a name that may make it a secret.
pub(super) struct Candidate<'a> {
    pub name: &'a str,
    pub value: Span,
    standing: Standing,
    /// The name as it is written, if no quote says where the value ends.
    open_after: Option<Name<'a>>,
}

/// What its notation says of a value.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// Code could have an expression there, or prose a word, so it must look generated.
    Loose,
    /// Only a value can stand there.
    Firm,
    Cookie,
    /// `user:password`.
    Login,
}

impl<'a> Candidate<'a> {
    fn new(name: &'a str, value: ValueRange, is_firm: bool) -> Self {
        let standing = if is_firm { Standing::Firm } else { Standing::Loose };
        Self { name, value: value.range, standing, open_after: None }
    }

    /// For `user:password`.
    fn login(value: Span) -> Self {
        Self { name: "user", value, standing: Standing::Login, open_after: None }
    }

    /// What to mask once the value is `known` for a secret: all that may belong to it.
    pub fn value_with_tail(&self, text: &str, known: Known) -> Span {
        let typed = self.value.of(text);
        let Some(name) = self.open_after else { return self.value };
        // Only what a person has chosen has other marks and spaces.
        if is_placeholder(typed) || (!known.is(Role::Password) && looks_generated(typed)) {
            return self.value;
        }
        let word_end = tail::past_marks(text, self.value.end, name);
        Span::new(self.value.start, tail::past_spaces(text, word_end, name))
    }
}

fn is_wanted(name: &str, choices: &Choices) -> bool {
    known::may_be_secret(name) || is_header(name) || choices.masks(name)
}

/// The candidate that the mark at `at` introduces. `above` is the line before `text`.
pub(super) fn at_mark<'a>(text: &'a str, at: usize, above: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    match text.as_bytes()[at] {
        b'-' => command::after_flag(text, at, above, choices),
        b'"' | b'\'' => list::after_listed_name(text, at + 1, choices),
        b'>' => in_element(text, at, choices),
        b'(' => position::in_login_call(text, at).or_else(|| in_call(text, at, choices)),
        _ => printed::serialized(text, at, choices).or_else(|| assigned(text, at, above, choices)),
    }
}

/// `name=value` or `name: value`.
fn assigned<'a>(text: &'a str, mark: usize, above: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    let name = last_name(&text[..mark])?;
    if is_one_of(name.text, &["value", "content"]) {
        let given = given_name(name.before).or_else(|| given_name(above)).filter(|given| is_wanted(given, choices))?;
        return Some(Candidate::new(given, value_after(text, mark, name)?, true));
    }
    let called = if choices.masks(name.text) { name.text } else { name.own() };
    if called == "netloc" {
        return printed::login_of_netloc(text, mark);
    }
    if called == "auth"
        && let Some(login) = printed::quoted_login(text, mark, name)
    {
        return Some(login);
    }
    if !is_wanted(called, choices) {
        return None;
    }
    let mut value = value_after(text, mark, name)?;
    if printed::is_class_of_member(text, value) {
        return None;
    }
    let is_firm = judge::is_firm(text, mark, name, value);
    // HTTPie's `token==…` is a query's parameter.
    if name.before.ends_with(' ') && text[mark..].starts_with("==") && value.range.len() > 1 {
        value.range.start = value.range.start.max(mark + "==".len());
    }
    if value.is_quoted || name.is_quoted || is_header(called) {
        return Some(Candidate::new(called, value, is_firm));
    }
    // A generated value has no `,` or `;`, so a table's next cell starts there.
    let cell = Span::new(value.range.start, until(&text[..value.range.end], value.range.start, b",;"));
    if looks_generated(cell.of(text)) && (!is_firm || known::look_up(called, cell.of(text)).is(Role::Common)) {
        value.range = cell;
    }
    Some(Candidate { open_after: Some(name), ..Candidate::new(called, value, is_firm) })
}

/// The candidate that all of `line` is about. `above` is the line before it.
pub(super) fn of_line<'a>(line: &'a str, above: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    if let Some(member) = printed::member_line(line, choices) {
        return Some(member);
    }
    if above.is_empty() {
        return None;
    }
    list::on_own_line(line, above, choices)
        .or_else(|| list::below_listed_name(line, above, choices))
        .or_else(|| list::below_option(line, above, choices))
        .or_else(|| command::below_continued_option(line, above, choices))
        .or_else(|| printed::piece_of_string(line, above, choices))
        .or_else(|| printed::dumped(line, above, choices))
        .or_else(|| below_name(line, above, choices))
}

/// A line below one that is only a name, as YAML may have it and as a browser's list of headers is copied.
fn below_name<'a>(line: &'a str, above: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    let name = above.trim_suffix(':');
    if name.is_empty() || name_len(name) < name.len() || !is_wanted(name, choices) {
        return None;
    }
    let start = line.len() - line.trim_ascii_start().len();
    let bare = ValueRange { range: Span::sized(start, line.trim_ascii().len()), is_quoted: false };
    let value = quoted(line, start).filter(|value| value.range.end + 1 == bare.range.end).unwrap_or(bare);
    let typed = value.range.of(line);
    // The next name, a heading's underline or a sentence may stand there too.
    let is_one_word = !typed.contains(' ') && !typed.ends_with(':') && typed.contains(char::is_alphanumeric);
    if !is_header(name) && !value.is_quoted && (!is_one_word || (code::is_expression(typed) && !code::is_jumble(typed)))
    {
        return None;
    }
    // A list of a program's settings has such names, one after another.
    let is_constant = code::is_constant_name(name) && typed.contains('_') && !typed.contains(char::is_lowercase);
    let is_no_word = code::is_unlike_word(typed) && !is_constant;
    Some(Candidate::new(name, value, is_header(name) || above.ends_with(':') || is_no_word))
}

/// `<password>…</password>`.
fn in_element<'a>(text: &'a str, at: usize, choices: &Choices) -> Option<Candidate<'a>> {
    let name = last_name(&text[..at])?;
    if !name.before.ends_with(['<', ':']) || name.text == "code" || !is_wanted(name.text, choices) {
        return None;
    }
    let end = until(text, at + 1, b"<\r\n");
    let closing = text[end..].strip_prefix("</").unwrap_or_default();
    let is_closed = closing[..until(closing, 0, b"<>\r\n")].ends_with(name.text);
    let value = ValueRange { range: Span::new(at + 1, end), is_quoted: true };
    Some(Candidate::new(name.text, value, is_closed))
}

/// `setHeader("Authorization", "…")`, Python's `(b'cookie', b'…')`, PHP's `define('DB_PASSWORD', '…')`, or PowerShell's `Cookie("name", "…")`.
fn in_call<'a>(text: &'a str, at: usize, choices: &Choices) -> Option<Candidate<'a>> {
    let opening = text[at + 1..].trim_prefix(' ');
    let opening = opening.trim_prefix('b');
    let (quote, arguments) = opening.split_at_checked(1).filter(|(quote, _)| matches!(*quote, "\"" | "'"))?;
    let (name, rest) = arguments.split_at(name_len(arguments));
    let rest = rest.strip_prefix(quote)?.strip_prefix(',')?.trim_start_matches(' ');
    let is_cookie = text[..at].ends_with("Cookie");
    if !is_cookie && !is_wanted(name, choices) {
        return None;
    }
    let value = quoted(text, text.len() - rest.len())?;
    if is_cookie {
        return Some(Candidate { name, value: value.range, standing: Standing::Cookie, open_after: None });
    }
    Some(Candidate::new(name, value, is_header(name) || name.contains('-') || text[..at].ends_with("define")))
}
