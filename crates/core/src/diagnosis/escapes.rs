//! Percent signs that start no escape, and escapes that were escaped again.

use super::CheckedField;
use crate::codec::Charset;
use crate::finding::{Code, Collector, Fix, kinds};
use crate::link::{self, Form, Syntax};
use crate::percent::{percent_u_at, sets, triplet_at, triplets, unescape};
use crate::text::quote;
use crate::{Span, Splice, limits};

kinds! {
    STRAY_PERCENT, "stray-percent", Error, "% without two hex digits",
    "A `%` must be followed by two hex digits. Browsers, Python and PHP keep a `%` without them; `decodeURIComponent`, \
     Java and Go refuse the text. Write a real percent sign as `%25`.";
    PERCENT_U, "percent-u", Error, "%u escape",
    "`%uXXXX` comes from JavaScript's old `escape()` and is in no URL standard. Most servers keep it as text or \
     refuse it. The repair writes the same characters as UTF-8 escapes.";
    ENCODED_TWICE, "encoded-twice", Warning, "encoded twice",
    "After the one decoding that a server does, the value still has escapes: `%2520` arrives as `%20`, not as a space. \
     Usually both your code and a library encoded it. Escapes that belong to a link inside the value are right, and \
     are not reported.";
}

const ONE_ESCAPE: usize = "%20".len();

/// `sample` is the `%` and up to two characters after it.
pub(crate) fn stray_message(sample: &str) -> String {
    let sign = if sample == "%" { "A %".to_owned() } else { format!("The % in {}", quote(sample)) };
    format!("{sign} is not followed by two hex digits: some decoders keep it, and others refuse the text.")
}

/// `sample` is the escape.
pub(crate) fn percent_u_message(sample: &str) -> String {
    format!(
        "{} is a non-standard escape from JavaScript's escape(): standard decoders keep it or refuse it.",
        quote(sample)
    )
}

/// Finds each `%` of the field that starts no `%XX`.
pub(crate) fn check_percent_signs(field: &CheckedField, findings: &mut Collector) {
    let (typed, bytes) = (field.typed, field.typed.as_bytes());
    const UNIT_BYTES: usize = "%u20AC".len();
    let mut done = 0;
    for at in memchr::memchr_iter(b'%', bytes).filter(|&at| triplet_at(bytes, at).is_none()) {
        if at < done {
            continue;
        }
        let Some(unit) = percent_u_at(bytes, at) else {
            let place = Span::sized(field.range.start + at, 1);
            let fix = Fix::certain("Write it as %25", [Splice::new(place, "%25")]);
            findings.add(Code::STRAY_PERCENT, place, Some(fix), || {
                stray_message(typed[at..typed.ceil_char_boundary(at + ONE_ESCAPE)].trim_end())
            });
            continue;
        };
        let units = [Some(unit), percent_u_at(bytes, at + UNIT_BYTES)];
        let character = char::decode_utf16(units.into_iter().flatten()).next().and_then(Result::ok);
        let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
        done = at + UNIT_BYTES * character.len_utf16();
        let place = Span::new(at, done).shifted(field.range.start);
        let fix = Fix::certain(
            "Write it as UTF-8",
            [Splice::new(place, sets::escape(character.to_string(), sets::EVERYTHING))],
        );
        findings.add(Code::PERCENT_U, place, Some(fix), || {
            format!("{} It means {}.", percent_u_message(&typed[at..done]), quote(&character.to_string()))
        });
    }
}

/// What `decoded` gives when decoded again, if it looks like an encoder's output and not like text with a `%` in it.
pub(crate) fn decoded_again(decoded: &str) -> Option<String> {
    let bytes = decoded.as_bytes();
    let escapes = triplets(bytes).count();
    let all_escaped = escapes > 0 && escapes == memchr::memchr_iter(b'%', bytes).count();
    if !all_escaped || keeps_own_escapes(decoded) {
        return None;
    }
    if !bytes.iter().all(u8::is_ascii_graphic) && !holds_encoded_word(decoded) {
        return None;
    }
    let again = String::from_utf8(unescape(bytes, is_form_encoded(decoded)).into_owned()).ok()?;
    (!again.contains(|character: char| character.is_control() && !character.is_whitespace())).then_some(again)
}

/// A link has escapes of its own, and so has a file's name in a `Content-Disposition` header.
fn keeps_own_escapes(decoded: &str) -> bool {
    let is_link = link::split(decoded).is_some_and(|parts| match parts.form {
        _ if decoded.contains('/') => true,
        Form::AssumedScheme => false,
        Form::Absolute => link::is_whole_link(decoded),
        _ => true,
    });
    let is_header = decoded.contains("filename=") || decoded.contains("*=");
    is_link || is_header || Charset::of_extended_value(decoded).is_some()
}

/// Whether a text with spaces or letters past ASCII, which no encoder leaves, holds a word that one wrote.
fn holds_encoded_word(text: &str) -> bool {
    // No encoder escapes a letter or a digit, so `LIKE '%41'` holds a pattern.
    if text.contains(char::is_control) || triplets(text.as_bytes()).any(|(_, byte)| byte.is_ascii_alphanumeric()) {
        return false;
    }
    let words = || text.split(' ').filter(|word| word.contains('%'));
    let is_link = |word: &str| word.contains(['/', '?']);
    // In `what is "%20"` an escape is spoken of, but `&` and `+` do stand alone between words.
    let is_mention = |word: &str| word.trim_matches(['"', '\'', '(', ')', ',', '.']).len() == ONE_ESCAPE;
    let joins_words = text.contains(" %26 ") || text.contains(" %2B ");
    !words().any(is_link) && (joins_words || !words().all(is_mention))
}

/// Whether the pluses of an encoder's output stand for spaces. An encoder that leaves a real plus alone writes a space
/// as `%20`, and leaves other punctuation alone too.
fn is_form_encoded(encoded: &str) -> bool {
    let is_left_by_forms = |byte: u8| byte.is_ascii_alphanumeric() || b"%+*-._~!'()".contains(&byte);
    // Base64's padding shows that its pluses are digits.
    let is_base64 = encoded.ends_with("%3D") && !encoded.trim_end_matches("%3D").contains('%');
    let is_address = encoded.matches('+').count() == 1 && link::is_email(&Syntax::Escaped.text(encoded));
    encoded.bytes().all(is_left_by_forms) && !encoded.contains("%20") && !is_base64 && !is_address
}

/// For a field whose layers are not opened, such as a name.
pub(crate) fn check_encoded_twice(field: &CheckedField, decoded: &str, findings: &mut Collector) {
    if field.bytes.len() < field.typed.len()
        && let Some(again) = decoded_again(decoded)
    {
        report_encoded_twice(field, decoded, &again, findings);
    }
}

/// `typed` without the outer of its two encodings. What that one left alone keeps its spelling.
fn without_one_layer(typed: &str, syntax: Syntax) -> String {
    if !is_form_encoded(&syntax.text(typed)) {
        return typed.replace("%25", "%");
    }
    let space = if syntax == Syntax::Form { "+" } else { "%20" };
    typed.replace('+', space).replace("%2B", space).replace("%2b", space).replace("%25", "%")
}

/// Reports a field for which [`decoded_again`] gave `again`.
pub(crate) fn report_encoded_twice(field: &CheckedField, decoded: &str, again: &str, findings: &mut Collector) {
    let mut repaired = field.typed.to_owned();
    let mut layers = 0;
    while layers < limits::LAYERS && decoded_again(&field.syntax.text(&repaired)).is_some() {
        repaired = without_one_layer(&repaired, field.syntax);
        layers += 1;
    }
    let label = if layers == 1 { "Decode it once" } else { "Remove the extra layers" };
    let is_mended = decoded_again(&field.syntax.text(&repaired)).is_none();
    let fix = is_mended.then(|| Fix::guess(label, [Splice::new(field.range, repaired)]));
    findings.add_apart(Code::ENCODED_TWICE, field.range, fix, || {
        format!(
            "{} looks encoded twice: the server receives {}, not {}.",
            field.subject(),
            quote(decoded),
            quote(again)
        )
    });
}
