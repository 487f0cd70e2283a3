//! What the user most likely came for, where that is no part of the result: a wrapper's target, or a token's claims.

use leptos::prelude::*;
use triplet_core::report::Redirect;
use triplet_core::text::quote;
use triplet_core::workbench::TokenClaims;

use super::breakdown::{clipped, copy_button, open_button, remark};
use crate::state::Bench;
use crate::widgets::{Views, block, drawn_on_one_line, inline, nothing, sentence, words};

/// The breakdown has the rest of longer claims.
const SHOWN_CLAIMS_BYTES: usize = 300;

/// Beside a table, it stands in the breakdown of the row's link instead.
pub fn lead(bench: Bench) -> AnyView {
    let answer = bench.answered.read().answer.clone();
    match (&answer.inspection.redirects[..], &answer.token) {
        _ if bench.expects_table() => nothing(),
        ([], Some(token)) => claims(token),
        (redirects, _) => destination(bench, redirects),
    }
}

pub(super) fn destination(bench: Bench, redirects: &[Redirect]) -> AnyView {
    let Some(last) = redirects.last() else { return nothing() };
    let chain: Vec<&str> =
        redirects.iter().map(|redirect| &**redirect.claimed_by.as_ref().unwrap_or(&redirect.by)).collect();
    let mut content = vec![inline("muted", drawn_on_one_line(&format!("through {}", chain.join(", then ")), &[]))];
    let Some(target) = redirects.iter().rev().find_map(|redirect| redirect.target.as_ref()) else {
        content.insert(0, words("", "Unknown. Only that service knows, and this page does not ask it."));
        return remark("remark destination", "Leads to", content, Vec::new());
    };
    content.insert(0, clipped(target));
    if last.target.is_none() {
        content.push(words("", "That link redirects again, and only its service knows where to."));
    }
    let buttons = vec![copy_button(bench, "Copy target", "", target), open_button(bench, "the target", target)];
    let Some(host) = redirects.iter().find_map(|redirect| redirect.claimed_by.as_ref()) else {
        return remark("remark destination", "Leads to", content, buttons);
    };
    content.push(sentence(&format!("The link goes to {} first, and that site can send you anywhere.", quote(host))));
    remark("remark destination claimed", "May lead to", content, buttons)
}

fn claims(token: &TokenClaims) -> AnyView {
    let shown = &token.claims[..token.claims.floor_char_boundary(SHOWN_CLAIMS_BYTES)];
    let mut text = drawn_on_one_line(shown, &[]);
    text.extend((shown.len() < token.claims.len()).then(|| words("muted", "…")));
    let mut facts: Views = Vec::new();
    if !token.name.is_empty() {
        facts.push(inline("", [words("", "In ")].into_iter().chain(drawn_on_one_line(&token.name, &[])).collect()));
    }
    facts.extend(token.facts.iter().map(|fact| words("", format!("{}: {}", fact.label, fact.value))));
    // On a wide screen, the breakdown of a token that stands alone is in sight already.
    let class = if token.name.is_empty() { "remark destination if-narrow" } else { "remark destination" };
    remark(class, "Token says", vec![inline("mono claims", text), block("muted facts", facts)], Vec::new())
}
