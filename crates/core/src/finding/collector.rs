//! Gathers findings, folding many of one kind into one with a count.

use super::{Code, Finding, Fix, Severity};
use crate::{Span, Splice, limits};

/// How many findings of one kind may stand apart before the rest are folded together.
const MOST_APART: usize = 3;

/// A finding whose repair is not yet made.
pub(crate) struct Draft {
    pub(super) finding: Finding,
    pub(super) fix: Option<Fix>,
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

    fn has_place(&self, place: Span) -> bool {
        let latest_first = self.finding.places.iter().rev();
        latest_first.take_while(|other| other.start >= place.start).any(|&other| other == place)
    }

    fn add_fix(&mut self, more: Option<Fix>) {
        if let (Some(fix), Some(more)) = (&mut self.fix, more)
            && fix.splices.len() <= limits::REPAIRED_PLACES
        {
            fix.splices.extend(more.splices);
        }
    }
}

/// The findings about one text, while it is being checked.
#[derive(Default)]
pub(crate) struct Collector {
    pub(super) drafts: Vec<Draft>,
}

impl Collector {
    /// Adds a place to the last finding of this kind and repair, or starts one. Only then is `message` called.
    pub fn add(&mut self, code: Code, place: Span, fix: Option<Fix>, message: impl FnOnce() -> String) -> &mut Draft {
        let like = self.last_like(code, fix.as_ref());
        let message = if like.is_none() { message() } else { String::new() };
        self.put(like, code, place, fix, message)
    }

    /// Like [`Self::add`], for a kind whose cases the user will want to repair one by one.
    pub fn add_apart(&mut self, code: Code, place: Span, fix: Option<Fix>, message: impl FnOnce() -> String) {
        let like = if self.has_room_apart(code) { None } else { self.last_like(code, fix.as_ref()) };
        let message = if like.is_none() { message() } else { String::new() };
        self.put(like, code, place, fix, message);
    }

    fn last_like(&self, code: Code, fix: Option<&Fix>) -> Option<usize> {
        self.drafts.iter().rposition(|draft| draft.is_like(code, fix))
    }

    /// Adds to the draft at `index`, or starts one. It is not generic, so that the checks share one copy of it.
    fn put(&mut self, index: Option<usize>, code: Code, place: Span, fix: Option<Fix>, message: String) -> &mut Draft {
        let Some(index) = index else {
            return self.drafts.push_mut(Draft { finding: Finding::new(code, place, message), fix });
        };
        let draft = &mut self.drafts[index];
        draft.finding.add_place(place);
        draft.add_fix(fix);
        draft
    }

    fn has_room_apart(&self, code: Code) -> bool {
        self.drafts.iter().filter(|draft| draft.finding.code == code).count() < MOST_APART
    }

    /// How many places the findings of this kind have in all.
    pub fn count(&self, code: Code) -> usize {
        self.drafts.iter().filter(|draft| draft.finding.code == code).map(|draft| draft.finding.count).sum()
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Finding) -> bool) {
        self.drafts.retain(|draft| keep(&draft.finding));
    }

    /// Whether a finding of this kind has this very place. Places are reported in the order of the text.
    pub fn has(&self, code: Code, place: Span) -> bool {
        self.drafts.iter().any(|draft| draft.finding.code == code && draft.has_place(place))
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
}
