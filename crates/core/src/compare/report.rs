//! What comparing two links yields.

use serde::{Deserialize, Serialize};

use crate::codec::Mark;
use crate::text::quote;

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
    pub const fn label(self) -> &'static str {
        ["Identical", "Same meaning", "Different"][self as usize]
    }
}

impl Status {
    /// Whether the receiver gets something else.
    pub(super) const fn changes_meaning(self) -> bool {
        matches!(self, Self::Changed | Self::Added | Self::Removed)
    }

    pub const fn label(self) -> &'static str {
        ["same", "changed", "added", "removed", "reordered", "spelled differently"][self as usize]
    }
}

impl Row {
    pub(super) fn subject(&self) -> String {
        if self.is_parameter { quote(&self.name) } else { format!("the {}", self.name) }
    }
}
