//! The texts that a signature was made from, rebuilt as its receiver does. No key is needed for that.

mod oauth;
pub(crate) mod v4;

use crate::link::{Syntax, standard};
use crate::percent::sets;
use crate::report::{Fact, Inspection, Link, RequestField, Section};

const ASSUMED_METHOD: &str = "GET";

/// Sets `signed_texts` from the link, and from its request if it has one.
pub(super) fn add_texts(inspection: &mut Inspection) {
    let Some(link) = &inspection.link else { return };
    if !link.signed && link.request.is_none() {
        return;
    }
    let Some(sent) = Sent::of(inspection) else { return };
    let assumption = if sent.method.is_some() { String::new() } else { format!(", if sent as {ASSUMED_METHOD}") };
    let Some(signed) = v4::Signed::of(&sent) else {
        let label = format!("Base string{assumption}");
        inspection.signed_texts = Vec::from_iter(oauth::base_string(&sent).map(|text| Fact::new(&label, text)));
        return;
    };
    let mut texts = Vec::from(v4_texts(&signed, &assumption));
    if let Some(other) = signed.by_whole_pairs(&sent) {
        texts.extend(v4_texts(&other, &format!(" in the order of Google's Python client{assumption}")));
    }
    inspection.signed_texts = texts;
}

fn v4_texts(signed: &v4::Signed, condition: &str) -> [Fact; 2] {
    [
        Fact::new(&format!("Canonical request{condition}"), signed.canonical_request()),
        Fact::new(&format!("String to sign{condition}"), signed.string_to_sign()),
    ]
}

/// Gives `masked` the `texts` from before its passwords were masked, unless one of those was signed. The texts of the
/// masked link would not do, as nobody signed them.
pub(super) fn keep_if_unmasked(masked: &mut Inspection, mut texts: Vec<Fact>) {
    masked.signed_texts.clear();
    if texts.is_empty() {
        return;
    }
    add_texts(masked);
    if masked.signed_texts != texts {
        texts.iter_mut().for_each(|text| text.value = "(depends on a password; --json has it)".to_owned());
    }
    masked.signed_texts = texts;
}

/// What reaches the server, as far as it is known.
pub(crate) struct Sent<'a> {
    pub method: Option<&'a str>,
    scheme: String,
    /// With its port, unless that is the scheme's own.
    host: String,
    pub path: String,
    pub query: String,
    /// Headers beside those of the link's request, as name and value.
    pub more_headers: Vec<(&'a str, &'a str)>,
    fields: &'a [RequestField],
}

impl<'a> Sent<'a> {
    /// `None` if the link has no host.
    pub fn of(inspection: &'a Inspection) -> Option<Self> {
        let link: &Link = inspection.link.as_ref()?;
        let href = match &inspection.cleaned {
            Some(cleaned) => &standard::parse(cleaned, None).ok()?.href,
            None => inspection.href.as_ref()?,
        };
        let parts = crate::link::Parts::of_reference(href);
        let host = parts.host?;
        let request = link.request.as_deref();
        let method = request.map(|request| request.method.as_str());
        // A parser resolves dots, but to a store they are part of an object's name.
        let path =
            if link.host.is_some() && !link.path.typed.is_empty() { &link.path.typed } else { parts.path.of(href) };
        Some(Self {
            method: method.filter(|method| !method.is_empty()),
            scheme: parts.scheme_name(href).to_owned(),
            host: href[host.start..parts.port.unwrap_or(host).end].to_owned(),
            path: sets::escape(path, sets::PATH),
            query: parts.query.unwrap_or_default().of(href).to_owned(),
            more_headers: Vec::new(),
            fields: request.map_or(&[], |request| &request.fields),
        })
    }

    fn method(&self) -> &str {
        self.method.unwrap_or(ASSUMED_METHOD)
    }

    /// The query's names and values, as typed.
    fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.query.split('&').filter(|pair| !pair.is_empty()).map(|pair| pair.split_once('=').unwrap_or((pair, "")))
    }

    fn parameter(&self, name: &str) -> Option<String> {
        let (_, value) = self.pairs().find(|(other, _)| other.eq_ignore_ascii_case(name))?;
        Some(Syntax::Form.text(value).into_owned())
    }

    fn section(&self, section: Section) -> impl Iterator<Item = &RequestField> {
        self.fields.iter().filter(move |field| field.section == section)
    }

    /// A header's values with commas between, each with single spaces.
    fn header(&self, name: &str) -> Option<String> {
        let own = self.section(Section::Header).map(|field| (field.name.as_str(), field.value.typed.as_str()));
        let values: Vec<String> = own
            .chain(self.more_headers.iter().copied())
            .filter(|(other, _)| other.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        (!values.is_empty()).then(|| values.join(","))
    }
}

/// The one spelling that all these schemes sign: everything escaped but RFC 3986's unreserved characters.
fn strict(typed: &str, syntax: Syntax) -> String {
    sets::escape(syntax.bytes(typed), sets::NOT_UNRESERVED)
}

/// Sorts by name, then by value. Sorting whole pairs would put `a-b=` before `a=`.
fn sorted_query(mut pairs: Vec<(String, String)>) -> String {
    crate::order::sort_by(&mut pairs, Ord::cmp);
    pairs.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("&")
}

/// One `name=value` of a query, as it is signed.
pub(crate) fn canonical_pair(typed: &str) -> String {
    let (name, value) = typed.split_once('=').unwrap_or((typed, ""));
    format!("{}={}", strict(name, Syntax::Form), strict(value, Syntax::Form))
}
