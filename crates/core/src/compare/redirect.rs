//! Sets a registered address against the `redirect_uri` of a sign-in request.

use super::item::{Item, SplitLink};
use super::rows::Comparer;
use super::summary::main_cause;
use super::{Comparison, Verdict};
use crate::link::{self, Syntax};

const NAME: &str = "redirect_uri";
/// What only a request to sign in has beside its `redirect_uri`.
const SIGN_IN_NAMES: [&str; 4] = ["client_id", "response_type", "app_id", "appid"];

/// `None` unless one link is a sign-in request and the other an address.
pub(super) fn compare(links: [SplitLink; 2]) -> Option<Comparison> {
    let (holder, uri) = match links.map(|(text, parts)| parts.parameter(text, NAME)) {
        [Some(uri), None] => (0, uri),
        [None, Some(uri)] => (1, uri),
        _ => return None,
    };
    let (request, address) = (links[holder], links[1 - holder]);
    if uri != address.0 && !is_request_beside_address(request, address, &uri) {
        return None;
    }
    let mut texts = [address.0; 2];
    texts[holder] = &uri;
    let mut comparer = Comparer::new();
    comparer.row(NAME, true, texts.map(|text| Some(Item::read(text, Syntax::Verbatim))));

    let [holder, other] = if holder == 0 { ["A", "B"] } else { ["B", "A"] };
    // Providers match character for character, so even another spelling is refused.
    let (verdict, outcome) = match main_cause(&comparer.rows[1..]) {
        _ if uri == address.0 => (Verdict::Identical, format!("which is exactly {other}.")),
        Some(cause) => (Verdict::Different, format!("which does not match {other}: {}", cause.sentences())),
        None => (Verdict::Different, format!("which does not match {other}.")),
    };
    let summary = format!("{holder} has a `{NAME}`, {outcome}");
    Some(comparer.finish(verdict, summary))
}

fn is_request_beside_address(request: SplitLink, address: SplitLink, uri: &str) -> bool {
    if is_sign_in(address) {
        return false;
    }
    let is_same_server = server(request) == server(address);
    let leads_to_address = link::split(uri).is_some_and(|parts| server((uri, &parts)) == server(address));
    if leads_to_address && !is_same_server {
        return true;
    }
    // The same page with and without its parameters is an ordinary pair of links.
    let has_same_path = request.1.path.of(request.0) == address.1.path.of(address.0);
    is_sign_in(request) && !has_same_path
}

fn is_sign_in((text, parts): SplitLink) -> bool {
    SIGN_IN_NAMES.iter().any(|name| parts.parameter(text, name).is_some())
}

/// The host and the port.
fn server((text, parts): SplitLink) -> String {
    parts.authority.unwrap_or_default().of(text).to_ascii_lowercase()
}
