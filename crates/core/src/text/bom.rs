//! The byte order mark that a file came with, which it keeps when it is saved.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// A byte order mark, or the lack of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Bom {
    #[default]
    None,
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Bom {
    /// The mark that a file's first bytes are.
    pub fn of(start: &[u8]) -> Self {
        [Self::Utf8, Self::Utf16Le, Self::Utf16Be]
            .into_iter()
            .find(|bom| start.starts_with(bom.bytes()))
            .unwrap_or_default()
    }

    /// The mark as it is written.
    pub const fn bytes(self) -> &'static [u8] {
        match self {
            Self::None => b"",
            Self::Utf8 => b"\xEF\xBB\xBF",
            Self::Utf16Le => b"\xFF\xFE",
            Self::Utf16Be => b"\xFE\xFF",
        }
    }

    /// Whole characters of UTF-8, in the encoding that this mark names.
    pub fn encode(self, text: &[u8]) -> Cow<'_, [u8]> {
        let order = match self {
            Self::None | Self::Utf8 => return text.into(),
            Self::Utf16Le => u16::to_le_bytes,
            Self::Utf16Be => u16::to_be_bytes,
        };
        String::from_utf8_lossy(text).encode_utf16().flat_map(order).collect()
    }
}
