//! Credentials and signatures.

use crate::Span;
use crate::finding::{Code, Collector, kinds};
use crate::known::{Known, MASK, Role};
use crate::layers::time;
use crate::link::Parts;
use crate::text::quote;

kinds! {
    CREDENTIAL, "credential", Note, "contains a secret",
    "The link contains a password, token or key. Encoding hides nothing: use “Redact secrets” before you share it.";
    SIGNED_LINK, "signed-link", Note, "signed",
    "The link has a signature of its other parts. If you change a signed part, or only how it is encoded, the server \
     can refuse the link.";
    EXPIRED_LINK, "expired-link", Note, "expired",
    "A signed link works only until the time that is written in it. By this device's clock, that time has passed. The \
     time is signed too, so changing it does not help: ask for a new link.";
}

fn is_set(value: &str) -> bool {
    !value.is_empty() && value != MASK
}

fn is_signature(value: &str, known: Known) -> bool {
    is_set(value) && known.is(Role::Signature)
}

/// For a signed link that works until the Unix time `expiry`.
pub(crate) fn check_expiry(parts: &Parts, expiry: Option<i64>, now: Option<i64>, findings: &mut Collector) {
    if let Some(date) = expiry.filter(|&expiry| now > Some(expiry)).and_then(|expiry| time::date(expiry, None)) {
        findings.add(Code::EXPIRED_LINK, parts.query.unwrap_or_default(), None, || {
            format!("The link expired at {date}, so the server refuses it. Ask for a new link.")
        });
    }
}

/// Reports a pair that is a signature. True if it is one.
pub(crate) fn check_pair(place: Span, name: &str, value: &str, known: Known, findings: &mut Collector) -> bool {
    let is_signature = is_signature(value, known);
    if is_signature {
        findings.add(Code::SIGNED_LINK, place, None, || {
            format!(
                "The link is signed ({}): changing a signed part, or how it is encoded, breaks the signature.",
                quote(name)
            )
        });
    }
    is_signature
}
