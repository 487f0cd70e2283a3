//! The fuzz targets check the same invariants as the property tests.

#[path = "../../crates/core/tests/suite/invariants.rs"]
pub mod invariants;

/// The input as two texts, cut at its first NUL.
pub fn two_texts(text: &str) -> (&str, &str) {
    text.split_once('\0').unwrap_or((text, ""))
}
