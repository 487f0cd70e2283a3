//! Feeds input of any size to the codec. How the input arrives in chunks never bears on the result.

use memchr::{memchr2, memrchr2};

use super::decoder::Decoder;
use super::encoder::Encoder;
use super::{Direction, FaultKind, Mode, Options, Tally};
use crate::percent::{TRIPLET_LEN, triplet_at};
use crate::text::lines;
use crate::{Span, limits};

/// The codec takes whole lines, up to this many bytes, so that its buffers stay in the cache. Longer lines are cut.
/// A piece may end between a CR and its LF, so the codec takes each for the end of a line.
const PIECE_BYTES: usize = 128 << 10;
/// How far before a full piece's end a cut may fall, and how much must be known after it.
const CUT_REACH: usize = 256;

enum Codec {
    Decoder(Decoder),
    Encoder(Box<Encoder>),
}

/// Encodes or decodes an input that is given in chunks.
pub struct Stream {
    options: Options,
    codec: Codec,
    pending: Vec<u8>,
    tally: Tally,
    /// The length of the line break that the input so far ends in.
    final_break: usize,
}

impl Stream {
    /// A stream at the start of an input.
    pub fn new(options: Options) -> Self {
        let codec = match options.direction {
            Direction::Decode => Codec::Decoder(Decoder::new(options)),
            Direction::Encode => Codec::Encoder(Box::new(Encoder::new(options))),
        };
        Self::with(options, codec)
    }

    /// For UTF-8, and no [`Mode::Link`].
    pub(super) fn plain(options: Options) -> Self {
        let codec = match options.direction {
            Direction::Decode => Codec::Decoder(Decoder::plain(options)),
            Direction::Encode => Codec::Encoder(Box::new(Encoder::plain(options))),
        };
        Self::with(options, codec)
    }

    fn with(options: Options, codec: Codec) -> Self {
        Self { options, codec, pending: Vec::new(), tally: Tally::default(), final_break: 0 }
    }

    /// Goes on under other options. What has been pushed must end in a line break.
    pub(crate) fn switch_to(&mut self, options: Options) {
        if options != self.options {
            *self = Self { tally: std::mem::take(&mut self.tally), ..Self::new(options) };
        }
    }

    /// Appends to `out` as much of the result as `chunk` settles.
    pub fn push(&mut self, mut chunk: &[u8], out: &mut Vec<u8>) {
        let mut pending = std::mem::take(&mut self.pending);
        while !pending.is_empty() && !chunk.is_empty() {
            let (line, rest) = chunk.split_at(memchr2(b'\r', b'\n', chunk).map_or(chunk.len(), |at| at + 1));
            pending.extend_from_slice(line);
            let used = self.convert(&pending, false, out);
            pending.drain(..used);
            chunk = rest;
        }
        let used = self.convert(chunk, false, out);
        pending.extend_from_slice(&chunk[used..]);
        self.pending = pending;
    }

    /// Ends the input. Appends the rest of the result to `out`, and returns what was met.
    pub fn finish(mut self, out: &mut Vec<u8>) -> Tally {
        let pending = std::mem::take(&mut self.pending);
        self.convert(&pending, true, out);
        let Options { direction, each_line, mode, charset, .. } = self.options;
        let as_one_value = direction == Direction::Encode && !each_line && mode != Mode::Link;
        if as_one_value && self.final_break > 0 && charset != super::Charset::BYTES {
            let Tally { read, written, line_breaks, .. } = self.tally;
            let range = Span::new(read - self.final_break, read);
            let locations = vec![super::Location { line: line_breaks, range, result_at: written }];
            self.tally.faults.push(super::Fault::new(FaultKind::TrailingLineBreak, 1, locations));
        }
        self.tally
    }

    /// The result for one more piece of a text that is encoded, taken alone.
    pub(super) fn encode_alone(&mut self, piece: &str) -> String {
        let mut out = Vec::new();
        self.convert(piece.as_bytes(), true, &mut out);
        String::from_utf8_lossy_owned(out)
    }

    /// Converts the whole pieces that `data` starts with, or with `last` all of it. Returns how much it used.
    fn convert(&mut self, data: &[u8], last: bool, out: &mut Vec<u8>) -> usize {
        // A link must reach the parser whole.
        let is_link = self.options.direction == Direction::Encode && self.options.mode == Mode::Link;
        let most = if is_link { limits::LINK_BYTES } else { PIECE_BYTES };
        let mut rest = data;
        while !rest.is_empty() {
            let len = match memrchr2(b'\r', b'\n', &rest[..rest.len().min(most)]) {
                Some(line_break) => line_break + 1,
                None if rest.len() > most + CUT_REACH || (last && rest.len() > most) => cut(rest, most),
                None if last => rest.len(),
                None => break,
            };
            let piece;
            (piece, rest) = rest.split_at(len);
            self.final_break = match (self.tally.last_byte, piece) {
                (_, [.., b'\r', b'\n']) | (b'\r', [b'\n']) => 2,
                _ => usize::from(piece.last().is_some_and(lines::is_break)),
            };
            match &mut self.codec {
                Codec::Decoder(decoder) => decoder.convert(piece, last && rest.is_empty(), out, &mut self.tally),
                Codec::Encoder(encoder) => encoder.convert(piece, last && rest.is_empty(), out, &mut self.tally),
            }
        }
        data.len() - rest.len()
    }
}

/// Where to cut a long line, a little before `most`: between words if it can be, and never inside an escape or a
/// character, however often those were encoded.
fn cut(line: &[u8], most: usize) -> usize {
    let candidates = || (most - CUT_REACH..most).rev();
    candidates()
        .find(|&at| line[at - 1] == b' ')
        .or_else(|| {
            candidates().find(|&at| starts_character(&line[at..]) && !innermost_byte(&line[at..]).is_ascii_hexdigit())
        })
        // Among nothing but hex digits and their escapes, an escape still starts at its `%`.
        .or_else(|| candidates().find(|&at| line[at] == b'%' && starts_character(&line[at..])))
        .or_else(|| candidates().find(|&at| !line[at - 2..at].contains(&b'%')))
        .unwrap_or(most)
}

/// Whether `text` starts neither with a later byte of a character, nor with what may be the `u` of a `%uXXXX`.
fn starts_character(text: &[u8]) -> bool {
    !matches!(innermost_byte(text), b'u' | b'U' | 0x80..=0xBF)
}

/// The first byte of what `text` stands for, however often it was encoded.
fn innermost_byte(text: &[u8]) -> u8 {
    let Some(mut byte) = triplet_at(text, 0) else { return text[0] };
    for &[high, low] in text[TRIPLET_LEN..].as_chunks().0.iter().take(limits::LAYERS) {
        match triplet_at(&[byte, high, low], 0) {
            Some(inner) => byte = inner,
            None => break,
        }
    }
    byte
}
