//! The one kind of field in which the user's text is typed.

use leptos::prelude::*;

use super::{Property, element};

const FIXED: [(&str, &str); 9] = [
    ("rows", "1"),
    ("spellcheck", "false"),
    ("autocomplete", "off"),
    ("autocapitalize", "off"),
    ("autocorrect", "off"),
    ("writingsuggestions", "false"),
    ("data-gramm", "false"),
    ("translate", "no"),
    ("dir", "ltr"),
];

/// A text area for the user's text. Spell-checking, completion and translation can each upload or store it.
pub struct TextArea {
    pub id: String,
    pub name: String,
    pub placeholder: &'static str,
    /// `None` leaves the value alone, which keeps what was typed before the module arrived.
    pub value: Option<String>,
}

impl TextArea {
    pub fn view(self, on_input: impl Fn(web_sys::InputEvent) + 'static) -> AnyView {
        self.erased(Box::new(on_input))
    }

    fn erased(self, on_input: Box<dyn Fn(web_sys::InputEvent)>) -> AnyView {
        let mut area = element("textarea", "")
            .with("id", &self.id)
            .with("aria-label", &self.name)
            .with("placeholder", self.placeholder)
            .on("input", on_input);
        for (name, value) in FIXED {
            area = area.with(name, value);
        }
        match self.value {
            Some(value) => area.property("value", Property::Text(value)).control(),
            None => area.control(),
        }
    }
}
