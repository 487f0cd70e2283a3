//! Masks passwords, tokens, signatures and keys at every depth. Where it cannot look further, it masks.

mod link;
mod named;
mod quoting;
mod values;
mod words;

use quoting::Unquoted;

use crate::diagnosis::paste::{Cleaned, Doubt, Paste, doubtful_end, holds_link, link_ranges};
use crate::known::MASK;
use crate::layers::{Room, json};
use crate::{Span, Splice, limits};

/// What to tell the user afterwards.
pub const fn redaction_caveat(masked_any: bool) -> &'static str {
    match masked_any {
        true => "Redacted. Look it over: a secret under an unusual name is not found.",
        false => "No secret was recognised. Look the link over before you share it.",
    }
}

/// `text` with every secret masked, or `None` if it holds neither a link nor a secret. Each pass leaves alone what an
/// earlier one masked.
pub(super) fn redact(text: &str, changes: &mut Vec<String>) -> Option<String> {
    let mut redactor = Redactor { changes, depth: 0, room: Room::new(2 * limits::INFLATED_BYTES) };
    let masked = if json::is_container(text) {
        Splice::apply_all(text, &redactor.json(text))
    } else if text.contains("^\"") {
        let command = Unquoted::without_carets(text);
        Splice::apply_all(text, &command.outward(redactor.words_at_two_depths(&command.text, &[])))
    } else {
        let (masked, links) = redactor.links(text);
        Splice::apply_all(&masked, &redactor.words_at_two_depths(&masked, &links))
    };
    let masked = Splice::apply_all(&masked, &redactor.loose_pairs(&masked));
    (masked != text || holds_link(text)).then_some(masked)
}

struct Redactor<'a> {
    changes: &'a mut Vec<String>,
    depth: usize,
    room: Room,
}

impl Redactor<'_> {
    fn mask(&mut self, text: &str, range: Span, what: &str) -> Vec<Splice> {
        // After the mask may stand what an earlier pass took for the next column.
        if range.is_empty()
            || range.of(text).strip_prefix(MASK).is_some_and(|rest| rest.is_empty() || rest.starts_with(','))
        {
            return Vec::new();
        }
        self.changes.push(format!("Masked {what}{}", if self.depth > 0 { ", inside a value" } else { "" }));
        vec![Splice::new(range, MASK)]
    }

    /// `text` with its links redacted, and where they then stand.
    fn links(&mut self, text: &str) -> (String, Vec<Span>) {
        let (mut masked, mut links, mut done) = (String::new(), Vec::new(), 0);
        for link in link_ranges(text, Doubt::Exclude) {
            let Some(splices) = self.pasted(link.of(text)) else { continue };
            self.changes.extend(doubtful_end(text, link, splices.iter().any(|splice| splice.range.end == link.len())));
            masked.push_str(&text[std::mem::replace(&mut done, link.end)..link.start]);
            let start = masked.len();
            masked.push_str(&Splice::apply_all(link.of(text), &splices));
            links.push(Span::new(start, masked.len()));
        }
        masked.push_str(&text[done..]);
        (masked, links)
    }

    /// Damage can hide a name, as in `\u0026sig=`, so this looks at the cleaned link and masks in the text as it is.
    fn pasted(&mut self, text: &str) -> Option<Vec<Splice>> {
        let paste = Paste::examine(text);
        let cleaned = paste.cleaned(text);
        let parts = crate::link::split(&cleaned.text)?;
        Some(match paste.is_too_marked {
            true => self.mask(text, Span::whole(text), "a link with too many escapes to look into"),
            false => cleaned.outward(self.link(&cleaned.text, &parts)),
        })
    }

    /// Among the words of `text`, and among those of the strings that it quotes.
    fn words_at_two_depths(&mut self, text: &str, done: &[Span]) -> Vec<Splice> {
        let mut splices = self.words(text, done);
        if text.contains('\\') {
            let masked = Cleaned::of(text, splices.iter().collect());
            let unescaped = Unquoted::without_backslashes(&masked.text);
            // These come first, as one that takes in an earlier mask must win.
            splices.splice(0..0, masked.outward(unescaped.outward(self.words(&unescaped.text, &[]))));
        }
        splices
    }
}
