//! Adds, removes and reorders pairs, leaving the others as they are spelled.

use super::{Action, parts};
use crate::link::template::last_placeholder;
use crate::link::{Pair, PairList, Parts, Piece};
use crate::report::Context;
use crate::{Span, Splice};

/// Puts the pair `typed` before the one at `index`, or at the end, with any delimiter that it needs.
pub(super) fn insert(text: &str, parts: &Parts, pair_list: PairList, index: usize, typed: &str) -> Splice {
    let separator = char::from(parts.separator());
    if let Some(next) = parts.pairs(text, pair_list).nth(index) {
        return Splice::insert(next.whole.start, format!("{typed}{separator}"));
    }
    // `{?page}` would start a second query, so it becomes `{&page}`.
    if let (PairList::Query, None, Some(gap)) = (pair_list, parts.query, last_placeholder(text, parts.path, "{?")) {
        return Splice::new(gap, format!("?{typed}{}", gap.of(text).replacen('?', "&", 1)));
    }
    let (at, delimiter) = match (parts.list(text, pair_list), pair_list, parts.fragment) {
        (Some(list), ..) if list.is_empty() || list.of(text).ends_with(separator) => (list.end, String::new()),
        (Some(list), ..) => (list.end, separator.to_string()),
        (None, PairList::Query, _) => {
            (parts.path.end, if parts.has_scheme(text, &["jdbc:sqlserver"]) { ";" } else { "?" }.to_owned())
        }
        (None, PairList::Fragment, Some(fragment)) => {
            (fragment.end, if fragment.is_empty() { "" } else { "?" }.to_owned())
        }
        (None, PairList::Fragment, None) => (parts.whole.end, "#".to_owned()),
    };
    // `{#part}` would start the fragment, so the query ends before it.
    let at = match last_placeholder(text, Span::new(parts.path.start, at), "{#") {
        Some(gap) if pair_list == PairList::Query => gap.start,
        _ => at,
    };
    Splice::insert(at, delimiter + typed)
}

/// Removes each pair that `unwanted` picks, with one separator. The last pair to go takes the `?` with it.
pub(super) fn remove(
    text: &str,
    parts: &Parts,
    pair_list: PairList,
    mut unwanted: impl FnMut(usize, Pair) -> bool,
) -> Vec<Splice> {
    let Some(list) = parts.list(text, pair_list) else { return Vec::new() };
    let mut any_kept = false;
    let mut splices = Vec::new();
    for (index, pair) in parts.pairs(text, pair_list).enumerate() {
        let Span { start, end } = pair.whole;
        if !unwanted(index, pair) {
            any_kept = true;
        } else if any_kept {
            splices.push(Splice::remove(Span::new(start - 1, end)));
        } else {
            splices.push(Splice::remove(Span::new(start, (end + 1).min(list.end))));
        }
    }
    if !any_kept && !splices.is_empty() {
        // With no pair before it, `{&page}` must start the query.
        if let (PairList::Query, Some(gap)) = (pair_list, last_placeholder(text, parts.query.unwrap_or_default(), "{&"))
        {
            let start = list.start - usize::from(list.start > parts.whole.start);
            return vec![Splice::new(Span::new(start, gap.end), gap.of(text).replacen('&', "?", 1))];
        }
        return vec![Splice::remove(Span::new(list.start - usize::from(list.start > parts.whole.start), list.end))];
    }
    splices
}

/// Swaps the pair at `index` with the next, if there are both.
pub(super) fn swap(text: &str, parts: &Parts, pair_list: PairList, index: usize) -> Option<Vec<Splice>> {
    let mut pairs = parts.pairs(text, pair_list).skip(index);
    let (first, second) = (pairs.next()?.whole, pairs.next()?.whole);
    Some(vec![Splice::new(first, second.of(text)), Splice::new(second, first.of(text))])
}

/// For the actions that name a parameter. `None` if the link has no room for a query.
pub(super) fn by_name(text: &str, action: &Action, context: &Context) -> Option<Vec<Splice>> {
    let parts = super::parts_of(text).filter(|parts| !parts.has_scheme(text, &["data", "javascript", "wifi"]))?;
    let (name, value) = match action {
        Action::Set(name, value) | Action::Add(name, value) => (name.as_str(), value.as_str()),
        Action::Remove(name) => (name.as_str(), ""),
        _ => return None,
    };
    let syntax = parts.pair_syntax(text, context.plus);
    let is_pattern = matches!(action, Action::Remove(_)) && name.contains('*');
    let is_named = |pair: &Pair| match syntax.text(pair.name.of(text)) {
        typed if is_pattern => crate::known::matches(name, &typed),
        typed => typed == name,
    };
    let first = parts.pairs(text, PairList::Query).find(is_named);
    let spell = |piece, typed: &str, plain| {
        parts::in_legacy_charset(text, &parts, piece, typed, plain, context)
            .unwrap_or_else(|| parts::with_placeholders(text, &parts, parts::encode(&parts, piece, plain)))
    };
    let value_piece = Piece::Value(PairList::Query, 0);
    Some(match (action, first) {
        (Action::Remove(_), _) => {
            let with_separator = |pair: Pair| Splice::remove(Span::new(pair.whole.start - 1, pair.whole.end));
            let in_path = parts.matrix_pairs(text).filter(is_named).map(with_separator);
            in_path.chain(remove(text, &parts, PairList::Query, |_, pair| is_named(&pair))).collect()
        }
        (Action::Set(..), Some(first)) => {
            let mut splices = remove(text, &parts, PairList::Query, |_, pair| pair != first && is_named(&pair));
            let spelled = spell(value_piece, first.value_or_empty().of(text), value);
            splices.insert(0, Splice::new(Span::new(first.name.end, first.whole.end), format!("={spelled}")));
            splices
        }
        _ => {
            let pair =
                format!("{}={}", spell(Piece::Name(PairList::Query, 0), "", name), spell(value_piece, "", value));
            vec![insert(text, &parts, PairList::Query, usize::MAX, &pair)]
        }
    })
}
