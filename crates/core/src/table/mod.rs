//! A row a link. The command line streams rows, and the page keeps them in an [`Index`] to search and sort.

mod column;
mod condition;
mod entry;
mod format;
mod index;
mod object;
mod profile;
mod row;
mod selection;
mod sheet;

pub use column::{Column, UnknownColumn};
pub use condition::Condition;
pub use entry::{Entry, Fault, Needs};
pub use format::{Format, Layout};
pub use index::Index;
pub use profile::Names;
pub use row::Row;
pub use selection::{Filter, Selection};
pub use sheet::{Count, Heading, RowTag, Sheet, SheetRow, Values, Wanted};
