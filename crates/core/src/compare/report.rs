//! What comparing two links yields.

use serde::{Deserialize, Serialize};

use crate::codec::Mark;
use crate::limits::LINK_BYTES;
use crate::text::{quote, size};

/// One of the two texts is longer than a link may be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TooLong;

impl std::fmt::Display for TooLong {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "A link may be at most {} long.", size(LINK_BYTES))
    }
}

impl std::error::Error for TooLong {}

/// How the two compare as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Identical,
    SameMeaning,
    Different,
}

/// How one part or parameter of B stands to that of A.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Same,
    Changed,
    Added,
    Removed,
    Reordered,
    Respelled,
}

/// The verdict, and the rows that it rests on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub verdict: Verdict,
    /// One sentence on the difference that matters most. Quoted text stands between backticks.
    pub summary: String,
    /// Rows that differ, at any depth. Past [`crate::limits::ROWS`] they are counted but not listed.
    pub differences: usize,
    pub rows: Vec<Row>,
}

/// One part or parameter, as each link has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// How many links deep. A nested link's rows follow the row of the value that holds it.
    pub depth: usize,
    /// A part's name, or a parameter's.
    pub name: String,
    pub is_parameter: bool,
    pub status: Status,
    pub a: Option<Side>,
    pub b: Option<Side>,
    /// Why two sides that look alike differ, where a pair moved to, or which functions write each spelling.
    pub note: Option<String>,
}

/// Decoded where the meaning differs, and as typed where only the spelling does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub text: String,
    pub marks: Vec<Mark>,
}

impl Verdict {
    /// As the page shows it.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Identical => "Identical",
            Self::SameMeaning => "Same meaning",
            Self::Different => "Different",
        }
    }
}

impl Status {
    /// Whether the receiver gets something else.
    pub(super) const fn changes_meaning(self) -> bool {
        matches!(self, Self::Changed | Self::Added | Self::Removed)
    }

    /// Completes “The path is …”.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Same => "same",
            Self::Changed => "changed",
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Reordered => "reordered",
            Self::Respelled => "spelled differently",
        }
    }
}

impl Row {
    /// The row, as the subject of a sentence.
    pub(super) fn subject(&self) -> String {
        if self.is_parameter { quote(&self.name) } else { format!("the {}", self.name) }
    }
}
