//! Compares two links part by part and parameter by parameter, through repeats and nested links.

mod align;
mod marks;
mod report;
mod rows;

pub use report::{Comparison, Row, Side, Status, Verdict};
use rows::{Comparer, Item, Source};

use crate::limits;
use crate::link::{self, Syntax};
use crate::text::counted;

/// `None` if either text is past the limit on a link's length.
///
/// ```
/// use triplet_core::compare::{Verdict, compare};
/// let comparison = compare("https://example.com:443/?q=a+b", "https://example.com/?q=a%20b").unwrap();
/// assert_eq!(comparison.verdict, Verdict::SameMeaning);
/// ```
pub fn compare(a: &str, b: &str) -> Option<Comparison> {
    if a.len().max(b.len()) > limits::LINK_BYTES {
        return None;
    }
    // A line's end comes with copying. A space does too, but then so does the refusal that it causes.
    let [a, b] = [a, b].map(|text| text.trim_matches(['\r', '\n']));
    let mut comparer = Comparer::new();
    match link::split(a).zip(link::split(b)) {
        Some((parts_a, parts_b)) => {
            if let Some(comparison) = against_nested([(a, &parts_a), (b, &parts_b)]) {
                return Some(comparison);
            }
            comparer.links((a, &parts_a), (b, &parts_b));
        }
        None => comparer.row("text", false, [a, b].map(|text| Some(Item::read(text, Syntax::Escaped))), None),
    }
    if a != b && comparer.differences == 0 {
        // What differs lies between the parts: a space at an end, an empty query, a doubled `&`.
        comparer.row("link", false, [a, b].map(|text| Some(Item::meaning(text, ""))), None);
    }
    let verdict = match (a == b, comparer.changes_meaning) {
        (true, _) => Verdict::Identical,
        (false, false) => Verdict::SameMeaning,
        (false, true) => Verdict::Different,
    };
    Some(Comparison {
        verdict,
        summary: summary(verdict, &comparer),
        differences: comparer.differences,
        rows: comparer.rows,
    })
}

/// A registered address beside a sign-in request is compared with that request's `redirect_uri`.
fn against_nested(sources: [Source; 2]) -> Option<Comparison> {
    const NAME: &str = "redirect_uri";
    let nested = sources.map(|(text, parts)| parts.parameter(text, NAME));
    let ([Some(_), None] | [None, Some(_)]) = nested else { return None };
    let [host_a, host_b] = sources.map(|(text, parts)| parts.host.unwrap_or_default().of(text));
    if host_a.eq_ignore_ascii_case(host_b)
        || sources.iter().all(|(text, parts)| parts.parameter(text, "client_id").is_some())
    {
        return None;
    }
    let texts = [0, 1].map(|side| nested[side].as_deref().unwrap_or(sources[side].0));
    let mut comparer = Comparer::new();
    comparer.row(NAME, true, texts.map(|text| Some(Item::read(text, Syntax::Verbatim))), None);
    let [holder, other] = if nested[0].is_some() { ["A", "B"] } else { ["B", "A"] };
    let outcome = match comparer.rows.iter().skip(1).find(|row| row.status != Status::Same) {
        _ if texts[0] == texts[1] => format!("which is exactly {other}"),
        Some(row) => format!("which does not match {other}: {} is {}", row.subject(), row.status.label()),
        None => format!("which does not match {other}"),
    };
    let summary = format!("{holder} holds a `{NAME}`, {outcome}.");
    Some(Comparison {
        verdict: Verdict::Different,
        summary,
        differences: comparer.differences.max(1),
        rows: comparer.rows,
    })
}

fn summary(verdict: Verdict, comparer: &Comparer) -> String {
    let rows = &comparer.rows;
    let matters = |row: &Row| matches!(row.status, Status::Changed | Status::Added | Status::Removed);
    let first = rows.iter().position(|row| row.depth == 0 && matters(row));
    match (verdict, first) {
        (Verdict::Identical, _) => "The two are the same, byte for byte.".to_owned(),
        (Verdict::SameMeaning, _) => {
            "Only spelling or order differs. That is enough to break a signature or an exact match.".to_owned()
        }
        (Verdict::Different, None) => {
            "The values of a repeated name stand in another order, or differ past the listed rows.".to_owned()
        }
        (Verdict::Different, Some(first)) => {
            let inside =
                rows[first + 1..].iter().take_while(|row| row.depth > 0).find(|row| row.status != Status::Same);
            let inside = inside
                .map(|row| format!(": inside it, {} is {}", row.subject(), row.status.label()))
                .unwrap_or_default();
            let others = rows.iter().filter(|row| row.depth == 0 && row.status != Status::Same).count() - 1;
            let others = if others > 0 {
                format!(" There {} {}.", if others == 1 { "is" } else { "are" }, counted(others, "other difference"))
            } else {
                String::new()
            };
            format!("In B, {} is {}{inside}.{others}", rows[first].subject(), rows[first].status.label())
        }
    }
}
