//! The page's state. Panels read its signals and call its methods; they hold no URL rule.

mod actions;
mod analysis;
mod bulk;
mod editing;
mod files;
mod history;
mod input;
mod links;
mod notice;
mod places;
mod redaction;
mod sharing;
mod staleness;
mod switched_off;

use std::rc::Rc;

pub use actions::Outcomes;
pub use analysis::Answered;
pub use bulk::{Job, Stepping};
pub use editing::Draft;
pub use files::EDITABLE_BYTES;
pub use history::Travel;
pub use input::{Big, Content, INPUT_ID, Input, Origin};
use leptos::prelude::*;
pub use links::{Links, ShownRows, TableView, VISIBLE_ROWS};
pub use notice::{Notice, Offer};
pub use places::{Pane, Places, Tint};
pub use redaction::Redaction;
pub use sharing::Takeaway;
use staleness::Staleness;
pub use switched_off::{List, SwitchedOff};
use triplet_core::codec::{Conversion, Options};
use triplet_core::document::Kind;

use crate::browser::Lane;
use crate::later;
use crate::route::{Page, Site};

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
    /// The key of the one finding whose explanation shows, and its text once that is there.
    pub explained: (String, String),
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
pub struct Asking {
    pub base: String,
    pub nth_link: usize,
    pub wants_spellings: bool,
}

#[derive(Clone, Copy)]
pub struct Bench {
    pub site: StoredValue<Site>,
    pub page: RwSignal<Page>,
    pub input: Local<Input>,
    history: StoredValue<history::History<Input>, LocalStorage>,
    /// These three follow the input, but change far less often, which spares the breakdown a render on each keystroke.
    pub is_big: RwSignal<bool>,
    is_edited: RwSignal<bool>,
    pub switched_off: RwSignal<SwitchedOff>,
    /// As the user chose it, for this input only.
    pub kind: RwSignal<Option<Kind>>,
    pub options: RwSignal<Options>,
    /// The options before and after the offers that were taken for this input.
    offered: StoredValue<Option<[Options; 2]>>,
    staleness: StoredValue<Staleness>,
    /// Ends the present run of keystrokes.
    pause: StoredValue<Option<TimeoutHandle>>,
    has_worker_loaded: StoredValue<bool>,
    pub asking: RwSignal<Asking>,
    /// `None` for a big input, and while the worker has yet to convert.
    pub conversion: Local<Option<Rc<Conversion>>>,
    pub answered: Local<Answered>,
    /// These two follow `staleness`.
    pub is_current: RwSignal<bool>,
    pub is_settled: RwSignal<bool>,
    pub job: Local<Job>,
    /// The share of a running job that is done, from 0 to 1.
    pub progress: RwSignal<f64>,
    pub stepping: RwSignal<Stepping>,
    pub places: Places,
    pub links: Links,
    pub redaction: Local<Option<Redaction>>,
    pub draft: Local<Option<Draft>>,
    pub disclosure: RwSignal<Disclosure>,
    pub notice: RwSignal<Option<Notice>>,
    pub toast: RwSignal<String>,
    /// Counts the times that the user asked for failed work to be done again.
    pub retries: RwSignal<usize>,
}

/// What the state does once the worker is there.
pub struct LaterSteps {
    effects: [fn(Bench); Self::EFFECTS],
    receive: fn(Bench, triplet_core::workbench::Answer),
}

impl LaterSteps {
    const EFFECTS: usize = 4;

    pub fn new() -> Self {
        let effects = [Bench::convert_in_bulk, Bench::keep_table_in_step, Bench::seek_link, Bench::read_on];
        Self { effects, receive: Bench::receive }
    }
}

impl Bench {
    pub fn new(site: Site, page: Page) -> Self {
        let bench = Self {
            site: StoredValue::new(site),
            page: RwSignal::new(page),
            input: RwSignal::new_local(Input::default()),
            history: StoredValue::new_local(Default::default()),
            is_big: RwSignal::default(),
            is_edited: RwSignal::default(),
            switched_off: RwSignal::default(),
            kind: RwSignal::default(),
            options: RwSignal::new(Options { direction: page.direction(), ..Options::default() }),
            offered: StoredValue::default(),
            staleness: StoredValue::default(),
            pause: StoredValue::default(),
            has_worker_loaded: StoredValue::default(),
            asking: RwSignal::default(),
            conversion: RwSignal::new_local(None),
            answered: RwSignal::new_local(Answered::default()),
            is_current: RwSignal::new(true),
            is_settled: RwSignal::new(true),
            job: RwSignal::new_local(Job::Idle),
            progress: RwSignal::default(),
            stepping: RwSignal::default(),
            places: Places::default(),
            links: Links::new(),
            redaction: RwSignal::new_local(None),
            draft: RwSignal::new_local(None),
            disclosure: RwSignal::default(),
            notice: RwSignal::default(),
            toast: RwSignal::default(),
            retries: RwSignal::default(),
        };
        // The worker is started whatever is typed, so that the page's requests say nothing of the input.
        watch(move || Lane::Quick.start_early(move || bench.has_worker_loaded.set_value(true)));
        watch(move || bench.analyse());
        for nth in 0..LaterSteps::EFFECTS {
            watch(move || later::get().into_iter().for_each(|later| later.state.effects[nth](bench)));
        }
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

    /// Changes the staleness, and wakes only what follows from that.
    fn update_staleness(self, change: impl FnOnce(&mut Staleness)) {
        change(&mut self.staleness.write_value());
        let (is_current, is_settled) = self.staleness.with_value(|now| (now.is_current(), now.is_settled()));
        set_if_changed(self.is_current, is_current);
        set_if_changed(self.is_settled, is_settled);
    }
}

/// Unlike `set`, this wakes nothing if the value stays.
pub fn set_if_changed(signal: RwSignal<bool>, value: bool) {
    if signal.get_untracked() != value {
        signal.set(value);
    }
}

/// An effect. Boxing it keeps one copy of Leptos's effect code in the module, not one for each.
pub fn watch(effect: impl FnMut() + 'static) {
    let effect: Box<dyn FnMut()> = Box::new(effect);
    Effect::new(effect);
}
