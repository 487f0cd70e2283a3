//! What mail does to a link: wrapping, and quoted-printable (RFC 2045).

use super::{Damage, defang};
use crate::finding::{Code, kinds};
use crate::link::{self, Form};
use crate::percent::triplet_at;
use crate::text::line_breaks::as_shown;
use crate::{Span, Splice};

kinds! {
    WRAPPED_LINES, "wrapped-lines", Warning, "wrapped lines",
    "The link has line breaks or tabs, usually from mail or a terminal that wrapped it. Browsers drop them; most other \
     programs stop at the first.";
    QUOTED_PRINTABLE, "quoted-printable", Warning, "quoted-printable",
    "The link was copied from a mail's source, where `=` is written `=3D` and a line that goes on ends in `=`.";
}

/// What stands before a wrapped line's text: indentation, and a reply's `>`.
const MARGIN: [char; 3] = [' ', '\t', '>'];

/// No window or mail program wraps lines shorter than this.
const NARROWEST: usize = 40;

/// Whether the lines of `text` are one link that was wrapped, not a list or a log.
pub(crate) fn is_wrapped_link(text: &str) -> bool {
    let text = as_shown(text);
    let mut lines = text.trim().lines().map(|line| line.trim_start_matches(MARGIN).trim_end());
    let Some(mut above) = lines.next().filter(|first| is_one_word(first) && starts_link(first)) else { return false };
    for line in lines {
        if !is_one_word(line) || starts_link(line) || stands_apart(line, above) {
            return false;
        }
        above = line;
    }
    true
}

fn is_one_word(line: &str) -> bool {
    !line.is_empty() && !line.contains(char::is_whitespace)
}

fn starts_link(line: &str) -> bool {
    let line = line.trim_start_matches(['<', '"', '(']);
    link::is_whole_link(line)
        || defang::scheme(line).is_some()
        || link::split(line)
            .is_some_and(|parts| matches!(parts.form, Form::AssumedScheme | Form::Scp | Form::WindowsPath))
}

/// A link is wrapped where a line is full, or after a mark. A name, a number or a path below it is no part of it.
fn stands_apart(line: &str, above: &str) -> bool {
    if above.ends_with(['-', '=', '&', '%', '?']) {
        return false;
    }
    let after_capital = line.trim_end_matches([',', '.', '!']).strip_prefix(char::is_uppercase);
    let is_name = after_capital.is_some_and(|rest| rest.chars().all(char::is_lowercase));
    let is_unlike_rest =
        !line.contains(['/', '?', '&', '=', '%', '.']) || (line.starts_with('/') && above.contains('?'));
    is_name || (above.len() < NARROWEST && is_unlike_rest)
}

pub(super) fn wrapped_lines(text: &str, link: Span) -> Option<Damage> {
    let typed = link.of(text);
    if !crate::text::has_any(typed, b"\t\r\n") {
        return None;
    }
    // A form's body and a `data:` link may hold real lines, and a soft break is quoted-printable's to remove.
    let is_content = link::split(typed)
        .is_some_and(|parts| parts.form == Form::Query || parts.has_scheme(typed, &["data", "javascript"]));
    if is_content {
        return None;
    }
    let has_soft_breaks = quoted_printable(text, link).is_some();
    let mut splices: Vec<Splice> = Vec::new();
    let mut at = 0;
    while let Some(found) = typed[at..].find(['\t', '\r', '\n']).map(|len| at + len) {
        let start = at + typed[at..found].trim_end_matches(' ').len();
        at = typed.len()
            - typed[found..]
                .trim_start_matches(|character| MARGIN.contains(&character) || "\r\n".contains(character))
                .len();
        if !(has_soft_breaks && typed[..found].ends_with('=')) {
            splices.push(Splice::remove(Span::new(start, at).shifted(link.start)));
        }
    }
    let message = "The link is broken by a line break or tab: browsers drop it, but most programs stop there.";
    // Tabs alone are more likely a table's, and what follows a list's first link is not the rest of it.
    let guess = !typed.contains(['\r', '\n']) || (link.start == 0 && !is_wrapped_link(typed));
    Damage::new(Code::WRAPPED_LINES, "Join the lines", message, splices)
        .map(|damage| Damage { guess, ..damage.hiding_link() })
}

pub(super) fn quoted_printable(text: &str, link: Span) -> Option<Damage> {
    let typed = link.of(text);
    let mut splices = Vec::new();
    let mut soft_breaks = 0;
    for (at, _) in typed.match_indices('=') {
        let after = &typed[at + 1..];
        let line_break = ["\r\n", "\n", "\r"].into_iter().find(|line_break| after.starts_with(line_break));
        let (len, replacement) = match (line_break, after.as_bytes()) {
            (Some(line_break), _) => (line_break.len(), String::new()),
            (None, &[high, low, ..]) if !high.is_ascii_lowercase() && !low.is_ascii_lowercase() => {
                let byte = triplet_at(&[b'%', high, low], 0)?;
                (2, if byte.is_ascii_graphic() { char::from(byte).to_string() } else { format!("%{byte:02X}") })
            }
            _ => return None,
        };
        soft_breaks += usize::from(line_break.is_some());
        splices.push(Splice::new(Span::sized(link.start + at, 1 + len), replacement));
    }
    let joined = as_shown(typed).replace("=\n", "");
    // Every value must start with `3D`, which `view=3D&id=42` fails.
    let values = joined.split('&').filter_map(|pair| Some(pair.split_once('=')?.1));
    let rests: Vec<&str> = values.map(|value| value.strip_prefix("3D")).collect::<Option<_>>()?;
    // Real values such as `3D` and `3DS` go on in capitals, or not at all.
    let filled = rests.iter().filter(|rest| rest.starts_with(char::is_alphanumeric)).count();
    let unlike_names =
        rests.iter().filter(|rest| rest.starts_with(|first: char| first.is_lowercase() || first.is_numeric())).count();
    let is_sure = soft_breaks > 0 || filled > 2 || unlike_names > 1;
    if !is_sure && filled < 2 && !rests.iter().any(|rest| looks_like_token(rest)) {
        return None;
    }
    let message = "This is quoted-printable mail source: =3D means =, and = at a line's end joins the lines.";
    let damage = Damage::new(Code::QUOTED_PRINTABLE, "Undo quoted-printable", message, splices)?;
    Some(Damage { guess: !is_sure, hides_link: soft_breaks > 0, ..damage })
}

/// Whether `value` is one long word with small letters and digits.
fn looks_like_token(value: &str) -> bool {
    const SHORTEST: usize = 12;
    value.len() >= SHORTEST
        && !value.contains(['+', '%', ' '])
        && value.contains(char::is_lowercase)
        && value.contains(char::is_numeric)
}
