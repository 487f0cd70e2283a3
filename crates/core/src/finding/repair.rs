//! Turns the checks' splices into repairs. A repair is offered only once it is seen to remove its finding.

use super::collector::Draft;
use super::{Code, Collector, Finding, Repair, Severity, Wants, worst_first};
use crate::{Splice, limits};

/// A repair in the making: splices into the text that is being checked.
pub(crate) struct Fix {
    pub label: &'static str,
    pub guess: bool,
    pub splices: Vec<Splice>,
    /// It cannot leave a case of its kind, so its result need not be checked.
    pub conclusive: bool,
}

impl Fix {
    /// A repair that `--fix` may make.
    pub fn certain(label: &'static str, splices: impl IntoIterator<Item = Splice>) -> Self {
        Self { label, guess: false, conclusive: false, splices: splices.into_iter().collect() }
    }

    /// A repair that only a person may choose.
    pub fn guess(label: &'static str, splices: impl IntoIterator<Item = Splice>) -> Self {
        Self::certain(label, splices).guess_if(true)
    }

    pub fn guess_if(self, guess: bool) -> Self {
        Self { guess, ..self }
    }

    pub fn conclusive(self) -> Self {
        Self { conclusive: true, ..self }
    }
}

/// Runs the same checks on another text.
type Recheck<'a> = &'a dyn Fn(&str) -> Collector;

impl Draft {
    fn is_repair_wanted(&self, wants: Wants) -> bool {
        let is_fault = self.finding.severity != Severity::Note;
        match wants {
            Wants::Everything => true,
            Wants::Faults => is_fault,
            Wants::Codes => is_fault && self.fix.as_ref().is_some_and(|fix| !fix.guess),
        }
    }

    fn usable_fix(&self) -> Option<&Fix> {
        self.fix.as_ref().filter(|fix| fix.splices.len() <= limits::REPAIRED_PLACES)
    }
}

impl Collector {
    /// The findings about `text`, worst first.
    pub fn finish(mut self, text: &str, wants: Wants, recheck: Recheck) -> Vec<Finding> {
        worst_first(&mut self.drafts, |draft| draft.finding.severity);
        let mut bytes_left = limits::RECHECKED_BYTES;
        for nth in 0..self.drafts.len() {
            if self.drafts[nth].is_repair_wanted(wants) {
                self.drafts[nth].finding.repair = self.repair(nth, text, recheck, &mut bytes_left);
            }
        }
        self.drafts.into_iter().map(|draft| draft.finding).collect()
    }

    /// Mending one case can uncover another, as when the `%25` of a stray `%` is stray in a nested link. Those are
    /// mended too, until no more are left than the other findings of the kind had.
    fn repair(&self, nth: usize, text: &str, recheck: Recheck, bytes_left: &mut usize) -> Option<Repair> {
        let Finding { code, count, .. } = self.drafts[nth].finding;
        if text.len() > *bytes_left {
            return None;
        }
        let fix = self.drafts[nth].usable_fix()?;
        let mut repair =
            Repair { label: fix.label.to_owned(), link: Splice::apply_all(text, &fix.splices), guess: fix.guess };
        if fix.conclusive {
            return Some(repair);
        }
        for _ in 0..limits::LAYERS {
            *bytes_left = bytes_left.checked_sub(repair.link.len())?;
            let later = recheck(&repair.link);
            if later.count(code) <= self.count(code) - count {
                return Some(repair);
            }
            let mut left = later.drafts.iter().filter(|draft| draft.finding.code == code);
            let next = left.find(|draft| !self.has_other_than(nth, &draft.finding))?.usable_fix()?;
            repair.guess |= next.guess;
            repair.link = Splice::apply_all(&repair.link, &next.splices);
        }
        None
    }

    /// Whether `later`, which was found after the `nth` finding's repair, is one of the other findings from before it.
    fn has_other_than(&self, nth: usize, later: &Finding) -> bool {
        self.drafts.iter().enumerate().any(|(index, Draft { finding, .. })| {
            index != nth && (finding.code, finding.count, &finding.message) == (later.code, later.count, &later.message)
        })
    }

    /// The fixes that are no guess, worst first. Whoever makes one must run the checks again.
    pub fn certain_fixes(&mut self) -> impl Iterator<Item = (Code, &Fix)> {
        worst_first(&mut self.drafts, |draft| draft.finding.severity);
        self.drafts.iter().filter_map(|draft| Some((draft.finding.code, draft.usable_fix().filter(|fix| !fix.guess)?)))
    }
}
