//! What a wrapper hides, and what it gives away.

use crate::finding::{Code, Collector, kinds};
use crate::known::Wrapped;
use crate::link::Parts;
use crate::percent::unescape_text;
use crate::text::quote;

kinds! {
    RECIPIENT_ADDRESS, "recipient-address", Note, "names the recipient",
    "Outlook writes the address of the mail's recipient into the wrapped link. Sharing the link shares the \
     address.";
    OPAQUE_REDIRECT, "opaque-redirect", Note, "target unknown",
    "The link redirects, but only the service knows where to. Triplet makes no requests, so it cannot find out.";
}

/// Reports a target that cannot be known, and a recipient whom the wrapper names.
pub(crate) fn check(text: &str, parts: &Parts, wrapped: &Wrapped, findings: &mut Collector) {
    if wrapped.target.is_none() {
        findings.add(Code::OPAQUE_REDIRECT, parts.whole, None, || {
            format!("Only {} knows the target: it cannot be read from the link.", wrapped.by)
        });
    }
    if let Some(place) = wrapped.recipient(text, parts) {
        findings.add(Code::RECIPIENT_ADDRESS, place, None, || {
            let address = quote(&unescape_text(place.of(text), false));
            format!("The wrapper contains the recipient's address, {address}: share the target instead.")
        });
    }
}
