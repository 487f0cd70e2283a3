//! Parameter values and path segments that reach the server as something other than what was meant.

use super::{CheckedField, Position, plus, template};
use crate::finding::{Code, Collector, Fix, kinds};
use crate::known::Role;
use crate::link::Syntax;
use crate::text::{has, has_any, is_one_of, quote, starts_with_ignoring_case};
use crate::{Span, Splice};

kinds! {
    ENTITY_DAMAGE, "entity-damage", Warning, "changed by HTML",
    "The link was in HTML with its `&` unescaped, and a program read the start of a name as an entity: `&timestamp` \
     became `×tamp`.";
    PATH_TRAVERSAL, "path-traversal", Warning, "encoded ../",
    "Escapes hide `../`. A server that checks the path before it decodes can be led outside the folder it meant to \
     serve.";
    ENCODED_LINE_BREAK, "encoded-line-break", Warning, "encoded line break",
    "A line break in a path, or before text that looks like a header, can add lines to a response or a log if the \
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

/// The checks of a value or a path segment that is text.
pub(crate) fn check(field: &CheckedField, decoded: &str, findings: &mut Collector) {
    if field.syntax == Syntax::Form && has_any(field.typed, b"+") {
        plus::check_value(field, findings);
    }
    if !decoded.is_ascii() && has_any(field.typed, b"=") && field.bytes == decoded.as_bytes() {
        check_eaten_entities(field, decoded, findings);
    }
    if field.bytes.len() < field.typed.len() {
        check_traversal(field, decoded, findings);
        check_line_breaks(field, findings);
        template::check_encoded(field, decoded, findings);
    }
}

fn check_eaten_entities(field: &CheckedField, decoded: &str, findings: &mut Collector) {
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
                    "{} looks like {} after it was read as HTML, so that parameter is lost.",
                    quote(&got),
                    quote(&meant)
                )
            });
        }
    }
}

fn check_traversal(field: &CheckedField, decoded: &str, findings: &mut Collector) {
    if !has(decoded, "..") || field.known.is(Role::Search) {
        return;
    }
    let climbs = decoded.split(['/', '\\']).filter(|&step| step == "..").count();
    let dots_hidden = field.typed.matches("..").count() < climbs;
    // `..%2F` is simply how one `../` is written in a value.
    if climbs > 0 && (field.position == Position::Path || dots_hidden || climbs > 1) {
        findings.add(Code::PATH_TRAVERSAL, field.range, None, || {
            format!(
                "{} hides ../ in escapes: a server that decodes after checking can be led to another folder.",
                field.subject()
            )
        });
    }
}

fn check_line_breaks(field: &CheckedField, findings: &mut Collector) {
    let Some(at) = memchr::memchr2(b'\r', b'\n', field.bytes) else { return };
    let is_risky =
        field.position == Position::Path || field.bytes.split(|byte| b"\r\n".contains(byte)).skip(1).any(starts_header);
    if is_risky || !field.known.is(Role::Search) {
        let place = field.sources()(Span::sized(at, 1));
        let message = || format!("{} has an encoded line break. The server gets a real line break.", field.subject());
        findings.add(Code::ENCODED_LINE_BREAK, place, None, message).soften_if(!is_risky);
    }
}

/// Whether `line` starts like a header that an attacker would want to add.
fn starts_header(line: &[u8]) -> bool {
    let Some(colon) = memchr::memchr(b':', line) else { return false };
    let name = str::from_utf8(&line[..colon]).unwrap_or_default();
    is_one_of(name, &["location", "host", "refresh", "bcc"])
        || ["set-", "content-", "x-", "transfer-"].iter().any(|start| starts_with_ignoring_case(name, start))
}
