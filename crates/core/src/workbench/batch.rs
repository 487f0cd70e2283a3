//! An action on every line of an input of any size.

use serde::{Deserialize, Serialize};

use crate::edit::{self, Action};
use crate::limits::LINK_BYTES;
use crate::report::Context;
use crate::text::{grouped, lines};

const MOST_LISTED: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    /// Some line was one that the action applies to.
    pub applied: bool,
    pub is_changed: bool,
    pub voids_signature: bool,
    /// The first few kinds of change.
    pub listed: Vec<Listed>,
    pub unlisted: usize,
    /// The first line that is longer than a link may be. The result stops before it, and must not be used.
    pub too_long: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    /// The first of its kind, worded as in [`edit::Outcome`].
    change: String,
    /// `None` if the input is one line.
    line: Option<usize>,
    count: usize,
}

impl Changes {
    pub(super) fn add(&mut self, change: String, line: Option<usize>) {
        // In a list, the same parameter with another value is the same change.
        let is_alike =
            |other: &&mut Listed| line.is_some() && other.change.split('=').next() == change.split('=').next();
        if let Some(listed) = self.listed.iter_mut().find(is_alike) {
            listed.count += 1;
        } else if self.listed.len() < MOST_LISTED {
            self.listed.push(Listed { change, line, count: 1 });
        } else {
            self.unlisted += 1;
        }
    }
}

impl Listed {
    pub fn sentence(&self) -> String {
        let place = self.line.map(|line| format!(" on line {}", grouped(line))).unwrap_or_default();
        let more =
            if self.count > 1 { format!(", and {} more like it", grouped(self.count - 1)) } else { String::new() };
        [&*self.change, &place, &more].concat()
    }
}

pub struct Batch<'a> {
    action: Action,
    context: &'a Context,
    lines_done: usize,
    pub changes: Changes,
}

impl<'a> Batch<'a> {
    pub fn new(action: Action, context: &'a Context) -> Self {
        // Any text can be searched for secrets, and to find none is an answer.
        let changes = Changes { applied: action == Action::Redact, ..Changes::default() };
        Self { action, context, lines_done: 0, changes }
    }

    /// Appends the changed lines to `out`, and returns how much of `input` that took. Unless `last`, the last line is
    /// left, as more of it or of its break may follow.
    pub fn push(&mut self, input: &[u8], last: bool, out: &mut Vec<u8>) -> usize {
        for (line, next) in lines::split(input) {
            if line.len() > LINK_BYTES {
                self.changes.too_long = Some(self.lines_done + 1);
            }
            if self.changes.too_long.is_some() || (next == input.len() && !last) {
                return line.start;
            }
            self.lines_done += 1;
            let number = Some(self.lines_done).filter(|&number| number > 1 || next < input.len());
            self.act(&input[line.start..line.end], number, out);
            out.extend_from_slice(&input[line.end..next]);
        }
        input.len()
    }

    pub(super) fn act(&mut self, line: &[u8], number: Option<usize>, out: &mut Vec<u8>) {
        let (text, changes) = (lines::as_text(line), &mut self.changes);
        let Some(outcome) = edit::act(&text, self.action, self.context) else { return out.extend_from_slice(line) };
        let is_changed = outcome.text != text;
        out.extend(lines::with_change(line, &outcome.text));
        changes.applied = true;
        changes.is_changed |= is_changed;
        changes.voids_signature |= is_changed && self.action != Action::Redact && edit::is_signed(&text);
        outcome.changes.into_iter().for_each(|change| changes.add(change, number));
    }
}
