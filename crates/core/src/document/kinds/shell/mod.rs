//! Cuts one command into its arguments, as bash or as Windows' cmd would. A variable stays as it is written.

mod bash;
mod cmd;

use crate::text::lines::is_break;
use crate::view::{Spelling, View};
use crate::{Span, Splice};

/// One argument, as it is written.
#[derive(Default)]
pub struct Word {
    pub range: Span,
    /// Its quotes and escapes, each with what it stands for.
    escapes: Vec<Splice>,
    /// The shell would end the command inside it.
    pub has_bare_ampersand: bool,
    /// It has a `$` outside single quotes.
    pub has_variable: bool,
}

/// A word's text without its quotes, and how it was written.
pub type ShellWord<'a> = (View<'a>, Word);

impl Word {
    /// Returns the offset after the escape.
    fn escape(&mut self, at: usize, len: usize, plain: &str) -> usize {
        self.escapes.push(Splice::new(Span::sized(at, len), plain));
        at + len
    }
}

fn line_break_len(bytes: &[u8]) -> usize {
    if bytes.starts_with(b"\r\n") { 2 } else { usize::from(matches!(bytes, [b'\n' | b'\r', ..])) }
}

/// Whether a command is for cmd and not for bash. Its first quote tells, or the mark with which its first line goes on.
fn is_for_cmd(rest: &[u8]) -> bool {
    let is_telling = |byte: &u8| matches!(byte, b'"' | b'\'' | b';' | b'|') || is_break(byte);
    let (before, from_quote) = rest.split_at(rest.iter().position(is_telling).unwrap_or(rest.len()));
    if before.ends_with(b"^") && !from_quote.is_empty() {
        return true;
    }
    let command = &rest[..bash::words(rest, 0).0];
    let line = command.split(is_break).next().unwrap_or_default().trim_ascii_end();
    let is_for_windows = line.starts_with(b"curl.exe") && !line.ends_with(b"`");
    // Older browsers left the quotes as they were, and stepped out of them for each `%`.
    let escapes_percent = memchr::memmem::find(line, b"\"^%\"").is_some();
    line.ends_with(b" ^") || (from_quote.starts_with(b"\"") && (is_for_windows || escapes_percent))
}

/// The length of the command that `rest` starts with, or `None` if it may go on.
pub fn command_len(rest: &[u8], is_last: bool) -> Option<usize> {
    let len = if is_for_cmd(rest) { cmd::CommandLine::read(rest).len } else { bash::words(rest, 0).0 };
    // The mark that ends it may turn out to be part of a word, by what follows it.
    (is_last || len + 1 < rest.len() || line_break_len(&rest[len..]) > 0).then_some(len)
}

/// Shows `visit` the arguments of the command at `range`.
pub fn read_command(outer: &View, range: Span, visit: &mut dyn FnMut(&[ShellWord])) {
    let bytes = &outer.text().as_bytes()[..range.end];
    if !is_for_cmd(&bytes[range.start..]) {
        return visit(&views(outer, bash::words(bytes, range.start).1, Spelling::Shell));
    }
    let line = cmd::CommandLine::read(&bytes[range.start..]);
    let carets = Splice::all_shifted(line.carets, range.start);
    let unescaped = outer.part_with(range, carets.iter().collect(), Spelling::Cmd);
    let mut words = cmd::words(unescaped.text().as_bytes());
    if let Some(first) = words.get_mut(1) {
        first.has_bare_ampersand = line.has_bare_ampersand;
    }
    visit(&views(&unescaped, words, Spelling::WindowsArgument));
}

fn views<'a>(outer: &'a View<'a>, words: Vec<Word>, spelling: Spelling) -> Vec<ShellWord<'a>> {
    words.into_iter().map(|word| (outer.part_with(word.range, word.escapes.iter().collect(), spelling), word)).collect()
}

/// The length of a line continuation at the start of `rest`. Pasting may leave blanks after the mark.
fn continuation_len(rest: &[u8], marks: &[u8]) -> Option<usize> {
    let (mark, after) = rest.split_first()?;
    if !marks.contains(mark) {
        return None;
    }
    let blanks = after.iter().take_while(|&&byte| byte == b' ').count();
    let line_break = line_break_len(&after[blanks..]);
    (line_break > 0 || blanks == after.len()).then_some(1 + blanks + line_break)
}

/// Whether `rest` starts with an `&` that was meant as a part of its word, as in a query. It is read as meant.
fn is_meant_ampersand(rest: &[u8]) -> bool {
    matches!(rest, [b'&', next, ..] if !next.is_ascii_whitespace() && !b"&>;)".contains(next))
}

/// The text that `bytes` start with, as far as an escape can reach.
fn start_of(bytes: &[u8]) -> &str {
    const LONGEST_ESCAPE: usize = r"\ud83d\ude00".len();
    bytes[..bytes.len().min(LONGEST_ESCAPE)].utf8_chunks().next().map_or("", |chunk| chunk.valid())
}
