//! A link as its document has it: for a request, with its method, headers, cookies and body.

use super::examiner::{ExaminedLink, Examiner};
use super::{inspect, signed};
use crate::diagnosis::{Position, command, label};
use crate::document::{Found, Head, Message, Trap, Value};
use crate::finding::{Code, Collector, worst_first};
use crate::known::{self, matches};
use crate::link::{self, Form, Parts, Syntax, standard};
use crate::report::{Context, Inspection, Link, Part, Request, RequestField, Section};
use crate::{Span, limits, secrets};

/// Headers that nearly every request has, and that are seldom what a reader is looking for.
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
    as_sent(&mut inspection, found.text(), &head);
    let mut traps = Collector::default();
    for trap in &head.traps {
        match trap {
            Trap::Glob => command::report_glob(found.text(), &mut traps),
            Trap::Space => command::report_space(found.text(), &head.added_query, &mut traps),
            Trap::UnquotedAmpersand => command::report_ampersand(found.text(), &mut traps),
        }
    }
    inspection.findings.extend(traps.finish(found.text(), context.wants, &|_| Collector::default()));
    worst_first(&mut inspection.findings, |finding| finding.severity);
    let request =
        Request { fields: fields(message, context), method: head.method, status: head.status, redirect: head.redirect };
    inspection.link.get_or_insert_with(|| Link { form: Form::Query, ..Link::default() }).request =
        Some(Box::new(request));
    signed::add_texts(&mut inspection);
    inspection
}

/// Makes the `href` what is really requested.
fn as_sent(inspection: &mut Inspection, address: &str, head: &Head) {
    if let Some(origin) = link::template::unfilled_origin(address) {
        // A parser would put the variable's name in lower case, or find fault with it.
        (inspection.href, inspection.tidied) = (None, Vec::new());
        if let Some(link) = &mut inspection.link {
            link.host_names = None;
        }
        inspection.findings.retain(|finding| !origin.contains(finding.range) || finding.code == Code::CREDENTIAL);
    } else if head.assumes_http && !link::is_whole_link(address) {
        inspection.href = standard::parse(&format!("http://{address}"), None).ok().map(|parsed| parsed.href);
        inspection.tidied.clear();
    }
    if let Some(href) = &mut inspection.href {
        link::add_query(href, &head.added_query);
    }
}

/// The request's headers, cookies and body, each value with its layers and findings.
fn fields(message: &dyn Message, context: &Context) -> Vec<RequestField> {
    let mut examiner = Examiner::new(context);
    let mut fields = Vec::new();
    message.values(&mut |value| {
        if fields.len() < limits::ROWS {
            let (part, findings) = examine(&mut examiner, value, value.view.text());
            let findings = findings.finish(value.view.text(), context.wants, &|repaired| {
                examine(&mut Examiner::new(context), value, repaired).1
            });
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

fn examine(examiner: &mut Examiner, value: &Value, typed: &str) -> (Part, Collector) {
    let (mut findings, parts) = (Collector::default(), Parts::default());
    let (examined, known) = (ExaminedLink::of_value(typed, &parts), known::look_up(value.name, typed));
    let part =
        examiner.field(&examined, Span::whole(typed), value.syntax, Position::Value(value.name), known, &mut findings);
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
        let signed_texts = std::mem::take(&mut self.signed_texts);
        let mut request = self.link.as_mut().and_then(|link| link.request.take());
        let hidden = secrets::without_passwords(found.text());
        if hidden != found.text() {
            let head = found.field.message.map(Message::head);
            let base = context.base.clone().or_else(|| head.as_ref()?.base.clone());
            self = inspect(&hidden, &Context { base, ..context.clone() });
            if let Some(head) = &head {
                as_sent(&mut self, &hidden, head);
            }
        }
        self.href = self.href.as_deref().map(secrets::without_passwords);
        if let Some((request, message)) = request.as_mut().zip(found.field.message) {
            request.redirect = secrets::without_passwords(&request.redirect);
            let mut fields = request.fields.iter_mut();
            message.values(&mut |value| {
                let hidden = secrets::field_without_passwords(value.section, value.name, value.view.text());
                if let Some(field) = fields.next().filter(|field| field.value.typed != hidden) {
                    field.value = examine(&mut Examiner::new(context), value, &hidden).0;
                }
            });
        }
        if let Some(link) = &mut self.link {
            link.request = request;
        }
        signed::keep_if_unmasked(&mut self, signed_texts);
        self
    }
}
