//! Picks the difference that matters most, and words it.

use super::rows::WHOLE_LINK;
use super::{Row, Status, Verdict};
use crate::text::counted;

pub(super) fn summary(verdict: Verdict, rows: &[Row]) -> String {
    match verdict {
        Verdict::Identical => "The two are the same, byte for byte.".to_owned(),
        Verdict::SameMeaning => {
            let blanks = rows.iter().find_map(blank_end).map(|note| format!("{note} ")).unwrap_or_default();
            format!("{blanks}Only spelling or order differs. That is enough to break a signature or an exact match.")
        }
        Verdict::Different => format!("{}{}", first_difference(rows), other_differences(rows)),
    }
}

fn first_difference(rows: &[Row]) -> String {
    let Some(first) = rows.iter().position(|row| row.status.changes_meaning()) else {
        return "The values of a repeated name are in another order, or the difference is after the listed rows."
            .to_owned();
    };
    let row = &rows[first];
    match main_cause(inside(rows, first)) {
        Some(cause) if row.note.is_none() => format!("In B, {}: inside it, {}", row.statement(), cause.sentences()),
        _ => format!("In B, {}", row.sentences()),
    }
}

fn other_differences(rows: &[Row]) -> String {
    match rows.iter().filter(|row| row.depth == 0 && row.status != Status::Same).count().saturating_sub(1) {
        0 => String::new(),
        others => format!(" There {} {}.", if others == 1 { "is" } else { "are" }, counted(others, "other difference")),
    }
}

/// The rows of the link that the row at `index` holds, with those of the links inside that.
fn inside(rows: &[Row], index: usize) -> &[Row] {
    let later = &rows[index + 1..];
    &later[..later.iter().take_while(|row| row.depth > rows[index].depth).count()]
}

/// The innermost row that explains why the links behind `rows` differ: a change, else white space at an end, else a
/// spelling, and order only if there is nothing else.
pub(super) fn main_cause(rows: &[Row]) -> Option<&Row> {
    let (_, index) = rows.iter().enumerate().filter_map(|(index, row)| Some((rank_as_cause(row)?, index))).min()?;
    if rows[index].note.is_some() {
        return Some(&rows[index]);
    }
    main_cause(inside(rows, index)).or(Some(&rows[index]))
}

/// The best explanation is the lowest. `None` for a row that explains nothing.
fn rank_as_cause(row: &Row) -> Option<u8> {
    match row.status {
        Status::Changed | Status::Added | Status::Removed => Some(0),
        Status::Respelled if blank_end(row).is_some() => Some(1),
        Status::Respelled => Some(2),
        Status::Reordered => Some(3),
        Status::Same => None,
    }
}

/// The note of a row that is about white space at an end of the link.
fn blank_end(row: &Row) -> Option<&str> {
    if row.name == WHOLE_LINK && !row.is_parameter { row.note.as_deref() } else { None }
}

impl Row {
    fn statement(&self) -> String {
        if self.status == Status::Reordered && !self.is_parameter {
            return "the parameters are in another order".to_owned();
        }
        format!("{} is {}", self.subject(), self.status.label())
    }

    /// The statement, and the cause where that is not plain to see.
    pub(super) fn sentences(&self) -> String {
        match &self.note {
            Some(note) if self.status == Status::Changed || blank_end(self).is_some() => {
                format!("{}. {note}", self.statement())
            }
            _ => format!("{}.", self.statement()),
        }
    }
}
