//! What a row must meet to be given.

use std::str::FromStr;

use super::{Column, Row, UnknownColumn};

/// One test of `--where`.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub column: Column,
    test: Test,
    is_negated: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Test {
    NotEmpty,
    Equals(String),
    /// In lower case.
    Contains(String),
}

impl FromStr for Condition {
    type Err = UnknownColumn;

    /// `COLUMN`, `COLUMN=VALUE` or `COLUMN~PART`. A `!` before the column or the sign asks for the opposite.
    fn from_str(text: &str) -> Result<Self, UnknownColumn> {
        let (left, test) = match text.find(['=', '~']).map(|at| text.split_at(at)) {
            Some((left, right)) if right.starts_with('=') => (left, Test::Equals(right[1..].to_owned())),
            Some((left, right)) => (left, Test::Contains(right[1..].to_lowercase())),
            None => (text, Test::NotEmpty),
        };
        let name = left.strip_prefix('!').or(left.strip_suffix('!'));
        Ok(Self { column: name.unwrap_or(left).parse()?, test, is_negated: name.is_some() })
    }
}

impl Condition {
    /// A column with several values, as a repeated parameter has, passes the test if one of them does.
    pub fn holds(&self, row: &Row) -> bool {
        if !matches!(self.column, Column::Findings | Column::Parameter(_) | Column::EveryParameter | Column::Form(_)) {
            return self.is_negated != self.passes(&row.cell(&self.column).unwrap_or_default());
        }
        let mut passes = false;
        let mut has_value = false;
        row.each_value(&self.column, &mut |value| {
            has_value = true;
            passes |= self.passes(value);
        });
        self.is_negated != if has_value { passes } else { self.passes("") }
    }

    fn passes(&self, value: &str) -> bool {
        let has_no_case = self.column.is_host_name() || matches!(self.column, Column::Scheme | Column::Method);
        match &self.test {
            Test::NotEmpty => !value.is_empty(),
            Test::Equals(wanted) if has_no_case => value.eq_ignore_ascii_case(wanted),
            Test::Equals(wanted) => value == wanted,
            Test::Contains(part) => contains(value, part),
        }
    }
}

/// In any letter case. `part` must be in lower case.
pub(super) fn contains(text: &str, part: &str) -> bool {
    let is_lower_case = !text.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii());
    if is_lower_case { text.contains(part) } else { text.to_lowercase().contains(part) }
}
