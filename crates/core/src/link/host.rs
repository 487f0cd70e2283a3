//! A host's names: Punycode, Unicode, and the part that someone registered.

use serde::{Deserialize, Serialize};

use super::standard::Parsed;
use crate::Span;
use crate::text::is_one_of;

/// Set aside for examples and private networks, so in no public list.
const PRIVATE_SUFFIXES: &[&str] = &["example", "test", "invalid", "local", "localhost", "internal", "lan", "corp"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Host {
    /// As requested.
    pub ascii: String,
    pub unicode: String,
    /// The registrable domain: the end of `ascii` that decides who owns the host.
    pub domain: Option<String>,
}

fn last_labels(name: &str, count: usize) -> Span {
    Span::new(name.rmatch_indices('.').nth(count - 1).map_or(0, |(dot, _)| dot + 1), name.len())
}

impl Host {
    /// The registrable domain in another spelling of this host.
    pub fn domain_in(&self, spelling: &str) -> Option<Span> {
        Some(last_labels(spelling, self.domain.as_ref()?.split('.').count()))
    }

    pub(crate) fn of(parsed: &Parsed) -> Option<Self> {
        let ascii = parsed.host.clone().filter(|host| !host.is_empty())?;
        let unicode = match ascii.contains("xn--").then(|| idna::domain_to_unicode(&ascii)) {
            Some((unicode, Ok(()))) => unicode,
            _ => ascii.clone(),
        };
        // The list is in Unicode, and both forms have the same labels.
        let labels =
            (!parsed.is_ip).then(|| registrable_domain(&unicode)).flatten().map(|domain| domain.split('.').count());
        let name = ascii.trim_end_matches('.');
        let domain = labels.map(|labels| last_labels(name, labels).of(name).to_owned());
        Some(Self { ascii, unicode, domain })
    }
}

/// By the Public Suffix List.
pub(crate) fn registrable_domain(host: &str) -> Option<String> {
    structured_public_domains::registrable_domain(host)
}

pub(crate) fn has_known_suffix(host: &str) -> bool {
    let label = host.trim_end_matches('.').rsplit('.').next().unwrap_or_default();
    let as_unicode = || if label.starts_with("xn--") { idna::domain_to_unicode(label).0 } else { label.to_owned() };
    let is_listed = || structured_public_domains::is_known_suffix(&format!("a.{}", as_unicode()));
    is_one_of(label, PRIVATE_SUFFIXES) || is_listed()
}
