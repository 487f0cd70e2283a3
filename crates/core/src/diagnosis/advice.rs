//! Findings about encoding or decoding a text, whether or not it is a link.

use super::readings::Guesser;
use super::{CheckedField, Position, bytes, characters, escapes};
use crate::codec::{Charset, Conversion, Direction, Fault, FaultKind, FaultyLines, Mode, Options, Tally, convert};
use crate::finding::{Code, Collector, Finding, Fix, Wants, kinds, worst_first};
use crate::layers::base64::hidden_text;
use crate::link::{Syntax, is_whole_link};
use crate::percent::form::is_padded_base64;
use crate::percent::{triplets, unescape};
use crate::report::CharsetReading;
use crate::text::{grouped, quote};
use crate::view::View;
use crate::{Span, Splice, limits};

kinds! {
    STILL_ENCODED, "still-encoded", Note, "still encoded",
    "The result still has escapes. Either the text was encoded twice, or it contains a link with escapes. “Decode \
     repeatedly” shows each round.";
    ENCODED_LINK, "encoded-link", Note, "encoded link",
    "The text is a whole link that was encoded as one value, as is done inside another link. A browser cannot open it \
     until it is decoded once.";
    LOOKS_BASE64, "looks-base64", Note, "looks like Base64",
    "There is nothing to percent-decode, and the text has the alphabet and length of Base64, which is a different \
     encoding.";
    UNENCODABLE, "unencodable", Error, "not in this charset",
    "The chosen charset does not have this character. It is written as an HTML reference such as `&#8364;`, as a \
     browser's form does. The receiver cannot know if someone typed that text. Use UTF-8 if you can.";
    ALREADY_ENCODED, "already-encoded", Warning, "already encoded",
    "The input already has escapes, and encoding turns each `%` into `%25`. That is right for a link that goes inside \
     another link, and a mistake for a value that was already encoded.";
    LINK_AS_VALUE, "link-as-value", Note, "link as one value",
    "Encoding a link as one value also escapes its `://`, `?` and `&`. That is right when it goes inside another \
     link. For a link that a browser should open, use “Whole link”.";
    TRAILING_LINE_BREAK, "trailing-line-break", Warning, "ends in a line break",
    "The input ends in a line break, as text copied from a terminal or a file often does. It becomes part of the \
     value, which breaks tokens and passwords.";
    HALF_CHARACTER, "half-character", Error, "half a character",
    "JavaScript stores an emoji as two units, and the text was cut between them. UTF-8 cannot store one half, so it \
     became U+FFFD. `encodeURIComponent` fails on such text.";
    ADDED_LINE_BREAK, "added-line-break", Warning, "adds a line",
    "An escape in a log or a table decodes to a line break, so the result has one more line. A program that reads it \
     line by line sees a new record there. Attackers use this to add false records.";
    ADDED_COLUMN, "added-column", Warning, "adds a column",
    "An escape in a log or a table decodes to a quote, or to the character between columns. In the result, the columns \
     after it move. Decode the values after the file has been split, not before.";
    LONG_RESULT, "long-result", Note, "over 2,000 characters",
    "No standard limits a link's length, but some mail programs, proxies and older clients cut or refuse links longer \
     than about 2,000 characters. Send long data in a request's body.";
}

/// Some programs cut links of more characters.
const LONG_LINK: usize = 2000;
/// A shorter word can be padded Base64 by chance.
const SHORTEST_BINARY_BASE64: usize = 12;

/// What there is to say about one conversion.
#[derive(Default)]
pub struct Advice {
    pub findings: Vec<Finding>,
    /// Other charsets that the text may be in.
    pub readings: Vec<CharsetReading>,
}

/// One finding for each of the tally's faults, in the same order. All that can be said of an input too big to hold.
pub fn of_tally(tally: &Tally, options: Options) -> Vec<Finding> {
    let finding = |fault: &Fault| Finding {
        count: fault.count,
        places: fault.locations.iter().map(|location| location.range).collect(),
        ..Finding::new(code_of(fault.kind), fault.locations[0].range, fault_message(fault, options))
    };
    tally.faults.iter().map(finding).collect()
}

/// The lines on which the codec met the fault that `code` reports, if it met any.
pub fn lines_of(code: Code, tally: &Tally) -> Option<FaultyLines> {
    tally.faults.iter().find(|fault| code_of(fault.kind) == code).map(Fault::lines)
}

/// The likely charsets of a big input. `around` gives the input's bytes in a range, as far as it has them.
pub fn readings_of_tally(tally: &Tally, around: impl Fn(Span) -> Vec<u8>) -> Vec<CharsetReading> {
    const REACH: usize = 200;
    const MOST_VALUES: usize = 8;
    let is_border = |byte: &u8| byte.is_ascii_whitespace() || b"&/=?#\"".contains(byte);
    let mut locations =
        tally.faults.iter().filter(|fault| fault.kind == FaultKind::BadBytes).flat_map(|fault| &fault.locations);
    let (mut values, mut done) = (Vec::new(), 0);
    while values.len() < MOST_VALUES
        && let Some(at) = locations.find(|location| location.range.start >= done).map(|location| location.range.start)
    {
        let from = at.saturating_sub(REACH);
        let near = around(Span::new(from, at + REACH));
        let (before, after) = near.split_at((at - from).min(near.len()));
        let start = before.iter().rposition(is_border).map_or(0, |border| border + 1);
        let len = after.iter().position(is_border).unwrap_or(after.len());
        values.push(View::of_bytes(&near[start..before.len() + len]).text().to_owned());
        done = at + len.max(1);
    }
    Guesser::new(Wants::Everything).readings(&values.join(" "), Syntax::Escaped, "")
}

fn code_of(kind: FaultKind) -> Code {
    match kind {
        FaultKind::StrayPercent => Code::STRAY_PERCENT,
        FaultKind::PercentU => Code::PERCENT_U,
        FaultKind::BadBytes => Code::BAD_BYTES,
        FaultKind::StillEncoded => Code::STILL_ENCODED,
        FaultKind::TooDeep => Code::TOO_DEEP,
        FaultKind::AlreadyEncoded => Code::ALREADY_ENCODED,
        FaultKind::Unencodable => Code::UNENCODABLE,
        FaultKind::TrailingLineBreak => Code::TRAILING_LINE_BREAK,
        FaultKind::AddedLineBreak => Code::ADDED_LINE_BREAK,
        FaultKind::AddedColumn => Code::ADDED_COLUMN,
    }
}

fn fault_message(fault: &Fault, options: Options) -> String {
    let sample = quote(&fault.sample);
    match fault.kind {
        FaultKind::StrayPercent => escapes::stray_message(&fault.sample),
        FaultKind::PercentU => escapes::percent_u_message(&fault.sample),
        FaultKind::BadBytes => bytes::bad_bytes_message(&fault.sample, options.charset),
        FaultKind::StillEncoded => {
            format!("The result still has escapes, from {sample}: it was encoded twice, or contains an encoded link.")
        }
        FaultKind::AlreadyEncoded => {
            format!("The input already looks encoded ({sample}): this encodes it a second time.")
        }
        FaultKind::Unencodable => format!(
            "{} has no {sample}, so it is written as an HTML reference, as browsers do.",
            options.charset.name()
        ),
        FaultKind::AddedLineBreak => {
            format!("Decoding {sample} adds a line break, so the result has more lines than the input.")
        }
        FaultKind::AddedColumn => {
            format!("Decoding {sample} ends a column early, so the columns after it move in the result.")
        }
        FaultKind::TrailingLineBreak => "The input ends in a line break, which became part of the value.".to_owned(),
        FaultKind::TooDeep => {
            format!("Decoding stopped after {} rounds, and the result still has escapes.", limits::LAYERS)
        }
    }
}

/// Findings, with repairs, about converting `input`. `half_character` says that the browser's text held half a
/// surrogate pair, which is U+FFFD by now.
pub fn of_conversion(input: &str, options: Options, conversion: &Conversion, half_character: bool) -> Advice {
    let (findings, readings) = check(input, options, conversion, half_character);
    let mut findings = findings
        .finish(input, Wants::Everything, &|repaired| check(repaired, options, &convert(repaired, options), false).0);
    let explains_escapes = findings.iter().any(|finding| finding.code == Code::ENCODED_TWICE);
    // The checks above report these faults of the codec better, and with repairs.
    let is_reported = |code| {
        [Code::STRAY_PERCENT, Code::PERCENT_U, Code::TRAILING_LINE_BREAK].contains(&code)
            || (code == Code::STILL_ENCODED && explains_escapes)
            || (code == Code::BAD_BYTES && reads_utf8_once(options, conversion))
    };
    for mut finding in of_tally(&conversion.tally, options).into_iter().filter(|finding| !is_reported(finding.code)) {
        finding.places.iter_mut().for_each(|place| *place = place.on_borders(input));
        findings.push(Finding { range: finding.places[0], ..finding });
    }
    worst_first(&mut findings, |finding| finding.severity);
    Advice { findings, readings }
}

fn reads_utf8_once(options: Options, conversion: &Conversion) -> bool {
    options.charset == Charset::UTF_8 && conversion.rounds.is_empty()
}

fn check(
    input: &str,
    options: Options,
    conversion: &Conversion,
    half_character: bool,
) -> (Collector, Vec<CharsetReading>) {
    let mut findings = Collector::default();
    let mut readings = Vec::new();
    let decoded = unescape(input.as_bytes(), false);
    let (syntax, bytes) = match options.direction {
        Direction::Decode => (Syntax::Escaped, &*decoded),
        Direction::Encode => (Syntax::Verbatim, input.as_bytes()),
    };
    let field = CheckedField {
        typed: input,
        range: Span::whole(input),
        syntax,
        bytes,
        position: Position::Text,
        known: Default::default(),
    };
    if half_character && let Some(at) = input.find(char::REPLACEMENT_CHARACTER) {
        let message = || "The text has half of an emoji or other character, which was replaced by U+FFFD.".to_owned();
        findings.add(Code::HALF_CHARACTER, Span::sized(at, char::REPLACEMENT_CHARACTER.len_utf8()), None, message);
    }
    if options.direction == Direction::Encode {
        characters::check(&field, &mut findings);
        check_encoding(input, options, conversion, &mut findings);
    } else {
        if reads_utf8_once(options, conversion) {
            readings = bytes::check(&field, "", &mut Guesser::new(Wants::Everything), &mut findings);
        } else {
            escapes::check_percent_signs(&field, &mut findings);
            if Charset::declared_in(input) != Some(options.charset) {
                bytes::check_chosen_charset(&field, options.charset, &mut findings);
            }
        }
        check_decoding(input, &conversion.text, &mut findings);
    }
    (findings, readings)
}

fn check_encoding(input: &str, options: Options, conversion: &Conversion, findings: &mut Collector) {
    let whole = Span::whole(input);
    if let Some(fault) = conversion.tally.faults.iter().find(|fault| fault.kind == FaultKind::TrailingLineBreak) {
        let place = Span::new(input.trim_end_matches(['\r', '\n']).len(), input.len());
        findings.add(code_of(fault.kind), place, Some(Fix::guess("Remove it", [Splice::remove(place)])), || {
            fault_message(fault, options)
        });
    }
    if !matches!(options.mode, Mode::Url | Mode::Link) && is_whole_link(input.trim_start()) {
        findings.add(Code::LINK_AS_VALUE, whole, None, || {
            format!(
                "A whole link is being encoded as one value, to go inside another link. To open it, use “{}”.",
                Mode::Link.job()
            )
        });
    }
    let longest = conversion.text.split(['\r', '\n']).map(str::len).max().unwrap_or(0);
    if longest > LONG_LINK {
        findings.add(Code::LONG_RESULT, whole, None, || {
            format!(
                "The result has {} characters, and some programs cut links longer than {}.",
                grouped(longest),
                grouped(LONG_LINK)
            )
        });
    }
}

fn check_decoding(input: &str, result: &str, findings: &mut Collector) {
    let typed = input.trim();
    let whole = Span::within(input, typed);
    if triplets(typed.as_bytes()).next().is_some() {
        let scheme = typed.bytes().take_while(u8::is_ascii_alphabetic).count();
        if typed[scheme..].starts_with('%') && !typed.contains(['\r', '\n']) {
            check_encoded_link(whole, result.trim(), findings);
        }
        return;
    }
    let text = hidden_text(typed);
    if text.is_some() || (typed.len() >= SHORTEST_BINARY_BASE64 && is_padded_base64(typed.as_bytes())) {
        findings.add(Code::LOOKS_BASE64, whole, None, || match text {
            Some(text) => format!("There is nothing to percent-decode. This looks like Base64 of {}.", quote(&text)),
            None => "There is nothing to percent-decode. This looks like Base64 of binary data.".to_owned(),
        });
    }
}

/// For an input, at `whole`, that starts as an encoded link would and decodes to `result`.
fn check_encoded_link(whole: Span, result: &str, findings: &mut Collector) {
    let mut link = result.to_owned();
    let mut times = 1;
    while !is_whole_link(&link) {
        if times == limits::LAYERS {
            return;
        }
        let Some(again) = escapes::decoded_again(&link) else { return };
        link = again;
        times += 1;
    }
    let fix = Some(Fix::guess("Inspect the decoded link", [Splice::new(whole, link)]));
    if times == 1 {
        findings.add(Code::ENCODED_LINK, whole, fix, || {
            "This is a whole link encoded as one value: a browser can open it only after decoding.".to_owned()
        });
    } else {
        findings.add(Code::ENCODED_TWICE, whole, fix, || {
            let times = if times == 2 { "twice".to_owned() } else { format!("{times} times") };
            format!("This is a whole link that was encoded {times}: after one decoding it is still not a link.")
        });
    }
}
