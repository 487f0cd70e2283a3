//! Edits and repairs. The worker works each out, and it lands as one step of the history.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use triplet_core::edit::{Change, Edit, Refusal};
use triplet_core::link::{PairList, Piece};
use triplet_core::messages::{Reply, Request};
use triplet_core::workbench::{Answer, Subject};
use triplet_core::{Span, Splice};

use super::{Bench, Big, Content, List, Notice, Staleness, SwitchedOff};
use crate::browser::{self, Lane, Topic};

const NOT_POSSIBLE: &str =
    "This change is not possible. The link may need a repair first, or it would no longer be a link.";

const MOST_KEYSTROKES: usize = 200;

/// The text of the breakdown's field that is being typed in.
#[derive(Clone)]
pub struct Draft {
    pub id: String,
    pub text: String,
    /// What it has read as since it got focus, up to `text`.
    texts: Vec<String>,
    within: Vec<Piece>,
    /// `None` for all the text of the layer that `within` leads to.
    piece: Option<Piece>,
    /// Why the text has not been written.
    pub problem: Option<String>,
    /// The link before the first keystroke. Every keystroke edits this, so a passing state, such as an empty host,
    /// cannot change which piece is meant.
    origin: Rc<RefCell<Option<Subject>>>,
}

impl Draft {
    /// Without a host, a parser takes the path's first segment for one. So such a draft outlasts its focus.
    fn has_emptied_host(&self) -> bool {
        self.piece == Some(Piece::Host) && self.text.is_empty()
    }

    /// Whether showing `new` in the place of `old` would take the field away from under the caret.
    pub(super) fn would_lose_field(&self, old: &Answer, new: &Answer) -> bool {
        self.surroundings(old) != self.surroundings(new) || (self.has_emptied_host() && old.link != new.link)
    }

    /// What must stay for the field to keep its place: the number of rows in its list, and whether its link has a host.
    fn surroundings(&self, answer: &Answer) -> Option<(usize, bool)> {
        if answer.inspection.cleaned.is_some() {
            return None;
        }
        let outermost = answer.inspection.link.as_ref();
        let layer = match &answer.layer {
            Some(token) => token.layer_at(&self.within),
            None => outermost?.layer_at(&self.within),
        };
        let Some(piece) = self.piece else { return Some((0, layer?.link.is_some())) };
        let link = if self.within.is_empty() { outermost? } else { layer?.link.as_deref()? };
        let rows = match piece {
            Piece::Name(pair_list, _) | Piece::Value(pair_list, _) => link.pairs(pair_list).len(),
            Piece::Segment(_) => link.segments.len().max(1),
            Piece::Route => usize::from(link.route.is_some()),
            _ => 0,
        };
        Some((rows, link.host.is_some()))
    }
}

impl Bench {
    /// Follows the field with this id, which now reads `text`.
    pub fn type_in(self, id: &str, within: &[Piece], piece: Option<Piece>, text: String) {
        let (mut texts, problem, origin) = match self.draft.get_untracked() {
            Some(earlier) if earlier.id == id => (earlier.texts, earlier.problem, earlier.origin),
            Some(earlier) if earlier.has_emptied_host() => (Vec::new(), None, earlier.origin),
            _ => Default::default(),
        };
        if texts.len() == MOST_KEYSTROKES {
            texts.remove(0);
        }
        if piece.is_some() {
            texts.push(text.clone());
        }
        let change = piece.map_or_else(|| Change::Rewrite(text.clone()), |piece| Change::Type(piece, texts.clone()));
        let edit = Edit { within: within.to_vec(), change };
        self.draft.set(Some(Draft {
            id: id.to_owned(),
            text,
            texts,
            within: within.to_vec(),
            piece,
            problem,
            origin: origin.clone(),
        }));
        let id = id.to_owned();
        self.request_edit(
            move |present| Request::Edit(origin.borrow_mut().get_or_insert(present).clone(), edit),
            move |text| {
                self.set_draft_problem(None);
                self.land(&text, Some(&id), &|_| {});
            },
        );
    }

    fn set_draft_problem(self, problem: Option<String>) {
        if self.draft.read_untracked().as_ref().is_some_and(|draft| draft.problem != problem) {
            self.draft.write().iter_mut().for_each(|draft| draft.problem = problem.clone());
        }
    }

    /// The field with this id has lost the focus.
    pub fn end_draft(self, id: &str) {
        let can_end = |draft: &Draft| draft.id == id && !draft.has_emptied_host() && draft.problem.is_none();
        if self.draft.read_untracked().as_ref().is_some_and(can_end) {
            self.draft.set(None);
            self.history.write_value().end_typing();
            // Asking again without need would make the breakdown stale just as the click that ends the draft lands.
            if self.answered.read_untracked().is_held_back {
                self.asking.notify();
            }
        }
    }

    /// A list of pairs of the link that is broken down.
    pub fn list(self, pair_list: PairList) -> List {
        List { link: (self.subject_offset(), self.asking.read_untracked().nth_link), pair_list }
    }

    /// `then_focus` is the id of an element that will stand in the new breakdown.
    pub fn edit(self, edit: Edit, then_focus: Option<String>) {
        let (change, link) = (edit.change.clone(), self.list(PairList::Query).link);
        let is_outermost = edit.within.is_empty();
        self.edit_and(edit, then_focus, move |switched_off| {
            if is_outermost {
                switched_off.follow(link, &change);
            }
        });
    }

    pub fn switch_off(self, pair_list: PairList, index: usize, pair: triplet_core::report::Parameter) {
        let (edit, list) =
            (Edit { within: Vec::new(), change: Change::SetAside(pair_list, index) }, self.list(pair_list));
        self.edit_and(edit, None, move |switched_off| switched_off.add(list, index, pair.clone()));
    }

    pub fn switch_on(self, nth: usize) {
        let Some(change) = self.input.read_untracked().switched_off.restoring(nth) else { return };
        self.edit_and(Edit { within: Vec::new(), change }, None, move |switched_off| switched_off.take(nth));
    }

    pub(super) fn realign_switched_off(self, old: &Answer, new: &Answer) {
        let Some((old, new)) = old.inspection.link.as_ref().zip(new.inspection.link.as_ref()) else { return };
        if self.switched_off.read_untracked().is_empty() {
            return;
        }
        for pair_list in [PairList::Query, PairList::Fragment] {
            let (old, new) = (old.pairs(pair_list), new.pairs(pair_list));
            // A name that is being typed in has changed, but its row has not moved.
            if old.len() != new.len() || !self.is_typing() {
                self.switched_off.write().realign(self.list(pair_list), old, new);
            }
        }
        self.input.write_untracked().switched_off = self.switched_off.get_untracked();
    }

    fn is_typing(self) -> bool {
        self.history.with_value(|history| history.typing_in().is_some())
    }

    fn edit_and(self, edit: Edit, then_focus: Option<String>, adjust: impl Fn(&mut SwitchedOff) + 'static) {
        // A row's place is only known for the link that is shown.
        let is_stale = !self.shows_present_input() && self.draft.read_untracked().is_none() && then_focus.is_none();
        if is_stale || self.staleness.with_value(Staleness::is_rearranging) {
            // A box that was clicked in vain must show its state again.
            return self.switched_off.notify();
        }
        self.update_staleness(|staleness| staleness.set_rearranging(true));
        let is_move = matches!(edit.change, Change::Swap(..));
        self.request_edit(
            |present| Request::Edit(present, edit),
            move |text| {
                let open_row = if is_move { then_focus.clone() } else { None };
                self.disclosure.write().open_row = open_row.unwrap_or_default();
                self.update_staleness(|staleness| staleness.set_rearranging(true));
                self.land(&text, None, &adjust);
                self.focus_when_answered(then_focus.clone());
            },
        );
    }

    pub fn focus_when_answered(self, id: Option<String>) {
        let Some(id) = id else { return };
        browser::after_render(move || {
            if self.is_current.get_untracked() || self.answered.read_untracked().failure.is_some() {
                browser::focus(&id);
            } else {
                self.focus_when_answered(Some(id));
            }
        });
    }

    /// Makes a finding's repair.
    pub fn repair(self, splices: &[Splice]) {
        if self.is_current.get_untracked() {
            self.land(&Splice::apply_to_bytes(&untrack(|| self.subject()).bytes, splices), None, &|_| {});
            self.tell(Notice::saying("The input is repaired."));
        }
    }

    fn request_edit(self, request: impl FnOnce(Subject) -> Request + 'static, on_edited: impl Fn(Vec<u8>) + 'static) {
        let on_reply = move |reply| match reply {
            Reply::Edited(Ok(text)) => on_edited(text),
            Reply::Edited(Err(Refusal::NoJson(why))) => self.set_draft_problem(Some(why)),
            _ => {
                self.update_staleness(|staleness| staleness.set_rearranging(false));
                self.switched_off.notify();
                self.fail(NOT_POSSIBLE);
            }
        };
        self.request_change(Box::new(request), Box::new(on_reply));
    }

    /// Changes are made in turn, each to what the one before it gave, until the user gives another input.
    pub(super) fn request_change(self, request: Box<dyn FnOnce(Subject) -> Request>, on_reply: Box<dyn Fn(Reply)>) {
        let prepare = move || {
            let version = self.input.read_untracked().version;
            let on_reply: Rc<dyn Fn(Reply, _)> = Rc::new(move |reply, _| match reply {
                _ if !self.has_version(version) => {}
                Reply::Failed(why) => self.fail(why),
                reply => on_reply(reply),
            });
            (request(untrack(|| self.subject())), None, on_reply)
        };
        Lane::Quick.ask_in_turn(Some(Topic::Change), Box::new(prepare));
    }

    /// Puts `bytes` in the place of the subject.
    fn land(self, bytes: &[u8], typing_in: Option<&str>, adjust: &dyn Fn(&mut SwitchedOff)) {
        let mut input = self.input.get_untracked();
        adjust(&mut input.switched_off);
        let document = match &input.document {
            Content::Text(_) => Content::Text(String::from_utf8_lossy(bytes).into()),
            Content::Big(big) => {
                let mut stepping = self.stepping.write();
                let Some(excerpt) = &mut stepping.excerpt else { return };
                let around =
                    [Span::new(0, excerpt.range.start), Span::new(excerpt.range.end, browser::size(&big.blob))];
                let [before, after] = around.map(|range| browser::slice(&big.blob, range));
                (excerpt.range, excerpt.bytes) = (Span::sized(excerpt.range.start, bytes.len()), bytes.to_vec());
                Content::Big(Big {
                    own_bytes: bytes.len(),
                    ..Big::of(browser::blob(&[&before, &browser::blob_of(bytes), &after]))
                })
            }
        };
        self.change(input.edited(document), typing_in);
    }
}
