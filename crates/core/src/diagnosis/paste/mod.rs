//! Damage that a link takes on its way through HTML, JSON, a shell, mail or prose.

mod cleaned;
mod defang;
mod escaping;
mod extent;
mod mail;
mod surroundings;

pub(crate) use cleaned::Cleaned;
pub use extent::holds_link;
pub(crate) use extent::{Doubt, doubtful_end, first_link, link_in_word, link_ranges};
pub(crate) use mail::is_wrapped_link;
pub(crate) use surroundings::check_trailing_punctuation;

use crate::finding::{Code, Collector, Fix, Kind};
use crate::{Span, Splice, limits};

/// One kind of damage, and the splices that undo it.
pub(crate) struct Damage {
    code: Code,
    message: String,
    label: &'static str,
    guess: bool,
    /// With it the text is no link, or is not the link that was meant.
    hides_link: bool,
    splices: Vec<Splice>,
}

impl Damage {
    fn new(code: Code, label: &'static str, message: impl Into<String>, splices: Vec<Splice>) -> Option<Self> {
        (!splices.is_empty()).then(|| Self {
            code,
            message: message.into(),
            label,
            guess: false,
            hides_link: false,
            splices,
        })
    }

    fn hiding_link(self) -> Self {
        Self { hides_link: true, ..self }
    }
}

/// A check is given the text and the range of the link in it.
type Check = fn(&str, Span) -> Option<Damage>;

const CHECKS: [Check; 6] =
    [defang::check, mail::quoted_printable, mail::wrapped_lines, escaping::html, escaping::json, escaping::shell];

pub(crate) const KINDS: &[&[Kind]] = &[escaping::KINDS, mail::KINDS, surroundings::KINDS, defang::KINDS];

pub(crate) fn is_damage(code: Code) -> bool {
    KINDS.iter().copied().flatten().any(|kind| kind.code == code)
}

/// All the damage to one text.
pub(crate) struct Paste {
    damages: Vec<Damage>,
    /// Undoing the damage, if it is any, would take too much memory, so the link was not checked.
    pub is_too_marked: bool,
}

impl Paste {
    pub fn examine(text: &str) -> Self {
        let (link, mut damages) = surroundings::locate(text);
        // Every kind of damage needs one of these, and most links hold none.
        let is_sign = |byte: u8| matches!(byte, b'\\' | b'^' | b';' | b'[' | b'(' | b'{' | b'\t' | b'\r' | b'\n');
        let typed = link.of(text);
        let may_be_mail = typed.contains("=3D");
        let signs = || typed.bytes().filter(|&byte| is_sign(byte) || (may_be_mail && byte == b'=')).count();
        let is_too_marked = typed.len() > limits::DAMAGE_SIGNS && signs() > limits::DAMAGE_SIGNS;
        let has_sign = may_be_mail || typed.bytes().fold(false, |seen, byte| seen | is_sign(byte));
        if !is_too_marked && (has_sign || typed.contains("&amp") || defang::scheme(typed).is_some()) {
            // Between the quotes of a document that is still there, its escapes are right.
            let is_in_source = damages.iter().any(|around| around.guess) && text[..link.start].ends_with(['"', '\'']);
            let found = CHECKS.iter().filter_map(|check| check(text, link));
            damages.extend(
                found.map(|damage| if is_in_source { Damage { guess: true, ..damage.hiding_link() } } else { damage }),
            );
        }
        Self { damages, is_too_marked }
    }

    pub fn is_clean(&self) -> bool {
        self.damages.is_empty() && !self.is_too_marked
    }

    pub fn has(&self, code: Code) -> bool {
        self.damages.iter().any(|damage| damage.code == code)
    }

    pub fn hides_link(&self) -> bool {
        self.damages.iter().any(|damage| damage.hides_link)
    }

    /// The damage that is certain or hides the link.
    fn to_undo(&self) -> impl Iterator<Item = &Damage> {
        self.damages.iter().filter(|damage| damage.hides_link || !damage.guess)
    }

    pub fn needs_cleaning(&self) -> bool {
        self.to_undo().next().is_some()
    }

    pub fn cleaned(&self, text: &str) -> Cleaned {
        Cleaned::of(text, self.to_undo().flat_map(|damage| &damage.splices).collect())
    }

    pub fn report(self, findings: &mut Collector) {
        if self.is_too_marked {
            super::excess::report_marks(findings);
        }
        for Damage { code, message, label, guess, splices, .. } in self.damages {
            for splice in splices {
                findings
                    .add(code, splice.range, Some(Fix::certain(label, [splice]).guess_if(guess)), || message.clone())
                    // Words around a link are a log line or a sentence, which is nothing to warn of.
                    .soften_if(code == Code::SURROUNDING_TEXT && guess);
            }
        }
    }
}

/// Splices that replace each of `spellings` in `link`, in any letter case. Earlier spellings win.
fn replacements(text: &str, link: Span, spellings: &[(&str, &str)]) -> Vec<Splice> {
    let bytes = &text.as_bytes()[..link.end];
    let mut splices = Vec::new();
    let mut at = link.start;
    while at < link.end {
        let stands_here = |(from, _): &&(&str, &str)| {
            bytes.get(at..at + from.len()).is_some_and(|found| found.eq_ignore_ascii_case(from.as_bytes()))
        };
        let found = spellings.iter().find(stands_here);
        splices.extend(found.map(|(from, to)| Splice::new(Span::sized(at, from.len()), *to)));
        at += found.map_or(1, |(from, _)| from.len());
    }
    splices
}
