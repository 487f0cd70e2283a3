//! The columns, and their names.

use std::fmt;
use std::str::FromStr;

/// One thing that can be said of each link. `docs/table.md` lists them.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    Line,
    Link,
    Href,
    Scheme,
    User,
    Host,
    Domain,
    Port,
    Path,
    Query,
    Fragment,
    Object,
    Target,
    Findings,
    Place,
    Label,
    Method,
    Status,
    Parameter(String),
    /// Stands for a [`Self::Parameter`] of each name.
    EveryParameter,
    Form(String),
}

/// Each column that takes no name of its own, with its name and its heading.
pub(super) const FIXED: [(Column, &str, &str); 18] = [
    (Column::Line, "line", "Line"),
    (Column::Link, "link", "Link"),
    (Column::Href, "href", "As requested"),
    (Column::Scheme, "scheme", "Scheme"),
    (Column::User, "user", "User"),
    (Column::Host, "host", "Host"),
    (Column::Domain, "domain", "Domain"),
    (Column::Port, "port", "Port"),
    (Column::Path, "path", "Path"),
    (Column::Query, "query", "Query"),
    (Column::Fragment, "fragment", "Fragment"),
    (Column::Object, "object", "Parameters as JSON"),
    (Column::Target, "target", "Target"),
    (Column::Findings, "findings", "Findings"),
    (Column::Place, "place", "Place"),
    (Column::Label, "label", "Label"),
    (Column::Method, "method", "Method"),
    (Column::Status, "status", "Status"),
];

/// Its message lists the known ones.
#[derive(Debug)]
pub struct UnknownColumn(String);

impl std::error::Error for UnknownColumn {}

impl fmt::Display for UnknownColumn {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let known = FIXED.map(|(_, name, _)| name).join(", ");
        write!(formatter, "there is no column `{}`. The columns are {known}, query:NAME, query:* and form:NAME", self.0)
    }
}

impl FromStr for Column {
    type Err = UnknownColumn;

    /// A parameter's name is taken as it stands, and the rest in any letter case.
    fn from_str(text: &str) -> Result<Self, UnknownColumn> {
        let (kind, name) = text.split_once(':').map_or((text, None), |(kind, name)| (kind, Some(name)));
        let column = match (kind.trim().to_ascii_lowercase().as_str(), name) {
            ("query", Some("*")) => Some(Self::EveryParameter),
            ("query", Some(name)) => Some(Self::Parameter(name.to_owned())),
            ("form", Some(name)) => Some(Self::Form(name.to_owned())),
            (kind, None) => FIXED.into_iter().find(|(_, name, _)| *name == kind).map(|(column, ..)| column),
            _ => None,
        };
        column.ok_or_else(|| UnknownColumn(text.to_owned()))
    }
}

impl Column {
    fn fixed_names(&self) -> (&'static str, &'static str) {
        FIXED.iter().find(|(column, ..)| column == self).map_or(("query:*", ""), |&(_, name, heading)| (name, heading))
    }

    /// As [`Self::from_str`] reads it.
    pub fn name(&self) -> String {
        match self {
            Self::Parameter(name) => format!("query:{name}"),
            Self::Form(name) => format!("form:{name}"),
            _ => self.fixed_names().0.to_owned(),
        }
    }

    /// For the eye.
    pub fn heading(&self) -> String {
        match self {
            Self::Parameter(name) => name.clone(),
            Self::Form(name) => format!("{name} (body)"),
            _ => self.fixed_names().1.to_owned(),
        }
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Line | Self::Port | Self::Status)
    }

    pub(super) fn is_host_name(&self) -> bool {
        matches!(self, Self::Host | Self::Domain)
    }
}
