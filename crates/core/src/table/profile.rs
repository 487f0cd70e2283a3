//! What a document's links have in them, and so which columns suit it.

use std::collections::HashMap;

use super::{Column, Row};
use crate::document::REFERRER;
use crate::limits;

/// A list starts with a column for this many of its parameters.
const FIRST_PARAMETERS: usize = 4;
/// A parameter gets a column unasked if one link in so many has it.
const COMMON: usize = 5;

/// Names in the order in which they first came, each with how often it did.
#[derive(Default)]
pub struct Names {
    counts: Vec<(String, usize)>,
    positions: HashMap<String, usize>,
    /// There were more than [`limits::COLUMNS`].
    pub is_cut: bool,
}

impl Names {
    /// Counts one more use of `name`.
    pub fn add(&mut self, name: &str) {
        if let Some(&position) = self.positions.get(name) {
            self.counts[position].1 += 1;
        } else if self.counts.len() < limits::COLUMNS {
            self.positions.insert(name.to_owned(), self.counts.len());
            self.counts.push((name.to_owned(), 1));
        } else {
            self.is_cut = true;
        }
    }

    /// Counts the name of each of the row's parameters.
    pub fn add_parameters(&mut self, row: &Row) {
        row.parameters().for_each(|(name, _)| self.add(&name));
    }

    /// Adds the names of the links that follow.
    pub fn extend(&mut self, later: Self) {
        self.is_cut |= later.is_cut;
        later.counts.iter().for_each(|(name, _)| self.add(name));
    }

    /// `columns`, with one for each of these names in the place of [`Column::EveryParameter`].
    pub fn spread(&self, columns: &[Column]) -> Vec<Column> {
        let spread = |column: &Column| match column {
            Column::EveryParameter => self.counts.iter().map(|(name, _)| Column::Parameter(name.clone())).collect(),
            other => vec![other.clone()],
        };
        columns.iter().flat_map(spread).collect()
    }

    /// Most frequent first.
    fn by_count(&self) -> impl Iterator<Item = &(String, usize)> {
        let order = crate::order::sorted(self.counts.len(), &|a, b| self.counts[b].1.cmp(&self.counts[a].1));
        order.into_iter().map(|position| &self.counts[position as usize])
    }
}

/// Counts distinct links.
#[derive(Default)]
pub(super) struct Profile {
    links: usize,
    hosts: usize,
    labels: usize,
    methods: usize,
    statuses: usize,
    referrers: usize,
    wrapped: usize,
    parameters: Names,
    form: Names,
}

impl Profile {
    pub fn add(&mut self, row: &Row, is_wrapped: bool) {
        let entry = row.entry;
        self.links += 1;
        self.hosts += usize::from(entry.place != REFERRER && row.cell(&Column::Host).is_some());
        self.labels += usize::from(!entry.label.is_empty());
        self.methods += usize::from(!entry.method.is_empty());
        self.statuses += usize::from(!entry.status.is_empty());
        self.referrers += usize::from(entry.place == REFERRER);
        self.wrapped += usize::from(is_wrapped);
        if !is_wrapped {
            self.parameters.add_parameters(row);
        }
        entry.request.into_iter().flat_map(|request| &request.form).for_each(|(name, _)| self.form.add(name));
    }

    fn is_common(&self, count: usize) -> bool {
        count > 0 && count * COMMON >= self.links
    }

    /// The columns that show before the user has chosen any.
    pub fn first_columns(&self) -> Vec<Column> {
        let mut columns = vec![Column::Line];
        let has_requests = self.is_common(self.methods);
        if !has_requests && (self.is_common(self.labels) || self.is_common(self.wrapped)) {
            columns.extend((self.labels > 0).then_some(Column::Label));
            columns.push(Column::Target);
            return columns;
        }
        columns.extend(has_requests.then_some(Column::Method));
        columns.extend(self.is_common(self.statuses).then_some(Column::Status));
        columns.extend((self.referrers > 0).then_some(Column::Place));
        columns.extend((self.hosts + self.referrers > 0).then_some(Column::Host));
        columns.push(Column::Path);
        let common = self.parameters.by_count().filter(|(_, count)| *count > 1 && self.is_common(*count));
        let common: Vec<_> = common.take(FIRST_PARAMETERS).map(|(name, _)| Column::Parameter(name.clone())).collect();
        if has_requests || common.is_empty() {
            columns.extend((!self.parameters.counts.is_empty()).then_some(Column::Query));
        } else {
            columns.extend(common);
        }
        columns
    }

    /// The parameters' columns and then the bodies', most frequent first.
    pub fn named_columns(&self, most: usize) -> impl Iterator<Item = Column> {
        let parameters = self.parameters.by_count().take(most).map(|(name, _)| Column::Parameter(name.clone()));
        parameters.chain(self.form.by_count().take(most).map(|(name, _)| Column::Form(name.clone())))
    }
}
