//! Rows of cells (RFC 4180), with any of the usual delimiters.

use serde::{Deserialize, Serialize};

use crate::Span;
use crate::document::extent::{self, Lead, ListRules};
use crate::document::grammar::{Scanner, Walk};
use crate::document::running::Finder;
use crate::document::{Field, Holds};
use crate::text::lines;
use crate::view::{Spelling, escapes};

/// Commas also stand in the cells of files that have semicolons, so those are tried first.
const DELIMITERS: [&str; 4] = ["\t", ";", ",", "|"];
/// A header with spaces between its names is known by one of these.
const LINK_COLUMNS: &[&str] = &["url", "uri", "link", "href", "address", "page"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Csv {
    pub delimiter: u8,
    /// Empty without a header.
    names: Vec<String>,
    is_asked: bool,
    start: Start,
}

/// Where in a row the next token starts. Only a row that is too long is cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Start {
    column: usize,
    is_in_quotes: bool,
}

#[derive(Clone, Copy)]
struct Cell {
    /// Without its quotes.
    content: Span,
    is_quoted: bool,
    /// The offset of the delimiter or line break after it, or the end.
    end: usize,
}

impl Cell {
    fn is_open(self) -> bool {
        self.is_quoted && self.content.end == self.end
    }
}

/// The cells of the first row.
fn cells(bytes: &[u8], delimiter: u8, mut is_in_quotes: bool) -> impl Iterator<Item = Cell> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let at = next?;
        let end_from = |from: usize| {
            memchr::memchr3(delimiter, b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |len| from + len)
        };
        let is_going_on = std::mem::take(&mut is_in_quotes);
        let cell = if is_going_on || bytes.get(at) == Some(&b'"') {
            let start = at + usize::from(!is_going_on);
            let content = Span::new(start, closing_quote(bytes, start));
            Cell { content, is_quoted: true, end: end_from(content.end) }
        } else {
            let end = end_from(at);
            Cell { content: Span::new(at, end), is_quoted: false, end }
        };
        next = (bytes.get(cell.end) == Some(&delimiter)).then_some(cell.end + 1);
        Some(cell)
    })
}

fn closing_quote(bytes: &[u8], mut from: usize) -> usize {
    while let Some(len) = memchr::memchr(b'"', &bytes[from..]) {
        if bytes.get(from + len + 1) != Some(&b'"') {
            return from + len;
        }
        from += len + 2;
    }
    bytes.len()
}

/// One line, cut at a delimiter.
struct Row<'a> {
    line: &'a str,
    delimiter: u8,
    cells: Vec<Cell>,
}

impl<'a> Row<'a> {
    fn new(line: &'a str, delimiter: &str) -> Self {
        let delimiter = delimiter.as_bytes()[0];
        Self { line, delimiter, cells: cells(line.as_bytes(), delimiter, false).collect() }
    }

    fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().map(|cell| cell.content.of(self.line))
    }

    fn link_column(&self) -> Option<usize> {
        self.texts().position(|text| extent::is_link_in_value(text.split(' ').next().unwrap_or_default()))
    }

    fn filled(&self) -> usize {
        self.texts().filter(|text| !text.is_empty()).count()
    }

    fn is_header_of(&self, row: &Row) -> bool {
        let is_name = |text: &str| !text.starts_with(' ') && !text.contains(['=', '{', '<']) && !text.contains("://");
        let is_cut_short = row.cells.last().is_some_and(|cell| cell.is_open()) && row.cells.len() < self.cells.len();
        self.filled() >= 2 && self.texts().all(is_name) && (row.cells.len() == self.cells.len() || is_cut_short)
    }

    /// Whether it is a row beyond doubt. After a link that starts the line, a comma may be the link's own.
    fn is_plainly_a_row(&self) -> bool {
        let first = self.cells[0];
        if self.link_column().is_none()
            || self.cells.len() < 2
            || (self.filled() < 2 && !first.is_quoted && self.delimiter == b'\t')
        {
            return false;
        }
        let starts_with_link = extent::is_link_line(first.content.of(self.line), ListRules::default());
        first.is_quoted || !starts_with_link || extent::first_word(self.line, Span::whole(self.line)).end == first.end
    }
}

impl Csv {
    fn new(delimiter: u8, header: Option<&Row>, is_asked: bool) -> Self {
        let names = header.iter().flat_map(|header| header.texts()).map(|name| name.replace("\"\"", "\"")).collect();
        Self { delimiter, names, is_asked, start: Start::default() }
    }

    pub fn of_one_column() -> Self {
        Self::new(b',', None, false)
    }

    /// The table that `line` is a row of. `above` is the line before it, which may be its header.
    pub fn recognise(above: &str, line: &str, is_asked: bool) -> Option<Self> {
        let rows = DELIMITERS.map(|delimiter| (Row::new(above, delimiter), Row::new(line, delimiter)));
        if let Some((header, row)) = rows.iter().find(|(header, row)| header.is_header_of(row)) {
            return Some(Self::new(row.delimiter, Some(header), is_asked));
        }
        if let Some((_, row)) = rows.iter().find(|(_, row)| row.is_plainly_a_row()) {
            return Some(Self::new(row.delimiter, None, is_asked));
        }
        let (header, row) = (Row::new(above, " "), Row::new(line, " "));
        let name = row.link_column().and_then(|column| header.texts().nth(column)).unwrap_or_default().to_lowercase();
        if header.is_header_of(&row) && (is_asked || LINK_COLUMNS.iter().any(|known| name.ends_with(known))) {
            return Some(Self::new(b' ', Some(&header), is_asked));
        }
        if !is_asked {
            return None;
        }
        let rows = rows.iter().map(|(_, row)| row).chain([&row]).filter(|row| row.link_column().is_some());
        let widest = rows.rev().max_by_key(|row| row.cells.len())?;
        Some(Self::new(if widest.cells.len() > 1 { widest.delimiter } else { b',' }, None, true))
    }

    fn visit_cell(&self, cell: Cell, column: usize, walk: &mut Walk) {
        let view = if cell.is_quoted {
            walk.view.unescaped(cell.content, escapes::DOUBLED_QUOTE, Spelling::QuotedCell)
        } else {
            let marks = ["\t\r\n", ";\r\n", ",\r\n", "|\r\n", " \r\n"]
                .into_iter()
                .find(|marks| marks.as_bytes()[0] == self.delimiter);
            walk.view.part(cell.content, Spelling::Avoiding(marks.unwrap_or_default()))
        };
        let place = match self.names.get(column) {
            Some(name) => name,
            None => &(column + 1).to_string(),
        };
        walk.field(Field { place, ..Field::new(&view, Holds::Value(Lead::Cell { is_asked: self.is_asked })) });
        if cell.is_quoted && !cell.is_open() {
            walk.plain(Span::new(cell.content.end + 1, cell.end), Holds::Text(Finder::SETTLED_VALUE));
        }
    }
}

impl Scanner for Csv {
    type Token = Start;

    fn next(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, Start)> {
        let start = self.start;
        let (index, last) = cells(rest, self.delimiter, start.is_in_quotes).enumerate().last()?;
        let line_break = lines::first(&rest[last.end..], true).map(|(_, next)| next);
        self.start = match line_break {
            Some(_) => Start::default(),
            None if is_last => Start { column: start.column + index, is_in_quotes: last.is_open() },
            None => return None,
        };
        Some((last.end + line_break.unwrap_or(0), start))
    }

    fn visit(&self, start: Start, range: Span, walk: &mut Walk) {
        let row = range.of(walk.text());
        let cells = || cells(row.as_bytes(), self.delimiter, start.is_in_quotes);
        // Someone has left a comma unquoted, so where the link ends is in doubt.
        if !self.is_asked && !self.names.is_empty() && !row.contains('"') && cells().nth(self.names.len()).is_some() {
            let line = Span::sized(range.start, row.trim_end_matches(['\r', '\n']).len());
            let rules = ListRules { delimiter: Some(self.delimiter), ..ListRules::default() };
            let view = walk.view.part(line, Spelling::Verbatim);
            return walk.field(Field { place: &self.names[0], ..Field::new(&view, Holds::Value(Lead::Line(rules))) });
        }
        for (index, cell) in cells().enumerate().filter(|(_, cell)| cell.end > cell.content.start) {
            let cell = Cell { content: cell.content.shifted(range.start), end: cell.end + range.start, ..cell };
            self.visit_cell(cell, start.column + index, walk);
        }
    }
}
