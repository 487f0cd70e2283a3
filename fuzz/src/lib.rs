//! The fuzz targets check the same invariants as the property tests.

#[path = "../../crates/core/tests/suite/invariants.rs"]
pub mod invariants;
#[path = "../../crates/core/tests/suite/readers.rs"]
pub mod readers;

/// Reads the input as a document. Its last two bytes choose how.
pub fn document(data: &[u8], kinds: &[triplet_core::document::Kind]) {
    if let [input @ .., high, low] = data {
        readers::document(input, kinds, u16::from_be_bytes([*high, *low]));
    }
}

/// The input as two texts, cut at its first NUL.
pub fn two_texts(text: &str) -> (&str, &str) {
    text.split_once('\0').unwrap_or((text, ""))
}
