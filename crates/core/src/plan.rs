//! The changes that were asked for, made to every link of a document. Both interfaces run this.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::document::{Field, Found, Holds, Likeness, Listing, Passage};
use crate::edit::{Action, Added, Note, act, act_on_added, defang};
use crate::link::standard::PATH_GUARD;
use crate::report::Context;
use crate::secrets::{Choices, Echoes, Label, Search, Secret};
use crate::{Span, Splice, limits};

const LINKS_PER_BYTE: usize = u8::BITS as usize;

/// What is to be done to a document.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// In the order in which they are done.
    pub actions: Vec<Action>,
    /// For [`Action::Redact`].
    pub choices: Choices,
    pub context: Context,
    /// If set, only these of the listed links are changed: a bit for each, in order.
    pub only: Option<Vec<u8>>,
}

/// How far a run has got among the links, for [`Plan::only`].
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    links_passed: usize,
    /// What stands beside a link, as a request's cookies do, shares its lot.
    is_last_picked: bool,
}

impl Cursor {
    /// Goes past a link, and says whether it is picked.
    fn pass(&mut self, only: &[u8], listing: Listing) -> bool {
        if listing == Listing::Listed {
            let (byte, bit) = (self.links_passed / LINKS_PER_BYTE, self.links_passed % LINKS_PER_BYTE);
            self.is_last_picked = only.get(byte).is_some_and(|byte| byte >> bit & 1 == 1);
            self.links_passed += 1;
        }
        self.is_last_picked
    }

    /// A field is picked if one of its links is.
    fn pass_field(&mut self, only: &[u8], field: &Field) -> bool {
        let mut has_picked = false;
        field.each_link(&mut |_| has_picked |= self.pass(only, Listing::Listed));
        has_picked || self.is_last_picked
    }
}

/// The value of [`Plan::only`] for the links at these indexes.
pub fn bits_of(links: &[u32]) -> Vec<u8> {
    let mut bits = vec![0; links.iter().max().map_or(0, |&last| last as usize / LINKS_PER_BYTE + 1)];
    for &link in links {
        bits[link as usize / LINKS_PER_BYTE] |= 1 << (link as usize % LINKS_PER_BYTE);
    }
    bits
}

/// A passage after a plan, and what there is to say of that.
#[derive(Default)]
pub struct Outcome {
    pub passage: Passage,
    /// Each with its line.
    pub notes: Vec<(usize, Note)>,
    pub has_link: bool,
    pub is_changed: bool,
    /// The actions that have changed a link.
    pub effective: Vec<Action>,
    /// As it stands after the passage.
    pub cursor: Cursor,
    /// The names of the values that Redact left, if it was asked to list them.
    pub left: HashSet<Label>,
    secrets: Vec<Secret>,
}

impl Plan {
    /// Whether Redact is among the actions.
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
        self.run(passage, Cursor::default(), false)
    }

    /// [`Self::apply`] for passages that come in order. If it `lists`, it also says what Redact leaves.
    pub fn run(&self, passage: Passage, cursor: Cursor, lists: bool) -> Outcome {
        let mut outcome = Outcome { passage, ..Outcome::default() };
        for (index, actions) in self.actions.split(|action| *action == Action::Redact).enumerate() {
            if index > 0 {
                outcome.cursor = cursor;
                self.redact(&mut outcome, lists);
            }
            if !actions.is_empty() || self.actions.is_empty() {
                outcome.cursor = cursor;
                self.change_links(actions, &mut outcome);
            }
        }
        outcome
    }

    fn change_links(&self, actions: &[Action], outcome: &mut Outcome) {
        let line_of = outcome.passage.line_numbers();
        let (mut notes, mut beside) = (Vec::new(), Vec::new());
        let mut splices = outcome.passage.links(&mut |found| {
            outcome.has_link = true;
            if self.only.as_ref().is_some_and(|only| !outcome.cursor.pass(only, found.field.listing)) {
                return Vec::new();
            }
            let link = self.changed_link(found, actions, &mut notes, &mut outcome.effective, &mut beside);
            outcome.notes.extend(notes.drain(..).map(|note| (line_of(found.origin()), note)));
            link.map_or_else(Vec::new, |link| found.replace(&link))
        });
        drop(line_of);
        splices.extend(beside);
        outcome.apply(&splices);
        if self.only.is_none() && actions.contains(&Action::Defang) {
            let splices = defang::other_links(&outcome.passage, &mut outcome.notes);
            outcome.has_link |= !splices.is_empty();
            outcome.apply(&splices);
        }
    }

    /// The link after `actions`, or `None` if it has to stay. Those that change it are added to `effective`.
    fn changed_link(
        &self,
        found: &Found,
        actions: &[Action],
        notes: &mut Vec<Note>,
        effective: &mut Vec<Action>,
        beside: &mut Vec<Splice>,
    ) -> Option<String> {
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
            if let Some(message) = found.field.message
                && act_on_added(message, &link, action, &self.context, notes, beside) == Added::Settled
            {
                continue;
            }
            let notes_before = notes.len();
            let changed = act(&link, action, &self.context, notes);
            if let Some(doubt) = found.doubt
                && action.rearranges()
                && !self.is_same_with_tail(action, &link, &changed, doubtful)
            {
                notes.truncate(notes_before);
                notes.push(Note::InDoubt(doubt, doubtful.to_owned()));
            } else if changed != link {
                if !effective.contains(action) {
                    effective.push(action.clone());
                }
                link = changed;
            }
        }
        if !guard.is_empty() {
            link = link.strip_prefix(guard)?.to_owned();
        }
        // A page is full of `data:` links, and nobody means those.
        if !found.is_bare() {
            notes.retain(|note| !matches!(note, Note::NoQuery | Note::NoRoom(_)));
        }
        if link != sure && !self.redacts() && actions.iter().any(may_void_signature) && is_signed(sure) {
            notes.push(Note::VoidsSignature);
        }
        Some(link + doubtful)
    }

    /// Whether `action` changes `link` alike if `tail` is part of it. Then it does not matter where the link ends.
    fn is_same_with_tail(&self, action: &Action, link: &str, changed: &str, tail: &str) -> bool {
        act(&[link, tail].concat(), action, &self.context, &mut Vec::new()) == [changed, tail].concat()
    }

    fn redact(&self, outcome: &mut Outcome, lists: bool) {
        let line_of = outcome.passage.line_numbers();
        let choices = self.choices.clone().with_team(&self.context.team);
        let mut search = Search::new(&choices);
        search.left = lists.then(HashSet::new);
        let splices = outcome.passage.fields(&mut |field| {
            if self.only.as_ref().is_some_and(|only| !outcome.cursor.pass_field(only, field)) {
                outcome.has_link = true;
                return Vec::new();
            }
            let first_new = search.secrets.len();
            let masks = search.field(field);
            let found = search.secrets[first_new..].iter().map(|secret| Note::Masked(secret.label.clone()));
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

/// Whether `action` is for links that are listed so.
fn reaches(action: &Action, listing: Listing) -> bool {
    match listing {
        Listing::Listed => true,
        Listing::Aside => !matches!(action, Action::Part(..) | Action::Set(..) | Action::Add(..)),
        Listing::Form => *action == Action::Fix,
    }
}

/// The other actions leave alone what a signature covers.
fn may_void_signature(action: &Action) -> bool {
    *action == Action::Fix || action.is_spelled_out()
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
    /// For a passage that the plan is known to leave as it is, with nothing to say.
    pub fn untouched(passage: Passage, has_link: bool) -> Self {
        Self { passage, has_link, ..Self::default() }
    }

    fn apply(&mut self, splices: &[Splice]) {
        self.is_changed |= !splices.is_empty();
        self.passage.apply(splices);
    }

    /// Adds the values that were masked here to those that are looked for everywhere.
    pub fn teach(&mut self, echoes: &mut Echoes) {
        for secret in self.secrets.drain(..) {
            echoes.learn(&secret);
        }
    }

    /// Masks the values that were masked elsewhere, and notes each.
    pub fn mask_echoes(&mut self, echoes: &Echoes) {
        let line_of = self.passage.line_numbers();
        let splices = echoes.masks(&self.passage, &mut |field, label| {
            self.notes.push((line_of(field.origin()), Note::Masked(label.clone())));
        });
        drop(line_of);
        self.apply(&splices);
    }
}
