//! Parameters as JSON, Markdown and CSV.

use std::borrow::Cow;

use crate::report::{Parameter, Part};
use crate::text::{invisible, is_digits, json_string};

fn is_bytes(part: &Part) -> bool {
    part.detail.as_ref().is_some_and(|detail| detail.hex.is_some())
}

/// What is not text stays escaped, since decoding would lose it.
fn cells(parameter: &Parameter) -> [&str; 2] {
    [Some(&parameter.name), parameter.value.as_ref()].map(|part| match part {
        Some(part) if is_bytes(part) => &part.typed,
        Some(part) => part.decoded.as_str(),
        None => "",
    })
}

/// An array of `[name, value]`, which keeps order and repeats. A missing `=` is `null`, and bytes that are no text
/// are `{"encoded": …}`.
pub(super) fn json(parameters: &[Parameter]) -> String {
    let item = |part: Option<&Part>| match part {
        Some(part) if is_bytes(part) => format!("{{\"encoded\": {}}}", json_string(&part.typed)),
        Some(part) => json_string(&part.decoded),
        None => "null".to_owned(),
    };
    let row =
        |parameter: &Parameter| format!("\n  [{}, {}]", item(Some(&parameter.name)), item(parameter.value.as_ref()));
    format!("[{}\n]\n", parameters.iter().map(row).collect::<Vec<_>>().join(","))
}

pub(super) fn markdown(parameters: &[Parameter]) -> String {
    let mut table = "| Name | Value |\n| --- | --- |\n".to_owned();
    for [name, value] in parameters.iter().map(cells) {
        table += &format!("| {} | {} |\n", markdown_cell(name), markdown_cell(value));
    }
    table
}

/// Beside Markdown's own marks, a colon, an at sign and the dot of `www.` are escaped, since they would make a live link.
fn markdown_cell(text: &str) -> String {
    let mut cell = String::new();
    for character in invisible::spell_out(text).chars() {
        if "\\`*_[]<>|&~$#!:@".contains(character) || (character == '.' && cell.to_ascii_lowercase().ends_with("www")) {
            cell.push('\\');
        }
        cell.push(character);
    }
    cell
}

/// A cell that a spreadsheet would run as a formula gets a leading apostrophe.
pub(crate) fn spreadsheet_cell(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// RFC 4180.
pub(super) fn csv(parameters: &[Parameter]) -> String {
    let cell = |text: &str| format!("\"{}\"", spreadsheet_cell(text).replace('"', "\"\""));
    let rows = parameters.iter().map(cells).map(|[name, value]| format!("{},{}\r\n", cell(name), cell(value)));
    "name,value\r\n".to_owned() + &rows.collect::<String>()
}

pub(super) fn has_formula(parameters: &[Parameter]) -> bool {
    parameters.iter().flat_map(cells).any(is_formula)
}

/// Whether a spreadsheet would run the cell. A signed number is only a number, and so is each of `-33.9,-70.6`.
fn is_formula(cell: &str) -> bool {
    let visible = cell
        .trim_start_matches(|character: char| character.is_whitespace() || invisible::describe(character).is_some());
    let Some(rest) = visible.strip_prefix(['=', '+', '-', '@', '＝', '＋', '－', '＠']) else { return false };
    !rest.is_empty() && !visible.split(',').all(is_number)
}

/// `-0.1276`, `+1e-5` or `-5%`.
fn is_number(text: &str) -> bool {
    let is_decimal = |text: &str| is_digits(&text.trim_prefix(['+', '-']).replacen('.', "", 1));
    let text = text.trim_matches(' ');
    text.trim_suffix('%').splitn(2, ['e', 'E']).all(is_decimal)
}
