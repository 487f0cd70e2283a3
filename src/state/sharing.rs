//! The ways out for a result: the clipboard, a download, and the input.

use js_sys::Uint8Array;
use leptos::prelude::*;
use triplet_core::codec::Direction;
use triplet_core::export::Exported;
use triplet_core::limits::CLIPBOARD_BYTES;
use triplet_core::messages::{Reply, Request, TEXT_AREA_BYTES};
use triplet_core::text::size;
use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::{Bench, Job, Notice, Offer};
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

    /// The link that is broken down, as it stands in the input.
    pub fn copy_link(self) {
        let range = self.answered.read_untracked().answer.link_range;
        self.copy_if_current(untrack(|| self.subject()).text.get(range.start..range.end).unwrap_or_default().trim());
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
        let offers = self.notice.get_untracked().and_then(|notice| notice.offers).filter(|_| text.is_none());
        let instead = match (&text, &offers) {
            (Some(_), _) => "Click the text below and copy it yourself.",
            (None, Some(Offer::BigInput)) => "Use Save for the input, or Download for the result.",
            (None, _) => "Use Download.",
        };
        self.notice.set(Some(Notice {
            title: format!("{why} {instead}"),
            text,
            is_failure: true,
            offers,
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
        Some(browser::blob(&[&Uint8Array::from(conversion.bytes.as_deref().unwrap_or(conversion.text.as_bytes()))]))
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

    /// A big input cannot be selected and copied.
    pub fn save_input(self) {
        self.input.read_untracked().big().inspect(|big| browser::host().save(&big.blob, "input.txt"));
    }

    pub fn use_result_as_input(self) {
        match (self.conversion.get_untracked(), self.result()) {
            (Some(conversion), _) if conversion.bytes.is_none() => self.set_text(conversion.text.clone()),
            (_, Some(result)) => self.adopt(result, None, TEXT_AREA_BYTES),
            (_, None) => {}
        }
    }
}
