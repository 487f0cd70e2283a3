//! Where a link ends that starts a line or a string, and so may hold spaces or commas.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::doubt::{Doubt, Extent};
use super::running::{self, Finder};
use crate::Span;
use crate::diagnosis::paste::{self, trailing_punctuation};
use crate::link::{self, Form, Parts};
use crate::percent::form::leading_name;
use crate::text::{after_last, has_any, until};

/// Before a `?`, these tell a regular expression or a line of code from a path.
const MARKS_OF_CODE: [char; 11] = ['(', ')', '[', '{', '"', '\'', '=', '<', '^', '|', '\\'];

/// The kind of field that a link stands at the start of. It decides what the words after the link may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lead {
    Line(ListRules),
    Cell {
        is_asked: bool,
    },
    /// A cell that is known to be all link, though it has no scheme.
    SchemelessCell,
    String,
    /// An attribute such as `href`, which is all link if it is one.
    Address,
}

/// How the lines of a list are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListRules {
    /// The user said that each line is a link.
    pub is_asked: bool,
    /// There is no other line. It only names the kind.
    pub is_lone: bool,
    pub has_base: bool,
    /// The lines may be rows with this between their columns.
    pub delimiter: Option<u8>,
}

/// Which words after a link may be a part of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum InDoubt {
    /// All of them, as on a list's line.
    AnyWords,
    /// Only those that can be the rest of its last value, or of its path.
    RestOfValue,
}

impl Lead {
    /// What finds the further links of the field.
    pub(super) fn finder(self) -> Finder {
        if matches!(self, Self::Line(_)) { Finder::PROSE } else { Finder::VALUE }
    }
}

/// The link that `text` starts with, if it does.
pub(super) fn of_leading_link(text: &str, lead: Lead) -> Option<Extent> {
    // Nearly every link of a list ends here.
    if link::is_whole_link(text) && has_more_than_scheme(text) && !has_border(text) {
        return Some(Extent::sure(Span::whole(text)));
    }
    match lead {
        Lead::Line(rules) => of_line(text, rules),
        _ => of_value(text, lead),
    }
}

/// Whether `text` holds anything at which a link may end.
fn has_border(text: &str) -> bool {
    has_any(text, b" \t\r\n\x0c,;|<")
}

fn of_value(text: &str, lead: Lead) -> Option<Extent> {
    let trimmed = Span::within(text, text.trim_ascii());
    if lead == Lead::SchemelessCell {
        return Some(Extent::sure(trimmed));
    }
    let word = first_word(text, trimmed);
    let is_address = lead == Lead::Address && names_host(word.of(text));
    if !is_address && !is_link_in_value(word.of(text)) {
        return None;
    }
    if lead == Lead::Address || is_all_content(text) {
        return Some(Extent::sure(trimmed));
    }
    let line_end = until(&text[..trimmed.end], trimmed.start, b"\r\n");
    Some(match lead {
        Lead::Cell { is_asked: true } => Extent::sure(Span::new(trimmed.start, line_end)),
        Lead::Cell { is_asked: false } => with_words(text, word, line_end, Doubt::IN_CELL, InDoubt::RestOfValue),
        _ => with_words(text, word, line_end, Doubt::IN_STRING, InDoubt::RestOfValue),
    })
}

/// Whether a browser finds a host in this address. It takes any slashes after a web scheme, or none, and `\` for `/`.
pub(super) fn names_host(address: &str) -> bool {
    let parts = Parts::of_reference(address);
    let lacks_only_scheme = address.starts_with("//") && address.contains('.');
    lacks_only_scheme || (parts.special && parts.host.is_some_and(|host| host.of(address).contains('.')))
}

fn of_line(text: &str, rules: ListRules) -> Option<Extent> {
    if !is_link_line(text, rules) {
        return None;
    }
    if rules.is_asked || is_all_content(text) {
        return Some(Extent::sure(Span::whole(text)));
    }
    let trimmed = Span::within(text, text.trim_ascii());
    let word = first_word(text, trimmed);
    let mut extent = with_words(text, word, trimmed.end, Doubt::IN_LINE, InDoubt::AnyWords);
    if let Some(delimiter) = rules.delimiter
        && let Some(column) = first_column_end(word.of(text), delimiter)
    {
        extent = Extent::doubtful(extent.range, trimmed.start + column, Doubt::COLUMNS);
    }
    // White space around a line's one link is that link's, and is reported.
    if extent.range == trimmed {
        extent.range = Span::whole(text);
    }
    Some(extent)
}

/// Whether `text` is a link whose spaces and commas are its own beyond doubt.
fn is_all_content(text: &str) -> bool {
    let is_content = |parts: Parts| {
        parts.is_verbatim() || parts.form == Form::Query || parts.has_scheme(text, &["data", "javascript"])
    };
    has_border(text) && link::split(text).is_some_and(is_content)
}

/// The first word `within` the text. It ends at white space, at an end tag, or where another link starts.
pub(super) fn first_word(text: &str, within: Span) -> Span {
    let typed = within.of(text);
    let mut at = 0;
    loop {
        at = until(typed, at, b" \t\r\n<,;|{");
        let Some(&mark) = typed.as_bytes().get(at) else { return within };
        let is_end_tag = mark == b'<' && typed[at + 1..].starts_with('/');
        if let Some(line_break) = running::soft_break_len(typed, at) {
            at += line_break;
        } else if let Some(placeholder) = link::template::placeholder_len(&typed[at..]) {
            at += placeholder;
        } else if mark.is_ascii_whitespace() || is_end_tag || (mark != b'{' && running::starts_other_link(typed, at)) {
            return Span::sized(within.start, at);
        } else {
            at += 1;
        }
    }
}

/// Whether a line is a link as a list may hold it, and not a line of code or settings that looks like one.
pub(super) fn is_link_line(line: &str, rules: ListRules) -> bool {
    let typed = line.trim_ascii();
    let word = &typed[..until(typed, 0, b" \t\r\n\x0c")];
    if link::is_whole_link(word) {
        return has_more_than_scheme(word) || word == typed;
    }
    if running::is_wholly_encoded(word) {
        return false;
    }
    let Some(parts) = link::split(typed) else {
        return (rules.has_base && word == typed && !word.is_empty()) || paste::hides_whole_link(word);
    };
    rules.is_asked || is_meant_as_link(typed, &parts)
}

/// Whether a line that splits as a link was meant as one. Comments and statements split too.
fn is_meant_as_link(line: &str, parts: &Parts) -> bool {
    match parts.form {
        Form::Absolute if link::template::scheme_len(line).is_some() => true,
        Form::Absolute => parts.special || parts.properties || looks_like_app_link(line),
        Form::AssumedScheme => !line.starts_with("//") || parts.host.is_some_and(|host| host.of(line).contains('.')),
        Form::Relative => !line.starts_with('#') || line.contains('?'),
        Form::Query => parts.properties || looks_like_form(line),
        Form::Scp | Form::WindowsPath => true,
    }
}

fn has_more_than_scheme(link: &str) -> bool {
    !link.ends_with("://")
}

/// `spotify:track:7`, but not `std::fs`, `Note:this` or `color:red;`.
fn looks_like_app_link(text: &str) -> bool {
    let (scheme, rest) = text.split_once(':').unwrap_or_default();
    let is_one_case = !scheme.contains(char::is_uppercase) || !scheme.contains(char::is_lowercase);
    let is_statement = rest.starts_with(':') || rest.contains(['(', '{', '"', '\'']) || rest.ends_with(',');
    is_one_case && !is_statement && (!rest.ends_with(';') || rest.ends_with(";;")) && !link::is_whole_link(rest)
}

/// Whether `name=value` is a form's body. `X=1 make 2>&1`, `DATABASE_URL=postgres://…` and a call's `timeout=5,` are
/// not.
fn looks_like_form(text: &str) -> bool {
    let (name, value) = text.split_once('=').unwrap_or_default();
    let unquoted = value.trim_start_matches(['"', '\'']);
    let is_quoted = unquoted.len() < value.len();
    let is_setting = is_quoted || !name.contains(char::is_lowercase) || name.contains('.') || !value.contains('&');
    if is_setting && running::starts_with_link(unquoted) {
        return false;
    }
    let is_statement = is_quoted || name.starts_with('$') || value.ends_with([',', ';']) || value.ends_with("()");
    if is_statement && !text.starts_with('?') && !text.contains('&') {
        return false;
    }
    let is_pair = |pair: &str| leading_name(pair.as_bytes()).is_some();
    !text.contains(' ') || text.trim_start_matches('?').split('&').all(is_pair)
}

/// Whether the first word of a cell, a string or an attribute is a link. A path is one only with a query.
pub(super) fn is_link_in_value(word: &str) -> bool {
    if link::is_whole_link(word) {
        return has_more_than_scheme(word);
    }
    let Some((path, query)) = word.split_once('?') else { return false };
    if path.contains("[.]") {
        return paste::hides_whole_link(word);
    }
    // An advertisement's template starts with `{lpurl}`.
    let path = &path[link::template::placeholder_len(path).unwrap_or(0)..];
    let is_path = !path.contains(MARKS_OF_CODE) && (path.is_empty() || path.contains(['/', '.']));
    let is_reference = |parts: Parts| matches!(parts.form, Form::Relative | Form::AssumedScheme | Form::Query);
    is_path
        && (path.starts_with('/') || query.contains('='))
        && !query.is_empty()
        && link::split(word).is_some_and(is_reference)
}

/// Where the first column would end if `row` had `delimiter` between its columns. A delimiter that has a `name=`
/// somewhere after it is inside the query, and ends none.
pub(super) fn first_column_end(row: &str, delimiter: u8) -> Option<usize> {
    let bytes = row.as_bytes();
    let is_before_pair = |at: usize| leading_name(&bytes[at + 1..]).is_some();
    let last_pair = memchr::memrchr2_iter(b'?', b'&', bytes).find(|&at| is_before_pair(at)).unwrap_or(0);
    let end = last_pair + memchr::memchr(delimiter, &bytes[last_pair..])?;
    if is_before_pair(end) { None } else { Some(end) }
}

/// The link that starts with `word`, with the words up to `limit` that are or may be part of it.
pub(super) fn with_words(text: &str, word: Span, limit: usize, doubt: Doubt, in_doubt: InDoubt) -> Extent {
    let text = &text[..limit.max(word.end)];
    let words = Span::new(word.end, before_next_link(text, word.end));
    if words.is_empty() {
        return Extent::sure(word);
    }
    let (mut sure_end, has_query) = end_of_sure_words(text, word, words);
    let (link, rest) = (&text[word.start..sure_end], &text[sure_end..words.end]);
    if !rest.is_empty() {
        sure_end -= trailing_punctuation(link);
    }
    let may_go_on = if has_query { !link.contains('#') } else { ends_like_path(rest) };
    let end = match in_doubt {
        InDoubt::AnyWords => words.end,
        InDoubt::RestOfValue if may_go_on => words.end - trailing_punctuation(&text[word.start..words.end]),
        InDoubt::RestOfValue => sure_end,
    };
    Extent::doubtful(Span::new(word.start, end.max(sure_end)), sure_end, doubt)
}

/// The end of the last of `words` that plainly goes on with the link at `first`, by adding a query, a pair or the host
/// after a password. Also whether the link has a query by then.
fn end_of_sure_words(text: &str, first: Span, words: Span) -> (usize, bool) {
    let mut sure_end = first.end;
    let mut has_query = first.of(text).contains('?');
    let stops_in_password = running::is_in_password(first.of(text));
    for word in words.split(text, b' ') {
        let typed = word.of(text);
        let Some(at) = typed.find(['&', '?', '@', '=']) else { continue };
        let goes_on = match typed.as_bytes()[at] {
            b'&' => has_query && at > 0 && typed[at..].contains('='),
            b'?' => !has_query && typed[at..].contains('='),
            b'@' => stops_in_password && sure_end == first.end,
            _ => false,
        };
        if goes_on {
            sure_end = word.end;
            has_query |= typed.contains('?');
        }
    }
    (sure_end, has_query)
}

/// Whether the last of `words` has a slash or a file's extension.
fn ends_like_path(words: &str) -> bool {
    let last = after_last(words, b' ');
    last.contains('/') || last.rsplit_once('.').is_some_and(|(_, ending)| is_extension(ending))
}

fn is_extension(text: &str) -> bool {
    const LENGTHS: RangeInclusive<usize> = 2..=4;
    LENGTHS.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// The end of the words that follow `from` after spaces, short of a tab or of the word that holds another link.
fn before_next_link(text: &str, from: usize) -> usize {
    if !text[from..].starts_with(' ') {
        return from;
    }
    let next_link = Finder::VALUE.next_start(text, from);
    let end = until(&text[..next_link.unwrap_or(text.len())], from, b"\t\r\n");
    let words = &text[from..end];
    let words = if Some(end) == next_link { &words[..words.rfind(' ').unwrap_or(0)] } else { words };
    from + words.trim_end_matches(' ').len()
}
