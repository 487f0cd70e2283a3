//! What must hold for any input at all. The property tests and the fuzz targets both run these.

use triplet_core::codec::{self, Charset, Direction, Mode, Options, Rows, Stream, Tally};
use triplet_core::compare::{Verdict, compare};
use triplet_core::edit::{Action, Change, Edit, apply};
use triplet_core::export::{Format, Language, export};
use triplet_core::finding::Finding;
use triplet_core::inspect::inspect;
use triplet_core::link::{PairList, Piece, split};
use triplet_core::percent::Plus;
use triplet_core::plan::Plan;
use triplet_core::report::{Context, Layer, Link};
use triplet_core::workbench::{PlanReport, Question, Subject, answer};
use triplet_core::{Span, advice};

#[track_caller]
fn assert_within(text: &str, range: Span) {
    assert!(text.get(range.start..range.end).is_some(), "{range:?} is not on the character borders of {text:?}");
}

fn assert_placed(text: &str, findings: &[Finding]) {
    findings.iter().flat_map(|finding| &finding.places).for_each(|&place| assert_within(text, place));
}

/// After a repair, its kind has no more cases than the other findings of that kind had. Mostly that is none at all.
fn assert_repairs_remove_their_findings(text: &str, find: impl Fn(&str) -> Vec<Finding>) {
    let before = find(text);
    for finding in &before {
        let Some(repair) = &finding.repair else { continue };
        let cases = |findings: &[Finding]| -> usize {
            findings.iter().filter(|other| other.code == finding.code).map(|other| other.count).sum()
        };
        let left = cases(&find(&repair.link));
        assert!(left <= cases(&before) - finding.count, "{:?} of {text:?} stays in {:?}", finding.code, repair.link);
    }
}

pub fn run(text: &str, action: Action) -> (String, PlanReport) {
    match Subject::of(text).run(&Plan { actions: vec![action], ..Plan::default() }) {
        Ok((bytes, changes)) => (String::from_utf8(bytes).unwrap(), changes),
        Err(_) => (text.to_owned(), PlanReport::default()),
    }
}

/// Every combination of options, from one number.
pub fn options(seed: u16) -> Options {
    let seed = usize::from(seed);
    let charsets = ["utf-8", "utf-8", "utf-8", "bytes", "sjis", "gb18030", "iso-2022-jp", "utf-16le"];
    Options {
        direction: if seed & 1 == 0 { Direction::Decode } else { Direction::Encode },
        each_line: seed & 2 == 0,
        keeps_utf8: seed & 2 == 0,
        repeat: seed & 4 == 0,
        charset: Charset::from_label(charsets[(seed >> 3) % 8]).unwrap(),
        plus: Plus::EVERY[(seed >> 6) % 3],
        mode: Mode::EVERY[(seed >> 8) % 7],
        rows: [None, Some(Rows { delimiter: None }), Some(Rows { delimiter: Some(b',') })][(seed >> 11) % 3],
    }
}

pub fn streamed<'a>(chunks: impl Iterator<Item = &'a [u8]>, options: Options) -> (Vec<u8>, Tally) {
    let mut stream = Stream::new(options);
    let mut out = Vec::new();
    chunks.for_each(|chunk| stream.push(chunk, &mut out));
    let mut tally = stream.finish(&mut out);
    // Kinds are listed as they are met, and a result's offset is only near; both vary with the pieces.
    tally.faults.sort_by_key(|fault| fault.kind);
    tally.faults.iter_mut().flat_map(|fault| &mut fault.locations).for_each(|location| location.result_at = 0);
    (out, tally)
}

pub fn codec(input: &[u8], options: Options, chunk: usize) {
    assert_eq!(streamed(input.chunks(chunk), options), streamed([input].into_iter(), options), "{input:?} {options:?}");
    let exact = Options { charset: Charset::BYTES, ..Options::default() };
    let (encoded, _) = streamed([input].into_iter(), Options { direction: Direction::Encode, ..exact });
    assert_eq!(streamed(encoded.chunks(chunk), exact).0, input);

    let text = String::from_utf8_lossy(input);
    assert_eq!(codec::decode(&codec::encode(&text, Mode::default()), Plus::default()), text);
    let plain = Options { direction: options.direction, ..Options::default() };
    assert_eq!(codec::convert_plainly(&text, options.direction), codec::convert(&text, plain).text);
    let conversion = codec::convert(&text, options);
    conversion.marks.iter().for_each(|mark| assert_within(&conversion.text, mark.range));
    assert!(conversion.marks.is_sorted_by(|a, b| a.range.end <= b.range.start));
    assert_placed(&text, &advice::of_conversion(&text, options, &conversion, true).findings);
    let advise = |text: &str| advice::of_conversion(text, options, &codec::convert(text, options), false).findings;
    assert_repairs_remove_their_findings(&text, advise);
}

pub fn splitter(text: &str) {
    let Some(parts) = split(text) else { return };
    let named = [
        parts.scheme,
        parts.user,
        parts.password,
        parts.host,
        parts.port,
        Some(parts.path),
        parts.query,
        parts.fragment,
    ];
    let named: Vec<Span> = named.into_iter().flatten().collect();
    assert!(named.is_sorted_by(|a, b| a.end <= b.start), "{text:?} {parts:?}");
    let pairs = [PairList::Query, PairList::Fragment].into_iter().flat_map(|pair_list| parts.pairs(text, pair_list));
    let pairs = pairs.flat_map(|pair| [pair.name, pair.value_or_empty()]);
    named.into_iter().chain(parts.segments(text)).chain(pairs).for_each(|range| assert_within(text, range));
}

pub fn layers(text: &str) {
    fn check_layer(layer: &Layer) {
        layer.link.iter().for_each(|link| check_link(&layer.text, link));
        layer.children.iter().for_each(check_layer);
    }
    fn check_link(text: &str, link: &Link) {
        let pairs = link.parameters.iter().chain(&link.fragment_parameters);
        let single = [
            &link.scheme,
            &link.user,
            &link.password,
            &link.host,
            &link.port,
            &link.query,
            &link.fragment,
            &link.route,
        ];
        let parts = pairs
            .flat_map(|pair| [&pair.name].into_iter().chain(&pair.value))
            .chain(&link.segments)
            .chain(single.into_iter().flatten());
        for part in parts {
            assert_eq!(text.get(part.range.start..part.range.end), Some(&*part.typed), "{text:?}");
            part.layer().into_iter().for_each(check_layer);
        }
        link.layer.iter().for_each(|layer| check_layer(layer));
    }
    let inspection = inspect(text, &Context::default());
    assert_placed(text, &inspection.findings);
    inspection.link.iter().for_each(|link| check_link(inspection.cleaned.as_deref().unwrap_or(text), link));
}

pub fn diagnosis(text: &str) {
    let context = Context::default();
    let inspection = inspect(text, &context);
    assert_placed(text, &inspection.findings);
    for finding in &inspection.findings {
        assert!(finding.message.matches('`').count().is_multiple_of(2), "{}", finding.message);
    }
    assert_repairs_remove_their_findings(text, |text| inspect(text, &context).findings);
    let fix = |text: &str| {
        let subject = Subject { kind: Some(triplet_core::document::Kind::Link), ..Subject::of(text) };
        String::from_utf8(subject.run(&Plan { actions: vec![Action::Fix], ..Plan::default() }).unwrap().0).unwrap()
    };
    assert_eq!(fix(&fix(text)), fix(text), "--fix of {text:?}");
    let subject = Subject { nth_link: text.len() % 3, ..Subject::of(text) };
    let question = Question { subject, options: Some(options(text.len() as u16)), ..Question::default() };
    for placed in answer(&question, |_, _| None).findings {
        placed.splices.iter().for_each(|splice| assert_within(text, splice.range));
        assert_placed(text, &[placed.finding]);
    }
}

pub fn edits(text: &str, plain: &str, seed: u8) {
    let context = Context::default();
    let index = usize::from(seed >> 6);
    let pair_list = if seed & 32 == 0 { PairList::Query } else { PairList::Fragment };
    let pieces = [
        Piece::Scheme,
        Piece::User,
        Piece::Password,
        Piece::Host,
        Piece::Port,
        Piece::Path,
        Piece::Fragment,
        Piece::Route,
    ];
    let pieces = pieces.into_iter().chain([
        Piece::Segment(index),
        Piece::Name(pair_list, index),
        Piece::Value(pair_list, index),
    ]);
    let others = [
        Change::Insert(pair_list, index, "a=b".to_owned()),
        Change::Remove(pair_list, index),
        Change::Swap(pair_list, index),
        Change::AddSegment,
        Change::RemoveSegment(index),
    ];
    for change in pieces.map(|piece| Change::Set(piece, plain.to_owned())).chain(others) {
        let within = if seed & 1 == 0 { Vec::new() } else { vec![Piece::Value(PairList::Query, 0)] };
        apply(text, &Edit { within, change }, &context).iter().for_each(|edited| splitter(edited));
    }
    for action in [Action::Clean, Action::Redact, Action::Normalise, Action::Sort, Action::Readable, Action::Defang] {
        let (changed, changes) = run(text, action.clone());
        assert!(changed == text || !changes.listed.is_empty(), "{action:?} changed {text:?} in silence");
    }
    for format in [Format::Json, Format::Markdown, Format::Csv, Format::Code(Language::EVERY[usize::from(seed) % 9])] {
        export(text, format, &context).iter().for_each(|exported| assert!(exported.text.ends_with('\n')));
    }
}

pub fn comparison(a: &str, b: &str) {
    let (forward, backward) = (compare(a, b).unwrap(), compare(b, a).unwrap());
    assert_eq!(forward.verdict, backward.verdict, "{a:?} {b:?}");
    assert_eq!(forward.verdict == Verdict::Identical, forward.differences == 0, "{a:?} {b:?}");
    for side in forward.rows.iter().flat_map(|row| [&row.a, &row.b]).flatten() {
        side.marks.iter().for_each(|mark| assert_within(&side.text, mark.range));
        assert!(side.marks.is_sorted_by(|a, b| a.range.end <= b.range.start));
    }
}
