//! The few blocks of a big text that are drawn at a time.

use triplet_core::Span;
use triplet_core::text::lines;

pub(super) const BLOCK: usize = 3 << 10;
pub(super) const BLOCKS: usize = 4;
/// A block starts after the first line break this near to its nominal start, or else at a character.
pub(super) const SNAP: usize = 1 << 10;

/// The line that a stretch of text starts in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Line {
    pub number: usize,
    pub starts_here: bool,
}

#[derive(Clone, Default)]
pub(super) struct Window {
    /// The number of its first block in the whole text.
    pub first: usize,
    pub blocks: Vec<(Span, Vec<u8>)>,
    pub starts_line: bool,
    /// The number of the line that it starts in, once that is known.
    pub line_number: Option<usize>,
}

impl Window {
    /// For the start of a text whose blob is not there yet.
    pub fn of_head(head: String) -> Self {
        Self {
            first: 0,
            blocks: vec![(Span::whole(&head), head.into_bytes())],
            starts_line: true,
            line_number: Some(1),
        }
    }

    /// The range to read for the window that starts with block `first`.
    pub fn range_to_read(first: usize) -> Span {
        Span::sized(first * BLOCK, BLOCKS * BLOCK + SNAP)
    }

    /// `bytes` are those of [`Self::range_to_read`]. The line's number follows from `earlier` if the two overlap.
    pub fn of(first: usize, bytes: &[u8], earlier: &Self) -> Self {
        let border = |nth: usize| if first + nth == 0 { 0 } else { border_near(bytes, nth * BLOCK) };
        let block = |nth: usize| {
            let (start, end) = (border(nth), border(nth + 1));
            (Span::new(start, end).shifted(first * BLOCK), bytes[start..end].to_vec())
        };
        let starts_line = first == 0 || bytes[..border(0)].ends_with(b"\n");
        let window = Self { first, blocks: (0..BLOCKS).map(block).collect(), starts_line, line_number: None };
        Self { line_number: window.line_number_beside(earlier), ..window }
    }

    pub fn range(&self) -> Span {
        let ends = self.blocks.first().zip(self.blocks.last());
        ends.map(|((first, _), (last, _))| Span::new(first.start, last.end)).unwrap_or_default()
    }

    pub fn line(&self) -> Option<Line> {
        Some(Line { number: self.line_number?, starts_here: self.starts_line })
    }

    /// The line breaks from its start to `offset`, if it reaches that far.
    fn breaks_before(&self, offset: usize) -> Option<usize> {
        let bytes: Vec<u8> = self.blocks.iter().flat_map(|(_, bytes)| bytes).copied().collect();
        Some(lines::count_breaks(0, bytes.get(..offset.checked_sub(self.range().start)?)?))
    }

    fn line_number_beside(&self, other: &Self) -> Option<usize> {
        if self.range().start == 0 {
            return Some(1);
        }
        let number = other.line_number?;
        let later = other.breaks_before(self.range().start).map(|breaks| number + breaks);
        later.or_else(|| number.checked_sub(self.breaks_before(other.range().start)?))
    }
}

fn border_near(bytes: &[u8], nominal: usize) -> usize {
    const MOST_CONTINUATION_BYTES: usize = 3;
    let is_continuation = |byte: &&u8| (0x80..0xC0).contains(*byte);
    let Some(near) = bytes.get(nominal..bytes.len().min(nominal + SNAP)) else { return bytes.len() };
    match near.iter().position(|&byte| byte == b'\n') {
        Some(line_break) => nominal + line_break + 1,
        None => nominal + near.iter().take(MOST_CONTINUATION_BYTES).take_while(is_continuation).count(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_numbers_follow_from_one_window_to_the_next_and_back() {
        let text: String = (1..9000).map(|number| format!("{number}\n")).collect();
        let mut window = Window::default();
        for first in [0, 1, 2, 3, 2] {
            window = Window::of(first, Window::range_to_read(first).of(&text).as_bytes(), &window);
            let number = window.range().of(&text).lines().next().unwrap().parse().unwrap();
            assert_eq!(window.line(), Some(Line { number, starts_here: true }));
        }
        assert_eq!(Window::of(9, Window::range_to_read(9).of(&text).as_bytes(), &window).line(), None);
    }
}
