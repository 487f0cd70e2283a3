//! A `+` that its receiver reads otherwise than its writer meant.

use super::{CheckedField, Position};
use crate::finding::{Code, Collector, Fix, kinds};
use crate::known::Role;
use crate::link::{PairList, Parts, Syntax, is_email, is_whole_link};
use crate::percent::form::is_padded_base64;
use crate::text::{inner_capitals, is_digits, is_one_of, quote};
use crate::{Span, Splice};

kinds! {
    PLUS_IN_EMAIL, "plus-in-email", Warning, "+ read as space",
    "In a query, servers read `+` as a space, so `pat+news@example.com` arrives as two words. Write the plus as \
     `%2B`.";
    PLUS_IN_BASE64, "plus-in-base64", Warning, "+ read as space",
    "Base64 uses `+`, and in a query servers read it as a space. The token then fails only when it contains one. \
     Encode the value, or use Base64url.";
    PLUS_IN_NUMBER, "plus-in-number", Warning, "+ read as space",
    "A phone number's `+`, or that of a time zone such as `+01:00` or `GMT+2`, reaches the server as a space. Write it \
     as `%2B`.";
    PLUS_IN_EXPRESSION, "plus-in-expression", Warning, "+ read as space",
    "The `+` of a sum or a pattern reaches the server as a space. `encodeURI` leaves it as it is, and \
     `encodeURIComponent` writes `%2B`.";
    PLUS_IN_S3_KEY, "plus-in-s3-key", Warning, "+ read as space",
    "Unlike most servers, Amazon S3 reads a `+` in the path as a space. That is right for a name with a space, and \
     finds nothing for a name with a plus, which needs `%2B`.";
    PLUS_FOR_SPACE, "plus-for-space", Warning, "+ stays a plus",
    "`mailto:` and `sms:` links are not forms, so a `+` in them is a plus and shows in the message. Write each space \
     as `%20`.";
}

const AS_PLUS: &str = "Write it as %2B";
/// How much on either side of a plus is read to judge it.
const CONTEXT_BYTES: usize = 40;

/// For a value in which `+` is a space.
pub(super) fn check_value(field: &CheckedField, findings: &mut Collector) {
    let Position::Value(name) = field.position else { return };
    if field.known.is(Role::Search) || !check_whole_value(field, name, findings) {
        check_each_plus(field, name, findings);
    }
}

/// Reports a value that is one thing with a plus in it, such as an address. True if it is.
fn check_whole_value(field: &CheckedField, name: &str, findings: &mut Collector) -> bool {
    let literal = Syntax::Escaped.text(field.typed);
    let (code, is_guess, what) = if is_email(&literal) {
        let names_address = has_word(name, &["mail", "user", "login", "hint"]) || is_one_of(name, &["to", "cc", "bcc"]);
        // An encoder that escaped the `@` would have escaped a real plus too.
        if !names_address && !field.typed.contains('@') {
            return false;
        }
        (Code::PLUS_IN_EMAIL, !names_address, "email address")
    } else if is_phone_number(&literal) || is_zone_alone(name, &literal) {
        (Code::PLUS_IN_NUMBER, false, "number or time")
    } else if looks_like_base64(&literal) {
        (Code::PLUS_IN_BASE64, !literal.ends_with('='), "")
    } else if is_arithmetic(name, &literal) && !escapes_a_plus(field.typed) {
        (Code::PLUS_IN_EXPRESSION, true, "expression")
    } else {
        return false;
    };
    let place = Span::sized(field.range.start + field.typed.find('+').unwrap_or(0), 1);
    let fix = Fix::certain(AS_PLUS, field.respell('+', "%2B")).guess_if(is_guess);
    findings.add(code, place, Some(fix), || {
        if code == Code::PLUS_IN_BASE64 {
            format!("{} is valid Base64 only with its + kept, but the server reads each + as a space.", quote(name))
        } else {
            breaks(name, what)
        }
    });
    true
}

/// Reports the pluses that are meant as such, in a value whose other pluses may be spaces.
fn check_each_plus(field: &CheckedField, name: &str, findings: &mut Collector) {
    let typed = field.typed;
    if escapes_a_plus(typed) {
        return;
    }
    let is_prose = field.known.is(Role::Search);
    let escapes_spaces = typed.contains("%20");
    for at in memchr::memchr_iter(b'+', typed.as_bytes()) {
        // Nearly every plus stands between two words.
        if is_between_words(typed.as_bytes(), at) {
            continue;
        }
        let before = Syntax::Escaped.text(&typed[typed.floor_char_boundary(at.saturating_sub(CONTEXT_BYTES))..at]);
        let after = Syntax::Escaped.text(&typed[at + 1..typed.floor_char_boundary(at + CONTEXT_BYTES)]);
        let (code, is_guess, what) = if ends_in_iso_time(&before) && offset_digits(&after) >= 2 {
            (Code::PLUS_IN_NUMBER, false, "number or time")
        } else if !is_prose && starts_zone(&before, &after) {
            (Code::PLUS_IN_NUMBER, true, "time zone")
        } else if is_operator(&before, &after) || (escapes_spaces && joins_brackets(&before, &after)) {
            (Code::PLUS_IN_EXPRESSION, true, "expression")
        } else {
            continue;
        };
        let place = Span::sized(field.range.start + at, 1);
        let fix = Fix::certain(AS_PLUS, [Splice::new(place, "%2B")]).guess_if(is_guess);
        findings.add(code, place, Some(fix), || breaks(name, what));
    }
}

fn breaks(name: &str, what: &str) -> String {
    format!("The + in {} reaches the server as a space, which breaks this {what}.", quote(name))
}

fn is_between_words(typed: &[u8], at: usize) -> bool {
    let is_letter = |at: usize| typed.get(at).is_some_and(u8::is_ascii_lowercase);
    at >= 2 && is_letter(at - 2) && is_letter(at - 1) && is_letter(at + 1)
}

/// An encoder that escaped one plus escaped them all, so the raw ones are spaces.
fn escapes_a_plus(typed: &str) -> bool {
    typed.contains("%2B") || typed.contains("%2b")
}

fn has_word(name: &str, words: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    words.iter().any(|word| name.contains(word))
}

/// The letters that `text` ends in.
fn last_word(text: &str) -> &str {
    text.rsplit(|character: char| !character.is_alphabetic()).next().unwrap_or_default()
}

fn is_phone_number(text: &str) -> bool {
    const DIGITS: std::ops::RangeInclusive<usize> = 8..=15;
    text.strip_prefix('+').is_some_and(|digits| DIGITS.contains(&digits.len()) && is_digits(digits))
}

/// `+05:30`, or under a telling name `+0530` and `+2` too.
fn is_zone_alone(name: &str, text: &str) -> bool {
    let Some(offset) = text.strip_prefix('+') else { return false };
    let is_offset = offset_digits(offset) > 0 && is_digits(&offset.replace(':', ""));
    is_offset && (offset.contains(':') || has_word(name, &["tz", "zone", "utc", "gmt"]))
}

/// How many digits the offset from UTC has that starts `text`, as `2`, `0530` and `05:30` do. 0 if there is none.
fn offset_digits(text: &str) -> usize {
    const MOST_HOURS: u8 = 14;
    let end = text.find(|character: char| !character.is_ascii_digit() && character != ':').unwrap_or(text.len());
    let offset = &text[..end];
    let (hours, minutes) = match offset.split_once(':') {
        Some(halves) => halves,
        None if offset.len() == 4 => offset.split_at(2),
        None => (offset, ""),
    };
    let is_offset = hours.len() <= 2
        && hours.parse().is_ok_and(|hours: u8| hours <= MOST_HOURS)
        && matches!(minutes, "" | "00" | "30" | "45")
        && !text[end..].starts_with(char::is_alphabetic);
    if is_offset { hours.len() + minutes.len() } else { 0 }
}

/// Whether `text` ends in a date, one of `separators` and a time of day.
fn ends_in_date_and_time(text: &str, separators: &[char]) -> bool {
    const SHORTEST_CLOCK: usize = 4;
    let date = text.trim_end_matches(|character: char| character.is_ascii_digit() || ":.".contains(character));
    let clock = &text[date.len()..];
    let has_clock = clock.len() >= SHORTEST_CLOCK && (clock.contains(':') || date.ends_with('T'));
    has_clock && date.strip_suffix(separators).is_some_and(ends_in_date)
}

/// `2027-01-02`, `2/1/2027` or `20270102`.
fn ends_in_date(text: &str) -> bool {
    const SHORTEST_DATE: usize = 8;
    let rest = text.trim_end_matches(|character: char| character.is_ascii_digit() || "-/.".contains(character));
    text.len() - rest.len() >= SHORTEST_DATE
}

fn ends_in_iso_time(text: &str) -> bool {
    ends_in_date_and_time(text, &['T'])
}

/// `GMT+2`, or `2027-01-02 09:00:00 +0100`.
fn starts_zone(before: &str, after: &str) -> bool {
    if is_one_of(last_word(before), &["GMT", "UTC"]) {
        return offset_digits(after) > 0;
    }
    offset_digits(after) == 4 && ends_in_date_and_time(before.trim_suffix([' ', '+']), &[' ', '+'])
}

fn is_operator(before: &str, after: &str) -> bool {
    // Whoever wrote these spaces does not write a space as a plus.
    let stands_alone = before.ends_with(' ') && after.starts_with(' ');
    let repeats_pattern = ["\".", "'.", "(.", "^.", "\\d", "\\w", "\\s", "a-z]", "A-Z]", "0-9]"]
        .iter()
        .any(|pattern| before.ends_with(pattern));
    // After a quotation, a full stop is only a full stop.
    let ends_sentence = before.ends_with('.') && after.starts_with(char::is_alphanumeric);
    stands_alone || (repeats_pattern && !ends_sentence) || is_date_sum(before, after)
}

/// `sum(a)+sum(b)` or `(a-b)+1`.
fn joins_brackets(before: &str, after: &str) -> bool {
    let after_name = after.trim_start_matches(|character: char| character.is_ascii_alphabetic() || character == '_');
    before.ends_with(')') && (after_name.starts_with('(') || after.starts_with(|first: char| first.is_ascii_digit()))
}

/// `now+1h` or `NOW+7DAYS`, as dashboards and search engines take them.
fn is_date_sum(before: &str, after: &str) -> bool {
    let after_count = after.trim_start_matches(|character: char| character.is_ascii_digit());
    let unit = after_count.split(|character: char| !character.is_alphabetic()).next().unwrap_or_default();
    let is_unit = is_one_of(unit.trim_suffix('S'), &["year", "month", "day", "hour", "minute"])
        || matches!(unit, "s" | "m" | "h" | "d" | "w" | "M" | "y");
    last_word(before).eq_ignore_ascii_case("now") && after_count.len() < after.len() && is_unit
}

/// `2*(x+1)`, or under a telling name `1+2` too.
fn is_arithmetic(name: &str, text: &str) -> bool {
    let bytes = text.as_bytes();
    let has_only_terms = bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+-*/^().=".contains(byte))
        && !bytes.windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    // In `2+*+3`, the pluses are the spaces around an operator.
    let joins_terms = text.split('+').all(|term| {
        term.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '(')
            && term.ends_with(|last: char| last.is_ascii_alphanumeric() || last == ')')
    });
    has_only_terms
        && joins_terms
        && (text.contains(['*', '^']) || has_word(name, &["expr", "formula", "equation", "calc"]))
}

/// Base64 of random bytes keeps changing between capitals, small letters and digits. Words with pluses between do not.
fn looks_like_base64(text: &str) -> bool {
    const SHORTEST_PADDED: usize = 8;
    const SHORTEST_UNPADDED: usize = 20;
    const MOST_BYTES_PER_CAPITAL: usize = 12;
    const LEAST_BYTES_PER_PLUS: usize = 8;
    let bytes = text.as_bytes();
    if is_padded_base64(bytes) {
        return bytes.len() >= SHORTEST_PADDED;
    }
    let in_alphabet = bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte));
    let pluses = bytes.iter().filter(|&&byte| byte == b'+').count();
    in_alphabet
        && bytes.len() >= SHORTEST_UNPADDED
        && bytes.len().is_multiple_of(4)
        && inner_capitals(text) * MOST_BYTES_PER_CAPITAL >= bytes.len()
        && pluses * LEAST_BYTES_PER_PLUS <= bytes.len()
}

/// For the kinds of link that have a rule of their own for `+`.
pub(super) fn check_link(text: &str, parts: &Parts, findings: &mut Collector) {
    if parts.special {
        check_s3_key(text, parts, findings);
    } else if parts.has_scheme(text, &["mailto", "sms"]) {
        check_message(text, parts, findings);
    }
}

fn respell_pluses(text: &str, range: Span, to: &str) -> Vec<Splice> {
    range.of(text).match_indices('+').map(|(at, _)| Splice::new(Span::sized(range.start + at, 1), to)).collect()
}

fn check_s3_key(text: &str, parts: &Parts, findings: &mut Collector) {
    let path = parts.path.of(text);
    let Some(first) = memchr::memchr(b'+', path.as_bytes()) else { return };
    if !parts.host.is_some_and(|host| is_s3_host(host.of(text))) || escapes_a_plus(path) {
        return;
    }
    // S3's own console writes a space as a plus, so it takes more than a plus to suspect a fault.
    let is_suspect = path.contains("++") || path.contains("%20");
    let fix = Fix::guess(AS_PLUS, respell_pluses(text, parts.path, "%2B"));
    let message = || {
        let key = quote(&Syntax::Form.text(path));
        format!("S3 reads a + in the path as a space, so it looks for {key}. A real plus must be written %2B.")
    };
    findings
        .add(Code::PLUS_IN_S3_KEY, Span::sized(parts.path.start + first, 1), Some(fix), message)
        .soften_if(!is_suspect);
}

/// `s3.amazonaws.com`, `bucket.s3.dualstack.eu-west-1.amazonaws.com`, `bucket.s3-website-us-east-1.amazonaws.com`.
fn is_s3_host(host: &str) -> bool {
    const MOST_SERVICE_LABELS: usize = 3;
    let host = host.to_ascii_lowercase();
    let Some(service) = host.trim_suffix(".cn").strip_suffix(".amazonaws.com") else { return false };
    let is_s3 = |label: &str| label == "s3" || label.starts_with("s3-");
    !service.contains(".elb") && service.rsplit('.').take(MOST_SERVICE_LABELS).any(is_s3)
}

fn check_message(text: &str, parts: &Parts, findings: &mut Collector) {
    for pair in parts.pairs(text, PairList::Query) {
        let (name, value) = (pair.name.of(text), pair.value_or_empty());
        if !is_one_of(name, &["subject", "body"]) || !has_pluses_for_spaces(value.of(text)) {
            continue;
        }
        let splices = respell_pluses(text, value, "%20");
        let place = splices[0].range;
        findings.add(Code::PLUS_FOR_SPACE, place, Some(Fix::guess("Write it as %20", splices)), || {
            let shown = quote(&Syntax::Escaped.text(value.of(text)));
            format!("In this kind of link a + is not a space, so {} reads {shown}.", quote(name))
        });
    }
}

fn has_pluses_for_spaces(typed: &str) -> bool {
    let literal = Syntax::Escaped.text(typed);
    // An address or a link that was typed out may hold a real plus.
    let is_one_thing = is_email(typed) || is_whole_link(typed);
    if !typed.contains('+') || literal.contains(' ') || is_one_thing {
        return false;
    }
    // `C++`, `1+1` and `A+` join no words.
    let pieces: Vec<&str> = typed.split('+').collect();
    let is_word = |piece: &str| piece.len() > 1 && !is_digits(piece);
    pieces.windows(2).any(|pair| !pair[0].is_empty() && !pair[1].is_empty() && (is_word(pair[0]) || is_word(pair[1])))
}
