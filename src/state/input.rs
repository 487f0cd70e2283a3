//! The input, and the ways in which it is replaced.

use std::rc::Rc;

use js_sys::JsString;
use leptos::prelude::*;
use triplet_core::codec::{Charset, Direction, Options};
use triplet_core::messages::{Reply, Request, TEXT_AREA_BYTES};
use triplet_core::text::Bom;
use triplet_core::text::line_breaks::{self, LineBreaks};
use triplet_core::{Span, Splice};
use wasm_bindgen::JsValue;
use web_sys::{Blob, File};

use super::history::Weighed;
use super::{Bench, Job, Pane, SwitchedOff, Travel, set_if_changed};
use crate::browser::{self, Lane, Topic};

/// How long after a keystroke new findings are held back.
const SETTLE_MS: u64 = 700;
/// Enough of a big input to fill its panel.
pub(super) const HEAD: usize = 3000;
/// The id of the text area.
pub const INPUT_ID: &str = "input";

#[derive(Clone)]
pub enum Content {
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
    /// What it holds that is neither on disk nor shared with the input before it.
    pub own_bytes: usize,
}

/// The file that the input was read from, which it is saved as.
#[derive(Clone)]
pub struct Origin {
    pub name: Rc<str>,
    pub bom: Bom,
}

#[derive(Clone)]
pub struct Input {
    pub document: Content,
    pub origin: Option<Origin>,
    pub switched_off: SwitchedOff,
    /// It has been changed here, so the user may want it back.
    pub is_edited: bool,
    /// The style that its line breaks were given, and its text with the breaks as they were pasted.
    pub converted: Option<(LineBreaks, Rc<str>)>,
    /// The browser's text held half a surrogate pair.
    pub half_character: bool,
    /// Changes with every change, so that a late reply can be recognised.
    pub version: usize,
}

impl Default for Input {
    fn default() -> Self {
        Self::of(Content::Text("".into()))
    }
}

impl Input {
    pub fn of(document: Content) -> Self {
        Self {
            document,
            origin: None,
            switched_off: SwitchedOff::default(),
            is_edited: false,
            converted: None,
            half_character: false,
            version: 0,
        }
    }

    pub(super) fn edited(&self, document: Content) -> Self {
        Self { document, is_edited: true, converted: None, ..self.clone() }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.document {
            Content::Text(text) => Some(text),
            Content::Big(_) => None,
        }
    }

    pub fn blob(&self) -> Blob {
        match &self.document {
            Content::Text(text) => browser::blob_of(text.as_bytes()),
            Content::Big(big) => big.blob.clone(),
        }
    }

    pub fn big(&self) -> Option<&Big> {
        match &self.document {
            Content::Text(_) => None,
            Content::Big(big) => Some(big),
        }
    }
}

impl Weighed for Input {
    fn own_bytes(&self) -> usize {
        match &self.document {
            Content::Text(text) => text.len(),
            Content::Big(big) => big.own_bytes,
        }
    }
}

impl Big {
    /// For a blob that was made here.
    pub(super) fn of(blob: Blob) -> Self {
        Self { own_bytes: browser::size(&blob), blob, head: "".into(), file: None }
    }
}

impl Content {
    pub fn of_text(text: &str) -> Self {
        if text.len() > TEXT_AREA_BYTES { Self::of_strings(&[&text.into()]) } else { Self::Text(text.into()) }
    }

    /// The text goes from the browser's strings straight into a blob, without passing through this module.
    pub fn of_strings(strings: &[&JsString]) -> Self {
        let head: String = strings.iter().map(|string| String::from(string.slice(0, HEAD as u32))).collect();
        let parts: Vec<&JsValue> = strings.iter().map(|string| string.as_ref()).collect();
        Self::Big(Big { head: head[..head.floor_char_boundary(HEAD)].into(), ..Big::of(browser::blob(&parts)) })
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
        set_if_changed(self.is_edited, input.is_edited);
        if !input.switched_off.is_empty() || !self.switched_off.read_untracked().is_empty() {
            self.switched_off.set(input.switched_off.clone());
        }
        self.input.update(|present| *present = Input { version: present.version + 1, ..input });
        self.update_staleness(|staleness| staleness.input_changed(typing_in.is_some()));
        self.places.hide();
        if self.links.view.read_untracked().is_stopped {
            self.links.view.write().is_stopped = false;
        }
        if typing_in.is_none() {
            self.places.tint(Vec::new());
        }
        if self.notice.read_untracked().is_some() {
            self.notice.set(None);
        }
        if self.redaction.read_untracked().is_some() {
            self.redaction.set(None);
        }
        // The last keystrokes of one field may land after the user has gone on to the next.
        if typing_in.is_none_or(|field| field == INPUT_ID) {
            self.places.point_at(None);
            if self.draft.read_untracked().is_some() {
                self.draft.set(None);
            }
        }
        let pause = if typing_in.is_some() { browser::after(SETTLE_MS, move || self.end_keystrokes()) } else { None };
        if let Some(earlier) = std::mem::replace(&mut *self.pause.write_value(), pause) {
            earlier.clear();
        }
    }

    fn end_keystrokes(self) {
        self.update_staleness(super::Staleness::typing_paused);
        // In a field of the breakdown, the step lasts until the field is left.
        let history = &mut *self.history.write_value();
        if history.typing_in() == Some(INPUT_ID) {
            history.end_typing();
        }
    }

    /// Starts afresh with another document.
    pub fn replace(self, document: Content) {
        paint_result_first();
        self.replace_with(Input::of(document));
    }

    pub(super) fn replace_with(self, input: Input) {
        drop_waiting_changes();
        self.forget_view();
        self.forget_choices();
        self.links.forget();
        self.change(input, None);
    }

    pub(super) fn forget_view(self) {
        self.disclosure.set(Default::default());
        self.asking.update(|reading| reading.nth_link = 0);
        self.stepping.set(Default::default());
        self.links.table.write().chosen = Some(0);
        self.places.hide();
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
        self.replace(Content::of_text(&text));
    }

    /// Follows the text area, which now holds `shown`.
    pub fn typed(self, shown: &JsString, pasted: Option<&str>, is_keystroke: bool) {
        let before = self.input.get_untracked();
        let old = before.text().unwrap_or_default();
        if shown.length() as usize > old.len() + TEXT_AREA_BYTES {
            return self.replace(Content::of_strings(&[shown]));
        }
        drop_waiting_changes();
        let shown_text = String::from(shown);
        let text = line_breaks::follow(old, &shown_text, pasted);
        // Once the page has set the text area's value, the half is U+FFFD there too.
        let half_character = text.contains('\u{FFFD}') && (before.half_character || !shown.is_valid_utf16());
        // A key that is pressed with everything selected starts another input.
        let goes_on = is_keystroke && text.chars().nth(1).is_some();
        if !is_keystroke {
            self.forget_view();
            paint_result_first();
        }
        let mut input = Input { half_character, ..Input::of(Content::Text(text.into())) };
        if goes_on {
            let followed = |pasted: &str| line_breaks::follow(pasted, &shown_text, None).into();
            input.converted = before.converted.as_ref().map(|(style, pasted)| (*style, followed(pasted)));
            input.is_edited = before.is_edited || before.origin.is_some();
            (input.switched_off, input.origin) = (before.switched_off, before.origin);
        } else {
            self.links.forget();
            self.forget_choices();
        }
        self.change(input, is_keystroke.then_some(INPUT_ID));
    }

    /// Writes every line break in this style or, for `None`, as it was pasted.
    pub fn convert_line_breaks(self, style: Option<LineBreaks>) {
        let input = self.input.get_untracked();
        let Content::Text(text) = &input.document else { return };
        let pasted = input.converted.as_ref().map_or(text, |(_, pasted)| pasted).clone();
        let document = Content::Text(style.map_or(pasted.clone(), |style| style.convert(&pasted).into()));
        drop_waiting_changes();
        self.change(Input { document, converted: style.map(|style| (style, pasted)), ..input }, None);
    }

    /// Encodes or decodes one range of the input where it stands.
    pub fn convert_selection(self, selection: Span, direction: Direction) {
        let input = self.input.get_untracked();
        let Some(text) = input.text() else { return };
        let options = Options { direction, ..self.options.get_untracked() };
        let request = Request::ConvertSelection(text.to_owned(), selection, options);
        let on_reply = move |reply| match reply {
            Reply::Text(Some(converted)) => self.replace_selection(Splice::new(selection, converted)),
            _ => self.fail("Nothing was changed: decoded in this charset, the selection would not be text."),
        };
        self.request_change(Box::new(|_| request), Box::new(on_reply));
    }

    fn replace_selection(self, splice: Splice) {
        let input = self.input.get_untracked();
        let text = input.text().unwrap_or_default();
        if splice.range.of(text) == splice.text {
            return self.say("Nothing in the selection needs to change");
        }
        self.change(input.edited(Content::of_text(&splice.apply(text))), None);
        self.places.show(Pane::Input, Span::sized(splice.range.start, splice.text.len()));
    }

    pub fn can_travel(self, travel: Travel) -> bool {
        self.input.track();
        self.history.with_value(|history| history.can_travel(travel))
    }

    /// Undoes or redoes one step.
    pub fn travel(self, travel: Travel) {
        let reached = self.history.write_value().travel(self.input.get_untracked(), travel);
        if let Some(input) = reached {
            drop_waiting_changes();
            self.stepping.set(Default::default());
            if input.big().is_some() {
                self.links.table.write().chosen = Some(0);
            }
            self.forget_choices();
            // Its rows are in step with its text already.
            self.update_staleness(|staleness| staleness.set_rearranging(true));
            self.show(input, None);
        }
    }

    pub fn cancel(self) {
        Lane::Bulk.cancel(Topic::Bulk);
        if matches!(*self.job.read_untracked(), Job::Changing) {
            self.redaction.set(None);
            self.say("Cancelled. The input is unchanged.");
            return self.convert_again();
        }
        self.job.set(Job::Stopped("Cancelled. The input is kept.".to_owned()));
    }
}

/// They were meant for the text that the user has now changed or replaced.
fn drop_waiting_changes() {
    Lane::Quick.cancel(Topic::Change);
}

/// Keeps the worker waiting for one frame. Its answer to a paste would come just in time to hold up the result.
fn paint_result_first() {
    Lane::Quick.hold(true);
    browser::after_render(|| _ = browser::after(0, || Lane::Quick.hold(false)));
}
