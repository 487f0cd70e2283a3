//! The page's state. Panels read its signals and call its methods; they hold no URL rule.

mod actions;
mod analysis;
mod bulk;
mod editing;
mod history;
mod input;
mod links;
mod redaction;
mod sharing;
mod switched_off;

use std::rc::Rc;

pub use analysis::Answered;
pub use bulk::{Job, Stepping};
pub use editing::Draft;
pub use input::{Big, Document, Input, Origin};
use leptos::prelude::*;
pub use links::{Links, Table, TableView, VISIBLE_ROWS};
pub use redaction::Redaction;
pub use switched_off::{List, SwitchedOff};
use triplet_core::Span;
use triplet_core::codec::{Conversion, Options};
use triplet_core::document::Kind;

use crate::browser::Lane;
use crate::route::{Page, Site};
use triplet_core::messages::Request;

/// A signal whose value may hold JavaScript objects.
pub type Local<T> = RwSignal<T, LocalStorage>;

/// What the user has opened, paged to or asked for. None of it changes the input.
#[derive(Clone, Default, PartialEq)]
pub struct Disclosure {
    /// Each fold that is not as it starts, and each list's page, by key.
    settings: Vec<(String, usize)>,
    /// The one row whose actions show, by its button's id. A row that moved or went must not leave them to another.
    pub open_row: String,
    pub filter: String,
}

impl Disclosure {
    pub fn get(&self, key: &str) -> usize {
        self.settings.iter().find(|(other, _)| other == key).map_or(0, |&(_, value)| value)
    }

    pub fn is_toggled(&self, key: &str) -> bool {
        self.get(key) == 1
    }
}

/// What bears on the worker's answer, besides the input and the options.
#[derive(Clone, Default, PartialEq)]
pub struct Reading {
    pub base: String,
    pub nth_link: usize,
    pub wants_spellings: bool,
}

/// The outcome of something that the user did. It goes when the input next changes.
#[derive(Clone, Default)]
pub struct Notice {
    pub title: String,
    pub lines: Vec<String>,
    /// Counted, but not listed.
    pub more_lines: usize,
    pub text: Option<String>,
    pub is_failure: bool,
    /// The changed input can be taken from the notice: the result beside it is decoded, and so is not the link.
    pub offers_input: bool,
    /// The readings that would settle a doubt.
    pub kinds: Vec<Kind>,
}

#[derive(Clone, Copy)]
pub struct Bench {
    pub site: StoredValue<Site>,
    pub page: RwSignal<Page>,
    pub input: Local<Input>,
    history: StoredValue<history::History, LocalStorage>,
    /// These two follow the input, but change far less often, which spares the breakdown a render on each keystroke.
    pub is_big: RwSignal<bool>,
    pub switched_off: RwSignal<SwitchedOff>,
    /// As the user chose it, for this input only.
    pub kind: RwSignal<Option<Kind>>,
    pub options: RwSignal<Options>,
    /// The options before and after the offers that were taken for this input.
    offered: StoredValue<Option<[Options; 2]>>,
    /// Set from a change to a table until its answer has come, as the rows' places are not known meanwhile.
    is_rearranging: StoredValue<bool>,
    pub reading: RwSignal<Reading>,
    /// `None` for a big input, and while the worker has yet to convert.
    pub conversion: Local<Option<Rc<Conversion>>>,
    pub answered: Local<Answered>,
    /// The answer is about the present input.
    pub is_current: RwSignal<bool>,
    /// No key has been pressed for a moment, so the text is no longer half-typed.
    pub is_settled: RwSignal<bool>,
    pub job: Local<Job>,
    /// The share of a running job that is done, from 0 to 1.
    pub progress: RwSignal<f64>,
    pub stepping: RwSignal<Stepping>,
    /// The range that the panes of the input and its result should show.
    pub shown: [RwSignal<Option<Span>>; 2],
    /// A row has been opened, and its place is to be shown once the answer says where that is.
    wants_place: StoredValue<bool>,
    pub links: Links,
    pub redaction: Local<Option<Redaction>>,
    pub draft: Local<Option<Draft>>,
    pub disclosure: RwSignal<Disclosure>,
    pub notice: RwSignal<Option<Notice>>,
    pub toast: RwSignal<String>,
    /// Counts the times that the user asked for failed work to be done again.
    retries: RwSignal<usize>,
}

impl Bench {
    pub fn new(site: Site, page: Page) -> Self {
        let bench = Self {
            site: StoredValue::new(site),
            page: RwSignal::new(page),
            input: RwSignal::new_local(Input::default()),
            history: StoredValue::new_local(Default::default()),
            is_big: RwSignal::default(),
            switched_off: RwSignal::default(),
            kind: RwSignal::default(),
            options: RwSignal::new(Options { direction: page.direction(), ..Options::default() }),
            offered: StoredValue::default(),
            is_rearranging: StoredValue::default(),
            reading: RwSignal::default(),
            conversion: RwSignal::new_local(None),
            answered: RwSignal::new_local(Answered::default()),
            is_current: RwSignal::new(true),
            is_settled: RwSignal::new(true),
            job: RwSignal::new_local(Job::Idle),
            progress: RwSignal::default(),
            stepping: RwSignal::default(),
            shown: [RwSignal::default(), RwSignal::default()],
            wants_place: StoredValue::default(),
            links: Links::new(),
            redaction: RwSignal::new_local(None),
            draft: RwSignal::new_local(None),
            disclosure: RwSignal::default(),
            notice: RwSignal::default(),
            toast: RwSignal::default(),
            retries: RwSignal::default(),
        };
        // The worker is started whatever is typed, so that the page's requests say nothing of the input.
        watch(|| Lane::Quick.ask(None, Request::WarmUp, None, |_, _| {}));
        watch(move || bench.analyse());
        watch(move || bench.convert_in_bulk());
        watch(move || bench.seek_link());
        watch(move || bench.keep_table_in_step());
        watch(move || bench.settle_findings());
        bench
    }

    pub fn go_to(self, page: Page) {
        if self.page.get() != page {
            self.page.set(page);
        }
        if page != Page::Compare && self.options.get().direction != page.direction() {
            self.forget_offers();
            self.options.update(|options| options.direction = page.direction());
        }
    }

    pub fn disclose(self, key: &str, value: usize) {
        self.disclosure.update(|disclosure| {
            disclosure.settings.retain(|(other, _)| other != key);
            disclosure.settings.push((key.to_owned(), value));
        });
    }

    pub fn toggle(self, key: &str) {
        let is_toggled = self.disclosure.read_untracked().is_toggled(key);
        self.disclose(key, usize::from(!is_toggled));
    }

    pub fn retry(self) {
        crate::browser::when(crate::browser::host().forget_failure(), move |_| *self.retries.write() += 1);
    }

    pub fn fail(self, title: impl Into<String>) {
        self.notice.set(Some(Notice { title: title.into(), is_failure: true, ..Notice::default() }));
    }
}

/// Unlike `set`, this wakes nothing if the value stays.
fn set_if_changed(signal: RwSignal<bool>, value: bool) {
    if signal.get_untracked() != value {
        signal.set(value);
    }
}

/// An effect. Boxing it keeps one copy of Leptos's effect code in the module, not one for each.
pub fn watch(effect: impl FnMut() + 'static) {
    let effect: Box<dyn FnMut()> = Box::new(effect);
    Effect::new(effect);
}
