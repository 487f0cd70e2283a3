//! What makes a curl command send something else than it seems to.

use crate::finding::{Code, Collector, Fix, kinds};
use crate::percent::sets;
use crate::{Span, Splice, link};

kinds! {
    CURL_GLOB, "curl-glob", Warning, "curl reads a pattern",
    "curl reads `[…]` and `{…}` in an address as a pattern for several addresses. It then refuses the command or sends \
     other requests than you meant. Add `-g`, or write the brackets as escapes.";
    CURL_SPACE, "curl-space", Error, "curl refuses a space",
    "A browser encodes a space in an address, but curl refuses the address and sends nothing. Write the space as `%20`. \
     With `-G`, give the value to `--data-urlencode`, which encodes it.";
    UNQUOTED_AMPERSAND, "unquoted-ampersand", Error, "& outside quotes",
    "A shell ends a command at an `&` that is not in quotes, and runs it in the background. curl gets only the text \
     before the `&`. Put the argument in single quotes.";
}

/// Reports each bracket of `address` that curl reads as a pattern.
pub(crate) fn report_glob(address: &str, findings: &mut Collector) {
    let host = link::split(address).and_then(|parts| parts.host).unwrap_or_default();
    // A variable's braces are blamed only if there are no others.
    let has_others = link::curl_patterns(address, true).next().is_some();
    for at in link::curl_patterns(address, has_others) {
        let place = Span::sized(at, 1);
        let escaped = Splice::new(place, sets::escape(place.of(address), sets::EVERYTHING));
        // A host takes no escapes.
        let fix = (!host.contains(place)).then(|| Fix::guess("Escape the brackets", [escaped]).conclusive());
        findings.add(Code::CURL_GLOB, place, fix, || {
            "curl reads these brackets as a pattern, so it fails or sends something else. Add `-g`.".to_owned()
        });
    }
}

/// Reports each space or tab of `address`, and any in the query that is `added` to it.
pub(crate) fn report_space(address: &str, added: &str, findings: &mut Collector) {
    let mut report = |place, fix| {
        findings.add(Code::CURL_SPACE, place, fix, || {
            "curl refuses an address with a space. Write it as `%20`.".to_owned()
        });
    };
    for (at, byte) in address.bytes().enumerate() {
        if matches!(byte, b' ' | b'\t') {
            let place = Span::sized(at, 1);
            let escaped = Splice::new(place, sets::escape(place.of(address), sets::EVERYTHING));
            report(place, Some(Fix::guess("Encode the spaces", [escaped]).conclusive()));
        }
    }
    if added.contains([' ', '\t']) && !address.contains([' ', '\t']) {
        report(Span::whole(address), None);
    }
}

/// For a command that has an `&` outside quotes.
pub(crate) fn report_ampersand(address: &str, findings: &mut Collector) {
    let place = address.find('&').map_or(Span::whole(address), |at| Span::sized(at, 1));
    findings.add(Code::UNQUOTED_AMPERSAND, place, None, || {
        "The shell ends the command at an `&` outside quotes, so curl never sees the rest. Put the argument in quotes.".to_owned()
    });
}
