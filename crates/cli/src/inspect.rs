//! `inspect`: each link of the input, broken down.

use std::io::{self, Write};

use serde::Serialize;
use triplet_core::Span;
use triplet_core::document::{Cutter, Field, Found, Passage};
use triplet_core::finding::Finding;
use triplet_core::inspect::{bare_layer, inspect_found};
use triplet_core::limits::LINK_BYTES;
use triplet_core::report::{Context, Inspection, Layer, RequestField};
use triplet_core::secrets::without_passwords;

use crate::arguments::Inspect;
use crate::parallel::{self, Event, Yield};
use crate::{Seen, Status, input, print};

/// Results are passed on in batches of about this size.
const BATCH_BYTES: usize = 1 << 20;

/// One line of `--json`.
#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    inspection: &'a Inspection,
    line: usize,
    #[serde(skip_serializing_if = "str::is_empty")]
    place: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    label: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<&'a Layer>,
}

/// Some links' output: for standard output, and for standard error.
#[derive(Default)]
struct Batch {
    results: Vec<u8>,
    report: String,
    seen: Seen,
}

/// Inspects one passage.
struct Inspector<'a, 'y> {
    arguments: &'a Inspect,
    context: &'a Context,
    batch: Batch,
    pass_on: &'a mut Yield<'y, Batch>,
}

/// Writes each link's breakdown. Findings go to standard error, or with `--json` into the result.
pub fn inspect(arguments: &Inspect) -> io::Result<Status> {
    let context = arguments.source.context(arguments.base.clone());
    let reading =
        arguments.document.reading_options(arguments.text.is_some(), &arguments.source, arguments.base.is_some());
    input::check_for_file_name(arguments.text.as_ref(), reading, false)?;
    let (mut stdout, mut seen) = (print::stdout()?, Seen::default());
    let work = |passage, pass_on: &mut Yield<Batch>| {
        Inspector { arguments, context: &context, batch: Batch::default(), pass_on }.passage(&passage)
    };
    let (input, _) = input::text_or_file(arguments.text.as_ref(), &arguments.source)?;
    parallel::each(input, Cutter::new(reading), work, |event| {
        if let Event::Result(batch) = event {
            seen.add(batch.seen);
            stdout.write_all(&batch.results)?;
            print::to_stderr(&batch.report);
        }
        Ok(())
    })?;
    Ok(seen.status())
}

impl Inspector<'_, '_> {
    fn passage(mut self, passage: &Passage) -> io::Result<()> {
        let line_of = passage.line_numbers();
        let mut outcome = Ok(());
        passage.fields(&mut |field| {
            let mut has_link = false;
            field.each_link(&mut |found| {
                has_link = true;
                if outcome.is_ok() {
                    outcome = self.link(found, line_of(found.origin()));
                }
            });
            if !has_link && outcome.is_ok() {
                outcome = self.without_link(field, passage, &|| line_of(field.origin()));
            }
            Vec::new()
        });
        outcome?;
        self.pass_batch_on(Batch::default())
    }

    fn pass_batch_on(&mut self, next: Batch) -> io::Result<()> {
        let mut batch = std::mem::replace(&mut self.batch, next);
        if self.arguments.json {
            batch.results = print::visible_json(batch.results)?;
        }
        (self.pass_on)(batch)
    }

    /// The line's number, unless the input is one value.
    fn shown_line(&self, line: usize) -> Option<usize> {
        (line > 1 || (self.arguments.text.is_none() && !self.arguments.source.whole)).then_some(line)
    }

    fn link(&mut self, found: &Found, line: usize) -> io::Result<()> {
        let text = found.text();
        let mut inspection = inspect_found(found, self.context);
        self.batch.seen.link |= inspection.link.is_some();
        self.batch.seen.refusal |= text.len() > LINK_BYTES;
        let shown_line = self.shown_line(line);
        if self.arguments.json && inspection.link.is_some() {
            list_field_findings(&mut inspection);
        } else {
            print::findings(&mut self.batch.report, text, &inspection.findings, shown_line);
            for field in request_fields(&inspection) {
                print::field_findings(&mut self.batch.report, field, shown_line);
            }
        }
        if self.arguments.json {
            if !found.is_bare() && inspection.link.is_some() {
                inspection.cleaned.get_or_insert_with(|| text.to_owned());
            }
            let Field { place, label, .. } = *found.field;
            return print::json(self, &JsonLine { inspection: &inspection, line, place, label, layer: None });
        }
        if inspection.link.is_some() {
            inspection = inspection.without_passwords(found, self.context);
            if !found.is_bare() {
                print::place(self, found, shown_line);
            }
        }
        print::inspection(self, &inspection, shown_line.is_some() || !found.is_bare());
        Ok(())
    }

    /// A line of a list, or all of the input, may be a token. Else it is said to hold no link.
    fn without_link(&mut self, field: &Field, passage: &Passage, line: &dyn Fn() -> usize) -> io::Result<()> {
        let text = field.view.text();
        let is_all = passage.offset == 0 && text.as_bytes() == passage.bytes.trim_ascii_end();
        let is_one_value = is_all && self.shown_line(1).is_none();
        let is_first_word = passage.offset == 0 && field.origin().start == 0 && !text.contains(' ');
        if text.trim().is_empty() || !(field.is_line() || is_one_value || is_first_word) {
            return Ok(());
        }
        let layer = bare_layer(text.trim(), self.context);
        if layer.is_none() && !field.is_line() && !is_one_value {
            return Ok(());
        }
        self.batch.seen.link |= layer.is_some();
        let shown_line = self.shown_line(line());
        if layer.is_none() && shown_line.is_some() {
            print::remark(&mut self.batch.report, shown_line, "No link was found.");
        }
        if self.arguments.json {
            let object = JsonLine {
                inspection: &Inspection::default(),
                line: line(),
                place: "",
                label: "",
                layer: layer.as_ref(),
            };
            return print::json(self, &object);
        }
        if let Some(layer) = bare_layer(&without_passwords(text.trim()), self.context) {
            print::layer(self, &layer);
        }
        Ok(())
    }
}

fn request_fields(inspection: &Inspection) -> &[RequestField] {
    match inspection.link.as_ref().and_then(|link| link.request.as_ref()) {
        Some(request) => &request.fields,
        None => &[],
    }
}

/// Copies the findings of a request's fields to the link's, so that one list says whether anything is wrong. Their
/// places and repairs stay with their fields.
fn list_field_findings(inspection: &mut Inspection) {
    let findings = request_fields(inspection).iter().flat_map(|field| &field.findings);
    let unplaced: Vec<Finding> = findings
        .map(|own| Finding { range: Span::default(), places: Vec::new(), repair: None, ..own.clone() })
        .collect();
    if !unplaced.is_empty() {
        inspection.findings.extend(unplaced);
        inspection.findings.sort_by_key(|finding| finding.severity);
    }
}

impl Write for Inspector<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() > self.batch.results.capacity() - self.batch.results.len() {
            self.flush()?;
        }
        self.batch.results.extend_from_slice(bytes);
        Ok(())
    }

    #[cold]
    fn flush(&mut self) -> io::Result<()> {
        self.pass_batch_on(Batch { results: Vec::with_capacity(BATCH_BYTES), ..Batch::default() })
    }
}
