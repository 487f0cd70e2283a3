//! A password that has no name, and is known by its place in a command, a call or a protocol's dialogue.

use super::Candidate;
use super::command::{PASSWORD, login};
use super::extent::{ValueRange, argument, quoted};
use super::name::{last_name, name_len, nearby, start_of};
use crate::Span;
use crate::known::matches;

/// What makes a command read a password from its input.
const READERS_OF_PASSWORD: [&str; 4] = ["--password-stdin", "--stdin", "--with-token", "sudo -S"];
/// Functions and arguments that take a user's name and then the password.
const LOGIN_CALLS: [&str; 4] = ["*auth", "*authentication", "*credential", "*.login"];

fn password(value: ValueRange) -> Candidate<'static> {
    Candidate::new(PASSWORD, value, true)
}

/// The arguments from `start` on, as far as the command goes.
fn arguments(text: &str, mut start: usize) -> Vec<ValueRange> {
    const MOST_ARGUMENTS: usize = 8;
    let mut arguments = Vec::new();
    while arguments.len() < MOST_ARGUMENTS && !text[start..].starts_with(['|', '&', ';', '>', '#', '\\']) {
        let value = argument(text, start);
        if value.range.is_empty() {
            break;
        }
        arguments.push(value);
        let rest = text.get(value.range.end + usize::from(value.is_quoted)..).unwrap_or_default();
        if !rest.starts_with(' ') {
            break;
        }
        start = text.len() - rest.trim_start_matches(' ').len();
    }
    arguments
}

/// `htpasswd -b file ann secret`. Without `-b` it asks for the password.
pub(super) fn of_htpasswd(text: &str, start: usize) -> Option<Candidate<'_>> {
    let arguments = arguments(text, start);
    let [options @ .., _user, last] = &arguments[..] else { return None };
    let is_batch =
        |option: &ValueRange| option.range.of(text).strip_prefix('-').is_some_and(|flags| flags.contains('b'));
    options.iter().any(is_batch).then(|| password(*last))
}

/// `echo secret | docker login --password-stdin` and `echo ann:secret | chpasswd`.
pub(super) fn echoed(text: &str, start: usize) -> Option<Candidate<'_>> {
    let start = text.len() - text[start..].trim_prefix("-n ").len();
    let value = argument(text, start);
    let after = start_of(text.get(value.range.end + usize::from(value.is_quoted)..)?);
    let reader = after.trim_ascii_start().strip_prefix('|')?.split(['|', ';', '&']).next()?;
    if reader.contains("chpasswd") {
        return login(text, start, "");
    }
    // Many programs have a `--stdin` for other things.
    let is_about_login = ["passw", "login", "sudo -S"].iter().any(|word| reader.contains(word));
    (is_about_login && READERS_OF_PASSWORD.iter().any(|sign| reader.contains(sign))).then(|| password(value))
}

/// What a client sends after `AUTH` or `PASS`, at the prompt of Redis or in a trace of SMTP, POP or FTP.
pub(super) fn in_dialogue(text: &str, verb: Span) -> Option<Candidate<'_>> {
    let before = &text[..verb.start];
    if !before.ends_with("> ") && before != "C: " {
        return None;
    }
    let (&[last] | &[_, last]) = &arguments(text, verb.end)[..] else { return None };
    let is_mechanism = verb.of(text) == "AUTH " && !last.range.of(text).contains(char::is_lowercase);
    (!is_mechanism).then(|| password(last))
}

/// libcurl's `CURLOPT_USERPWD, "ann:secret"`, from after the prefix on.
pub(super) fn of_libcurl(text: &str, start: usize) -> Option<Candidate<'_>> {
    let (option, rest) = text[start..].split_at(name_len(&text[start..]));
    let value = quoted(text, text.len() - rest.trim_start_matches([',', ' ', '=', '>']).len())?;
    match option {
        "USERPWD" | "PROXYUSERPWD" => Some(Candidate::login(value.range)),
        "PASSWORD" | "PROXYPASSWORD" | "KEYPASSWD" | "XOAUTH2_BEARER" => Some(password(value)),
        "COOKIE" => Some(Candidate::new("Cookie", value, true)),
        _ => None,
    }
}

/// `auth=("ann", "secret")` and `SetBasicAuth("ann", "secret")`, whose bracket opens at `at`.
pub(super) fn in_login_call(text: &str, at: usize) -> Option<Candidate<'_>> {
    let user = quoted(text, at + 1)?;
    let called = last_name(nearby(&text[..at]).trim_end_matches(['=', ' ']))?.text;
    if !LOGIN_CALLS.iter().any(|call| matches(call, called)) {
        return None;
    }
    let rest = text.get(user.range.end + 1..)?.strip_prefix(',')?.trim_start_matches(' ');
    quoted(text, text.len() - rest.len()).map(password)
}

/// What follows the `separator` in an argument such as Samba's `ann%secret`.
pub(super) fn after_user(text: &str, start: usize, separator: char) -> Option<Candidate<'_>> {
    let login = argument(text, start);
    let (_, secret) = login.range.of(text).split_once(separator)?;
    Some(password(ValueRange { range: Span::within(text, secret), ..login }))
}
