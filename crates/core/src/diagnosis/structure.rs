//! Trouble with a link's shape: its form, and delimiters that do not do what their writer thought.

use crate::finding::{Code, Collector, Fix, kinds};
use crate::link::{Form, Parts, standard};
use crate::percent::sets;
use crate::text::{is_one_of, quote};
use crate::{Span, Splice};

kinds! {
    ASSUMED_SCHEME, "assumed-scheme", Note, "scheme assumed",
    "The text has no scheme, so `https` is assumed. Without it, a URL parser refuses the text, or reads the host as a \
     scheme.";
    NEEDS_BASE, "needs-base", Note, "needs a base",
    "A relative link is only a part of an address. The rest comes from its base: the address of the page that it is \
     on.";
    INVALID_BASE, "invalid-base", Error, "bad base",
    "The base must be a whole link, such as `https://example.com/docs/`.";
    SCP_STYLE, "scp-style", Note, "scp style",
    "`user@host:path` is the short form that git and scp accept. It is not a URL, and what follows the colon is a \
     path, never a port.";
    WINDOWS_PATH, "windows-path", Warning, "Windows path",
    "This is a file's path, not a link. As a link it needs `file:`, forward slashes, and escapes for `#`, `%` and \
     spaces.";
    DOUBLED_SCHEME, "doubled-scheme", Warning, "two schemes",
    "A whole link was put after `https://`, so its scheme is read as the host.";
    BACKSLASH, "backslash", Warning, "backslash",
    "Browsers read `\\` as `/` in a web address; many libraries do not. A filter and a browser can then see \
     different hosts or paths.";
    HASH_CUTS, "hash-cuts", Warning, "cut at #",
    "`#` starts the fragment in every kind of link, so it cuts a value, a file name, a phone code or the body of a \
     `data:` link short. Write it as `%23`.";
    SCRIPT_LINK, "script-link", Warning, "runs code",
    "A `javascript:` link is a program. Opening it runs that program with the rights of the current page.";
}

pub(crate) fn check(text: &str, parts: &Parts, findings: &mut Collector) {
    check_backslashes(text, parts, findings);
    check_hash(text, parts, findings);
    check_doubled_scheme(text, parts, findings);
    super::parameters::check_missing_question_mark(text, parts, findings);
    super::plus::check_link(text, parts, findings);
    if !parts.special {
        super::database::check(text, parts, findings);
    }
    if parts.has_scheme(text, &["javascript", "vbscript"]) {
        let message = || "This link is a program: opening it runs its text as code.".to_owned();
        findings.add(Code::SCRIPT_LINK, parts.scheme.unwrap_or_default(), None, message);
    }
}

/// For the outermost link only: inside a value, a relative link or a path needs no remark.
pub(crate) fn check_form(text: &str, parts: &Parts, has_base: bool, findings: &mut Collector) {
    let whole = parts.whole;
    let typed = whole.of(text);
    match parts.form {
        Form::AssumedScheme if !(has_base && typed.starts_with("//")) => {
            let scheme = if typed.starts_with("//") { "https:" } else { "https://" };
            let fix = Fix::guess("Add https", [Splice::insert(whole.start, scheme)]).conclusive();
            findings.add(Code::ASSUMED_SCHEME, parts.host.unwrap_or(whole), Some(fix), || {
                "No scheme was given, so https is assumed.".to_owned()
            });
        }
        Form::Relative if !has_base => {
            findings.add(Code::NEEDS_BASE, whole, None, || {
                "This is a relative link: give a base (its page's address) to see where it leads.".to_owned()
            });
        }
        Form::Scp => {
            let message = || {
                "This is scp-style syntax for SSH, not a URL: what follows the colon is a path, not a port.".to_owned()
            };
            findings.add(Code::SCP_STYLE, whole, None, message);
        }
        Form::WindowsPath => {
            let link = file_link(typed);
            let fix = Fix::guess("Make it a file: link", [Splice::new(whole, &link)]);
            findings.add(Code::WINDOWS_PATH, whole, Some(fix), || {
                format!("This is a Windows path, not a link. As a link it is {}.", quote(&link))
            });
        }
        _ => {}
    }
}

/// Reports a `base` that the link needs and cannot be resolved against. True if it is one.
pub(crate) fn check_base(text: &str, parts: &Parts, base: &str, findings: &mut Collector) -> bool {
    let uses_base = matches!(parts.form, Form::Relative | Form::Query) || parts.whole.of(text).starts_with("//");
    let is_invalid = uses_base && standard::parse("x", Some(base)).is_err();
    if is_invalid {
        findings.add(Code::INVALID_BASE, parts.whole, None, || {
            format!("The base {} is not a whole link such as https://example.com/.", quote(base))
        });
    }
    is_invalid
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
    if check_domain_login(text, parts, findings) {
        return;
    }
    for at in memchr::memchr_iter(b'\\', &text.as_bytes()[..parts.path.end]) {
        let place = Span::sized(at, 1);
        findings.add(Code::BACKSLASH, place, Some(Fix::guess("Write it as /", [Splice::new(place, "/")])), || {
            let authority = parts.authority.unwrap_or_default();
            let to_slash = &text[authority.end..crate::text::until(&text[..parts.path.end], authority.end, b"/")];
            match to_slash.rsplit_once('@') {
                Some((_, other)) => {
                    let host = quote(parts.host.unwrap_or_default().of(text));
                    format!(
                        "Programs read this backslash differently: browsers go to {host}, and many libraries to {}.",
                        quote(other)
                    )
                }
                None => "Browsers read this backslash as /, but many libraries do not.".to_owned(),
            }
        });
    }
}

/// Reports a Windows login, as in `http://CORP\pat:secret@proxy:8080`. True if there is one.
fn check_domain_login(text: &str, parts: &Parts, findings: &mut Collector) -> bool {
    let Some(rest) = text[parts.path.start..parts.whole.end].strip_prefix('\\') else { return false };
    let Some((login, host)) = rest.split('/').next().and_then(|authority| authority.rsplit_once('@')) else {
        return false;
    };
    let domain = parts.authority.unwrap_or_default().of(text);
    let user = login.split(':').next().unwrap_or_default();
    // `bank.example\@other.example` is a disguise, and no login.
    let is_user = user.starts_with(char::is_alphanumeric) && !user.contains(['?', '#']);
    if !is_user || domain.contains([':', '@']) || (domain.contains('.') && user == login) {
        return false;
    }
    let place = Span::sized(parts.path.start, 1);
    let mut splices = Vec::new();
    for (at, mark) in text[place.start..place.end + login.len()].match_indices(['\\', '#', '?', '@']) {
        splices.push(Splice::new(place.shifted(at), sets::escape(mark, sets::USERINFO)));
    }
    findings.add(Code::BACKSLASH, place, Some(Fix::guess("Encode the login", splices)), || {
        let (domain, host) = (quote(domain), quote(host));
        format!("The backslash in this user name ends the host for browsers, which go to {domain} and not to {host}.")
    });
    true
}

fn check_hash(text: &str, parts: &Parts, findings: &mut Collector) {
    let Some(fragment) = parts.fragment else { return };
    if parts.has_scheme(text, &["tel"]) {
        return report_hash(text, fragment, "number", findings);
    }
    let is_data = parts.has_scheme(text, &["data"]) && !parts.path.of(text).contains(";base64,");
    let has_extension = |name: &str| {
        name.rsplit_once('.')
            .is_some_and(|(_, end)| (1..=4).contains(&end.len()) && end.starts_with(char::is_alphabetic))
    };
    let last = parts.path.of(text).rsplit('/').next().unwrap_or_default();
    let after = fragment.of(text);
    let is_file =
        parts.has_scheme(text, &["file"]) && !has_extension(last) && (has_extension(after) || after.contains('/'));
    // As in `color=#fff&size=2` and `q=C#&page=2`.
    let is_colour =
        |value: &str| matches!(value.len(), 3 | 6 | 8) && value.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_value = parts.query.is_some_and(|query| match after.split_once('&') {
        Some((rest, pairs)) => {
            !rest.contains(['=', '/', '?', ':']) && pairs.contains('=') && query.of(text).contains('=')
        }
        None => query.of(text).ends_with('=') && is_colour(after),
    });
    if is_data {
        report_hash(text, fragment, "data", findings);
    } else if is_file {
        report_hash(text, fragment, "file's name", findings);
    } else if is_value {
        report_hash(text, fragment, "query", findings);
    } else if parts.query.is_some() && parts.has_scheme(text, &["mailto", "sms"]) {
        report_hash(text, fragment, "message", findings);
    }
}

/// For a `#` that cuts `what` short.
fn report_hash(text: &str, fragment: Span, what: &str, findings: &mut Collector) {
    let place = Span::sized(fragment.start - 1, 1);
    let hashes = text[place.start..fragment.end].match_indices('#');
    let splices = hashes.map(|(at, _)| Splice::new(place.shifted(at), "%23"));
    findings.add(Code::HASH_CUTS, place, Some(Fix::guess("Write it as %23", splices)), || match fragment.of(text) {
        "" => format!("The # starts a fragment, so it is not part of the {what}."),
        after => format!("The # ends the {what} early: {} is only a fragment.", quote(after)),
    });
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
        findings.add(
            Code::DOUBLED_SCHEME,
            place,
            Some(Fix::certain("Keep one scheme", [Splice::remove(place)])),
            || format!("The link has two schemes, so a browser looks for a host named {}.", quote(host.of(text))),
        );
    }
}
