//! Unescaped text, and its way back to the text that it was read from.

mod cmd;
pub(crate) mod escapes;
mod shell;
mod spelling;
mod transcode;

use std::borrow::Cow;

use escapes::{Meaning, Unescaper};
pub(crate) use spelling::Spelling;
pub(crate) use transcode::Transcoder;

use crate::order::sort_by_offset;
use crate::text::has_any;
use crate::{Span, Splice};

/// A stretch that reads differently from how it is written.
#[derive(Clone, Copy)]
struct Escape {
    plain: Span,
    /// Counted from the start of the view's source.
    written: Span,
}

/// For a source that can only be written anew as a whole, such as Base64.
struct Packing<'a> {
    unpacked: Vec<u8>,
    pack: Pack<'a>,
}

/// Gives the splices into the outer text that make it hold these bytes.
type Pack<'a> = Box<dyn Fn(&[u8]) -> Vec<Splice> + 'a>;

/// Unescaped text that knows where each part of it is written. Views stack: a link may be a view of an attribute, which
/// is a view of a mail's part, which is a view of bytes.
pub struct View<'a> {
    text: Cow<'a, str>,
    outer: Option<&'a View<'a>>,
    /// Where its source stands in the outer text.
    range: Span,
    escapes: Vec<Escape>,
    spelling: Spelling,
    packing: Option<Packing<'a>>,
}

impl<'a> View<'a> {
    /// A text that stands in no other.
    pub fn of(text: &'a str) -> Self {
        let (range, spelling) = (Span::whole(text), Spelling::Verbatim);
        Self { text: text.into(), outer: None, range, escapes: Vec::new(), spelling, packing: None }
    }

    /// Bytes as text. One that is not UTF-8 reads as its escape, which a server takes for the same byte.
    pub fn of_bytes(bytes: &'a [u8]) -> Self {
        if let Ok(text) = simdutf8::basic::from_utf8(bytes) {
            return Self::of(text);
        }
        let mut builder = Builder::default();
        for chunk in bytes.utf8_chunks() {
            builder.keep(chunk.valid());
            for &byte in chunk.invalid() {
                builder.escape(1, &Meaning::Byte(byte).text());
            }
        }
        builder.finish(Self { range: Span::sized(0, bytes.len()), ..Self::of("") })
    }

    /// The text, without its escapes.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A part of this text as it stands. What is written into it is spelled by `spelling`.
    pub(crate) fn part(&'a self, range: Span, spelling: Spelling) -> Self {
        Self { outer: Some(self), range, spelling, ..Self::of(range.of(&self.text)) }
    }

    /// A part of this text, without the escapes that `unescaper` knows.
    pub(crate) fn unescaped(&'a self, range: Span, unescaper: Unescaper, spelling: Spelling) -> Self {
        let source = range.of(&self.text);
        if !has_any(source, &[unescaper.mark]) {
            return self.part(range, spelling);
        }
        let mut builder = Builder::default();
        for at in memchr::memchr_iter(unescaper.mark, source.as_bytes()) {
            if at >= builder.read
                && let Some((len, meaning)) = (unescaper.read)(&source[at..])
            {
                builder.keep(&source[builder.read..at]);
                builder.escape(len, &meaning.text());
            }
        }
        if builder.read == 0 {
            return self.part(range, spelling);
        }
        builder.keep(&source[builder.read..]);
        builder.finish(self.part(range, spelling))
    }

    /// A part of this text, percent-decoded. Bytes that are not UTF-8 read as U+FFFD.
    pub(crate) fn percent_decoded(&'a self, range: Span, plus_is_space: bool) -> Self {
        let source = range.of(&self.text);
        transcode::percent(source, plus_is_space).finish(self.part(range, Spelling::Percent { plus_is_space }))
    }

    /// This text with `splices` made. Of two that overlap, the one that starts first wins.
    pub(crate) fn with(&'a self, splices: Vec<&Splice>) -> Self {
        self.part_with(Span::whole(&self.text), splices, Spelling::Verbatim)
    }

    /// [`Self::with`], for a part of this text in which all the splices lie.
    pub(crate) fn part_with(&'a self, range: Span, mut splices: Vec<&Splice>, spelling: Spelling) -> Self {
        sort_by_offset(&mut splices, |splice| splice.range.start);
        let mut builder = Builder::default();
        for splice in splices {
            if splice.range.start >= range.start + builder.read {
                builder.keep(&self.text[range.start + builder.read..splice.range.start]);
                builder.escape(splice.range.len(), &splice.text);
            }
        }
        builder.keep(&self.text[range.start + builder.read..range.end]);
        builder.finish(self.part(range, spelling))
    }

    /// The bytes that are packed into `range`, as text in `encoding`.
    pub(crate) fn unpacked(
        &'a self,
        range: Span,
        unpacked: Vec<u8>,
        encoding: &'static encoding_rs::Encoding,
        pack: impl Fn(&[u8]) -> Vec<Splice> + 'a,
    ) -> Self {
        let mut transcoder = Transcoder::new(encoding);
        for &byte in &unpacked {
            transcoder.push(byte, 1);
        }
        let spelling = if encoding == encoding_rs::UTF_8 { Spelling::Verbatim } else { Spelling::Ascii };
        let view = transcoder.finish(self, range, spelling);
        Self { packing: Some(Packing { unpacked, pack: Box::new(pack) }), ..view }
    }

    /// The range of the outer text that `range` was read from.
    pub fn source(&self, range: Span) -> Span {
        if self.packing.is_some() { self.range } else { self.written(range).shifted(self.range.start) }
    }

    /// [`Self::source`], through every view down to the outermost text or bytes.
    pub fn origin(&self, range: Span) -> Span {
        let source = self.source(range);
        self.outer.map_or(source, |outer| outer.origin(source))
    }

    /// [`Self::source`], as far out as the text of `target`.
    pub(crate) fn source_in(&self, target: &View, range: Span) -> Span {
        match self.outer {
            Some(outer) if !std::ptr::addr_eq(self, target) => outer.source_in(target, self.source(range)),
            _ => range,
        }
    }

    /// Splices into the outer text that make this one read as `splices` would make it.
    pub fn lift(&self, mut splices: Vec<Splice>) -> Vec<Splice> {
        if splices.is_empty() {
            return splices;
        }
        Splice::put_in_order(&mut splices);
        let respelled = self.spelling.respell(self, self.on_whole_escapes(splices));
        match &self.packing {
            Some(packing) => (packing.pack)(&Splice::apply_to_bytes(&packing.unpacked, &respelled)),
            None => respelled.into_iter().map(|splice| splice.shifted(self.range.start)).collect(),
        }
    }

    /// [`Self::lift`], through every view down to the outermost text or bytes.
    pub fn lift_all(&self, splices: Vec<Splice>) -> Vec<Splice> {
        let lifted = self.lift(splices);
        match self.outer {
            Some(outer) => outer.lift_all(lifted),
            None => lifted,
        }
    }

    /// [`Self::lift`], as far out as the text of `target`.
    #[inline]
    pub(crate) fn lift_to(&self, target: &View, mut splices: Vec<Splice>) -> Vec<Splice> {
        let mut view = self;
        while !splices.is_empty()
            && let Some(outer) = view.outer
            && !std::ptr::addr_eq(view, target)
        {
            (splices, view) = (view.lift(splices), outer);
        }
        splices
    }

    /// Where the offset `at` of the text of `outer` lies in this text. No view between the two may be packed.
    pub(crate) fn offset_of(&self, outer: &View, at: usize) -> usize {
        let Some(next) = self.outer else { return at };
        if std::ptr::addr_eq(self, outer) {
            return at;
        }
        let at = next.offset_of(outer, at).saturating_sub(self.range.start);
        match self.escapes[..self.escapes.partition_point(|escape| escape.written.start < at)].last() {
            Some(escape) => escape.plain.end + at.saturating_sub(escape.written.end),
            None => at,
        }
    }

    /// The source as it is written. Empty where that is not text.
    fn source_text(&self) -> &str {
        match (self.outer, &self.packing) {
            (Some(outer), None) => self.range.of(&outer.text),
            _ => "",
        }
    }

    /// The last escape that starts before the offset `at` of this text.
    fn last_escape_before(&self, at: usize) -> Option<&Escape> {
        self.escapes[..self.escapes.partition_point(|escape| escape.plain.start < at)].last()
    }

    /// The escape that `at` lies strictly inside.
    fn escape_around(&self, at: usize) -> Option<&Escape> {
        self.last_escape_before(at).filter(|escape| at < escape.plain.end)
    }

    /// Half an escape has no source, so a splice that ends inside one takes in the rest of it.
    fn on_whole_escapes(&self, splices: Vec<Splice>) -> Vec<Splice> {
        let mut grown: Vec<Splice> = Vec::with_capacity(splices.len());
        let mut last_end = 0;
        for Splice { range, text } in splices {
            let start = self.escape_around(range.start).map_or(range.start, |escape| escape.plain.start);
            let end = self.escape_around(range.end).map_or(range.end, |escape| escape.plain.end);
            match grown.last_mut() {
                // Two splices meet in one escape. The first gives back what it took in, and they become one.
                Some(last) if last.range.end > start => {
                    last.text.truncate(last.text.len() - (last.range.end - last_end));
                    last.text.extend([&self.text[last_end..range.start], &text, &self.text[range.end..end]]);
                    last.range.end = end;
                }
                _ => {
                    let text = [&self.text[start..range.start], &text, &self.text[range.end..end]].concat();
                    grown.push(Splice::new(Span::new(start, end), text));
                }
            }
            last_end = range.end;
        }
        grown
    }

    /// Where `range` is written, counted from the start of the source. What reads as nothing at its ends is left out.
    fn written(&self, range: Span) -> Span {
        let end = match self.last_escape_before(range.end) {
            Some(escape) => escape.written.end + range.end.saturating_sub(escape.plain.end),
            None => range.end,
        };
        if range.is_empty() {
            return Span::sized(end, 0);
        }
        let start = match self.last_escape_before(range.start + 1) {
            Some(escape) if range.start < escape.plain.end => escape.written.start,
            Some(escape) => escape.written.end + (range.start - escape.plain.end),
            None => range.start,
        };
        Span::new(start, end)
    }
}

/// Makes a view's text while its source is read from start to end.
#[derive(Default)]
struct Builder {
    text: String,
    escapes: Vec<Escape>,
    read: usize,
}

impl Builder {
    fn keep(&mut self, text: &str) {
        self.text.push_str(text);
        self.read += text.len();
    }

    /// The next `len` bytes of the source read as `plain`.
    fn escape(&mut self, len: usize, plain: &str) {
        self.escapes
            .push(Escape { plain: Span::sized(self.text.len(), plain.len()), written: Span::sized(self.read, len) });
        self.text.push_str(plain);
        self.read += len;
    }

    fn finish(self, view: View<'_>) -> View<'_> {
        View { text: self.text.into(), escapes: self.escapes, ..view }
    }
}
