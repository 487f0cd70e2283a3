//! Writes text into a command for Windows, so that it stays text. The program's quotes and cmd's own are two layers.

use crate::Span;

/// Outside quotes, cmd gives each of these a meaning.
const SPECIAL: &str = "&|<>^()\"!";

/// Tells whether a place is between quotes. Asked in order, it reads the source once.
pub(super) struct Speller<'a> {
    source: &'a str,
    /// The byte that takes a quote's meaning away.
    escape: u8,
    read: usize,
    is_in_quotes: bool,
    is_escaped: bool,
}

impl<'a> Speller<'a> {
    /// For the line that cmd reads.
    pub fn of_line(source: &'a str) -> Self {
        Self { source, escape: b'^', read: 0, is_in_quotes: false, is_escaped: false }
    }

    /// For one argument that the program reads.
    pub fn of_argument(source: &'a str) -> Self {
        Self { escape: b'\\', ..Self::of_line(source) }
    }

    fn is_in_quotes_at(&mut self, at: usize) -> bool {
        for &byte in &self.source.as_bytes()[self.read.min(at)..at] {
            let is_escaped = std::mem::take(&mut self.is_escaped);
            self.is_in_quotes ^= byte == b'"' && !is_escaped;
            // Between quotes, a caret is text.
            self.is_escaped = byte == self.escape && !is_escaped && !(byte == b'^' && self.is_in_quotes);
        }
        self.read = self.read.max(at);
        self.is_in_quotes
    }

    /// `text` for the place of `range` in a line that cmd reads.
    pub fn in_line(&mut self, text: &str, range: Span) -> String {
        let is_in_quotes = self.is_in_quotes_at(range.start);
        let mut spelled = String::new();
        for character in text.chars() {
            match (is_in_quotes, character) {
                (_, '\r') => {}
                (true, '\n') => spelled.push_str("\"^\n\n\""),
                (false, '\n') => spelled.push_str("^\n\n"),
                (false, '%') => spelled.push_str("^%"),
                // A caret inside `%NAME%` keeps it from naming a variable.
                (false, _) if SPECIAL.contains(character) || spelled.ends_with('%') => spelled.extend(['^', character]),
                _ => spelled.push(character),
            }
        }
        spelled
    }

    /// `text` for the place of `range` in an argument that a program reads.
    pub fn in_argument(&mut self, text: &str, range: Span) -> String {
        let is_in_quotes = self.is_in_quotes_at(range.start);
        let mut spelled = String::new();
        // Backslashes are escapes only before a quote, and must be doubled there.
        let mut backslashes = self.source[..range.start].bytes().rev().take_while(|&byte| byte == b'\\').count();
        for character in text.chars() {
            let quoted = match (is_in_quotes, character) {
                // Unlike `\"`, this leaves cmd's own count of quotes even.
                (true, '"') => "\"\"",
                (false, '"') => "\\\"",
                (false, ' ') => "\" \"",
                (false, '\t') => "\"\t\"",
                _ => {
                    backslashes = if character == '\\' { backslashes + 1 } else { 0 };
                    spelled.push(character);
                    continue;
                }
            };
            spelled.extend([&"\\".repeat(std::mem::take(&mut backslashes)), quoted]);
        }
        let changes_quotes = is_in_quotes != self.is_in_quotes_at(range.end);
        if changes_quotes || self.source[range.end..].trim_start_matches('\\').starts_with('"') {
            spelled.push_str(&"\\".repeat(backslashes));
        }
        if changes_quotes {
            spelled.push('"');
        }
        spelled
    }
}
