//! A plan's run over a whole input, and a short account of it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::document::Passage;
use crate::edit::Note;
use crate::limits;
use crate::plan::{Cursor, Outcome, Plan};
use crate::secrets::{Echoes, Label};
use crate::text::grouped;

const MOST_LISTED: usize = 30;

/// What a plan has done to a whole input, in a few sentences.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlanReport {
    pub has_link: bool,
    pub is_changed: bool,
    pub voids_signature: bool,
    /// A sentence for each of the first few kinds of change, refusals first.
    pub listed: Vec<String>,
    pub unlisted: usize,
    pub has_refusal: bool,
    /// The kinds that would settle a doubt for which a change was not made.
    pub kinds_to_offer: Vec<crate::document::Kind>,
    /// What Redact masked, and what it left: likely secrets first.
    pub masked: Vec<Name>,
    pub left: Vec<Name>,
}

/// A row of Redact's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Name {
    pub name: String,
    /// What it is, or nothing for a value that is unlikely to be a secret.
    pub words: String,
    pub count: usize,
}

/// Gives each passage of the input to its argument. It is called twice if the plan redacts.
pub type Passages<'a, E> = dyn FnMut(&mut dyn FnMut(Passage) -> Result<(), E>) -> Result<(), E> + 'a;

/// The first note of its kind.
struct FirstNote {
    note: Note,
    line: usize,
    /// How many more are like it, and whether any of them differs in its details.
    others: usize,
    others_differ: bool,
}

#[derive(Default)]
struct Account {
    changes: PlanReport,
    notes: Vec<FirstNote>,
    masked: HashMap<Label, usize>,
    left: HashMap<Label, usize>,
    last_line: usize,
}

/// Runs `plan` over all the input, and gives the result to `write` piece by piece.
pub fn run<E>(
    plan: &Plan,
    passages: &mut Passages<E>,
    write: &mut dyn FnMut(&[u8]) -> Result<(), E>,
) -> Result<PlanReport, E> {
    let mut echoes = Echoes::default();
    if plan.redacts() {
        let mut cursor = Cursor::default();
        passages(&mut |passage| {
            let mut outcome = plan.run(passage, cursor, false);
            cursor = outcome.cursor;
            outcome.teach(&mut echoes);
            Ok(())
        })?;
    }
    let (mut account, mut cursor) = (Account::default(), Cursor::default());
    passages(&mut |passage| {
        let mut outcome = plan.run(passage, cursor, true);
        cursor = outcome.cursor;
        outcome.mask_echoes(&echoes);
        write(&outcome.passage.bytes)?;
        account.add(outcome);
        Ok(())
    })?;
    Ok(account.finish())
}

fn count(labels: &mut HashMap<Label, usize>, label: Label) {
    if labels.len() < limits::LISTED_NAMES || labels.contains_key(&label) {
        *labels.entry(label).or_default() += 1;
    }
}

impl Account {
    fn add(&mut self, outcome: Outcome) {
        self.changes.has_link |= outcome.has_link;
        self.changes.is_changed |= outcome.is_changed;
        let bytes = outcome.passage.bytes.trim_ascii_end();
        if !bytes.is_empty() {
            self.last_line = outcome.passage.line_numbers()(crate::Span::sized(bytes.len(), 0));
        }
        outcome.left.into_iter().for_each(|label| count(&mut self.left, label));
        for (line, note) in outcome.notes {
            if let Note::Masked(label) = &note {
                count(&mut self.masked, label.clone());
            }
            if note == Note::VoidsSignature {
                self.changes.voids_signature = true;
            } else if let Some(first) = self.notes.iter_mut().find(|first| first.note.is_like(&note)) {
                first.others += 1;
                first.others_differ |= first.note != note;
            } else if note.is_refusal() {
                self.notes.insert(0, FirstNote { note, line, others: 0, others_differ: false });
            } else if self.notes.len() < MOST_LISTED {
                self.notes.push(FirstNote { note, line, others: 0, others_differ: false });
            } else {
                self.changes.unlisted += 1;
            }
        }
    }

    fn finish(mut self) -> PlanReport {
        for FirstNote { note, line, others, others_differ } in &self.notes {
            let sentence = note.sentence(|kind| format!("read the input as “{}”", kind.label()));
            let more = match others {
                0 => String::new(),
                _ if *others_differ => format!(" (and {} more like it)", grouped(*others)),
                _ => format!(" ({} times)", grouped(others + 1)),
            };
            let place = if self.last_line > 1 { format!("Line {}: ", grouped(*line)) } else { String::new() };
            self.changes.listed.push([place, sentence, more].concat());
            self.changes.has_refusal |= note.is_refusal();
            if let (Note::InDoubt(doubt, _), true) = (note, self.changes.kinds_to_offer.is_empty()) {
                self.changes.kinds_to_offer.extend(doubt.takes_in.into_iter().chain(doubt.leaves_out));
            }
        }
        let masked = names(self.masked, &[]);
        PlanReport { left: names(self.left, &masked), masked, ..self.changes }
    }
}

/// One entry a name, since the user chooses by name. Those that `others` has are left out.
fn names(labels: HashMap<Label, usize>, others: &[Name]) -> Vec<Name> {
    let mut labels: Vec<_> = labels.into_iter().collect();
    crate::order::sort_by(&mut labels, |(a, _), (b, _)| (a.sort as u8, &a.name).cmp(&(b.sort as u8, &b.name)));
    let mut names: Vec<Name> = Vec::new();
    for (Label { name, sort }, count) in labels {
        if let Some(known) = names.iter_mut().find(|other| other.name.eq_ignore_ascii_case(&name)) {
            known.count += count;
        } else if !others.iter().any(|other| other.name.eq_ignore_ascii_case(&name)) {
            names.push(Name { name, words: sort.words().to_owned(), count });
        }
    }
    names
}
