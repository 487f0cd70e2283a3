//! Rows of cells (RFC 4180), with any of the usual delimiters.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::Span;
use crate::document::extent::{self, Lead, ListRules};
use crate::document::grammar::{Scanner, Walk};
use crate::document::running::Finder;
use crate::document::schemeless::is_schemeless_link;
use crate::document::{Field, Holds};
use crate::link::is_whole_link;
use crate::text::lines;
use crate::view::{Spelling, escapes};

/// Commas also stand in the cells of files that have semicolons, so those are tried first.
const DELIMITERS: [&str; 4] = ["\t", ";", ",", "|"];
/// A header with spaces between its names is known by one of these.
const LINK_COLUMNS: &[&str] = &["url", "uri", "link", "href", "address", "page"];

/// Reads a table. Each row is one token.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Csv {
    pub delimiter: u8,
    /// Empty without a header.
    names: Vec<String>,
    is_asked: bool,
    start: RowStart,
}

/// Where in a row the next token starts. Only a row that is too long is cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RowStart {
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
    /// Whether its closing quote is missing.
    fn is_open(self) -> bool {
        self.is_quoted && self.content.end == self.end
    }

    fn shifted(self, by: usize) -> Self {
        Self { content: self.content.shifted(by), end: self.end + by, ..self }
    }

    /// Whether it has no quotes, and starts with a link.
    fn is_bare_link(self, text: &str) -> bool {
        !self.is_quoted && starts_with_link(self.content.of(text))
    }
}

/// The cells of the first row.
fn cells(bytes: &[u8], delimiter: u8, mut is_in_quotes: bool) -> impl Iterator<Item = Cell> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let at = next?;
        let is_going_on = std::mem::take(&mut is_in_quotes);
        let cell = if is_going_on || bytes.get(at) == Some(&b'"') {
            let start = at + usize::from(!is_going_on);
            let content = Span::new(start, closing_quote(bytes, start));
            Cell { content, is_quoted: true, end: cell_end(bytes, content.end, delimiter) }
        } else {
            let end = cell_end(bytes, at, delimiter);
            Cell { content: Span::new(at, end), is_quoted: false, end }
        };
        next = (bytes.get(cell.end) == Some(&delimiter)).then_some(cell.end + 1);
        Some(cell)
    })
}

fn cell_end(bytes: &[u8], from: usize, delimiter: u8) -> usize {
    memchr::memchr3(delimiter, b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |len| from + len)
}

/// The offset of the first quote from `from` on that is not doubled, or else the end.
fn closing_quote(bytes: &[u8], mut from: usize) -> usize {
    while let Some(len) = memchr::memchr(b'"', &bytes[from..]) {
        if bytes.get(from + len + 1) != Some(&b'"') {
            return from + len;
        }
        from += len + 2;
    }
    bytes.len()
}

/// One line, cut at a delimiter to see whether that makes a table of it.
struct TrialRow<'a> {
    line: &'a str,
    delimiter: u8,
    cells: Vec<Cell>,
}

impl<'a> TrialRow<'a> {
    fn new(line: &'a str, delimiter: &str) -> Self {
        let delimiter = delimiter.as_bytes()[0];
        Self { line, delimiter, cells: cells(line.as_bytes(), delimiter, false).collect() }
    }

    fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().map(|cell| cell.content.of(self.line))
    }

    fn link_column(&self) -> Option<usize> {
        self.texts().position(starts_with_link)
    }

    fn filled(&self) -> usize {
        self.texts().filter(|text| !text.is_empty()).count()
    }

    fn is_header_of(&self, row: &TrialRow) -> bool {
        let is_cut_short = row.cells.last().is_some_and(|cell| cell.is_open()) && row.cells.len() < self.cells.len();
        self.filled() >= 2 && self.texts().all(is_name) && (row.cells.len() == self.cells.len() || is_cut_short)
    }

    /// Whether this header calls the column of the row's link by a usual name for one.
    fn names_link_of(&self, row: &TrialRow) -> bool {
        let Some(column) = row.link_column() else { return false };
        let name = self.texts().nth(column).unwrap_or_default().to_lowercase();
        LINK_COLUMNS.iter().any(|known| name.ends_with(known))
    }

    /// Whether its first link starts a cell. After a link inside a sentence, a comma is more likely the link's own.
    fn has_link_as_cell(&self) -> bool {
        for text in self.texts() {
            // In a script, `a.b?c=1:2` passes for a path with a query.
            if starts_with_link(text) && (is_whole_link(text) || text.contains('/')) {
                return true;
            }
            if text.contains("://") {
                return false;
            }
        }
        false
    }

    /// Whether it is a row beyond doubt. After a link that starts the line, a comma may be the link's own.
    fn is_plainly_a_row(&self) -> bool {
        let first = self.cells[0];
        let is_indented = self.delimiter == b'\t' && self.filled() < 2 && !first.is_quoted;
        if !self.has_link_as_cell() || self.cells.len() < 2 || is_indented {
            return false;
        }
        let is_link_first =
            first.is_bare_link(self.line) || extent::is_link_line(first.content.of(self.line), ListRules::default());
        first.is_quoted || !is_link_first || extent::first_word(self.line, Span::whole(self.line)).end == first.end
    }
}

fn starts_with_link(cell: &str) -> bool {
    extent::is_link_in_value(cell.split(' ').next().unwrap_or_default()) || is_schemeless_link(cell, "")
}

/// Whether a cell can be a column's name, and is no piece of a sentence, of code, of a ruled line or of a log's time.
fn is_name(text: &str) -> bool {
    let has_time = text.split(':').skip(1).any(|after| after.starts_with(|first: char| first.is_ascii_digit()));
    !text.starts_with(' ') && !has_time && !["=", "{", "<", "://", "--"].iter().any(|mark| text.contains(mark))
}

/// A Markdown table is not read as CSV: its bars stand around the cells too, and the lines below it are prose.
fn is_markdown_row(line: &str) -> bool {
    line.starts_with("| ") || line.starts_with("|-") || line.starts_with("|:")
}

impl Csv {
    fn new(delimiter: u8, header: Option<&TrialRow>, is_asked: bool) -> Self {
        let names = match header {
            Some(header) => header.texts().map(|name| name.replace("\"\"", "\"")).collect(),
            None => Vec::new(),
        };
        Self { delimiter, names, is_asked, start: RowStart::default() }
    }

    /// For a list whose links stand in quotes.
    pub fn of_one_column() -> Self {
        Self::new(b',', None, false)
    }

    /// The table that `line` is a row of. `above` is the line before it, which may be its header.
    pub fn recognise(above: &str, line: &str, is_asked: bool) -> Option<Self> {
        if !is_asked && is_markdown_row(line) {
            return None;
        }
        let rows = DELIMITERS.map(|delimiter| (TrialRow::new(above, delimiter), TrialRow::new(line, delimiter)));
        if let Some((header, row)) = rows.iter().find(|(header, row)| header.is_header_of(row)) {
            return Some(Self::new(row.delimiter, Some(header), is_asked));
        }
        if let Some((_, row)) = rows.iter().find(|(_, row)| row.is_plainly_a_row()) {
            return Some(Self::new(row.delimiter, None, is_asked));
        }
        let (header, row) = (TrialRow::new(above, " "), TrialRow::new(line, " "));
        if header.is_header_of(&row) && (is_asked || header.names_link_of(&row)) {
            return Some(Self::new(b' ', Some(&header), is_asked));
        }
        if !is_asked {
            return None;
        }
        // It is a table by the user's word, so the delimiter that gives the most cells is taken.
        let rows = rows.iter().map(|(_, row)| row).chain([&row]).filter(|row| row.link_column().is_some());
        let widest = rows.rev().max_by_key(|row| row.cells.len())?;
        Some(Self::new(if widest.cells.len() > 1 { widest.delimiter } else { b',' }, None, true))
    }

    /// The header's name for a column, or else its number, from 1.
    fn name_of(&self, column: usize) -> Cow<'_, str> {
        match self.names.get(column) {
            Some(name) => name.into(),
            None => (column + 1).to_string().into(),
        }
    }

    /// A cell without quotes can hold neither the delimiter nor a line break.
    fn unquoted_spelling(&self) -> Spelling {
        Spelling::Avoiding(match self.delimiter {
            b'\t' => "\t\r\n",
            b';' => ";\r\n",
            b'|' => "|\r\n",
            b' ' => " \r\n",
            _ => ",\r\n",
        })
    }

    fn visit_cell(&self, cell: Cell, column: usize, walk: &mut Walk) {
        let view = if cell.is_quoted {
            walk.view.unescaped(cell.content, escapes::DOUBLED_QUOTE, Spelling::QuotedCell)
        } else {
            walk.view.part(cell.content, self.unquoted_spelling())
        };
        let name = self.name_of(column);
        // A link with a query is found in any value, and may have another after it.
        let is_schemeless = is_schemeless_link(view.text(), &name) && !extent::is_link_in_value(view.text());
        let lead = if is_schemeless { Lead::SchemelessCell } else { Lead::Cell { is_asked: self.is_asked } };
        walk.field(Field { place: &name, ..Field::new(&view, Holds::Value(lead)) });
        if cell.is_quoted && !cell.is_open() {
            walk.plain(Span::new(cell.content.end + 1, cell.end), Holds::Text(Finder::SETTLED_VALUE));
        }
    }

    /// How many more cells a row has than the header. Someone has then left a delimiter unquoted, perhaps in a link.
    fn spare_cells(&self, row: &str) -> usize {
        if self.is_asked || self.names.is_empty() || self.delimiter == b'\t' {
            return 0;
        }
        let row = row.trim_ascii_end().trim_end_matches(char::from(self.delimiter));
        cells(row.as_bytes(), self.delimiter, false).count().saturating_sub(self.names.len())
    }

    /// A link and the cells after it that may be the rest of it.
    fn visit_spilled(&self, range: Span, column: usize, walk: &mut Walk) {
        let rules = ListRules { delimiter: Some(self.delimiter), ..ListRules::default() };
        let view = walk.view.part(range, Spelling::Verbatim);
        walk.field(Field { place: &self.name_of(column), ..Field::new(&view, Holds::Value(Lead::Line(rules))) });
    }
}

impl Scanner for Csv {
    type Token = RowStart;

    fn next(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, RowStart)> {
        let start = self.start;
        let (index, last) = cells(rest, self.delimiter, start.is_in_quotes).enumerate().last()?;
        let line_break = lines::first(&rest[last.end..], true).map(|(_, next)| next);
        self.start = match line_break {
            Some(_) => RowStart::default(),
            None if is_last => RowStart { column: start.column + index, is_in_quotes: last.is_open() },
            None => return None,
        };
        Some((last.end + line_break.unwrap_or(0), start))
    }

    fn visit(&self, start: RowStart, range: Span, walk: &mut Walk) {
        let row = range.of(walk.text());
        let cells = cells(row.as_bytes(), self.delimiter, start.is_in_quotes);
        let mut cells = cells.map(|cell| cell.shifted(range.start)).peekable();
        let (mut spare, mut column) = (self.spare_cells(row), start.column);
        while let Some(cell) = cells.next() {
            let mut end = cell.end;
            if spare > 0 && cell.is_bare_link(walk.text()) {
                while spare > 0
                    && let Some(next) = cells.next_if(|next| !next.is_quoted && !next.is_bare_link(walk.text()))
                {
                    spare -= 1;
                    end = next.end;
                }
            }
            if end > cell.end {
                self.visit_spilled(Span::new(cell.content.start, end), column, walk);
            } else if cell.end > cell.content.start {
                self.visit_cell(cell, column, walk);
            }
            column += 1;
        }
    }
}
