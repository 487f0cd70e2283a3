//! Cuts an input of any size into passages that can be read apart. How it arrives never bears on what is read.

use serde::{Deserialize, Serialize};
use triplet_loops::count_line_breaks;

use super::{Binary, Grammar, Kind, Passage, Recogniser, Verdict};
use crate::limits;
use crate::text::lines::is_break;

/// A passage is about this long, unless one token is longer.
const USUAL_BYTES: usize = 32 << 10;
/// A token that is longer is cut between its words. The longest link fits, with what stands before it.
pub(super) const MOST_BYTES: usize = limits::LINK_BYTES + (64 << 10);

/// What the user or the interface has said about how to read the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadingOptions {
    /// `None` to recognise it.
    pub kind: Option<Kind>,
    /// Nothing waits for the first line, so lines may be joined into one link.
    pub is_whole: bool,
    /// With a base, any word alone on its line is a link.
    pub has_base: bool,
}

/// Is given the input in chunks by [`Self::push`], and gives it out in passages by [`Self::cut`].
#[derive(Clone)]
pub struct Cutter {
    options: ReadingOptions,
    /// Until the kind is known.
    recogniser: Option<Recogniser>,
    grammar: Grammar,
    buffer: Vec<u8>,
    /// How much of the buffer has been given out.
    used: usize,
    offset: usize,
    lines_before: usize,
    has_ended: bool,
    is_in_long_word: bool,
    /// How much was at hand when no passage could be cut. A long token is not scanned again for each small chunk.
    tried: usize,
    usual_bytes: usize,
}

impl Cutter {
    /// A cutter at the start of an input.
    pub fn new(options: ReadingOptions) -> Self {
        Self {
            options,
            recogniser: Some(Recogniser::new(options)),
            grammar: Grammar::default(),
            buffer: Vec::new(),
            used: 0,
            offset: 0,
            lines_before: 0,
            has_ended: false,
            is_in_long_word: false,
            tried: 0,
            usual_bytes: USUAL_BYTES,
        }
    }

    /// Makes passages of about this size.
    pub fn with_size(self, usual_bytes: usize) -> Self {
        Self { usual_bytes, ..self }
    }

    /// About how long its passages are.
    pub fn size(&self) -> usize {
        self.usual_bytes
    }

    /// A cutter to be given the input from where the last passage ended. `None` while the kind is not settled.
    pub fn bookmark(&self) -> Option<Self> {
        if self.recogniser.is_some() {
            return None;
        }
        let Self { options, offset, lines_before, is_in_long_word, .. } = *self;
        let grammar = self.grammar.clone();
        Some(Self { recogniser: None, grammar, offset, lines_before, is_in_long_word, ..Self::new(options) })
    }

    /// Takes more of the input. An empty chunk ends it.
    pub fn push(&mut self, chunk: &[u8]) {
        self.buffer.drain(..std::mem::take(&mut self.used));
        self.buffer.extend_from_slice(chunk);
        self.has_ended = chunk.is_empty();
    }

    /// The kind, as far as the passages so far tell.
    pub fn kind(&self) -> Kind {
        self.options.kind.unwrap_or(self.grammar.kind())
    }

    /// The next passage, or `None` until more input has come. Input that is not text is refused.
    pub fn cut(&mut self) -> Result<Option<Passage>, Binary> {
        let at_hand = self.at_hand().len();
        if at_hand == 0 || !self.is_worth_trying(at_hand) {
            return Ok(None);
        }
        let passage = match self.recognise()? {
            Some(Verdict::Wait) => None,
            Some(Verdict::Undecided(len)) => Some(self.take_by_force(len)),
            _ => self.cut_by_grammar(),
        };
        self.tried = if passage.is_some() { 0 } else { at_hand };
        Ok(passage)
    }

    /// A long token is scanned again only once it has grown by a quarter, or may have ended.
    fn is_worth_trying(&self, at_hand: usize) -> bool {
        let has_grown = at_hand.saturating_sub(self.tried) > self.tried / 4;
        at_hand < USUAL_BYTES || has_grown || self.has_ended || self.buffer.last().is_some_and(is_break)
    }

    /// What has not been given out. A last CR is held back, as its LF may follow.
    fn at_hand(&self) -> &[u8] {
        let rest = &self.buffer[self.used..];
        if self.has_ended { rest } else { rest.trim_suffix(b"\r") }
    }

    /// `None` once the kind is settled.
    fn recognise(&mut self) -> Result<Option<Verdict>, Binary> {
        let Some(mut recogniser) = self.recogniser.take() else { return Ok(None) };
        let verdict = match recogniser.look(self.at_hand(), self.has_ended) {
            // The first line stays by itself, as it may be all that was meant.
            Ok(Verdict::Undecided(len)) if self.offset > 0 => {
                Ok(Verdict::Undecided(len + undecided_len(&mut recogniser, &self.at_hand()[len..], self.has_ended)))
            }
            verdict => verdict,
        };
        match verdict {
            Ok(Verdict::Settled(grammar)) => self.grammar = *grammar,
            Ok(Verdict::Text) => {}
            _ => {
                self.recogniser = Some(recogniser);
                return verdict.map(Some);
            }
        }
        Ok(None)
    }

    fn cut_by_grammar(&mut self) -> Option<Passage> {
        if self.is_in_long_word {
            return self.cut_long_word();
        }
        let at_hand = self.at_hand();
        for most in [self.usual_bytes, MOST_BYTES] {
            let mut window = &at_hand[..at_hand.len().min(most)];
            let is_last = self.has_ended && window.len() == at_hand.len();
            if window.len() < at_hand.len() {
                window = window.trim_suffix(b"\r");
            }
            let mut after = self.grammar.clone();
            let len = after.skim(window, is_last, self.usual_bytes);
            if len > 0 {
                return Some(self.take(len, after));
            }
        }
        if at_hand.len() > MOST_BYTES { self.cut_long_token() } else { None }
    }

    /// Cuts a token that is too long to hold: at its last line break, or else between two words.
    fn cut_long_token(&mut self) -> Option<Passage> {
        let at_hand = self.at_hand();
        let window = &at_hand[..MOST_BYTES];
        let Some(border) = window.iter().rposition(is_break).or_else(|| window.iter().rposition(ends_word)) else {
            return self.cut_long_word();
        };
        let len = border + if at_hand[border..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(self.take_by_force(len))
    }

    /// Gives out what is at hand of a word that is longer than a link may be. Only its first passage is read.
    fn cut_long_word(&mut self) -> Option<Passage> {
        let at_hand = self.at_hand();
        let end = at_hand.iter().position(ends_word);
        let word = &at_hand[..end.unwrap_or(at_hand.len())];
        // A backslash stays with the quote that it may escape.
        let len = word.len() - word.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2;
        let is_first = !self.is_in_long_word;
        self.is_in_long_word = end.is_none() && !(self.has_ended && len == 0);
        match len {
            0 if self.is_in_long_word => None,
            0 => self.cut_by_grammar(),
            _ => {
                let passage = self.take_by_force(len);
                let grammar = if is_first { passage.grammar } else { Grammar::Unread };
                Some(Passage { is_too_long: true, grammar, ..passage })
            }
        }
    }

    /// Cuts at `len`. If that is inside a token, the grammar remembers it.
    fn take_by_force(&mut self, len: usize) -> Passage {
        let mut after = self.grammar.clone();
        after.skim(&self.at_hand()[..len], true, usize::MAX);
        self.take(len, after)
    }

    /// Gives out `len` bytes. `after` is the grammar's state at their end.
    fn take(&mut self, len: usize, after: Grammar) -> Passage {
        let bytes = self.at_hand()[..len].to_vec();
        let (offset, lines_before) = (self.offset, self.lines_before);
        self.used += len;
        self.offset += len;
        self.lines_before += count_line_breaks(0, &bytes);
        let ends_record = after.is_between_records();
        let grammar = std::mem::replace(&mut self.grammar, after);
        Passage {
            bytes,
            offset,
            lines_before,
            grammar,
            ends_record,
            is_too_long: false,
            is_asked: self.options.kind.is_some(),
        }
    }
}

/// How much of `rest` is further lines that leave the kind open. There may be a million, such as blank ones.
fn undecided_len(recogniser: &mut Recogniser, rest: &[u8], is_last: bool) -> usize {
    let mut len = 0;
    while len < rest.len().min(USUAL_BYTES) {
        let mut after = recogniser.clone();
        let Ok(Verdict::Undecided(line_len)) = after.look(&rest[len..], is_last) else { break };
        *recogniser = after;
        len += line_len;
    }
    len
}

fn ends_word(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'"' | b'<' | b'>')
}

/// The kind and the passages of an input that is at hand.
///
/// ```
/// use triplet_core::document::{Kind, passages};
/// let (kind, passages) = passages(br#"{"next": "https:\/\/example.com\/"}"#, Default::default()).unwrap();
/// let mut links = Vec::new();
/// passages[0].each_link(&mut |found| links.push(found.text().to_owned()));
/// assert_eq!((kind, links), (Kind::Json, vec!["https://example.com/".to_owned()]));
/// ```
pub fn passages(input: &[u8], options: ReadingOptions) -> Result<(Kind, Vec<Passage>), Binary> {
    let mut cutter = Cutter::new(options);
    cutter.push(input);
    cutter.push(&[]);
    let passages = std::iter::from_fn(|| cutter.cut().transpose()).collect::<Result<_, _>>()?;
    Ok((cutter.kind(), passages))
}
