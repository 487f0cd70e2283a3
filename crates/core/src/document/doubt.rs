//! A link whose end is in doubt, and what the user can say to settle that.

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::Span;

/// What may or may not be the end of a link, and the kinds that settle it either way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    /// It follows a comma or the like, not a space.
    pub is_columns: bool,
    pub takes_in: Option<Kind>,
    pub leaves_out: Option<Kind>,
}

impl Doubt {
    pub(super) const IN_LINE: Self =
        Self { is_columns: false, takes_in: Some(Kind::List), leaves_out: Some(Kind::Text) };
    pub(super) const IN_STRING: Self = Self { takes_in: None, ..Self::IN_LINE };
    pub(super) const IN_CELL: Self = Self { is_columns: false, takes_in: Some(Kind::Csv), leaves_out: None };
    pub(super) const COLUMNS: Self = Self { is_columns: true, takes_in: Some(Kind::List), leaves_out: Some(Kind::Csv) };
}

/// Where a link stands in its field, and how much of that is sure.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// With what is in doubt.
    pub range: Span,
    pub sure_end: usize,
    pub doubt: Option<Doubt>,
}

impl Extent {
    pub fn sure(range: Span) -> Self {
        Self { range, sure_end: range.end, doubt: None }
    }

    /// A link that may end at `sure_end` already. If that is its end, there is no doubt.
    pub fn doubtful(range: Span, sure_end: usize, doubt: Doubt) -> Self {
        Self { range, sure_end, doubt: (sure_end < range.end).then_some(doubt) }
    }
}

/// The document that a field stands in.
#[derive(Clone, Copy, Default)]
pub(crate) struct Carrier {
    pub kind: Kind,
    /// The user has named the kind.
    pub is_asked: bool,
}

impl Carrier {
    /// `extent`, with only those kinds offered that this document survives being read as. In a mail that is read as
    /// text, a new `=` would not be written `=3D`. So CSV, markup and mail settle a doubt by being named themselves.
    pub(super) fn settle(self, extent: Extent) -> Extent {
        let Some(doubt) = extent.doubt else { return extent };
        let doubt = match self.kind {
            Kind::Link | Kind::List | Kind::Text => doubt,
            _ if doubt == Doubt::IN_CELL => doubt,
            Kind::Csv | Kind::Markup | Kind::Mail if self.is_asked => {
                return Extent::sure(Span::new(extent.range.start, extent.sure_end));
            }
            Kind::Csv | Kind::Markup | Kind::Mail => Doubt { takes_in: None, leaves_out: Some(self.kind), ..doubt },
            Kind::Log | Kind::Json | Kind::Request | Kind::Har => Doubt { takes_in: None, ..doubt },
        };
        Extent { doubt: Some(doubt), ..extent }
    }
}
