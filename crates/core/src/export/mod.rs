//! A link or a text in other forms: tables, code, and other encoders' spellings.

mod functions;
mod languages;
mod query;
mod snippets;
mod tables;

pub use functions::{FUNCTIONS, Function, Spelling, spellings, writers};
pub use languages::Language;
pub use query::{NoQuery, QueryStyle, json_to_query};
use serde::{Deserialize, Serialize};
pub use snippets::{build_link, encode_text};
pub(crate) use tables::spreadsheet_cell;

use crate::inspect::inspect;
use crate::report::Context;

/// What a link can be copied as.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Json,
    Markdown,
    Csv,
    /// Code that builds the link.
    Code(Language),
}

/// A link in another [`Format`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exported {
    pub text: String,
    /// Some cell was given a leading apostrophe, so that a spreadsheet does not run it as a formula.
    pub has_guarded_cell: bool,
}

/// The text to export is not a link, or is longer than a link may be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NoLink;

impl std::fmt::Display for NoLink {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("There is no link to copy.")
    }
}

impl std::error::Error for NoLink {}

/// The link in `text` in another form. A table lists the query's parameters, then those after `#`.
pub fn export(text: &str, format: Format, context: &Context) -> Result<Exported, NoLink> {
    let inspection = inspect(text, context);
    let link = inspection.link.ok_or(NoLink)?;
    let mut parameters = link.parameters;
    parameters.extend(link.fragment_parameters);
    let text = match format {
        Format::Json => tables::json(&parameters),
        Format::Markdown => tables::markdown(&parameters),
        Format::Csv => tables::csv(&parameters),
        Format::Code(language) => build_link(inspection.cleaned.as_deref().unwrap_or(text), language, context)?,
    };
    Ok(Exported { text, has_guarded_cell: format == Format::Csv && tables::has_formula(&parameters) })
}
