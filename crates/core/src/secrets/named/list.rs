//! The items of a list under a name: between brackets, as logs print a map or JSON, or a line each, as in YAML.

use super::code::{is_constant_name, is_expression, is_jumble, is_unlike_word};
use super::command::after_listed_option;
use super::extent::{ValueRange, quoted, string_or_word};
use super::judge::is_firm;
use super::name::{Name, last_name, name_len};
use super::{Candidate, is_wanted};
use crate::known::{self, Role};
use crate::secrets::Choices;
use crate::secrets::headers::is_header;

/// What may follow a list. Before anything else, its brackets are marks in one value.
const AFTER_LIST: [char; 10] = [' ', '\t', '\r', '\n', ',', ';', ')', '}', ']', '"'];

/// A candidate for each item of `"name": ["a", "b"]` or `name=[a, b]`, whose `:` or `=` is at `mark`.
pub(in crate::secrets) fn in_list<'a>(text: &'a str, mark: usize, choices: &Choices) -> Vec<Candidate<'a>> {
    let Some(list) = text[mark + 1..].trim_start_matches(['>', ' ']).strip_prefix('[') else { return Vec::new() };
    let Some(name) = last_name(&text[..mark]) else { return Vec::new() };
    let called = if choices.masks(name.text) { name.text } else { name.own() };
    // Without quotes, a header's list is one value with commas of its own.
    let is_bare = !name.is_quoted && !list.trim_ascii_start().starts_with(['"', '\'']);
    if !is_wanted(called, choices) || (is_header(called) && is_bare) {
        return Vec::new();
    }
    let candidate = |item: ValueRange| {
        let typed = item.range.of(text);
        let is_firm = match (item.is_quoted, name.is_quoted) {
            (true, true) => is_firm(text, mark, name, item),
            (true, false) => is_header(called) || is_password(called, typed) || is_no_name(typed),
            (false, _) => is_firm_bare(text, mark, name, typed),
        };
        Candidate::new(called, item, is_firm)
    };
    let (items, is_closed) = items(text, text.len() - list.len());
    // A log may have cut JSON off.
    if !is_closed && !name.is_quoted {
        return Vec::new();
    }
    items.into_iter().map(candidate).collect()
}

/// The items from `start` on, and whether the list then ends as one does.
fn items(text: &str, start: usize) -> (Vec<ValueRange>, bool) {
    let (mut items, mut rest) = (Vec::new(), &text[start..]);
    loop {
        let item = string_or_word(text, text.len() - rest.trim_ascii_start().len(), b" \t\r\n,[]");
        items.push(item);
        rest = after(text, item);
        let Some(after_comma) = rest.strip_prefix(',') else { break };
        rest = after_comma;
    }
    (items, rest.strip_prefix(']').is_some_and(|after| after.is_empty() || after.starts_with(AFTER_LIST)))
}

/// What follows the item, its quote and any white space.
fn after(text: &str, item: ValueRange) -> &str {
    text.get(item.range.end + usize::from(item.is_quoted)..).unwrap_or_default().trim_ascii_start()
}

/// Code has its variables there, and a log `[FILTERED]`.
fn is_firm_bare(text: &str, mark: usize, name: Name, typed: &str) -> bool {
    let is_spaced = text[..mark].ends_with(' ');
    let is_in_java_map = text[mark..].starts_with("=[") && (name.before.ends_with('{') || name.before.ends_with(", "));
    let is_password = is_in_java_map && is_password(name.own(), typed) && typed.contains(char::is_lowercase);
    !is_spaced && (is_password || is_no_name(typed))
}

/// `'x-api-key', '…'`, whose comma is at `comma`: a pair, or two of a list in which names and values take turns.
pub(super) fn after_listed_name<'a>(text: &'a str, comma: usize, choices: &Choices) -> Option<Candidate<'a>> {
    listed_pair(&text[..comma], text, comma + 1, choices)
}

/// The same where each has a line. `above` starts with the name's.
pub(super) fn below_listed_name<'a>(line: &'a str, above: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    let (item, _) = above.split_once(',')?;
    listed_pair(item, line, 0, choices)
}

/// `before` ends in the name, and the value is the string in `text` after any spaces from `from` on.
fn listed_pair<'a>(before: &'a str, text: &str, from: usize, choices: &Choices) -> Option<Candidate<'a>> {
    let name = last_name(before).filter(|name| name.is_quoted && name.before.ends_with(['"', '\'']))?;
    if name.text.starts_with('-') || !is_wanted(name.text, choices) {
        return None;
    }
    let value = quoted(text, text.len() - text[from..].trim_start_matches(' ').len())?;
    // More than a pair may as well be a list of names.
    let opens = name.before.trim_suffix(['"', '\'']).trim_ascii_end().ends_with(['(', '[']);
    let is_pair = opens && after(text, value).starts_with([')', ']']);
    Some(Candidate::new(name.text, value, is_pair && is_no_name(value.range.of(text))))
}

/// The item of a list of arguments in YAML, below `- --password`.
pub(super) fn below_option<'a>(line: &'a str, above: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    let flag = above.strip_prefix("- ")?.trim_matches(['"', '\'']);
    let item = line.trim_ascii_start().strip_prefix("- ")?;
    let value = string_or_word(line, line.len() - item.len(), b" \t");
    if name_len(flag) < flag.len() {
        return None;
    }
    after_listed_option(flag, line, value, choices)
}

/// The candidate on a line that is one item of the list that `above` opens: `- a` below `name:`, or `"a",` below
/// `"name": [`.
pub(super) fn on_own_line<'a>(line: &'a str, above: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    let (before_mark, item) = match above.strip_suffix('[') {
        Some(before) => (before.trim_ascii_end().strip_suffix([':', '='])?, line),
        None => (above.strip_suffix(':')?, line.trim_ascii_start().strip_prefix("- ")?),
    };
    let name = last_name(before_mark).filter(|name| is_wanted(name.text, choices))?;
    let value = string_or_word(line, line.len() - item.trim_ascii_start().len(), b" \t");
    let (typed, rest) = (value.range.of(line), after(line, value));
    // It may be an object, a sentence in Markdown, or code.
    let is_all = rest.is_empty() || rest == "," || rest.starts_with('#');
    if !is_all || typed.ends_with(':') || (above.ends_with('[') && !value.is_quoted) {
        return None;
    }
    // Under `secrets:`, Compose and others list names.
    let is_password = is_password(name.text, typed) && (value.is_quoted || !is_expression(typed));
    Some(Candidate::new(name.text, value, name.is_quoted || is_password || is_no_name(typed)))
}

fn is_password(name: &str, value: &str) -> bool {
    known::look_up(name, value).is(Role::Password) && !is_constant_name(value)
}

fn is_no_name(value: &str) -> bool {
    is_jumble(value) || (is_unlike_word(value) && !value.contains('_') && !is_expression(value))
}
