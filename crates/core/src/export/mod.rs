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

/// The link in `text` in another form, or `None` if there is none. A table lists the query's parameters, then those
/// after `#`.
pub fn export(text: &str, format: Format, context: &Context) -> Option<Exported> {
    let inspection = inspect(text, context);
    let link = inspection.link?;
    let mut parameters = link.parameters;
    parameters.extend(link.fragment_parameters);
    let text = match format {
        Format::Json => tables::json(&parameters),
        Format::Markdown => tables::markdown(&parameters),
        Format::Csv => tables::csv(&parameters),
        Format::Code(language) => build_link(inspection.cleaned.as_deref().unwrap_or(text), language, context)?,
    };
    Some(Exported { text, has_guarded_cell: format == Format::Csv && tables::has_formula(&parameters) })
}
