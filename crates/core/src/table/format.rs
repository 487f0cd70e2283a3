//! Writes rows as TSV, CSV, JSON Lines or a plain list.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Column, Row};
use crate::edit::defang;
use crate::export::spreadsheet_cell;
use crate::text::{has_any, is_digits, json_string};

/// How rows are written to a file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Tsv,
    Csv,
    Json,
    /// As TSV, but a backslash stands for itself.
    List,
}

impl Format {
    /// As `--format` takes it, and as a file's extension.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tsv => "tsv",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::List => "txt",
        }
    }

    /// A few words for a menu or for the help.
    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Tsv => "Tabs between the cells, and no header",
            Self::Csv => "With a header, for a spreadsheet",
            Self::Json => "An object a line",
            Self::List => "A link a line",
        }
    }
}

/// The columns to write, and how.
pub struct Layout {
    pub columns: Vec<Column>,
    pub format: Format,
    pub defangs: bool,
}

impl Layout {
    /// The columns' names as a row of TSV or CSV.
    pub fn header(&self, has_count: bool) -> String {
        let names = has_count.then(|| "count".to_owned()).into_iter().chain(self.columns.iter().map(Column::name));
        let mut header = String::new();
        for (position, name) in names.enumerate() {
            self.push_cell(&mut header, position, &name);
        }
        header + self.line_end()
    }

    /// Appends a row, with its line's end.
    pub fn push_row(&self, row: &Row, out: &mut String) {
        if self.format == Format::Json {
            *out += &self.object(row);
        } else {
            let start = out.len();
            for (position, column) in self.columns.iter().enumerate() {
                self.push_cell(out, position, &self.cell(row, column).unwrap_or_default());
            }
            // Readers of CSV skip an empty line.
            if self.format == Format::Csv && out.len() == start {
                *out += "\"\"";
            }
        }
        *out += self.line_end();
    }

    /// A row that [`Self::push_row`] wrote, after its count.
    pub fn counted(&self, count: usize, row: &str) -> String {
        match self.format {
            Format::Tsv | Format::List => format!("{count}\t{row}"),
            Format::Csv => format!("{count},{row}"),
            Format::Json if row.starts_with("{}") => format!("{{\"count\":{count}}}\n"),
            Format::Json => format!("{{\"count\":{count},{}", &row[1..]),
        }
    }

    fn line_end(&self) -> &'static str {
        if self.format == Format::Csv { "\r\n" } else { "\n" }
    }

    fn cell<'r>(&self, row: &'r Row, column: &Column) -> Option<Cow<'r, str>> {
        let cell = row.cell(column)?;
        Some(match column {
            _ if !self.defangs => cell,
            _ if column.is_host_name() => defang::host(&cell).into(),
            Column::Link | Column::Href | Column::Target | Column::Label => defang::link(&cell).into(),
            _ => defang::text(&cell).into(),
        })
    }

    fn push_cell(&self, out: &mut String, position: usize, cell: &str) {
        if position > 0 {
            out.push(if self.format == Format::Csv { ',' } else { '\t' });
        }
        match self.format {
            Format::Csv => push_csv(out, &spreadsheet_cell(cell)),
            _ if !has_any(cell, b"\t\r\n\\") => *out += cell,
            Format::List => *out += &on_one_line(cell),
            _ => *out += &on_one_line(&cell.replace('\\', "\\\\")),
        }
    }

    fn object(&self, row: &Row) -> String {
        let mut members = Vec::new();
        let mut push = |name: &str, value: String| members.push(format!("{}:{value}", json_string(name)));
        for column in &self.columns {
            push(&column.name(), json_value(column, self.cell(row, column)));
        }
        format!("{{{}}}", members.join(","))
    }
}

fn on_one_line(cell: &str) -> String {
    cell.replace('\t', "\\t").replace('\n', "\\n").replace('\r', "\\r")
}

/// A spreadsheet in another locale splits at semicolons or tabs, so those are quoted too.
fn push_csv(out: &mut String, cell: &str) {
    if cell.contains(['"', ',', ';', '\t', '\r', '\n']) || cell.trim() != cell {
        out.extend(["\"", &cell.replace('"', "\"\""), "\""]);
    } else {
        *out += cell;
    }
}

fn json_value(column: &Column, cell: Option<Cow<str>>) -> String {
    match (column, cell) {
        (Column::Findings, None) => "[]".to_owned(),
        (Column::Findings, Some(codes)) => format!("[\"{}\"]", codes.replace(',', "\",\"")),
        (_, None) => "null".to_owned(),
        (Column::Object, Some(json)) => json.into_owned(),
        (_, Some(digits)) if column.is_number() && is_digits(&digits) => {
            digits.parse::<u64>().map_or_else(|_| json_string(&digits), |number| number.to_string())
        }
        (_, Some(text)) => json_string(&text),
    }
}
