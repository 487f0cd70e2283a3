//! Cuts one command into its arguments, as bash or as Windows' cmd would. A variable stays as it is written.

use crate::view::escapes::{CARET, SCRIPT};
use crate::view::{Spelling, View};
use crate::{Span, Splice};

#[derive(Default)]
pub struct Word {
    pub range: Span,
    /// Its quotes and escapes, each with what it stands for.
    escapes: Vec<Splice>,
    /// The shell would end the command inside it.
    pub has_bare_ampersand: bool,
}

impl Word {
    fn escape(&mut self, at: usize, len: usize, plain: &str) -> usize {
        self.escapes.push(Splice::new(Span::sized(at, len), plain));
        at + len
    }
}

fn line_break_len(bytes: &[u8]) -> usize {
    if bytes.starts_with(b"\r\n") { 2 } else { usize::from(matches!(bytes, [b'\n' | b'\r', ..])) }
}

/// Told by its first line, since that has the address or ends in the mark that goes on.
fn is_for_cmd(command: &[u8]) -> bool {
    let line = &command[..memchr::memchr2(b'\r', b'\n', command).unwrap_or(command.len())];
    let first_quote = line.iter().position(|byte| matches!(byte, b'"' | b'\'')).unwrap_or(0);
    line.trim_ascii_end().ends_with(b" ^")
        || line[..first_quote].ends_with(b"^")
        || (line.starts_with(b"curl.exe") && line.get(first_quote) == Some(&b'"') && !line.ends_with(b"`"))
}

/// The length of the command that `rest` starts with, or `None` if it may go on.
pub fn command_len(rest: &[u8], is_last: bool) -> Option<usize> {
    let len = if is_for_cmd(rest) { cmd_line(rest).0 } else { bash_words(rest, 0).0 };
    // The mark that ends it may turn out to be part of a word, by what follows it.
    (is_last || len + 1 < rest.len() || line_break_len(&rest[len..]) > 0).then_some(len)
}

/// Shows `visit` the arguments of the command at `range`.
pub fn read_command(outer: &View, range: Span, visit: &mut dyn FnMut(&[(View, Word)])) {
    let bytes = &outer.text().as_bytes()[..range.end];
    if !is_for_cmd(&bytes[range.start..]) {
        return visit(&views(outer, bash_words(bytes, range.start).1, Spelling::Shell));
    }
    let carets = Splice::all_shifted(cmd_line(&bytes[range.start..]).1, range.start);
    let is_escaped = range.of(outer.text()).contains("^\"");
    let spelling = if is_escaped { Spelling::Prefixing('^', "&%|<>\"^()") } else { Spelling::Verbatim };
    let line = outer.part_with(range, carets.iter().collect(), spelling);
    visit(&views(&line, windows_words(line.text().as_bytes()), Spelling::Prefixing('\\', "\"")));
}

fn views<'a>(outer: &'a View<'a>, words: Vec<Word>, spelling: Spelling) -> Vec<(View<'a>, Word)> {
    words.into_iter().map(|word| (outer.part_with(word.range, word.escapes.iter().collect(), spelling), word)).collect()
}

/// The length of a line continuation at the start of `rest`. Pasting may leave blanks after the mark.
fn continuation_len(rest: &[u8], marks: &[u8]) -> Option<usize> {
    let after = rest.split_first().filter(|(mark, _)| marks.contains(mark))?.1;
    let blanks = after.iter().take_while(|&&byte| byte == b' ').count();
    Some(1 + blanks + line_break_len(&after[blanks..])).filter(|&len| len > 1 + blanks || len == rest.len())
}

/// The command's end, and its words.
fn bash_words(bytes: &[u8], mut at: usize) -> (usize, Vec<Word>) {
    let mut words = Vec::new();
    loop {
        // PowerShell goes on after a backtick.
        if let Some(len) = continuation_len(&bytes[at..], b"\\`") {
            at += len;
            continue;
        }
        match bytes[at..] {
            [b' ' | b'\t', ..] => at += 1,
            [] | [b'\r' | b'\n' | b';' | b'|' | b'&' | b'>' | b'<' | b')' | b'#', ..] | [b'1' | b'2', b'>', ..] => {
                return (at, words);
            }
            _ => {
                let word = bash_word(bytes, at);
                at = word.range.end;
                words.push(word);
            }
        }
    }
}

fn bash_word(bytes: &[u8], start: usize) -> Word {
    let (mut word, mut at) = (Word::default(), start);
    loop {
        at = match bytes[at..] {
            [b'\\', b'\r' | b'\n', ..] => word.escape(at, 1 + line_break_len(&bytes[at + 1..]), ""),
            [b'\\', escaped, ..] if escaped.is_ascii() => word.escape(at, 2, &char::from(escaped).to_string()),
            [b'\'', ..] => quoted(bytes, at, 1, &mut word, |_| None),
            [b'$', b'\'', ..] => quoted(bytes, at, 2, &mut word, dollar_escape),
            [b'"', ..] => quoted(bytes, at, 1, &mut word, double_escape),
            [b'$', b'(', ..] => memchr::memchr(b')', &bytes[at..]).map_or(bytes.len(), |len| at + len + 1),
            // It was meant as a part of the address, which is how it is read here.
            [b'&', next, ..] if next.is_ascii_alphanumeric() || b"_$%".contains(&next) => {
                word.has_bare_ampersand = true;
                at + 1
            }
            [] | [b' ' | b'\t' | b'\r' | b'\n' | b';' | b'|' | b'&' | b'>' | b'<' | b')', ..] => break,
            _ => at + 1,
        };
    }
    Word { range: Span::new(start, at), ..word }
}

/// An escape's length and what it stands for. It is given the text from a backslash on.
type Escape = fn(&[u8]) -> Option<(usize, String)>;

fn dollar_escape(rest: &[u8]) -> Option<(usize, String)> {
    const LONGEST: usize = 12;
    let start = rest[..rest.len().min(LONGEST)].utf8_chunks().next()?.valid();
    (SCRIPT.read)(start).map(|(len, meaning)| (len, meaning.text().into_owned()))
}

fn double_escape(rest: &[u8]) -> Option<(usize, String)> {
    match *rest.get(1)? {
        mark @ (b'"' | b'\\' | b'$' | b'`') => Some((2, char::from(mark).to_string())),
        b'\r' | b'\n' => Some((1 + line_break_len(&rest[1..]), String::new())),
        _ => None,
    }
}

/// Reads a quoted stretch, whose opening mark has `mark_len` bytes, and returns its end.
fn quoted(bytes: &[u8], start: usize, mark_len: usize, word: &mut Word, escape: Escape) -> usize {
    let mut at = word.escape(start, mark_len, "");
    let quote = bytes[at - 1];
    while let Some(len) = memchr::memchr2(quote, b'\\', &bytes[at..]) {
        at += len;
        if bytes[at] == quote {
            return word.escape(at, 1, "");
        }
        at = escape(&bytes[at..]).map_or(at + 1, |(len, plain)| word.escape(at, len, &plain));
    }
    bytes.len()
}

/// cmd's own reading: where the command ends, and the carets that it takes off.
fn cmd_line(bytes: &[u8]) -> (usize, Vec<Splice>) {
    let (mut line, mut at, mut is_in_quotes) = (Word::default(), 0, false);
    while let Some(&byte) = bytes.get(at) {
        at = match byte {
            b'\r' | b'\n' => break,
            b'&' | b'|' | b'>' if !is_in_quotes => break,
            // A caret before a line break goes on, and makes a second break part of the text.
            b'^' if !is_in_quotes && let Some(len) = continuation_len(&bytes[at..], b"^") => {
                let second = line_break_len(&bytes[at + len..]);
                line.escape(at, len + second, if second > 0 { "\n" } else { "" })
            }
            b'^' if !is_in_quotes => {
                let start = bytes[at..bytes.len().min(at + 4)].utf8_chunks().next().map_or("", |chunk| chunk.valid());
                let (len, plain) = (CARET.read)(start).map_or((1, "".into()), |(len, meaning)| (len, meaning.text()));
                line.escape(at, len, &plain)
            }
            _ => {
                is_in_quotes ^= byte == b'"';
                at + 1
            }
        };
    }
    (at, line.escapes)
}

/// How a Windows program cuts what cmd gives it. Backslashes are escapes only before a quote.
fn windows_words(bytes: &[u8]) -> Vec<Word> {
    let (mut words, mut at) = (Vec::new(), 0);
    loop {
        at += bytes[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        if at == bytes.len() {
            return words;
        }
        let (mut word, start, mut is_in_quotes) = (Word::default(), at, false);
        while let Some(&byte) = bytes.get(at).filter(|byte| is_in_quotes || !matches!(byte, b' ' | b'\t')) {
            let backslashes = bytes[at..].iter().take_while(|&&byte| byte == b'\\').count();
            at = match byte {
                b'\\' if bytes.get(at + backslashes) == Some(&b'"') => {
                    let pairs_end = (0..backslashes / 2).fold(at, |at, _| word.escape(at, 2, "\\"));
                    if backslashes % 2 == 1 { word.escape(pairs_end, 2, "\"") } else { pairs_end }
                }
                b'"' if is_in_quotes && bytes.get(at + 1) == Some(&b'"') => word.escape(at, 2, "\""),
                b'"' => {
                    is_in_quotes = !is_in_quotes;
                    word.escape(at, 1, "")
                }
                _ => at + backslashes.max(1),
            };
        }
        words.push(Word { range: Span::new(start, at), ..word });
    }
}
