//! Credentials and signatures.

use crate::Span;
use crate::edit::MASK;
use crate::finding::{Code, Collector, kinds};
use crate::known::{Known, Role};
use crate::link::Parts;
use crate::text::quote;

kinds! {
    CREDENTIAL, "credential", Note, "holds a secret",
    "The link holds a password, token or key. Encoding hides nothing: use Redact before you share it.";
    SIGNED_LINK, "signed-link", Note, "signed",
    "The link carries a signature over its other parts. Changing a signed part, even only its spelling, can make the \
     server refuse it.";
}

fn is_set(value: &str) -> bool {
    !value.is_empty() && value != MASK
}

pub(crate) fn check_password(text: &str, parts: &Parts, findings: &mut Collector) {
    if let Some(password) = parts.password.filter(|password| is_set(password.of(text))) {
        findings.add(Code::CREDENTIAL, password, None, || {
            "The link holds a password: redact it before you share it.".to_owned()
        });
    }
}

/// True if the pair is a signature.
pub(crate) fn check_pair(place: Span, name: &str, value: &str, known: Known, findings: &mut Collector) -> bool {
    let is_signature = is_set(value) && known.is(Role::Signature);
    if is_signature {
        findings.add(Code::SIGNED_LINK, place, None, || {
            format!(
                "The link is signed ({}): changing a signed part, even its spelling, voids the signature.",
                quote(name)
            )
        });
    } else if is_set(value) && known.is(Role::Secret) {
        findings.add(Code::CREDENTIAL, place, None, || {
            format!("{} is a credential: redact it before you share the link.", quote(name))
        });
    }
    is_signature
}
