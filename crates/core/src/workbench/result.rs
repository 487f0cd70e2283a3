//! The half of an answer that is about the whole text's conversion, and how its findings go with the link's own.

use super::{Answer, Placed, Question, Subject, TokenClaims, pieces};
use crate::codec::{self, Charset, Direction, Mode, Options};
use crate::diagnosis::advice::{self, Advice};
use crate::document::Kind;
use crate::edit::Action;
use crate::export::{self, QueryStyle, Spelling};
use crate::file_stream::rows_of;
use crate::finding::{Code, Finding, Severity};
use crate::inspect::bare_layer;
use crate::plan::Plan;
use crate::report::Fact;
use crate::{Span, Splice};

/// The findings that take a `%` for the start of an escape.
const ABOUT_ESCAPES: [Code; 4] = [Code::STRAY_PERCENT, Code::ACCIDENTAL_ESCAPE, Code::PERCENT_U, Code::BAD_BYTES];

/// `links` are the places of all the subject's links, in order.
pub(super) fn add_conversion(answer: &mut Answer, question: &Question, asked: Options, links: &[Span]) {
    let subject = &question.subject;
    let text = &String::from_utf8_lossy(&subject.bytes);
    answer.rows = rows_of(text, subject.kind);
    let options = Options { rows: answer.rows, ..asked };
    let conversion = codec::convert(text, options);
    if answer.link_count > 0 {
        locate_in_result(answer, text, options, &conversion.text);
    }
    let mut advice = advice::of_conversion(text, options, &conversion, question.half_character);
    match options.direction {
        Direction::Encode => add_to_encoding(answer, question, text, options),
        Direction::Decode => add_to_decoding(answer, &mut advice, subject, text, links),
    }
    if answer.link_count <= 1 {
        let is_said = |own: &Placed| advice.findings.iter().any(|other| says_the_same(other, own));
        answer.findings.retain(|own| !is_said(own));
    }
    let about_all = advice.findings.into_iter().map(|finding| placed_in_text(finding, text, &conversion.tally));
    answer.findings.splice(0..0, about_all);
    answer.readings = advice.readings;
    answer.conversion = (!codec::is_early(options) || options != asked).then_some(conversion);
}

fn says_the_same(about_all: &Finding, own: &Finding) -> bool {
    about_all.code == own.code && about_all.severity <= own.severity
}

fn add_to_encoding(answer: &mut Answer, question: &Question, text: &str, options: Options) {
    if options.mode != Mode::Link {
        // The input is plain text, so what its escapes would mean is beside the point.
        answer.findings.retain(|finding| !ABOUT_ESCAPES.contains(&finding.code));
    }
    answer.as_query = as_queries(text);
    if question.wants_spellings {
        answer.spellings = export::spellings(text, &options.mode.table());
    }
}

fn add_to_decoding(answer: &mut Answer, advice: &mut Advice, subject: &Subject, text: &str, links: &[Span]) {
    let has_link = answer.inspection.link.is_some();
    let is_lone_link = has_link && answer.is_bare && answer.link == text.trim_ascii();
    if is_lone_link {
        if answer.inspection.cleaned.is_none() {
            leave_to_lone_link(advice, answer, subject.context.charset);
        }
        return;
    }
    if !has_link {
        answer.layer = bare_layer(text.trim(), &subject.context);
        answer.token = answer.layer.as_ref().and_then(|layer| TokenClaims::of_layer("", layer));
        answer.spellings = telling_writers(text.trim());
    } else if !answer.kind.is_bare() {
        fit_to_document(advice, answer, links);
    }
    advice.findings.extend(secret_in_text(subject, text));
}

/// Drops what the link's own checks say too, value by value.
fn leave_to_lone_link(advice: &mut Advice, answer: &Answer, charset: Charset) {
    advice.readings.clear();
    let explains_escapes = answer.findings.iter().any(|finding| finding.code == Code::ENCODED_TWICE);
    advice.findings.retain(|finding| match finding.code {
        Code::STILL_ENCODED => !explains_escapes,
        Code::BAD_BYTES => charset != Charset::UTF_8,
        code => finding.severity == Severity::Note || matches!(code, Code::HALF_CHARACTER | Code::TOO_DEEP),
    });
}

/// The codec reads a document's text as it is written, and knows nothing of its grammar. So only the links' own checks
/// may repair, and a `%` beside the links, as in a cell's `50% off`, is no fault.
fn fit_to_document(advice: &mut Advice, answer: &Answer, links: &[Span]) {
    // A mail's own line breaks may fall inside an escape.
    if answer.kind == Kind::Mail {
        advice.readings.clear();
        advice.findings.retain(|finding| !ABOUT_ESCAPES.contains(&finding.code));
    }
    if answer.link_count == 1 {
        let has_own_repair = |code| answer.findings.iter().any(|own| own.code == code && own.repair.is_some());
        advice.findings.retain(|finding| !has_own_repair(finding.code));
    }
    for finding in &mut advice.findings {
        finding.repair = None;
        let are_all_listed = finding.places.len() == finding.count;
        let is_in_link = finding.places.iter().any(|&place| links.iter().any(|link| link.contains(place)));
        if finding.code == Code::STRAY_PERCENT && are_all_listed && !is_in_link {
            finding.severity = Severity::Note;
        }
    }
}

/// For a finding about all of `text`.
fn placed_in_text(mut finding: Finding, text: &str, tally: &codec::Tally) -> Placed {
    let has_lines = text.trim_end().contains(['\r', '\n']);
    let lines = if has_lines { advice::lines_of(finding.code, tally) } else { None };
    let splice = finding.repair.as_mut().map(|repair| Splice::between(text, &std::mem::take(&mut repair.link)));
    Placed { finding, splices: Vec::from_iter(splice), is_about_all: true, lines: lines.unwrap_or_default() }
}

fn locate_in_result(answer: &mut Answer, text: &str, options: Options, result: &str) {
    let ranges: Vec<Span> = answer.pieces.iter().map(|located| located.in_subject).chain([answer.link_range]).collect();
    let Some(mut moved) = pieces::in_result(&ranges, text, options, result) else { return };
    answer.result_range = moved.pop().unwrap_or_default();
    answer.pieces.iter_mut().zip(moved).for_each(|(located, range)| located.in_result = range);
}

/// The functions that could have written a value, unless nearly all of them could.
fn telling_writers(value: &str) -> Vec<Spelling> {
    const LONGEST_VALUE: usize = 2000;
    /// Any letter past ASCII rules out a few: `escape`, and those that write hex in lower case.
    const FEWEST_RULED_OUT: usize = export::FUNCTIONS.len() / 4;
    let groups = if value.len() <= LONGEST_VALUE { export::writers(value) } else { Vec::new() };
    let writer_count: usize = groups.iter().map(|group| group.writers.len()).sum();
    let is_encoded = groups.iter().any(|group| group.text != value);
    if is_encoded && writer_count + FEWEST_RULED_OUT <= export::FUNCTIONS.len() { groups } else { Vec::new() }
}

fn as_queries(json: &str) -> Vec<Fact> {
    let query = |style: QueryStyle| Some(Fact::new(style.label(), export::json_to_query(json, style).ok()?));
    let mut queries: Vec<Fact> = QueryStyle::EVERY.into_iter().filter_map(query).collect();
    queries.dedup_by(|later, earlier| later.value == earlier.value);
    queries
}

fn secret_in_text(subject: &Subject, text: &str) -> Option<Finding> {
    let plan = Plan { actions: vec![Action::Redact], context: subject.context.clone(), ..Plan::default() };
    let (redacted, changes) = subject.run(&plan).ok()?;
    let message = match &changes.masked[..] {
        [] => return None,
        [one] => format!("The text contains {}: redact it before you share it.", one.words),
        several => format!("The text contains {} kinds of secret: redact it before you share it.", several.len()),
    };
    Some(Finding::new(Code::CREDENTIAL, Splice::between(text, &String::from_utf8_lossy_owned(redacted)).range, message))
}
