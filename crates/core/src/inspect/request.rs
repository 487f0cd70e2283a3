//! A link as its document has it: for a request, with its method, headers, cookies and body.

use super::inspect;
use super::reader::{Reader, Source};
use crate::diagnosis::{Place, command, label};
use crate::document::{Found, Head, Message, Trap, Value};
use crate::finding::{Code, Collector, worst_first};
use crate::known::{self, matches};
use crate::link::{Form, Parts, Syntax};
use crate::report::{Context, Inspection, Link, Part, Request, RequestField, Section};
use crate::{Span, limits, secrets};

const ORDINARY_HEADERS: &[&str] = &[
    "accept*",
    "sec-*",
    ":*",
    "user-agent",
    "connection",
    "cache-control",
    "pragma",
    "priority",
    "te",
    "dnt",
    "host",
    "content-length",
    "upgrade-insecure-requests",
    "date",
    "server",
    "vary",
];

/// [`inspect`] for a link in a document.
pub fn inspect_found(found: &Found, context: &Context) -> Inspection {
    let Some(message) = found.field.message else {
        let context = &Context { is_path: found.is_path_like_host(), ..context.clone() };
        let mut inspection = inspect(found.text(), context);
        // A document's paths are relative by nature.
        inspection.findings.retain(|finding| finding.code != Code::NEEDS_BASE || found.is_bare());
        if let Some(finding) = label::check(found.text(), found.field.label) {
            inspection.findings.push(finding);
            worst_first(&mut inspection.findings, |finding| finding.severity);
        }
        return inspection;
    };
    let head = message.head();
    let context = &Context { base: context.base.clone().or(head.base.clone()), ..context.clone() };
    let mut inspection = inspect(found.text(), context);
    inspection.findings.retain(|finding| ![Code::NEEDS_BASE, Code::ASSUMED_SCHEME].contains(&finding.code));
    if let Some(href) = &mut inspection.href {
        as_sent(href, inspection.link.as_ref(), &head);
    }
    let mut traps = Collector::default();
    for trap in &head.traps {
        match trap {
            Trap::Glob => command::report_glob(found.text(), &mut traps),
            Trap::UnquotedAmpersand => command::report_ampersand(found.text(), &mut traps),
        }
    }
    inspection.findings.extend(traps.finish(found.text(), &|_| Collector::default()));
    worst_first(&mut inspection.findings, |finding| finding.severity);
    let request =
        Request { fields: fields(message, context), method: head.method, status: head.status, redirect: head.redirect };
    inspection.link.get_or_insert_with(|| Link { form: Form::Query, ..Link::default() }).request =
        Some(Box::new(request));
    inspection
}

/// curl takes a missing scheme for http.
fn as_sent(href: &mut String, link: Option<&Link>, head: &Head) {
    if link.is_some_and(|link| link.form == Form::AssumedScheme) && head.base.is_none() {
        *href = href.replacen("https:", "http:", 1);
    }
    *href = crate::link::with_added_query(href, &head.added_query);
}

fn fields(message: &dyn Message, context: &Context) -> Vec<RequestField> {
    let mut reader = Reader::new(context);
    let mut fields = Vec::new();
    message.values(&mut |value| {
        if fields.len() < limits::ROWS {
            let (part, findings) = examine(&mut reader, value, value.view.text());
            let findings =
                findings.finish(value.view.text(), &|repaired| examine(&mut Reader::new(context), value, repaired).1);
            let is_ordinary =
                value.section == Section::Header && ORDINARY_HEADERS.iter().any(|name| matches(name, value.name));
            fields.push(RequestField {
                section: value.section,
                name: value.name.to_owned(),
                value: part,
                is_ordinary,
                findings,
            });
        }
    });
    fields
}

fn examine(reader: &mut Reader, value: &Value, typed: &str) -> (Part, Collector) {
    let (mut findings, parts) = (Collector::default(), Parts::default());
    let (source, known) = (Source::of_value(typed, &parts), known::look_up(value.name, typed));
    let part = reader.field(&source, Span::whole(typed), value.syntax, Place::Value(value.name), known, &mut findings);
    // Nothing says that a cookie is percent-encoded, so a `%` in one is no fault.
    if value.syntax == Syntax::Escaped {
        findings.retain(|finding| {
            ![Code::STRAY_PERCENT, Code::PERCENT_U, Code::ACCIDENTAL_ESCAPE, Code::BAD_BYTES].contains(&finding.code)
        });
    }
    (part, findings)
}

impl Inspection {
    /// This inspection of `found`, made anew if that is needed to show no password at any depth.
    pub fn without_passwords(mut self, found: &Found, context: &Context) -> Self {
        let mut request = self.link.as_mut().and_then(|link| link.request.take());
        let hidden = secrets::without_passwords(found.text());
        if hidden != found.text() {
            let base = context.base.clone().or_else(|| found.field.message?.head().base);
            self = inspect(&hidden, &Context { base, ..context.clone() });
        }
        self.href = self.href.as_deref().map(secrets::without_passwords);
        if let Some((request, message)) = request.as_mut().zip(found.field.message) {
            request.redirect = secrets::without_passwords(&request.redirect);
            let mut fields = request.fields.iter_mut();
            message.values(&mut |value| {
                let hidden = secrets::field_without_passwords(value.section, value.name, value.view.text());
                if let Some(field) = fields.next().filter(|field| field.value.typed != hidden) {
                    field.value = examine(&mut Reader::new(context), value, &hidden).0;
                }
            });
        }
        if let Some(link) = &mut self.link {
            link.request = request;
        }
        self
    }
}
