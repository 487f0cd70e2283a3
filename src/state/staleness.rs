//! Whether the worker's answer is about the present input, and what may be shown and done while it is not.

use triplet_core::finding::Code;

#[derive(Default)]
pub(super) struct Staleness {
    is_behind: bool,
    is_typing: bool,
    /// Set from a change to a list of parameters until its answer has come: the rows' places are not known meanwhile.
    is_rearranging: bool,
    /// The kinds of finding in the last answer, and those of them that showed before the typing began.
    found: Vec<Code>,
    settled: Vec<Code>,
}

impl Staleness {
    pub fn is_current(&self) -> bool {
        !self.is_behind
    }

    /// No key has been pressed for a moment, so the text is no longer half-typed.
    pub fn is_settled(&self) -> bool {
        !self.is_typing
    }

    pub fn is_rearranging(&self) -> bool {
        self.is_rearranging
    }

    /// A half-typed link is full of passing faults, so a new finding waits until the typing pauses.
    pub fn shows(&self, code: Code) -> bool {
        self.is_settled() || self.settled.contains(&code)
    }

    pub fn input_changed(&mut self, is_keystroke: bool) {
        (self.is_behind, self.is_typing) = (true, is_keystroke);
    }

    pub fn asked(&mut self) {
        self.is_behind = true;
    }

    pub fn answered(&mut self, found: Vec<Code>) {
        (self.is_behind, self.is_rearranging) = (false, false);
        self.settled.retain(|code| found.contains(code));
        self.found = found;
        if self.is_settled() {
            self.typing_paused();
        }
    }

    pub fn typing_paused(&mut self) {
        self.is_typing = false;
        self.settled = self.found.clone();
    }

    pub fn set_rearranging(&mut self, is_rearranging: bool) {
        self.is_rearranging = is_rearranging;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_stale_from_a_change_until_the_next_answer() {
        let mut staleness = Staleness::default();
        assert!(staleness.is_current());
        staleness.set_rearranging(true);
        staleness.input_changed(false);
        assert!(!staleness.is_current() && staleness.is_rearranging());
        staleness.answered(Vec::new());
        assert!(staleness.is_current() && !staleness.is_rearranging());
    }

    #[test]
    fn a_new_finding_waits_for_a_pause_and_an_old_one_stays() {
        let (old, new) = (Code::STRAY_PERCENT, Code::BAD_BYTES);
        let mut staleness = Staleness::default();
        staleness.answered(vec![old]);
        staleness.input_changed(true);
        staleness.answered(vec![old, new]);
        assert!(staleness.shows(old) && !staleness.shows(new));
        staleness.typing_paused();
        staleness.input_changed(true);
        assert!(staleness.shows(new));
        staleness.answered(vec![new]);
        staleness.answered(vec![old, new]);
        assert!(!staleness.shows(old), "one that went and came back is new");
    }
}
