//! Converts a big input in the second worker, and steps through its lines.

use std::rc::Rc;

use leptos::prelude::*;
use triplet_core::Span;
use triplet_core::codec::{Charset, Counts, Location, Tally};
use triplet_core::finding::Finding;
use triplet_core::messages::{Line, Reply, Request};
use web_sys::Blob;

use super::Bench;
use crate::browser::{self, Lane, Topic};

#[derive(Clone)]
pub enum Job {
    Idle,
    Converting,
    /// An action is at work on the input.
    Changing,
    /// The whole result, and one finding for each of the tally's faults.
    Done(Blob, Rc<(Tally, Vec<Finding>)>),
    Stopped(String),
}

/// The line of a big input that is broken down.
#[derive(Clone, Default)]
pub struct Stepping {
    /// An offset in it.
    at: usize,
    lines_before: usize,
    /// `None` until the worker has found it.
    pub line: Option<Line>,
}

impl Stepping {
    pub fn number(&self) -> usize {
        self.lines_before + 1
    }
}

impl Bench {
    pub(super) fn convert_in_bulk(self) {
        self.retries.track();
        let options = self.options.get();
        let Some(big) = self.input.read().big().cloned() else {
            Lane::Bulk.cancel(Topic::Bulk);
            Lane::Bulk.advance();
            if !matches!(*self.job.read_untracked(), Job::Idle) {
                self.job.set(Job::Idle);
            }
            return;
        };
        // Exact bytes include a BOM, or what looks like one.
        let blob = big.file.filter(|_| options.charset == Charset::BYTES).map_or(big.blob, Blob::from);
        self.run_in_bulk(Job::Converting, Request::Convert(options), blob, move |reply, result| {
            if let Reply::Converted(tally, findings) = reply {
                self.job.set(Job::Done(result, Rc::new((tally, findings))));
            }
        });
    }

    /// After an action that took the conversion's place and changed nothing.
    pub(super) fn convert_again(self) {
        *self.retries.write() += 1;
    }

    /// Starts `job` in the place of any that is running. `on_done` is given the reply and the blob that was made.
    pub(super) fn run_in_bulk(self, job: Job, request: Request, blob: Blob, on_done: impl Fn(Reply, Blob) + 'static) {
        let total = blob.size();
        self.job.set(job);
        self.progress.set(0.0);
        Lane::Bulk.ask(Some(Topic::Bulk), request, Some(blob), move |reply, result| match (reply, result) {
            (Reply::Progress(read), _) => self.progress.set(read as f64 / total),
            (Reply::Failed(why), _) => self.job.set(Job::Stopped(why)),
            (reply, Some(result)) => on_done(reply, result),
            _ => {}
        });
    }

    pub(super) fn fetch_line(self) {
        self.retries.track();
        let blob = self.input.read().big().map(|big| big.blob.clone());
        let stepping = self.stepping.read();
        let Some(blob) = blob.filter(|_| stepping.line.is_none()) else { return Lane::Quick.cancel(Topic::Line) };
        let at = stepping.at.min(browser::size(&blob));
        Lane::Quick.ask(Some(Topic::Line), Request::Line(at), Some(blob), move |reply, _| {
            if let Reply::Line(line) = reply {
                if at > 0 && self.shown[0].get_untracked().is_none_or(|shown| !line.range.contains(shown)) {
                    self.shown[0].set(Some(line.range));
                }
                self.stepping.write().line = Some(line);
            }
        });
    }

    /// Breaks down the next link or line, or the one before.
    pub fn step(self, forward: bool) {
        self.disclosure.set(Default::default());
        if self.input.read_untracked().big().is_none() {
            let last = self.answered.read_untracked().answer.link_count.saturating_sub(1);
            let stepped = |nth: usize| if forward { (nth + 1).min(last) } else { nth.min(last).saturating_sub(1) };
            return self.reading.update(|reading| reading.nth_link = stepped(reading.nth_link));
        }
        let Stepping { line: Some(line), lines_before, .. } = self.stepping.get_untracked() else { return };
        let next = line.next.zip(Some(lines_before + 1));
        let previous = line.range.start.checked_sub(1).zip(lines_before.checked_sub(1));
        if let Some((at, lines_before)) = if forward { next } else { previous } {
            self.stepping.set(Stepping { at, lines_before, line: None });
        }
    }

    pub fn jump(self, location: Location) {
        self.shown[0].set(Some(location.range));
        self.shown[1].set(Some(Span::sized(location.result_at, 0)));
        self.stepping.set(Stepping { at: location.range.start, lines_before: location.line - 1, line: None });
    }

    /// What the codec counted, once the result is whole.
    pub fn counts(self) -> Option<Counts> {
        match &*self.job.read() {
            Job::Done(_, report) => Some(report.0.counts),
            _ => Some(self.conversion.get()?.counts),
        }
    }
}
