//! The codec's stream, for an input whose first lines bear on how it is decoded: a log or a table has a shape to keep,
//! and binary data its bytes. Each is told line by line, so that nothing depends on how the input arrives.

use crate::codec::{Charset, Direction, Options, Rows, Stream, Tally};
use crate::document::{Binary, Kind, ReadingOptions, Recogniser, Verdict};
use crate::percent::unescape;
use crate::text::{is_binary_control, lines};

/// The start of the input that is looked at.
const HEAD_BYTES: usize = 64 << 10;
/// How much is waited for, from a line that may be the start of binary data.
const BINARY_SAMPLE: usize = 2 << 10;

/// A [`Stream`] that adjusts its options to what the input's start turns out to be.
pub struct FileStream {
    stream: Stream,
    options: Options,
    /// The start of the input, while there is something to tell from it, and how much of it has been converted.
    head: Option<Vec<u8>>,
    done: usize,
    recogniser: Option<Recogniser>,
    may_be_binary: bool,
    packed: Option<Binary>,
}

/// What a [`FileStream`] met.
pub struct Summary {
    pub tally: Tally,
    /// As the input's start has settled them.
    pub options: Options,
    /// Set if the input itself is no text.
    pub packed: Option<Binary>,
}

impl FileStream {
    /// With `keeps_binary`, input that decodes to binary data keeps its bytes, which U+FFFD would only destroy.
    pub fn new(options: Options, kind: Option<Kind>, keeps_binary: bool) -> Self {
        Self {
            stream: Stream::new(options),
            options,
            head: (options.direction == Direction::Decode).then(Vec::new),
            done: 0,
            recogniser: Some(Recogniser::new(ReadingOptions { kind, ..ReadingOptions::default() })),
            may_be_binary: keeps_binary && options.charset == Charset::UTF_8,
            packed: None,
        }
    }

    /// Appends to `out` as much of the result as `chunk` settles.
    pub fn push(&mut self, chunk: &[u8], out: &mut Vec<u8>) {
        let Some(head) = &mut self.head else { return self.stream.push(chunk, out) };
        let (start, rest) = chunk.split_at(chunk.len().min(HEAD_BYTES - head.len()));
        head.extend_from_slice(start);
        let is_full = head.len() == HEAD_BYTES;
        self.read_head(is_full, out);
        self.stream.push(rest, out);
    }

    /// Ends the input, and appends the rest of the result to `out`.
    pub fn finish(mut self, out: &mut Vec<u8>) -> Summary {
        self.read_head(true, out);
        Summary { tally: self.stream.finish(out), options: self.options, packed: self.packed }
    }

    /// Converts each line of the head, as soon as what it tells is known.
    fn read_head(&mut self, is_last: bool, out: &mut Vec<u8>) {
        let Some(head) = self.head.take() else { return };
        while let Some((len, next)) = lines::first(&head[self.done..], is_last) {
            let line = &head[self.done..self.done + len];
            if self.done == 0
                && next == head.len()
                && let Some(charset) = self.charset_of_header(line)
            {
                // Other lines may be in other charsets, so the header must be all of the input.
                if !is_last {
                    break;
                }
                self.options.charset = charset;
                self.stream = Stream::new(self.options);
                self.may_be_binary = false;
            }
            if self.may_be_binary && !decodes_to_utf8(line) {
                let sample_end = self.done + sample_len(line);
                if sample_end > head.len() && !is_last {
                    break;
                }
                self.may_be_binary = false;
                if is_binary(&unescape(&head[..sample_end.min(head.len())], false)) {
                    self.options.charset = Charset::BYTES;
                }
            }
            self.recognise(line);
            self.stream.switch_to(self.options);
            self.stream.push(&head[self.done..self.done + next], out);
            self.done += next;
        }
        self.head = (!is_last).then_some(head);
    }

    /// The charset that a line such as `filename*=iso-8859-1''%FC` names, if it is not UTF-8 and the user chose none.
    fn charset_of_header(&self, line: &[u8]) -> Option<Charset> {
        if self.options.charset != Charset::UTF_8 || decodes_to_utf8(line) {
            return None;
        }
        Charset::declared_in(str::from_utf8(line).ok()?).filter(|charset| charset.legacy().is_some())
    }

    fn recognise(&mut self, line: &[u8]) {
        let Some(recogniser) = self.recogniser.as_mut() else { return };
        match recogniser.look(line, true) {
            Ok(Verdict::Wait | Verdict::Undecided(_)) => return,
            Ok(Verdict::Text) => {}
            Ok(Verdict::Settled(grammar)) => self.options.rows = grammar.rows(),
            Err(binary) => self.packed = Some(binary),
        }
        self.recogniser = None;
    }
}

fn decodes_to_utf8(line: &[u8]) -> bool {
    str::from_utf8(&unescape(line, false)).is_ok()
}

/// How much from the start of `line` on tells whether the input is binary data.
fn sample_len(line: &[u8]) -> usize {
    // An encoder leaves none of these, so with one the line is text and need not wait.
    let is_text = line.iter().any(|byte| b" ?=".contains(byte));
    if is_text { line.len() } else { line.len().max(BINARY_SAMPLE) }
}

/// Text has at most one control character in a hundred, in any charset.
fn is_binary(decoded: &[u8]) -> bool {
    let controls = decoded.iter().filter(|&&byte| is_binary_control(byte)).count();
    controls * 100 > decoded.len() || Binary::signed(decoded).is_some()
}

/// The shape that decoding keeps in a text that is at hand.
pub fn rows_of(text: &str, kind: Option<Kind>) -> Option<Rows> {
    let mut stream = FileStream::new(Options::default(), kind, false);
    for (line, _) in lines::split(text.as_bytes()) {
        stream.recognise(line.of(text).as_bytes());
    }
    stream.options.rows
}
