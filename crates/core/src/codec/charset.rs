//! The charsets of the Encoding Standard, between text and bytes.

use encoding_rs::{DecoderResult, EncoderResult, Encoding, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use crate::Span;

/// So much is converted in one step.
const BUFFER_BYTES: usize = 256;

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "UTF-8", "bytes", "windows-1252", "Shift_JIS", "EUC-JP", "ISO-2022-JP", "GBK", "gb18030", "Big5", "EUC-KR",
    "windows-1250", "windows-1251", "windows-1253", "windows-1254", "windows-1255", "windows-1256", "windows-1257",
    "windows-1258", "windows-874", "ISO-8859-2", "ISO-8859-3", "ISO-8859-4", "ISO-8859-5", "ISO-8859-6", "ISO-8859-7",
    "ISO-8859-8", "ISO-8859-8-I", "ISO-8859-10", "ISO-8859-13", "ISO-8859-14", "ISO-8859-15", "ISO-8859-16", "KOI8-R",
    "KOI8-U", "IBM866", "macintosh", "x-mac-cyrillic", "UTF-16LE", "UTF-16BE", "x-user-defined",
];

/// The charset of escaped bytes. It is an index into the names, so that the page can offer every charset without
/// holding their tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charset(u8);

impl Charset {
    /// The default.
    pub const UTF_8: Self = Self(0);
    /// No charset: bytes pass as they are.
    pub const BYTES: Self = Self(1);
    /// What browsers take “Latin-1” for.
    pub const WINDOWS_1252: Self = Self(2);

    /// In the order in which they are offered.
    pub fn every() -> impl Iterator<Item = Self> {
        (0..NAMES.len() as u8).map(Self)
    }

    /// As the Encoding Standard spells it.
    pub fn name(self) -> &'static str {
        NAMES.get(usize::from(self.0)).copied().unwrap_or_default()
    }

    /// Takes `bytes` and every label of the Encoding Standard, such as `latin1`, `sjis` and `gb2312`.
    pub fn from_label(label: &str) -> Option<Self> {
        let name = Encoding::for_label(label.as_bytes()).map_or(label, |encoding| encoding.name());
        Self::every().find(|charset| charset.name().eq_ignore_ascii_case(name))
    }

    /// The charset of the first extended value in a header, as in `filename*=iso-8859-1'de'Gr%FC%DFe` (RFC 8187).
    pub(crate) fn declared_in(text: &str) -> Option<Self> {
        text.split("*=").skip(1).find_map(Self::of_extended_value)
    }

    /// The charset that starts a value such as `iso-8859-1'de'Gr%FC%DFe`.
    pub(crate) fn of_extended_value(value: &str) -> Option<Self> {
        let (label, rest) = value.trim_start_matches('"').split_once('\'')?;
        let (language, _) = rest.split_once('\'')?;
        if !language.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            return None;
        }
        Self::named_by_link(label)
    }

    /// As [`Self::from_label`], but only what a link can be written in: a browser sends UTF-8 in the place of UTF-16.
    pub(crate) fn named_by_link(label: &str) -> Option<Self> {
        Self::from_label(Encoding::for_label(label.as_bytes())?.output_encoding().name())
    }

    /// Its tables, unless it is UTF-8 or plain bytes.
    pub(crate) fn legacy(self) -> Option<&'static Encoding> {
        if self == Self::UTF_8 { None } else { Encoding::for_label(self.name().as_bytes()) }
    }

    /// The text that a link's part stands for, if it is faultless in this charset.
    pub(crate) fn read(self, typed: &str, plus_is_space: bool) -> Option<String> {
        let plus = if plus_is_space { crate::percent::Plus::Space } else { crate::percent::Plus::Literal };
        super::conversion::faultless_text(typed, super::Options { charset: self, plus, ..Default::default() })
    }
}

/// Bytes that are no text, and where U+FFFD stands for them in the result.
pub(super) struct BadBytes {
    pub bytes: Span,
    pub result_at: usize,
}

/// Turns bytes into UTF-8. A trait, so that the page's module links no legacy tables.
pub(super) trait CharsetDecoder: Send {
    /// Reads `bytes[run]`. Unless `last`, a character may go on in the next call.
    fn read(&mut self, bytes: &[u8], run: Span, last: bool, out: &mut Vec<u8>, bad: &mut Vec<BadBytes>);
}

/// Appends `bytes`, with U+FFFD for each stretch that is not UTF-8, and lists those in `bad`.
pub(super) fn read_utf8(bytes: &[u8], out: &mut Vec<u8>, bad: &mut Vec<BadBytes>) {
    let mut at = 0;
    while let Err(error) = simdutf8::compat::from_utf8(&bytes[at..]) {
        let start = at + error.valid_up_to();
        out.extend_from_slice(&bytes[at..start]);
        at = error.error_len().map_or(bytes.len(), |len| start + len);
        bad.push(BadBytes { bytes: Span::new(start, at), result_at: out.len() });
        out.extend_from_slice("\u{FFFD}".as_bytes());
    }
    out.extend_from_slice(&bytes[at..]);
}

impl CharsetDecoder for encoding_rs::Decoder {
    fn read(&mut self, bytes: &[u8], run: Span, last: bool, out: &mut Vec<u8>, bad: &mut Vec<BadBytes>) {
        let mut at = run.start;
        let mut text = [0; BUFFER_BYTES];
        loop {
            let (result, read, written) = self.decode_to_utf8_without_replacement(&bytes[at..run.end], &mut text, last);
            out.extend_from_slice(&text[..written]);
            at += read;
            match result {
                DecoderResult::InputEmpty => break,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(len, after) => {
                    let end = at.saturating_sub(after.into());
                    bad.push(BadBytes { bytes: Span::new(end.saturating_sub(len.into()), end), result_at: out.len() });
                    out.extend_from_slice("\u{FFFD}".as_bytes());
                }
            }
        }
        if last {
            *self = self.encoding().new_decoder_without_bom_handling();
        }
    }
}

/// How a text that is written in a legacy charset joins on to the pieces of its line before and after it.
pub(super) struct OpenLine<'a> {
    /// Kept from piece to piece, as ISO-2022-JP must not shift back and forth at once.
    pub encoder: &'a mut Option<encoding_rs::Encoder>,
    /// This text ends the line.
    pub is_end: bool,
}

/// Appends `text` in a legacy charset, escaped by `table`. A character that the charset lacks is written as browsers
/// write it, `&#8224;` with its punctuation escaped, and its range is added to `lacking`.
pub(super) fn write_legacy(
    encoding: &'static Encoding,
    OpenLine { encoder, is_end }: OpenLine,
    text: &str,
    table: &crate::percent::EscapeTable,
    out: &mut Vec<u8>,
    lacking: &mut Vec<Span>,
) {
    // The standard has no encoders for these two, since no browser sends them.
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return table.escape_into(&text.encode_utf16().flat_map(order).collect::<Vec<u8>>(), out);
    }
    let mut open = encoder.take().unwrap_or_else(|| encoding.new_encoder());
    let mut at = 0;
    let mut bytes = [0; BUFFER_BYTES];
    loop {
        let (result, read, written) = open.encode_from_utf8_without_replacement(&text[at..], &mut bytes, is_end);
        table.escape_into(&bytes[..written], out);
        at += read;
        match result {
            EncoderResult::InputEmpty => break,
            EncoderResult::OutputFull => {}
            EncoderResult::Unmappable(character) => {
                out.extend_from_slice(format!("%26%23{}%3B", u32::from(character)).as_bytes());
                lacking.push(Span::new(text.floor_char_boundary(at - 1), at));
            }
        }
    }
    *encoder = (!is_end).then_some(open);
}
