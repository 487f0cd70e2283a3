//! One undo history for typing, edits, repairs and everything else that changes the input.

const MOST_STEPS: usize = 200;
/// Past this, the oldest steps are forgotten. The last one is kept whatever its size.
const MOST_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Travel {
    Back,
    Forward,
}

pub(super) trait Weighed {
    /// The memory that is freed when this is dropped.
    fn own_bytes(&self) -> usize;
}

#[derive(Default)]
pub(super) struct History<T> {
    past: Vec<T>,
    future: Vec<T>,
    /// Keystrokes in one field are one step, until something else happens or the typing pauses.
    typing_in: Option<String>,
}

impl<T: Weighed> History<T> {
    /// `typing_in` is the id of the field whose keystroke has changed `before`.
    pub fn record(&mut self, before: T, typing_in: Option<&str>) {
        if typing_in.is_none() || typing_in != self.typing_in() {
            self.past.push(before);
            while self.is_too_long() {
                self.past.remove(0);
            }
        }
        self.future.clear();
        self.typing_in = typing_in.map(str::to_owned);
    }

    fn is_too_long(&self) -> bool {
        let bytes = self.past.iter().map(T::own_bytes).fold(0, usize::saturating_add);
        self.past.len() > MOST_STEPS || (self.past.len() > 1 && bytes > MOST_BYTES)
    }

    pub fn typing_in(&self) -> Option<&str> {
        self.typing_in.as_deref()
    }

    /// Makes the next keystroke a step of its own.
    pub fn end_typing(&mut self) {
        self.typing_in = None;
    }

    pub fn can_travel(&self, travel: Travel) -> bool {
        match travel {
            Travel::Back => !self.past.is_empty(),
            Travel::Forward => !self.future.is_empty(),
        }
    }

    /// Swaps `present` for the state before it, or after it.
    pub fn travel(&mut self, present: T, travel: Travel) -> Option<T> {
        let (from, to) = match travel {
            Travel::Back => (&mut self.past, &mut self.future),
            Travel::Forward => (&mut self.future, &mut self.past),
        };
        let reached = from.pop()?;
        to.push(present);
        self.end_typing();
        Some(reached)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Weighed for usize {
        fn own_bytes(&self) -> usize {
            *self
        }
    }

    #[test]
    fn keystrokes_in_one_field_are_one_step() {
        let mut history = History::default();
        for (before, field) in [(1, Some("a")), (2, Some("a")), (3, Some("b")), (4, None), (5, None), (6, Some("b"))] {
            history.record(before, field);
        }
        history.end_typing();
        history.record(7, Some("b"));
        assert_eq!(history.past, [1, 3, 4, 5, 6, 7]);
    }

    #[test]
    fn a_change_after_undo_ends_the_way_forward() {
        let mut history = History::default();
        history.record(1, None);
        assert_eq!(history.travel(2, Travel::Back), Some(1));
        assert_eq!(history.travel(1, Travel::Back), None);
        assert_eq!(history.travel(1, Travel::Forward), Some(2));
        history.travel(2, Travel::Back);
        history.record(1, None);
        assert!(history.can_travel(Travel::Back) && !history.can_travel(Travel::Forward));
    }

    #[test]
    fn it_is_bounded_by_steps_and_by_size_but_keeps_the_last_step() {
        let mut history = History::default();
        (0..1000).for_each(|_| history.record(1, None));
        assert_eq!(history.past.len(), 200);
        (0..30).for_each(|_| history.record(5 << 20, None));
        assert_eq!(history.past, [5 << 20; 6]);
        history.record(1 << 30, None);
        assert_eq!(history.past, [1 << 30]);
    }
}
