//! Which charset a part of a link is in. The breakdown, edits and the table all ask here, so that they agree.

use crate::codec::Charset;
use crate::known::{Role, Setting};
use crate::link::{PairList, Parts, Syntax};
use crate::report::Context;

/// The legacy charset of one part: the user's, or else the one that the link names. `None` means UTF-8.
///
/// `is_utf8` says whether the part's bytes are valid UTF-8. `named` gives [`named_charset`], if that is needed.
pub(crate) fn legacy_charset(
    context: &Context,
    is_in_query: bool,
    is_utf8: bool,
    named: impl FnOnce() -> Option<Charset>,
) -> Option<Charset> {
    let chosen = chosen_charset(context, is_utf8);
    if chosen.is_none() && takes_named_charset(is_in_query, is_utf8) { named() } else { chosen }
}

/// The legacy charset that the user chose, unless the part is to be kept as UTF-8.
pub(super) fn chosen_charset(context: &Context, is_utf8: bool) -> Option<Charset> {
    let is_kept = context.keeps_utf8 && is_utf8;
    (!is_kept && context.charset.legacy().is_some()).then_some(context.charset)
}

/// Browsers write only the query in a page's charset, and the other parts in UTF-8.
pub(super) fn takes_named_charset(is_in_query: bool, is_utf8: bool) -> bool {
    is_in_query || !is_utf8
}

/// Whether `typed` decodes to valid UTF-8.
pub(crate) fn decodes_to_utf8(typed: &str) -> bool {
    str::from_utf8(&Syntax::Escaped.bytes(typed)).is_ok()
}

/// The legacy charset that a parameter such as `ie=gbk` names.
pub(crate) fn named_charset(text: &str, parts: &Parts) -> Option<Charset> {
    let setting = Setting::new(text, parts);
    let mut named = Vec::new();
    for pair in parts.pairs(text, PairList::Query) {
        if setting.look_up(pair.name.of(text), "").is(Role::Charset) {
            named.extend(Charset::named_by_link(pair.value_or_empty().of(text)));
        }
    }
    let legacy = named.iter().copied().find(|charset| charset.legacy().is_some())?;
    // A database link's `charset` is that of the connection, and a link that also names UTF-8 settles nothing.
    let is_doubtful = !parts.special || named.contains(&Charset::UTF_8);
    if is_doubtful && decodes_to_utf8(parts.whole.of(text)) {
        return None;
    }
    Some(legacy)
}
