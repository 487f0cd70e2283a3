//! Redact's list: what will be masked, what stays, and the text that results.

use std::rc::Rc;

use leptos::prelude::*;
use triplet_core::edit::Action;
use triplet_core::plan::Plan;
use triplet_core::secrets::{Choices, redaction_caveat};
use triplet_core::workbench::PlanReport;

use super::actions::Changed;
use super::{Bench, Input};
use crate::browser;

#[derive(Clone, Default)]
pub struct Redaction {
    /// As first found, so that a row keeps its place when it is ticked.
    pub listed: Option<Rc<PlanReport>>,
    choices: Choices,
    /// `None` while it is being worked out.
    result: Option<(Changed, PlanReport)>,
}

impl Redaction {
    /// Whether `name` is masked now, given whether it was at first.
    pub fn masks(&self, name: &str, at_first: bool) -> bool {
        let overruled = if at_first { &self.choices.keep } else { &self.choices.mask };
        at_first != overruled.iter().any(|other| other == name)
    }

    pub fn is_ready(&self) -> bool {
        self.result.is_some()
    }
}

impl Bench {
    pub fn redact(self) {
        self.redaction.set(Some(Redaction::default()));
        self.work_out_redaction();
        browser::after_render(|| browser::focus("secrets"));
    }

    pub fn toggle_secret(self, name: &str, at_first: bool) {
        if let Some(redaction) = &mut *self.redaction.write() {
            let overruled = if at_first { &mut redaction.choices.keep } else { &mut redaction.choices.mask };
            match overruled.iter().position(|other| other == name) {
                Some(index) => _ = overruled.remove(index),
                None => overruled.push(name.to_owned()),
            }
            redaction.result = None;
        }
        self.work_out_redaction();
    }

    fn work_out_redaction(self) {
        let Some(Redaction { choices, .. }) = self.redaction.get_untracked() else { return };
        let plan = Plan { choices: choices.clone(), ..self.plan(Action::Redact) };
        let on_done = move |changed, changes: PlanReport| {
            if let Some(redaction) = self.redaction.write().as_mut().filter(|redaction| redaction.choices == choices) {
                redaction.listed.get_or_insert_with(|| Rc::new(changes.clone()));
                redaction.result = Some((changed, changes));
            }
        };
        self.run(plan, Box::new(on_done));
    }

    fn redacted(self) -> Option<(Changed, PlanReport)> {
        self.redaction.get_untracked()?.result
    }

    pub fn apply_redaction(self) {
        let Some((changed, changes)) = self.redacted() else { return };
        // These are not in the text, so their values were not searched.
        self.input.update_untracked(|input| *input = Input { switched_off: Default::default(), ..input.clone() });
        self.switched_off.set(Default::default());
        // A search or a filter may spell one.
        self.links.select(&|selection| *selection = Default::default());
        self.redaction.set(None);
        self.adopt_changes(changed, changes, redaction_caveat(true), redaction_caveat(false));
    }

    pub fn copy_redacted(self) {
        match self.redacted() {
            Some((Changed::Text(bytes), _)) => self.copy(&String::from_utf8_lossy(&bytes)),
            Some((Changed::Big(blob), _)) => self.copy_blob(&blob),
            None => {}
        }
    }

    pub fn save_redacted(self) {
        match self.redacted() {
            Some((Changed::Text(bytes), _)) => self.save(browser::blob_of(&bytes)),
            Some((Changed::Big(blob), _)) => self.save(blob),
            None => {}
        }
    }
}
