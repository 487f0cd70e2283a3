//! Keeps the result and the worker's answer in step with the input.

use std::rc::Rc;

use leptos::prelude::*;
use triplet_core::codec::{Options, convert_early};
use triplet_core::document::Reading;
use triplet_core::finding::Code;
use triplet_core::messages::{Reply, Request};
use triplet_core::report::Context;
use triplet_core::workbench::{Answer, Question, Subject};

use super::Bench;
use crate::browser::{Lane, Topic};

#[derive(Clone, Default)]
pub struct Answered {
    pub answer: Rc<Answer>,
    /// The kinds of finding that showed before the present run of keystrokes.
    pub settled_codes: Vec<Code>,
    pub failure: Option<String>,
    /// The breakdown is an earlier one, kept for the field that is being typed in.
    pub is_held_back: bool,
}

impl Bench {
    pub(super) fn context(self) -> Context {
        let options = self.options.get();
        let base = Some(self.reading.read().base.trim().to_owned()).filter(|base| !base.is_empty());
        Context {
            base,
            charset: options.charset,
            keeps_utf8: options.keeps_utf8,
            plus: options.plus,
            now: Some((js_sys::Date::now() / 1000.0) as i64),
            ..Context::default()
        }
    }

    pub(super) fn document_reading(self) -> Reading {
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
            nth_link: self.reading.read().nth_link,
            context: self.context(),
        }
    }

    pub(super) fn analyse(self) {
        self.retries.track();
        // The rows seldom change with a keystroke. If they have, the worker sends the right result.
        let rows = self.answered.read_untracked().answer.rows;
        let (input, options) = (self.input.get(), Options { rows, ..self.options.get() });
        let text = input.text();
        self.conversion.set(text.and_then(|text| convert_early(text, options)).map(Rc::new));
        let subject = self.subject();
        if subject.bytes.is_empty() {
            Lane::Quick.cancel(Topic::Answer);
            self.is_rearranging.set_value(false);
            self.is_current.set(true);
            return self.answered.set(Answered::default());
        }
        self.is_current.set(false);
        let wants_spellings = self.reading.read().wants_spellings;
        let question =
            Question { subject, options: text.map(|_| options), half_character: input.half_character, wants_spellings };
        Lane::Quick.ask(Some(Topic::Answer), Request::Answer(question), None, move |reply, _| match reply {
            _ if self.input.read_untracked().version != input.version => {}
            Reply::Answer(answer) => self.receive(*answer),
            Reply::Failed(why) => self.answered.set(Answered { failure: Some(why), ..Answered::default() }),
            _ => {}
        });
    }

    fn receive(self, mut answer: Answer) {
        if let Some(conversion) = answer.conversion.take() {
            self.conversion.set(Some(Rc::new(conversion)));
        }
        let before = self.answered.get_untracked();
        let is_held_back =
            self.draft.read_untracked().as_ref().is_some_and(|draft| draft.would_lose_field(&before.answer, &answer));
        if is_held_back {
            answer.inspection = before.answer.inspection.clone();
        }
        let was_followed =
            std::mem::take(&mut *self.is_rearranging.write_value()) || self.draft.read_untracked().is_some();
        if !was_followed && before.answer.link_range.start == answer.link_range.start {
            self.realign_switched_off(&before.answer, &answer);
        }
        if self.stepping.read_untracked().seek.is_none() || !self.is_big.get_untracked() {
            self.show_place_if_wanted(&answer);
        }
        let is_settled = self.is_settled.get_untracked();
        let codes = answer.findings.iter().map(|finding| finding.code);
        let settled_codes = codes.filter(|code| is_settled || before.settled_codes.contains(code)).collect();
        self.answered.set(Answered { answer: Rc::new(answer), settled_codes, failure: None, is_held_back });
        self.is_current.set(true);
    }

    /// Once the typing has paused, what shows may stay while it goes on.
    pub(super) fn settle_findings(self) {
        if self.is_settled.get() {
            let mut answered = self.answered.write_untracked();
            answered.settled_codes = answered.answer.findings.iter().map(|finding| finding.code).collect();
        }
    }

    /// A half-typed link is full of passing faults, so a new finding waits until the typing pauses.
    pub fn shows(self, code: Code) -> bool {
        self.is_settled.get() || self.answered.read().settled_codes.contains(&code)
    }
}
