//! Redact.

mod by_place;
mod invariants;
mod links;
mod printed;
mod settings;

use triplet_core::edit::Action;

use crate::edits::after;

#[track_caller]
fn assert_masks(template: &str, secret: &str) {
    let masked = template.replace('§', "REDACTED");
    assert_eq!(after(Action::Redact, &template.replace('§', secret)), masked, "{secret}");
    assert_eq!(after(Action::Redact, &masked), masked);
}
