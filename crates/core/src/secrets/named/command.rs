//! A value that only a space parts from its name: after a command's option, or after a keyword.

use super::code::{is_expression, is_unlike_word};
use super::extent::{argument, rest_of_argument};
use super::name::{name_len, nearby};
use super::{Candidate, Standing, is_wanted};
use crate::known::{self, Role};
use crate::secrets::Choices;
use crate::text::is_digits;

const PASSWORD: &str = "password";
/// Programs, each with the short option whose next argument is a password.
const PASSWORD_OPTIONS: [(&str, &str); 9] = [
    (" login ", "-p"),
    ("mongo", "-p"),
    ("sshpass ", "-p"),
    ("redis-cli ", "-a"),
    ("sqlcmd ", "-P"),
    ("ssh-keygen ", "-N"),
    ("mosquitto_", "-P"),
    ("ldapsearch ", "-w"),
    ("ldapmodify ", "-w"),
];
/// These take it only with no space after `-p`.
const JOINING_PROGRAMS: [&str; 2] = ["mysql", "mariadb"];
/// As in SQL, `.netrc`, a Dockerfile and a mail.
pub(in crate::secrets) const KEYWORDS: [&str; 5] =
    ["password ", "Password ", "PASSWORD ", "IDENTIFIED BY ", "identified by "];

/// For the option whose first hyphen is at `at`.
pub(super) fn after_flag<'a>(text: &'a str, at: usize, choices: &Choices) -> Option<Candidate<'a>> {
    let unquoted = text[..at].strip_suffix(['"', '\'']).unwrap_or(&text[..at]);
    if !unquoted.is_empty() && !unquoted.ends_with([' ', '\t']) {
        return None;
    }
    let (before, flag) = (nearby(&text[..at]), &text[at..at + name_len(&text[at..])]);
    let joined = at + "-p".len();
    if flag.starts_with("-p")
        && !text[joined..].starts_with(' ')
        && JOINING_PROGRAMS.iter().any(|program| before.contains(program))
    {
        return Some(Candidate::new(PASSWORD, rest_of_argument(text, at, joined), true));
    }
    if unquoted.len() < at {
        return None;
    }
    let rest = text[at + flag.len()..].strip_prefix([' ', '=']).filter(|rest| !rest.starts_with('-'))?;
    let start = text.len() - rest.len();
    if PASSWORD_OPTIONS.iter().any(|&(program, option)| option == flag && is_last_program(before, program, flag)) {
        return Some(Candidate::new(PASSWORD, argument(text, start), true));
    }
    match flag {
        "-b" | "--cookie" => Some(Candidate::new("Cookie", argument(text, start), true)),
        "-u" | "--user" | "-U" | "--proxy-user" => login(text, start, before),
        // HTTPie's.
        "-a" if before.split(' ').any(|word| matches!(word, "http" | "https")) => login(text, start, before),
        // Java's and Go's programs write a long option with one hyphen. ffmpeg's `-pass` is a count.
        _ if flag.starts_with("--") || flag.len() > "-pass".len() => {
            long_option(text, start, flag.trim_start_matches('-'), choices)
        }
        _ => None,
    }
}

/// In `sshpass -p … ssh -p 22`, the second option is another program's. So is one after `docker run mongo`.
fn is_last_program(before: &str, program: &str, flag: &str) -> bool {
    let Some((wrapper, arguments)) = before.rsplit_once(program) else { return false };
    !wrapper.contains(" run ") && !arguments.contains(['|', ';', '&']) && !arguments.split(' ').any(|word| word == flag)
}

/// curl's `-u user:password`. Docker's `-u 1000:1000` is none.
fn login<'a>(text: &'a str, start: usize, before: &str) -> Option<Candidate<'a>> {
    let continues_command = before.trim_ascii_start().bytes().next().is_none_or(|first| first == b'-');
    let value = argument(text, start).range;
    let (user, _) = value.of(text).split_once(':')?;
    let is_login = !is_digits(user) && (continues_command || before.contains("curl") || !before.contains("docker"));
    is_login.then_some(Candidate { name: "user", value, standing: Standing::Login, open_after: None })
}

fn long_option<'a>(text: &'a str, start: usize, name: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    if !is_wanted(name, choices) {
        return None;
    }
    let value = argument(text, start);
    let typed = value.range.of(text);
    // Help texts write `--token TOKEN`, and prose goes on with a word.
    let is_word = typed.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_.,".contains(&byte));
    let is_password = known::look_up(name, typed).is(Role::Password) && typed.contains(char::is_lowercase);
    Some(Candidate::new(name, value, value.is_quoted || !is_word || is_password))
}

/// For one of [`KEYWORDS`] that ends at `end`.
pub(in crate::secrets) fn after_keyword(text: &str, end: usize) -> Option<Candidate<'_>> {
    let rest = &text[end..];
    let rest = rest.strip_prefix("is: ").or_else(|| rest.strip_prefix("is ")).unwrap_or(rest);
    let mut value = argument(text, text.len() - rest.len());
    if !value.is_quoted && value.range.of(text).ends_with(';') {
        value.range.end -= 1;
    }
    let typed = value.range.of(text);
    let mut words_before = nearby(&text[..end]).split_ascii_whitespace().rev();
    let (keyword, third_last) = (words_before.next()?, words_before.nth(1));
    // It may end an option such as `--no-password`.
    if keyword.strip_prefix("--").is_some_and(|option| !known::look_up(option, typed).is_sensitive()) {
        return None;
    }
    let is_sql = value.is_quoted && !keyword.contains(char::is_lowercase);
    let is_netrc = third_last == Some("login") && text[..end].trim_ascii_start().starts_with("machine ");
    let is_password = is_sql || is_netrc || (is_unlike_word(typed) && !is_expression(typed) && !typed.contains('='));
    // Unlike the others it is never loose: far more prose than settings has a word after these.
    is_password.then(|| Candidate::new(PASSWORD, value, true))
}
