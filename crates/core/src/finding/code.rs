//! Kinds of finding. Each is declared with [`kinds!`] beside the check that reports it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::Severity;

/// Scripts rely on the codes, so a released one never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Code(pub(crate) &'static str);

pub struct Kind {
    pub code: Code,
    pub severity: Severity,
    /// A few words, for a table row.
    pub title: &'static str,
    /// Markdown for the guide, which is pre-rendered.
    #[cfg(not(target_arch = "wasm32"))]
    pub explanation: &'static str,
}

/// Declares a file's `KINDS`, and a constant of [`Code`] for each.
macro_rules! kinds {
    ($($name:ident, $code:literal, $severity:ident, $title:literal, $explanation:literal;)+) => {
        impl $crate::finding::Code {
            $(pub const $name: Self = Self($code);)+
        }

        pub(crate) const KINDS: &[$crate::finding::Kind] = &[$($crate::finding::Kind {
            code: $crate::finding::Code::$name,
            severity: $crate::finding::Severity::$severity,
            title: $title,
            #[cfg(not(target_arch = "wasm32"))]
            explanation: $explanation,
        }),+];
    };
}
pub(crate) use kinds;

impl Kind {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let folders = [crate::diagnosis::KINDS, crate::diagnosis::paste::KINDS, crate::layers::KINDS];
        folders.into_iter().flatten().copied().flatten()
    }

    fn named(code: &str) -> Option<&'static Self> {
        Self::all().find(|kind| kind.code.0 == code)
    }
}

impl Code {
    pub const fn as_str(self) -> &'static str {
        self.0
    }

    fn kind(self) -> &'static Kind {
        Kind::named(self.0).expect("`KINDS` that no folder lists are dead code, which the lints refuse")
    }

    pub fn severity(self) -> Severity {
        self.kind().severity
    }

    pub fn title(self) -> &'static str {
        self.kind().title
    }
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let kind = Kind::named(<&str>::deserialize(deserializer)?);
        kind.map(|kind| kind.code).ok_or_else(|| D::Error::custom("unknown finding"))
    }
}
