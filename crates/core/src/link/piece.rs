//! The pieces of a link that a user can point at.

use serde::{Deserialize, Serialize};

use super::Table;

/// Names one editable piece of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    Scheme,
    User,
    Password,
    Host,
    Port,
    Path,
    Fragment,
    Route,
    Segment(usize),
    Name(Table, usize),
    Value(Table, usize),
}
