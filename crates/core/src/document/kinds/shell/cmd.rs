//! A command for Windows is read twice: cmd takes off the carets, and then the program cuts what is left into words.

use super::{Word, continuation_len, is_meant_ampersand, line_break_len, start_of};
use crate::view::escapes::CARET;
use crate::{Span, Splice};

/// One command, as cmd itself reads it.
#[derive(Default)]
pub struct CommandLine {
    pub len: usize,
    /// Each with what it stands for.
    pub carets: Vec<Splice>,
    pub has_bare_ampersand: bool,
}

impl CommandLine {
    /// Reads the command that `bytes` start with.
    pub fn read(bytes: &[u8]) -> Self {
        let (mut line, mut is_in_quotes) = (Self::default(), false);
        while let Some(&byte) = bytes.get(line.len) {
            let rest = &bytes[line.len..];
            match byte {
                b'\r' | b'\n' => break,
                b'"' => is_in_quotes.toggle(),
                _ if is_in_quotes => {}
                b'&' if is_meant_ampersand(rest) => line.has_bare_ampersand = true,
                b'&' | b'|' | b'>' => break,
                b'^' => {
                    let (len, plain) = caret(rest);
                    line.carets.push(Splice::new(Span::sized(line.len, len), plain));
                    line.len += len;
                    continue;
                }
                _ => {}
            }
            line.len += 1;
        }
        line
    }
}

/// The length of the escape that `rest` starts with, and what it stands for.
fn caret(rest: &[u8]) -> (usize, String) {
    // A caret before a line break goes on, and makes a second break part of the text.
    if let Some(len) = continuation_len(rest, b"^") {
        let second = line_break_len(&rest[len..]);
        return (len + second, if second > 0 { "\n" } else { "" }.to_owned());
    }
    (CARET.read)(start_of(rest)).map_or((1, String::new()), |(len, meaning)| (len, meaning.text().into_owned()))
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// The words of a line without its carets, as Microsoft's C runtime cuts them.
pub fn words(bytes: &[u8]) -> Vec<Word> {
    let (mut words, mut at) = (Vec::new(), 0);
    loop {
        at += bytes[at..].iter().take_while(|&&byte| is_blank(byte)).count();
        if at == bytes.len() {
            return words;
        }
        let word = word(bytes, at);
        at = word.range.end;
        words.push(word);
    }
}

fn word(bytes: &[u8], start: usize) -> Word {
    let (mut word, mut at, mut is_in_quotes) = (Word::default(), start, false);
    loop {
        at = match bytes[at..] {
            [] => break,
            [byte, ..] if is_blank(byte) && !is_in_quotes => break,
            [b'\\', ..] => backslashes(bytes, at, &mut word),
            [b'"', b'"', ..] if is_in_quotes => word.escape(at, 2, "\""),
            [b'"', ..] => {
                is_in_quotes.toggle();
                word.escape(at, 1, "")
            }
            _ => at + 1,
        };
    }
    Word { range: Span::new(start, at), ..word }
}

/// Reads a run of them, and returns its end. They are escapes only before a quote.
fn backslashes(bytes: &[u8], start: usize, word: &mut Word) -> usize {
    let end = start + bytes[start..].iter().take_while(|&&byte| byte == b'\\').count();
    if bytes.get(end) != Some(&b'"') {
        return end;
    }
    let mut at = start;
    while at < end {
        at = word.escape(at, 2, if at + 1 < end { "\\" } else { "\"" });
    }
    at
}
