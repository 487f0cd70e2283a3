//! Trouble with a link's shape: its form, and delimiters that do not do what their writer thought.

use crate::codec::sets;
use crate::finding::{Code, Collector, Fix};
use crate::link::{Form, Pair, Parts};
use crate::text::{is_one_of, quote};
use crate::{Span, Splice};

pub(crate) fn check(text: &str, parts: &Parts, findings: &mut Collector) {
    check_backslashes(text, parts, findings);
    check_hash(text, parts, findings);
    check_doubled_scheme(text, parts, findings);
    check_missing_question_mark(text, parts, findings);
    if parts.has_scheme(text, &["javascript", "vbscript"]) {
        let message = || "This link is a program: opening it runs its text as code.".to_owned();
        findings.add(Code::ScriptLink, parts.scheme.unwrap_or_default(), None, message);
    }
}

/// For the outermost link only: inside a value, a relative link or a path needs no remark.
pub(crate) fn check_form(text: &str, parts: &Parts, has_base: bool, findings: &mut Collector) {
    let whole = parts.whole;
    let typed = whole.of(text);
    match parts.form {
        Form::AssumedScheme if !(has_base && typed.starts_with("//")) => {
            let scheme = if typed.starts_with("//") { "https:" } else { "https://" };
            let fix = Fix::guess("Add https", [Splice::insert(whole.start, scheme)]);
            findings.add(Code::AssumedScheme, parts.host.unwrap_or(whole), Some(fix), || {
                "No scheme was given, so https is assumed.".to_owned()
            });
        }
        Form::Relative if !has_base => {
            findings.add(Code::NeedsBase, whole, None, || {
                "This is a relative reference: give a base to see where it leads.".to_owned()
            });
        }
        Form::Scp => {
            let message = || {
                "This is scp-style syntax for SSH, not a URL: what follows the colon is a path, not a port.".to_owned()
            };
            findings.add(Code::ScpStyle, whole, None, message);
        }
        Form::WindowsPath => {
            let link = file_link(typed);
            let fix = Fix::guess("Make it a file: link", [Splice::new(whole, &link)]);
            findings.add(Code::WindowsPath, whole, Some(fix), || {
                format!("This is a Windows path, not a link. As a link it is {}.", quote(&link))
            });
        }
        _ => {}
    }
}

/// The `file:` link for a drive or UNC path.
pub(crate) fn file_link(path: &str) -> String {
    let path = path
        .strip_prefix(r"\\?\UNC")
        .map_or_else(|| path.trim_start_matches(r"\\?\").to_owned(), |share| format!("\\{share}"));
    let escaped = sets::escape(path.replace('\\', "/"), sets::TYPED_PATH);
    format!("file:{}{escaped}", if escaped.starts_with("//") { "" } else { "///" })
}

fn check_backslashes(text: &str, parts: &Parts, findings: &mut Collector) {
    if !parts.special
        || !matches!(parts.form, Form::Absolute | Form::AssumedScheme)
        || parts.has_scheme(text, &["file"])
    {
        return;
    }
    for at in memchr::memchr_iter(b'\\', &text.as_bytes()[..parts.path.end]) {
        let place = Span::sized(at, 1);
        findings.add(Code::Backslash, place, Some(Fix::guess("Write it as /", [Splice::new(place, "/")])), || {
            let authority = parts.authority.unwrap_or_default();
            let to_slash = &text[authority.end..crate::text::until(&text[..parts.path.end], authority.end, b"/")];
            match to_slash.rsplit_once('@') {
                Some((_, other)) => {
                    let host = quote(parts.host.unwrap_or_default().of(text));
                    format!(
                        "Parsers disagree on this backslash: browsers go to {host}, and many libraries to {}.",
                        quote(other)
                    )
                }
                None => "Browsers read this backslash as /, but many libraries do not.".to_owned(),
            }
        });
    }
}

fn check_hash(text: &str, parts: &Parts, findings: &mut Collector) {
    let Some(fragment) = parts.fragment else { return };
    let is_data = parts.has_scheme(text, &["data"]) && !parts.path.of(text).contains(";base64,");
    let has_extension = |name: &str| {
        name.rsplit_once('.')
            .is_some_and(|(_, end)| (1..=4).contains(&end.len()) && end.starts_with(char::is_alphabetic))
    };
    let last = parts.path.of(text).rsplit('/').next().unwrap_or_default();
    let after = fragment.of(text);
    let is_file =
        parts.has_scheme(text, &["file"]) && !has_extension(last) && (has_extension(after) || after.contains('/'));
    if is_data || is_file {
        let hashes = text[fragment.start - 1..fragment.end].match_indices('#');
        let splices = hashes.map(|(at, _)| Splice::new(Span::sized(fragment.start - 1 + at, 1), "%23"));
        let what = if is_data { "data" } else { "file's name" };
        findings.add(
            Code::HashCuts,
            Span::sized(fragment.start - 1, 1),
            Some(Fix::guess("Write it as %23", splices)),
            || format!("The # ends the {what} early: {} is only a fragment.", quote(after)),
        );
    }
}

pub(crate) fn check_semicolons(text: &str, pair: Pair, findings: &mut Collector) {
    let typed = pair.whole.of(text);
    for at in memchr::memchr_iter(b';', typed.as_bytes()) {
        let after = &typed[at + 1..];
        let name = leading_name(after);
        let separates = name.is_some();
        let place = Span::sized(pair.whole.start + at, 1);
        let fix = if separates { ("Separate with &", "&") } else { ("Write it as %3B", "%3B") };
        let message = || match separates {
            true => format!(
                "A ; does not separate parameters, so {} is not one; some older servers would split here.",
                quote(name.unwrap_or_default())
            ),
            false => format!(
                "{} holds a ;, at which some older servers split and which Go refuses.",
                quote(pair.name.of(text))
            ),
        };
        findings
            .add(Code::Semicolon, place, Some(Fix::guess(fix.0, [Splice::new(place, fix.1)])), message)
            .soften_if(!separates);
    }
}

/// The `name` of a leading `name=`.
fn leading_name(text: &str) -> Option<&str> {
    let len = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_-.[]".contains(byte)).count();
    (len > 0 && text[len..].starts_with('=')).then(|| &text[..len])
}

fn check_doubled_scheme(text: &str, parts: &Parts, findings: &mut Collector) {
    let Some(host) = parts
        .host
        .filter(|host| parts.scheme.is_some() && parts.user.is_none() && is_one_of(host.of(text), &["http", "https"]))
    else {
        return;
    };
    if text[host.end..].starts_with("://") {
        let place = Span::new(parts.whole.start, host.start);
        findings.add(Code::DoubledScheme, place, Some(Fix::certain("Keep one", [Splice::remove(place)])), || {
            format!("The link has two schemes, so a browser looks for a host named {}.", quote(host.of(text)))
        });
    }
}

fn check_missing_question_mark(text: &str, parts: &Parts, findings: &mut Collector) {
    let last = parts
        .path
        .of(text)
        .rsplit('/')
        .next()
        .filter(|_| parts.special && parts.query.is_none() && parts.form != Form::WindowsPath);
    // Some sites put whole pairs into a segment on purpose.
    let Some((_, after)) = last.and_then(|last| last.split_once('&')).filter(|(before, _)| !before.contains('='))
    else {
        return;
    };
    if let Some(name) = leading_name(after) {
        let place = Span::sized(parts.path.end - after.len() - 1, 1);
        findings.add(
            Code::MisplacedSeparator,
            place,
            Some(Fix::guess("Start the query with ?", [Splice::new(place, "?")])),
            || format!("There is no ? before {}, so the server gets it as part of the path.", quote(name)),
        );
    }
}

/// For a pair whose value is no link.
pub(crate) fn check_second_question_mark(text: &str, pair: Pair, findings: &mut Collector) {
    let value = pair.value_or_empty();
    for at in memchr::memchr_iter(b'?', value.of(text).as_bytes()).map(|at| value.start + at) {
        let Some(name) = leading_name(&text[at + 1..value.end]) else { continue };
        let place = Span::sized(at, 1);
        findings.add(
            Code::MisplacedSeparator,
            place,
            Some(Fix::guess("Write it as &", [Splice::new(place, "&")])),
            || {
                format!(
                    "A second ? starts no parameter: the server gets {} as part of {}.",
                    quote(name),
                    quote(pair.name.of(text))
                )
            },
        );
    }
}
