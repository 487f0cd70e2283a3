//! How new text is written into a view's source, so that it reads back as it was meant and stays inside.

use std::collections::HashMap;

use super::View;
use crate::percent::{sets, unescape_text};
use crate::text::json_string;
use crate::text::lines::is_break;
use crate::{Span, Splice};

/// The longest line of quoted-printable.
const MAIL_WIDTH: usize = 76;

/// The notation of a view's source, in which new text must be written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spelling {
    Verbatim,
    /// In a legacy charset, where UTF-8 would be misread.
    Ascii,
    Percent {
        plus_is_space: bool,
    },
    JsonString,
    /// A number or a literal, which becomes a string unless it stays one of those.
    JsonWord,
    Markup,
    QuotedCell,
    /// The carrier cannot escape these marks, which would end the link, so they are percent-encoded.
    Avoiding(&'static str),
    /// As a shell needs it: this character before each of these marks.
    Prefixing(char, &'static str),
    /// One word of a POSIX shell, in whatever quotes stand at the place.
    Shell,
    /// A command line that Windows' cmd reads, and one argument of what that passes on.
    Cmd,
    WindowsArgument,
    /// A JavaScript string in these quotes.
    Script(char),
    QuotedPrintable {
        line_break: &'static str,
        is_utf8: bool,
    },
}

impl Spelling {
    /// Turns splices into the text of `view`, in order, into splices into its source.
    pub(super) fn respell(self, view: &View, splices: Vec<Splice>) -> Vec<Splice> {
        let each = |spell: &mut dyn FnMut(&str, Span) -> String| -> Vec<Splice> {
            let written = splices.iter().map(|splice| (&splice.text, view.written(splice.range)));
            written.map(|(text, range)| Splice::new(range, spell(text, range))).collect()
        };
        let whole = |text: String| vec![Splice::new(Span::whole(view.source_text()), text)];
        match self {
            Self::Verbatim => each(&mut |text, _| text.to_owned()),
            Self::Ascii => each(&mut |text, _| in_ascii(text)),
            Self::Shell => {
                let mut speller = super::shell::Speller::new(view.source_text());
                each(&mut |text, range| speller.spell(text, range))
            }
            Self::Cmd => {
                let mut speller = super::cmd::Speller::of_line(view.source_text());
                each(&mut |text, range| speller.in_line(text, range))
            }
            Self::WindowsArgument => {
                let mut speller = super::cmd::Speller::of_argument(view.source_text());
                each(&mut |text, range| speller.in_argument(text, range))
            }
            Self::JsonWord => whole(as_json_scalar(Splice::apply_all(view.text(), &splices))),
            Self::QuotedPrintable { line_break, is_utf8 } => each(&mut |text, range| {
                let text = if is_utf8 { text } else { &in_ascii(text) };
                quoted_printable(text, view.source_text(), range, line_break)
            }),
            Self::Percent { plus_is_space } => {
                let lifted = each(&mut |text, _| sets::escape(text, sets::COMPONENT));
                let wanted = Splice::apply_all(view.text(), &splices);
                // A stray `%` before a change can join it into an escape. Only then is all of it written anew.
                let reads_back =
                    unescape_text(&Splice::apply_all(view.source_text(), &lifted), plus_is_space) == wanted;
                if reads_back { lifted } else { whole(sets::escape(wanted, sets::COMPONENT)) }
            }
            _ => {
                let mut habits = Habits::of(view);
                each(&mut |text, _| text.chars().map(|character| habits.spell(character, self)).collect())
            }
        }
    }

    /// What the notation writes for `character`, unless that is the character itself.
    fn escape(self, character: char) -> Option<String> {
        match (self, character) {
            (Self::JsonString, '"' | '\\' | ..='\u{1f}') => {
                let quoted = json_string(&character.to_string());
                Some(quoted[1..quoted.len() - 1].to_owned())
            }
            (Self::Script(quote), _) if character == quote || (quote, character) == ('`', '$') => {
                Some(format!("\\{character}"))
            }
            (Self::Script(_), '\\' | ..='\u{1f}') => Self::JsonString.escape(character),
            (Self::Markup, '&') => Some("&amp;".to_owned()),
            (Self::Markup, '<' | '>' | '"' | '\'') => Some(format!("&#{};", u32::from(character))),
            (Self::QuotedCell, '"') => Some("\"\"".to_owned()),
            (Self::Avoiding(marks), _) if marks.contains(character) => {
                Some(sets::escape(character.to_string(), sets::EVERYTHING))
            }
            (Self::Prefixing(prefix, marks), _) if marks.contains(character) => Some(format!("{prefix}{character}")),
            _ => None,
        }
    }
}

/// `word` itself if it is a number or a literal, and else a string of it.
fn as_json_scalar(word: String) -> String {
    let is_bare = !word.starts_with(['"', '[', '{']) && serde_json::from_str::<serde::de::IgnoredAny>(&word).is_ok();
    if is_bare { word } else { json_string(&word) }
}

fn in_ascii(text: &str) -> String {
    sets::escape(text, &percent_encoding::AsciiSet::EMPTY)
}

/// How a source has spelled each character so far. New text follows that, as PHP's `\/` or Go's `\u0026`.
struct Habits<'a> {
    view: &'a View<'a>,
    spelled: HashMap<char, String>,
}

impl<'a> Habits<'a> {
    fn of(view: &'a View<'a>) -> Self {
        let mut spelled = HashMap::new();
        for escape in &view.escapes {
            let mut characters = escape.plain.of(view.text()).chars();
            if let (Some(character), None) = (characters.next(), characters.next()) {
                spelled.entry(character).or_insert_with(|| escape.written.of(view.source_text()).to_owned());
            }
        }
        Self { view, spelled }
    }

    fn spell(&mut self, character: char, spelling: Spelling) -> String {
        let text = self.view.text();
        let spelled = self.spelled.entry(character).or_insert_with(|| match spelling.escape(character) {
            Some(escaped) if !text.contains(character) => escaped,
            _ => character.to_string(),
        });
        spelled.clone()
    }
}

/// `text` for the place of `range` in `source`, with soft breaks where a line would grow too long (RFC 2045).
fn quoted_printable(text: &str, source: &str, range: Span, line_break: &str) -> String {
    let mut column = column_at(source, range.start);
    let mut spelled = String::new();
    for byte in text.bytes() {
        let is_literal = byte.is_ascii_graphic() && byte != b'=';
        let unit = if is_literal { char::from(byte).to_string() } else { format!("={byte:02X}") };
        if column + unit.len() >= MAIL_WIDTH {
            spelled.extend(["=", line_break]);
            column = 0;
        }
        spelled.push_str(&unit);
        column += unit.len();
    }
    // The rest of the line must not move to the right, since the next splice counts on its columns.
    let line_goes_on = source.as_bytes().get(range.end).is_some_and(|byte| !is_break(byte));
    if line_goes_on && column > column_at(source, range.end) {
        spelled.extend(["=", line_break]);
    }
    spelled
}

/// How many bytes of its line stand before `at`, counted up to a mail's width.
fn column_at(source: &str, at: usize) -> usize {
    source[..at].bytes().rev().take(MAIL_WIDTH).take_while(|byte| !is_break(byte)).count()
}
