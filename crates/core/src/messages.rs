//! What the page and its worker say to each other. A big input travels beside the message, as a `Blob`.

use serde::{Deserialize, Serialize};

use crate::Span;
use crate::codec::{Counts, Options};
use crate::compare::{Comparison, TooLong};
use crate::document::{Kind, ReadingOptions};
use crate::edit::{Edit, Refusal};
use crate::export::{Exported, Format, Language, NoLink};
use crate::plan::Plan;
use crate::report::Context;
use crate::table::{self, Sheet, Wanted};
use crate::text::Bom;
use crate::workbench::{Answer, Excerpt, Placed, PlanReport, Question, Seek, Subject};

/// Longer text is kept out of the page's text area, where laying it out would be slow.
pub const TEXT_AREA_BYTES: usize = 32 << 10;

/// From the page to a worker.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    Answer(Question),
    Edit(Subject, Edit),
    Run(Subject, Plan),
    Export(Subject, Format),
    EncodingCode(String, Options, Language),
    Compare(String, String),
    /// Reads the file as text: no BOM, and UTF-16 as UTF-8.
    Open,
    /// Converts the blob, with a [`Reply::Progress`] now and then.
    Convert(Options, Option<Kind>),
    /// Makes a file of the blob, with this BOM and in its encoding.
    Save(Bom),
    /// Finds a link of the blob, which is the input of this version.
    Seek(Seek, ReadingOptions, usize),
    /// Finds where a range of the blob stands in its conversion.
    Locate(Span, Options, Option<Kind>),
    /// Counts the blob's line breaks before an offset.
    CountLines(usize),
    Table(TableQuestion),
    /// Runs the plan on the blob, with a [`Reply::Progress`] now and then.
    RunOnBlob(Plan, ReadingOptions),
    /// Does once what the first input would have to wait for.
    WarmUp,
    /// Converts only this range of the text.
    ConvertSelection(String, Span, Options),
}

/// About the links of the blob. The worker keeps them for as long as the first three fields stay.
#[derive(Debug, Serialize, Deserialize)]
pub struct TableQuestion {
    pub input_version: usize,
    pub reading: ReadingOptions,
    pub context: Context,
    /// Whether to read some more of the blob first.
    pub reads_on: bool,
    pub wanted: Wanted,
    pub task: TableTask,
}

/// What to do with the rows that are shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TableTask {
    Show,
    /// Says which links the shown rows are.
    Pick,
    /// Defanged or not.
    Export(table::Format, bool),
}

/// What the codec met in a big input.
#[derive(Debug, Serialize, Deserialize)]
pub struct Converted {
    pub counts: Counts,
    pub findings: Vec<Placed>,
    /// Other charsets that the text may be in.
    pub readings: Vec<crate::report::CharsetReading>,
}

/// From a worker to the page.
#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Answer(Box<Answer>),
    /// The subject's new bytes.
    Edited(Result<Vec<u8>, Refusal>),
    /// The changed text or, for a blob, comes with the changed blob.
    Ran(Vec<u8>, PlanReport),
    /// `None` for a selection that would not become text.
    Text(Option<String>),
    Exported(Result<Exported, NoLink>),
    Compared(Result<Comparison, TooLong>),
    /// Comes with the file as UTF-8, and says how it was saved.
    Opened(Bom),
    /// Comes with the file.
    Saved,
    /// Bytes read so far.
    Progress(usize),
    /// Comes with the whole result.
    Converted(Box<Converted>),
    /// `None` if there is no such link.
    Excerpt(Option<Excerpt>),
    Located(Span),
    Counted(usize),
    /// With the bytes read so far, unless that is all.
    Sheet(Box<Sheet>, Option<usize>),
    /// For [`Plan::only`].
    Picked(Vec<u8>),
    Ready,
    /// The input is not text, or the browser could not read or hold the data.
    Failed(String),
}
