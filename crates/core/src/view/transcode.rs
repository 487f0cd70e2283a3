//! Views of sources that spell bytes, of which several may make one character.

use encoding_rs::{Decoder, DecoderResult, Encoding};

use super::escapes::Meaning;
use super::{Builder, Spelling, View};
use crate::Span;
use crate::percent::{TRIPLET_LEN, triplet_at, unescape};

/// Percent-decodes `source`. The escapes of one character are one escape of the view.
pub(super) fn percent(source: &str, plus_is_space: bool) -> Builder {
    let written_len = |at: usize| if triplet_at(source.as_bytes(), at).is_some() { TRIPLET_LEN } else { 1 };
    let mut builder = Builder::default();
    let mut push = |plain: &str, bytes: usize| {
        let end = (0..bytes).fold(builder.read, |at, _| at + written_len(at));
        if source.get(builder.read..end) == Some(plain) {
            builder.keep(plain);
        } else {
            builder.escape(end - builder.read, plain);
        }
    };
    for chunk in unescape(source.as_bytes(), plus_is_space).utf8_chunks() {
        for character in chunk.valid().chars() {
            push(character.encode_utf8(&mut [0; 4]), character.len_utf8());
        }
        if !chunk.invalid().is_empty() {
            push("\u{FFFD}", chunk.invalid().len());
        }
    }
    builder
}

/// Reads bytes in a charset one by one, so that it knows where each character is written.
pub(crate) struct Transcoder {
    decoder: Decoder,
    builder: Builder,
    /// The bytes of the character that is not whole yet, and how much of the source they take.
    open_bytes: Vec<u8>,
    open_len: usize,
}

impl Transcoder {
    pub fn new(encoding: &'static Encoding) -> Self {
        let decoder = encoding.new_decoder_without_bom_handling();
        Self { decoder, builder: Builder::default(), open_bytes: Vec::new(), open_len: 0 }
    }

    /// Reads `byte`, which the source spells in `len` bytes.
    pub fn push(&mut self, byte: u8, len: usize) {
        let mut buffer = [0; 16];
        let (result, read, plain_len) = self.decoder.decode_to_utf8_without_replacement(&[byte], &mut buffer, false);
        if read > 0 {
            self.open_bytes.push(byte);
            self.open_len += len;
        }
        if matches!(result, DecoderResult::Malformed(..)) {
            self.close_as_bytes();
            if read == 0 {
                self.push(byte, len);
            }
        } else if let Ok(plain) = str::from_utf8(&buffer[..plain_len])
            && !plain.is_empty()
        {
            if self.open_len == self.open_bytes.len() && self.open_bytes == plain.as_bytes() {
                self.builder.keep(plain);
            } else {
                self.builder.escape(self.open_len, plain);
            }
            self.open_bytes.clear();
            self.open_len = 0;
        }
    }

    /// Passes `len` bytes of the source that stand for nothing.
    pub fn skip(&mut self, len: usize) {
        if self.open_bytes.is_empty() {
            self.builder.escape(len, "");
        } else {
            self.open_len += len;
        }
    }

    /// Passes a character that is text already.
    pub fn keep(&mut self, character: &str) {
        self.close_as_bytes();
        self.builder.keep(character);
    }

    /// Gives up on the open character. Its bytes read as their percent escapes.
    fn close_as_bytes(&mut self) {
        if !self.open_bytes.is_empty() {
            let plain: String = self.open_bytes.drain(..).map(|byte| Meaning::Byte(byte).text()).collect();
            self.builder.escape(std::mem::take(&mut self.open_len), &plain);
        }
    }

    /// The view of the source, which is `range` of `outer`.
    pub fn finish<'a>(mut self, outer: &'a View<'a>, range: Span, spelling: Spelling) -> View<'a> {
        self.close_as_bytes();
        self.builder.finish(outer.part(range, spelling))
    }
}
