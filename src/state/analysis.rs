//! Keeps the result and the worker's answer in step with the input.

use std::rc::Rc;

use leptos::prelude::*;
use triplet_core::Team;
use triplet_core::codec::{Charset, Conversion, Options, convert_early};
use triplet_core::document::{Kind, ReadingOptions};
use triplet_core::finding::Code;
use triplet_core::messages::{Reply, Request};
use triplet_core::report::Context;
use triplet_core::workbench::{Answer, Question, Subject, outline};
use wasm_bindgen::UnwrapThrowExt;

use super::{Bench, Staleness, Tint};
use crate::browser::{Lane, Topic, host};
use crate::later;

#[derive(Clone, Default)]
pub struct Answered {
    pub answer: Rc<Answer>,
    /// The worker is still loading, so the answer has only what the splitter gives.
    pub is_outline: bool,
    is_from_worker: bool,
    pub failure: Option<String>,
    /// The breakdown is an earlier one, kept for the field that is being typed in.
    pub is_held_back: bool,
}

impl Bench {
    pub(super) fn context(self) -> Context {
        let options = self.options.get();
        let base = self.asking.read().base.trim().to_owned();
        Context {
            base: (!base.is_empty()).then_some(base),
            charset: options.charset,
            keeps_utf8: options.keeps_utf8,
            plus: options.plus,
            team: Team { tracking: host().tracking_parameters(), secret: host().secret_names() },
            now: Some((js_sys::Date::now() / 1000.0) as i64),
            ..Context::default()
        }
    }

    pub(super) fn document_reading(self) -> ReadingOptions {
        Subject { kind: self.kind.get(), context: self.context(), ..Subject::default() }.reading()
    }

    /// The text whose link is broken down: the input, or an excerpt of a big one.
    pub fn subject(self) -> Subject {
        let (bytes, bookmark) = match self.input.read().text() {
            Some(text) => (text.into(), Vec::new()),
            None => self
                .stepping
                .read()
                .excerpt
                .clone()
                .map(|excerpt| (excerpt.bytes, excerpt.bookmark))
                .unwrap_or_default(),
        };
        Subject {
            bytes,
            bookmark,
            kind: self.kind.get(),
            nth_link: self.asking.read().nth_link,
            context: self.context(),
        }
    }

    pub(super) fn analyse(self) {
        self.retries.track();
        // The rows seldom change with a keystroke. If they have, the worker sends the right result.
        let rows = self.answered.read_untracked().answer.rows;
        let (input, options) = (self.input.get(), Options { rows, ..self.options.get() });
        let text = input.text();
        self.show_conversion(text.and_then(|text| convert_early(text, options)));
        let subject = self.subject();
        if subject.bytes.is_empty() {
            Lane::Quick.cancel(Topic::Answer);
            self.update_staleness(|staleness| staleness.answered(Vec::new()));
            return self.answered.set(Answered::default());
        }
        self.update_staleness(Staleness::asked);
        let wants_spellings = self.asking.read().wants_spellings;
        let question =
            Question { subject, options: text.map(|_| options), half_character: input.half_character, wants_spellings };
        let version = input.version;
        Lane::Quick.ask(Some(Topic::Answer), Request::Answer(question), None, move |reply, _| match reply {
            _ if !self.has_version(version) => {}
            Reply::Answer(answer) => (later::get().unwrap_throw().state.receive)(self, *answer),
            Reply::Failed(why) => self.answered.set(Answered { failure: Some(why), ..Answered::default() }),
            _ => {}
        });
        if let Some(text) = text
            && options.charset == Charset::UTF_8
        {
            self.show_outline(text.trim_ascii(), options);
        }
    }

    fn show_conversion(self, conversion: Option<Conversion>) {
        if let (Some(old), Some(new)) = (self.conversion.get_untracked(), &conversion) {
            self.places.follow_result(&old.text, &new.text);
        }
        self.conversion.set(conversion.map(Rc::new));
    }

    /// Shows what the splitter makes of `text`, where the worker's answer would come too late.
    fn show_outline(self, text: &str, options: Options) {
        if !self.has_worker_loaded.get_value() && !self.answered.read_untracked().is_from_worker {
            let mut answer =
                Answer { kind: Kind::Link, link: text.to_owned(), is_bare: true, link_count: 1, ..Answer::default() };
            answer.inspection.link = outline(text, options.plus);
            let is_outline = answer.inspection.link.is_some();
            let answer = if is_outline { Rc::new(answer) } else { Rc::default() };
            return self.answered.set(Answered { answer, is_outline, ..Answered::default() });
        }
        let is_typed_in_input = !self.is_settled.get_untracked() && self.draft.read_untracked().is_none();
        let is_shown_as_typed = self.answered.with_untracked(|answered| answered.answer.is_lone_link_as_typed());
        if is_typed_in_input
            && is_shown_as_typed
            && let Some(outline) = outline(text, options.plus)
            && let Some(link) = &mut Rc::make_mut(&mut self.answered.write().answer).inspection.link
        {
            link.follow(outline);
        }
    }

    pub(super) fn receive(self, mut answer: Answer) {
        if let Some(conversion) = answer.conversion.take() {
            self.conversion.set(Some(Rc::new(conversion)));
        }
        self.places.tint(answer.pieces.iter().filter_map(Tint::of).collect());
        let before = self.answered.get_untracked();
        let is_held_back =
            self.draft.read_untracked().as_ref().is_some_and(|draft| draft.would_lose_field(&before.answer, &answer));
        if is_held_back {
            answer.inspection = before.answer.inspection.clone();
        }
        let was_followed =
            self.staleness.with_value(Staleness::is_rearranging) || self.draft.read_untracked().is_some();
        if !was_followed && before.answer.link_range.start == answer.link_range.start {
            self.realign_switched_off(&before.answer, &answer);
        }
        if self.stepping.read_untracked().seek.is_none() || !self.is_big.get_untracked() {
            self.show_place_if_wanted(&answer);
        }
        host().keep_caret();
        let codes = answer.findings.iter().map(|finding| finding.code).collect();
        self.answered.set(Answered {
            answer: Rc::new(answer),
            is_from_worker: true,
            is_held_back,
            ..Answered::default()
        });
        self.update_staleness(|staleness| staleness.answered(codes));
    }

    /// Whether the breakdown's rows are those of the input as it is now.
    pub fn shows_present_input(self) -> bool {
        self.is_current.get_untracked() || self.answered.read_untracked().is_outline
    }

    /// Whether a finding of this kind may show now.
    pub fn shows(self, code: Code) -> bool {
        self.is_settled.track();
        self.staleness.with_value(|staleness| staleness.shows(code))
    }
}
