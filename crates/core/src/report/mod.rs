//! What inspecting is told, and what it yields. The page renders these types, and the command line prints them as JSON.

mod layer;
mod link;
mod request;

pub use layer::{Layer, LayerKind, Step};
pub use link::{CharsetReading, Detail, Fact, Inspection, Link, Parameter, Part, Redirect, ServerReading};
pub use request::{Request, RequestField, Section};
use serde::{Deserialize, Serialize};

use crate::codec::Charset;
use crate::finding::Wants;
use crate::known::Team;
use crate::percent::Plus;

/// What the user has said about how to read a link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Context {
    pub base: Option<String>,
    pub charset: Charset,
    /// As in [`crate::codec::Options`].
    pub keeps_utf8: bool,
    pub plus: Plus,
    /// The site's own names for trackers and secrets.
    pub team: Team,
    /// Unix seconds, to say what has expired.
    pub now: Option<i64>,
    /// The link is a request's path, even if it starts with `//`.
    pub is_path: bool,
    pub wants: Wants,
}

impl Context {
    /// The same, but for what it wants.
    pub fn wanting(&self, wants: Wants) -> Self {
        Self { wants, ..self.clone() }
    }

    pub(crate) fn wants_everything(&self) -> bool {
        self.wants == Wants::Everything
    }
}
