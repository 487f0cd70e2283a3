//! A host's names: Punycode, Unicode, and the part that someone registered.

use serde::{Deserialize, Serialize};

use super::standard::Parsed;
use crate::Span;
use crate::text::{after_last, has, is_one_of};

/// Set aside for examples and private networks, so in no public list.
const PRIVATE_SUFFIXES: &[&str] = &["example", "test", "invalid", "local", "localhost", "internal", "lan", "corp"];

/// The names of a host that a parser has read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Host {
    /// As requested.
    pub ascii: String,
    pub unicode: String,
    /// The registrable domain: the end of `ascii` that decides who owns the host.
    pub domain: Option<String>,
}

fn last_labels(name: &str, count: usize) -> Span {
    let mut dots = name.bytes().enumerate().filter(|&(_, byte)| byte == b'.');
    Span::new(dots.nth_back(count - 1).map_or(0, |(dot, _)| dot + 1), name.len())
}

fn label_count(name: &str) -> usize {
    1 + name.bytes().filter(|&byte| byte == b'.').count()
}

impl Host {
    /// The registrable domain in another spelling of this host.
    pub fn domain_in(&self, spelling: &str) -> Option<Span> {
        Some(last_labels(spelling, label_count(self.domain.as_ref()?)))
    }

    pub(crate) fn of(parsed: &Parsed) -> Option<Self> {
        let mut host = Self::without_domain(parsed)?;
        // The list is in Unicode, and both forms have the same labels.
        if !parsed.is_ip
            && let Some(domain) = registrable_domain(&host.unicode)
        {
            let name = host.ascii.trim_end_matches('.');
            host.domain = Some(last_labels(name, label_count(&domain)).of(name).to_owned());
        }
        Some(host)
    }

    /// Spares the look-up in the Public Suffix List.
    pub(crate) fn without_domain(parsed: &Parsed) -> Option<Self> {
        let ascii = parsed.host.clone().filter(|host| !host.is_empty())?;
        let unicode = if has(&ascii, "xn--")
            && let (unicode, Ok(())) = idna::domain_to_unicode(&ascii)
        {
            unicode
        } else {
            ascii.clone()
        };
        Some(Self { ascii, unicode, domain: None })
    }
}

/// By the Public Suffix List.
pub(crate) fn registrable_domain(host: &str) -> Option<String> {
    structured_public_domains::registrable_domain(host)
}

/// Whether the last label of `host` is in the Public Suffix List, or is set aside for private use.
pub(crate) fn has_known_suffix(host: &str) -> bool {
    let label = after_last(host.trim_end_matches('.'), b'.');
    if is_one_of(label, PRIVATE_SUFFIXES) {
        return true;
    }
    let unicode = if label.starts_with("xn--") { idna::domain_to_unicode(label).0 } else { label.to_owned() };
    structured_public_domains::is_known_suffix(&format!("a.{unicode}"))
}
