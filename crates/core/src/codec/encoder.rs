//! Encodes one piece of input.

use super::charset::{OpenLine, write_legacy};
use super::{FaultKind, Mode, Options, Tally};
use crate::Span;
use crate::link::standard;
use crate::percent::{EscapeTable, TRIPLET_LEN, triplets};
use crate::text::lines::is_break;

/// Encodes one line, and lists what the charset lacks. A pointer, so that the page's module links neither the URL
/// parser nor the legacy tables.
type LineWriter = fn(Options, &EscapeTable, OpenLine, &str, &mut Vec<u8>, &mut Vec<Span>);

pub(super) struct Encoder {
    legacy: Option<encoding_rs::Encoder>,
    options: Options,
    table: EscapeTable,
    line_writer: Option<LineWriter>,
}

impl Encoder {
    /// For UTF-8 or plain bytes, in any mode but [`Mode::Link`].
    pub fn plain(options: Options) -> Self {
        let table = options.mode.table();
        Self {
            options,
            table: if options.each_line { table.keeping_line_breaks() } else { table },
            line_writer: None,
            legacy: None,
        }
    }

    /// For any options.
    pub fn new(options: Options) -> Self {
        if options.mode == Mode::Link {
            // A parser drops line breaks, which would join a list of links into one.
            let options = Options { each_line: true, ..options };
            Self { options, table: options.mode.table(), line_writer: Some(write_link), legacy: None }
        } else if options.charset.legacy().is_some() {
            Self { options, table: options.mode.table(), line_writer: Some(write_text), legacy: None }
        } else {
            Self::plain(options)
        }
    }

    /// Appends the result for `piece`. With `last`, the input ends with it.
    pub fn convert(&mut self, piece: &[u8], last: bool, out: &mut Vec<u8>, tally: &mut Tally) {
        let base = out.len();
        if let Some(write) = self.line_writer {
            self.convert_lines(write, piece, last, out, tally);
        } else {
            self.table.escape_into(piece, out);
            tally.counts.escapes += (out.len() - base - piece.len()) / 2;
        }
        if self.options.mode != Mode::Link {
            tally.record_each(FaultKind::AlreadyEncoded, piece, TRIPLET_LEN, triplets(piece).map(|(at, _)| at));
        }
        tally.end_piece(piece, out.len() - base);
    }

    fn convert_lines(&mut self, write: LineWriter, piece: &[u8], last: bool, out: &mut Vec<u8>, tally: &mut Tally) {
        let base = out.len();
        let mut at = 0;
        let mut lacking = Vec::new();
        for line in piece.split_inclusive(is_break) {
            let has_break = line.last().is_some_and(is_break);
            let kept = usize::from(self.options.each_line && has_break);
            let (content, line_break) = line.split_at(line.len() - kept);
            let result_at = out.len() - base;
            let open_line = OpenLine { encoder: &mut self.legacy, is_end: last || has_break };
            match str::from_utf8(content) {
                Ok(text) => write(self.options, &self.table, open_line, text, out, &mut lacking),
                // Not UTF-8, so these are the sender's own bytes already.
                Err(_) => self.table.escape_into(content, out),
            }
            for range in lacking.drain(..) {
                tally.record(FaultKind::Unencodable, piece, || (range.shifted(at), result_at));
            }
            out.extend_from_slice(line_break);
            at += line.len();
        }
        tally.counts.escapes += triplets(&out[base..]).count();
    }
}

fn write_text(
    options: Options,
    table: &EscapeTable,
    line: OpenLine,
    text: &str,
    out: &mut Vec<u8>,
    lacking: &mut Vec<Span>,
) {
    match options.charset.legacy() {
        Some(encoding) => write_legacy(encoding, line, text, table, out, lacking),
        None => table.escape_into(text.as_bytes(), out),
    }
}

fn write_link(
    options: Options,
    table: &EscapeTable,
    _: OpenLine,
    text: &str,
    out: &mut Vec<u8>,
    lacking: &mut Vec<Span>,
) {
    // Browsers write only the query in the page's charset.
    let mut link = text.to_owned();
    if options.charset.legacy().is_some()
        && let Some(query) = crate::link::split(text).and_then(|parts| parts.query)
    {
        let mut bytes = Vec::new();
        write_text(options, table, OpenLine { encoder: &mut None, is_end: true }, query.of(text), &mut bytes, lacking);
        for range in lacking {
            *range = range.shifted(query.start);
        }
        link.replace_range(query.start..query.end, &String::from_utf8_lossy_owned(bytes));
    }
    match standard::as_requested(&link) {
        Some(requested) => out.extend_from_slice(requested.as_bytes()),
        None => table.escape_into(link.as_bytes(), out),
    }
}
