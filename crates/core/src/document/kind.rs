//! The kinds of document, and their names.

use serde::{Deserialize, Serialize};

/// What a document is. Each has its own grammar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Link,
    List,
    #[default]
    Text,
    Log,
    Csv,
    Json,
    Markup,
    Mail,
    Request,
    Har,
}

impl Kind {
    /// In the order in which they are offered.
    pub const EVERY: [Self; 10] = [
        Self::Link,
        Self::List,
        Self::Text,
        Self::Log,
        Self::Csv,
        Self::Json,
        Self::Markup,
        Self::Mail,
        Self::Request,
        Self::Har,
    ];

    /// Its name, its label and its meaning.
    const fn words(self) -> [&'static str; 3] {
        match self {
            Self::Link => ["link", "One link", "All of the input is one link"],
            Self::List => ["list", "List of links", "Each line is one link"],
            Self::Text => ["text", "Text", "Prose, Markdown, settings or code. White space ends a link"],
            Self::Log => ["log", "Log", "A web server's or load balancer's log, or logfmt"],
            Self::Csv => ["csv", "CSV", "Columns, with commas, semicolons, tabs, bars or spaces between"],
            Self::Json => ["json", "JSON", "JSON or JSON Lines"],
            Self::Markup => ["markup", "HTML or XML", "HTML or XML"],
            Self::Mail => ["mail", "Mail", "A mail's source, or an mbox file"],
            Self::Request => ["request", "Request", "curl commands, fetch(…), or raw HTTP requests and responses"],
            Self::Har => ["har", "HAR", "A browser's record of its requests"],
        }
    }

    /// As `--as` takes it.
    pub const fn name(self) -> &'static str {
        self.words()[0]
    }

    /// As the page shows it.
    pub const fn label(self) -> &'static str {
        self.words()[1]
    }

    /// One line of help.
    pub const fn meaning(self) -> &'static str {
        self.words()[2]
    }

    /// Whether its links stand by themselves, so that quotes and escapes in them are damage.
    pub const fn is_bare(self) -> bool {
        matches!(self, Self::Link | Self::List)
    }
}
