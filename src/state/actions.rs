//! Clean, Redact and the rewrites. They change every line of the input, as one step of the history.

use leptos::prelude::*;
use triplet_core::edit::{Action, redaction_caveat};
use triplet_core::limits::LINK_BYTES;
use triplet_core::messages::{Reply, Request};
use triplet_core::text::{grouped, size};
use triplet_core::workbench::{Changes, Listed};

use super::editing::NOT_POSSIBLE;
use super::{Bench, Big, Document, Input, Job, Notice, Offer};

impl Bench {
    pub fn redact(self) {
        self.act(Action::Redact, redaction_caveat(true), redaction_caveat(false));
    }

    /// `done` and `needless` are what to say when it changed something, and when it did not.
    pub fn act(self, action: Action, done: &'static str, needless: &'static str) {
        let Some(big) = self.input.read_untracked().big().cloned() else {
            let on_reply = move |reply| {
                let Reply::Acted(text, changes) = reply else { return };
                if changes.is_changed {
                    self.land(&text, None, &|_| {});
                }
                self.tell(changes, [done, needless], Offer::Text(text));
            };
            return self.request_change(Box::new(move |present| Request::Act(present, action)), Box::new(on_reply));
        };
        let request = Request::ActOnBlob(action, untrack(|| self.subject()).context);
        self.run_in_bulk(Job::Changing, request, big.blob, move |reply, blob| {
            let Reply::Acted(_, changes) = reply else { return };
            if changes.is_changed && changes.too_long.is_none() {
                self.forget_view();
                self.change(Input::of(Document::Big(Big { blob, head: "".into(), file: None })), None);
            } else {
                self.convert_again();
            }
            self.tell(changes, [done, needless], Offer::BigInput);
        });
    }

    fn tell(self, changes: Changes, [done, needless]: [&str; 2], offer: Offer) {
        if let Some(line) = changes.too_long {
            let (line, limit) = (grouped(line), size(LINK_BYTES));
            return self.fail(format!("Nothing was changed: line {line} is past the {limit} that a link may have."));
        }
        if !changes.applied {
            return self.fail(NOT_POSSIBLE);
        }
        let signed = if changes.voids_signature {
            " A signed link has changed, which may have voided its signature."
        } else {
            ""
        };
        self.notice.set(Some(Notice {
            title: [if changes.is_changed { done } else { needless }, signed].concat(),
            more_lines: changes.unlisted,
            lines: changes.listed.iter().map(Listed::sentence).collect(),
            offers: changes.is_changed.then_some(offer),
            ..Notice::default()
        }));
    }
}
