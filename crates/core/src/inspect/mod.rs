//! Puts it all together: a text in; its parts, layers and findings out.

mod charset;
mod examiner;
mod expiry;
mod facts;
mod nested;
mod pairs;
mod request;
pub(crate) mod signed;
mod unpack;

pub(crate) use charset::{decodes_to_utf8, legacy_charset, named_charset};
pub(crate) use nested::nested_link;
pub use request::inspect_found;

use crate::diagnosis::paste::{Paste, check_trailing_punctuation};
use crate::diagnosis::{excess, structure, template};
use crate::finding::{Code, Collector, Wants};
use crate::known::{self, Role, Setting, Wrapped};
use crate::link::{self, PairList, Parts, standard};
use crate::percent::sets;
use crate::report::{Context, Fact, Inspection, Layer, Link, Redirect, ServerReading, Step};
use crate::view::View;
use crate::{Span, limits, secrets, servers};
use examiner::Examiner;

/// Breaks `text` down. Where it holds no link, `link` is `None`.
///
/// ```
/// use triplet_core::inspect::inspect;
/// let inspection = inspect("example.com/?team=Red%2520Sox", &Default::default());
/// assert_eq!(inspection.href.as_deref(), Some("https://example.com/?team=Red%2520Sox"));
/// assert_eq!(inspection.findings[0].code.as_str(), "encoded-twice");
/// ```
pub fn inspect(text: &str, context: &Context) -> Inspection {
    let (mut inspection, findings) = examine(text, context);
    inspection.findings = findings.finish(text, context.wants, &|repaired| check(repaired, context));
    inspection
}

/// What the checks find in `text`, with the repairs not yet made.
pub(crate) fn check(text: &str, context: &Context) -> Collector {
    examine(text, &context.wanting(Wants::Codes)).1
}

/// [`inspect`], with the findings apart and their repairs not yet made.
fn examine(text: &str, context: &Context) -> (Inspection, Collector) {
    let mut findings = Collector::default();
    if text.len() > limits::LINK_BYTES {
        excess::report_too_long(&mut findings);
        return (Inspection::default(), findings);
    }
    let base = context.base.as_deref();
    let paste = Paste::examine(text);
    let typed_parts = split_in(text, context);
    let parsed = match &typed_parts {
        Some(_) if context.is_path => base.map(|_| standard::parse(&[standard::PATH_GUARD, text].concat(), base)),
        Some(parts) => standard::parse_as(text, parts, base),
        None => Some(standard::parse(text, None)),
    };
    let mut inspection = Inspection::default();
    if let Some(Ok(standard::Parsed { href, .. })) = &parsed
        && context.wants_everything()
    {
        inspection.tidied = typed_parts.as_ref().map(|parts| link::tidied(text, parts, href)).unwrap_or_default();
        inspection.href = Some(href.clone());
    }

    let pasted = View::of(text);
    let cleaned = paste.hides_link().then(|| paste.cleaned(&pasted));
    let cleaned = cleaned.and_then(|cleaned| Some((split_with_base(cleaned.text(), base)?, cleaned)));
    if let Some((parts, cleaned)) = cleaned {
        paste.report(&mut findings);
        let mut inner = Collector::default();
        let parsed = standard::parse_as(cleaned.text(), &parts, base);
        describe(cleaned.text(), &parts, parsed, context, &mut inspection, &mut inner);
        describe_template(cleaned.text(), &parts, &mut inspection, &mut inner);
        findings.absorb(inner, &mut |range| cleaned.source(range), &mut |splices| Some(cleaned.lift(splices)));
        inspection.cleaned = Some(cleaned.text().to_owned());
    } else if let Some(parts) = typed_parts {
        describe(text, &parts, parsed, context, &mut inspection, &mut findings);
        report_paste(&paste, &mut findings);
        describe_template(text, &parts, &mut inspection, &mut findings);
    }
    if inspection.link.is_some() && context.wants_everything() {
        signed::add_texts(&mut inspection);
        // Redact knows of no base, and what is reported must be what it masks.
        let parts = if base.is_some() || context.is_path { link::split(text) } else { typed_parts };
        secrets::report_link(text, &paste, parts.as_ref(), &context.team, &mut findings);
    }
    (inspection, findings)
}

/// The layer of a text that is one packed value and no link, if it takes a step to get at.
pub fn bare_layer(text: &str, context: &Context) -> Option<Layer> {
    let opened = Examiner::new(context).open(text, &Step::Given, "", Default::default(), &mut Collector::default());
    opened.filter(|layer| !layer.guess && layer.step != Step::Given)
}

/// The parts of `text`, as `context` says to read it.
pub(crate) fn split_in(text: &str, context: &Context) -> Option<Parts> {
    if context.is_path { Some(Parts::of_path(text)) } else { split_with_base(text, context.base.as_deref()) }
}

/// With a base, any one word is a reference.
#[inline]
pub(crate) fn split_with_base(text: &str, base: Option<&str>) -> Option<Parts> {
    if base.is_none() || text.split_whitespace().count() != 1 {
        return link::split(text);
    }
    link::split(text).or_else(|| Some(Parts::of_reference(text)))
}

/// Adds the damage, and drops the findings that are only its symptoms.
fn report_paste(paste: &Paste, findings: &mut Collector) {
    if !paste.is_clean() {
        findings
            .retain(|finding| !matches!(finding.code, Code::SEMICOLON | Code::BACKSLASH | Code::FRAGMENT_PARAMETERS));
        paste.report(findings);
    }
}

/// What the URL Standard's parser makes of a link. `None` if it was not asked, as for a path without a base.
type Parse = Option<Result<standard::Parsed, standard::ParseError>>;

/// Fills in `inspection` for the outermost link.
fn describe(
    text: &str,
    parts: &Parts,
    mut parsed: Parse,
    context: &Context,
    inspection: &mut Inspection,
    findings: &mut Collector,
) {
    let base = context.base.as_deref();
    if base.is_some_and(|base| structure::check_base(text, parts, base, findings)) {
        parsed = None;
    }
    structure::check_form(text, parts, base.is_some(), findings);
    let mut examiner = Examiner::new(context);
    let link = examiner.link(text, parts, parsed, findings);
    if !nested::ends_in_rison(&link) {
        check_trailing_punctuation(text, parts, ends_in_prose(text, parts, &link), findings);
    }

    if examiner.has_wrapper && context.wants_everything() {
        inspection.redirects = redirects(text, parts);
    }
    if parts.special && context.wants_everything() {
        inspection.servers = server_readings(text, parts, &link);
    }
    inspection.link = Some(link);
}

/// Whether the link ends in a mark of a search's free text, which may be a sentence of its own.
fn ends_in_prose(text: &str, parts: &Parts, link: &Link) -> bool {
    if text.ends_with(char::is_alphanumeric) || parts.fragment.is_some() {
        return false;
    }
    link.parameters
        .last()
        .is_some_and(|last| Setting::new(text, parts).look_up(&last.name.decoded, "").is(Role::Search))
}

/// How each language reads the query, if they disagree.
fn server_readings(text: &str, parts: &Parts, link: &Link) -> Vec<ServerReading> {
    let Some(query) = parts.list(text, PairList::Query).map(|query| query.of(text)) else { return Vec::new() };
    if !servers::may_differ(query, &link.parameters) {
        return Vec::new();
    }
    // What is sent is the escaped form.
    servers::differing_readings(&sets::escape(query, sets::QUERY))
}

/// Lists the link's placeholders, and takes back what was found wrong with them.
fn describe_template(text: &str, parts: &Parts, inspection: &mut Inspection, findings: &mut Collector) {
    const MOST_LISTED: usize = 100;
    let placeholders = parts.placeholders(text);
    template::excuse(&placeholders, findings);
    let Some(link) = &mut inspection.link else { return };
    let is_within = |part: Option<Span>, placeholder: Span| part.is_some_and(|part| part.contains(placeholder));
    for placeholder in placeholders.into_iter().take(MOST_LISTED) {
        // How servers read a query depends on what is filled in.
        if is_within(parts.query, placeholder) {
            inspection.servers.clear();
        }
        if parts.host.is_some_and(|host| (host.start..=host.end).contains(&placeholder.start)) {
            // A parser would put its name in lower case, or take its brace for part of the host.
            link.host_names = None;
        }
        let fact = Fact::new("Placeholder", placeholder.of(text));
        // A real password may have braces too.
        if !is_within(parts.password, placeholder) && !link.facts.contains(&fact) {
            link.facts.push(fact);
        }
    }
}

fn redirects(text: &str, parts: &Parts) -> Vec<Redirect> {
    known::wrappers(text, parts)
        .map(|Wrapped { by, target, claimed_by, .. }| Redirect { by: by.to_owned(), target, claimed_by })
        .collect()
}
