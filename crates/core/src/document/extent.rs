//! Where a link ends that starts a line or a string, and so may hold spaces or commas.

use serde::{Deserialize, Serialize};

use super::doubt::{Doubt, Extent};
use super::running::{self, Finder};
use crate::Span;
use crate::diagnosis::paste::{self, trailing_punctuation};
use crate::link::{self, Form, Parts};
use crate::percent::form::leading_name;
use crate::text::{has_any, until};

/// Before a `?`, these tell a regular expression or a line of code from a path.
const MARKS_OF_CODE: [char; 11] = ['(', ')', '[', '{', '"', '\'', '=', '<', '^', '|', '\\'];

/// What a link is the start of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lead {
    Line(ListRules),
    Cell {
        is_asked: bool,
    },
    String,
    /// An attribute such as `href`, which is all link if it is one.
    Address,
}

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

impl Lead {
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

fn without_white_space(text: &str) -> Span {
    Span::sized(text.len() - text.trim_ascii_start().len(), text.trim_ascii().len())
}

fn of_value(text: &str, lead: Lead) -> Option<Extent> {
    let trimmed = without_white_space(text);
    let word = first_word(text, trimmed);
    let lacks_only_scheme = lead == Lead::Address && word.of(text).starts_with("//") && word.of(text).contains('.');
    if !is_link_in_value(word.of(text)) && !lacks_only_scheme {
        return None;
    }
    if lead == Lead::Address || is_all_content(text) {
        return Some(Extent::sure(trimmed));
    }
    let line_end = until(&text[..trimmed.end], trimmed.start, b"\r\n");
    Some(match lead {
        Lead::Cell { is_asked: true } => Extent::sure(Span::new(trimmed.start, line_end)),
        Lead::Cell { is_asked: false } => with_words(text, word, line_end, Doubt::IN_CELL, false),
        _ => with_words(text, word, line_end, Doubt::IN_STRING, false),
    })
}

fn of_line(text: &str, rules: ListRules) -> Option<Extent> {
    if !is_link_line(text, rules) {
        return None;
    }
    if rules.is_asked || is_all_content(text) {
        return Some(Extent::sure(Span::whole(text)));
    }
    let trimmed = without_white_space(text);
    let word = first_word(text, trimmed);
    let mut extent = with_words(text, word, trimmed.end, Doubt::IN_LINE, true);
    if let Some(column) = rules.delimiter.and_then(|delimiter| first_column_end(word.of(text), delimiter)) {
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

/// Up to white space, a tag, or another link.
pub(super) fn first_word(text: &str, within: Span) -> Span {
    let typed = within.of(text);
    let mut at = 0;
    loop {
        at = until(typed, at, b" \t\r\n<,;|{");
        let Some(&mark) = typed.as_bytes().get(at) else { return within };
        let is_cut = mark == b'<' && typed[at + 1..].starts_with('/');
        if let Some(line_break) = running::soft_break_len(typed, at) {
            at += line_break;
        } else if let Some(placeholder) = link::template::placeholder_len(&typed[at..]) {
            at += placeholder;
        } else if mark.is_ascii_whitespace() || is_cut || (mark != b'{' && running::starts_other_link(typed, at)) {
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
    rules.is_asked
        || match parts.form {
            Form::Absolute if link::template::scheme_len(typed).is_some() => true,
            Form::Absolute => parts.special || parts.properties || looks_like_app_link(typed),
            Form::AssumedScheme => {
                !typed.starts_with("//") || parts.host.is_some_and(|host| host.of(typed).contains('.'))
            }
            Form::Relative => !typed.starts_with('#') || typed.contains('?'),
            Form::Query => parts.properties || is_form(typed),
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

/// Not `X=1 make 2>&1`, nor `DATABASE_URL=postgres://…`, nor `timeout=5,` among the arguments of a call.
fn is_form(text: &str) -> bool {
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
    let is_path = !path.contains(MARKS_OF_CODE) && (path.is_empty() || path.contains(['/', '.']));
    let is_reference = |parts: Parts| matches!(parts.form, Form::Relative | Form::AssumedScheme | Form::Query);
    is_path
        && (path.starts_with('/') || query.contains('='))
        && !query.is_empty()
        && link::split(word).is_some_and(is_reference)
}

/// Where the first column would end if `row` had `delimiter` between its columns. Before a `name=` it has none.
pub(super) fn first_column_end(row: &str, delimiter: u8) -> Option<usize> {
    let starts_pair = |&at: &usize| leading_name(&row.as_bytes()[at + 1..]).is_some();
    let last_pair = memchr::memrchr2_iter(b'?', b'&', row.as_bytes()).find(starts_pair).unwrap_or(0);
    let mut delimiters = memchr::memchr_iter(delimiter, &row.as_bytes()[last_pair..]).map(|len| last_pair + len);
    delimiters.next().filter(|at| !starts_pair(at))
}

/// The link that starts with `word`, with the words up to `limit` that are or may be part of it. Unless `is_line`,
/// words are in doubt only where they can be the rest of a value or of a path.
pub(super) fn with_words(text: &str, word: Span, limit: usize, doubt: Doubt, is_line: bool) -> Extent {
    let text = &text[..limit.max(word.end)];
    let words = Span::new(word.end, before_next_link(text, word.end));
    if words.is_empty() {
        return Extent::sure(word);
    }
    let mut sure_end = word.end;
    let (mut has_query, may_have_login) = (word.of(text).contains('?'), running::is_in_password(word.of(text)));
    for next in words.split(text, b' ') {
        let typed = next.of(text);
        let goes_on = match typed.find(['&', '?', '@', '=']).map(|at| (at, typed.as_bytes()[at])) {
            Some((at, b'&')) => has_query && at > 0 && typed[at..].contains('='),
            Some((at, b'?')) => !has_query && typed[at..].contains('='),
            Some((_, b'@')) => may_have_login && sure_end == word.end,
            _ => false,
        };
        if goes_on {
            sure_end = next.end;
            has_query |= typed.contains('?');
        }
    }
    let is_path = |word: &str| word.contains('/') || word.rsplit_once('.').is_some_and(|(_, end)| is_extension(end));
    let link = &text[word.start..sure_end];
    let ends_in_value = has_query && !link.contains('#');
    let rest = &text[sure_end..words.end];
    let may_go_on = is_line || ends_in_value || (!has_query && rest.rsplit(' ').next().is_some_and(is_path));
    let end = if is_line { words.end } else { words.end - trailing_punctuation(&text[word.start..words.end]) };
    if !rest.is_empty() {
        sure_end -= trailing_punctuation(link);
    }
    Extent::doubtful(Span::new(word.start, if may_go_on { end.max(sure_end) } else { sure_end }), sure_end, doubt)
}

fn is_extension(text: &str) -> bool {
    (2..=4).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_lowercase())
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
