//! The ways out for a result: the clipboard, a download, and the input.

use leptos::prelude::*;
use triplet_core::codec::{Charset, Direction};
use triplet_core::export::Exported;
use triplet_core::limits::CLIPBOARD_BYTES;
use triplet_core::messages::{Reply, Request, TEXT_AREA_BYTES};
use triplet_core::text::{Bom, size};
use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::{Bench, Content, Job, Notice, Origin};
use crate::browser::{self, Copied, Lane, Promised, Topic};

/// What the user most likely wants to take away now. Only its button stands out.
#[derive(Clone, Copy, PartialEq)]
pub enum Takeaway {
    Result,
    /// After a change, the result is only a decoded view of what they want.
    Input,
    /// While Redact's list is open, all else still has its secrets.
    Redacted,
}

impl Bench {
    pub fn takeaway(self) -> Takeaway {
        if self.redaction.read().is_some() {
            Takeaway::Redacted
        } else if self.is_edited.get() {
            Takeaway::Input
        } else {
            Takeaway::Result
        }
    }

    /// Refuses while a change is still to be made, as what is at hand may hold a secret that it takes out.
    fn may_hand_out(self) -> bool {
        let is_behind = Lane::Quick.owes(Topic::Change);
        if is_behind {
            self.fail("Not done: your last change has yet to be made. Try again once it shows.");
        }
        !is_behind
    }

    pub fn copy(self, text: &str) {
        if self.may_hand_out() {
            self.copy_source(&text.into(), Some(text.to_owned()));
        }
    }

    /// For text from the breakdown, which may be a moment behind the input.
    pub fn copy_if_current(self, text: &str) {
        if self.shows_present_input() {
            self.copy(text);
        }
    }

    /// The link that is broken down, out of its carrier.
    pub fn copy_link(self) {
        self.copy_if_current(&self.answered.get_untracked().answer.link);
    }

    pub fn copy_input(self) {
        match self.input.get_untracked().document {
            Content::Text(text) => self.copy(&text),
            Content::Big(big) => self.copy_blob(&big.blob),
        }
    }

    /// `text` is shown if the browser refuses.
    fn copy_source(self, source: &JsValue, text: Option<String>) {
        browser::copy(source, move |outcome| match outcome {
            Copied::Done => self.say("Copied"),
            Copied::Nothing => {}
            Copied::NoText => {
                self.fail("These bytes are not text, and the clipboard holds only text. Save them instead.")
            }
            Copied::Refused => self.show_uncopied(text),
        });
    }

    fn show_uncopied(self, text: Option<String>) {
        let shown_already = self.notice.get_untracked().and_then(|notice| notice.text);
        self.tell(match text.or(shown_already).filter(|text| text.len() <= TEXT_AREA_BYTES) {
            None => Notice::failure("The browser refused to copy. Save it instead."),
            text => Notice {
                text,
                ..Notice::failure("The browser refused to copy. Click the text below and copy it yourself.")
            },
        });
    }

    /// Starts a copy of something that the worker has yet to make. Safari allows that only during the click.
    pub(super) fn copy_later(self) -> Promised {
        let (promise, promised) = Promised::new();
        self.copy_source(&promise, None);
        promised
    }

    pub(super) fn supply_blob(self, promised: &Promised, blob: &Blob) {
        if browser::size(blob) > CLIPBOARD_BYTES {
            let limit = size(CLIPBOARD_BYTES);
            return self
                .fail(format!("This is more than the {limit} that the clipboard takes safely. Save it instead."));
        }
        promised.supply(blob);
    }

    pub fn copy_blob(self, blob: &Blob) {
        if self.may_hand_out() {
            self.supply_blob(&self.copy_later(), blob);
        }
    }

    /// Copies the text that the worker makes for `request`, and shows it.
    pub fn copy_export(self, request: Request, name: &'static str) {
        if !self.may_hand_out() {
            return;
        }
        let promised = self.copy_later();
        Lane::Quick.ask(None, request, None, move |reply, _| {
            let (text, remark) = match reply {
                Reply::Exported(Ok(Exported { text, has_guarded_cell: true })) => {
                    (text, ", with a ' before each cell that would run as a formula")
                }
                Reply::Exported(Ok(Exported { text, .. })) | Reply::Text(Some(text)) => (text, ""),
                Reply::Exported(Err(why)) => return self.fail(why.to_string()),
                Reply::Failed(why) => return self.fail(why),
                _ => return,
            };
            promised.supply(&text.as_str().into());
            let text = (text.len() <= TEXT_AREA_BYTES).then_some(text);
            self.tell(Notice { text, ..Notice::saying(format!("As {name}{remark}")) });
        });
    }

    /// The whole result, if it is ready.
    fn result(self) -> Option<Blob> {
        if let Job::Done(result, _) = &*self.job.read_untracked() {
            return Some(result.clone());
        }
        let conversion = self.conversion.get_untracked()?;
        Some(browser::blob_of(conversion.bytes.as_deref().unwrap_or(conversion.text.as_bytes())))
    }

    pub fn copy_result(self) {
        match (self.conversion.get_untracked(), self.result()) {
            (Some(conversion), _) if conversion.bytes.is_none() => self.copy(&conversion.text),
            (_, Some(result)) => self.copy_blob(&result),
            (_, None) => {}
        }
    }

    pub fn save_result(self) {
        let Some(result) = self.result() else { return };
        if !self.may_hand_out() {
            return;
        }
        let options = self.options.get_untracked();
        let name = match options.direction {
            Direction::Encode => "encoded.txt",
            Direction::Decode if options.charset == Charset::BYTES => "decoded.bin",
            Direction::Decode => "decoded.txt",
        };
        browser::host().save(&result, name);
    }

    pub fn save_input(self) {
        if self.may_hand_out() {
            self.save(self.input.get_untracked().blob());
        }
    }

    /// Saves `text` under the name of the input's file, and in its encoding.
    pub(super) fn save(self, text: Blob) {
        let origin =
            self.input.get_untracked().origin.unwrap_or_else(|| Origin { name: "input.txt".into(), bom: Bom::None });
        Lane::Quick.ask(None, Request::Save(origin.bom), Some(text), move |reply, file| match (reply, file) {
            (Reply::Failed(why), _) => self.fail(why),
            (_, file) => file.iter().for_each(|file| browser::host().save(file, &origin.name)),
        });
    }

    pub fn use_result_as_input(self) {
        match (self.conversion.get_untracked(), self.result()) {
            (Some(conversion), _) if conversion.bytes.is_none() => self.set_text(conversion.text.clone()),
            (_, Some(result)) => self.adopt(result, None, None, TEXT_AREA_BYTES),
            (_, None) => {}
        }
    }
}
