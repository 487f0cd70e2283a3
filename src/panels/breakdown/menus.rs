//! The menu of changes, and the forms in which a link can be copied.

use leptos::prelude::*;
use triplet_core::edit::Action;
use triplet_core::export::{Format, Language};
use triplet_core::messages::Request;

use crate::state::{Bench, Outcomes, Takeaway};
use crate::widgets::{Button, Views, menu, menu_item, words};

pub struct Rewrite {
    pub action: Action,
    pub label: &'static str,
    pub hint: &'static str,
    pub outcomes: Outcomes,
}

impl Rewrite {
    pub const REPAIR: Self = Self {
        action: Action::Fix,
        label: "Repair",
        hint: "Fix the problems that are safe to fix",
        outcomes: Outcomes { done: "Repaired.", needless: "Nothing here is safe to fix automatically." },
    };
}

const REWRITES: [Rewrite; 7] = [
    Rewrite {
        action: Action::Clean,
        label: "Remove trackers",
        hint: "utm_source, fbclid and others",
        outcomes: Outcomes { done: "Trackers removed.", needless: "No tracker was found." },
    },
    Rewrite {
        action: Action::Unwrap,
        label: "Unwrap",
        hint: "Replace it with the address that it leads to",
        outcomes: Outcomes { done: "Unwrapped.", needless: "No link was unwrapped." },
    },
    Rewrite::REPAIR,
    Rewrite {
        action: Action::Normalise,
        label: "Normalise",
        hint: "Write it in the standard way (RFC 3986)",
        outcomes: Outcomes { done: "Normalised.", needless: "It is already written in the standard way." },
    },
    Rewrite {
        action: Action::Sort,
        label: "Sort parameters",
        hint: "By name",
        outcomes: Outcomes { done: "Sorted.", needless: "The parameters are already in order." },
    },
    Rewrite {
        action: Action::Readable,
        label: "Make readable",
        hint: "Show é for %C3%A9. The link still works",
        outcomes: Outcomes { done: "Made readable.", needless: "Nothing more can be decoded safely." },
    },
    Rewrite {
        action: Action::Defang,
        label: "Defang",
        hint: "hxxps://example[.]com, which cannot be clicked",
        outcomes: Outcomes { done: "Defanged.", needless: "There is nothing to defang." },
    },
];

/// Every change. `act` makes one.
pub fn change_items(bench: Bench, act: fn(Bench, Action, Outcomes)) -> Views {
    let redact = menu_item("Redact secrets", "Hide passwords and tokens, in all of the input", move || bench.redact());
    let item = |Rewrite { action, label, hint, outcomes }| {
        menu_item(label, hint, move || act(bench, action.clone(), outcomes))
    };
    [redact].into_iter().chain(REWRITES.map(item)).collect()
}

pub(super) fn changes(bench: Bench) -> AnyView {
    menu("Change", change_items(bench, Bench::act))
}

pub(super) fn copies(bench: Bench) -> Views {
    let export = |name: &'static str, format: Format| {
        menu_item(name, "", move || bench.copy_export(Request::Export(untrack(|| bench.subject()), format), name))
    };
    let mut formats = vec![
        words("menu-heading", "Copy the parameters as"),
        export("JSON", Format::Json),
        export("Markdown", Format::Markdown),
        export("CSV", Format::Csv),
        words("menu-heading", "Copy code that builds the link"),
    ];
    formats.extend(Language::EVERY.map(|language| export(language.name(), Format::Code(language))));
    let is_wanted_next = bench.takeaway() == Takeaway::Input && bench.answered.read().answer.is_lone_link();
    vec![menu("Export link", formats), Button::primary_if(is_wanted_next).view("Copy link", move || bench.copy_link())]
}
