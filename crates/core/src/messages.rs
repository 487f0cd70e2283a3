//! What the page and its worker say to each other. A big input travels beside the message, as a `Blob`.

use serde::{Deserialize, Serialize};

use crate::Span;
use crate::codec::{Options, Tally};
use crate::compare::Comparison;
use crate::edit::{Action, Edit};
use crate::export::{Exported, Format, Language};
use crate::finding::Finding;
use crate::report::Context;
use crate::workbench::{Answer, Changes, Question, Subject};

/// Longer text is kept out of the page's text area, where laying it out would be slow.
pub const TEXT_AREA_BYTES: usize = 32 << 10;

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    Answer(Question),
    Edit(Subject, Edit),
    Act(Subject, Action),
    Export(Subject, Format),
    EncodingCode(String, Options, Language),
    Compare(String, String),
    /// Reads the file as text: no BOM, and UTF-16 as UTF-8.
    Open,
    /// Converts the blob, with a [`Reply::Progress`] now and then.
    Convert(Options),
    /// Finds the blob's line that holds this offset.
    Line(usize),
    /// Acts on every line of the blob, with a [`Reply::Progress`] now and then.
    ActOnBlob(Action, Context),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Answer(Box<Answer>),
    Edited(Option<String>),
    /// The changed text or, for a blob, comes with the changed blob.
    Acted(String, Changes),
    Text(Option<String>),
    Exported(Option<Exported>),
    Compared(Option<Comparison>),
    /// Comes with the file as UTF-8.
    Opened,
    /// Bytes read so far.
    Progress(usize),
    /// Comes with the whole result. There is one finding for each of the tally's faults.
    Converted(Tally, Vec<Finding>),
    Line(Line),
    /// The browser could not read or hold the data.
    Failed(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// Without the line break.
    pub range: Span,
    /// Where the next line starts, if there is one.
    pub next: Option<usize>,
    /// `None` if it is too long for a link, or is not UTF-8.
    pub text: Option<String>,
}
