//! A link with what its document says about it: all that a row is worked out from.

use super::Column;
use crate::document::{Found, Message};
use crate::finding::{Code, Severity, Wants};
use crate::inspect::inspect_found;
use crate::report::{Context, Section};

/// A link as its document gives it. A field that the document lacks is empty.
#[derive(Clone, Copy, Default)]
pub struct Entry<'a> {
    pub link: &'a str,
    pub line: usize,
    pub place: &'a str,
    pub label: &'a str,
    pub method: &'a str,
    pub status: &'a str,
    /// As [`Found::is_path_like_host`] says.
    pub(super) is_path_like_host: bool,
    pub(super) request: Option<&'a Request>,
    pub faults: &'a [Fault],
}

/// What a request sends besides its address.
#[derive(Clone, Default)]
pub(super) struct Request {
    pub base: Option<String>,
    pub added_query: String,
    /// The body's names and values, decoded.
    pub form: Vec<(String, String)>,
}

/// A warning or an error.
#[derive(Clone, Copy, PartialEq)]
pub struct Fault {
    pub code: Code,
    pub severity: Severity,
    pub has_certain_repair: bool,
}

/// The costly parts of an entry, which are worked out only for the columns that show them.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub line: bool,
    faults: bool,
    form: bool,
}

impl Needs {
    pub(super) const ALL: Self = Self { line: true, faults: true, form: true };

    /// What these columns need.
    pub fn of<'c>(columns: impl IntoIterator<Item = &'c Column>) -> Self {
        let mut needs = Self::default();
        for column in columns {
            needs.line |= *column == Column::Line;
            needs.faults |= *column == Column::Findings;
            needs.form |= matches!(column, Column::Form(_));
        }
        needs
    }
}

impl Entry<'_> {
    /// Gives `take` the entry of a link that stands on `line`.
    #[inline]
    pub fn with<T>(found: &Found, line: usize, needs: Needs, context: &Context, take: impl FnOnce(Entry) -> T) -> T {
        let field = found.field;
        let faults = if needs.faults { faults(found, context) } else { Vec::new() };
        let (mut method, mut status, mut request) = (field.method, field.status, None);
        let (head, sent);
        if let Some(message) = field.message {
            head = message.head();
            let form = if needs.form { form(message) } else { Vec::new() };
            sent = Request { base: head.base, added_query: head.added_query, form };
            (method, status, request) = (&head.method, &head.status, Some(&sent));
        }
        take(Entry {
            link: found.text().trim_ascii(),
            line,
            place: field.place,
            label: field.label,
            method,
            status,
            is_path_like_host: found.is_path_like_host(),
            request,
            faults: &faults,
        })
    }
}

fn form(message: &dyn Message) -> Vec<(String, String)> {
    let mut form = Vec::new();
    message.values(&mut |value| {
        if matches!(value.section, Section::Form | Section::Json) {
            form.push((value.name.to_owned(), value.syntax.text(value.view.text()).into_owned()));
        }
    });
    form
}

/// One of each kind, worst first.
fn faults(found: &Found, context: &Context) -> Vec<Fault> {
    let inspection = inspect_found(found, &context.wanting(Wants::Codes));
    let fields = inspection.link.iter().flat_map(|link| &link.request).flat_map(|request| &request.fields);
    let mut faults: Vec<Fault> = Vec::new();
    for finding in inspection.findings.iter().chain(fields.flat_map(|field| &field.findings)) {
        let has_certain_repair = finding.repair.as_ref().is_some_and(|repair| !repair.guess);
        if let Some(known) = faults.iter_mut().find(|fault| fault.code == finding.code) {
            known.has_certain_repair |= has_certain_repair;
        } else if finding.severity != Severity::Note {
            faults.push(Fault { code: finding.code, severity: finding.severity, has_certain_repair });
        }
    }
    faults
}
