//! A fingerprint of what a link means, so that many links can be told apart without comparing each pair.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::item::{Item, SplitLink};
use crate::link::{self, PairList, Parts, standard};
use crate::percent::Plus;

/// Equal for two links that [`super::compare`] calls identical or the same in meaning.
pub fn identity(text: &str) -> u128 {
    let mut hasher = DefaultHasher::new();
    match link::split(text) {
        Some(parts) => hash_link((text, &parts), &mut hasher),
        None => Item::text(text).hash_meaning(&mut hasher),
    }
    let first_half = hasher.finish();
    hasher.write_u64(first_half);
    u128::from(first_half) << u64::BITS | u128::from(hasher.finish())
}

fn hash_link((text, parts): SplitLink, hasher: &mut DefaultHasher) {
    let parsed = if parts.is_verbatim() { None } else { standard::parse_as(text, parts, None).and_then(Result::ok) };
    let requested = parsed.as_ref().map(|parsed| (parsed.href.as_str(), Parts::of_reference(&parsed.href)));
    let link @ (text, parts) = requested.as_ref().map_or((text, parts), |(href, parts)| (*href, parts));
    let login = [parts.user, parts.password].map(|range| Some(Item::read(range?.of(text), parts.syntax())));
    let route_end = parts.list(text, PairList::Fragment).map(|list| list.start);
    let route = parts.fragment.map(|fragment| Item::route(&text[fragment.start..route_end.unwrap_or(fragment.end)]));
    let main = [Item::scheme(link), Item::host(link), Item::port(link), Item::path(link), route];
    for item in main.iter().chain(&login) {
        item.is_some().hash(hasher);
        if let Some(item) = item {
            item.hash_meaning(hasher);
        }
    }
    hash_pairs(link, PairList::Query, hasher);
    hash_pairs(link, PairList::Fragment, hasher);
}

/// The order of the pairs counts only among those of one name.
fn hash_pairs((text, parts): SplitLink, pair_list: PairList, hasher: &mut DefaultHasher) {
    let syntax = parts.pair_syntax(text, Plus::Query);
    let pairs = parts.pairs_by_name(text, pair_list, syntax);
    pairs.len().hash(hasher);
    for (name, whole) in pairs {
        name.hash(hasher);
        Item::value(whole.of(text), syntax).hash_meaning(hasher);
    }
}
