//! Parameters that were switched off: out of the link, but still in its table, ready to go back where they stood.

use triplet_core::edit::Change;
use triplet_core::link::Table;
use triplet_core::report::Parameter;

#[derive(Clone)]
struct Row {
    table: Table,
    /// How many of the link's own pairs stand before it.
    index: usize,
    pair: Parameter,
}

/// In the order of the tables.
#[derive(Clone, Default)]
pub struct SwitchedOff(Vec<Row>);

impl SwitchedOff {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those of `table` whose index `wanted` picks, each with its number among all.
    pub fn rows(&self, table: Table, wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = (usize, &Parameter)> {
        self.0
            .iter()
            .enumerate()
            .filter(move |(_, row)| row.table == table && wanted(row.index))
            .map(|(nth, row)| (nth, &row.pair))
    }

    pub(super) fn add(&mut self, table: Table, index: usize, pair: Parameter) {
        let at = self.0.iter().position(|row| row.table == table && row.index > index).unwrap_or(self.0.len());
        self.follow(&Change::Remove(table, index));
        self.0.insert(at, Row { table, index, pair });
    }

    pub(super) fn restoring(&self, nth: usize) -> Change {
        let Row { table, index, pair } = &self.0[nth];
        Change::Insert(*table, *index, pair.typed())
    }

    pub(super) fn take(&mut self, nth: usize) {
        let table = self.0.remove(nth).table;
        self.0[nth..].iter_mut().filter(|row| row.table == table).for_each(|row| row.index += 1);
    }

    pub(super) fn follow(&mut self, change: &Change) {
        if let Change::Remove(table, index) = *change {
            self.0.iter_mut().filter(|row| row.table == table && row.index > index).for_each(|row| row.index -= 1);
        }
    }
}
