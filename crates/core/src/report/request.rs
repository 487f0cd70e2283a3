//! What a request or a response holds besides its address.

use serde::{Deserialize, Serialize};

use super::Part;
use crate::finding::Finding;

/// The request or response that a link is the address of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// Empty for a response.
    pub method: String,
    /// Empty without a response.
    pub status: String,
    /// Where its response sends the browser, or nothing.
    pub redirect: String,
    /// In the order in which they are written.
    pub fields: Vec<RequestField>,
}

/// One header, cookie, or field of the body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RequestField {
    pub section: Section,
    pub name: String,
    pub value: Part,
    /// A header that every browser sends, and that tells nothing of this request.
    pub is_ordinary: bool,
    /// Their ranges and repairs refer to the value as typed.
    pub findings: Vec<Finding>,
}

/// Where in a request a value stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Section {
    /// What curl adds to the address's own query.
    Query,
    Form,
    Json,
    /// A body that is neither of those.
    Body,
    Cookie,
    Login,
    Header,
}

impl Section {
    /// In the order in which they are shown.
    pub const EVERY: [Self; 7] =
        [Self::Query, Self::Form, Self::Json, Self::Body, Self::Cookie, Self::Login, Self::Header];

    /// The title above its values.
    pub const fn heading(self) -> &'static str {
        match self {
            Self::Query => "Added to the query",
            Self::Form => "Form body",
            Self::Json => "JSON body",
            Self::Body => "Body",
            Self::Cookie => "Cookies",
            Self::Login => "Login",
            Self::Header => "Headers",
        }
    }

    /// What one of its values is called.
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Query => "parameter",
            Self::Form => "form field",
            Self::Json => "JSON value",
            Self::Body => "body",
            Self::Cookie => "cookie",
            Self::Login => "login",
            Self::Header => "header",
        }
    }
}
