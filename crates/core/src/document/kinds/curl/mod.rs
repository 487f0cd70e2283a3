//! What a curl command sends.

mod options;

use options::Argument;

use super::shell;
use crate::Span;
use crate::document::message::{Head, Message, Role, Trap, VisitStretch};
use crate::link::curl_patterns;
use crate::percent::{EscapeTable, sets};
use crate::report::Section;
use crate::text::until;
use crate::view::{Spelling, View, escapes};

const DATA: &[&str] = &["data", "data-ascii", "data-binary", "data-raw", "data-urlencode", "json"];
/// Options that set a header, unless `-H` or a later one of them sets it too.
const HEADER_OPTIONS: [(&str, &str); 2] = [("user-agent", "User-Agent"), ("referer", "Referer")];
/// What may follow the value of `-F`.
const FORM_SETTINGS: [&str; 4] = [";type=", ";filename=", ";headers=", ";encoder="];

/// Whether `line` starts a curl command.
pub fn starts(line: &[u8]) -> bool {
    let rest = line.strip_prefix(b"curl.exe ").or_else(|| line.strip_prefix(b"curl ")).unwrap_or_default();
    let first = rest.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    // Prose about curl goes on with a word.
    !first.is_empty() && (first == b"localhost" || !first.iter().all(u8::is_ascii_alphabetic)) && first != b"="
}

/// Shows `visit` each request of the command at `range`.
pub fn read(outer: &View, range: Span, visit: &mut dyn FnMut(&dyn Message)) {
    shell::read_command(outer, range, &mut |words| {
        for arguments in options::arguments(&words[1..]).split(|argument| argument.name == "next") {
            visit(&Curl { arguments });
        }
    });
}

struct Curl<'a> {
    arguments: &'a [Argument<'a>],
}

impl Curl<'_> {
    fn last(&self, name: &str) -> Option<&Argument<'_>> {
        self.arguments.iter().rfind(|argument| argument.name == name)
    }

    fn has(&self, name: &str) -> bool {
        self.last(name).is_some()
    }

    fn method(&self) -> &str {
        let has_body = DATA.iter().chain(&["form", "form-string"]).any(|name| self.has(name));
        match self.last("request") {
            Some(method) => method.text(),
            None if self.has("head") => "HEAD",
            None if self.has("upload-file") => "PUT",
            None if has_body && !self.has("get") => "POST",
            None => "GET",
        }
    }

    fn default_headers(&self) -> Vec<(&'static str, &'static str)> {
        let mut headers = if self.has("json") {
            vec![("content-type", "application/json"), ("accept", "application/json")]
        } else if self.has("form") || self.has("form-string") {
            vec![("content-type", "multipart/form-data")]
        } else if DATA.iter().any(|name| self.has(name)) && !self.has("get") {
            vec![("content-type", "application/x-www-form-urlencoded")]
        } else {
            Vec::new()
        };
        headers.retain(|(header, _)| !self.arguments.iter().any(|argument| sets_header(argument, header)));
        headers
    }

    /// The pairs that `--url-query`, or `--get` with data, add to the address.
    fn added_query(&self) -> String {
        let has_get = self.has("get");
        self.arguments.iter().filter(|argument| is_added(argument, has_get)).map(as_pair).collect::<Vec<_>>().join("&")
    }

    fn has_space(&self) -> bool {
        let has_get = self.has("get");
        let is_in_address = |argument: &Argument| {
            argument.name == "url" || (is_added(argument, has_get) && already_encoded(argument).is_some())
        };
        self.arguments.iter().any(|argument| is_in_address(argument) && sends_space(argument))
    }

    fn has_pattern(&self) -> bool {
        let is_pattern = |address: &Argument| curl_patterns(address.text(), address.word.has_variable).next().is_some();
        !self.has("globoff") && self.arguments.iter().any(|argument| argument.name == "url" && is_pattern(argument))
    }

    /// The argument whose value curl sends as this header.
    fn sender_of(&self, (option, header): (&str, &str)) -> Option<&Argument<'_>> {
        let is_overruled = self.arguments.iter().any(|argument| sets_header(argument, header));
        if is_overruled { None } else { self.last(option) }
    }
}

fn is_added(argument: &Argument, has_get: bool) -> bool {
    argument.name == "url-query" || (has_get && DATA.contains(&argument.name))
}

/// A space in `$(date +%s)` is the shell's, and one in `{{ host }}` a template's.
fn sends_space(argument: &Argument) -> bool {
    let text = argument.text();
    let has_command = argument.word.has_variable && text.contains(['(', '`']);
    text.contains([' ', '\t']) && !has_command && !text.contains("{{")
}

/// Whether `argument` is a `-H` for this header.
fn sets_header(argument: &Argument, header: &str) -> bool {
    let text = argument.text();
    argument.name == "header" && text[..until(text, 0, b":;")].eq_ignore_ascii_case(header)
}

/// An option's value as it stands in a query.
fn as_pair(argument: &Argument) -> String {
    let (text, table) = (argument.text(), EscapeTable::new(sets::NOT_UNRESERVED).with_space_as_plus());
    if let Some(encoded) = already_encoded(argument) {
        return encoded.of(text).to_owned();
    }
    match text.split_once('=') {
        Some(("", value)) => table.escape(value),
        Some((name, value)) => format!("{name}={}", table.escape(value)),
        None => table.escape(text),
    }
}

/// The part of an option's value that is sent as it stands, unless curl encodes it.
fn already_encoded(argument: &Argument) -> Option<Span> {
    let text = argument.text();
    match argument.name {
        "url-query" if text.starts_with('+') => Some(Span::new(1, text.len())),
        "url-query" | "data-urlencode" => None,
        _ => Some(Span::whole(text)),
    }
}

impl Message for Curl<'_> {
    fn head(&self) -> Head {
        let mut traps = Vec::new();
        if self.has_pattern() {
            traps.push(Trap::Glob);
        }
        if self.has_space() {
            traps.push(Trap::Space);
        }
        if self.arguments.iter().any(|argument| argument.word.has_bare_ampersand) {
            traps.push(Trap::UnquotedAmpersand);
        }
        let (method, added_query) = (self.method().to_owned(), self.added_query());
        Head {
            method,
            added_query,
            traps,
            assumes_http: true,
            default_headers: self.default_headers(),
            ..Head::default()
        }
    }

    fn stretches(&self, visit: &mut VisitStretch) {
        let (is_query, has_patterns) = (self.has("get"), !self.has("globoff"));
        let senders = HEADER_OPTIONS.map(|option| (self.sender_of(option), option.1));
        for argument in self.arguments {
            let sent_as =
                senders.iter().find(|(sender, _)| sender.is_some_and(|sender| std::ptr::eq(sender, argument)));
            let (value, whole) = (&argument.value, Span::whole(argument.text()));
            if let Some((_, header)) = sent_as {
                // With this ending, `-e` also follows redirects.
                let range = Span::whole(argument.text().trim_end_matches(";auto"));
                visit(Role::Header, header, &value.part(range, Spelling::Verbatim));
            } else if argument.name == "url" && has_patterns {
                visit(Role::Address, "", &value.unescaped(whole, escapes::GLOB, Spelling::Avoiding("[]{}")));
            } else {
                let (role, name, range) = stretch_of(argument, is_query);
                visit(role, name, &value.part(range, Spelling::Verbatim));
            }
        }
    }
}

/// What an argument is, its name, and the range of its value.
type Stretch<'a> = (Role, &'a str, Span);

fn stretch_of<'a>(argument: &'a Argument, is_query: bool) -> Stretch<'a> {
    let (name, text) = (argument.name, argument.text());
    let whole = Span::whole(text);
    if name == "url-query" || DATA.contains(&name) {
        let is_query = is_query || name == "url-query";
        return match already_encoded(argument) {
            Some(range) => (Role::Body { is_query }, "", range),
            None => pair(text, if is_query { Section::Query } else { Section::Form }),
        };
    }
    match name {
        "url" => (Role::Address, "", whole),
        "header" => header(text, Role::Header),
        "proxy-header" => header(text, Role::Other),
        "form" => form_field(text),
        "form-string" => pair(text, Section::Form),
        // Without a `=` it names a file.
        "cookie" if text.contains('=') => (Role::Header, "Cookie", whole),
        "cookie" => (Role::Other, "", whole),
        "oauth2-bearer" => (Role::Header, "Authorization", whole),
        "user" | "proxy-user" => (Role::Login, name, whole),
        // `file:password`, unless the colon is a Windows drive's.
        "cert" | "proxy-cert" if text.contains(':') && !text.contains(":\\") => (Role::Login, name, whole),
        "proxy"
            if !text.contains("://")
                && let Some(at) = text.rfind('@') =>
        {
            (Role::Login, name, Span::new(0, at))
        }
        _ => (Role::Other, name, whole),
    }
}

fn pair(text: &str, section: Section) -> Stretch<'_> {
    let (name, value) = text.split_once('=').unwrap_or(("", text));
    (Role::Plain(section), name, Span::within(text, value))
}

/// `Name:` takes a header away, and `Name;` sends it empty.
fn header(text: &str, role: Role) -> Stretch<'_> {
    let end = Span::sized(text.len(), 0);
    match text.split_once(':') {
        Some((name, value)) if value.trim_ascii().is_empty() => (Role::Other, name, end),
        Some((name, value)) => (role, name, Span::within(text, value.trim_ascii())),
        None => text.strip_suffix(';').map_or((Role::Other, "", Span::whole(text)), |name| (role, name, end)),
    }
}

/// The value of `-F` may stand in quotes of its own, as Postman writes it. A file's name is shown with its `@`.
fn form_field(text: &str) -> Stretch<'_> {
    let (role, name, mut value) = pair(text, Section::Form);
    let settings = FORM_SETTINGS.iter().filter_map(|setting| value.of(text).find(setting)).min();
    value.end = settings.map_or(value.end, |len| value.start + len);
    if let [b'"', .., b'"'] = value.of(text).as_bytes() {
        value = Span::new(value.start + 1, value.end - 1);
    }
    (role, name, value)
}
