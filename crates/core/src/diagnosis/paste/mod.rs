//! Damage that a link takes on its way through HTML, JSON, a shell, mail or prose.

mod defang;
mod escaping;
mod mail;
mod surroundings;

pub(crate) use mail::is_wrapped_link;
pub(crate) use surroundings::{check_trailing_punctuation, is_enclosed_link, trailing_punctuation};

use crate::finding::{Code, Collector, Fix, Kind};
use crate::text::{has, has_any};
use crate::view::View;
use crate::{Span, Splice, limits, link};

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

const CHECKS: [Check; 7] = [
    defang::check,
    mail::quoted_printable,
    mail::wrapped_lines,
    escaping::html,
    escaping::json,
    escaping::shell,
    escaping::doubled,
];

pub(crate) const KINDS: &[&[Kind]] = &[escaping::KINDS, mail::KINDS, surroundings::KINDS, defang::KINDS];

/// Whether a finding of this kind is about copying, and so about the link as a whole.
pub(crate) fn is_damage(code: Code) -> bool {
    KINDS.iter().copied().flatten().any(|kind| kind.code == code)
}

/// The range of `text` without the white space, quotes or brackets around its link.
pub(crate) fn bare_link(text: &str) -> Span {
    surroundings::locate(text).0
}

/// Whether `word` is a link under damage such as defanging. Brackets around it do not count.
pub(crate) fn hides_whole_link(word: &str) -> bool {
    let paste = Paste::examine(word);
    paste.hides_link()
        && !paste.has(Code::SURROUNDING_TEXT)
        && link::split(paste.cleaned(&View::of(word)).text()).is_some_and(|parts| parts.host.is_some())
}

/// All the damage to one text.
pub(crate) struct Paste {
    damages: Vec<Damage>,
    /// Undoing the damage, if it is any, would take too much memory, so the link was not checked.
    pub is_too_marked: bool,
}

impl Paste {
    /// Runs every check for damage.
    pub fn examine(text: &str) -> Self {
        let (link, around) = surroundings::locate(text);
        let mut damages = Vec::from_iter(around);
        // Every kind of damage needs one of these, and most links hold none.
        const SIGNS: &[u8] = b"\\^;[({\t\r\n";
        let typed = link.of(text);
        if !has_any(typed, SIGNS) && !has_any(typed, b"=&%") && defang::scheme(typed).is_none() {
            return Self { damages, is_too_marked: false };
        }
        // A network's code has backslashes of its own, and any other mark may be its password's.
        if crate::link::is_network_code(typed) {
            return Self { damages, is_too_marked: false };
        }
        let may_be_mail = has(typed, "=3D");
        let signs = || typed.bytes().filter(|byte| SIGNS.contains(byte) || (may_be_mail && *byte == b'=')).count();
        let is_too_marked = typed.len() > limits::DAMAGE_SIGNS && signs() > limits::DAMAGE_SIGNS;
        let has_sign = may_be_mail || has_any(typed, SIGNS);
        if !is_too_marked && (has_sign || has(typed, "&amp") || has(typed, "%%") || defang::scheme(typed).is_some()) {
            damages.extend(CHECKS.iter().filter_map(|check| check(text, link)));
        }
        Self { damages, is_too_marked }
    }

    /// The link that `text` hides under its damage, if it hides one.
    pub fn uncovered(text: &str) -> Option<String> {
        // What hides a link stands before it, or has one of these marks.
        let starts_plainly = text.starts_with('/') || text.starts_with("http");
        if starts_plainly && !has_any(text, b"\\;[({\t\r\n") && !crate::percent::is_doubled(text) {
            return None;
        }
        let paste = Self::examine(text);
        paste.hides_link().then(|| paste.cleaned(&View::of(text)).text().to_owned())
    }

    pub fn is_clean(&self) -> bool {
        self.damages.is_empty() && !self.is_too_marked
    }

    pub fn has(&self, code: Code) -> bool {
        self.damages.iter().any(|damage| damage.code == code)
    }

    /// Whether the text is no link, or another link than was meant, until its damage is undone.
    pub fn hides_link(&self) -> bool {
        self.damages.iter().any(|damage| damage.hides_link)
    }

    /// The damage that is certain or hides the link.
    fn to_undo(&self) -> impl Iterator<Item = &Damage> {
        self.damages.iter().filter(|damage| damage.hides_link || !damage.guess)
    }

    /// Whether [`Self::cleaned`] changes anything.
    pub fn needs_cleaning(&self) -> bool {
        self.to_undo().next().is_some()
    }

    /// `pasted`, which is the text that was examined, with its damage undone.
    pub fn cleaned<'a>(&self, pasted: &'a View<'a>) -> View<'a> {
        pasted.with(self.to_undo().flat_map(|damage| &damage.splices).collect())
    }

    /// Adds a finding, with its repair, for each kind of damage.
    pub fn report(&self, findings: &mut Collector) {
        if self.is_too_marked {
            super::excess::report_marks(findings);
        }
        for Damage { code, message, label, guess, splices, .. } in &self.damages {
            for splice in splices {
                let fix = Fix::certain(label, [splice.clone()]).guess_if(*guess);
                findings.add(*code, splice.range, Some(fix), || message.clone());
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
        let first = bytes[at].to_ascii_lowercase();
        let found =
            spellings.iter().filter(|(from, _)| from.as_bytes()[0].to_ascii_lowercase() == first).find(stands_here);
        splices.extend(found.map(|(from, to)| Splice::new(Span::sized(at, from.len()), *to)));
        at += found.map_or(1, |(from, _)| from.len());
    }
    splices
}
