//! Writes text into a word of a POSIX shell, so that it stays text.

use crate::Span;

/// Outside quotes, a shell gives each of these a meaning.
const SPECIAL: &str = " \t\"'\\$`&;|<>()*?[]{}~!#";

#[derive(Clone, Copy, PartialEq)]
enum Quotes {
    None,
    Single,
    Double,
    /// `$'…'`, which has backslash escapes.
    Dollar,
}

impl Quotes {
    /// Those that open it, and those that close it.
    fn marks(self) -> (&'static str, &'static str) {
        match self {
            Self::None => ("", ""),
            Self::Single => ("'", "'"),
            Self::Double => ("\"", "\""),
            Self::Dollar => ("$'", "'"),
        }
    }

    fn write(self, character: char, spelled: &mut String) {
        match (self, character) {
            (Self::Single, '\'') => spelled.push_str(r"'\''"),
            (Self::Dollar, '\n') => spelled.push_str(r"\n"),
            (Self::Dollar, '\r') => spelled.push_str(r"\r"),
            (Self::None, '\n' | '\r') => spelled.extend(['\'', character, '\'']),
            // A backslash does not keep an interactive shell from reading history into double quotes.
            (Self::Double, '!') => spelled.push_str("\"'!'\""),
            (Self::Dollar, '\'' | '\\') | (Self::Double, '"' | '\\' | '$' | '`') => spelled.extend(['\\', character]),
            (Self::None, _) if SPECIAL.contains(character) => spelled.extend(['\\', character]),
            _ => spelled.push(character),
        }
    }
}

/// Spells the changes to one word. They must come in order, so that the word is read once.
pub(super) struct Speller<'a> {
    word: &'a str,
    read: usize,
    quotes: Quotes,
    /// The last byte, if it is a `\` or a `$` that acts on what comes next.
    pending: Option<u8>,
}

impl<'a> Speller<'a> {
    pub fn new(word: &'a str) -> Self {
        Self { word, read: 0, quotes: Quotes::None, pending: None }
    }

    fn read_to(&mut self, end: usize) {
        for &byte in &self.word.as_bytes()[self.read.min(end)..end] {
            let pending = self.pending.take();
            match (self.quotes, byte) {
                _ if pending == Some(b'\\') => {}
                (Quotes::None | Quotes::Double | Quotes::Dollar, b'\\') | (Quotes::None | Quotes::Double, b'$') => {
                    self.pending = Some(byte);
                }
                (Quotes::None, b'\'') if pending == Some(b'$') => self.quotes = Quotes::Dollar,
                (Quotes::None, b'\'') => self.quotes = Quotes::Single,
                (Quotes::None, b'"') => self.quotes = Quotes::Double,
                (Quotes::Single | Quotes::Dollar, b'\'') | (Quotes::Double, b'"') => self.quotes = Quotes::None,
                _ => {}
            }
        }
        self.read = self.read.max(end);
    }

    /// `text` for the place of `range`.
    pub fn spell(&mut self, text: &str, range: Span) -> String {
        if text.is_empty() && range == Span::whole(self.word) {
            return "''".to_owned();
        }
        self.read_to(range.start);
        let (before, mut spelled) = (self.quotes, self.separator(text, range).to_owned());
        let variables = self.read_variables(range);
        let mut rest = text;
        while let Some(character) = rest.chars().next() {
            // A variable that the replaced text used stays one.
            match variable_at(rest) {
                Some(variable) if variables.contains(&variable) && matches!(before, Quotes::None | Quotes::Double) => {
                    spelled.push_str(variable);
                    rest = &rest[variable.len()..];
                }
                _ => {
                    before.write(character, &mut spelled);
                    rest = &rest[character.len_utf8()..];
                }
            }
        }
        if before != self.quotes {
            spelled.extend([before.marks().1, self.quotes.marks().0]);
        }
        // The replaced text may have ended in a backslash that stood for itself.
        self.pending = None;
        spelled
    }

    /// What keeps a `\` or a `$` before `range` from joining with what will follow it.
    fn separator(&self, text: &str, range: Span) -> &'static str {
        let next = if text.is_empty() { &self.word[range.end..] } else { text };
        match (self.pending, self.quotes) {
            (Some(b'\\'), _) => "\\",
            (Some(b'$'), Quotes::Double) if next.starts_with(['(', '[', '{']) => "\"\"",
            _ => "",
        }
    }

    /// Reads `range`, and returns the variables in it that the shell would expand.
    fn read_variables(&mut self, range: Span) -> Vec<&'a str> {
        const MOST_VARIABLES: usize = 64;
        let (word, mut variables) = (self.word, Vec::new());
        for (at, _) in range.of(word).match_indices('$').take(MOST_VARIABLES) {
            self.read_to(range.start + at + 1);
            if self.pending == Some(b'$') {
                variables.extend(variable_at(&word[range.start + at..]));
            }
        }
        self.read_to(range.end);
        variables
    }
}

/// The `$NAME` or `${NAME}` that `text` starts with.
fn variable_at(text: &str) -> Option<&str> {
    let name = text.strip_prefix("${").or_else(|| text.strip_prefix('$'))?;
    let len = name.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    let rest = if text.starts_with("${") { name[len..].strip_prefix('}')? } else { &name[len..] };
    (len > 0).then(|| &text[..text.len() - rest.len()])
}
