//! Sets, adds or removes a name inside a value that is reached by names: a link, JSON or Rison, under any packing.

use super::descent::{through, through_string, unpacked};
use super::{Action, Note, Refusal, act};
use crate::inspect::nested_link;
use crate::layers::json::{self, Member};
use crate::layers::{self, Holds, Room};
use crate::link::{self, PairList, Parts, Piece};
use crate::report::Context;
use crate::text::json_string;
use crate::{Splice, known, limits};

/// The names for what has none: the whole fragment, and the first packed segment of the path.
const FRAGMENT: &str = "#";
const SEGMENT: &str = "/";
/// Each layer takes a step to its value and one through its packing.
const MOST_STEPS: usize = 2 * limits::LAYERS;

/// The actions on their way down to the value that they are done in.
pub(super) struct Inside<'a> {
    pub actions: &'a [Action],
    pub context: &'a Context,
    pub notes: &'a mut Vec<Note>,
    /// The steps taken so far.
    pub depth: usize,
}

impl Inside<'_> {
    /// The link after the action has been done in the value that `names` lead to.
    pub fn link(&mut self, text: &str, names: &[String]) -> Result<String, Refusal> {
        let Some((name, deeper)) = names.split_first() else {
            let mut link = text.to_owned();
            for action in self.actions {
                link = act(&link, action, self.context, self.notes);
            }
            return Ok(link);
        };
        let parts = link::split(text).ok_or(Refusal::NoSuchPiece)?;
        match self.piece_named(text, &parts, name) {
            Some(piece) => self.descend(text, "", piece, deeper),
            // The name may be one in a wrapper's target, or in the link's content.
            None => self.descend(text, "", Piece::Target, names),
        }
    }

    /// A parameter's name leads to its value, and the scheme's name to the link's content.
    fn piece_named(&self, text: &str, parts: &Parts, name: &str) -> Option<Piece> {
        if known::unwrap(text, parts).is_some_and(|wrapped| wrapped.takes_the_rest()) {
            return None;
        }
        let syntax = parts.pair_syntax(text, self.context.plus);
        for pair_list in [PairList::Query, PairList::Fragment] {
            if let Some(index) = parts.pairs(text, pair_list).position(|pair| syntax.text(pair.name.of(text)) == name) {
                return Some(Piece::Value(pair_list, index));
            }
        }
        match name {
            FRAGMENT => Some(Piece::Fragment),
            SEGMENT => first_packed_segment(text, parts).map(Piece::Segment),
            _ if !parts.special && parts.has_scheme(text, &[name]) => Some(Piece::Target),
            _ => None,
        }
    }

    fn descend(&mut self, text: &str, name: &str, piece: Piece, names: &[String]) -> Result<String, Refusal> {
        self.depth += 1;
        if self.depth > MOST_STEPS {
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
            if matches!(format.holds, Holds::Token) && changed != text {
                self.notes.push(Note::VoidsToken);
            }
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

/// Of the segments that a change can be packed into.
fn first_packed_segment(text: &str, parts: &Parts) -> Option<usize> {
    let mut room = Room::new(limits::INFLATED_BYTES);
    parts.segments(text).position(|segment| {
        let layer = layers::unpack(&parts.syntax().text(segment.of(text)), "", &mut room);
        matches!(layer, Some(Ok((_, format))) if format.pack.is_some())
    })
}

/// An object or an array after `action`. An array's items go by their indices.
fn changed_members(text: &str, action: &Action) -> Result<String, Refusal> {
    let is_object = text.trim_ascii_start().starts_with('{');
    let mut members = json::members(text);
    if let Action::Remove(pattern) = action {
        members.retain(|member| !is_named(member, pattern));
    }
    let mut items: Vec<String> = members.iter().map(|member| member.whole.of(text).to_owned()).collect();
    match action {
        Action::Remove(_) => {}
        Action::Set(name, value) | Action::Add(name, value) => {
            match members.iter().rposition(|member| member.name == *name) {
                Some(index) => {
                    let Member { whole, value: old, .. } = members[index];
                    let combine = if matches!(action, Action::Set(..)) { like } else { listed };
                    items[index] = [&text[whole.start..old.start], &combine(old.of(text), value)].concat();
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

/// Letter case counts, unless the pattern has a `*`.
fn is_named(member: &Member, pattern: &str) -> bool {
    member.name == pattern || (pattern.contains('*') && known::matches(pattern, &member.name))
}

/// `plain` as JSON. A string stays one, and what was none takes any JSON.
fn like(old: &str, plain: &str) -> String {
    let is_json = serde_json::from_str::<serde::de::IgnoredAny>(plain).is_ok();
    if is_json && !old.starts_with('"') { plain.to_owned() } else { json_string(plain) }
}

/// An array with `plain` after the old value or its items.
fn listed(old: &str, plain: &str) -> String {
    let items = old.strip_circumfix('[', ']').unwrap_or(old).trim();
    if items.is_empty() { format!("[{}]", json_string(plain)) } else { format!("[{items},{}]", like(items, plain)) }
}
