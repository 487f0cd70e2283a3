//! The page's table. The links are read a slice of time at a time, so that other requests get their turn between.

use std::cell::RefCell;
use std::io;

use js_sys::Date;
use triplet_core::document::{Cutter, ReadingOptions};
use triplet_core::messages::{Reply, TableQuestion, TableTask};
use triplet_core::plan::bits_of;
use triplet_core::report::Context;
use triplet_core::table::{Index, Selection, Sheet, Values, Wanted};
use web_sys::Blob;

use crate::blobs::{BlobWriter, Passages, size};

/// The first rows should show at once. Later slices are longer, as each ends in working out the sheet.
const FIRST_SLICE_MS: f64 = 15.0;
const SLICE_MS: f64 = 80.0;
/// Filtering and counting go through all rows so far. They are done again only after so many times as long of reading.
const READING_PER_COUNTING: f64 = 4.0;
const BYTES_BETWEEN_BOOKMARKS: usize = 256 << 10;

thread_local! {
    static TABLE: RefCell<Option<LinkTable>> = const { RefCell::new(None) };
}

/// What the links depend on.
#[derive(PartialEq)]
struct Basis {
    input_version: usize,
    reading: ReadingOptions,
    context: Context,
}

struct LinkTable {
    source: Basis,
    /// `None` once all has been read.
    passages: Option<Passages>,
    /// Places to start from when a link is sought, each with its offset.
    bookmarks: Vec<(usize, Cutter)>,
    index: Index,
    /// These two are kept from one question to the next, so that scrolling costs nothing.
    shown: Option<(Selection, Vec<u32>)>,
    values: Option<(Wanted, Values)>,
    /// The time that working those out has taken, and that of the reading since, if there was any.
    counting_ms: f64,
    reading_ms: Option<f64>,
}

pub fn answer(question: &TableQuestion, blob: &Blob, tick: &dyn Fn()) -> io::Result<(Reply, Option<Blob>)> {
    let mut table = LinkTable::of(question, blob);
    if question.reads_on && question.task != TableTask::Show {
        // A worker that has taken another's place must catch up before it can act.
        while table.read_a_slice()? {
            tick();
        }
    } else if question.reads_on || table.shown.is_none() {
        // A new table reads even if it was cancelled: with no rows it would not show, and could not be continued.
        table.read_a_slice()?;
    }
    table.forget_what_is_behind(question.reads_on);
    let started = Date::now();
    let reply = table.perform(question, tick);
    table.counting_ms = table.counting_ms.max(Date::now() - started);
    TABLE.set(Some(table));
    reply
}

/// The last place before `offset` from which this input can be read on.
pub fn bookmark(input_version: usize, reading: ReadingOptions, offset: usize) -> Option<(usize, Cutter)> {
    TABLE.with_borrow(|table| {
        let LinkTable { source, bookmarks, .. } = table.as_ref()?;
        let is_same = source.input_version == input_version && source.reading == reading;
        bookmarks.iter().rfind(|(start, _)| is_same && *start <= offset).cloned()
    })
}

impl LinkTable {
    fn of(question: &TableQuestion, blob: &Blob) -> Self {
        let TableQuestion { input_version, reading, .. } = *question;
        let source = Basis { input_version, reading, context: Context { now: None, ..question.context.clone() } };
        TABLE.take().filter(|table| table.source == source).unwrap_or_else(|| Self {
            source,
            passages: Some(Passages::new(blob, 0, Cutter::new(reading))),
            bookmarks: Vec::new(),
            index: Index::new(question.context.clone()),
            shown: None,
            values: None,
            counting_ms: 0.0,
            reading_ms: None,
        })
    }

    /// True if there is more.
    fn read_a_slice(&mut self) -> io::Result<bool> {
        let Some(passages) = &mut self.passages else { return Ok(false) };
        let slice_ms = if self.shown.is_none() { FIRST_SLICE_MS } else { SLICE_MS };
        let end = Date::now() + slice_ms;
        *self.reading_ms.get_or_insert(0.0) += slice_ms;
        while let Some(passage) = passages.next_passage()? {
            self.index.add(&passage);
            let offset = passage.offset + passage.bytes.len();
            if offset > self.bookmarks.last().map_or(0, |(last, _)| *last) + BYTES_BETWEEN_BOOKMARKS {
                self.bookmarks.extend(passages.cutter.bookmark().map(|cutter| (offset, cutter)));
            }
            if self.index.is_cut {
                break;
            }
            if Date::now() > end && offset < size(&passages.blob) {
                return Ok(true);
            }
        }
        self.passages = None;
        self.index.close();
        Ok(false)
    }

    fn forget_what_is_behind(&mut self, reads_on: bool) {
        let Some(reading_ms) = self.reading_ms else { return };
        if !reads_on || self.passages.is_none() || reading_ms >= READING_PER_COUNTING * self.counting_ms {
            (self.shown, self.values, self.counting_ms, self.reading_ms) = (None, None, 0.0, None);
        }
    }

    fn perform(&mut self, question: &TableQuestion, tick: &dyn Fn()) -> io::Result<(Reply, Option<Blob>)> {
        let wanted = &question.wanted;
        self.shown.take_if(|(selection, _)| *selection != wanted.selection);
        let select = || (wanted.selection.clone(), self.index.select(&wanted.selection, tick));
        let (_, shown) = self.shown.get_or_insert_with(select);
        match question.task {
            TableTask::Pick => Ok((Reply::Picked(bits_of(shown)), None)),
            TableTask::Export(format, defangs) => {
                let mut writer = BlobWriter::default();
                self.index.export((wanted, shown), (format, defangs), tick, &mut |bytes| writer.write(bytes))?;
                Ok((Reply::Saved, Some(writer.finish()?)))
            }
            TableTask::Show => {
                self.values.take_if(|(old, _)| (&old.selection, &old.counted) != (&wanted.selection, &wanted.counted));
                let (_, values) = self.values.get_or_insert_with(|| (wanted.clone(), self.index.values(wanted, tick)));
                let sheet = Sheet { values: values.clone(), ..self.index.sheet(wanted, shown) };
                Ok((Reply::Sheet(Box::new(sheet), self.passages.as_ref().map(Passages::bytes_read)), None))
            }
        }
    }
}
