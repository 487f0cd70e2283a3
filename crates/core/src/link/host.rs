//! A host's names: Punycode, Unicode, and the part that someone registered.

use serde::{Deserialize, Serialize};

use super::standard::Parsed;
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

impl Host {
    pub(crate) fn of(parsed: &Parsed) -> Option<Self> {
        let ascii = parsed.host.clone().filter(|host| !host.is_empty())?;
        let unicode = match ascii.contains("xn--").then(|| idna::domain_to_unicode(&ascii)) {
            Some((unicode, Ok(()))) => unicode,
            _ => ascii.clone(),
        };
        let domain = if parsed.is_ip { None } else { registrable_domain(&ascii).map(str::to_owned) };
        Some(Self { ascii, unicode, domain })
    }
}

/// By the Public Suffix List.
pub(crate) fn registrable_domain(host: &str) -> Option<&str> {
    psl::domain_str(host)
}

pub(crate) fn has_known_suffix(host: &str) -> bool {
    let label = host.trim_end_matches('.').rsplit('.').next().unwrap_or_default();
    let is_listed =
        || psl::suffix(format!("a.{}", label.to_lowercase()).as_bytes()).is_some_and(|suffix| suffix.is_known());
    is_one_of(label, PRIVATE_SUFFIXES) || is_listed()
}
