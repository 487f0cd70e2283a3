//! A value that only a space parts from its name: after a command's option, or after a keyword.

use super::code::{is_expression, is_unlike_word};
use super::extent::{ValueRange, argument, quoted, rest_of_argument};
use super::name::{name_len, nearby, start_of};
use super::{Candidate, is_wanted, position};
use crate::Span;
use crate::known::{self, Role};
use crate::secrets::Choices;
use crate::text::{after_last, is_digits};

pub(super) const PASSWORD: &str = "password";
/// Programs, each with the short option whose next argument is a password.
const PASSWORD_OPTIONS: [(&str, &str); 11] = [
    ("openssl enc ", "-k"),
    (" login ", "-p"),
    ("mongo", "-p"),
    ("sshpass ", "-p"),
    ("redis-cli ", "-a"),
    ("sqlcmd ", "-P"),
    ("ssh-keygen ", "-N"),
    ("zip ", "-P"),
    ("mosquitto_", "-P"),
    ("ldapsearch ", "-w"),
    ("ldapmodify ", "-w"),
];
/// These take it only with no space after `-p`.
const JOINING_PROGRAMS: [&str; 3] = ["mysql", "mariadb", "7z "];
/// As in SQL, `.netrc`, a Dockerfile and a mail. Then come the words of particular programs and protocols.
pub(in crate::secrets) const KEYWORDS: [&str; 15] = [
    "password ",
    "Password ",
    "PASSWORD ",
    "IDENTIFIED BY ",
    "identified by ",
    "ConvertTo-SecureString ",
    "stats auth ",
    "sqlplus ",
    "expdp ",
    "impdp ",
    "htpasswd ",
    "echo ",
    "AUTH ",
    "PASS ",
    "CURLOPT_",
];

/// For the option whose first hyphen is at `at`. Its command may have started on the line `above`.
pub(super) fn after_flag<'a>(text: &'a str, at: usize, above: &str, choices: &Choices) -> Option<Candidate<'a>> {
    let unquoted = text[..at].trim_suffix(['"', '\'']);
    if !unquoted.is_empty() && !unquoted.ends_with([' ', '\t']) {
        return None;
    }
    let flag = &text[at..at + name_len(&text[at..])];
    let continued = above.strip_suffix('\\').map(|command| format!("{command}{}", nearby(&text[..at])));
    let before = continued.as_deref().unwrap_or(nearby(&text[..at]));
    let joined = at + "-p".len();
    if flag.starts_with("-p")
        && !text[joined..].starts_with(' ')
        && JOINING_PROGRAMS.iter().any(|program| before.contains(program))
    {
        return Some(Candidate::new(PASSWORD, rest_of_argument(text, at, joined), true));
    }
    if unquoted.len() < at {
        return in_list_of_arguments(text, at, flag, choices);
    }
    let rest = text[at + flag.len()..].strip_prefix([' ', '='])?;
    if rest.starts_with('-') || rest.trim_ascii() == "\\" {
        return None;
    }
    value_of_option(text, text.len() - rest.len(), flag, before, choices)
}

/// For a `line` that goes on from `--password \`.
pub(super) fn below_continued_option<'a>(line: &'a str, above: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    let words = above.strip_suffix(" \\")?;
    let (flag, value) = (after_last(words, b' '), line.trim_ascii_start());
    if !flag.starts_with('-') || name_len(flag) < flag.len() || value.starts_with('-') {
        return None;
    }
    // Its command's first line may end in it too.
    let before = words.trim_suffix(flag).trim_ascii_end().trim_suffix(flag);
    value_of_option(line, line.len() - value.len(), flag, &format!("{before} "), choices)
}

/// For the argument at `start`, which follows `flag`. `before` is the command up to that.
fn value_of_option<'a>(
    text: &'a str,
    start: usize,
    flag: &'a str,
    before: &str,
    choices: &Choices,
) -> Option<Candidate<'a>> {
    if PASSWORD_OPTIONS.iter().any(|&(program, option)| option == flag && is_last_program(before, program, flag)) {
        return Some(Candidate::new(PASSWORD, argument(text, start), true));
    }
    match flag {
        "-b" | "--cookie" => Some(Candidate::new("Cookie", argument(text, start), true)),
        "-U" | "--user" if before.contains("smb") || before.contains("rpcclient ") => {
            position::after_user(text, start, '%')
        }
        "-u" if before.contains("lftp ") => position::after_user(text, start, ','),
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

/// `'--password', '…'`, as a program prints a command that it ran.
fn in_list_of_arguments<'a>(text: &'a str, at: usize, flag: &'a str, choices: &Choices) -> Option<Candidate<'a>> {
    let rest = text[at + flag.len()..].strip_prefix(['"', '\''])?.strip_prefix(',')?.trim_start_matches(' ');
    let value = quoted(text, text.len() - rest.len())?;
    after_listed_option(flag, text, value, choices)
}

/// For a `value` in `text` that follows `flag` in a list.
pub(super) fn after_listed_option<'a>(
    flag: &'a str,
    text: &'a str,
    value: ValueRange,
    choices: &Choices,
) -> Option<Candidate<'a>> {
    if matches!(flag, "-u" | "--user" | "--proxy-user") {
        return login(text, value.range.start - usize::from(value.is_quoted), nearby(&text[..value.range.start]));
    }
    let name = flag.strip_prefix("--").filter(|name| is_wanted(name, choices))?;
    (!value.range.of(text).starts_with('-')).then(|| Candidate::new(name, value, true))
}

/// In `sshpass -p … ssh -p 22`, the second option is another program's. So is one after `docker run mongo`.
fn is_last_program(before: &str, program: &str, flag: &str) -> bool {
    let Some((wrapper, arguments)) = before.rsplit_once(program) else { return false };
    !wrapper.contains(" run ") && !arguments.contains(['|', ';', '&']) && !arguments.split(' ').any(|word| word == flag)
}

/// curl's `-u user:password`. Docker's `-u 1000:1000` is none.
pub(super) fn login<'a>(text: &'a str, start: usize, before: &str) -> Option<Candidate<'a>> {
    let continues_command = before.trim_ascii_start().bytes().next().is_none_or(|first| first == b'-');
    let value = argument(text, start).range;
    let (user, _) = value.of(text).split_once(':')?;
    let is_login = !is_digits(user) && (continues_command || before.contains("curl") || !before.contains("docker"));
    is_login.then_some(Candidate::login(value))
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

/// For the one of [`KEYWORDS`] that stands at `keyword`.
pub(in crate::secrets) fn after_keyword(text: &str, keyword: Span) -> Option<Candidate<'_>> {
    match keyword.of(text) {
        "ConvertTo-SecureString " => {
            let string = text[keyword.end..].trim_start_matches("-String ");
            Some(Candidate::new(PASSWORD, quoted(text, text.len() - string.len())?, true))
        }
        "stats auth " => login(text, keyword.end, ""),
        "sqlplus " | "expdp " | "impdp " => oracle_password(text, keyword.end),
        "htpasswd " => position::of_htpasswd(text, keyword.end),
        "echo " => position::echoed(text, keyword.end),
        "AUTH " | "PASS " => position::in_dialogue(text, keyword),
        "CURLOPT_" => position::of_libcurl(text, keyword.end),
        _ => password_after_word(text, keyword.end),
    }
}

/// In the first argument that is no option: `scott/tiger@db`.
fn oracle_password(text: &str, mut start: usize) -> Option<Candidate<'_>> {
    while text[start..].starts_with('-') {
        start += start_of(&text[start..]).find(' ')? + 1;
    }
    let user = &text[start..start + name_len(&text[start..])];
    if !user.starts_with(char::is_alphabetic) {
        return None;
    }
    let rest = text[start + user.len()..].strip_prefix('/')?;
    let mut value = argument(text, text.len() - rest.len());
    if !value.is_quoted {
        value.range.end = value.range.of(text).rfind('@').map_or(value.range.end, |len| value.range.start + len);
    }
    Some(Candidate::new(PASSWORD, value, true))
}

fn password_after_word(text: &str, end: usize) -> Option<Candidate<'_>> {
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
