//! Templates: a placeholder is no fault, unless it was encoded before it was filled.

use super::CheckedField;
use crate::finding::{Code, Collector, Fix, kinds};
use crate::known::Role;
use crate::link::template::placeholders;
use crate::text::quote;
use crate::{Span, Splice};

kinds! {
    ENCODED_PLACEHOLDER, "encoded-placeholder", Warning, "encoded placeholder",
    "A placeholder such as `{{email}}` was percent-encoded, often by an editor, so the program that fills the template \
     no longer finds it. The receiver gets the placeholder's name instead of a value.";
}

pub(super) fn check_encoded(field: &CheckedField, decoded: &str, findings: &mut Collector) {
    if field.known.is(Role::Search) || field.bytes != decoded.as_bytes() {
        return;
    }
    let mut source = field.sources();
    for placeholder in placeholders(decoded) {
        let (place, plain) = (source(placeholder), placeholder.of(decoded));
        // Single braces also stand in code and in queries such as GraphQL's.
        let is_doubtful = plain.starts_with('{') && !plain.starts_with("{{");
        let is_whole = placeholder.len() == decoded.len();
        if place.len() == plain.len() || (is_doubtful && !is_whole) {
            continue;
        }
        let fix = Fix::guess("Restore the placeholder", [Splice::new(place, plain)]);
        let message = || format!("The placeholder {} is encoded, so nothing will fill it in.", quote(plain));
        // Amid other text it may be a template that is handed on, for the receiver to fill.
        findings.add(Code::ENCODED_PLACEHOLDER, place, Some(fix), message).soften_if(is_doubtful || !is_whole);
    }
}

/// Drops the findings that filling the link's `placeholders` would end.
pub(crate) fn excuse(placeholders: &[Span], findings: &mut Collector) {
    if placeholders.is_empty() {
        return;
    }
    findings.retain(|finding| {
        let is_about_form = [Code::INVALID_HOST, Code::INVALID_PORT, Code::UNUSUAL_HOST].contains(&finding.code);
        let is_excused = |place: &Span| {
            let next = placeholders.get(placeholders.partition_point(|gap| gap.end <= place.start));
            next.is_some_and(|gap| gap.contains(*place) || (is_about_form && gap.start < place.end))
        };
        finding.code == Code::ENCODED_PLACEHOLDER || !finding.places.iter().all(is_excused)
    });
}
