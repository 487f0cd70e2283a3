//! All the links of a document, kept for the page's table. A link that comes again is kept and examined once.

use std::hash::BuildHasher;

use foldhash::HashMap;

use super::entry::Request;
use super::profile::Profile;
use super::{Entry, Fault, Needs, Row};
use crate::document::{Found, Passage};
use crate::limits;
use crate::report::Context;

/// Stands between the fields of a [`Distinct`]'s text.
const BORDER: char = '\0';

/// One row. An input of the page is short enough for these numbers.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub distinct: u32,
    pub line: u32,
    pub offset: u32,
}

/// What the rows share that differ only in where they stand.
pub(super) struct Distinct {
    /// Place, label, method, status and link.
    text: Box<str>,
    request: Option<Box<Request>>,
    is_path_like_host: bool,
    pub faults: Box<[Fault]>,
    /// The first row whose link means the same.
    pub original: u32,
}

/// How many rows have each kind of fault.
#[derive(Default)]
pub(super) struct Faults {
    pub kinds: Vec<(Fault, usize)>,
    pub rows: usize,
    pub repairable: usize,
}

/// The rows of a document, as far as it has been read.
pub struct Index {
    context: Context,
    pub(super) rows: Vec<Occurrence>,
    pub(super) distinct: Vec<Distinct>,
    pub(super) profile: Profile,
    pub(super) faults: Faults,
    /// The input has more than [`limits::TABLE_ROWS`].
    pub is_cut: bool,
    by_text: HashMap<Fingerprint, u32>,
    by_identity: HashMap<Fingerprint, u32>,
}

/// 64 bits of a hash, which tell a table's few links apart. In two halves it needs no padding in a map.
#[derive(PartialEq, Eq, Hash)]
struct Fingerprint(u32, u32);

impl Fingerprint {
    fn of(hash: u64) -> Self {
        Self((hash >> u32::BITS) as u32, hash as u32)
    }
}

impl Index {
    /// With no row yet.
    pub fn new(context: Context) -> Self {
        Self {
            context,
            rows: Vec::new(),
            distinct: Vec::new(),
            profile: Profile::default(),
            faults: Faults::default(),
            is_cut: false,
            by_text: HashMap::default(),
            by_identity: HashMap::default(),
        }
    }

    /// Takes the input's passages in order.
    pub fn add(&mut self, passage: &Passage) {
        let (line_of, mut text) = (passage.line_numbers(), String::new());
        passage.each_link(&mut |found| {
            self.is_cut |= self.rows.len() == limits::TABLE_ROWS;
            if !self.is_cut {
                let (origin, distinct) = (found.origin(), self.distinct_of(found, &mut text));
                let (line, offset) = (line_of(origin) as u32, (passage.offset + origin.start) as u32);
                self.rows.push(Occurrence { distinct, line, offset });
                self.faults.add(&self.distinct[distinct as usize].faults);
            }
        });
    }

    /// Frees what only [`Self::add`] needs.
    pub fn close(&mut self) {
        (self.by_text, self.by_identity) = Default::default();
        self.rows.shrink_to_fit();
        self.distinct.shrink_to_fit();
    }

    fn distinct_of(&mut self, found: &Found, text: &mut String) -> u32 {
        let number = self.distinct.len() as u32;
        Entry::with(found, 0, Needs::default(), &self.context, |entry| pack(entry, text));
        // A request is more than its address, so each is examined.
        if found.field.message.is_none() {
            let fingerprint = Fingerprint::of(self.by_text.hasher().hash_one(&text));
            let first = *self.by_text.entry(fingerprint).or_insert(number);
            if first != number && *self.distinct[first as usize].text == *text {
                return first;
            }
        }
        let distinct = Entry::with(found, 0, Needs::ALL, &self.context, |entry| {
            let row = Row::new(entry, &self.context);
            self.profile.add(&row, row.unwrapped().is_some());
            let identity = Fingerprint::of(row.identity() as u64);
            Distinct {
                text: text.as_str().into(),
                request: entry.request.cloned().map(Box::new),
                is_path_like_host: entry.is_path_like_host,
                faults: entry.faults.into(),
                original: *self.by_identity.entry(identity).or_insert(self.rows.len() as u32),
            }
        });
        self.distinct.push(distinct);
        number
    }

    pub(super) fn distinct_at(&self, row: usize) -> &Distinct {
        &self.distinct[self.rows[row].distinct as usize]
    }

    pub(super) fn row(&self, number: usize) -> Row<'_> {
        let distinct = self.distinct_at(number);
        let mut fields = distinct.text.splitn(5, BORDER);
        let [place, label, method, status, link] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        let (line, request) = (self.rows[number].line as usize, distinct.request.as_deref());
        let (is_path_like_host, faults) = (distinct.is_path_like_host, &*distinct.faults);
        Row::new(Entry { link, line, place, label, method, status, is_path_like_host, request, faults }, &self.context)
    }
}

fn pack(entry: Entry, text: &mut String) {
    text.clear();
    for field in [entry.place, entry.label, entry.method, entry.status] {
        text.extend(field.chars().filter(|&character| character != BORDER));
        text.push(BORDER);
    }
    *text += entry.link;
}

impl Faults {
    fn add(&mut self, faults: &[Fault]) {
        self.rows += usize::from(!faults.is_empty());
        self.repairable += usize::from(faults.iter().any(|fault| fault.has_certain_repair));
        for fault in faults {
            match self.kinds.iter_mut().find(|(other, _)| other.code == fault.code) {
                Some((_, count)) => *count += 1,
                None => self.kinds.push((*fault, 1)),
            }
        }
    }
}
