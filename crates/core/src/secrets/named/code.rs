//! Whether a value without quotes could be source code.

use crate::known;
use crate::secrets::shape::looks_generated;
use crate::text::inner_capitals;

/// What programs call the object from which they take a password, and its member that holds one.
const OBJECTS: &str = "self this args opts options config cfg conf settings env params props req request form url uri \
                       parsed parts user auth data value text";
/// What may start an expression: a reference, a variable's sign, a negation or a format's gap.
const PREFIXES: [char; 7] = ['&', '*', '$', '@', '!', '%', ':'];
/// What may end one, or a sentence.
const SUFFIXES: [char; 9] = ['?', '!', '*', '+', '.', ':', ',', ';', ' '];
/// What may stand between two names, the longer first.
const JOINTS: [&str; 12] = ["::", "->", "=>", "?.", "!.", "||", "??", ".", "|", "-", "/", "+"];

/// It has a digit, as most passwords and few names do, and is no short name such as `v2` or `utf8`.
pub(super) fn is_unlike_word(value: &str) -> bool {
    const SHORTEST: usize = 6;
    value.len() >= SHORTEST && !value.contains(' ') && has_digit(value)
}

pub(super) fn has_digit(value: &str) -> bool {
    value.bytes().any(|byte| byte.is_ascii_digit())
}

/// Names have their digits at the end, if at all.
pub(super) fn has_inner_digit(value: &str) -> bool {
    is_unlike_word(value.trim_end_matches(|character: char| character.is_ascii_digit()))
}

/// A call, an index, a reference or a literal of some structure.
pub(super) fn is_expression(value: &str) -> bool {
    let has_marks = value.contains(['(', '[', '{', '<', '`']) || value.starts_with(['&', '$', '*', '=', '|', '>']);
    value.contains("::") || (has_marks && !is_like_password(value))
}

/// A password may have any mark. But code has names with `.` and `_`, closes its brackets, or goes on below after one.
fn is_like_password(value: &str) -> bool {
    let opens_call = value.ends_with(['(', '[', '{']) && !looks_generated(&value[..value.len() - 1]);
    let is_closed = value.ends_with([')', ']', '}', '>']) && value.contains(['(', '[', '{', '<']);
    is_unlike_word(value) && !value.contains(['.', '_']) && !opens_call && !is_closed
}

/// `API_KEY`, as code names a variable of the environment.
pub(super) fn is_constant_name(value: &str) -> bool {
    value.contains('_') && value.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
}

/// `options.secret` or `login.newValue`, unlike `correct.horse`: one of its names is of a kind that programs use.
pub(super) fn is_member(value: &str) -> bool {
    let is_dotted =
        value.contains('.') && value.bytes().all(|byte| byte.is_ascii_alphabetic() || b"._".contains(&byte));
    is_dotted && value.split('.').any(is_programmers_name)
}

fn is_programmers_name(name: &str) -> bool {
    const LONGEST_ABBREVIATION: usize = 2;
    name.len() <= LONGEST_ABBREVIATION
        || name.contains('_')
        || inner_capitals(name) > 0
        || OBJECTS.split(' ').any(|object| object.eq_ignore_ascii_case(name))
        || known::look_up(name, name).is_sensitive()
}

/// Whether `value` is one word whose marks stand as in no expression, path or link, as in `horse<staple` and `a]b^c`.
pub(super) fn is_jumble(value: &str) -> bool {
    const SHORTEST: usize = 8;
    if value.len() < SHORTEST || !value.is_ascii() || value.contains(' ') {
        return false;
    }
    let is_address = value.contains("://") || value.starts_with(['/', '~']) || value.starts_with("./");
    !is_address && !value.contains("::") && !could_parse(value)
}

/// Whether `value` is names, joints, strings and brackets. Its last bracket may stay open for the next line.
fn could_parse(value: &str) -> bool {
    let unquoted = value.trim_end_matches("'''").trim_end_matches("\"\"\"");
    let mut rest = unquoted.trim_start_matches(PREFIXES).trim_end_matches(SUFFIXES);
    while let Some(&first) = rest.as_bytes().first() {
        let len = match first {
            b'(' | b'[' | b'{' | b'<' | b'"' | b'\'' | b'`' => group_len(rest),
            // These close the brackets that stand around the name too.
            b')' | b']' | b'}' => return rest.bytes().all(|byte| b")]}".contains(&byte)),
            // A macro's call.
            b'!' if rest[1..].starts_with(['(', '[', '{']) => Some(1),
            _ if is_in_identifier(first) => identifier_len(rest),
            _ => JOINTS.into_iter().find(|joint| rest.starts_with(joint)).map(str::len),
        };
        let Some(len) = len else { return false };
        rest = &rest[len..];
    }
    true
}

fn is_in_identifier(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$')
}

/// The length of the name or number that `text` starts with, unless nobody would choose it.
fn identifier_len(text: &str) -> Option<usize> {
    let name = &text[..text.bytes().take_while(|&byte| is_in_identifier(byte)).count()];
    let is_random = !name.contains('_') && (looks_generated(name) || lacks_words(name));
    (!is_random).then_some(name.len())
}

/// Whether a long name has letters of both cases, of which few make up words.
fn lacks_words(name: &str) -> bool {
    const SHORTEST: usize = 10;
    const SHORTEST_WORD: usize = 3;
    const LETTERS_PER_WORDED: usize = 3;
    let runs = name.split(|character: char| !character.is_ascii_lowercase());
    let worded: usize = runs.map(str::len).filter(|&len| len >= SHORTEST_WORD).sum();
    name.len() >= SHORTEST && name.contains(char::is_lowercase) && worded * LETTERS_PER_WORDED < name.len()
}

/// The length of the string or the brackets that `text` starts with, if they close or go on below.
fn group_len(text: &str) -> Option<usize> {
    let (opening, mut depth) = (text.as_bytes()[0], 0);
    let closing = match opening {
        b'(' => b')',
        b'[' => b']',
        b'{' => b'}',
        b'<' => b'>',
        quote => return Some(text[1..].find(char::from(quote))? + 2),
    };
    for (at, byte) in text.bytes().enumerate() {
        depth += i32::from(byte == opening) - i32::from(byte == closing);
        if depth == 0 {
            return Some(at + 1);
        }
    }
    let opens_more = text.ends_with(['(', '[', '{', '<']) && !text.contains(['#', '\\', '^', '~', '@', ';', '%']);
    let goes_on_below = opens_more || (opening == b'(' && could_be_argument(&text[1..]));
    goes_on_below.then_some(text.len())
}

/// A call's first argument may stand on its line, and the others below.
fn could_be_argument(text: &str) -> bool {
    let is_in_name = |byte: u8| byte.is_ascii_lowercase() || b"_.".contains(&byte);
    text.ends_with(['"', '\'', ')']) || (text.bytes().all(is_in_name) && text.split('.').any(is_programmers_name))
}
