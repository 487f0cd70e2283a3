//! Masks passwords, tokens, signatures and keys at every depth. Where it cannot look further, it masks.

mod link;
mod values;
mod words;

use crate::diagnosis::paste::Paste;
use crate::layers::Room;
use crate::{Span, Splice, limits};

pub(crate) const MASK: &str = "REDACTED";

/// What to tell the user afterwards.
pub const fn redaction_caveat(masked_any: bool) -> &'static str {
    match masked_any {
        true => "Redacted. Look it over: a secret under an unusual name is not found.",
        false => "No secret was recognised. Look the link over before you share it.",
    }
}

/// The splices that mask every secret of `text`, or `None` if it holds neither a link nor a secret.
pub(super) fn redact(text: &str, changes: &mut Vec<String>) -> Option<Vec<Splice>> {
    let mut redactor = Redactor { changes, depth: 0, room: Room::new(2 * limits::INFLATED_BYTES) };
    let in_link = redactor.pasted(text);
    let has_link = in_link.is_some();
    let mut splices = in_link.unwrap_or_default();
    // A log line or a sentence can hold more links. What was masked already is blanked out, to be named only once.
    let mut blanked = text.as_bytes().to_vec();
    splices.iter().for_each(|splice| blanked[splice.range.start..splice.range.end].fill(b' '));
    splices.extend(redactor.words(&crate::text::lossy(blanked), text));
    (has_link || !splices.is_empty()).then_some(splices)
}

struct Redactor<'a> {
    changes: &'a mut Vec<String>,
    depth: usize,
    room: Room,
}

impl Redactor<'_> {
    fn mask(&mut self, text: &str, range: Span, what: &str) -> Vec<Splice> {
        if range.is_empty() || range.of(text) == MASK {
            return Vec::new();
        }
        self.changes.push(format!("Masked {what}{}", if self.depth > 0 { ", inside a value" } else { "" }));
        vec![Splice::new(range, MASK)]
    }

    /// Damage can hide a name, as in `\u0026sig=`, so this looks at the cleaned link and masks in the text as it is.
    fn pasted(&mut self, text: &str) -> Option<Vec<Splice>> {
        let cleaned = Paste::examine(text).cleaned(text);
        let found = self.link(&cleaned.text, &crate::link::split(&cleaned.text)?).into_iter();
        Some(found.map(|splice| Splice { range: cleaned.source(splice.range), ..splice }).collect())
    }
}
