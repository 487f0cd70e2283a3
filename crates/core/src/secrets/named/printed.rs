//! Names and values as particular programs print them.

use super::code::{is_expression, is_unlike_word};
use super::extent::{ValueRange, quoted, string_or_word, value_after};
use super::name::{Name, last_name};
use super::{Candidate, is_wanted};
use crate::Span;
use crate::known::{self, Role};
use crate::secrets::Choices;
use crate::text::{after_last, inner_capitals, is_one_of, until};

/// Redis's settings, which are no words of prose.
const DIRECTIVES: [&str; 2] = ["requirepass", "masterauth"];
/// A line with more words before its name is a sentence.
const MOST_WORDS_BEFORE: usize = 3;

/// PHP's `s:8:"password";s:6:"secret";`, for the colon after the second `s`.
pub(super) fn serialized<'a>(text: &'a str, colon: usize, choices: &Choices) -> Option<Candidate<'a>> {
    let name = last_name(text[..colon].strip_suffix(";s")?).filter(|name| name.is_quoted)?;
    let rest = text[colon + 1..].trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix(':')?;
    string_of(name.text, text, rest, choices)
}

/// The line `string(6) "secret"` that PHP's `var_dump` prints below `["password"]=>`.
pub(super) fn dumped<'a>(line: &'a str, above: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    let (name, _) = above.strip_suffix("]=>")?.strip_prefix("[\"")?.split_once('"')?;
    let (_, rest) = line.trim_ascii_start().strip_prefix("string(")?.split_once(") ")?;
    string_of(name, line, rest, choices)
}

/// In `var_dump`'s `["password":"User":private]`, what follows the name is no value.
pub(super) fn is_class_of_member(text: &str, value: ValueRange) -> bool {
    text[value.range.end..].starts_with("\":private]")
}

/// A line `[password] => two words` of PHP's `print_r`. An object's member is `[password:User:private]`.
pub(super) fn member_line<'a>(line: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    let rest = line.trim_ascii_start().strip_prefix('[')?;
    let (key, rest) = rest.split_at(until(rest, 0, b"]\r\n"));
    let rest = rest.strip_prefix("] => ")?;
    let (name, typed) = (&key[..until(key, 0, b":")], &rest[..until(rest, 0, b"\r\n")]);
    if !is_wanted(name, choices) || typed == "Array" || typed.ends_with(" Object") {
        return None;
    }
    let value = ValueRange { range: Span::within(line, typed), is_quoted: true };
    Some(Candidate::new(name, value, true))
}

/// The login in the `netloc='jo:secret@db'` of Python's `urlparse`, whose `=` is at `mark`.
pub(super) fn login_of_netloc(text: &str, mark: usize) -> Option<Candidate<'_>> {
    let netloc = quoted(text, mark + 1)?.range;
    let value = Span::sized(netloc.start, netloc.of(text).rfind('@')?);
    Some(Candidate::login(value))
}

/// Node's `auth: 'jo:secret'`, whose colon is at `mark`.
pub(super) fn quoted_login<'a>(text: &'a str, mark: usize, name: Name) -> Option<Candidate<'a>> {
    let value = value_after(text, mark, name).filter(|value| value.is_quoted)?.range;
    let (user, password) = value.of(text).split_once(':')?;
    let is_login = !user.contains(' ') && !password.starts_with(['/', ' ', ':']) && !password.is_empty();
    is_login.then_some(Candidate::login(value))
}

/// A line that is one more piece of a long string. `above` ends in the string's name and its first quote.
pub(super) fn piece_of_string<'a>(line: &'a str, above: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    let before_mark = above.strip_suffix(['"', '\''])?.trim_ascii_end().strip_suffix([':', '='])?;
    let name = last_name(before_mark).filter(|name| is_wanted(name.text, choices))?;
    let mut value = quoted(line, line.len() - line.trim_ascii_start().len())?;
    let rest = line.get(value.range.end + 1..)?.trim_start_matches([' ', '+', ',', ';', ')', ']', '}']);
    let piece = value.range.of(line).trim_suffix("\\n");
    value.range = Span::within(line, piece);
    (rest.is_empty() && !piece.starts_with("-----")).then(|| Candidate::new(name.text, value, true))
}

/// The string that starts `rest`, which is the end of `text`.
fn string_of<'a>(name: &'a str, text: &str, rest: &str, choices: &Choices) -> Option<Candidate<'a>> {
    if !is_wanted(name, choices) {
        return None;
    }
    Some(Candidate::new(name, quoted(text, text.len() - rest.len())?, true))
}

/// The new value in Terraform's `"old" -> "new"`.
pub(in crate::secrets) fn new_value(text: &str, old: Span) -> Option<Span> {
    let rest = text[old.end..].strip_prefix("\" -> ")?;
    Some(quoted(text, text.len() - rest.len())?.range)
}

/// A line that ends in a name and its value, as nginx's and Redis's settings and `aws configure set` have them.
pub(in crate::secrets) fn directive<'a>(line: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    let words = line.trim_ascii_end().trim_end_matches(';');
    let typed = after_last(words, b' ');
    let start = words.len() - typed.len();
    let before_value = words[..start].trim_ascii_end();
    let name = last_name(before_value).filter(|name| !name.is_quoted && before_value.ends_with(name.text))?.text;
    let is_directive = is_one_of(name, &DIRECTIVES);
    let is_setting = (name.contains(['_', '-', '.']) || inner_capitals(name) > 0) && !name.starts_with('-');
    let name = after_last(name, b'.');
    if !(is_directive || is_setting) || !is_wanted(name, choices) {
        return None;
    }
    if before_value.split_ascii_whitespace().nth(MOST_WORDS_BEFORE + 1).is_some() {
        return None;
    }
    let value = string_or_word(words, start, b" ");
    let is_password = known::look_up(name, typed).is(Role::Password) && is_unlike_word(typed) && !is_expression(typed);
    Some(Candidate::new(name, value, is_directive || is_password))
}
