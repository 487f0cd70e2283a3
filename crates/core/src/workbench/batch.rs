//! An action on every line of an input of any size.

use serde::{Deserialize, Serialize};

use crate::edit::{self, Action};
use crate::inspect::Context;
use crate::limits::LINK_BYTES;
use crate::text::{grouped, lines};

const MOST_LISTED: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    /// Some line was one that the action applies to.
    pub applied: bool,
    pub is_changed: bool,
    pub voids_signature: bool,
    /// The first few, worded as in [`edit::Outcome`].
    pub listed: Vec<String>,
    pub count: usize,
    /// The first line that is longer than a link may be. The result stops before it, and must not be used.
    pub too_long: Option<usize>,
}

pub struct Batch<'a> {
    action: Action,
    context: &'a Context,
    lines_done: usize,
    pub changes: Changes,
}

impl<'a> Batch<'a> {
    pub fn new(action: Action, context: &'a Context) -> Self {
        Self { action, context, lines_done: 0, changes: Changes::default() }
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
        out.extend_from_slice(if is_changed { outcome.text.as_bytes() } else { line });
        changes.applied = true;
        changes.is_changed |= is_changed;
        changes.voids_signature |= is_changed && self.action != Action::Redact && edit::is_signed(&text);
        changes.count += outcome.changes.len();
        let numbered = |change| number.map(|number| format!("Line {}: ", grouped(number))).unwrap_or_default() + change;
        changes
            .listed
            .extend(outcome.changes.iter().map(String::as_str).map(numbered).take(MOST_LISTED - changes.listed.len()));
    }
}
