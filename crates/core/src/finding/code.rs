//! Kinds of finding. Each is declared with [`kinds!`] beside the check that reports it.

use serde::{Serialize, Serializer};

use super::Severity;

/// Names a kind of finding. Scripts rely on the codes, so a released one never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    pub(crate) name: &'static str,
    pub(crate) severity: Severity,
    pub(crate) title: &'static str,
}

/// A kind of finding, as the guide explains it.
pub struct Kind {
    pub code: Code,
    /// Markdown for the guide, which is pre-rendered.
    #[cfg(not(target_arch = "wasm32"))]
    pub explanation: &'static str,
}

/// Declares a file's `KINDS`, and a constant of [`Code`] for each.
macro_rules! kinds {
    ($($name:ident, $code:literal, $severity:ident, $title:literal, $explanation:literal;)+) => {
        impl $crate::finding::Code {
            $(#[doc = $title]
            pub const $name: Self =
                Self { name: $code, severity: $crate::finding::Severity::$severity, title: $title };)+
        }

        pub(crate) const KINDS: &[$crate::finding::Kind] = &[$($crate::finding::Kind {
            code: $crate::finding::Code::$name,
            #[cfg(not(target_arch = "wasm32"))]
            explanation: $explanation,
        }),+];
    };
}
pub(crate) use kinds;

impl Code {
    /// As the JSON has it, such as `encoded-twice`.
    pub const fn as_str(self) -> &'static str {
        self.name
    }

    /// The usual severity. A harmless case may be only a note.
    pub const fn severity(self) -> Severity {
        self.severity
    }

    /// A few words, for a table row.
    pub const fn title(self) -> &'static str {
        self.title
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}
