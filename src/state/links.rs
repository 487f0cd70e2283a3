//! The table of all the links. The worker keeps the rows, and sends those that show.

use std::rc::Rc;

use leptos::prelude::*;
use triplet_core::edit::Action;
use triplet_core::messages::{Reply, Request, TableQuestion, TableTask};
use triplet_core::plan::Plan;
use triplet_core::table::{Filter, Format, Selection, Sheet, SheetRow, Wanted};
use triplet_core::text::counted;
use triplet_core::workbench::Seek;
use web_sys::Blob;

use super::{Bench, Local, Outcomes, set_if_changed};
use crate::browser::{self, Lane, Topic};

pub const VISIBLE_ROWS: usize = 10;
/// Time for the first rows and the breakdown to be drawn, before the second worker takes a core.
const DRAWING_MS: u64 = 60;

/// What the user has set.
#[derive(Clone, Default)]
pub struct TableView {
    pub wanted: Wanted,
    /// The user has cancelled the reading.
    pub is_stopped: bool,
    pub defangs: bool,
    /// The place among the shown rows of one that a key has gone to, until it is at hand.
    to_open: Option<usize>,
}

/// What the worker has sent.
#[derive(Clone, Default)]
pub struct ShownRows {
    pub sheet: Rc<Sheet>,
    /// What was asked for. The user may since have asked for something else.
    pub wanted: Wanted,
    /// The share of the input that has been read, until that is all.
    pub progress: Option<f64>,
    /// The number of the link that is broken down, unless it was reached in another way.
    pub chosen: Option<usize>,
    input_version: usize,
}

#[derive(Clone, Copy)]
pub struct Links {
    pub view: Local<TableView>,
    pub table: Local<ShownRows>,
    /// The worker has yet to send the first rows of this input. A big input's other work waits for them.
    pub(super) is_awaited: RwSignal<bool>,
    /// Where the page itself has last put the scroll bar. The event for that may come after the rows have moved on.
    pub own_scroll: StoredValue<Option<i32>>,
}

impl Links {
    pub(super) fn new() -> Self {
        let links = Self {
            view: RwSignal::new_local(TableView::default()),
            table: RwSignal::new_local(ShownRows::default()),
            is_awaited: RwSignal::default(),
            own_scroll: StoredValue::default(),
        };
        links.forget();
        links
    }

    pub(super) fn forget(self) {
        set_if_changed(self.is_awaited, true);
        self.view.set(TableView::default());
        self.table.set(ShownRows { chosen: Some(0), ..ShownRows::default() });
    }

    /// Changes which rows show, and goes back to the first.
    pub fn select(self, change: &dyn Fn(&mut Selection)) {
        let view = &mut *self.view.write();
        change(&mut view.wanted.selection);
        (view.wanted.first, view.to_open) = (0, None);
    }

    /// A column has one filter at most, and choosing it again takes it off.
    pub fn toggle_filter(self, filter: &Filter) {
        self.select(&|selection| {
            let was_on = selection.filters.contains(filter);
            selection.filters.retain(|other| other.column != filter.column);
            selection.filters.extend((!was_on).then(|| filter.clone()));
        });
    }

    pub fn toggle_column(self, name: &str) {
        let sheet = self.table.get_untracked().sheet;
        let mut columns: Vec<String> = sheet.columns.iter().map(|column| column.name.clone()).collect();
        match columns.iter().position(|other| other == name) {
            Some(position) => _ = columns.remove(position),
            None => columns.push(name.to_owned()),
        }
        self.view.write().wanted.columns = columns;
    }

    /// Opens the row at this place among those shown, once it has been scrolled to.
    pub fn go_to(self, place: usize) {
        let view = &mut *self.view.write();
        view.wanted.first = view.wanted.first.clamp((place + 1).saturating_sub(VISIBLE_ROWS), place);
        view.to_open = Some(place);
    }

    /// Where the keys go on from: the chosen row if it is in sight.
    pub fn place(self) -> Option<usize> {
        let ShownRows { sheet, chosen, .. } = self.table.get_untracked();
        let in_sight = sheet.rows.iter().position(|row| Some(row.number) == chosen);
        self.view.read_untracked().to_open.or(in_sight.map(|nth| sheet.first + nth))
    }
}

impl Bench {
    pub fn has_table(self) -> bool {
        self.links.table.read().sheet.total > 1
    }

    /// Whether the table shows or may yet come. What it would take over must not show meanwhile, only to move away.
    pub fn expects_table(self) -> bool {
        let table = self.links.table.read();
        if self.is_big.get() {
            return self.has_table() || self.links.is_awaited.get() || table.progress.is_some();
        }
        self.has_table() || self.answered.read().answer.link_count > 1
    }

    /// Whether the table is about the present input, and shows the rows and the values that the user has asked for.
    pub fn is_table_current(self) -> bool {
        let (table, view) = (self.links.table.read(), self.links.view.read());
        let is_as_asked =
            table.wanted.selection == view.wanted.selection && table.wanted.counted == view.wanted.counted;
        !self.has_table() || (is_as_asked && table.input_version == self.input.read().version)
    }

    fn ask_table(self, topic: Option<Topic>, task: TableTask, on_reply: Box<dyn Fn(Reply, Option<Blob>)>) {
        let (input, view) = (self.input.get(), self.links.view.get());
        let is_of_this_input = self.links.table.read_untracked().input_version == input.version;
        let waits = task == TableTask::Show && is_of_this_input && self.job.read_untracked().is_running();
        let question = TableQuestion {
            input_version: input.version,
            reading: self.document_reading(),
            context: self.context(),
            reads_on: !view.is_stopped && !waits,
            wanted: Wanted { count: VISIBLE_ROWS, ..view.wanted },
            task,
        };
        Lane::Quick.ask(topic, Request::Table(question), Some(input.blob()), move |reply, blob| match reply {
            Reply::Progress(_) => {}
            _ if !self.has_version(input.version) => {}
            // A file that is no text has been named as that already.
            Reply::Failed(why) if topic.is_none() || self.has_table() => self.fail(why),
            reply => on_reply(reply, blob),
        });
    }

    pub(super) fn keep_table_in_step(self) {
        self.retries.track();
        let is_big = self.is_big.get();
        if !is_big && self.answered.read().answer.link_count <= 1 {
            Lane::Quick.cancel(Topic::Table);
            if self.links.table.read_untracked().sheet.total > 0 {
                self.links.forget();
            }
        } else if !is_big || self.is_settled.get() {
            self.ask_for_sheet();
        }
    }

    /// The reading waits for the other worker's job. With both at work, two cores would leave the page none.
    pub(super) fn read_on(self) {
        let has_more = self.links.table.read().progress.is_some() && !self.links.view.read_untracked().is_stopped;
        if has_more && !self.job.read().is_running() && self.is_settled.get() {
            untrack(|| self.ask_for_sheet());
        }
    }

    fn ask_for_sheet(self) {
        let on_reply = move |reply, _| match reply {
            Reply::Sheet(sheet, read) => self.receive_sheet(Rc::from(sheet), read),
            _ => self.receive_sheet(Rc::default(), None),
        };
        self.ask_table(Some(Topic::Table), TableTask::Show, Box::new(on_reply));
    }

    fn receive_sheet(self, sheet: Rc<Sheet>, read: Option<usize>) {
        let (input, view) = (self.input.get_untracked(), self.links.view.get_untracked());
        let reads_on = read.is_some() && !view.is_stopped;
        self.links.table.update(|table| {
            table.progress = read.map(|read| read as f64 / input.blob().size());
            // After an edit the links are read anew, and the old rows stay until the new ones reach as far.
            let is_behind =
                table.input_version != input.version && table.sheet.rows.iter().any(|row| row.number >= sheet.total);
            if !(reads_on && is_behind && table.sheet.total > 1) {
                (table.sheet, table.wanted, table.input_version) = (sheet.clone(), view.wanted.clone(), input.version);
            }
        });
        if let Some(row) = view.to_open.and_then(|place| sheet.rows.get(place.checked_sub(sheet.first)?)) {
            self.links.view.write_untracked().to_open = None;
            self.open_row(row);
        }
        if self.links.is_awaited.get_untracked() {
            self.links.is_awaited.set(false);
            browser::after(DRAWING_MS, || Lane::Bulk.hold(false));
        }
    }

    /// Breaks the row's link down, and shows its place in both panes.
    pub fn open_row(self, row: &SheetRow) {
        self.disclosure.set(Default::default());
        self.draft.set(None);
        self.links.table.write().chosen = Some(row.number);
        self.places.is_wanted.set_value(true);
        if self.is_big.get_untracked() {
            self.stepping.write().seek = Some(Seek { from: row.offset, skip: row.packed_before });
        } else {
            self.asking.write().nth_link = row.number;
        }
    }

    /// Whether a change to the shown rows leaves some links out.
    fn is_table_partial(self) -> bool {
        self.links.view.read().wanted.selection.leaves_rows_out() || self.links.table.read().progress.is_some()
    }

    /// As [`Self::act`], for the links of the rows that are shown.
    pub fn act_on_rows(self, action: Action, outcomes: Outcomes) {
        if !self.is_table_partial() {
            return self.act(action, outcomes);
        }
        let on_picked = move |reply, _| {
            let Reply::Picked(bits) = reply else { return };
            let rows = counted(bits.iter().map(|byte| byte.count_ones() as usize).sum(), "row");
            let adopt = move |changed, changes| {
                let [done, needless] = [outcomes.done, outcomes.needless]
                    .map(|outcome| format!("{outcome} This was only for the {rows} shown."));
                self.adopt_changes(changed, changes, &done, &needless);
            };
            self.run(Plan { only: Some(bits), ..self.plan(action.clone()) }, Box::new(adopt));
        };
        self.ask_table(None, TableTask::Pick, Box::new(on_picked));
    }

    pub fn save_rows(self, format: Format) {
        self.export_rows(
            format,
            Box::new(move |file| browser::host().save(&file, &format!("links.{}", format.name()))),
        );
    }

    pub fn copy_rows(self, format: Format) {
        let promised = self.copy_later();
        self.export_rows(format, Box::new(move |file| self.supply_blob(&promised, &file)));
    }

    fn export_rows(self, format: Format, on_file: Box<dyn Fn(Blob)>) {
        let task = TableTask::Export(format, self.links.view.read_untracked().defangs);
        self.ask_table(None, task, Box::new(move |_, file| file.into_iter().for_each(&on_file)));
    }
}
