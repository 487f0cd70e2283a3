//! Clean, Redact and the rewrites. They change every link of the input, as one step of the history.

use leptos::prelude::*;
use triplet_core::edit::Action;
use triplet_core::messages::{Reply, Request};
use triplet_core::plan::Plan;
use triplet_core::workbench::Changes;
use web_sys::Blob;

use super::{Bench, Big, Document, Input, Job, Notice};

/// What a plan has made of the input.
#[derive(Clone)]
pub enum Changed {
    Text(Vec<u8>),
    Big(Blob),
}

impl Bench {
    pub(super) fn plan(self, action: Action) -> Plan {
        Plan { actions: vec![action], context: untrack(|| self.context()), ..Plan::default() }
    }

    /// `done` and `needless` are what to say when it changed something, and when it did not.
    pub fn act(self, action: Action, done: &'static str, needless: &'static str) {
        self.run(
            self.plan(action),
            Box::new(move |changed, changes| self.adopt_changes(changed, changes, done, needless)),
        );
    }

    /// Works out `plan`, and leaves the input as it is.
    pub(super) fn run(self, plan: Plan, on_done: Box<dyn Fn(Changed, Changes)>) {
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

    pub(super) fn adopt_changes(self, changed: Changed, changes: Changes, done: &str, needless: &str) {
        if changes.is_changed {
            let document = match changed {
                Changed::Text(bytes) => Document::Text(String::from_utf8_lossy(&bytes).into()),
                Changed::Big(blob) => {
                    self.forget_view();
                    Document::Big(Big { blob, head: "".into(), file: None })
                }
            };
            self.change(Input { document, ..self.input.get_untracked() }, None);
        }
        let outcome = match () {
            _ if changes.is_changed => done,
            _ if changes.has_refusal => "Nothing was changed.",
            _ if changes.has_link => needless,
            _ => "No link was found.",
        };
        let signed = if changes.voids_signature {
            " A signed link has changed, which may have voided its signature."
        } else {
            ""
        };
        self.notice.set(Some(Notice {
            title: [outcome, signed].concat(),
            more_lines: changes.unlisted,
            lines: changes.listed,
            kinds: changes.kinds_to_offer,
            offers_input: changes.is_changed,
            ..Notice::default()
        }));
    }
}
