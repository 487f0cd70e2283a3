//! A text that holds one link or a list of them, and the changes that the page asks for.

use serde::{Deserialize, Serialize};

use super::{Batch, Changes};
use crate::diagnosis::paste::{holds_link, is_wrapped_link};
use crate::edit::{self, Action, Edit};
use crate::layers::json;
use crate::report::Context;
use crate::text::{lines, lossy};
use crate::{Span, Splice};

/// The text, and which of its links is meant where it is a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub text: String,
    pub nth_link: usize,
    pub context: Context,
}

impl Subject {
    fn is_list(&self) -> bool {
        let text = self.text.trim();
        text.contains(['\r', '\n']) && !is_wrapped_link(text) && !text.starts_with("data:")
    }

    /// The chosen link's range, and how many links there are.
    pub(super) fn locate(&self) -> (Span, usize) {
        if !self.is_list() {
            return (Span::whole(&self.text), 1);
        }
        let lines = lines::split(self.text.as_bytes()).map(|(line, _)| line);
        let links: Vec<Span> = lines.filter(|line| holds_link(line.of(&self.text))).collect();
        (links.get(self.nth_link).or(links.last()).copied().unwrap_or_default(), links.len())
    }

    pub fn link(&self) -> &str {
        self.locate().0.of(&self.text)
    }

    /// The whole text after an edit of the chosen link.
    pub fn edit(&self, edit: &Edit) -> Option<String> {
        let (range, _) = self.locate();
        Some(Splice::new(range, edit::apply(range.of(&self.text), edit, &self.context)?).apply(&self.text))
    }

    /// The whole text after an action on every line: a list with one secret left is not redacted.
    pub fn act(&self, action: Action) -> (String, Changes) {
        let mut batch = Batch::new(action, &self.context);
        let mut out = Vec::new();
        // In JSON, a value may stand on another line than its name.
        if self.is_list() && !(action == Action::Redact && json::is_container(&self.text)) {
            batch.push(self.text.as_bytes(), true, &mut out);
        } else {
            batch.act(self.text.as_bytes(), None, &mut out);
            if batch.changes.is_changed && self.text.trim().contains(['\r', '\n']) && is_wrapped_link(&self.text) {
                batch.changes.add("Took the lines for one wrapped link".to_owned(), None);
            }
        }
        (lossy(out), batch.changes)
    }
}
