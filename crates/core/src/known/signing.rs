//! What a link's signature covers, so that an action can leave that alone.

use super::{MASK, Role, Setting};
use crate::link::{Pair, PairList, Parts};
use crate::text::is_one_of;

/// These sign the parameters in an order of their own.
const CANONICAL: &[&str] = &["X-Amz-Signature", "X-Goog-Signature", "oauth_signature"];
/// Azure's signature and the old ones of S3 and Google cover only parameters of their own.
const OWN_PARAMETERS_ONLY: &[&str] = &["sv", "AWSAccessKeyId", "GoogleAccessId"];

/// How much of a query its signature covers.
pub(crate) struct Signing {
    /// The parameters that start before this offset may be signed.
    pub covers_to: usize,
    /// Moving a parameter would break the signature.
    pub covers_order: bool,
}

/// `None` unless the link has a signature among its own parameters.
pub(crate) fn signing(text: &str, parts: &Parts) -> Option<Signing> {
    let setting = Setting::new(text, parts);
    let names = || parts.pairs(text, PairList::Query).map(|pair| pair.name.of(text));
    let signature = [PairList::Query, PairList::Fragment]
        .into_iter()
        .flat_map(|list| parts.pairs(text, list))
        .find(|pair| is_signature(pair, text, parts, &setting))?;
    if names().any(|name| is_one_of(name, OWN_PARAMETERS_ONLY)) {
        return Some(Signing { covers_to: 0, covers_order: false });
    }
    let is_canonical = is_one_of(signature.name.of(text), CANONICAL);
    // A signer puts the signature last or sorts it in. Anything else after it was added later, and breaks the link.
    let is_sorted_in = is_canonical || names().is_sorted();
    let covers_to =
        if is_sorted_in { sorted_to(text, parts).max(signature.whole.start) } else { signature.whole.start };
    Some(Signing { covers_to, covers_order: !is_canonical })
}

/// A signature that is empty or masked has nothing left to break.
fn is_signature(pair: &Pair, text: &str, parts: &Parts, setting: &Setting) -> bool {
    let value = pair.value_or_empty().of(text);
    !value.is_empty()
        && value != MASK
        && setting.look_up(&parts.syntax().text(pair.name.of(text)), value).is(Role::Signature)
}

/// Where the query stops being in the order of its names.
fn sorted_to(text: &str, parts: &Parts) -> usize {
    let (mut last_name, mut end) = ("", 0);
    for pair in parts.pairs(text, PairList::Query) {
        if pair.name.of(text) < last_name {
            break;
        }
        (last_name, end) = (pair.name.of(text), pair.whole.end);
    }
    end
}
