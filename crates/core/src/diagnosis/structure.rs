//! Trouble with a link's shape: its form, and delimiters that do not do what their writer thought.

use crate::finding::{Code, Collector, Fix, kinds};
use crate::link::{Form, Parts, standard};
use crate::percent::sets;
use crate::text::{after_last, is_one_of, quote, until};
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

/// The checks of a link's shape that hold at any depth.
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
        let fix = Fix::guess("Write it as /", [Splice::new(place, "/")]);
        findings.add(Code::BACKSLASH, place, Some(fix), || backslash_message(text, parts));
    }
}

/// A library that does not end the host at a backslash finds another host after an `@`.
fn backslash_message(text: &str, parts: &Parts) -> String {
    let authority = parts.authority.unwrap_or_default();
    let to_slash = &text[authority.end..until(&text[..parts.path.end], authority.end, b"/")];
    let Some((_, other)) = to_slash.rsplit_once('@') else {
        return "Browsers read this backslash as /, but many libraries do not.".to_owned();
    };
    let (host, other) = (quote(parts.host.unwrap_or_default().of(text)), quote(other));
    format!("Programs read this backslash differently: browsers go to {host}, and many libraries to {other}.")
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
    let (path, after) = (parts.path.of(text), fragment.of(text));
    let what = if parts.has_scheme(text, &["tel"]) {
        "number"
    } else if parts.has_scheme(text, &["data"]) && !path.contains(";base64,") {
        "data"
    } else if parts.has_scheme(text, &["file"]) && continues_file_name(path, after) {
        "file's name"
    } else if parts.query.is_some_and(|query| continues_query(query.of(text), after)) {
        "query"
    } else if parts.query.is_some() && parts.has_scheme(text, &["mailto", "sms"]) {
        "message"
    } else {
        return;
    };
    report_hash(text, fragment, what, findings);
}

/// As in `/notes/C#/intro.txt`.
fn continues_file_name(path: &str, fragment: &str) -> bool {
    !has_extension(after_last(path, b'/')) && (has_extension(fragment) || fragment.contains('/'))
}

fn has_extension(name: &str) -> bool {
    const LONGEST: usize = 4;
    name.rsplit_once('.').is_some_and(|(_, end)| end.len() <= LONGEST && end.starts_with(char::is_alphabetic))
}

/// As in `q=C#&page=2` and `color=#fff`.
fn continues_query(query: &str, fragment: &str) -> bool {
    match fragment.split_once('&') {
        Some((rest, pairs)) => !rest.contains(['=', '/', '?', ':']) && pairs.contains('=') && query.contains('='),
        None => query.ends_with('=') && is_colour(fragment),
    }
}

/// CSS's `rgb`, `rrggbb` or `rrggbbaa`.
fn is_colour(digits: &str) -> bool {
    matches!(digits.len(), 3 | 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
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
    let (Some(_), None, Some(host)) = (parts.scheme, parts.user, parts.host) else { return };
    if is_one_of(host.of(text), &["http", "https"]) && text[host.end..].starts_with("://") {
        let place = Span::new(parts.whole.start, host.start);
        findings.add(
            Code::DOUBLED_SCHEME,
            place,
            Some(Fix::certain("Keep one scheme", [Splice::remove(place)])),
            || format!("The link has two schemes, so a browser looks for a host named {}.", quote(host.of(text))),
        );
    }
}
