//! Compares two links, or two requests, part by part and parameter by parameter, through repeats and nested links.

mod align;
mod excerpt;
mod identity;
mod item;
mod marks;
mod redirect;
mod reply;
mod report;
mod rows;
mod subject;
mod summary;

pub use identity::identity;
use item::Item;
pub use reply::is_signature_reply;
pub use report::{Comparison, Row, Side, Status, Verdict};
use rows::Comparer;
use subject::{Request, Subject};

use crate::{limits, link};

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
    if let Some(comparison) = reply::compare([a, b]) {
        return Some(comparison);
    }
    // A line's end comes with copying. A space does too, but then so does the refusal that it causes.
    let subjects = [a, b].map(|text| Subject::of(text.trim_matches(['\r', '\n'])));
    let [a, b] = subjects.each_ref().map(|subject| subject.link.as_str());
    // A request beside a bare link is compared by its address alone.
    let requests: Option<[&Request; 2]> =
        subjects[0].request.as_ref().zip(subjects[1].request.as_ref()).map(Into::into);
    let mut comparer = Comparer::new();
    if let Some(requests) = requests {
        comparer.methods(requests);
    }
    match link::split(a).zip(link::split(b)) {
        Some((parts_a, parts_b)) => {
            if requests.is_none()
                && let Some(comparison) = redirect::compare([(a, &parts_a), (b, &parts_b)])
            {
                return Some(comparison);
            }
            comparer.links((a, &parts_a), (b, &parts_b));
        }
        // A parser takes some texts that nobody would call a link, such as one with a tab in its scheme.
        None if href(a).is_some_and(|of_a| Some(of_a) == href(b)) => {
            comparer.row("text", false, [a, b].map(|text| Some(Item::meaning(text, ""))));
        }
        None => comparer.row("text", false, [a, b].map(|text| Some(Item::text(text)))),
    }
    if let Some(requests) = requests {
        comparer.values(requests);
    }
    let verdict = match (a == b && comparer.differences == 0, comparer.changes_meaning) {
        (true, _) => Verdict::Identical,
        (false, false) => Verdict::SameMeaning,
        (false, true) => Verdict::Different,
    };
    Some(Comparison {
        verdict,
        summary: summary::summary(verdict, &comparer.rows),
        differences: comparer.differences,
        rows: comparer.rows,
    })
}

fn href(text: &str) -> Option<String> {
    link::standard::parse(text, None).ok().map(|parsed| parsed.href)
}
