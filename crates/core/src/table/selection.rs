//! Which of an index's rows are shown, and in which order.

use std::cmp::Ordering;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::condition::contains;
use super::{Column, Index, Row};
use crate::link::Syntax;
use crate::order::sorted;

/// Long work calls back after this many rows, to show that it is not stuck.
const ROWS_BETWEEN_TICKS: usize = 1 << 14;

/// Columns go by their names, so that the page need not know them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    /// Words that must all stand in the row, as typed or decoded.
    pub search: String,
    pub only_faults: bool,
    pub hides_duplicates: bool,
    pub filters: Vec<Filter>,
    /// Empty for the document's order.
    pub sorted_by: String,
    pub is_descending: bool,
}

/// Keeps the rows whose cell in a column has this value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub column: String,
    /// `None` for the rows that have none.
    pub value: Option<String>,
}

impl Selection {
    /// Whether it may hide rows, and not only sort them.
    pub fn leaves_rows_out(&self) -> bool {
        !self.search.trim().is_empty() || self.only_faults || self.hides_duplicates || !self.filters.is_empty()
    }
}

/// A column's distinct values, and which of them each row has.
pub(super) struct Grouping {
    pub values: Vec<Option<String>>,
    pub of_rows: Vec<u32>,
}

impl Index {
    /// The numbers of the rows that are shown.
    pub fn select(&self, selection: &Selection, tick: &dyn Fn()) -> Vec<u32> {
        let mut rows = self.filtered(selection, tick);
        match selection.sorted_by.parse() {
            Ok(Column::Line) | Err(_) if selection.is_descending => rows.reverse(),
            Ok(Column::Line) | Err(_) => {}
            Ok(column) => rows = self.in_order_of(&column, selection.is_descending, &rows, tick),
        }
        rows
    }

    fn filtered(&self, selection: &Selection, tick: &dyn Fn()) -> Vec<u32> {
        if !selection.leaves_rows_out() {
            return (0..self.rows.len() as u32).collect();
        }
        let search = selection.search.to_lowercase();
        let words: Vec<&str> = search.split_whitespace().collect();
        let filter = |filter: &'_ Filter| Some((filter.column.parse().ok()?, filter.value.clone()));
        let filters: Vec<(Column, Option<String>)> = selection.filters.iter().filter_map(filter).collect();
        let passes = |row: Row| {
            filters.iter().all(|(column, value)| has_value(&row, column, value.as_deref()))
                && words.iter().all(|word| has_word(&row, word))
        };
        let has_tests = !words.is_empty() || !filters.is_empty();
        let goes_by_line = filters.iter().any(|(column, _)| *column == Column::Line);
        let mut verdicts: Vec<Option<bool>> = vec![None; self.distinct.len()];
        let mut is_shown = vec![false; self.rows.len()];
        let mut rows = Vec::new();
        for (number, row) in self.rows.iter().enumerate() {
            tick_at(number, tick);
            let (distinct, verdict) = (self.distinct_at(number), &mut verdicts[row.distinct as usize]);
            if goes_by_line {
                *verdict = None;
            }
            if (selection.only_faults && distinct.faults.is_empty())
                || (selection.hides_duplicates && is_shown[distinct.original as usize])
                || (has_tests && !*verdict.get_or_insert_with(|| passes(self.row(number))))
            {
                continue;
            }
            is_shown[distinct.original as usize] = true;
            rows.push(number as u32);
        }
        rows
    }

    pub(super) fn group(&self, column: &Column, rows: &[u32], tick: &dyn Fn()) -> Grouping {
        let mut numbers: HashMap<Option<String>, u32> = HashMap::new();
        let mut of_distinct: Vec<Option<u32>> = vec![None; self.distinct.len()];
        let mut of_rows = Vec::with_capacity(rows.len());
        for &row in rows {
            tick_at(of_rows.len(), tick);
            let known = &mut of_distinct[self.rows[row as usize].distinct as usize];
            if *column == Column::Line {
                *known = None;
            }
            of_rows.push(*known.get_or_insert_with(|| {
                let (value, next) = (self.row(row as usize).cell(column).map(String::from), numbers.len() as u32);
                *numbers.entry(value).or_insert(next)
            }));
        }
        let mut values = vec![None; numbers.len()];
        numbers.into_iter().for_each(|(value, number)| values[number as usize] = value);
        Grouping { values, of_rows }
    }

    /// Rows without a value come last either way.
    fn in_order_of(&self, column: &Column, is_descending: bool, rows: &[u32], tick: &dyn Fn()) -> Vec<u32> {
        let Grouping { values, of_rows } = self.group(column, rows, tick);
        let keys: Vec<Option<SortKey>> = values.into_iter().map(|value| value.map(SortKey::new)).collect();
        let compared = std::cell::Cell::new(0);
        let compare = |a: usize, b: usize| {
            tick_at(compared.replace(compared.get() + 1), tick);
            match (&keys[a], &keys[b]) {
                (Some(a), Some(b)) if is_descending => b.compare(a),
                (Some(a), Some(b)) => a.compare(b),
                (a, b) => a.is_none().cmp(&b.is_none()),
            }
        };
        arranged(rows, &of_rows, &sorted(keys.len(), &compare))
    }
}

/// `rows`, each of which is in one of `groups`, with the groups in this `order`. In a group they keep their own.
fn arranged(rows: &[u32], groups: &[u32], order: &[u32]) -> Vec<u32> {
    // For each group, first its size and then where its next row goes.
    let mut places = vec![0; order.len()];
    groups.iter().for_each(|&group| places[group as usize] += 1);
    let mut start = 0;
    for &group in order {
        start += std::mem::replace(&mut places[group as usize], start);
    }
    let mut arranged = vec![0; rows.len()];
    for (&row, &group) in rows.iter().zip(groups) {
        arranged[places[group as usize]] = row;
        places[group as usize] += 1;
    }
    arranged
}

/// Numbers come first, by their value, and then text in any letter case.
struct SortKey {
    number: f64,
    text: String,
}

/// JSON's reader is in the worker anyway, and the standard library's would add a table of 10 KB.
fn number_in(text: &str) -> Option<f64> {
    let zeros = text.as_bytes().windows(2).take_while(|pair| pair[0] == b'0' && pair[1].is_ascii_digit()).count();
    let starts_like_one = text.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    if starts_like_one { serde_json::from_str(&text[zeros..]).ok() } else { None }
}

impl SortKey {
    fn new(mut text: String) -> Self {
        text.make_ascii_lowercase();
        Self { number: number_in(&text).unwrap_or(f64::INFINITY), text }
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.number.total_cmp(&other.number).then_with(|| self.text.cmp(&other.text))
    }
}

pub(super) fn tick_at(count: usize, tick: &dyn Fn()) {
    if count % ROWS_BETWEEN_TICKS == ROWS_BETWEEN_TICKS - 1 {
        tick();
    }
}

fn has_value(row: &Row, column: &Column, wanted: Option<&str>) -> bool {
    let is_among_findings = || row.entry.faults.iter().any(|fault| Some(fault.code.as_str()) == wanted);
    (*column == Column::Findings && is_among_findings()) || row.cell(column).as_deref() == wanted
}

fn has_word(row: &Row, word: &str) -> bool {
    let entry = row.entry;
    [entry.link, entry.label, entry.method, entry.status].iter().any(|text| contains(text, word))
        || (entry.link.contains('%') && contains(&Syntax::Escaped.text(entry.link), word))
}
