//! What MIME's headers say of a part (RFC 2045), and the part's text out of its transfer encoding.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use crate::percent::triplet_at;
use crate::text::base64::base64_bytes;
use crate::text::{Bom, after_last, is_one_of, lines, starts_with_ignoring_case};
use crate::view::{Spelling, Transcoder, View};
use crate::{Span, Splice};

/// The length of a line of Base64, unless the mail shows another.
const BASE64_WIDTH: usize = 76;
const BASE64_GROUP: usize = 4;

/// How one part's body is to be read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MimePart {
    pub media: Media,
    /// A space at a line's end joins it to the next, and stands for nothing.
    pub is_flowed: bool,
    transfer: Transfer,
    charset: String,
}

/// A part's `Content-Type`, as far as it bears on reading.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Media {
    #[default]
    Text,
    Html,
    /// With its boundary.
    Multipart(String),
    Message,
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Transfer {
    #[default]
    Plain,
    QuotedPrintable,
    Base64,
}

/// The header's name, if the line starts one.
pub fn header_name(line: &[u8]) -> Option<&str> {
    let len = line.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte)).count();
    let is_header = len > 0 && line.get(len) == Some(&b':') && !line[len..].starts_with(b"://");
    if is_header { str::from_utf8(&line[..len]).ok() } else { None }
}

/// Whether `line` is more of the header above it.
pub fn is_folded(line: &[u8]) -> bool {
    matches!(line, [b' ' | b'\t', ..])
}

/// The first header of that name, on one line.
fn header(headers: &[u8], name: &str) -> String {
    let lines = lines::split(headers).map(|(line, _)| &headers[line.start..line.end]);
    let mut lines = lines.skip_while(|line| !header_name(line).is_some_and(|found| found.eq_ignore_ascii_case(name)));
    let first = lines.next().map(|line| &line[name.len() + 1..]);
    let value: Vec<&[u8]> = first.into_iter().chain(lines.take_while(|line| is_folded(line))).collect();
    String::from_utf8_lossy(value.concat().trim_ascii()).into_owned()
}

fn parameter(header: &str, name: &str) -> Option<String> {
    let value = header.split(';').skip(1).find_map(|pair| {
        let (found, value) = pair.split_once('=')?;
        found.trim().eq_ignore_ascii_case(name).then_some(value)
    });
    Some(value?.trim().trim_matches('"').to_owned())
}

/// Whether the header gives a file's name that a browser would open.
fn is_named_as_page(header: &str) -> bool {
    let name = parameter(header, "filename").or_else(|| parameter(header, "name")).unwrap_or_default();
    name.contains('.') && is_one_of(after_last(&name, b'.'), &["html", "htm", "shtml", "xhtml", "svg"])
}

impl MimePart {
    /// What a block of headers says. Without any, a part is plain text.
    pub fn of(headers: &[u8]) -> Self {
        let content_type = header(headers, "Content-Type");
        let is = |start: &str| starts_with_ignoring_case(&content_type, start);
        let media = match parameter(&content_type, "boundary") {
            Some(boundary) if is("multipart/") => Media::Multipart(boundary),
            _ if is("text/html") || is("text/xml") => Media::Html,
            // A mail program opens an attachment by its name, whatever type it claims.
            _ if is_named_as_page(&content_type) || is_named_as_page(&header(headers, "Content-Disposition")) => {
                Media::Html
            }
            _ if is("message/rfc822") => Media::Message,
            // A calendar folds its long lines, links and all.
            _ if is("text/calendar") => Media::Other,
            _ if is("text/") || is("application/json") || content_type.is_empty() => Media::Text,
            _ => Media::Other,
        };
        let transfer = match header(headers, "Content-Transfer-Encoding").to_ascii_lowercase().as_str() {
            "quoted-printable" => Transfer::QuotedPrintable,
            "base64" => Transfer::Base64,
            _ => Transfer::Plain,
        };
        let is_flowed = parameter(&content_type, "delsp").is_some_and(|value| value.eq_ignore_ascii_case("yes"));
        Self { media, is_flowed, transfer, charset: parameter(&content_type, "charset").unwrap_or_default() }
    }

    /// The text of the body at `range`.
    pub fn body<'a>(&self, outer: &'a View<'a>, range: Span) -> View<'a> {
        // Many senders that say ASCII write UTF-8.
        let named = Encoding::for_label_no_replacement(self.charset.as_bytes());
        let encoding = if self.charset.eq_ignore_ascii_case("us-ascii") { UTF_8 } else { named.unwrap_or(UTF_8) };
        match self.transfer {
            Transfer::QuotedPrintable => quoted_printable(outer, range, encoding.output_encoding()),
            Transfer::Base64 => base64(outer, range, encoding).unwrap_or_else(|| outer.part(range, Spelling::Verbatim)),
            Transfer::Plain => outer.part(range, if encoding == UTF_8 { Spelling::Verbatim } else { Spelling::Ascii }),
        }
    }
}

fn line_break_of(text: &str) -> &'static str {
    if text.contains('\r') { "\r\n" } else { "\n" }
}

fn quoted_printable<'a>(outer: &'a View<'a>, range: Span, encoding: &'static Encoding) -> View<'a> {
    let source = range.of(outer.text());
    let mut transcoder = Transcoder::new(encoding);
    let mut rest = source;
    while let Some(character) = rest.chars().next() {
        let mut len = character.len_utf8();
        match *rest.as_bytes() {
            [b'=', high, low, ..] if let Some(byte) = triplet_at(&[b'%', high, low], 0) => {
                len = "=XX".len();
                transcoder.push(byte, len);
            }
            [b'=', ..] if let Some(soft_break) = soft_break_len(rest) => {
                len = soft_break;
                transcoder.skip(len);
            }
            [byte, ..] if byte.is_ascii() => transcoder.push(byte, len),
            _ => transcoder.keep(&rest[..len]),
        }
        rest = &rest[len..];
    }
    transcoder.finish(
        outer,
        range,
        Spelling::QuotedPrintable { line_break: line_break_of(source), is_utf8: encoding == UTF_8 },
    )
}

/// Mail servers may add blanks between the `=` and the line's end.
fn soft_break_len(text: &str) -> Option<usize> {
    let after = text[1..].trim_start_matches([' ', '\t']);
    let line_break = ["\r\n", "\n", "\r"].into_iter().find(|line_break| after.starts_with(line_break))?;
    Some(text.len() - after.len() + line_break.len())
}

/// UTF-16 as UTF-8, with the byte order to write it back in. Any other charset can take new text as ASCII, and stays.
fn out_of_utf16(bytes: Vec<u8>, encoding: &'static Encoding) -> (Vec<u8>, &'static Encoding, Bom) {
    let (encoding, order) = match Bom::of(&bytes) {
        Bom::Utf16Be => (UTF_16BE, Bom::Utf16Be),
        _ if encoding == UTF_16BE => (UTF_16BE, Bom::Utf16Be),
        _ if encoding == UTF_16LE => (UTF_16LE, Bom::Utf16Le),
        _ => return (bytes, encoding, Bom::None),
    };
    (encoding.decode_without_bom_handling(&bytes).0.as_bytes().to_vec(), UTF_8, order)
}

fn base64<'a>(outer: &'a View<'a>, range: Span, encoding: &'static Encoding) -> Option<View<'a>> {
    let source = range.of(outer.text());
    let packed = source.trim_ascii();
    let range = Span::within(outer.text(), packed);
    let mut digits: String = packed.split_ascii_whitespace().collect();
    // A mail that was cut off ends anywhere.
    let bytes = base64_bytes(&digits).or_else(|| {
        digits.truncate(digits.floor_char_boundary(digits.len() - digits.len() % BASE64_GROUP));
        base64_bytes(&digits)
    })?;
    let (width, line_break) = (packed.find(['\r', '\n']).unwrap_or(BASE64_WIDTH), line_break_of(source));
    let (bytes, encoding, order) = out_of_utf16(bytes, encoding);
    let pack = move |bytes: &[u8]| vec![Splice::new(range, base64_lines(&order.encode(bytes), width, line_break))];
    Some(outer.unpacked(range, bytes, encoding, pack))
}

fn base64_lines(bytes: &[u8], width: usize, line_break: &str) -> String {
    let digits = STANDARD.encode(bytes);
    let starts = (0..digits.len()).step_by(width);
    let lines: Vec<&str> = starts.map(|at| &digits[at..digits.len().min(at + width)]).collect();
    lines.join(line_break)
}
