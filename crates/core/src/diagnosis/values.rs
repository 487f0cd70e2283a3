//! Parameter values and path segments that reach the server as something other than what was meant.

use super::{Field, Place};
use crate::finding::{Code, Collector, Fix, kinds};
use crate::known::Role;
use crate::link::{Syntax, is_email};
use crate::percent::form::is_padded_base64;
use crate::text::{inner_capitals, is_digits, is_one_of, quote, starts_with_ignoring_case};
use crate::{Span, Splice};

kinds! {
    PLUS_IN_EMAIL, "plus-in-email", Warning, "+ read as space",
    "In a query, servers read `+` as a space, so `pat+news@example.com` arrives as two words. Write the plus as \
     `%2B`.";
    PLUS_IN_BASE64, "plus-in-base64", Warning, "+ read as space",
    "Base64 uses `+`, and in a query servers read it as a space. The token then fails only when it happens to hold \
     one. Encode the value, or use Base64url.";
    PLUS_IN_NUMBER, "plus-in-number", Warning, "+ read as space",
    "A phone number's `+`, or that of a time's offset such as `+01:00`, reaches the server as a space. Write it as \
     `%2B`.";
    ENTITY_DAMAGE, "entity-damage", Warning, "eaten by HTML",
    "The link stood in HTML with its `&` unescaped, and a renderer read the start of a name as an entity: \
     `&timestamp` became `×tamp`.";
    PATH_TRAVERSAL, "path-traversal", Warning, "encoded ../",
    "Escapes hide `../`. A server that checks the path before it decodes can be led outside the folder it meant to \
     serve.";
    ENCODED_LINE_BREAK, "encoded-line-break", Warning, "encoded line break",
    "A line break in a path, or before something shaped like a header, can add lines to a response or a log if the \
     server copies it there unchecked.";
}

/// Entities that HTML reads without a `;`, and that start usual parameter names.
const EATEN_ENTITIES: [(char, &str); 14] = [
    ('×', "times"),
    ('¤', "curren"),
    ('®', "reg"),
    ('©', "copy"),
    ('¶', "para"),
    ('§', "sect"),
    ('¬', "not"),
    ('µ', "micro"),
    ('¢', "cent"),
    ('£', "pound"),
    ('°', "deg"),
    ('¯', "macr"),
    ('÷', "divide"),
    ('¥', "yen"),
];

pub(crate) fn check(field: &Field, decoded: &str, findings: &mut Collector) {
    if field.syntax == Syntax::Form && field.typed.contains('+') && !field.known.is(Role::Search) {
        check_plus(field, findings);
    }
    if !decoded.is_ascii() && field.typed.contains('=') && field.bytes == decoded.as_bytes() {
        check_eaten_entities(field, decoded, findings);
    }
    if field.bytes.len() < field.typed.len() {
        check_traversal(field, decoded, findings);
        check_line_breaks(field, findings);
    }
}

fn check_plus(field: &Field, findings: &mut Collector) {
    let Place::Value(name) = field.place else { return };
    let literal = Syntax::Escaped.text(field.typed);
    let fix = || Fix::certain("Write it as %2B", field.respell('+', "%2B"));
    let place = Span::sized(field.range.start + field.typed.find('+').unwrap_or(0), 1);
    if is_email(&literal) {
        let lower = name.to_ascii_lowercase();
        let names_address = ["mail", "user", "login", "hint"].iter().any(|word| lower.contains(word))
            || is_one_of(name, &["to", "cc", "bcc"]);
        // An encoder that escaped the `@` would have escaped a real plus too.
        if names_address || field.typed.contains('@') {
            findings.add(Code::PLUS_IN_EMAIL, place, Some(fix().guess_if(!names_address)), || {
                format!("The + in {} reaches the server as a space, which breaks this email address.", quote(name))
            });
        }
    } else if is_signed_number(&literal, field.typed) {
        findings.add(Code::PLUS_IN_NUMBER, place, Some(fix()), || {
            format!("The + in {} reaches the server as a space, which breaks this number or time.", quote(name))
        });
    } else if looks_like_base64(&literal) {
        findings.add(Code::PLUS_IN_BASE64, place, Some(fix().guess_if(!literal.ends_with('='))), || {
            format!("{} is valid Base64 only with its + kept, but the server reads each + as a space.", quote(name))
        });
    }
}

/// `+447700900123`, or `2027-01-02T09:00:00+01:00`.
fn is_signed_number(literal: &str, typed: &str) -> bool {
    let Some((before, after)) = literal.split_once('+') else { return false };
    let is_phone = before.is_empty() && (8..=15).contains(&after.len()) && is_digits(after);
    let is_offset = matches!(after.len(), 4 | 5) && is_digits(&after.replace(':', ""));
    let is_time = before
        .split_once('T')
        .is_some_and(|(date, time)| is_digits(&date.replace('-', "")) && is_digits(&time.replace([':', '.'], "")));
    typed.matches('+').count() == 1 && (is_phone || (is_time && is_offset))
}

/// Base64 of random bytes keeps changing between capitals, small letters and digits. Words with pluses between do not.
fn looks_like_base64(text: &str) -> bool {
    let bytes = text.as_bytes();
    if is_padded_base64(bytes) {
        return bytes.len() >= 8;
    }
    let in_alphabet = bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte));
    let pluses = bytes.iter().filter(|&&byte| byte == b'+').count();
    in_alphabet
        && bytes.len() >= 20
        && bytes.len().is_multiple_of(4)
        && inner_capitals(text) * 12 >= bytes.len()
        && pluses * 8 <= bytes.len()
}

fn check_eaten_entities(field: &Field, decoded: &str, findings: &mut Collector) {
    let mut source = field.sources();
    for (at, character) in decoded.char_indices() {
        let Some((_, entity)) = EATEN_ENTITIES.iter().find(|(eaten, _)| *eaten == character) else { continue };
        let after = &decoded[at + character.len_utf8()..];
        let rest = after.bytes().take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'_').count();
        if after[rest..].starts_with('=') {
            let place = source(Span::sized(at, character.len_utf8()));
            let fix = Fix::guess("Restore the names", [Splice::new(place, format!("&{entity}"))]);
            findings.add(Code::ENTITY_DAMAGE, place, Some(fix), || {
                let (got, meant) = (format!("{character}{}", &after[..rest]), format!("&{entity}{}", &after[..rest]));
                format!(
                    "{} looks like {} after an HTML renderer ate it, so that parameter is lost.",
                    quote(&got),
                    quote(&meant)
                )
            });
        }
    }
}

fn check_traversal(field: &Field, decoded: &str, findings: &mut Collector) {
    if !decoded.contains("..") || field.known.is(Role::Search) {
        return;
    }
    let climbs = decoded.split(['/', '\\']).filter(|&step| step == "..").count();
    let dots_hidden = field.typed.matches("..").count() < climbs;
    // `..%2F` is simply how one `../` is written in a value.
    if climbs > 0 && (field.place == Place::Path || dots_hidden || climbs > 1) {
        findings.add(Code::PATH_TRAVERSAL, field.range, None, || {
            format!(
                "{} hides ../ in escapes: a server that decodes after checking can be led to another folder.",
                field.subject()
            )
        });
    }
}

fn check_line_breaks(field: &Field, findings: &mut Collector) {
    let Some(at) = memchr::memchr2(b'\r', b'\n', field.bytes) else { return };
    let starts_header = |line: &[u8]| {
        let name = line.split(|&byte| byte == b':').next().filter(|name| name.len() < line.len());
        let name = name.and_then(|name| str::from_utf8(name).ok()).unwrap_or_default();
        is_one_of(name, &["location", "host", "refresh", "bcc"])
            || ["set-", "content-", "x-", "transfer-"].iter().any(|start| starts_with_ignoring_case(name, start))
    };
    let is_risky =
        field.place == Place::Path || field.bytes.split(|byte| b"\r\n".contains(byte)).skip(1).any(starts_header);
    if is_risky || !field.known.is(Role::Search) {
        let place = field.sources()(Span::sized(at, 1));
        let message =
            || format!("{} holds an encoded line break, which the server gets as a real one.", field.subject());
        findings.add(Code::ENCODED_LINE_BREAK, place, None, message).soften_if(!is_risky);
    }
}
