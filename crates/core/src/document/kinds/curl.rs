//! What a curl command sends.

use super::shell::{self, Word};
use crate::Span;
use crate::document::message::{Head, Message, Parts, Role, Trap};
use crate::link::{self, Form};
use crate::percent::{Table, sets};
use crate::report::Section;
use crate::view::{Spelling, View, escapes};

/// Each short option that is looked at, with its long name.
const SHORT_NAMES: [(char, &str); 14] = [
    ('A', "user-agent"),
    ('b', "cookie"),
    ('d', "data"),
    ('e', "referer"),
    ('F', "form"),
    ('G', "get"),
    ('g', "globoff"),
    ('H', "header"),
    ('I', "head"),
    ('T', "upload-file"),
    ('u', "user"),
    ('U', "proxy-user"),
    ('x', "proxy"),
    ('X', "request"),
];
const SHORT_WITH_VALUE: &str = "AbcCdDeEFHKmoPQrtTuUwxXyYz";
/// A long option that is not known is taken for a switch. Its value then counts as an address only if it is a link.
const LONG_WITH_VALUE: &str = "aws-sigv4 cacert capath cert cert-type ciphers config connect-timeout connect-to \
    continue-at cookie cookie-jar data data-ascii data-binary data-raw data-urlencode dns-servers doh-url dump-header \
    etag-compare etag-save form form-string header interface json key key-type limit-rate max-filesize max-redirs \
    max-time netrc-file noproxy oauth2-bearer output output-dir pass preproxy proto proxy proxy-header proxy-user \
    range referer request request-target resolve retry retry-delay retry-max-time socks4 socks5 socks5-hostname \
    stderr time-cond trace trace-ascii unix-socket upload-file url url-query user user-agent variable write-out";

pub fn starts(line: &[u8]) -> bool {
    let rest = line.strip_prefix(b"curl.exe ").or_else(|| line.strip_prefix(b"curl ")).unwrap_or_default();
    let first = rest.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    // Prose about curl goes on with a word.
    !first.is_empty() && (first == b"localhost" || !first.iter().all(u8::is_ascii_alphabetic)) && first != b"="
}

/// An option with its value, or an address under the name `url`.
struct Argument<'a> {
    name: &'a str,
    value: View<'a>,
    has_bare_ampersand: bool,
}

struct Curl<'a> {
    arguments: Vec<Argument<'a>>,
}

/// Shows `visit` the command at `range`.
pub fn read(outer: &View, range: Span, visit: &mut dyn FnMut(&dyn Message)) {
    shell::read_command(outer, range, &mut |words| visit(&Curl::new(&words[1..])));
}

fn rest<'a>(view: &'a View<'a>, from: usize) -> View<'a> {
    view.part(Span::new(from, view.text().len()), Spelling::Verbatim)
}

fn is_address(word: &str) -> bool {
    word.starts_with('$')
        || link::split(word).is_some_and(|parts| matches!(parts.form, Form::Absolute | Form::AssumedScheme))
}

impl<'a> Curl<'a> {
    fn new(words: &'a [(View<'a>, Word)]) -> Self {
        let (mut arguments, mut words) = (Vec::new(), words.iter());
        while let Some(word @ (view, _)) = words.next() {
            let text = view.text();
            let mut add = |name, (view, word): &'a (View<'a>, Word), from| {
                arguments.push(Argument { name, value: rest(view, from), has_bare_ampersand: word.has_bare_ampersand });
            };
            // The option's name, and where its value starts if that is in the same word.
            let mut option = None;
            if let Some(long) = text.strip_prefix("--") {
                match long.split_once('=') {
                    Some((name, value)) => option = Some((name, Some(text.len() - value.len()))),
                    None if LONG_WITH_VALUE.split(' ').any(|name| name == long) => option = Some((long, None)),
                    None => add(long, word, text.len()),
                }
            } else if text.starts_with('-') {
                for (at, letter) in text.char_indices().skip(1) {
                    let name = SHORT_NAMES.iter().find(|(short, _)| *short == letter).map_or("", |(_, name)| name);
                    if SHORT_WITH_VALUE.contains(letter) {
                        option = Some((name, Some(at + 1).filter(|&from| from < text.len())));
                        break;
                    }
                    add(name, word, text.len());
                }
            } else {
                add(if is_address(text) { "url" } else { "" }, word, 0);
            }
            match option {
                Some((name, Some(from))) => add(name, word, from),
                Some((name, None)) => words.next().into_iter().for_each(|next| add(name, next, 0)),
                None => {}
            }
        }
        Self { arguments }
    }

    fn last(&self, names: &[&str]) -> Option<&str> {
        self.arguments.iter().rfind(|argument| names.contains(&argument.name)).map(|argument| argument.value.text())
    }

    fn method(&self) -> &str {
        let has_body = self.arguments.iter().any(|argument| {
            argument.name.starts_with("data") || matches!(argument.name, "json" | "form" | "form-string")
        });
        let has = |name| self.last(&[name]).is_some();
        match self.last(&["request"]) {
            Some(method) => method,
            None if has("head") => "HEAD",
            None if has("upload-file") => "PUT",
            None if has_body && !has("get") => "POST",
            None => "GET",
        }
    }

    fn added_query(&self) -> String {
        let (has_get, table) = (self.last(&["get"]).is_some(), Table::new(sets::NOT_UNRESERVED).with_space_as_plus());
        let sent = |argument: &Argument| {
            let text = argument.value.text();
            match argument.name {
                "data-urlencode" if !has_get => None,
                "data-urlencode" | "url-query" => Some(match text.split_once('=') {
                    Some(("", value)) => table.escape(value),
                    Some((name, value)) => format!("{name}={}", table.escape(value)),
                    None => table.escape(text),
                }),
                name => (has_get && name.starts_with("data")).then(|| text.to_owned()),
            }
        };
        self.arguments.iter().filter_map(sent).collect::<Vec<_>>().join("&")
    }
}

/// Whether curl would take a bracket of the address for a pattern. An IPv6 address, `[]` and a variable are none.
fn has_pattern(address: &str) -> bool {
    let after_host = link::split(address).map_or(address, |parts| &address[parts.path.start..]);
    after_host
        .match_indices(['[', '{'])
        .any(|(at, _)| !after_host[..at].ends_with(['\\', '$']) && !after_host[at..].starts_with("[]"))
}

impl Message for Curl<'_> {
    fn head(&self) -> Head {
        let mut traps = Vec::new();
        let addresses = self.arguments.iter().filter(|argument| argument.name == "url");
        if self.last(&["globoff"]).is_none() && addresses.map(|address| address.value.text()).any(has_pattern) {
            traps.push(Trap::Glob);
        }
        if self.arguments.iter().any(|argument| argument.has_bare_ampersand) {
            traps.push(Trap::UnquotedAmpersand);
        }
        Head { method: self.method().to_owned(), added_query: self.added_query(), traps, ..Head::default() }
    }

    fn parts(&self, visit: &mut Parts) {
        let (is_query, has_patterns) = (self.last(&["get"]).is_some(), self.last(&["globoff"]).is_none());
        for Argument { name, value, .. } in &self.arguments {
            let text = value.text();
            let mut named = |role, mark: char| match text.split_once(mark) {
                Some((name, after)) => visit(
                    role,
                    name,
                    &rest(value, text.len() - if mark == ':' { after.trim_start() } else { after }.len()),
                ),
                None => visit(role, "", value),
            };
            match *name {
                "url" if has_patterns => {
                    visit(
                        Role::Address,
                        "",
                        &value.unescaped(Span::whole(text), escapes::GLOB, Spelling::Avoiding("[]{}")),
                    );
                }
                "url" => visit(Role::Address, "", value),
                "header" => named(Role::Header, ':'),
                "proxy-header" => named(Role::Other, ':'),
                "data-urlencode" if !is_query => named(Role::Plain(Section::Form), '='),
                "data-urlencode" | "url-query" => named(Role::Plain(Section::Query), '='),
                "form" | "form-string" => named(Role::Plain(Section::Form), '='),
                "data" | "data-ascii" | "data-binary" | "data-raw" | "json" => {
                    visit(Role::Body { is_query }, "", value)
                }
                // Without a `=` it names a file.
                "cookie" if text.contains('=') => visit(Role::Header, "Cookie", value),
                "cookie" => visit(Role::Other, "", value),
                "referer" => visit(Role::Header, "Referer", value),
                "user-agent" => visit(Role::Header, "User-Agent", value),
                "oauth2-bearer" => visit(Role::Header, "Authorization", value),
                "user" | "proxy-user" => visit(Role::Login, name, value),
                name => visit(Role::Other, name, value),
            }
        }
    }
}
