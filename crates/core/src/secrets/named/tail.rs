//! What may still belong to a secret without quotes. A value is judged by its start, and in doubt masked to its end.

use super::extent::{end_of_word, starts_bare_word, starts_pair};
use super::name::{Name, name_len};
use crate::text::until;

/// Programs that are often run with a secret in their environment. Any other is known by its options or its path.
const PROGRAMS: &str = "psql pg_dump pg_restore mysql mysqldump redis-cli docker sudo bash sh node npm npx yarn python \
                        python3 java cargo bundle rails php curl git ssh sshpass terraform restic";
/// Marks of a password that may stand side by side.
const MARKS: &[u8] = b"!@#$^*+~?|,;&()}<>";
/// After a backslash, these make an escape of the text around the value.
const ESCAPED: &[u8] = b"nrtux\"'\\/ \t\r\n";

/// The end of a word that seemed to end at `end`, past the marks that start no tag, escape or other pair.
pub(super) fn past_marks(text: &str, mut end: usize, name: Name) -> usize {
    loop {
        let rest = &text[end..];
        let marks = match rest.as_bytes() {
            [b'\\', next, ..] if !ESCAPED.contains(next) => 1,
            bytes => bytes.iter().take_while(|byte| MARKS.contains(byte)).count(),
        };
        let (marks, after) = rest.split_at(marks);
        let is_tag = marks.ends_with('<') && is_rest_of_tag(after);
        if marks.is_empty() || is_tag || !(marks == "\\" || starts_bare_word(after)) {
            return end;
        }
        end = end_of_word(text, end + marks.len(), name);
    }
}

/// Whether `text` reads as `br>`, `br />` or `a href=`.
fn is_rest_of_tag(text: &str) -> bool {
    let after_name = text[name_len(text)..].trim_start_matches(' ');
    after_name.starts_with('>') || after_name.starts_with("/>") || starts_pair(after_name)
}

/// The end of a value whose first word ends at `first_end`, if its name starts a line or a string. It goes on to a
/// comment or another pair, unless the other words are a command, as in `PGPASSWORD=… psql -h db`.
pub(super) fn past_spaces(text: &str, first_end: usize, name: Name) -> usize {
    let quote = name.enclosing_quote();
    let is_commented_out = matches!(name.before, "#" | "# " | ";" | "; ");
    if name.text.starts_with('-') || !(name.starts_line() || is_commented_out || quote.is_some()) {
        return first_end;
    }
    let word_ends = [b' ', b'\t', b'\r', b'\n', quote.unwrap_or(b' ')];
    let mut end = first_end + usize::from(text[first_end..].starts_with([',', ';']));
    let mut is_second = true;
    while text[end..].starts_with(' ') {
        let start = text.len() - text[end..].trim_start_matches(' ').len();
        let word = &text[start..until(text, start, &word_ends)];
        if is_option(word) || (is_second && is_program(word)) {
            return first_end;
        }
        if matches!(word, "" | "\\" | "&&" | "||" | "|" | ";") || word.starts_with('#') || starts_pair(word) {
            break;
        }
        (end, is_second) = (start + word.len(), false);
    }
    first_end + text[first_end..end].trim_end_matches([',', ';', '\\']).len()
}

fn is_option(word: &str) -> bool {
    word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic)
}

fn is_program(word: &str) -> bool {
    word.trim_start_matches(['.', '~']).starts_with('/') || PROGRAMS.split(' ').any(|program| program == word)
}
