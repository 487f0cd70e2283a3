//! Decodes one piece of input: escapes to bytes, perhaps again, then bytes to text.

use super::charset::{BadBytes, CharsetDecoder, read_utf8};
use super::plus::PlusReader;
use super::shape::Shape;
use super::{Charset, FaultKind, Options, Tally};
use crate::percent::{PERCENT_U_LEN, SourceMap, TRIPLET_LEN, percent_u_at, triplet_at, triplets, unescape};
use crate::text::lines::is_break;
use crate::{Span, limits};

pub(super) struct Decoder {
    options: Options,
    legacy: Option<Box<dyn CharsetDecoder>>,
    plus: PlusReader,
    shape: Option<Shape>,
    /// The offset in the input and in the result of each stray `%`. This and `bad` are kept to spare allocations.
    strays: Vec<(usize, usize)>,
    bad: Vec<BadBytes>,
}

impl Decoder {
    /// For UTF-8 or plain bytes.
    pub fn plain(options: Options) -> Self {
        let (plus, shape) = (PlusReader::new(options), options.rows.map(Shape::new));
        Self { options, legacy: None, plus, shape, strays: Vec::new(), bad: Vec::new() }
    }

    /// Kept apart from [`Self::plain`]: with the decoder as an argument, the optimiser links its tables into the page.
    pub fn new(options: Options) -> Self {
        let mut decoder = Self::plain(options);
        if let Some(encoding) = options.charset.legacy() {
            decoder.legacy = Some(Box::new(encoding.new_decoder_without_bom_handling()));
        }
        decoder
    }

    /// Appends the result for `piece`. With `last`, no character goes on in a further one.
    pub fn convert(&mut self, piece: &[u8], last: bool, out: &mut Vec<u8>, tally: &mut Tally) {
        if self.legacy.is_none() && !self.options.repeat {
            return self.convert_lines(piece, last, out, tally);
        }
        // Here what happens on one line must not bear on another.
        let mut lines = piece.split_inclusive(is_break).peekable();
        while let Some(line) = lines.next() {
            self.convert_lines(line, last && lines.peek().is_none(), out, tally);
        }
    }

    fn convert_lines(&mut self, input: &[u8], last: bool, out: &mut Vec<u8>, tally: &mut Tally) {
        let base = out.len();
        self.unescape(input, out, tally);

        let earlier_rounds =
            if self.options.repeat { self.unescape_again(input, base, out, tally) } else { Vec::new() };
        // Each escape has become two bytes shorter.
        tally.counts.escapes += (input.len() - (out.len() - base)) / 2;

        let mut maps: Vec<SourceMap> = earlier_rounds.iter().rev().map(|round| SourceMap::new(round)).collect();
        maps.push(SourceMap::new(input));
        let mut source = |decoded: Span| maps.iter_mut().fold(decoded, |span, map| map.span(span));
        if !self.options.repeat {
            for at in leftover_escapes(&out[base..], self.options.charset) {
                tally.record(FaultKind::StillEncoded, input, || (source(Span::sized(at, TRIPLET_LEN)), at));
            }
        }

        self.read_charset(input, base, last, out, &mut source);
        for bad in self.bad.drain(..) {
            tally.counts.bad += 1;
            tally.record(FaultKind::BadBytes, input, || (source(bad.bytes), bad.result_at - base));
        }
        tally.end_piece(input, out.len() - base);
    }

    /// Decodes `out[base..]` in place, as often as that helps. Returns the result of each round but the last.
    fn unescape_again(&self, input: &[u8], base: usize, out: &mut Vec<u8>, tally: &mut Tally) -> Vec<Vec<u8>> {
        let mut earlier_rounds = Vec::new();
        while let Some(next) = next_round(&out[base..], self.options.charset) {
            if earlier_rounds.len() + 1 == limits::LAYERS {
                tally.record(FaultKind::TooDeep, input, || (Span::sized(0, input.len()), 0));
                break;
            }
            earlier_rounds.push(out.split_off(base));
            out.extend_from_slice(&next);
        }
        earlier_rounds
    }

    /// Turns `out[base..]` into UTF-8, and notes in `self.bad` what is no text. `source` maps its ranges to `input`.
    fn read_charset(
        &mut self,
        input: &[u8],
        base: usize,
        last: bool,
        out: &mut Vec<u8>,
        source: &mut dyn FnMut(Span) -> Span,
    ) {
        if let Some(decoder) = &mut self.legacy {
            let bytes = out.split_off(base);
            let mut line =
                LegacyLine { decoder: decoder.as_mut(), input, bytes: &bytes, out, bad: &mut self.bad, source };
            if self.options.keeps_utf8 {
                line.read_values_that_are_not_utf8();
            } else {
                line.read(Span::sized(0, bytes.len()), last);
            }
        } else if self.options.charset == Charset::UTF_8 && simdutf8::basic::from_utf8(&out[base..]).is_err() {
            let bytes = out.split_off(base);
            read_utf8(&bytes, out, &mut self.bad);
        }
    }

    fn unescape(&mut self, input: &[u8], out: &mut Vec<u8>, tally: &mut Tally) {
        let unescaped = triplet_loops::unescape_into(input, out, &mut |at, result_at| {
            if input[at] == b'%' {
                self.strays.push((at, result_at));
                b'%'
            } else if self.plus.is_space(input, at) {
                tally.counts.plus_as_space += 1;
                b' '
            } else {
                tally.counts.plus_kept += 1;
                b'+'
            }
        });
        self.plus.end_piece(input);
        if let Some(shape) = &mut self.shape {
            shape.check(input, unescaped, tally);
        }
        tally.counts.stray += self.strays.len();
        for (at, result_at) in self.strays.drain(..) {
            let (kind, len) = if percent_u_at(input, at).is_some() {
                (FaultKind::PercentU, PERCENT_U_LEN)
            } else {
                (FaultKind::StrayPercent, 1)
            };
            tally.record(kind, input, || (Span::sized(at, len), result_at));
        }
    }
}

/// The first of each run of escapes left in decoded bytes. In UTF-8 the `%be` of `%berlin` starts none.
fn leftover_escapes(bytes: &[u8], charset: Charset) -> impl Iterator<Item = usize> {
    let mut run_end = usize::MAX;
    triplets(bytes).filter_map(move |(at, byte)| {
        let starts_run = std::mem::replace(&mut run_end, at + TRIPLET_LEN) != at;
        let could_be_text = byte.is_ascii() || triplet_at(bytes, at + TRIPLET_LEN).is_some();
        (starts_run && could_be_text && charset != Charset::BYTES).then_some(at)
    })
}

/// One more decoding, unless it reads nothing or spoils good text. A plus stays: the last round made it from `%2B`.
pub(super) fn next_round(bytes: &[u8], charset: Charset) -> Option<Vec<u8>> {
    triplets(bytes).next()?;
    let next = unescape(bytes, false).into_owned();
    let faults = |bytes: &[u8]| bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    (charset != Charset::UTF_8 || faults(&next) <= faults(bytes)).then_some(next)
}

/// One line on its way from bytes in a legacy charset to text.
struct LegacyLine<'a> {
    decoder: &'a mut dyn CharsetDecoder,
    input: &'a [u8],
    /// The input, unescaped.
    bytes: &'a [u8],
    out: &'a mut Vec<u8>,
    bad: &'a mut Vec<BadBytes>,
    source: &'a mut dyn FnMut(Span) -> Span,
}

impl LegacyLine<'_> {
    /// Bytes come first, so an unescaped trail byte joins its lead. Only the line's break, and characters that were
    /// typed as such, are not in the legacy charset.
    fn read(&mut self, range: Span, last: bool) {
        let Self { decoder, input, bytes, out, bad, source } = self;
        let line_break = usize::from(range.end == bytes.len() && input.last().is_some_and(is_break));
        let (mut start, end) = (range.start, range.end - line_break);
        let typed = source(range);
        let typed = &input[typed.start..typed.end];
        if !typed.is_ascii() && str::from_utf8(typed).is_ok() {
            for at in (start..end).filter(|&at| !bytes[at].is_ascii() && source(Span::sized(at, 1)).len() == 1) {
                decoder.read(bytes, Span::new(start, at), true, out, bad);
                out.push(bytes[at]);
                start = at + 1;
            }
        }
        decoder.read(bytes, Span::new(start, end), last || line_break > 0, out, bad);
        out.extend_from_slice(&bytes[end..range.end]);
    }

    fn read_values_that_are_not_utf8(&mut self) {
        let mut start = 0;
        for end in 1..=self.bytes.len() {
            if end == self.bytes.len() || self.is_typed_border(end - 1) {
                match str::from_utf8(&self.bytes[start..end]) {
                    Ok(text) => self.out.extend_from_slice(text.as_bytes()),
                    Err(_) => self.read(Span::new(start, end), true),
                }
                start = end;
            }
        }
    }

    /// Whether the byte at `at` ends a value, and was not escaped.
    fn is_typed_border(&mut self, at: usize) -> bool {
        // No legacy charset has one of these as a trail byte.
        const BORDERS: &[u8] = b"&/=?#\"\t ";
        BORDERS.contains(&self.bytes[at]) && BORDERS.contains(&self.input[(self.source)(Span::sized(at, 1)).start])
    }
}
