//! Finds passwords, tokens, cookies and keys, in links and in what stands beside them. Each secret comes with its mask,
//! so what is reported and what is masked cannot differ. Where it cannot look further, it masks.

mod echoes;
mod headers;
mod label;
mod link;
mod named;
mod schemes;
mod search;
mod shape;
mod text;
mod value;
mod words;

pub use echoes::Echoes;
pub use label::{Choices, Label, Sort};
pub(crate) use search::{Search, Secret};

use crate::Splice;
use crate::diagnosis::paste::Paste;
use crate::document::{Field, Holds, ReadingOptions, passages};
use crate::finding::{Code, Collector, Fix};
use crate::known::Team;
use crate::link::Parts;
use crate::report::Section;
use crate::view::View;

/// What stands for a password in text that is only shown.
const HIDDEN: &str = "******";

/// What to tell the user afterwards.
pub const fn redaction_caveat(masked_any: bool) -> &'static str {
    match masked_any {
        true => "Redacted. Check the result: a secret with an unusual name may still be there.",
        false => "No secret was recognised. Check before you share it: one with an unusual name may still be there.",
    }
}

/// Reports the secrets of one link, with their masks as the repair. `paste` and `parts` are those of the text as it is.
pub(crate) fn report_link(link: &str, paste: &Paste, parts: Option<&Parts>, team: &Team, findings: &mut Collector) {
    let choices = Choices::default().with_team(team);
    let mut search = Search::new(&choices);
    let masks = search.examined(link, paste, parts).unwrap_or_default();
    let Some(first) = search.secrets.first() else { return };
    for mask in search::merged(masks) {
        let message = || format!("The link contains {}: redact it before you share the link.", first.label.phrase());
        findings.add(Code::CREDENTIAL, mask.range, Some(Fix::guess("Mask it", [mask]).conclusive()), message);
    }
}

/// Splices that hide each password in `text`, at any depth.
pub fn password_masks(text: &str) -> Vec<Splice> {
    let choices = Choices::default();
    let mut search = Search::new(&choices).for_passwords(HIDDEN);
    if crate::link::split(text).is_some() && !text.trim().contains(['\r', '\n']) {
        return search::merged(search.pasted(text).unwrap_or_default());
    }
    let (_, passages) = passages(text.as_bytes(), ReadingOptions::default()).unwrap_or_default();
    let masks = passages
        .iter()
        .flat_map(|passage| Splice::all_shifted(passage.fields(&mut |field| search.field(field)), passage.offset));
    masks.collect()
}

/// `text` as it may be shown to someone who looks over a shoulder, or reads a build's log.
///
/// ```
/// let shown = triplet_core::secrets::without_passwords("postgres://app:hunter2@db/shop?token=a");
/// assert_eq!(shown, "postgres://app:******@db/shop?token=a");
/// ```
pub fn without_passwords(text: &str) -> String {
    Splice::apply_all(text, &password_masks(text))
}

/// [`without_passwords`] for a value of a request, as it is typed.
pub fn field_without_passwords(section: Section, name: &str, typed: &str) -> String {
    let (choices, view) = (Choices::default(), View::of(typed));
    let holds = if section == Section::Login { Holds::Login } else { Holds::value() };
    let masks = Search::new(&choices).for_passwords(HIDDEN).field(&Field { place: name, ..Field::new(&view, holds) });
    Splice::apply_all(typed, &masks)
}
