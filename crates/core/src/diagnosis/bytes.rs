//! Fields whose bytes are not UTF-8: why not, and what else they could be.

use super::readings::{Guesser, may_be_chance};
use super::{CheckedField, Position, characters, escapes};
use crate::codec::Charset;
use crate::finding::{Code, Collector, Fix, kinds};
use crate::link::Syntax;
use crate::percent::{triplet_at, triplets};
use crate::report::CharsetReading;
use crate::text::{counted, has_any, is_binary_control, quote};
use crate::{Span, Splice};

kinds! {
    BAD_BYTES, "bad-bytes", Error, "unreadable bytes",
    "The escapes give bytes that are not text in the charset they were read with, so each bad sequence is shown as \
     U+FFFD. They are usually in an older charset, or are binary data. Choose the charset, or “Exact bytes”, and \
     nothing is lost.";
    CUT_CHARACTER, "cut-character", Error, "cut inside a character",
    "The text ends inside a character that takes several bytes. Something shortened it after it was encoded: a log \
     line, a database column or a preview. Find the whole text, or remove the broken character.";
    ACCIDENTAL_ESCAPE, "accidental-escape", Error, "% read as an escape",
    "A real percent sign is followed by two letters that are hex digits, as in the SQL pattern `%berlin%`. The \
     receiver reads `%be` as one byte and loses the letters. Write each `%` as `%25`.";
    BINARY_VALUE, "binary-value", Note, "binary",
    "The value is bytes, not text, so it is shown in hex. A server that reads parameters as UTF-8 will destroy it.";
    OTHER_CHARSET, "other-charset", Note, "other charset",
    "The link names the value's charset, as with `ie=gbk` or `filename*=iso-8859-1''…`, so it is shown in that one.";
    MAYBE_OTHER_CHARSET, "maybe-other-charset", Note, "maybe another charset",
    "The escapes are valid UTF-8, but they make no word in it. A short word in an older charset can be valid UTF-8 by \
     chance, so the other readings are offered too.";
    LOOKS_UTF8, "looks-utf8", Warning, "looks like UTF-8",
    "An older charset is chosen, but the escapes are valid UTF-8. Text in another charset almost never is. Choose \
     UTF-8, unless you know that the receiver reads the chosen one.";
}

const ESCAPE_BYTES: usize = "%20".len();

/// For the escapes in `sample`, which are no text in `charset`.
pub(crate) fn bad_bytes_message(sample: &str, charset: Charset) -> String {
    format!(
        "{} is not valid {}, so it arrives as �. It may be in another charset, or binary.",
        quote(sample),
        charset.name()
    )
}

/// Every check of a field that is read as UTF-8. Returns the other charsets that it may be in. `top_label` is the
/// last label of the link's host.
pub(crate) fn check(
    field: &CheckedField,
    top_label: &str,
    guesser: &mut Guesser,
    findings: &mut Collector,
) -> Vec<CharsetReading> {
    let is_escaped = field.syntax != Syntax::Verbatim && has_any(field.typed, b"%");
    let is_text = !is_escaped || simdutf8::basic::from_utf8(field.bytes).is_ok();
    if is_escaped {
        // These two explain the field's stray signs as well, and their repairs mend them.
        let may_be_accident = !is_text || field.typed.ends_with('%');
        if may_be_accident && check_accidental_escape(field, findings) {
            return Vec::new();
        }
        if check_cut_character(field, findings) {
            return guesser.readings(field.typed, field.syntax, top_label);
        }
        escapes::check_percent_signs(field, findings);
        if is_binary(field.bytes) {
            if matches!(field.position, Position::Value(_)) {
                report_binary(field, findings);
            } else {
                report_bad_bytes(field, None, findings);
            }
            return Vec::new();
        }
    }
    let may_be_legacy = !is_text || (is_escaped && is_doubtful_utf8(field));
    let others = if may_be_legacy { guesser.readings(field.typed, field.syntax, top_label) } else { Vec::new() };
    if !is_text {
        report_bad_bytes(field, others.first(), findings);
    } else if let Some(first) = others.first() {
        report_doubt(field, first, findings);
    }
    if is_text || others.is_empty() {
        characters::check(field, findings);
    }
    others
}

/// Whether escapes that are valid UTF-8 may yet be in another charset.
fn is_doubtful_utf8(field: &CheckedField) -> bool {
    if field.bytes.is_ascii() || !field.typed.is_ascii() {
        return false;
    }
    str::from_utf8(field.bytes).is_ok_and(may_be_chance) || Charset::declared_in(field.typed).is_some()
}

fn report_doubt(field: &CheckedField, other: &CharsetReading, findings: &mut Collector) {
    findings.add(Code::MAYBE_OTHER_CHARSET, field.range, None, || {
        let as_utf8 = quote(&String::from_utf8_lossy(field.bytes));
        format!("{} reads {as_utf8} in UTF-8, and {} in {}.", field.subject(), quote(&other.text), other.charset)
    });
}

/// For a field that the user has read in the legacy charset `chosen`.
pub(crate) fn check_chosen_charset(field: &CheckedField, chosen: Charset, findings: &mut Collector) {
    let has_escaped_text = triplets(field.typed.as_bytes()).any(|(_, byte)| !byte.is_ascii());
    if chosen.legacy().is_none() || field.syntax == Syntax::Verbatim || !has_escaped_text {
        return;
    }
    let Ok(text) = str::from_utf8(field.bytes) else { return };
    if !may_be_chance(text) {
        findings.add(Code::LOOKS_UTF8, field.range, None, || {
            format!("{} is chosen, but this is valid UTF-8. In UTF-8 it reads {}.", chosen.name(), quote(text))
        });
    }
}

/// Reports a `%` that was meant literally but swallows two characters, as in `%berlin%`. True if there is one.
fn check_accidental_escape(field: &CheckedField, findings: &mut Collector) -> bool {
    let typed = field.typed.as_bytes();
    let is_pattern = is_sql_pattern(typed);
    let mut accidents =
        triplets(typed).filter(|&(at, byte)| is_pattern || swallows_start_of_word(typed, at, byte)).peekable();
    if accidents.peek().is_none() {
        return false;
    }
    // Among other escapes past ASCII, it is text in a legacy charset.
    if !is_pattern && triplets(typed).any(|(at, byte)| !byte.is_ascii() && !swallows_start_of_word(typed, at, byte)) {
        return false;
    }
    let mut strays =
        field.respell('%', "%25").filter(|splice| triplet_at(typed, splice.range.start - field.range.start).is_none());
    for (at, byte) in accidents {
        let place = Span::sized(field.range.start + at, ESCAPE_BYTES);
        let splices = strays.by_ref().chain([Splice::new(Span::sized(place.start, 1), "%25")]);
        findings.add(Code::ACCIDENTAL_ESCAPE, place, Some(Fix::guess("Write % as %25", splices)), || {
            let (escape, eaten) =
                (quote(&field.typed[at..at + ESCAPE_BYTES]), quote(&field.typed[at + 1..at + ESCAPE_BYTES]));
            format!("{escape} is read as the byte 0x{byte:02X}, so {eaten} is lost. Write a real % as %25.")
        });
    }
    true
}

/// SQL's `%word%`. After `%25`, it is the closing sign that was left unescaped.
fn is_sql_pattern(typed: &[u8]) -> bool {
    let [b'%', word @ .., b'%'] = typed else { return false };
    word.iter().all(u8::is_ascii_alphanumeric) && !word.starts_with(b"25")
}

/// Whether the escape of `byte` at `at` looks like a `%` and the first two letters of a word.
fn swallows_start_of_word(typed: &[u8], at: usize, byte: u8) -> bool {
    let follows_letter = at > 0 && typed[at - 1].is_ascii_alphabetic();
    let follows_escape = at >= ESCAPE_BYTES && triplet_at(typed, at - ESCAPE_BYTES).is_some();
    let is_word = matches!(typed[at + 1..], [first, b'a'..=b'z', b'a'..=b'z', ..] if first.is_ascii_alphabetic());
    !byte.is_ascii() && !follows_letter && !follows_escape && is_word
}

/// Reports a field that is good UTF-8 until it ends inside a character. True if it does.
fn check_cut_character(field: &CheckedField, findings: &mut Collector) -> bool {
    let half_escape = match field.bytes {
        [.., b'%'] => 1,
        [.., b'%', digit] if digit.is_ascii_hexdigit() => 2,
        _ => 0,
    };
    let bytes = &field.bytes[..field.bytes.len() - half_escape];
    let good = match str::from_utf8(bytes) {
        // Without a length, the error is that the bytes end too soon.
        Err(error) if error.error_len().is_none() => error.valid_up_to(),
        _ => return false,
    };
    // `caf%E9` could be cut too, but is far more likely Windows-1252.
    if bytes[..good].is_ascii() && bytes.len() - good < 2 && half_escape == 0 {
        return false;
    }
    let place = field.sources()(Span::new(good, field.bytes.len()));
    findings.add(
        Code::CUT_CHARACTER,
        place,
        Some(Fix::guess("Remove the broken character", [Splice::remove(place)])),
        || {
            let remnant = quote(&field.typed[place.start - field.range.start..]);
            format!(
                "{} was cut in the middle of a character: {remnant} is only its start, and arrives as �.",
                field.subject()
            )
        },
    );
    true
}

/// Whether `bytes` are data, and no text in any charset: they have control characters, and bad bytes or several NULs.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    let has_controls = bytes.iter().any(|&byte| is_binary_control(byte));
    has_controls && (str::from_utf8(bytes).is_err() || bytes.iter().filter(|&&byte| byte == 0).count() > 1)
}

/// For a field that reads as `text` in the `charset` that its link names.
pub(crate) fn report_other_charset(field: &CheckedField, charset: Charset, text: &str, findings: &mut Collector) {
    findings.add(Code::OTHER_CHARSET, field.range, None, || {
        let (subject, name) = (field.subject(), charset.name());
        match str::from_utf8(field.bytes) {
            Ok(as_utf8) => {
                let (text, as_utf8) = (quote(text), quote(as_utf8));
                format!("{subject} reads {text} in {name}, which the link names. In UTF-8 it would read {as_utf8}.")
            }
            Err(_) => format!("{subject} is not UTF-8: the link names {name}, in which it reads {}.", quote(text)),
        }
    });
}

fn report_binary(field: &CheckedField, findings: &mut Collector) {
    findings.add(Code::BINARY_VALUE, field.range, None, || {
        format!(
            "{} is {} of binary data, not text. It is shown in hex.",
            field.subject(),
            counted(field.bytes.len(), "byte")
        )
    });
}

/// Reports each sequence that is not UTF-8.
fn report_bad_bytes(field: &CheckedField, likely: Option<&CharsetReading>, findings: &mut Collector) {
    let mut source = field.sources();
    let mut at = 0;
    for chunk in field.bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()) {
        let bad = Span::sized(at + chunk.valid().len(), chunk.invalid().len());
        at = bad.end;
        let place = source(bad);
        findings.add(Code::BAD_BYTES, place, None, || {
            let sample = &field.typed[place.start - field.range.start..place.end - field.range.start];
            let why = match (chunk.invalid()[0], field.bytes.get(bad.end)) {
                (0xC2..=0xF4, Some(_)) => "starts a UTF-8 character, but the next byte does not fit",
                (0xC2..=0xF4, None) => "starts a UTF-8 character that never ends",
                _ => "is not valid UTF-8",
            };
            let other =
                likely.map(|reading| format!(" In {} the text reads {}.", reading.charset, quote(&reading.text)));
            format!("{} {why}, so it arrives as �.{}", quote(sample), other.unwrap_or_default())
        });
    }
}
