//! Writes text into a word of a POSIX shell, so that it stays text.

use crate::Span;

#[derive(Clone, Copy, PartialEq)]
enum Quotes {
    None,
    Single,
    Double,
    /// `$'…'`, which has backslash escapes.
    Dollar,
}

impl Quotes {
    /// Those that are open at the end of `word`.
    fn after(word: &str) -> Self {
        let (mut quotes, mut bytes, mut last) = (Self::None, word.bytes(), 0);
        while let Some(byte) = bytes.next() {
            match (quotes, byte) {
                (Self::None | Self::Double | Self::Dollar, b'\\') => _ = bytes.next(),
                (Self::None, b'\'') => quotes = if last == b'$' { Self::Dollar } else { Self::Single },
                (Self::None, b'"') => quotes = Self::Double,
                (Self::Single | Self::Dollar, b'\'') | (Self::Double, b'"') => quotes = Self::None,
                _ => {}
            }
            last = byte;
        }
        quotes
    }

    fn marks(self) -> (&'static str, &'static str) {
        match self {
            Self::None => ("", ""),
            Self::Single => ("'", "'"),
            Self::Double => ("\"", "\""),
            Self::Dollar => ("$'", "'"),
        }
    }
}

/// `text` for the place of `range` in `word`.
pub(super) fn spell(text: &str, word: &str, range: Span) -> String {
    let (before, after) = (Quotes::after(&word[..range.start]), Quotes::after(&word[..range.end]));
    // A variable that the replaced text used stays one.
    let is_variable = |at: usize| {
        let name =
            text[at + 1..].bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_{}".contains(byte)).count();
        let found = range.of(word).find(&text[at..at + 1 + name]);
        name > 0 && found.is_some_and(|found| !range.of(word)[..found].ends_with('\\'))
    };
    let mut spelled = String::new();
    for (at, character) in text.char_indices() {
        match (before, character) {
            (Quotes::None | Quotes::Double, '$') if is_variable(at) => spelled.push('$'),
            (Quotes::Single, '\'') => spelled.push_str(r"'\''"),
            (Quotes::Dollar, '\n') => spelled.push_str(r"\n"),
            (Quotes::Dollar, '\r') => spelled.push_str(r"\r"),
            (Quotes::None, '\n' | '\r') => spelled.extend(['\'', character, '\'']),
            // A backslash does not keep an interactive shell from reading history into double quotes.
            (Quotes::Double, '!') => spelled.push_str("\"'!'\""),
            (Quotes::Dollar, '\'' | '\\') | (Quotes::Double, '"' | '\\' | '$' | '`') => {
                spelled.extend(['\\', character])
            }
            (Quotes::None, _) if " \t\"'\\$`&;|<>()*!#".contains(character) => spelled.extend(['\\', character]),
            _ => spelled.push(character),
        }
    }
    if before != after {
        spelled.extend([before.marks().1, after.marks().0]);
    }
    spelled
}
