//! Everything that the page shows about its input, and the changes that it asks for.

use serde::{Deserialize, Serialize};

use crate::codec::{self, Conversion, Direction, Mode, Options};
use crate::diagnosis::advice;
use crate::diagnosis::paste::{Paste, is_wrapped_link};
use crate::edit::{self, Action, Edit, Outcome};
use crate::export::{self, Spelling};
use crate::finding::{Code, Finding, Severity};
use crate::inspect::{Context, Inspection, Reading, inspect};
use crate::text::line_breaks::as_shown;
use crate::{Span, Splice, link};

/// The text, and which of its links is meant where it is a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub text: String,
    pub nth_link: usize,
    pub context: Context,
}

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
    /// For JSON that is being encoded.
    pub as_query: Option<String>,
    pub spellings: Vec<Spelling>,
}

/// The ranges that each hold one link: the whole text, or those of its lines that do.
pub fn links(text: &str) -> Vec<Span> {
    if !text.trim().contains(['\r', '\n']) || is_wrapped_link(&as_shown(text)) || text.trim_start().starts_with("data:")
    {
        return vec![Span::whole(text)];
    }
    let lines = Span::whole(text).split(text, b'\n').flat_map(|line| line.split(text, b'\r'));
    lines.filter(|line| link::split(line.of(text)).is_some() || Paste::examine(line.of(text)).hides_link()).collect()
}

impl Subject {
    /// The chosen link's range, and how many links there are.
    fn locate(&self) -> (Span, usize) {
        let links = links(&self.text);
        (links.get(self.nth_link).or(links.last()).copied().unwrap_or_default(), links.len())
    }

    pub fn link(&self) -> &str {
        self.locate().0.of(&self.text)
    }

    /// The whole text after an edit of the chosen link.
    pub fn edit(&self, edit: &Edit) -> Option<Outcome> {
        let (range, _) = self.locate();
        let link = edit::apply(range.of(&self.text), edit, &self.context)?;
        Some(Outcome { text: Splice::new(range, link).apply(&self.text), changes: Vec::new() })
    }

    /// The whole text after an action on every link in it: a list with one secret left is not redacted.
    pub fn act(&self, action: Action) -> Option<Outcome> {
        let mut changes = Vec::new();
        let mut act = |range: Span| {
            let outcome = edit::act(range.of(&self.text), action, &self.context)?;
            changes.extend(outcome.changes);
            Some(Splice::new(range, outcome.text))
        };
        let splices: Vec<Splice> = links(&self.text).into_iter().filter_map(&mut act).collect();
        (!splices.is_empty()).then(|| Outcome { text: Splice::apply_all(&self.text, &splices), changes })
    }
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
    findings.sort_by_key(|finding| finding.severity);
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
