//! Everything that the page shows about its input.

mod batch;
mod subject;

pub use batch::{Batch, Changes, Listed};
use serde::{Deserialize, Serialize};
pub use subject::Subject;

use crate::codec::{self, Conversion, Direction, Mode, Options};
pub use crate::diagnosis::paste::holds_link;
use crate::diagnosis::{advice, secrets};
use crate::edit::Action;
use crate::export::{self, Spelling};
use crate::finding::{Code, Finding, Severity, worst_first};
use crate::inspect::{bare_layer, inspect};
use crate::report::{Inspection, Layer, Reading};
use crate::{Span, Splice};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub subject: Subject,
    /// `None` for one line of a big input, which is converted as a stream instead.
    pub options: Option<Options>,
    pub half_character: bool,
    pub wants_spellings: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// Only where the page cannot convert by itself.
    pub conversion: Option<Conversion>,
    /// Ranges and repairs refer to the whole text.
    pub findings: Vec<Finding>,
    pub readings: Vec<Reading>,
    /// Its findings have moved to `findings`.
    pub inspection: Inspection,
    /// Where the inspected link stands in the text.
    pub link_range: Span,
    pub link_count: usize,
    /// What a text that is no link turns out to be, such as a JWT on its own.
    pub layer: Option<Layer>,
    /// For JSON that is being encoded.
    pub as_query: Option<String>,
    pub spellings: Vec<Spelling>,
}

/// `browser` is the browser's own URL parser, as [`Inspection::compare_with_browser`] takes it.
pub fn answer(question: &Question, browser: impl Fn(&str, Option<&str>) -> Option<String>) -> Answer {
    let Subject { text, context, .. } = &question.subject;
    let (link_range, link_count) = question.subject.locate();
    let mut inspection = inspect(link_range.of(text), context);
    inspection.compare_with_browser(link_range.of(text), context, browser);
    let mut findings: Vec<Finding> =
        inspection.findings.drain(..).map(|finding| in_whole_text(finding, link_range, text)).collect();
    let mut answer = Answer { link_range, link_count, ..Answer::default() };

    if let Some(options) = question.options {
        let conversion = codec::convert(text, options);
        let mut advice = advice::of_conversion(text, options, &conversion, question.half_character);
        if options.direction == Direction::Encode {
            // Here the input is plain text, so what its escapes and pluses would mean is beside the point.
            let about_escapes = |code| {
                matches!(code, Code::STRAY_PERCENT | Code::ACCIDENTAL_ESCAPE | Code::PERCENT_U | Code::BAD_BYTES)
            };
            findings.retain(|finding| options.mode == Mode::Link || !about_escapes(finding.code));
            answer.as_query = export::json_to_query(text);
        } else if inspection.link.is_some() && inspection.cleaned.is_none() && link_range == Span::whole(text) {
            // The link's own checks say the same, value by value.
            advice.readings.clear();
            let explains_escapes = findings.iter().any(|finding| finding.code == Code::ENCODED_TWICE);
            advice.findings.retain(|finding| match finding.code {
                Code::STILL_ENCODED => !explains_escapes,
                Code::BAD_BYTES => context.charset != codec::Charset::UTF_8,
                code => finding.severity == Severity::Note || matches!(code, Code::HALF_CHARACTER | Code::TOO_DEEP),
            });
        }
        if options.direction == Direction::Decode && inspection.link.is_none() {
            answer.layer = bare_layer(text.trim(), context);
            findings.extend(secrets::of_text(text, &question.subject.act(Action::Redact).0));
        }
        findings.retain(|finding| advice.findings.iter().all(|other| other.code != finding.code));
        findings.splice(0..0, advice.findings);
        answer.readings = advice.readings;
        answer.conversion = (!codec::is_early(options)).then_some(conversion);
        answer.spellings = match options.direction {
            _ if !question.wants_spellings => Vec::new(),
            Direction::Encode => export::spellings(text, &options.mode.table()),
            Direction::Decode => export::writers(text.trim()),
        };
    }
    worst_first(&mut findings, |finding| finding.severity);
    Answer { findings, inspection, ..answer }
}

fn in_whole_text(mut finding: Finding, link: Span, text: &str) -> Finding {
    finding.range = finding.range.shifted(link.start);
    finding.places.iter_mut().for_each(|place| *place = place.shifted(link.start));
    if let Some(repair) = finding.repair.as_mut().filter(|_| link.len() < text.len()) {
        repair.link = Splice::new(link, &repair.link).apply(text);
    }
    finding
}
