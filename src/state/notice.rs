//! What came of something that the user did.

use leptos::prelude::*;
use triplet_core::codec::Charset;
use triplet_core::document::Kind;

use super::Bench;
use crate::browser;

const TOAST_MS: u64 = 2000;

/// It goes when the input next changes.
#[derive(Clone, Default)]
pub struct Notice {
    pub title: String,
    pub lines: Vec<String>,
    /// Counted, but not listed.
    pub more_lines: usize,
    pub text: Option<String>,
    pub is_failure: bool,
    pub offers: Vec<Offer>,
}

/// A way on from a notice.
#[derive(Clone, Copy)]
pub enum Offer {
    /// A reading that would settle a doubt.
    ReadAs(Kind),
    EditAs(Charset),
    OpenAgain,
}

impl Notice {
    pub fn saying(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn failure(title: impl Into<String>) -> Self {
        Self { is_failure: true, ..Self::saying(title) }
    }
}

impl Bench {
    pub fn tell(self, notice: Notice) {
        self.notice.set(Some(notice));
    }

    pub fn fail(self, title: impl Into<String>) {
        self.tell(Notice::failure(title));
        self.check_file();
    }

    /// Shows a few words for a moment.
    pub fn say(self, words: &'static str) {
        self.toast.set(words.to_owned());
        browser::after(TOAST_MS, move || {
            if *self.toast.read_untracked() == words {
                self.toast.set(String::new());
            }
        });
    }
}
