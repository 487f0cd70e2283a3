//! The changes that reach every link of the input, as one step of the history.

use leptos::prelude::*;
use triplet_core::edit::Action;
use triplet_core::messages::{Reply, Request};
use triplet_core::plan::Plan;
use triplet_core::workbench::PlanReport;
use web_sys::Blob;

use super::{Bench, Big, Content, Job, Notice, Offer};

/// What a plan has made of the input.
#[derive(Clone)]
pub enum Changed {
    Text(Vec<u8>),
    Big(Blob),
}

/// What to say when an action has changed something, and when it has not.
#[derive(Clone, Copy)]
pub struct Outcomes {
    pub done: &'static str,
    pub needless: &'static str,
}

impl Bench {
    pub(super) fn plan(self, action: Action) -> Plan {
        Plan { actions: vec![action], context: untrack(|| self.context()), ..Plan::default() }
    }

    pub fn act(self, action: Action, Outcomes { done, needless }: Outcomes) {
        self.run(
            self.plan(action),
            Box::new(move |changed, changes| self.adopt_changes(changed, changes, done, needless)),
        );
    }

    /// Works out `plan`, and leaves the input as it is.
    pub(super) fn run(self, plan: Plan, on_done: Box<dyn Fn(Changed, PlanReport)>) {
        let Some(big) = self.input.read_untracked().big().cloned() else {
            let on_reply = move |reply| {
                if let Reply::Ran(bytes, changes) = reply {
                    on_done(Changed::Text(bytes), changes);
                }
            };
            return self.request_change(Box::new(move |present| Request::Run(present, plan)), Box::new(on_reply));
        };
        let request = Request::RunOnBlob(plan, untrack(|| self.document_reading()));
        self.run_in_bulk(Job::Changing, request, big.blob, move |reply, blob| {
            // This took the conversion's place.
            self.convert_again();
            if let Reply::Ran(_, changes) = reply {
                on_done(Changed::Big(blob), changes);
            }
        });
    }

    pub(super) fn adopt_changes(self, changed: Changed, changes: PlanReport, done: &str, needless: &str) {
        if changes.is_changed {
            let document = match changed {
                Changed::Text(bytes) => Content::Text(String::from_utf8_lossy(&bytes).into()),
                Changed::Big(blob) => {
                    self.forget_view();
                    Content::Big(Big::of(blob))
                }
            };
            self.change(self.input.get_untracked().edited(document), None);
        }
        let outcome = if changes.is_changed {
            done
        } else if changes.has_refusal {
            "Nothing was changed."
        } else if changes.has_link {
            needless
        } else {
            "No link was found."
        };
        let signed =
            if changes.voids_signature { " A signed link was changed, so its server may now refuse it." } else { "" };
        self.tell(Notice {
            title: [outcome, signed].concat(),
            more_lines: changes.unlisted,
            lines: changes.listed,
            offers: changes.kinds_to_offer.into_iter().map(Offer::ReadAs).collect(),
            ..Notice::default()
        });
        // On a phone, the menu may be far below it.
        crate::browser::after_render(|| crate::browser::scroll_into_view(".notice"));
    }
}
