//! `get`: a row a link, with the columns that were asked for.

use std::collections::HashSet;
use std::io::{self, Cursor, IsTerminal, Read, Write};

use indexmap::IndexMap;
use tabwriter::TabWriter;
use triplet_core::document::{Cutter, Passage, ReadingOptions};
use triplet_core::limits::{COLUMNS, LINK_BYTES};
use triplet_core::report::Context;
use triplet_core::table::{Column, Entry, Format, Layout, Names, Needs, Row};
use triplet_core::text::{Bom, grouped, quote, size};

use crate::arguments::Get;
use crate::input::{self, Input};
use crate::parallel::{self, Event, Yield};
use crate::{Seen, Status, print};

/// Rows are passed on in batches of at most about this size.
const BATCH_BYTES: usize = 512 << 10;
/// A terminal's columns are aligned within this many rows at a time.
const ALIGNED_ROWS: usize = 2_000;

/// Some rows, written out.
#[derive(Default)]
struct Batch {
    text: String,
    /// For `--unique` and `--count`: where each row ends in the text, and its link's identity if that is needed.
    rows: Vec<(usize, u128)>,
    seen: Seen,
    /// A column whose cell left a repeat out.
    repeated: Option<Column>,
}

/// What every worker needs to make rows.
struct Job<'a> {
    arguments: &'a Get,
    context: Context,
    reading: ReadingOptions,
    needs: Needs,
}

/// Takes the batches in order, and writes them.
struct Writer<'a> {
    arguments: &'a Get,
    layout: &'a Layout,
    stdout: Box<dyn Write>,
    unaligned_rows: usize,
    is_aligned: bool,
    identities: HashSet<u128>,
    counts: IndexMap<Box<str>, usize, foldhash::fast::RandomState>,
    seen: Seen,
    repeated: Option<Column>,
}

/// Writes a row for each link that meets the conditions.
pub fn get(arguments: &Get) -> io::Result<Status> {
    let tested = arguments.conditions.iter().map(|condition| &condition.column);
    let job = Job {
        arguments,
        context: arguments.source.context(arguments.base.clone()),
        reading: arguments.document.reading_options(
            arguments.text.is_some(),
            &arguments.source,
            arguments.base.is_some(),
        ),
        needs: Needs::of(arguments.columns.0.iter().chain(tested)),
    };
    input::check_for_file_name(arguments.text.as_ref(), job.reading, false)?;
    let (input, columns) = job.input_and_columns()?;
    let layout = Layout { columns, format: arguments.format.unwrap_or(Format::Tsv), defangs: arguments.defang };
    let mut writer = Writer::new(arguments, &layout)?;
    let work = |passage, pass_on: &mut Yield<Batch>| job.write_rows(&passage, &layout, pass_on);
    parallel::each(input, job.cutter(), work, |event| match event {
        Event::Result(batch) => writer.take(batch),
        Event::Pause => writer.stdout.flush(),
    })?;
    writer.finish()
}

impl Job<'_> {
    /// Rows take so little work that passing short passages between threads would take as long.
    fn cutter(&self) -> Cutter {
        Cutter::new(self.reading).with_size(2 * parallel::CHUNK)
    }

    fn open(&self) -> io::Result<Input> {
        Ok(input::text_or_file(self.arguments.text.as_ref(), &self.arguments.source)?.0)
    }

    /// `query:*` needs all the names before the first row. A file is read twice for that, and a pipe is held.
    fn input_and_columns(&self) -> io::Result<(Input, Vec<Column>)> {
        let columns = &self.arguments.columns.0;
        if !columns.contains(&Column::EveryParameter) {
            return Ok((self.open()?, columns.clone()));
        }
        if input::file_size(&self.arguments.source).is_some() {
            return Ok((self.open()?, self.names(self.open()?)?.spread(columns)));
        }
        let mut held = Vec::new();
        self.open()?.read_to_end(&mut held)?;
        let held: &'static [u8] = held.leak();
        Ok((Box::new(Cursor::new(held)), self.names(Box::new(Cursor::new(held)))?.spread(columns)))
    }

    fn names(&self, input: Input) -> io::Result<Names> {
        let work = |passage, pass_on: &mut Yield<Names>| {
            let mut names = Names::default();
            self.each_row(&passage, |row| names.add_parameters(row));
            pass_on(names)
        };
        let mut all = Names::default();
        parallel::each(input, self.cutter(), work, |event| {
            if let Event::Result(names) = event {
                all.extend(names);
            }
            if all.is_cut {
                let limit = grouped(COLUMNS);
                return Err(io::Error::other(format!(
                    "query:* would make over {limit} columns. Use the column object"
                )));
            }
            Ok(())
        })?;
        Ok(all)
    }

    /// Shows `visit` each row that meets the conditions.
    fn each_row(&self, passage: &Passage, mut visit: impl FnMut(&Row)) -> Seen {
        let (line_of, mut seen) = (passage.line_numbers(), Seen::default());
        passage.each_link(&mut |found| {
            seen.add(Seen { link: true, refusal: found.text().len() > LINK_BYTES });
            let line = if self.needs.line { line_of(found.origin()) } else { 0 };
            Entry::with(found, line, self.needs, &self.context, |entry| {
                let row = Row::new(entry, &self.context);
                if self.arguments.conditions.iter().all(|condition| condition.holds(&row)) {
                    visit(&row);
                }
            });
        });
        seen
    }

    fn write_rows(&self, passage: &Passage, layout: &Layout, pass_on: &mut Yield<Batch>) -> io::Result<()> {
        let mut batch = Batch { text: String::with_capacity(passage.bytes.len().min(BATCH_BYTES)), ..Batch::default() };
        let mut outcome = Ok(());
        let seen = self.each_row(passage, |row| {
            layout.push_row(row, &mut batch.text);
            if self.arguments.unique || self.arguments.count {
                batch.rows.push((batch.text.len(), if self.arguments.unique { row.identity() } else { 0 }));
            }
            if batch.repeated.is_none() {
                batch.repeated = layout.columns.iter().find(|column| row.hides_repeat(column)).cloned();
            }
            if batch.text.len() > BATCH_BYTES && outcome.is_ok() {
                outcome = pass_on(std::mem::take(&mut batch));
            }
        });
        outcome?;
        pass_on(Batch { seen, ..batch })
    }
}

impl<'a> Writer<'a> {
    fn new(arguments: &'a Get, layout: &'a Layout) -> io::Result<Self> {
        let is_aligned = arguments.format.is_none() && io::stdout().is_terminal();
        let stdout = print::stdout()?;
        let mut writer = Self {
            arguments,
            layout,
            stdout: if is_aligned { Box::new(TabWriter::new(stdout)) } else { stdout },
            unaligned_rows: 0,
            is_aligned,
            identities: HashSet::new(),
            counts: IndexMap::default(),
            seen: Seen::default(),
            repeated: None,
        };
        // Excel needs a BOM, and the next program in a pipe would take it for a part of the first name.
        if layout.format == Format::Csv && print::is_to_file() {
            writer.stdout.write_all(Bom::Utf8.bytes())?;
        }
        if layout.format == Format::Csv || (is_aligned && layout.columns.len() > 1) {
            writer.write(&layout.header(arguments.count))?;
        }
        Ok(writer)
    }

    fn take(&mut self, batch: Batch) -> io::Result<()> {
        self.seen.add(batch.seen);
        self.repeated = self.repeated.take().or(batch.repeated);
        if !self.arguments.unique && !self.arguments.count {
            return self.write(&batch.text);
        }
        let (mut kept, mut start) = (String::new(), 0);
        for (end, identity) in batch.rows {
            let row = &batch.text[start..end];
            start = end;
            if self.arguments.unique && !self.identities.insert(identity) {
                continue;
            }
            if !self.arguments.count {
                kept += row;
            } else if let Some(count) = self.counts.get_mut(row) {
                *count += 1;
            } else {
                self.counts.insert(row.into(), 1);
            }
        }
        self.write(&kept)
    }

    fn write(&mut self, rows: &str) -> io::Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        if !io::stdout().is_terminal() {
            return self.stdout.write_all(rows.as_bytes());
        }
        self.stdout.write_all(print::for_terminal(rows.as_bytes()).as_bytes())?;
        self.unaligned_rows += rows.lines().count();
        if self.is_aligned && self.unaligned_rows > ALIGNED_ROWS {
            self.unaligned_rows = 0;
            self.stdout.flush()?;
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<Status> {
        let mut counts = std::mem::take(&mut self.counts);
        counts.sort_by(|_, a, _, b| b.cmp(a));
        for rows in counts.into_iter().collect::<Vec<_>>().chunks(ALIGNED_ROWS) {
            self.write(&rows.iter().map(|(row, count)| self.layout.counted(*count, row)).collect::<String>())?;
        }
        self.stdout.flush()?;
        if let Some(column) = self.repeated {
            let name = quote(&column.heading());
            print::to_stderr(&format!(
                "Where {name} is repeated, its first value is given. The column object has all.\n"
            ));
        }
        if self.seen.refusal {
            print::to_stderr(&format!(
                "A link is past the {} that one may have, so it has no parts.\n",
                size(LINK_BYTES)
            ));
        }
        Ok(self.seen.status())
    }
}
