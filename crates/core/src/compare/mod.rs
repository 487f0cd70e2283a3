//! Compares two links, or two requests, part by part and parameter by parameter, through repeats and nested links.

mod align;
mod excerpt;
mod identity;
mod item;
mod json;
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
pub use report::{Comparison, Row, Side, Status, TooLong, Verdict};
use rows::Comparer;
use subject::{ComparedRequest, ComparedText};

use crate::{limits, link};

/// How `b` differs from `a`. Each may be a link, a request, a store's reply to a signed link, or any other text.
///
/// ```
/// use triplet_core::compare::{Verdict, compare};
/// let comparison = compare("https://example.com:443/?q=a+b", "https://example.com/?q=a%20b").unwrap();
/// assert_eq!(comparison.verdict, Verdict::SameMeaning);
/// ```
pub fn compare(a: &str, b: &str) -> Result<Comparison, TooLong> {
    if a.len().max(b.len()) > limits::LINK_BYTES {
        return Err(TooLong);
    }
    if let Some(comparison) = reply::compare([a, b]) {
        return Ok(comparison);
    }
    // A line break at an end comes from copying. A space may too, but it is kept, because it makes servers refuse.
    let [a, b] = [a, b].map(|text| ComparedText::of(text.trim_matches(['\r', '\n'])));
    Ok(compare_texts(&a, &b))
}

fn compare_texts(a: &ComparedText, b: &ComparedText) -> Comparison {
    // A request beside a bare link is compared by its address alone.
    let requests: Option<[&ComparedRequest; 2]> = a.request.as_ref().zip(b.request.as_ref()).map(Into::into);
    let (a, b) = (a.link.as_str(), b.link.as_str());
    let mut comparer = Comparer::new();
    if let Some(requests) = requests {
        comparer.methods(requests);
    }
    match link::split(a).zip(link::split(b)) {
        Some((parts_a, parts_b)) => {
            if requests.is_none()
                && let Some(comparison) = redirect::compare([(a, &parts_a), (b, &parts_b)])
            {
                return comparison;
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
    let verdict = if a == b && comparer.differences == 0 {
        Verdict::Identical
    } else if comparer.changes_meaning {
        Verdict::Different
    } else {
        Verdict::SameMeaning
    };
    let summary = if verdict == Verdict::Identical && requests.is_some() {
        "The two requests have the same method, address and values.".to_owned()
    } else {
        summary::summary(verdict, &comparer.rows)
    };
    comparer.finish(verdict, summary)
}

fn href(text: &str) -> Option<String> {
    link::standard::parse(text, None).ok().map(|parsed| parsed.href)
}
