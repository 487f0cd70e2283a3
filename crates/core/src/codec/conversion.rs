//! Converts a text that fits in memory, and describes the result for the eye.

use serde::{Deserialize, Serialize};

use super::decoder::next_round;
use super::plus::PlusReader;
use super::{Charset, Counts, Direction, Mode, Options, Stream, Tally};
use crate::percent::{Plus, TRIPLET_LEN, sets, triplet_at, triplets};
use crate::{Span, limits};

/// An encoded or decoded text, and what happened to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conversion {
    pub text: String,
    /// The result itself, when it is not text and `text` only stands in for it.
    pub bytes: Option<Vec<u8>>,
    /// Ranges of `text`, in order.
    pub marks: Vec<Mark>,
    pub counts: Counts,
    /// The result of each round, when decoding took several.
    pub rounds: Vec<String>,
    pub changes: Vec<EncodedCharacter>,
    /// Only the side that converted needs the places, to word the findings.
    #[serde(skip)]
    pub tally: Tally,
}

/// A range of a result that is highlighted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub range: Span,
    pub kind: MarkKind,
}

/// Why a range is highlighted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MarkKind {
    Changed,
    PlusAsSpace,
    Fault,
}

/// One distinct character that encoding changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EncodedCharacter {
    pub character: char,
    pub spelling: String,
    pub count: usize,
}

/// Encodes `text` as UTF-8.
///
/// ```
/// use triplet_core::codec::{Mode, encode};
/// assert_eq!(encode("café & tea", Mode::Form), "caf%C3%A9+%26+tea");
/// ```
pub fn encode(text: &str, mode: Mode) -> String {
    String::from_utf8_lossy_owned(
        run(Stream::new(Options { direction: Direction::Encode, mode, ..Options::default() }), text).0,
    )
}

/// Decodes `text` once, as UTF-8.
///
/// ```
/// use triplet_core::codec::decode;
/// use triplet_core::percent::Plus;
/// assert_eq!(decode("/c++?q=100%25+sure", Plus::Query), "/c++?q=100% sure");
/// ```
pub fn decode(text: &str, plus: Plus) -> String {
    String::from_utf8_lossy_owned(run(Stream::plain(Options { plus, ..Options::default() }), text).0)
}

/// The result under the default options, and nothing about it. The early module holds only this, so it goes round the
/// stream and its counting.
pub fn convert_plainly(text: &str, direction: Direction) -> String {
    if direction == Direction::Encode {
        return sets::escape(text, sets::COMPONENT);
    }
    let (input, mut plus, mut out) = (text.as_bytes(), PlusReader::new(Options::default()), Vec::new());
    let mut other = |at: usize, _| if input[at] == b'+' && plus.is_space(input, at) { b' ' } else { input[at] };
    triplet_loops::unescape_into(input, &mut out, &mut other);
    String::from_utf8_lossy_owned(out)
}

/// Encodes or decodes `text`, under any options.
pub fn convert(text: &str, options: Options) -> Conversion {
    describe(text, options, Stream::new)
}

/// The length of [`convert`]'s text.
pub(crate) fn converted_len(text: &str, options: Options) -> usize {
    String::from_utf8_lossy_owned(run(Stream::new(options), text).0).len()
}

/// [`convert`]'s text, unless some bytes were no text in the charset.
pub(super) fn faultless_text(text: &str, options: Options) -> Option<String> {
    let (out, tally) = run(Stream::new(options), text);
    (tally.counts.bad == 0).then(|| String::from_utf8_lossy_owned(out))
}

/// [`convert`], where that needs neither the URL parser nor a legacy charset. The page's module holds only this.
pub fn convert_early(text: &str, options: Options) -> Option<Conversion> {
    is_early(options).then(|| describe(text, options, Stream::plain))
}

/// Whether [`convert_early`] takes these options.
pub(crate) fn is_early(options: Options) -> bool {
    options.charset == Charset::UTF_8 && !(options.direction == Direction::Encode && options.mode == Mode::Link)
}

fn run(mut stream: Stream, text: &str) -> (Vec<u8>, Tally) {
    let mut out = Vec::new();
    stream.push(text.as_bytes(), &mut out);
    let tally = stream.finish(&mut out);
    (out, tally)
}

fn describe(input: &str, options: Options, stream: fn(Options) -> Stream) -> Conversion {
    let (out, tally) = run(stream(options), input);
    let bytes = str::from_utf8(&out).is_err().then(|| out.clone());
    let mut conversion = Conversion {
        text: String::from_utf8_lossy_owned(out),
        bytes,
        counts: tally.counts,
        tally,
        ..Conversion::default()
    };
    let text = &conversion.text;
    if options.direction == Direction::Encode {
        conversion.changes = changes(input, text, options.mode, &mut stream(options));
        conversion.marks = encoded_marks(text, options.mode);
        return conversion;
    }
    if options.repeat {
        conversion.rounds = rounds(input, text, options, stream);
    }
    conversion.marks = match conversion.rounds.iter().nth_back(1) {
        _ if options.charset != Charset::UTF_8 => replacement_marks(text),
        Some(before) => decoded_marks(before, Options { plus: Plus::Literal, ..options }, text),
        None => decoded_marks(input, options, text),
    };
    conversion
}

/// The result of each round on the way to `result`, or nothing if it took only one.
fn rounds(input: &str, result: &str, options: Options, stream: fn(Options) -> Stream) -> Vec<String> {
    let once = |text: &str, plus| {
        String::from_utf8_lossy_owned(run(stream(Options { repeat: false, plus, ..options }), text).0)
    };
    let mut rounds = vec![once(input, options.plus)];
    while let Some(last) = rounds.last()
        && last != result
        && rounds.len() < limits::LAYERS
    {
        let again = |line: &str| match next_round(line.as_bytes(), options.charset) {
            Some(_) => once(line, Plus::Literal),
            None => line.to_owned(),
        };
        let next: String = last.split_inclusive(['\r', '\n']).map(again).collect();
        if next == *last {
            break;
        }
        rounds.push(next);
    }
    if rounds.len() > 1 { rounds } else { Vec::new() }
}

fn changes(input: &str, result: &str, mode: Mode, encoder: &mut Stream) -> Vec<EncodedCharacter> {
    // In a link the rule depends on the place, so there the escapes that were really added are counted.
    let counts = if mode == Mode::Link { added_escapes(input, result) } else { census(input) };
    let mut changes = Vec::new();
    for (character, count) in counts {
        let spelling = if mode == Mode::Link {
            sets::escape(character.to_string(), sets::EVERYTHING)
        } else {
            encoder.encode_alone(character.encode_utf8(&mut [0; 4]))
        };
        if count > 0 && !spelling.chars().eq([character]) {
            changes.push(EncodedCharacter { character, spelling, count });
        }
    }
    changes
}

/// Each character that is escaped in `result`, with how much more often than in `input`.
fn added_escapes(input: &str, result: &str) -> Vec<(char, usize)> {
    let (before, mut counts) = (escaped_census(input), escaped_census(result));
    for (character, count) in &mut counts {
        if let Ok(index) = before.binary_search_by_key(character, |&(other, _)| other) {
            *count = count.saturating_sub(before[index].1);
        }
    }
    counts
}

/// [`census`] of the characters that are escaped in `text`.
fn escaped_census(text: &str) -> Vec<(char, usize)> {
    census(&String::from_utf8_lossy_owned(triplets(text.as_bytes()).map(|(_, byte)| byte).collect()))
}

/// Each distinct character, in the order of code points, with how often it stands in `text`.
fn census(text: &str) -> Vec<(char, usize)> {
    let mut counts: Vec<(char, usize)> = Vec::new();
    for character in text.chars() {
        match counts.binary_search_by_key(&character, |&(other, _)| other) {
            Ok(index) => counts[index].1 += 1,
            Err(index) => counts.insert(index, (character, 1)),
        }
    }
    counts
}

/// Adds a mark, or lengthens the last one.
pub(crate) fn push_mark(marks: &mut Vec<Mark>, range: Span, kind: MarkKind) {
    match marks.last_mut() {
        Some(last) if last.kind == kind && last.range.end >= range.start => last.range.end = range.end,
        Some(last) if last.range.end > range.start => {}
        _ => marks.push(Mark { range, kind }),
    }
}

fn encoded_marks(result: &str, mode: Mode) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (at, byte) in result.bytes().enumerate() {
        if triplet_at(result.as_bytes(), at).is_some() {
            push_mark(&mut marks, Span::sized(at, TRIPLET_LEN), MarkKind::Changed);
        } else if byte == b'+' && mode == Mode::Form {
            push_mark(&mut marks, Span::sized(at, 1), MarkKind::Changed);
        }
    }
    marks
}

fn replacement_marks(result: &str) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (at, found) in result.match_indices('\u{FFFD}') {
        push_mark(&mut marks, Span::sized(at, found.len()), MarkKind::Fault);
    }
    marks
}

/// The bytes that `input` stands for, and how each is to be marked.
fn marked_bytes(input: &[u8], options: Options) -> (Vec<u8>, Vec<Option<MarkKind>>) {
    let mut plus = PlusReader::new(options);
    let (mut bytes, mut kinds) = (Vec::new(), Vec::new());
    let mut at = 0;
    while at < input.len() {
        let escape = triplet_at(input, at);
        bytes.push(escape.unwrap_or(input[at]));
        kinds.push(match input[at] {
            _ if escape.is_some() => Some(MarkKind::Changed),
            b'%' => Some(MarkKind::Fault),
            b'+' if plus.is_space(input, at) => Some(MarkKind::PlusAsSpace),
            _ => None,
        });
        at += if escape.is_some() { TRIPLET_LEN } else { 1 };
    }
    (bytes, kinds)
}

fn decoded_marks(input: &str, options: Options, result: &str) -> Vec<Mark> {
    let (bytes, kinds) = marked_bytes(input.as_bytes(), options);
    let mut marks = Vec::new();
    let mut kinds = kinds.into_iter();
    let mut written = 0;
    let mut mark = |len: usize, kind: Option<MarkKind>| {
        if let Some(kind) = kind
            && written + len <= result.len()
        {
            push_mark(&mut marks, Span::sized(written, len).on_borders(result), kind);
        }
        written += len;
    };
    for chunk in bytes.utf8_chunks() {
        kinds.by_ref().take(chunk.valid().len()).for_each(|kind| mark(1, kind));
        if !chunk.invalid().is_empty() {
            kinds.nth(chunk.invalid().len() - 1);
            mark('\u{FFFD}'.len_utf8(), Some(MarkKind::Fault));
        }
    }
    marks
}
