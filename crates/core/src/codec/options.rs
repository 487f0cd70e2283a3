//! The choices a user makes about encoding and decoding.

use serde::{Deserialize, Serialize};

use super::Charset;
use crate::percent::{EscapeTable, Plus, sets};

/// How to convert. The default decodes once, as UTF-8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub direction: Direction,
    pub charset: Charset,
    /// Only the values that are not UTF-8 are decoded with `charset`.
    pub keeps_utf8: bool,
    pub mode: Mode,
    /// Encode each line as a value of its own, and keep the line breaks.
    pub each_line: bool,
    pub plus: Plus,
    /// Decode again while that reads more escapes and damages nothing.
    pub repeat: bool,
    /// Set if the input is a log or a table.
    pub rows: Option<Rows>,
}

/// What gives a log or a table its shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    /// What stands between its columns, outside quotes.
    pub delimiter: Option<u8>,
}

/// Which way to convert.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Direction {
    #[default]
    Decode,
    Encode,
}

/// What a text is encoded for. That decides which characters are escaped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Value,
    Strict,
    Form,
    Path,
    Url,
    Link,
    All,
}

impl Mode {
    /// In the order in which they are offered.
    pub const EVERY: [Self; 7] = [Self::Value, Self::Strict, Self::Form, Self::Path, Self::Url, Self::Link, Self::All];

    /// Its name, its job and its advice.
    const fn words(self) -> [&'static str; 3] {
        match self {
            Self::Value => {
                ["value", "One value", "For one parameter or one part of a path. The same as encodeURIComponent."]
            }
            Self::Strict => {
                ["strict", "One value, for a signature", "For OAuth 1, AWS and other signatures. Follows RFC 3986."]
            }
            Self::Form => ["form", "Form field", "For a form's body: a space becomes +. The same as URLSearchParams."],
            Self::Path => ["path", "File path", "For a path whose slashes must stay. The same as Python's quote."],
            Self::Url => {
                ["url", "Like encodeURI", "Keeps : / ? & = and #, but encodes %. For text with no escapes yet."]
            }
            Self::Link => {
                ["link", "Whole link", "The link as a browser sends it. Escapes that it has already are kept."]
            }
            Self::All => ["all", "Every character", "Encodes letters and digits too, to test a server."],
        }
    }

    /// As the command line takes it.
    pub const fn name(self) -> &'static str {
        self.words()[0]
    }

    /// As the page shows it.
    pub const fn job(self) -> &'static str {
        self.words()[1]
    }

    /// When to choose it.
    pub const fn advice(self) -> &'static str {
        self.words()[2]
    }

    /// What it escapes. [`Mode::Link`] uses this only for text that the URL parser does not take.
    pub fn table(self) -> EscapeTable {
        match self {
            Self::Value => EscapeTable::new(sets::COMPONENT),
            Self::Strict => EscapeTable::new(sets::NOT_UNRESERVED),
            Self::Form => EscapeTable::new(sets::FORM).with_space_as_plus(),
            Self::Path => EscapeTable::new(&const { sets::NOT_UNRESERVED.remove(b'/') }),
            Self::Url => EscapeTable::new(sets::ENCODE_URI),
            Self::Link => EscapeTable::new(sets::FRAGMENT),
            Self::All => EscapeTable::new(sets::EVERYTHING),
        }
    }
}
