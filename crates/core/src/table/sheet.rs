//! What the page's table shows at one moment, all worded, and the file that it exports.

use serde::{Deserialize, Serialize};

use super::column::FIXED;
use super::selection::{Grouping, tick_at};
use super::{Column, Format, Index, Layout, Selection};
use crate::finding::Severity;
use crate::order::sorted;
use crate::text::{Bom, grouped};

/// A cell is cut here. The breakdown and the export have all of it.
const CELL_BYTES: usize = 300;
const SAMPLED_ROWS: usize = 50;
/// Room for a fault that the sample has missed.
const FAULT_WIDTH: usize = 18;
/// Room for the arrow after a heading.
const ARROW_WIDTH: usize = 1;
const LISTED_VALUES: usize = 100;
/// Parameters that are offered as columns. Any other can be typed.
const OFFERED_NAMES: usize = 40;

/// What the page asks to see.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wanted {
    pub selection: Selection,
    /// Empty for those that suit the document.
    pub columns: Vec<String>,
    /// The column whose values are counted, if any.
    pub counted: String,
    /// The stretch of the shown rows to give.
    pub first: usize,
    pub count: usize,
}

/// The rows in sight, and the counts over all of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub total: usize,
    pub shown: usize,
    pub is_cut: bool,
    pub faulty: usize,
    pub repairable: usize,
    /// The kinds of fault, worst and then most frequent first.
    pub kinds: Vec<Count>,
    pub columns: Vec<Heading>,
    /// How many characters each column needs, and then the marks, going by a sample of all the rows.
    pub widths: Vec<usize>,
    pub offered: Vec<Heading>,
    pub first: usize,
    pub rows: Vec<SheetRow>,
    pub values: Values,
}

/// A column's name, and its words for the eye.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub name: String,
    pub words: String,
}

/// How many rows have one value, or one kind of fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    /// For a [`super::Filter`].
    pub value: Option<String>,
    pub words: String,
    pub count: usize,
}

/// The values of one column.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Values {
    pub distinct: usize,
    /// The most frequent, and then the rows without a value.
    pub listed: Vec<Count>,
}

/// One row in sight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SheetRow {
    /// Among all the document's links, from 0.
    pub number: usize,
    /// Where it is written, and how many links before it are written there too, as in Base64.
    pub offset: usize,
    pub packed_before: usize,
    pub cells: Vec<Option<String>>,
    pub marks: Vec<RowTag>,
}

/// A tag at a row's end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RowTag {
    pub severity: Severity,
    pub words: String,
}

fn heading(column: &Column) -> Heading {
    Heading { name: column.name(), words: column.heading() }
}

fn clipped(cell: &str) -> String {
    let kept = &cell[..cell.floor_char_boundary(CELL_BYTES)];
    if kept.len() < cell.len() { format!("{kept}…") } else { kept.to_owned() }
}

impl Index {
    fn columns(&self, wanted: &Wanted) -> Vec<Column> {
        if wanted.columns.is_empty() {
            return self.profile.first_columns();
        }
        wanted.columns.iter().filter_map(|name| name.parse().ok()).collect()
    }

    /// `shown` is what [`Self::select`] gave. The values are left to [`Self::values`].
    pub fn sheet(&self, wanted: &Wanted, shown: &[u32]) -> Sheet {
        let columns = self.columns(wanted);
        let first = wanted.first.min(shown.len().saturating_sub(wanted.count));
        let rows = shown[first..].iter().take(wanted.count);
        let mut offered: Vec<Column> = FIXED.into_iter().map(|(column, ..)| column).collect();
        offered.extend(self.profile.named_columns(OFFERED_NAMES));
        offered.extend(columns.iter().filter(|column| !offered.contains(column)).cloned().collect::<Vec<_>>());
        Sheet {
            total: self.rows.len(),
            shown: shown.len(),
            is_cut: self.is_cut,
            faulty: self.faults.rows,
            repairable: self.faults.repairable,
            kinds: self.kinds(),
            first,
            rows: rows.map(|&number| self.sheet_row(number as usize, &columns)).collect(),
            columns: columns.iter().map(heading).collect(),
            widths: self.widths(&columns),
            offered: offered.iter().map(heading).collect(),
            values: Values::default(),
        }
    }

    fn widths(&self, columns: &[Column]) -> Vec<usize> {
        let mut widths: Vec<usize> =
            columns.iter().map(|column| column.heading().chars().count() + ARROW_WIDTH).collect();
        widths.push(if self.faults.rows > 0 { FAULT_WIDTH } else { 0 });
        let last = self.rows.len().checked_sub(1);
        for number in (0..self.rows.len()).step_by(self.rows.len() / SAMPLED_ROWS + 1).chain(last) {
            let SheetRow { cells, marks, .. } = self.sheet_row(number, columns);
            let of_cells = cells.iter().map(|cell| cell.as_ref().map_or(0, |cell| cell.chars().count()));
            let of_marks = marks.iter().map(|mark| mark.words.len() + 1).sum();
            widths.iter_mut().zip(of_cells.chain([of_marks])).for_each(|(width, needed)| *width = needed.max(*width));
        }
        widths
    }

    fn kinds(&self) -> Vec<Count> {
        let kinds = &self.faults.kinds;
        let key = |nth: usize| (kinds[nth].0.severity, std::cmp::Reverse(kinds[nth].1));
        let count = |nth: u32| {
            let (fault, count) = kinds[nth as usize];
            Count { value: Some(fault.code.as_str().to_owned()), words: fault.code.title().to_owned(), count }
        };
        sorted(kinds.len(), &|a, b| key(a).cmp(&key(b))).into_iter().map(count).collect()
    }

    fn sheet_row(&self, number: usize, columns: &[Column]) -> SheetRow {
        let (row, offset) = (self.row(number), self.rows[number].offset);
        let faults = row.entry.faults.iter();
        let mut marks: Vec<RowTag> =
            faults.map(|fault| RowTag { severity: fault.severity, words: fault.code.title().to_owned() }).collect();
        let mut note = |words| marks.push(RowTag { severity: Severity::Note, words });
        if let Some((by, _)) = row.unwrapped() {
            note(format!("through {by}"));
        }
        let original = self.distinct_at(number).original as usize;
        if original != number && row.entry.method.is_empty() {
            note(format!("same as line {}", grouped(self.rows[original].line as usize)));
        }
        SheetRow {
            number,
            offset: offset as usize,
            packed_before: number - self.rows[..number].partition_point(|other| other.offset < offset),
            cells: columns.iter().map(|column| row.cell(column).map(|cell| clipped(&cell))).collect(),
            marks,
        }
    }

    /// The values of the counted column, among the rows that the other filters leave.
    pub fn values(&self, wanted: &Wanted, tick: &dyn Fn()) -> Values {
        let Ok(column) = wanted.counted.parse() else { return Values::default() };
        let mut selection = Selection { sorted_by: String::new(), is_descending: false, ..wanted.selection.clone() };
        selection.filters.retain(|filter| filter.column != wanted.counted);
        let Grouping { values, of_rows } = self.group(&column, &self.select(&selection, tick), tick);
        let mut counts = vec![0; values.len()];
        of_rows.iter().for_each(|&value| counts[value as usize] += 1);
        let count = |nth: usize| {
            let words = values[nth].as_deref().map(clipped).unwrap_or_default();
            Count { value: values[nth].clone(), words, count: counts[nth] }
        };
        let missing = values.iter().position(Option::is_none);
        let order = sorted(values.len(), &|a, b| counts[b].cmp(&counts[a])).into_iter().map(|nth| nth as usize);
        let listed = order.filter(|&nth| Some(nth) != missing).take(LISTED_VALUES).chain(missing);
        Values { distinct: values.len() - usize::from(missing.is_some()), listed: listed.map(count).collect() }
    }

    /// Gives `write` the shown rows as a file, a row at a time.
    pub fn export<E>(
        &self,
        (wanted, shown): (&Wanted, &[u32]),
        (format, defangs): (Format, bool),
        tick: &dyn Fn(),
        write: &mut dyn FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let columns = if format == Format::List { vec![Column::Link] } else { self.columns(wanted) };
        let layout = Layout { columns, format, defangs };
        if format == Format::Csv {
            // Without it, Excel reads the file in the system's legacy charset.
            write(Bom::Utf8.bytes())?;
            write(layout.header(false).as_bytes())?;
        }
        let mut line = String::new();
        for (done, &number) in shown.iter().enumerate() {
            tick_at(done, tick);
            line.clear();
            layout.push_row(&self.row(number as usize), &mut line);
            write(line.as_bytes())?;
        }
        Ok(())
    }
}
