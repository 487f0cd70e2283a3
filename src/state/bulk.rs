//! Converts a big input in the second worker, and finds places in it.

use std::rc::Rc;

use leptos::prelude::*;
use triplet_core::Span;
use triplet_core::codec::{Charset, Counts, Location};
use triplet_core::document::Kind;
use triplet_core::messages::{Converted, Reply, Request};
use triplet_core::workbench::{Answer, Excerpt, Seek};
use web_sys::Blob;

use super::{Bench, Pane};
use crate::browser::{Lane, Topic};

#[derive(Clone)]
pub enum Job {
    Idle,
    Converting,
    /// An action is at work on the input.
    Changing,
    /// The whole result, and what was met on the way.
    Done(Blob, Rc<Converted>),
    Stopped(String),
}

impl Job {
    pub(super) fn is_running(&self) -> bool {
        matches!(self, Self::Converting | Self::Changing)
    }
}

/// The part of a big input that is broken down.
#[derive(Clone)]
pub struct Stepping {
    /// Set until the worker has answered.
    pub seek: Option<Seek>,
    pub excerpt: Option<Excerpt>,
}

impl Default for Stepping {
    fn default() -> Self {
        Self { seek: Some(Seek::default()), excerpt: None }
    }
}

impl Bench {
    pub(super) fn convert_in_bulk(self) {
        self.retries.track();
        let options = self.options.get();
        let Some(big) = self.input.read().big().cloned() else {
            Lane::Bulk.cancel(Topic::Bulk);
            Lane::Bulk.hold(false);
            if !matches!(*self.job.read_untracked(), Job::Idle) {
                self.job.set(Job::Idle);
            }
            return;
        };
        // Exact bytes include a BOM, or what looks like one.
        let blob = match big.file {
            Some(file) if options.charset == Charset::BYTES => file.into(),
            _ => big.blob,
        };
        if self.links.is_awaited.get_untracked() {
            Lane::Bulk.hold(true);
        }
        self.run_in_bulk(Job::Converting, Request::Convert(options, self.kind.get()), blob, move |reply, result| {
            if let Reply::Converted(converted) = reply {
                self.job.set(Job::Done(result, Rc::from(converted)));
            }
        });
    }

    /// After an action that took the conversion's place and changed nothing.
    pub(super) fn convert_again(self) {
        *self.retries.write() += 1;
    }

    /// Starts `job` in the place of any that is running. `on_done` is given the reply and the blob that was made.
    pub(super) fn run_in_bulk(self, job: Job, request: Request, blob: Blob, on_done: impl Fn(Reply, Blob) + 'static) {
        let (total, is_action) = (blob.size(), matches!(job, Job::Changing));
        self.job.set(job);
        self.progress.set(0.0);
        Lane::Bulk.ask(Some(Topic::Bulk), request, Some(blob), move |reply, result| match (reply, result) {
            (Reply::Progress(read), _) => self.progress.set(read as f64 / total),
            (Reply::Failed(why), _) if is_action => {
                self.convert_again();
                self.redaction.set(None);
                self.fail(why);
            }
            (Reply::Failed(why), _) => {
                self.job.set(Job::Stopped(why));
                self.check_file();
            }
            (reply, Some(result)) => on_done(reply, result),
            _ => {}
        });
    }

    pub(super) fn seek_link(self) {
        self.retries.track();
        let blob = self.input.read().big().map(|big| big.blob.clone());
        let Some((blob, seek)) = blob.zip(self.stepping.read().seek) else { return Lane::Quick.cancel(Topic::Seek) };
        if self.links.is_awaited.get() {
            return Lane::Quick.cancel(Topic::Seek);
        }
        let request = Request::Seek(seek, untrack(|| self.document_reading()), self.input.read().version);
        Lane::Quick.ask(Some(Topic::Seek), request, Some(blob), move |reply, _| match reply {
            Reply::Excerpt(Some(excerpt)) => {
                self.asking.write().nth_link = excerpt.nth_link;
                self.stepping.set(Stepping { seek: None, excerpt: Some(excerpt) });
            }
            Reply::Excerpt(None) => self.stepping.write().seek = None,
            Reply::Failed(why) => {
                self.stepping.write().seek = None;
                self.fail(why);
            }
            _ => {}
        });
    }

    pub(super) fn show_place_if_wanted(self, answer: &Answer) {
        if !std::mem::take(&mut *self.places.is_wanted.write_value()) {
            return;
        }
        let Some(big) = self.input.read_untracked().big().cloned() else {
            self.places.show(Pane::Input, answer.link_range);
            return self.places.show(Pane::Result, answer.result_range);
        };
        let range = answer.link_range.shifted(self.subject_offset());
        self.places.show(Pane::Input, range);
        let request = Request::Locate(range, self.options.get_untracked(), self.kind.get_untracked());
        Lane::Bulk.ask(Some(Topic::Place), request, Some(big.blob), move |reply, _| {
            if let Reply::Located(range) = reply {
                self.places.show(Pane::Result, range);
            }
        });
    }

    /// Marks a fault in both panes, and brings them into sight.
    pub fn jump(self, location: Location) {
        self.places.show(Pane::Input, location.range);
        self.places.show(Pane::Result, Span::sized(location.result_at, usize::from(!self.is_big.get_untracked())));
        crate::browser::scroll_into_view(".card.input");
        if self.is_big.get_untracked() {
            self.stepping.write().seek = Some(Seek { from: location.range.start, skip: 0 });
            self.links.table.write().chosen = None;
        }
    }

    /// Reads the input as `kind`, or as it is recognised.
    pub fn read_as_kind(self, kind: Option<Kind>) {
        self.kind.set(kind);
        self.forget_view();
        self.links.forget();
        self.notice.set(None);
        self.redaction.set(None);
    }

    /// What the codec counted, once the result is whole.
    pub fn counts(self) -> Option<Counts> {
        match &*self.job.read() {
            Job::Done(_, report) => Some(report.counts),
            _ => Some(self.conversion.get()?.counts),
        }
    }
}
