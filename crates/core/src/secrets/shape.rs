//! What a value's own characters tell: that it was generated, or that it only stands for a secret.

use crate::known::{self, Known, MASK, Role};
use crate::text::inner_capitals;

/// Brackets around a name that a template or the reader is to fill in.
const TEMPLATES: [(&str, &str); 5] = [("${", "}"), ("${{", "}}"), ("{{", "}}"), ("{", "}"), ("<", ">")];

/// What is known of a name that stands in no link. There, `key` and `code` are everyday words.
pub(super) fn outside_link(name: &str, value: &str) -> Known {
    if name.is_empty() || !(name.ends_with(']') || known::may_be_secret(name)) {
        return Known::default();
    }
    let own = name.rsplit('.').next().unwrap_or(name);
    let known = known::look_up(own, value);
    let is_working_directory = matches!(own, "PWD" | "OLDPWD") && value.starts_with('/');
    if is_working_directory || (known.is(Role::Common) && !looks_generated(value)) { Known::default() } else { known }
}

/// A mix of letters and digits, or of letter cases, that no word, name or expression has.
pub(super) fn looks_generated(value: &str) -> bool {
    const SHORTEST: usize = 8;
    let is_in_token = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.=+/~%:|".contains(&byte);
    if value.len() < SHORTEST || !value.bytes().all(is_in_token) || value.contains("::") || value.contains("://") {
        return false;
    }
    mixes_in_digits(value) || mixes_cases(value)
}

/// More than a name such as `sha256` or `x86_64` does.
fn mixes_in_digits(value: &str) -> bool {
    const MANY_BORDERS: usize = 3;
    const MANY_DIGITS: usize = 4;
    const LONG_NUMBER: usize = 16;
    let is_border = |[left, right]: &&[u8; 2]| {
        (left.is_ascii_digit() && right.is_ascii_alphabetic()) || (left.is_ascii_alphabetic() && right.is_ascii_digit())
    };
    let borders = value.as_bytes().array_windows().filter(is_border).count();
    let digits = value.bytes().filter(u8::is_ascii_digit).count();
    borders >= MANY_BORDERS || (borders > 0 && digits >= MANY_DIGITS) || digits >= LONG_NUMBER
}

/// Half of random letters are capitals. In `aNameLikeThis`, few are.
fn mixes_cases(value: &str) -> bool {
    const FEWEST_RISES: usize = 4;
    const LETTERS_PER_CAPITAL: usize = 3;
    let capitals = value.bytes().filter(u8::is_ascii_uppercase).count();
    inner_capitals(value) >= FEWEST_RISES && capitals * LETTERS_PER_CAPITAL >= value.len()
}

/// Nothing, a mask, or a variable that stands for the secret.
pub(super) fn is_placeholder(value: &str) -> bool {
    let between = |open: &str, close: &str| value.strip_circumfix(open, close);
    is_masked(value)
        || value.bytes().all(|byte| byte == b'*')
        || value.strip_prefix('$').is_some_and(is_variable)
        || between("%", "%").is_some_and(is_variable)
        || between("${", "}").is_some_and(is_variable)
        || between("$(", ")").is_some_and(fetches_secret)
        || TEMPLATES.iter().any(|(open, close)| between(open, close).is_some_and(is_words))
}

/// White space around a mask and marks after it are those of the text around it.
fn is_masked(value: &str) -> bool {
    value.trim_ascii().strip_prefix(MASK).is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_punctuation()))
}

/// A password may start with `$` too, so the name must be in capitals or be a secret's.
fn is_variable(name: &str) -> bool {
    let is_in_capitals = name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_');
    is_in_capitals || (is_words(name) && known::look_up(name, name).is_sensitive())
}

fn is_words(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphabetic() || b" _.-".contains(&byte))
}

/// A command such as `cat ~/.token`, unlike one that spells the secret out.
fn fetches_secret(command: &str) -> bool {
    !command.starts_with("echo") && !command.starts_with("printf") && command.split(['/', '~']).all(is_words)
}
