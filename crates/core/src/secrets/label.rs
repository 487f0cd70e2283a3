//! What a secret is called, and the user's say in which names are secrets.

use serde::{Deserialize, Serialize};

use crate::known::{Team, matches};
use crate::text::quote;

/// Why a value is masked, or what one that stays looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Sort {
    Password,
    Cookie,
    Header,
    Signature,
    /// Under a secret's name, or one that the user chose.
    Named,
    /// Known by its shape or its place.
    Token,
    Email,
    /// It is long and looks generated, but nothing says that it is a secret.
    Random,
    /// Too deep or too big to look into.
    Unread,
    /// Any other value, which stays.
    Plain,
}

/// How a value is listed and reported, without the value itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Label {
    /// Its own name or, without one, [`Sort::name`]. The user's choices go by this.
    pub name: String,
    pub sort: Sort,
}

/// Names as `--mask` and `--keep` take them: in any letter case, with `*` for anything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub mask: Vec<String>,
    pub keep: Vec<String>,
    /// Masked like `mask`, and called secrets: those of a [`crate::Team`].
    pub secret: Vec<String>,
}

impl Sort {
    /// What a secret of this sort is called that has no name of its own.
    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Password => "password",
            Self::Email => "email",
            Self::Unread => "unread",
            _ => "token",
        }
    }

    /// What it is, for a sentence. Empty for [`Self::Plain`].
    pub const fn words(self) -> &'static str {
        match self {
            Self::Password => "a password",
            Self::Cookie => "a cookie",
            Self::Header => "a header",
            Self::Signature => "a signature",
            Self::Named => "a secret",
            Self::Token => "a token",
            Self::Email => "an email address",
            Self::Random => "a long random value",
            Self::Unread => "a value that is too deep or too big to look into",
            Self::Plain => "",
        }
    }
}

impl Label {
    /// For a sentence: its name between backticks, or what it is.
    pub fn phrase(&self) -> String {
        match self.sort {
            Sort::Cookie => format!("the cookie {}", quote(&self.name)),
            Sort::Password | Sort::Token | Sort::Email | Sort::Unread if self.name == self.sort.name() => {
                self.sort.words().to_owned()
            }
            _ => quote(&self.name),
        }
    }
}

impl Choices {
    /// These choices, with the team's names as the secret ones.
    pub(crate) fn with_team(self, team: &Team) -> Self {
        Self { secret: team.secret.clone(), ..self }
    }

    pub(super) fn is_secret(&self, name: &str) -> bool {
        is_among(name, &self.secret)
    }

    pub(super) fn masks(&self, name: &str) -> bool {
        is_among(name, &self.mask) || self.is_secret(name)
    }

    pub(super) fn keeps(&self, name: &str) -> bool {
        is_among(name, &self.keep)
    }
}

fn is_among(name: &str, patterns: &[String]) -> bool {
    patterns.iter().any(|pattern| matches(pattern, name))
}
