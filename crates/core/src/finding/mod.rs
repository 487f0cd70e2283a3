//! What Triplet has to say about a text: where, how bad, and the repair.

mod code;
mod collector;
mod repair;

pub(crate) use code::kinds;
pub use code::{Code, Kind};
pub(crate) use collector::Collector;
pub(crate) use repair::Fix;
use serde::{Deserialize, Serialize};

use crate::Span;

/// Ordered worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    /// As the JSON has it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// How much of an inspection is needed. Less takes less time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Wants {
    #[default]
    Everything,
    /// Warnings and errors. The search for secrets, and what only describes the link, are left out.
    Faults,
    /// As `Faults`, for a reader that shows no message and no repair that is a guess.
    Codes,
}

/// Sorts by severity, and keeps the order otherwise. It is far less code in the worker than a sort for each type.
pub(crate) fn worst_first<T>(items: &mut Vec<T>, severity: fn(&T) -> Severity) {
    for later in [Severity::Warning, Severity::Note] {
        let moved: Vec<T> = items.extract_if(.., |item| severity(item) == later).collect();
        items.extend(moved);
    }
}

/// One problem or remark. Many of one kind are one finding with a count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    /// Plain words about the first place. Quoted text stands between backticks, and holds none itself.
    pub message: String,
    /// The first place in the input.
    pub range: Span,
    pub count: usize,
    /// Every place, up to [`crate::limits::PLACES`].
    pub places: Vec<Span>,
    pub repair: Option<Repair>,
}

/// A change that removes a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    pub label: String,
    /// The whole input with this repair made.
    pub link: String,
    /// The text may have been meant as it is, so only a person may choose this repair.
    pub guess: bool,
}

impl Finding {
    pub(crate) fn new(code: Code, range: Span, message: String) -> Self {
        Self { code, severity: code.severity(), message, range, count: 1, places: vec![range], repair: None }
    }

    pub(crate) fn add_place(&mut self, place: Span) {
        self.count += 1;
        if self.places.len() < crate::limits::PLACES {
            self.places.push(place);
        }
    }
}
