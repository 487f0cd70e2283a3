//! The changes that were asked for, made to every link of a document. Both interfaces run this.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::document::{Found, Holds, Likeness, Listing, Passage};
use crate::edit::{Action, Note, act};
use crate::link::standard::PATH_GUARD;
use crate::report::Context;
use crate::secrets::{Choices, Echoes, Label, Search};
use crate::{Span, Splice, limits};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// In the order in which they are done.
    pub actions: Vec<Action>,
    /// For [`Action::Redact`].
    pub choices: Choices,
    pub context: Context,
}

/// A passage after a plan, and what there is to say of that.
#[derive(Default)]
pub struct Outcome {
    pub passage: Passage,
    /// Each with its line.
    pub notes: Vec<(usize, Note)>,
    pub has_link: bool,
    pub is_changed: bool,
    /// The names of the values that Redact left, if it was asked to list them.
    pub left: HashSet<Label>,
    secrets: Vec<crate::secrets::Secret>,
}

impl Plan {
    pub fn redacts(&self) -> bool {
        self.actions.contains(&Action::Redact)
    }

    /// Makes the changes. Redact then needs [`Outcome::teach`] and [`Outcome::mask_echoes`] too.
    ///
    /// ```
    /// use triplet_core::{document::passages, edit::Action, plan::Plan};
    /// let (_, mut passages) = passages(b"<a href='/?id=7&amp;utm_source=mail'>", Default::default()).unwrap();
    /// let outcome = Plan { actions: vec![Action::Clean], ..Plan::default() }.apply(passages.remove(0));
    /// assert_eq!(outcome.passage.bytes, b"<a href='/?id=7'>");
    /// ```
    pub fn apply(&self, passage: Passage) -> Outcome {
        self.run(passage, false)
    }

    /// [`Self::apply`], which also lists what Redact leaves.
    pub fn apply_and_list(&self, passage: Passage) -> Outcome {
        self.run(passage, true)
    }

    fn run(&self, passage: Passage, lists: bool) -> Outcome {
        let mut outcome = Outcome { passage, ..Outcome::default() };
        for (index, actions) in self.actions.split(|action| *action == Action::Redact).enumerate() {
            if index > 0 {
                self.redact(&mut outcome, lists);
            }
            if !actions.is_empty() || self.actions.is_empty() {
                self.change_links(actions, &mut outcome);
            }
        }
        outcome
    }

    fn change_links(&self, actions: &[Action], outcome: &mut Outcome) {
        let line_of = outcome.passage.line_numbers();
        let mut notes = Vec::new();
        let splices = outcome.passage.links(&mut |found| {
            outcome.has_link = true;
            let link = self.changed_link(found, actions, &mut notes);
            outcome.notes.extend(notes.drain(..).map(|note| (line_of(found.origin()), note)));
            link.map_or_else(Vec::new, |link| found.replace(&link))
        });
        drop(line_of);
        outcome.apply(&splices);
    }

    fn changed_link(&self, found: &Found, actions: &[Action], notes: &mut Vec<Note>) -> Option<String> {
        if found.text().len() > limits::LINK_BYTES {
            if !self.redacts() {
                notes.push(Note::TooLong { is_masked: false });
            }
            return None;
        }
        let (sure, doubtful) = found.text().split_at(found.sure_len);
        let likeness = Likeness::of(found);
        let guard = if found.is_path_like_host() { PATH_GUARD } else { "" };
        let mut link = [guard, sure].concat();
        for action in actions.iter().filter(|action| reaches(action, found.field.listing) && suits(action, likeness)) {
            let notes_before = notes.len();
            let changed = act(&link, action, &self.context, notes);
            // A change is safe if it is the same wherever the link ends.
            if let Some(doubt) = found.doubt
                && action.rearranges()
                && act(&[&link, doubtful].concat(), action, &self.context, &mut Vec::new())
                    != [&changed, doubtful].concat()
            {
                notes.truncate(notes_before);
                notes.push(Note::InDoubt(doubt, doubtful.to_owned()));
            } else {
                link = changed;
            }
        }
        if !guard.is_empty() {
            link = link.strip_prefix(guard)?.to_owned();
        }
        // A page is full of `data:` links, and nobody means those.
        if !found.is_bare() {
            notes.retain(|note| *note != Note::NoQuery);
        }
        let may_void =
            |action: &Action| matches!(action, Action::Fix | Action::Remove(_) | Action::Set(..) | Action::Add(..));
        if link != sure && !self.redacts() && actions.iter().any(may_void) && is_signed(sure) {
            notes.push(Note::VoidsSignature);
        }
        Some(link + doubtful)
    }

    fn redact(&self, outcome: &mut Outcome, lists: bool) {
        let line_of = outcome.passage.line_numbers();
        let mut search = Search::new(&self.choices);
        search.left = lists.then(HashSet::new);
        let splices = outcome.passage.fields(&mut |field| {
            let known = search.secrets.len();
            let masks = search.field(field);
            let found = search.secrets[known..].iter().map(|secret| Note::Masked(secret.label.clone()));
            let too_long = (field.holds == Holds::TooLong).then_some(Note::TooLong { is_masked: true });
            let first = masks.first().map_or(Span::default(), |mask| mask.range);
            outcome.notes.extend(found.chain(too_long).map(|note| (line_of(field.view.origin(first)), note)));
            if !outcome.has_link {
                field.each_link(&mut |_| outcome.has_link = true);
            }
            masks
        });
        drop(line_of);
        (outcome.secrets, outcome.left) = (search.secrets, search.left.unwrap_or_default());
        outcome.apply(&splices);
    }
}

fn reaches(action: &Action, listing: Listing) -> bool {
    match listing {
        Listing::Listed => true,
        Listing::Aside => !matches!(action, Action::Set(..) | Action::Add(..)),
        Listing::Form => *action == Action::Fix,
    }
}

fn is_signed(link: &str) -> bool {
    crate::link::split(link).is_some_and(|parts| crate::known::signing(link, &parts).is_some())
}

/// To respell a template would break its gaps, and a pattern has no parameters. Nothing is left clickable, though.
fn suits(action: &Action, likeness: Likeness) -> bool {
    match likeness {
        Likeness::Link => true,
        Likeness::Template => !matches!(action, Action::Fix | Action::Normalise | Action::Readable),
        Likeness::Pattern => *action == Action::Defang,
    }
}

impl Outcome {
    fn apply(&mut self, splices: &[Splice]) {
        self.is_changed |= !splices.is_empty();
        self.passage.apply(splices);
    }

    /// Adds the values that were masked here to those that are looked for everywhere.
    pub fn teach(&mut self, echoes: &mut Echoes) {
        self.secrets.drain(..).for_each(|secret| echoes.learn(&secret));
    }

    pub fn mask_echoes(&mut self, echoes: &Echoes) {
        let line_of = self.passage.line_numbers();
        let splices = echoes.masks(&self.passage, &mut |field, label| {
            self.notes.push((line_of(field.origin()), Note::Masked(label.clone())));
        });
        drop(line_of);
        self.apply(&splices);
    }
}
