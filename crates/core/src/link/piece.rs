//! The pieces of a link that a user can point at, and the way back from what they read as.

use serde::{Deserialize, Serialize};

use super::{PairList, Syntax};
use crate::Span;
use crate::view::{Spelling, View};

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
    Name(PairList, usize),
    Value(PairList, usize),
    /// A value of the request whose address the link is.
    Field(usize),
    // The rest are no parts of a link, but steps down to a layer.
    /// What a format has packed into the text.
    Unpacked,
    /// The text without another round of escapes.
    DecodedAgain,
    /// One of some JSON's strings, numbers and literals.
    Scalar(usize),
    /// What the link as a whole holds, such as a wrapper's target or a `data:` link's body.
    Target,
}

impl Piece {
    /// The parts that a link has one of at most, in the order in which they are written.
    pub const PARTS: [Self; 7] =
        [Self::Scheme, Self::User, Self::Password, Self::Host, Self::Port, Self::Path, Self::Fragment];
}

impl Syntax {
    /// What the piece at `range` of `link` reads as.
    pub(crate) fn view<'a>(self, link: &'a View<'a>, range: Span) -> View<'a> {
        match self {
            Self::Verbatim => link.part(range, Spelling::Verbatim),
            _ => link.percent_decoded(range, self == Self::Form),
        }
    }
}
