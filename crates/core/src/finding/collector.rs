//! Gathers findings, folding many of one kind into one with a count.

use super::{Code, Finding, Repair, Severity};
use crate::{Span, Splice, limits};

/// How many findings of one kind may stand apart before the rest are folded together.
const MOST_APART: usize = 3;

/// A repair in the making: splices into the text that is being checked.
pub(crate) struct Fix {
    pub label: &'static str,
    pub guess: bool,
    pub splices: Vec<Splice>,
}

impl Fix {
    pub fn certain(label: &'static str, splices: impl IntoIterator<Item = Splice>) -> Self {
        Self { label, guess: false, splices: splices.into_iter().collect() }
    }

    pub fn guess(label: &'static str, splices: impl IntoIterator<Item = Splice>) -> Self {
        Self::certain(label, splices).guess_if(true)
    }

    pub fn guess_if(self, guess: bool) -> Self {
        Self { guess, ..self }
    }
}

pub(crate) struct Draft {
    finding: Finding,
    fix: Option<Fix>,
}

impl Draft {
    /// For a case of this kind that is usually harmless.
    pub fn soften_if(&mut self, harmless: bool) {
        if !harmless {
            self.finding.severity = self.finding.code.severity();
        } else if self.finding.count == 1 {
            self.finding.severity = Severity::Note;
        }
    }

    fn is_like(&self, code: Code, fix: Option<&Fix>) -> bool {
        let kind = |fix: &Fix| (fix.label, fix.guess);
        self.finding.code == code && self.fix.as_ref().map(kind) == fix.map(kind)
    }

    fn add_fix(&mut self, more: Option<Fix>) {
        if let Some((fix, more)) =
            self.fix.as_mut().zip(more).filter(|(fix, _)| fix.splices.len() <= limits::REPAIRED_PLACES)
        {
            fix.splices.extend(more.splices);
        }
    }
}

#[derive(Default)]
pub(crate) struct Collector {
    drafts: Vec<Draft>,
}

impl Collector {
    pub fn add(&mut self, code: Code, place: Span, fix: Option<Fix>, message: impl FnOnce() -> String) -> &mut Draft {
        match self.drafts.iter().rposition(|draft| draft.is_like(code, fix.as_ref())) {
            Some(index) => {
                let draft = &mut self.drafts[index];
                draft.finding.add_place(place);
                draft.add_fix(fix);
                draft
            }
            None => self.drafts.push_mut(Draft { finding: Finding::new(code, place, message()), fix }),
        }
    }

    /// Like [`Self::add`], for a kind whose cases the user will want to repair one by one.
    pub fn add_apart(&mut self, code: Code, place: Span, fix: Option<Fix>, message: impl FnOnce() -> String) {
        if self.has_room_apart(code) {
            self.drafts.push(Draft { finding: Finding::new(code, place, message()), fix });
        } else {
            self.add(code, place, fix, message);
        }
    }

    fn has_room_apart(&self, code: Code) -> bool {
        self.drafts.iter().filter(|draft| draft.finding.code == code).count() < MOST_APART
    }

    pub fn count(&self, code: Code) -> usize {
        self.drafts.iter().filter(|draft| draft.finding.code == code).map(|draft| draft.finding.count).sum()
    }

    pub fn retain(&mut self, keep: impl Fn(&Finding) -> bool) {
        self.drafts.retain(|draft| keep(&draft.finding));
    }

    /// Takes over the findings about an inner text. `outward` moves a range to this text; `respell` rewrites a
    /// repair for it, or drops one that cannot be carried outward.
    pub fn absorb(
        &mut self,
        inner: Self,
        outward: &mut dyn FnMut(Span) -> Span,
        respell: &mut dyn FnMut(Vec<Splice>) -> Option<Vec<Splice>>,
    ) {
        for Draft { mut finding, fix } in inner.drafts {
            finding.places.iter_mut().for_each(|place| *place = outward(*place));
            finding.range = finding.places[0];
            let fix = fix.and_then(|fix| Some(Fix { splices: respell(fix.splices)?, ..fix }));
            let apart = self.has_room_apart(finding.code);
            match self.drafts.iter_mut().rfind(|draft| draft.is_like(finding.code, fix.as_ref())) {
                Some(draft) if !apart || draft.finding.message == finding.message => {
                    draft.finding.count += finding.count - finding.places.len();
                    finding.places.iter().for_each(|&place| draft.finding.add_place(place));
                    draft.finding.severity = draft.finding.severity.min(finding.severity);
                    draft.add_fix(fix);
                }
                _ => self.drafts.push(Draft { finding, fix }),
            }
        }
    }

    /// The findings about `text`, worst first.
    pub fn finish(self, text: &str) -> Vec<Finding> {
        let complete = |Draft { finding, fix }| {
            let repair = fix.filter(|fix: &Fix| fix.splices.len() <= limits::REPAIRED_PLACES).map(|fix| Repair {
                label: fix.label.to_owned(),
                link: Splice::apply_all(text, &fix.splices),
                guess: fix.guess,
            });
            Finding { repair, ..finding }
        };
        let mut findings: Vec<Finding> = self.drafts.into_iter().map(complete).collect();
        findings.sort_by_key(|finding| finding.severity);
        findings
    }
}
