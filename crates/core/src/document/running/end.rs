//! Where a link ends in running text: at white space, or at a closing mark that nothing in it has opened.

use super::start::starts_with_link;
use crate::Span;
use crate::diagnosis::paste::trailing_punctuation;
use crate::link::template::GAPS;
use crate::text::{is_digits, starts_with_ignoring_case, until};

/// Marks of prose that no link holds as they are.
const ENDERS: &str = "<>`。、，；！？「」『』（）【】“”‘«»";
/// Quotes, tags and white space, as a string or markup escapes them.
const ESCAPED_ENDERS: &[&str] =
    &["\\n", "\\r", "\\t", "\\u003c", "\\u003e", "\\u0022", "\\u0027", "&lt;", "&gt;", "&nbsp;", "&#39;"];
/// How far back and ahead a decision about one mark may look.
const REACH: usize = 256;
/// The same, where it looks for something that may stand anywhere in a query.
const FAR_REACH: usize = 1 << 10;

/// The first of the blocks of Chinese, Japanese and Korean characters.
const FIRST_CJK: char = '\u{2e80}';

/// What has been opened since a link's start.
#[derive(Default)]
struct Open {
    round: usize,
    square: usize,
    curly: usize,
    apostrophe: bool,
}

impl Open {
    /// Counts a bracket. True if it closes one that stands before the link.
    fn is_left_by(&mut self, bracket: char) -> bool {
        let depth = match bracket {
            '(' | ')' => &mut self.round,
            '[' | ']' => &mut self.square,
            _ => &mut self.curly,
        };
        if matches!(bracket, '(' | '[' | '{') {
            *depth += 1;
            return false;
        }
        let is_left = *depth == 0;
        *depth = depth.saturating_sub(1);
        is_left
    }
}

/// The end of the link at `start`, without the punctuation of the sentence around it.
pub(super) fn of_link(text: &str, start: usize) -> usize {
    let opener = text[..start].chars().next_back().unwrap_or(' ');
    let rest = &text[start..];
    let mut link = &rest[..scan(rest, opener)];
    let is_enclosed = matches!(
        (opener, rest[link.len()..].chars().next()),
        ('"', Some('"')) | ('\'', Some('\'')) | ('`', Some('`')) | ('<', Some('>')) | ('(', Some(')'))
    );
    link = link.trim_end_matches(['\\', '^']);
    if opener == '(' {
        link = without_line_and_column(link);
    }
    if !is_enclosed {
        link = link.trim_end_matches(['?', '*']);
        link = &link[..link.len() - trailing_punctuation(link)];
    }
    start + link.len()
}

/// The offset of the first character that cannot be part of the link that `rest` starts with.
fn scan(rest: &str, opener: char) -> usize {
    let mut open = Open::default();
    let mut at = login_len(rest, opener);
    while let Some(character) = rest[at..].chars().next() {
        if character.is_ascii_alphanumeric() {
            at += 1;
        } else if let Some(len) = soft_break_len(rest, at).or_else(|| gap_len(&rest[at..])) {
            at += len;
        } else if ends_link(rest, at, character, opener, &mut open) {
            break;
        } else {
            at += character.len_utf8();
        }
    }
    at
}

/// Whether `character`, which stands at `at`, ends the link that `rest` starts with. `opener` stands before the link.
fn ends_link(rest: &str, at: usize, character: char, opener: char, open: &mut Open) -> bool {
    let (before, after) = (&rest[..at], &rest[at + character.len_utf8()..]);
    match character {
        '(' | ')' | '[' | ']' | '{' | '}' => !before.ends_with('\\') && open.is_left_by(character),
        // JSON in a value has quotes of its own.
        '"' => opener == '"' || open.curly + open.square == 0,
        '\'' => closes_apostrophe(before, after, opener, open),
        '\\' | '&' => {
            // The `;` before the link is that of an opening `&quot;`.
            let is_closing_quote = opener == ';' && starts_with_ignoring_case(after, "quot;");
            is_closing_quote || ESCAPED_ENDERS.iter().any(|ender| starts_with_ignoring_case(&rest[at..], ender))
        }
        ',' | ';' | '|' | '*' => {
            let is_in_entity = character == ';' && before.ends_with("&amp");
            // Slack writes `<link|label>`.
            let starts_label = character == '|' && opener == '<';
            (character == opener && !is_in_entity) || starts_label || starts_other_link(rest, at)
        }
        '’' => !after.starts_with(char::is_alphanumeric),
        // A Japanese sentence goes on in hiragana, with no space.
        'ぁ'..='ゖ' if before.ends_with(|last: char| last.is_ascii_alphanumeric()) => true,
        _ => {
            // A script without spaces runs right up to a link, and on from it.
            let resumes_cjk = !character.is_ascii() && opener >= FIRST_CJK && opener.is_alphabetic();
            character.is_whitespace() || character.is_ascii_control() || resumes_cjk || ENDERS.contains(character)
        }
    }
}

/// The length of the template's gap that `text` starts with. It may hold spaces, as `{{ page.id }}` does.
fn gap_len(text: &str) -> Option<usize> {
    let (opening, closing) = GAPS.iter().find(|(opening, _)| text.starts_with(opening))?;
    let near = &text[opening.len()..text.floor_char_boundary(REACH)];
    let inside = near[..until(near, 0, b"\r\n")].find(closing)?;
    Some(opening.len() + inside + closing.len())
}

/// An apostrophe inside a word, or around a value, closes nothing.
fn closes_apostrophe(before: &str, after: &str, opener: char, open: &mut Open) -> bool {
    let goes_on = after.starts_with(|next: char| next.is_alphanumeric() || next == '%');
    if opener == '\'' {
        return !goes_on;
    }
    if std::mem::take(&mut open.apostrophe) {
        return false;
    }
    open.apostrophe = before.ends_with(['=', '(', ':', ',']) || before.ends_with("%20");
    !goes_on && !open.apostrophe
}

/// Whether `link` stops inside a password, as `postgres://app:a` does and `http://app:8080` does not.
pub(in crate::document) fn is_in_password(link: &str) -> bool {
    let authority = link.split_once("://").map_or("", |(_, rest)| rest);
    authority.split_once(':').is_some_and(|(user, password)| {
        let port = password.split(|character: char| !character.is_alphanumeric()).next().unwrap_or_default();
        !user.contains(['/', '?', '#', '[', '"', '\'', ',']) && !password.contains('@') && !is_digits(port)
    })
}

/// The offset of the `@` after a password, or else 0. A password may hold any mark, so the end is looked for after it.
fn login_len(rest: &str, opener: char) -> usize {
    let quote = if matches!(opener, '"' | '\'') { opener as u8 } else { b' ' };
    let reach = &rest[..rest.floor_char_boundary(REACH)];
    let end = until(reach, 0, &[b'@', b' ', b'\t', b'\r', b'\n', quote]);
    if reach[end..].starts_with('@') && is_in_password(&reach[..end]) { end } else { 0 }
}

/// The length of the line break at `at`, if it is quoted-printable's way of going on with `link`.
pub(in crate::document) fn soft_break_len(link: &str, at: usize) -> Option<usize> {
    let line_break = ["\r\n", "\n"].into_iter().find(|line_break| link[at..].starts_with(line_break))?;
    let before = link[..at].strip_suffix('=')?;
    let start = &before[..before.floor_char_boundary(FAR_REACH)];
    let is_encoded = start.contains("=3D") && !starts_with_link(&link[at + line_break.len()..]);
    is_encoded.then_some(line_break.len())
}

/// Whether the mark at `at` stands between `link` and another, and not between the links of a list in one value.
pub(in crate::document) fn starts_other_link(link: &str, at: usize) -> bool {
    let next = &link[at + 1..];
    if !starts_with_link(next) {
        return false;
    }
    if link[at..].starts_with('<') {
        return true;
    }
    let has_slashes = next[until(next, 0, b":")..].starts_with("://");
    let near = &link[link.ceil_char_boundary(at.saturating_sub(FAR_REACH))..at];
    has_slashes && !near.split('=').skip(1).any(starts_with_link)
}

/// A stack trace writes `:12:34` after a script's address.
fn without_line_and_column(link: &str) -> &str {
    without_last_number(link).and_then(without_last_number).unwrap_or(link)
}

fn without_last_number(link: &str) -> Option<&str> {
    let (before, number) = link.rsplit_once(':')?;
    is_digits(number).then_some(before)
}

/// The marks that would end the link at `range` early, if they were written into it.
pub(in crate::document) fn closing_marks(text: &str, range: Span) -> &'static str {
    match text[..range.start].bytes().next_back() {
        Some(b'\'') => " \"<>`'",
        Some(b'(') => " \"<>`()",
        Some(b'[') => " \"<>`[]",
        Some(b',' | b';' | b'|' | b'*') => " \"<>`,;|*",
        _ => " \"<>`",
    }
}
