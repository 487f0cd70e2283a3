//! Everything that the page shows about its input.

mod changes;
mod excerpt;
mod outline;
mod pieces;
mod result;
mod subject;
mod token;

pub use changes::{Name, PlanReport, run};
pub use excerpt::{Excerpt, Seek};
pub use outline::outline;
pub use pieces::{Located, convert_selection};
use serde::{Deserialize, Serialize};
use subject::Chosen;
pub use subject::Subject;
pub use token::TokenClaims;

use crate::codec::{self, Conversion, Direction, FaultyLines, Options, Rows};
use crate::diagnosis::advice;
use crate::document::{Found, Kind};
use crate::export::Spelling;
use crate::finding::{Code, Finding, Severity, worst_first};
use crate::inspect::inspect_found;
use crate::link::Piece;
use crate::report::{CharsetReading, Fact, Inspection, Layer};
use crate::view::View;
use crate::{Span, Splice};

/// What the page asks about its input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub subject: Subject,
    /// `None` for an excerpt of a big input, which is converted as a stream instead.
    pub options: Option<Options>,
    pub half_character: bool,
    /// When encoding: how other functions would write the text.
    pub wants_spellings: bool,
}

/// All that the page shows about a [`Question`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// Only where the page cannot convert by itself, or did not know the input's rows.
    pub conversion: Option<Conversion>,
    pub rows: Option<Rows>,
    pub kind: Kind,
    /// It has a structure or several lines, and is not being encoded.
    pub is_document: bool,
    pub findings: Vec<Placed>,
    pub readings: Vec<CharsetReading>,
    /// Its findings have no repairs, and their ranges refer to the link.
    pub inspection: Inspection,
    /// The inspected link, out of its carrier.
    pub link: String,
    /// Where it is written in the subject, and on which line.
    pub link_range: Span,
    pub line: usize,
    /// Where it stands in the conversion. Empty where that is not known.
    pub result_range: Span,
    pub pieces: Vec<Located>,
    pub is_bare: bool,
    pub link_count: usize,
    /// What a text that is no link turns out to be, such as a JWT on its own.
    pub layer: Option<Layer>,
    pub token: Option<TokenClaims>,
    /// For JSON that is being encoded: a label and a query for each style that gives another.
    pub as_query: Vec<Fact>,
    pub spellings: Vec<Spelling>,
}

impl Answer {
    /// Whether the subject is one link, with no carrier around it.
    pub fn is_lone_link(&self) -> bool {
        self.is_bare && self.link_count == 1
    }

    /// [`Self::is_lone_link`], and no damage had to be undone to read it.
    pub fn is_lone_link_as_typed(&self) -> bool {
        self.is_lone_link() && self.inspection.cleaned.is_none()
    }
}

/// A finding whose ranges refer to the subject. Its repair is `splices`, in the place of a text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    pub finding: Finding,
    pub splices: Vec<Splice>,
    /// It is about all of the subject, and not about the chosen link.
    pub is_about_all: bool,
    /// Empty unless it is about all of a subject that has several lines.
    pub lines: FaultyLines,
}

impl Placed {
    /// The findings about all of a big input, worst first.
    pub fn of_tally(tally: &codec::Tally, options: Options) -> Vec<Self> {
        let placed = |(finding, fault): (Finding, &codec::Fault)| Self {
            finding,
            splices: Vec::new(),
            is_about_all: true,
            lines: fault.lines(),
        };
        let mut findings = advice::of_tally(tally, options).into_iter().zip(&tally.faults).map(placed).collect();
        worst_first(&mut findings, |finding: &Self| finding.severity);
        findings
    }

    /// Nothing is wrong with how such a link is written, but it is why the link fails.
    pub fn is_expiry(&self) -> bool {
        matches!(self.code, Code::EXPIRED_LINK | Code::EXPIRED_TOKEN)
    }
}

impl std::ops::Deref for Placed {
    type Target = Finding;

    fn deref(&self) -> &Finding {
        &self.finding
    }
}

/// The browser's own URL parser, as [`Inspection::compare_with_browser`] takes it.
type Browser = fn(&str, Option<&str>) -> Option<String>;

/// Never fails: a subject with no link, or one that is no text, gets an answer without an inspection.
pub fn answer(question: &Question, browser: Browser) -> Answer {
    let subject = &question.subject;
    let (mut answer, mut links) = (Answer::default(), Vec::new());
    if let Ok(document) = subject.read() {
        answer =
            document.with_link(subject.nth_link, |chosen| about_link(chosen, subject, browser)).unwrap_or_default();
        (answer.kind, answer.link_count) = (document.kind, document.links.len());
        let is_encoding = question.options.is_some_and(|options| options.direction == Direction::Encode);
        let is_one_phrase = document.kind == Kind::Text && !subject.bytes.trim_ascii().contains(&b'\n');
        answer.is_document = !is_encoding && !is_one_phrase && !document.kind.is_bare();
        links = document.links;
    }
    if let Some(options) = question.options {
        result::add_conversion(&mut answer, question, options, &links);
    }
    worst_first(&mut answer.findings, |finding| finding.severity);
    rank_expiry_after_errors(&mut answer.findings);
    answer.inspection.findings.retain(|own| answer.findings.iter().any(|finding| finding.code == own.code));
    answer
}

fn rank_expiry_after_errors(findings: &mut [Placed]) {
    let errors = findings.iter().take_while(|finding| finding.severity == Severity::Error).count();
    if let Some(at) = findings.iter().position(Placed::is_expiry) {
        findings[errors..=at].rotate_right(1);
    }
}

fn about_link(chosen: &Chosen, subject: &Subject, browser: Browser) -> Answer {
    let Found { view, field, .. } = *chosen.found;
    let mut inspection = inspect_found(chosen.found, &subject.context);
    if field.message.is_none() {
        inspection.compare_with_browser(view.text(), &subject.context, browser);
    }
    let mut findings: Vec<Placed> = inspection.findings.iter_mut().map(|own| placed(own, view, chosen)).collect();
    let locate = |piece: Piece, view: &View, range: Span| Located {
        piece,
        in_subject: chosen.origin(view, range.on_borders(view.text())),
        in_result: Span::default(),
    };
    let mut pieces = Vec::new();
    if let (Some(link), None) = (&inspection.link, &inspection.cleaned) {
        pieces.extend(pieces::of_link(link).into_iter().map(|(piece, range)| locate(piece, view, range)));
    }
    if let Some((message, request)) = field.message.zip(inspection.link.as_mut().and_then(|link| link.request.as_mut()))
    {
        let mut fields = request.fields.iter_mut().enumerate();
        message.values(&mut |value| {
            let Some((index, field)) = fields.next() else { return };
            findings.extend(field.findings.iter_mut().map(|own| placed(own, value.view, chosen)));
            pieces.push(locate(Piece::Field(index), value.view, Span::whole(value.view.text())));
        });
    }
    Answer {
        findings,
        pieces,
        token: inspection.link.as_ref().and_then(TokenClaims::first_in),
        inspection,
        link: view.text().trim_ascii().to_owned(),
        link_range: chosen.origin(view, Span::whole(view.text())),
        line: chosen.line,
        is_bare: chosen.found.is_bare(),
        ..Answer::default()
    }
}

/// A finding about `view`, moved to the subject. It takes the repair with it.
fn placed(own: &mut Finding, view: &View, chosen: &Chosen) -> Placed {
    let mut repair = own.repair.take();
    let splices = repair.as_mut().map(|repair| chosen.replace(view, &std::mem::take(&mut repair.link)));
    let places = own.places.iter().map(|&place| chosen.origin(view, place)).collect();
    Placed {
        finding: Finding { range: chosen.origin(view, own.range), places, repair, ..own.clone() },
        splices: splices.unwrap_or_default(),
        is_about_all: false,
        lines: FaultyLines::default(),
    }
}
