//! Tells a secret from an expression of source code and from a word of prose.

use super::code::{has_digit, has_inner_digit, is_constant_name, is_expression, is_jumble, is_member, is_unlike_word};
use super::extent::ValueRange;
use super::name::{Name, start_of};
use super::{Candidate, Standing};
use crate::known::{self, Known, Role};
use crate::secrets::Choices;
use crate::secrets::headers::{is_authorization, is_header, is_scheme};
use crate::secrets::shape::{is_placeholder, looks_generated, outside_link};
use crate::text::{is_digits, is_one_of};

/// Words that stand where a value would, in code and in its documentation.
const NO_VALUES: &str =
    "true false null nil none undefined yes no str string bytes bool boolean int any required optional read write";
/// A value of more words is a sentence.
const MOST_WORDS: usize = 4;
/// A shorter number is a switch or a count.
const SHORTEST_PIN: usize = 4;

/// How a value is to be masked.
pub(in crate::secrets) enum Masking {
    Secret(Known),
    Header,
    Cookie,
    Login,
}

/// `None` if the candidate's value in `text` stays.
pub(in crate::secrets) fn judge(candidate: &Candidate, text: &str, choices: &Choices) -> Option<Masking> {
    let (name, typed) = (candidate.name, candidate.value.of(text));
    let is_firm = match candidate.standing {
        Standing::Cookie => return Some(Masking::Cookie),
        Standing::Login => return Some(Masking::Login),
        standing => standing == Standing::Firm,
    };
    if choices.masks(name) {
        return Some(Masking::Secret(Known::default()));
    }
    if is_placeholder(typed) || NO_VALUES.split(' ').any(|word| word.eq_ignore_ascii_case(typed)) {
        return None;
    }
    if is_header(name) {
        let is_value = if is_authorization(name) { is_credential(typed, is_firm) } else { starts_with_cookie(typed) };
        return is_value.then_some(Masking::Header);
    }
    let known = outside_link(name, typed);
    (known.is_sensitive() && (is_firm || looks_generated(typed))).then_some(Masking::Secret(known))
}

fn starts_with_cookie(value: &str) -> bool {
    value.split_once('=').is_some_and(|(name, _)| !name.is_empty() && !name.contains([' ', '(', '{', '"']))
}

/// A scheme and one word, a scheme and its parameters, or a bare token.
fn is_credential(value: &str, is_firm: bool) -> bool {
    let (first, rest) = value.split_once(' ').unwrap_or((value, ""));
    let second = rest.split([' ', ',']).next().unwrap_or_default();
    if looks_generated(first) || looks_generated(rest) || (is_scheme(first) && is_unlike_word(second)) {
        return true;
    }
    let is_one_word = !rest.is_empty() && !rest.contains([' ', '(', '"', '\'']);
    is_firm && ((is_scheme(first) && is_one_word) || rest.contains('='))
}

/// A name and its value, with what is judged of both.
struct Assignment<'a> {
    name: Name<'a>,
    value: &'a str,
    after: &'a str,
    is_colon: bool,
    /// `name=value`, with no spaces.
    is_tight: bool,
    /// The name is in capitals, as in the environment.
    is_variable: bool,
    is_header: bool,
    /// Code has little other use for the name, unlike `token`.
    is_plainly_secret: bool,
}

/// Whether the value after the `=` or `:` at `mark` stands where code has no expression and prose no word.
pub(super) fn is_firm(text: &str, mark: usize, name: Name, value: ValueRange) -> bool {
    let (own, typed) = (name.own(), value.range.of(text));
    let is_colon = text.as_bytes()[mark] == b':';
    let touches_mark = name.before.len() + name.text.len() == mark;
    let assignment = Assignment {
        name,
        value: typed,
        after: start_of(&text[value.range.end..]).trim_start_matches(' '),
        is_colon,
        is_tight: !is_colon && touches_mark && value.range.start == mark + 1 + usize::from(value.is_quoted),
        is_variable: !own.contains(char::is_lowercase),
        is_header: own.contains('-') || is_header(own),
        is_plainly_secret: known::look_up(own, typed).is(Role::Password) || known::matches("*key*", own),
    };
    if value.is_quoted {
        assignment.is_firm_in_quotes()
    } else if name.is_quoted {
        is_digits(typed) && typed.len() >= SHORTEST_PIN
    } else {
        assignment.is_parameter() || assignment.is_lone_jumble() || (!assignment.is_code() && assignment.is_setting())
    }
}

impl Assignment<'_> {
    fn is_firm_in_quotes(&self) -> bool {
        if self.value.eq_ignore_ascii_case(self.name.own()) || (is_constant_name(self.value) && !self.is_tight) {
            return false;
        }
        self.name.is_quoted
            || self.is_plainly_secret
            || self.is_header
            || (self.is_variable && (self.is_tight || self.is_colon))
            || is_unlike_word(self.value)
            || (self.is_lone_jumble() && !self.could_be_pattern())
    }

    /// A parser's `token` may be a string of any marks, or a regular expression.
    fn could_be_pattern(&self) -> bool {
        self.value.contains('\\') || !self.value.starts_with(char::is_alphanumeric)
    }

    /// The line or a quoted argument is all this assignment, and its value is no code.
    fn is_lone_jumble(&self) -> bool {
        let rest = self.after.trim_start_matches([',', ';', '\\', '"', '\'']);
        let ends_line = rest.is_empty() || rest.starts_with(['#', '\r', '\n']);
        let is_argument = self.is_tight && self.name.before.ends_with(" '");
        ((self.name.starts_line() && ends_line) || is_argument) && is_jumble(self.value)
    }

    /// In a query, a connection string, a long option or the environment.
    fn is_parameter(&self) -> bool {
        self.is_tight
            && (self.name.before.ends_with(['?', '&', ';']) || self.name.text.starts_with("--") || self.is_variable)
    }

    fn is_code(&self) -> bool {
        if is_expression(self.value) {
            return true;
        }
        if (self.is_tight && is_unlike_word(self.value)) || (self.is_plainly_secret && has_inner_digit(self.value)) {
            return false;
        }
        let passes_name_on = self.value.to_ascii_lowercase().contains(&self.name.own().to_ascii_lowercase());
        let is_in_list_of_pairs = self.is_tight && self.after.contains('=') && !self.after.contains(", ");
        let goes_on = self.after.starts_with([',', ';', ')', '=', '{', '(']) && !is_in_list_of_pairs;
        let is_spaced_equals = !self.is_colon && !self.is_tight;
        goes_on || (passes_name_on && !is_unlike_word(self.value)) || (is_member(self.value) && is_spaced_equals)
    }

    fn is_setting(&self) -> bool {
        let stands_alone = self.name.starts_line() || self.name.enclosing_quote().is_some();
        if self.is_header && stands_alone {
            return true;
        }
        let is_sentence =
            self.value.split(' ').count() > MOST_WORDS || (self.value.ends_with('.') && !looks_generated(self.value));
        if is_sentence || is_one_of(self.value, &["self", "this"]) {
            return false;
        }
        if self.is_plainly_secret {
            return stands_alone || self.is_tight || has_digit(self.value);
        }
        is_unlike_word(self.value) && (stands_alone || self.is_tight)
    }
}
