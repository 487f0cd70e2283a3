//! The ways out for a result: the clipboard, a download, and the input.

use leptos::prelude::*;
use triplet_core::codec::Direction;
use triplet_core::export::Exported;
use triplet_core::limits::CLIPBOARD_BYTES;
use triplet_core::messages::{Reply, Request, TEXT_AREA_BYTES};
use triplet_core::text::{Bom, size};
use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::{Bench, Document, Job, Notice, Origin};
use crate::browser::{self, Lane};

const TOAST_MS: u64 = 2000;

impl Bench {
    pub fn say(self, words: String) {
        self.toast.set(words.clone());
        browser::after(TOAST_MS, move || {
            if *self.toast.read_untracked() == words {
                self.toast.set(String::new());
            }
        });
    }

    pub fn copy(self, text: &str) {
        self.copy_value(&text.into(), Some(text.to_owned()));
    }

    /// For text from the breakdown, which may be a moment behind the input.
    pub fn copy_if_current(self, text: &str) {
        if self.is_current.get_untracked() {
            self.copy(text);
        }
    }

    /// The link that is broken down, out of its carrier.
    pub fn copy_link(self) {
        self.copy_if_current(&self.answered.get_untracked().answer.link);
    }

    pub fn copy_input(self) {
        match self.input.get_untracked().document {
            Document::Text(text) => self.copy(&text),
            Document::Big(big) => self.copy_blob(&big.blob),
        }
    }

    fn copy_value(self, value: &JsValue, text: Option<String>) {
        browser::copy(value, move |copied| {
            if copied {
                return self.say("Copied".to_owned());
            }
            let text = text.filter(|text| text.len() <= TEXT_AREA_BYTES);
            self.refuse_copy("The browser refused to copy.", text);
        });
    }

    fn refuse_copy(self, why: &str, text: Option<String>) {
        // A changed input is saved from the notice that this one replaces.
        let offers_input = text.is_none() && self.notice.get_untracked().is_some_and(|notice| notice.offers_input);
        let instead = match (&text, offers_input) {
            (Some(_), _) => "Click the text below and copy it yourself.",
            (None, true) => "Use Save for the input, or Download for the result.",
            (None, false) => "Use Download or Save.",
        };
        self.notice.set(Some(Notice {
            title: format!("{why} {instead}"),
            text,
            is_failure: true,
            offers_input,
            ..Notice::default()
        }));
    }

    /// Copies the text that the worker makes for `request`, and shows it.
    pub fn copy_export(self, request: Request, name: &'static str) {
        Lane::Quick.ask(None, request, None, move |reply, _| match reply {
            Reply::Exported(Some(Exported { text, has_guarded_cell: true })) => {
                self.copy_and_show(text, format!("As {name}, with a ' before each cell that would run as a formula"));
            }
            Reply::Exported(Some(Exported { text, .. })) | Reply::Text(Some(text)) => {
                self.copy_and_show(text, format!("As {name}"));
            }
            Reply::Failed(why) => self.fail(why),
            _ => {}
        });
    }

    fn copy_and_show(self, text: String, title: String) {
        self.copy(&text);
        let text = (text.len() <= TEXT_AREA_BYTES).then_some(text);
        self.notice.set(Some(Notice { title, text, ..Notice::default() }));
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

    pub fn copy_blob(self, blob: &Blob) {
        if browser::size(blob) > CLIPBOARD_BYTES {
            let limit = size(CLIPBOARD_BYTES);
            return self.refuse_copy(&format!("This is past the {limit} that the clipboard takes safely."), None);
        }
        self.copy_value(blob, None);
    }

    pub fn download(self) {
        let Some(result) = self.result() else { return };
        let options = self.options.get_untracked();
        let name = match options.direction {
            Direction::Encode => "encoded.txt",
            Direction::Decode if options.charset == triplet_core::codec::Charset::BYTES => "decoded.bin",
            Direction::Decode => "decoded.txt",
        };
        browser::host().save(&result, name);
    }

    pub fn save_input(self) {
        self.save(self.input.get_untracked().blob());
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
