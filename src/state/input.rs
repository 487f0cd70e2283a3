//! The input, and the ways in which it is replaced.

use std::rc::Rc;

use js_sys::JsString;
use leptos::prelude::*;
use triplet_core::Span;
use triplet_core::codec::{Charset, Options};
use triplet_core::limits::PAGE_FILE_BYTES;
use triplet_core::messages::{Reply, Request, TEXT_AREA_BYTES};
use triplet_core::text::{Bom, line_breaks, size};
use wasm_bindgen::JsValue;
use web_sys::{Blob, File};

use super::{Bench, Job, SwitchedOff, set_if_changed};
use crate::browser::{self, Lane, Topic};

/// How long after a keystroke new findings are held back.
const SETTLE_MS: u64 = 700;
/// Enough of a big input to fill its panel.
const HEAD: usize = 3000;

#[derive(Clone)]
pub enum Document {
    /// With its line breaks as they were pasted, which the text area cannot hold.
    Text(Rc<str>),
    Big(Big),
}

/// An input that is too big for the text area, or is not text.
#[derive(Clone)]
pub struct Big {
    pub blob: Blob,
    /// Its start, to show before the blob can be read.
    pub head: Rc<str>,
    /// The file that it was read from, as it is on disk.
    pub file: Option<File>,
}

/// The file that the input was read from, which it is saved as.
#[derive(Clone)]
pub struct Origin {
    pub name: Rc<str>,
    pub bom: Bom,
}

#[derive(Clone)]
pub struct Input {
    pub document: Document,
    pub origin: Option<Origin>,
    pub switched_off: SwitchedOff,
    /// The browser's text held half a surrogate pair.
    pub half_character: bool,
    /// Changes with every change, so that a late reply can be recognised.
    pub version: usize,
}

impl Default for Input {
    fn default() -> Self {
        Self::of(Document::Text("".into()))
    }
}

impl Input {
    pub fn of(document: Document) -> Self {
        Self { document, origin: None, switched_off: SwitchedOff::default(), half_character: false, version: 0 }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.document {
            Document::Text(text) => Some(text),
            Document::Big(_) => None,
        }
    }

    pub fn blob(&self) -> Blob {
        match &self.document {
            Document::Text(text) => browser::blob_of(text.as_bytes()),
            Document::Big(big) => big.blob.clone(),
        }
    }

    pub fn big(&self) -> Option<&Big> {
        match &self.document {
            Document::Text(_) => None,
            Document::Big(big) => Some(big),
        }
    }
}

impl Document {
    pub fn of_text(text: &str) -> Self {
        if text.len() > TEXT_AREA_BYTES { Self::of_strings(&[&text.into()]) } else { Self::Text(text.into()) }
    }

    /// The text goes from the browser's strings straight into a blob, without passing through this module.
    pub fn of_strings(strings: &[&JsString]) -> Self {
        let head: String = strings.iter().map(|string| String::from(string.slice(0, HEAD as u32))).collect();
        let parts: Vec<&JsValue> = strings.iter().map(|string| string.as_ref()).collect();
        Self::Big(Big { blob: browser::blob(&parts), head: head[..head.floor_char_boundary(HEAD)].into(), file: None })
    }
}

impl Bench {
    /// Makes `input` the present one, as a step that can be undone.
    pub fn change(self, input: Input, typing_in: Option<&str>) {
        let before = self.input.get_untracked();
        self.history.write_value().record(before, typing_in);
        self.show(input, typing_in);
    }

    fn show(self, input: Input, typing_in: Option<&str>) {
        set_if_changed(self.is_big, input.big().is_some());
        if !input.switched_off.is_empty() || !self.switched_off.read_untracked().is_empty() {
            self.switched_off.set(input.switched_off.clone());
        }
        self.input.update(|present| *present = Input { version: present.version + 1, ..input });
        self.is_current.set(false);
        self.hide_place();
        if self.notice.read_untracked().is_some() {
            self.notice.set(None);
        }
        if self.redaction.read_untracked().is_some() {
            self.redaction.set(None);
        }
        // The last keystrokes of one field may land after the user has gone on to the next.
        if typing_in.is_none_or(|field| field == "input") && self.draft.read_untracked().is_some() {
            self.draft.set(None);
        }
        set_if_changed(self.is_settled, typing_in.is_none());
        let settle = move || {
            self.is_settled.set(true);
            self.history.write_value().typing_in.take_if(|field| field == "input");
        };
        let pause = typing_in.and_then(|_| browser::after(SETTLE_MS, settle));
        std::mem::replace(&mut self.history.write_value().pause, pause).inspect(|earlier| earlier.clear());
    }

    /// Starts afresh with another document.
    pub fn replace(self, document: Document) {
        self.replace_with(Input::of(document));
    }

    fn replace_with(self, input: Input) {
        self.forget_view();
        self.forget_choices();
        self.links.forget();
        self.change(input, None);
    }

    pub(super) fn forget_view(self) {
        self.disclosure.set(Default::default());
        self.reading.update(|reading| reading.nth_link = 0);
        self.stepping.set(Default::default());
        self.links.table.write().chosen = Some(0);
        self.hide_place();
    }

    /// Takes options that were offered. They are for this input only: the next would be garbled without a sign.
    pub fn take_offer(self, change: impl FnOnce(&mut Options)) {
        let before = self.offered.get_value().map_or(self.options.get_untracked(), |[before, _]| before);
        self.options.update(change);
        self.offered.set_value(Some([before, self.options.get_untracked()]));
    }

    pub fn read_as(self, charset: Charset) {
        self.take_offer(|options| (options.charset, options.keeps_utf8) = (charset, true));
    }

    /// What the user has since chosen by hand stays.
    pub(super) fn forget_offers(self) {
        let Some([before, offered]) = self.offered.write_value().take() else { return };
        self.options.update(|options| {
            options.keeps_utf8 = false;
            options.charset = if options.charset == offered.charset { before.charset } else { options.charset };
            options.plus = if options.plus == offered.plus { before.plus } else { options.plus };
            options.repeat = if options.repeat == offered.repeat { before.repeat } else { options.repeat };
        });
    }

    fn forget_choices(self) {
        if self.kind.get_untracked().is_some() {
            self.kind.set(None);
        }
        self.forget_offers();
    }

    pub fn set_text(self, text: String) {
        self.replace(Document::of_text(&text));
    }

    /// Follows the text area, which now holds `shown`.
    pub fn typed(self, shown: &JsString, pasted: Option<&str>, is_keystroke: bool) {
        let before = self.input.get_untracked();
        let old = before.text().unwrap_or_default();
        if shown.length() as usize > old.len() + TEXT_AREA_BYTES {
            return self.replace(Document::of_strings(&[shown]));
        }
        let text = line_breaks::follow(old, &String::from(shown), pasted);
        // Once the page has set the text area's value, the half is U+FFFD there too.
        let half_character = text.contains('\u{FFFD}') && (before.half_character || !shown.is_valid_utf16());
        // A key that is pressed with everything selected starts another input.
        let goes_on = is_keystroke && text.chars().nth(1).is_some();
        if !is_keystroke {
            self.forget_view();
        }
        if !goes_on {
            self.links.forget();
            self.forget_choices();
        }
        let switched_off = if goes_on { before.switched_off.clone() } else { SwitchedOff::default() };
        let origin = if goes_on { before.origin.clone() } else { None };
        self.change(
            Input { half_character, switched_off, origin, ..Input::of(Document::Text(text.into())) },
            is_keystroke.then_some("input"),
        );
    }

    /// Whether there is a step to undo, or to redo.
    pub fn can_travel(self, back: bool) -> bool {
        self.input.track();
        self.history.with_value(|history| !if back { &history.past } else { &history.future }.is_empty())
    }

    pub fn travel(self, back: bool) {
        let reached = self.history.write_value().travel(self.input.get_untracked(), back);
        if let Some(input) = reached {
            self.stepping.set(Default::default());
            if input.big().is_some() {
                self.links.table.write().chosen = Some(0);
            }
            self.forget_choices();
            // Its rows are in step with its text already.
            self.is_rearranging.set_value(true);
            self.show(input, None);
        }
    }

    pub fn open(self, file: File) {
        if file.size() > PAGE_FILE_BYTES as f64 {
            let limit = size(PAGE_FILE_BYTES);
            return self.fail(format!("This file is past the {limit} that the page takes. The command line takes any size: `triplet decode --file FILE`."));
        }
        let name: Rc<str> = file.name().into();
        let origin = move |bom| Origin { name: name.clone(), bom };
        if self.options.get_untracked().charset == Charset::BYTES {
            return self.adopt(file.clone().into(), Some(file.clone()), Some(origin(Bom::None)), 0);
        }
        let version = self.input.read_untracked().version;
        Lane::Quick.ask(None, Request::Open, Some(file.clone().into()), move |reply, text| match (reply, text) {
            (Reply::Failed(why), _) => self.fail(why),
            (Reply::Opened(bom), Some(text)) if self.input.read_untracked().version == version => {
                self.adopt(text, Some(file.clone()), Some(origin(bom)), TEXT_AREA_BYTES)
            }
            _ => {}
        });
    }

    /// Makes a blob the input: in the text area if it is text of at most `most` bytes.
    pub fn adopt(self, blob: Blob, file: Option<File>, origin: Option<Origin>, most: usize) {
        let fits = browser::size(&blob) <= most;
        let version = self.input.read_untracked().version;
        browser::read(&blob.clone(), Span::new(0, if fits { most } else { HEAD }), move |bytes| {
            let Some(bytes) = bytes else { return self.fail("The browser could not read that file.") };
            if self.input.read_untracked().version == version {
                let document = match str::from_utf8(&bytes) {
                    Ok(text) if fits => Document::Text(text.into()),
                    _ => Document::Big(Big {
                        blob,
                        head: String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]).into(),
                        file,
                    }),
                };
                self.replace_with(Input { origin, ..Input::of(document) });
            }
        });
    }

    pub fn cancel(self) {
        Lane::Bulk.cancel(Topic::Bulk);
        if matches!(*self.job.read_untracked(), Job::Changing) {
            self.redaction.set(None);
            self.say("Cancelled. The input is unchanged.".to_owned());
            return self.convert_again();
        }
        self.job.set(Job::Stopped("Cancelled. The input is kept.".to_owned()));
    }
}
