//! What must hold for any bytes that are read as a document. The property tests and the fuzz targets both run these.

use triplet_core::codec::Options;
use triplet_core::document::{Binary, Cutter, Doubt, Kind, Passage, ReadingOptions};
use triplet_core::edit::Action;
use triplet_core::file_stream::FileStream;
use triplet_core::plan::Plan;
use triplet_core::workbench::Subject;
use triplet_core::{Span, Splice};

/// The kinds in groups, a fuzz target each.
pub const LINE_KINDS: &[Kind] = &[Kind::Link, Kind::List, Kind::Text, Kind::Log, Kind::Csv];
pub const NESTED_KINDS: &[Kind] = &[Kind::Json, Kind::Markup, Kind::Mail];
pub const REQUEST_KINDS: &[Kind] = &[Kind::Request, Kind::Har];

/// Where a link holds this, new text is written in its middle.
const MARKER: [&str; 2] = ["?old=wo", "rd&"];
/// Each carrier has to escape some of it.
const INSERTED: &str = "x&new=/y%20z";

/// All that is known of one link.
#[derive(Debug, PartialEq)]
struct Seen {
    text: String,
    origin: Span,
    line: usize,
    words: [String; 4],
    doubt: Option<Doubt>,
}

fn actions() -> [Action; 9] {
    [
        Action::Redact,
        Action::Fix,
        Action::Remove("old".to_owned()),
        Action::Set("old".to_owned(), "a \"b\", <c>".to_owned()),
        Action::Clean,
        Action::Normalise,
        Action::Sort,
        Action::Readable,
        Action::Defang,
    ]
}

fn cut(input: &[u8], mut cutter: Cutter, chunk_len: usize) -> Result<Vec<Passage>, Binary> {
    let mut passages = Vec::new();
    for chunk in input.chunks(chunk_len).chain([&[][..]]) {
        cutter.push(chunk);
        while let Some(passage) = cutter.cut()? {
            passages.push(passage);
        }
    }
    assert!(passages.iter().flat_map(|passage| &passage.bytes).eq(input), "bytes were lost or added");
    Ok(passages)
}

fn links(passages: &[Passage]) -> Vec<Seen> {
    let mut links = Vec::new();
    for passage in passages {
        let line_of = passage.line_numbers();
        passage.each_link(&mut |found| {
            let (origin, field) = (found.origin(), found.field);
            assert_on_borders(&passage.bytes, origin);
            assert!(found.text().is_char_boundary(found.sure_len));
            links.push(Seen {
                text: found.text().to_owned(),
                origin: origin.shifted(passage.offset),
                line: line_of(origin),
                words: [field.place, field.label, field.method, field.status].map(str::to_owned),
                doubt: found.doubt,
            });
        });
    }
    links
}

fn assert_on_borders(bytes: &[u8], range: Span) {
    assert!(range.start <= range.end && range.end <= bytes.len(), "{range:?} lies outside");
    if let Ok(text) = str::from_utf8(bytes) {
        assert!(text.get(range.start..range.end).is_some(), "{range:?} cuts a character");
    }
}

fn changed(passages: &[Passage], plan: &Plan) -> Vec<u8> {
    passages.iter().flat_map(|passage| plan.apply(passage.clone()).passage.bytes).collect()
}

/// Text that is written into a link is there when the passage is read again.
fn assert_splices_read_back(passage: &Passage) {
    let [before, after] = MARKER;
    let splices = passage.links(&mut |found| match found.text().find(&MARKER.concat()) {
        Some(at) => vec![Splice::insert(at + before.len(), INSERTED)],
        None => Vec::new(),
    });
    if splices.is_empty() {
        return;
    }
    splices.iter().for_each(|splice| assert_on_borders(&passage.bytes, splice.range));
    let mut edited = passage.clone();
    edited.apply(&splices);
    let (wanted, mut is_there) = ([before, INSERTED, after].concat(), false);
    edited.links(&mut |found| {
        is_there |= found.text().contains(&wanted);
        Vec::new()
    });
    assert!(is_there, "the change does not read back from {:?}", String::from_utf8_lossy(&edited.bytes));
}

fn decoded(input: &[u8], kind: Option<Kind>, chunk_len: usize) -> Vec<u8> {
    let (mut stream, mut out) = (FileStream::new(Options::default(), kind, true), Vec::new());
    input.chunks(chunk_len).for_each(|chunk| stream.push(chunk, &mut out));
    stream.finish(&mut out);
    out
}

/// Reads `input` as one of `kinds`, or as it is recognised. `seed` chooses that, the action and the chunks' size.
pub fn document(input: &[u8], kinds: &[Kind], seed: u16) {
    let mut seed = usize::from(seed);
    let mut choose = |count: usize| {
        let choice = seed % count;
        seed /= count;
        choice
    };
    // Half of the choices lie past the end, which leaves the kind to be recognised.
    let kind = kinds.get(choose(2 * kinds.len())).copied();
    let reading = ReadingOptions { kind, is_whole: choose(2) == 0, has_base: false };
    let plan = Plan { actions: vec![actions()[choose(actions().len())].clone()], ..Plan::default() };
    let (chunk_len, passage_len, all) = (1 + choose(8), 1 + choose(32), input.len().max(1));

    assert!(decoded(input, kind, chunk_len) == decoded(input, kind, all), "decoding depends on the chunks");
    let at_once = cut(input, Cutter::new(reading), all);
    let in_pieces = cut(input, Cutter::new(reading).with_size(passage_len), chunk_len);
    assert_eq!(at_once.as_ref().err(), in_pieces.as_ref().err());
    let (Ok(at_once), Ok(in_pieces)) = (at_once, in_pieces) else { return };
    assert_eq!(links(&at_once), links(&in_pieces), "the links depend on the chunks");
    assert!(changed(&at_once, &plan) == changed(&in_pieces, &plan), "{plan:?} depends on the chunks");
    at_once.iter().for_each(assert_splices_read_back);

    if let Ok((result, _)) = (Subject { bytes: input.to_vec(), kind, ..Subject::default() }).run(&plan) {
        assert!(str::from_utf8(&result).is_ok() || str::from_utf8(input).is_err(), "{plan:?} cut a character");
    }
}
