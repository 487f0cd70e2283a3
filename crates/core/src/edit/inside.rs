//! Sets, adds or removes a name inside a value that is reached by names: a link, JSON or Rison, under any packing.

use super::descent::{through, through_string, unpacked};
use super::{Action, Note, Refusal, act};
use crate::inspect::nested_link;
use crate::layers::Holds;
use crate::layers::json::{self, Member};
use crate::link::{self, Piece, Table};
use crate::report::Context;
use crate::text::json_string;
use crate::{Span, Splice, known, limits};

pub(super) struct Inside<'a> {
    pub actions: &'a [Action],
    pub context: &'a Context,
    pub notes: &'a mut Vec<Note>,
    pub depth: usize,
}

impl Inside<'_> {
    /// The link after the action has been done in the value that `names` lead to.
    pub fn link(&mut self, text: &str, names: &[String]) -> Result<String, Refusal> {
        let Some((name, deeper)) = names.split_first() else {
            return Ok(self
                .actions
                .iter()
                .fold(text.to_owned(), |link, action| act(&link, action, self.context, self.notes)));
        };
        let parts = link::split(text).ok_or(Refusal::NoSuchPiece)?;
        let syntax = parts.pair_syntax(text, self.context.plus);
        let piece_in = |table| {
            let index = parts.pairs(text, table).position(|pair| syntax.text(pair.name.of(text)) == **name)?;
            Some(Piece::Value(table, index))
        };
        let has_own_pairs = !known::unwrap(text, &parts).is_some_and(|wrapped| wrapped.takes_the_rest());
        match piece_in(Table::Query).or_else(|| piece_in(Table::Fragment)) {
            Some(piece) if has_own_pairs => self.descend(text, "", piece, deeper),
            // A wrapper may hold its target in a spelling of its own.
            _ => self.descend(text, "", Piece::Target, names),
        }
    }

    fn descend(&mut self, text: &str, name: &str, piece: Piece, names: &[String]) -> Result<String, Refusal> {
        self.depth += 1;
        if self.depth > 2 * limits::LAYERS {
            return Err(Refusal::NoSuchPiece);
        }
        through(text, name, piece, self.context, &mut |inner, name| self.value(inner, name, names))
    }

    fn value(&mut self, text: &str, name: &str, names: &[String]) -> Result<String, Refusal> {
        if json::is_container(text) {
            return Ok(json::respaced(text, &self.json(text, names)?));
        }
        if nested_link(text).is_some() {
            return self.link(text, names);
        }
        if let Some((_, format)) = unpacked(text, name) {
            let changed = self.descend(text, name, Piece::Unpacked, names)?;
            self.notes.extend((matches!(format.holds, Holds::Token) && changed != text).then_some(Note::VoidsToken));
            return Ok(changed);
        }
        if link::split(text).is_some() {
            return self.link(text, names);
        }
        self.descend(text, name, Piece::DecodedAgain, names)
    }

    /// The result's white space is put right afterwards.
    fn json(&mut self, text: &str, names: &[String]) -> Result<String, Refusal> {
        let Some((name, deeper)) = names.split_first() else {
            return self.actions.iter().try_fold(text.to_owned(), |json, action| changed_members(&json, action));
        };
        let members = json::members(text);
        let range = members.iter().rfind(|member| member.name == *name).ok_or(Refusal::NoSuchPiece)?.value;
        if range.of(text).starts_with(['{', '[']) {
            return Ok(Splice::new(range, self.json(range.of(text), deeper)?).apply(text));
        }
        through_string(text, range, &mut |inner, _| self.value(inner, name, deeper))
    }
}

/// An array's items go by their indices.
fn changed_members(text: &str, action: &Action) -> Result<String, Refusal> {
    let members = &json::members(text);
    let is_object = text.trim_ascii_start().starts_with('{');
    let mut items: Vec<String> = members.iter().map(|member| member.whole.of(text).to_owned()).collect();
    match action {
        Action::Remove(pattern) => {
            let is_named = |name: &str| name == pattern || (pattern.contains('*') && known::matches(pattern, name));
            items = items
                .into_iter()
                .zip(members)
                .filter(|(_, member)| !is_named(&member.name))
                .map(|(item, _)| item)
                .collect();
        }
        Action::Set(name, value) | Action::Add(name, value) => {
            match members.iter().rposition(|member| member.name == *name) {
                Some(index) => {
                    let Member { whole, value: old, .. } = members[index];
                    let new = if matches!(action, Action::Set(..)) {
                        like(old.of(text), value)
                    } else {
                        listed(old.of(text), value)
                    };
                    items[index] = [Span::new(whole.start, old.start).of(text), &new].concat();
                }
                None if is_object => items.push(format!("{}:{}", json_string(name), json_string(value))),
                None if *name == members.len().to_string() => items.push(json_string(value)),
                None => return Err(Refusal::NoSuchPiece),
            }
        }
        _ => return Err(Refusal::NoSuchPiece),
    }
    Ok(if is_object { format!("{{{}}}", items.join(",")) } else { format!("[{}]", items.join(",")) })
}

/// `plain` as JSON. A string stays one, and what was none takes any JSON.
fn like(old: &str, plain: &str) -> String {
    let is_json = serde_json::from_str::<serde::de::IgnoredAny>(plain).is_ok();
    if is_json && !old.starts_with('"') { plain.to_owned() } else { json_string(plain) }
}

/// An array with `plain` after the old value or its items.
fn listed(old: &str, plain: &str) -> String {
    let items = old.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(old).trim();
    if items.is_empty() { format!("[{}]", json_string(plain)) } else { format!("[{items},{}]", like(items, plain)) }
}
