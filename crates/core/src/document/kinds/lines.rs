//! The kinds that are read line by line: lists, running text and logs.

use serde::{Deserialize, Serialize};

use super::block::Blocks;
use super::kubernetes::Manifest;
use super::log::Log;
use super::trace;
use crate::Span;
use crate::codec::Rows;
use crate::document::extent::{Lead, ListRules};
use crate::document::grammar::{Scanner, Walk};
use crate::document::running::Finder;
use crate::document::{Field, Holds, Kind};
use crate::text::lines;
use crate::view::Spelling;

/// What each line is taken for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Style {
    List(ListRules),
    Text { is_asked: bool },
    Log(Log),
}

/// Reads line by line. Each is one token.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lines {
    style: Style,
    /// The line before was too long, and was cut between two words.
    is_mid_line: bool,
    blocks: Blocks,
    manifest: Manifest,
}

/// The token for one line.
pub struct Line {
    /// Without its break.
    len: usize,
    is_whole: bool,
    is_in_block: bool,
}

impl Lines {
    pub fn new(style: Style) -> Self {
        Self { style, is_mid_line: false, blocks: Blocks::default(), manifest: Manifest::default() }
    }

    /// The shape that decoding should keep, if this is a log.
    pub fn rows(&self) -> Option<Rows> {
        matches!(self.style, Style::Log(_)).then_some(Rows { delimiter: None })
    }

    /// The kind that its style stands for.
    pub fn kind(&self) -> Kind {
        match self.style {
            Style::List(ListRules { is_lone: true, .. }) => Kind::Link,
            Style::List(_) => Kind::List,
            Style::Text { .. } => Kind::Text,
            Style::Log(_) => Kind::Log,
        }
    }
}

/// As [`lines::first`], but a line goes on where curl's trace has wrapped it, and past the soft breaks of a mail's source.
pub fn first_line(rest: &[u8], is_last: bool) -> Option<(usize, usize)> {
    let (mut end, mut next) = trace::first_line(rest, is_last)?;
    if rest[..end].ends_with(b"=") && memchr::memmem::find(&rest[..end], b"=3D").is_some() {
        while rest[..end].ends_with(b"=") && !(is_last && next == rest.len()) {
            let (len, after) = lines::first(&rest[next..], is_last)?;
            (end, next) = (next + len, next + after);
        }
    }
    Some((end, next))
}

impl Scanner for Lines {
    type Token = Line;

    fn next(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, Line)> {
        let (len, next) = first_line(rest, is_last)?;
        let mut is_in_block = false;
        match &mut self.style {
            Style::Log(log) => log.note_directive(&rest[..len]),
            _ => {
                is_in_block = self.blocks.next(&rest[..len]);
                self.manifest.next(&rest[..len]);
            }
        }
        let is_whole = !self.is_mid_line;
        self.is_mid_line = next == len;
        Some((next, Line { len, is_whole, is_in_block }))
    }

    fn visit(&self, line: Line, range: Span, walk: &mut Walk) {
        let mut range = Span::sized(range.start, line.len);
        let holds = match &self.style {
            Style::Log(log) if line.is_whole => return log.visit(range, walk),
            Style::List(rules) if line.is_whole => Holds::Value(Lead::Line(*rules)),
            Style::Text { is_asked: false } => Holds::Text(Finder::PROSE),
            _ => Holds::Text(Finder::SETTLED_PROSE),
        };
        let given_name = if line.is_in_block { self.blocks.name() } else { "" };
        let joints = trace::joints(walk.text(), range);
        if line.is_in_block {
            range.start = range.end - trace::without_offset(range.of(walk.text()).as_bytes()).len();
        }
        let view = match joints.is_empty() {
            true => walk.view.part(range, Spelling::Verbatim),
            false => walk.view.part_with(range, joints.iter().collect(), Spelling::Verbatim),
        };
        let marked_secret = self.manifest.secret_in(view.text());
        walk.field(Field { given_name, above: self.blocks.above(), marked_secret, ..Field::new(&view, holds) });
    }
}
