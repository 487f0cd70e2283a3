//! Tells the kind from the first lines. Each is judged as it comes, so that a growing log is read at once; only a line
//! that would read differently alone waits for the next.

use super::cutter::MOST_BYTES;
use super::extent::{self, ListRules};
use super::kinds::csv::Csv;
use super::kinds::lines::{Lines, Style, first_line};
use super::kinds::link::{OneLink, spans_lines};
use super::kinds::{har, json, log, mail, markup, request};
use super::{Binary, Grammar, Kind, ReadingOptions};
use crate::Span;
use crate::diagnosis::paste::is_enclosed_link;
use crate::known::cookie_file::cookie_in_line;
use crate::link::{self, Form};
use crate::percent::triplets;
use crate::text::lines;
use crate::view::View;

/// A line is judged by this much of its start, and no more is waited for.
const SAMPLE_BYTES: usize = 64 << 10;
/// After so many lines that tell nothing, comments aside, it is text.
const MOST_UNDECIDED: usize = 8;

/// What one more line has told of the kind.
pub(crate) enum Verdict {
    /// More input is needed.
    Wait,
    /// So many bytes are a line that tells nothing, and is read as text.
    Undecided(usize),
    /// It is text, as the lines so far were read.
    Text,
    Settled(Box<Grammar>),
}

/// Is shown the input's lines, one by one, until one settles the kind.
#[derive(Clone)]
pub(crate) struct Recogniser {
    options: ReadingOptions,
    /// The lines so far that were neither empty nor a comment.
    undecided: usize,
    /// The last of those could be a title.
    has_title: bool,
    is_at_start: bool,
    /// The last line that was not empty.
    above: String,
}

/// The input from the line that is being judged on.
#[derive(Clone, Copy)]
struct Ahead<'a> {
    bytes: &'a [u8],
    is_last: bool,
}

enum NextLine {
    NotYet,
    None,
    Is(String),
}

impl Ahead<'_> {
    /// As much as may be waited for, and whether that is all there is to judge by.
    fn sample(self) -> Self {
        let is_full = self.bytes.len() >= SAMPLE_BYTES;
        Self { bytes: &self.bytes[..self.bytes.len().min(SAMPLE_BYTES)], is_last: self.is_last || is_full }
    }

    /// The first line from `from` on that is not empty.
    fn next_line(self, from: usize) -> NextLine {
        let Self { bytes, is_last } = self.sample();
        let rest = bytes[from..].trim_ascii_start();
        match lines::first(rest, is_last) {
            Some((len, _)) => NextLine::Is(String::from_utf8_lossy(&rest[..len]).into_owned()),
            None if is_last => NextLine::None,
            None => NextLine::NotYet,
        }
    }
}

fn settled(grammar: Grammar) -> Verdict {
    Verdict::Settled(Box::new(grammar))
}

fn lines_of(style: Style) -> Verdict {
    settled(Grammar::Lines(Lines::new(style)))
}

fn one_link() -> Verdict {
    settled(Grammar::Link(OneLink::default()))
}

/// Whether all of the input is one link over several lines. The rest is waited for only if the sample looks so.
fn judge_wrapped_link(ahead: Ahead) -> Option<Verdict> {
    let sample = ahead.sample();
    if !sample.is_last {
        return Some(Verdict::Wait);
    }
    if ahead.bytes.len() > MOST_BYTES || !spans_lines(&String::from_utf8_lossy(sample.bytes)) {
        return None;
    }
    if !ahead.is_last {
        return Some(Verdict::Wait);
    }
    spans_lines(&String::from_utf8_lossy(ahead.bytes)).then(one_link)
}

impl Recogniser {
    pub fn new(options: ReadingOptions) -> Self {
        Self { options, undecided: 0, has_title: false, is_at_start: true, above: String::new() }
    }

    /// Judges the line that `rest` starts with.
    pub fn look(&mut self, rest: &[u8], is_last: bool) -> Result<Verdict, Binary> {
        if let Some(verdict) = self.as_asked() {
            return Ok(verdict);
        }
        let ahead = Ahead { bytes: rest, is_last };
        let sample = ahead.sample();
        let Some((len, next)) = first_line(sample.bytes, sample.is_last) else { return Ok(Verdict::Wait) };
        let signed = if self.is_at_start { Binary::signed(&rest[..len]) } else { None };
        if let Some(binary) = signed.or_else(|| Binary::of_line(&rest[..len])) {
            return Err(binary);
        }
        let view = View::of_bytes(&rest[..len]);
        let line = view.text();
        if !line.trim_ascii().is_empty() {
            let verdict = if self.options.kind == Some(Kind::Csv) {
                Csv::recognise(&self.above, line, true).map(|csv| settled(Grammar::Csv(csv)))
            } else {
                self.judge(line, ahead, next)
            };
            if let Some(verdict) = verdict {
                return Ok(verdict);
            }
            self.note_undecided(line);
        }
        let has_run_out = self.undecided > MOST_UNDECIDED && self.options.kind.is_none();
        Ok(if has_run_out || next >= SAMPLE_BYTES { Verdict::Text } else { Verdict::Undecided(next) })
    }

    fn note_undecided(&mut self, line: &str) {
        self.is_at_start = false;
        if !line.starts_with('#') {
            self.undecided += 1;
            self.has_title = is_title(line);
        }
        line.clone_into(&mut self.above);
    }

    /// The kind that the user has named. CSV is not settled by that, as its delimiter has yet to be found.
    fn as_asked(&self) -> Option<Verdict> {
        Some(match self.options.kind? {
            Kind::Link => one_link(),
            Kind::List => lines_of(Style::List(ListRules { is_asked: true, ..self.list_rules() })),
            Kind::Text => lines_of(Style::Text { is_asked: true }),
            Kind::Log => lines_of(Style::Log(Default::default())),
            Kind::Csv => return None,
            Kind::Json => settled(Grammar::json()),
            Kind::Markup => settled(Grammar::Markup(Default::default())),
            Kind::Request => settled(Grammar::Requests(Default::default())),
            Kind::Har => settled(Grammar::Har(Default::default())),
            Kind::Mail => settled(Grammar::Mail(Default::default())),
        })
    }

    fn list_rules(&self) -> ListRules {
        ListRules { has_base: self.options.has_base, ..ListRules::default() }
    }

    /// `None` if `line` tells nothing. `next` is where the line after it starts.
    fn judge(&self, line: &str, ahead: Ahead, next: usize) -> Option<Verdict> {
        // It would pass for a table, whose cells say nothing one by one.
        if cookie_in_line(line).is_some() {
            return Some(lines_of(Style::Text { is_asked: false }));
        }
        if self.is_at_start
            && let Some(verdict) = self.judge_first(line, ahead, next)
        {
            return Some(verdict);
        }
        if line.starts_with("{\"") && json::starts(line.as_bytes()) {
            return Some(settled(Grammar::json()));
        }
        // Further down, a command stands in a script or a manual.
        if self.undecided == 0 {
            let below = match ahead.next_line(next) {
                NextLine::NotYet if request::needs_next_line(line) => return Some(Verdict::Wait),
                NextLine::Is(below) => below,
                _ => String::new(),
            };
            if request::starts(line, &below) {
                return Some(settled(Grammar::Requests(Default::default())));
            }
        }
        if log::is_server_line(line) {
            return Some(lines_of(Style::Log(Default::default())));
        }
        if let Some(csv) = Csv::recognise(&self.above, line, false) {
            return Some(settled(Grammar::Csv(csv)));
        }
        if self.may_start_list(line) && self.is_list_line(line) {
            return self.judge_list(line, ahead, next);
        }
        if log::is_logfmt(line) {
            return Some(lines_of(Style::Log(Default::default())));
        }
        self.judge_title(line, ahead, next)
    }

    /// The kinds that only the input's first line can start.
    fn judge_first(&self, line: &str, ahead: Ahead, next: usize) -> Option<Verdict> {
        let sample = ahead.sample();
        if json::starts(line.as_bytes()) {
            return Some(match har::starts(sample.bytes, sample.is_last) {
                None => Verdict::Wait,
                Some(true) => settled(Grammar::Har(Default::default())),
                Some(false) => settled(Grammar::json()),
            });
        }
        if markup::starts(line.as_bytes()) {
            return Some(settled(Grammar::Markup(Default::default())));
        }
        if mail::may_start(line.as_bytes()) {
            return match mail::starts(sample.bytes, sample.is_last) {
                None => Some(Verdict::Wait),
                Some(is_mail) => is_mail.then(|| settled(Grammar::Mail(Default::default()))),
            };
        }
        if self.options.is_whole
            && let Some(verdict) = judge_wrapped_link(ahead)
        {
            return Some(verdict);
        }
        if !is_enclosed_link(line) || next >= SAMPLE_BYTES {
            return None;
        }
        // Around a lone link, quotes are damage. Around each of many they are a notation.
        match ahead.next_line(next) {
            NextLine::NotYet => Some(Verdict::Wait),
            NextLine::None => Some(one_link()),
            NextLine::Is(_) => line.starts_with('"').then(|| settled(Grammar::Csv(Csv::of_one_column()))),
        }
    }

    /// Comments and a title may stand above a list. A link further down, or under a line of code, stands in a text.
    fn may_start_list(&self, line: &str) -> bool {
        match self.undecided {
            0 => true,
            1 => self.has_title && !line.starts_with([' ', '\t']),
            _ => false,
        }
    }

    fn is_list_line(&self, line: &str) -> bool {
        // A JWT, which starts with `{"` in Base64.
        let is_token = line.trim_start_matches("Bearer ").starts_with("eyJ") && line.contains('.');
        is_token || extent::is_link_line(line, self.list_rules())
    }

    /// `line` could start a list. The line below tells whether a weak link does, and whether there are columns.
    fn judge_list(&self, line: &str, ahead: Ahead, next: usize) -> Option<Verdict> {
        let mut delimiters = b",;|".iter().copied().filter(|&delimiter| has_column(line, delimiter)).peekable();
        let is_weak = is_weak_link(line);
        let mut rules = self.list_rules();
        match ahead.next_line(next) {
            NextLine::NotYet if is_weak || delimiters.peek().is_some() => return Some(Verdict::Wait),
            NextLine::NotYet => {}
            NextLine::None => rules.is_lone = self.is_at_start,
            NextLine::Is(below) if is_weak && (is_weak_link(&below) || !self.is_list_line(&below)) => return None,
            NextLine::Is(below) => rules.delimiter = delimiters.find(|&delimiter| has_column(&below, delimiter)),
        }
        (!is_weak || self.is_at_start).then(|| lines_of(Style::List(rules)))
    }

    /// A list's first line may be one word that is no link, such as `url`.
    fn judge_title(&self, line: &str, ahead: Ahead, next: usize) -> Option<Verdict> {
        if !self.is_at_start || !line.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return None;
        }
        match ahead.next_line(next) {
            NextLine::NotYet => Some(Verdict::Wait),
            NextLine::Is(below) if link::is_whole_link(&below) && !below.contains([' ', '\t']) => {
                Some(lines_of(Style::List(self.list_rules())))
            }
            _ => None,
        }
    }
}

/// Whether `delimiter` may end a first column inside the link that starts `line`.
fn has_column(line: &str, delimiter: u8) -> bool {
    let line = line.trim_ascii();
    let link = extent::first_word(line, Span::whole(line)).of(line);
    extent::first_column_end(link, delimiter).is_some()
}

fn is_title(line: &str) -> bool {
    line.starts_with(char::is_alphanumeric) && !line.contains(['=', '{', ';', '"', '[', '<'])
}

/// Whether `line` is a link alone, but among other lines more likely a setting, as `debug=1`, `url=https://…` and
/// `color:red` are.
fn is_weak_link(line: &str) -> bool {
    let Some(parts) = link::split(line) else { return false };
    match parts.form {
        Form::Query if !parts.properties => {
            let is_encoded = line.contains(['&', '?']) || triplets(line.as_bytes()).next().is_some();
            !is_encoded || line.split_once('=').is_some_and(|(_, value)| link::is_whole_link(value))
        }
        Form::Absolute => !parts.special && !link::is_whole_link(line.trim_ascii()),
        _ => false,
    }
}
