//! An anchor whose words name another site than it leads to.

use crate::finding::{Code, Finding, kinds};
use crate::link::{self, Form, registrable_domain, standard};
use crate::text::{is_one_of, quote};
use crate::{Span, known};

kinds! {
    MISLEADING_LABEL, "misleading-label", Warning, "text shows another site",
    "The link's visible words show one site, and it leads to another. That is how phishing mail hides its target, but \
     a newsletter that counts clicks does the same. For a wrapper such as SafeLinks, the real target is checked.";
}

/// Also top-level domains, but in a label far more often the end of a file's name.
const FILE_EXTENSIONS: &[&str] = &["md", "rs", "py", "sh", "pl", "pm", "so", "cc", "ps", "zip", "mov", "java"];

/// The site that a link names or leads to: its registrable domain, or else its host.
fn site(text: &str) -> Option<String> {
    let host = standard::host(text, &link::split(text)?)?;
    Some(registrable_domain(&host).unwrap_or(host.into_owned()))
}

fn names_site(word: &str) -> bool {
    let Some(parts) = link::split(word).filter(|parts| parts.special) else { return false };
    let suffix = parts.host.unwrap_or_default().of(word).rsplit('.').next().unwrap_or_default();
    // Products are named so too, as `ASP.NET` is.
    let is_domain = suffix.bytes().all(|byte| byte.is_ascii_lowercase()) && !is_one_of(suffix, FILE_EXTENSIONS);
    parts.form == Form::Absolute || (parts.form == Form::AssumedScheme && is_domain && word.contains('.'))
}

/// A finding if `label`, the words of an anchor, names another site than the link `text` leads to.
pub(crate) fn check(text: &str, label: &str) -> Option<Finding> {
    let words = label.split_whitespace().map(|word| word.trim_matches(|mark| "()<>[]\"'.,;:!".contains(mark)));
    let named: Vec<String> = words.filter(|word| names_site(word)).filter_map(site).collect();
    let shown = named.first()?;
    let parts = link::split(text).filter(|parts| parts.special)?;
    let target = known::unwrap_all(text, &parts).map(|(_, target)| target);
    let real = site(target.as_deref().unwrap_or(text))?;
    // A label that spells out the wrapped link hides nothing.
    if named.contains(&real) || label.trim() == text.trim() {
        return None;
    }
    let message = format!("The label shows {}, but the link leads to {}.", quote(shown), quote(&real));
    Some(Finding::new(Code::MISLEADING_LABEL, parts.host.unwrap_or(Span::whole(text)), message))
}
