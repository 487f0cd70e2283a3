//! One undo history for typing, edits, repairs and everything else that changes the input.

use super::Input;

const MOST_STEPS: usize = 200;

#[derive(Default)]
pub(super) struct History {
    pub past: Vec<Input>,
    pub future: Vec<Input>,
    /// Keystrokes in one field are one step, until something else happens or the typing pauses.
    pub typing_in: Option<String>,
    pub pause: Option<leptos::prelude::TimeoutHandle>,
}

impl History {
    pub fn record(&mut self, before: Input, typing_in: Option<&str>) {
        if typing_in.is_none() || typing_in != self.typing_in.as_deref() {
            if self.past.len() == MOST_STEPS {
                self.past.remove(0);
            }
            self.past.push(before);
        }
        self.future.clear();
        self.typing_in = typing_in.map(str::to_owned);
    }

    /// Swaps `present` for the state before it, or after it.
    pub fn travel(&mut self, present: Input, back: bool) -> Option<Input> {
        let (from, to) = if back { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        let reached = from.pop()?;
        to.push(present);
        self.typing_in = None;
        Some(reached)
    }
}
