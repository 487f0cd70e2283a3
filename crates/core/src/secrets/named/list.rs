//! A list of strings under a quoted name, as a log line has it when it prints JSON or a dictionary.

use super::extent::quoted;
use super::judge::is_firm;
use super::name::last_name;
use super::{Candidate, is_wanted};
use crate::secrets::Choices;

/// A candidate for each string of `"name": ["a", "b"]`, whose colon is at `colon`.
pub(in crate::secrets) fn in_list<'a>(text: &'a str, colon: usize, choices: &Choices) -> Vec<Candidate<'a>> {
    let mut items = Vec::new();
    let Some(mut rest) = text[colon + 1..].trim_ascii_start().strip_prefix('[') else { return items };
    let Some(name) = last_name(&text[..colon]) else { return items };
    if !name.is_quoted || !is_wanted(name.text, choices) {
        return items;
    }
    while let Some(value) = quoted(text, text.len() - rest.trim_ascii_start().len()) {
        items.push(Candidate::new(name.text, value, is_firm(text, colon, name, value)));
        let after_quote = text.get(value.range.end + 1..).unwrap_or_default();
        let Some(after_comma) = after_quote.trim_ascii_start().strip_prefix(',') else { break };
        rest = after_comma;
    }
    items
}
