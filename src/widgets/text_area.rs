//! The one kind of field in which the user's text is typed.

use leptos::prelude::*;
use wasm_bindgen::JsCast;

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
        let area = view! {
            <textarea
                id=self.id
                aria-label=self.name
                placeholder=self.placeholder
                rows="1"
                spellcheck="false"
                autocomplete="off"
                autocapitalize="off"
                translate="no"
                dir="ltr"
                on:input=move |event| on_input(event.unchecked_into())
            ></textarea>
        }
        .into_inner()
        .attr("autocorrect", "off")
        .attr("writingsuggestions", "false")
        .attr("data-gramm", "false");
        match self.value {
            Some(value) => area.prop("value", value).into_any(),
            None => area.into_any(),
        }
    }
}
