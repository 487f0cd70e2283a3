//! Placeholders: the gaps in a template, which a program fills before the link is used.

use super::Parts;
use crate::Span;
use crate::percent::unescape;
use crate::text::{is_digits, until};

/// What opens and closes a gap in a shell or a template language.
pub(crate) const GAPS: [(&str, &str); 4] = [("{{", "}}"), ("${", "}"), ("$(", ")"), ("<%", "%>")];
/// What may start an expression of RFC 6570, as in `{?page}`.
const OPERATORS: [char; 7] = ['+', '#', '.', '/', ';', '?', '&'];
/// Nothing longer is taken for a placeholder, which also keeps the search linear.
const MOST_BYTES: usize = 120;
const GUID_DIGITS: usize = 32;

/// The length of the placeholder that starts `rest`, if one does.
pub(crate) fn placeholder_len(rest: &str) -> Option<usize> {
    let rest = &rest[..rest.floor_char_boundary(MOST_BYTES)];
    let gap = GAPS.iter().find(|(opening, _)| rest.starts_with(opening));
    let (opening, closing) = gap.copied().unwrap_or(("{", "}"));
    let (inside, _) = rest.strip_prefix(opening)?.split_once(closing)?;
    let is_placeholder = if gap.is_some() { is_expression(inside) } else { is_variable_list(inside) };
    is_placeholder.then_some(opening.len() + inside.len() + closing.len())
}

/// A name, perhaps with a filter or a default. With a link's delimiters, as in `${jndi:ldap://…}`, it is more than
/// that.
fn is_expression(inside: &str) -> bool {
    let name = inside.trim_start_matches([' ', '=', '$', '.']);
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" _-.|:()[]".contains(&byte))
}

/// `id`, `?page,per_page`, `/path*` or `?name:3`, and neither a script's `a:1` nor a GUID in its braces.
fn is_variable_list(inside: &str) -> bool {
    let list = inside.trim_prefix(OPERATORS);
    let is_object = list.len() == inside.len() && inside.contains(':');
    let is_guid = inside.len() >= GUID_DIGITS && inside.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    !is_guid && !is_object && list.split(',').all(is_variable)
}

/// RFC 6570's `varspec`. Its name must have a letter, since `{3}` and `{1,3}` are counts in a pattern, and its escapes
/// must be those of a name's marks, since `{%22a%22}` is JSON's.
fn is_variable(variable: &str) -> bool {
    let (name, length) = variable.split_once(':').unwrap_or((variable.trim_end_matches('*'), "0"));
    let is_spelled_as_name =
        unescape(name.as_bytes(), false).iter().all(|&byte| is_in_name(byte) || b" $".contains(&byte))
            && name.bytes().all(|byte| is_in_name(byte) || byte == b'%');
    is_spelled_as_name
        && !name.starts_with(['-', '.'])
        && name.contains(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
        && is_digits(length)
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-.".contains(&byte)
}

/// The length of the placeholder that stands for the scheme of `link`, as in `{scheme}://host`.
pub(crate) fn scheme_len(link: &str) -> Option<usize> {
    placeholder_len(link).filter(|&len| link[len..].starts_with("://"))
}

/// All that stands before the path, if its scheme, host or port is yet to be filled in. No host has `$`, `{` or `<`,
/// so there a shell's bare `$HOST` is a gap too, and so is cmd's `%BASE%`. A login may hold any of these.
pub(crate) fn unfilled_origin(link: &str) -> Option<Span> {
    let first_end = until(link, 0, b"/?#");
    let has_scheme = link[..first_end].ends_with(':') && link[first_end..].starts_with("//");
    let (scheme, start) = if has_scheme { (&link[..first_end], first_end + "//".len()) } else { ("", 0) };
    let end = until(link, start, b"/?#");
    let host = link[start..end].rsplit('@').next().unwrap_or_default();
    (has_gap(scheme) || has_gap(host)).then_some(Span::new(0, end))
}

fn has_gap(part: &str) -> bool {
    let cmd_variable = part.strip_prefix('%').and_then(|rest| rest.split_once('%'));
    // Between the two signs of `%68%74`, there are only an escape's digits.
    part.contains(['$', '{', '<'])
        || cmd_variable.is_some_and(|(name, _)| name.len() > "XX".len() && name.bytes().all(is_in_name))
}

/// Every placeholder of `text`, in order.
pub(crate) fn placeholders(text: &str) -> impl Iterator<Item = Span> {
    let mut done = 0;
    memchr::memchr3_iter(b'{', b'$', b'<', text.as_bytes()).filter_map(move |at| {
        if at < done {
            return None;
        }
        let placeholder = Span::sized(at, placeholder_len(&text[at..])?);
        done = placeholder.end;
        Some(placeholder)
    })
}

/// Whether `text` is a template.
pub(crate) fn has_placeholder(text: &str) -> bool {
    placeholders(text).next().is_some()
}

/// Whether the delimiter at `at` belongs to a placeholder, as the `?` of `{?page}` does, and so ends no part.
#[inline]
pub(super) fn is_operator(text: &str, at: usize) -> bool {
    at > 0 && text.as_bytes()[at - 1] == b'{' && placeholder_len(&text[at - 1..]).is_some()
}

/// Where the first `delimiter` stands in `text` from `from` on, outside a placeholder; else the end.
#[inline]
pub(super) fn until_delimiter(text: &str, mut from: usize, delimiter: u8) -> usize {
    loop {
        let at = until(text, from, &[delimiter]);
        if at == text.len() || !is_operator(text, at) {
            return at;
        }
        from = at + 1;
    }
}

/// The placeholder that starts with `opening` and ends `part`, as `{?page}` does in `/repos{?page}`. Only others that
/// stand for later parts may follow it.
pub(crate) fn last_placeholder(text: &str, part: Span, opening: &str) -> Option<Span> {
    let start = part.start + part.of(text).strip_suffix('}')?.find(opening)?;
    let first = Span::sized(start, placeholder_len(&text[start..part.end])?);
    let mut rest = &text[first.end..part.end];
    while rest.starts_with("{&") || rest.starts_with("{#") {
        rest = &rest[placeholder_len(rest)?..];
    }
    rest.is_empty().then_some(first)
}

impl Parts {
    /// The link's placeholders. Braces are a connection string's quotes, and a script's or a document's own.
    pub(crate) fn placeholders(&self, text: &str) -> Vec<Span> {
        if !has_placeholder(text) || self.is_verbatim() || self.has_scheme(text, &["data", "javascript"]) {
            return Vec::new();
        }
        placeholders(text).collect()
    }
}
