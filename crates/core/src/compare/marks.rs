//! Marks the characters in which two texts differ.

use similar::algorithms::{Capture, Replace, lcs};

use crate::codec::{Mark, MarkKind, push_mark};
use crate::percent::triplet_at;
use crate::{Span, Splice};

/// Past this, the whole stretch between the first and the last difference is marked: a diff takes quadratic time.
const MOST_WORDS: usize = 64;

pub(super) fn differences(a: &str, b: &str) -> [Vec<Mark>; 2] {
    let mut marks = [Vec::new(), Vec::new()];
    let stretches = unshared([a, b]);
    let mut mark = |side: usize, range: Span| {
        if !range.is_empty() {
            push_mark(&mut marks[side], range, MarkKind::Changed);
        }
    };
    let [borders_a, borders_b] = [word_borders(a, stretches[0]), word_borders(b, stretches[1])];
    if borders_a.len().max(borders_b.len()) > MOST_WORDS {
        mark(0, stretches[0]);
        mark(1, stretches[1]);
        return marks;
    }
    // Words first, as letters that two unrelated words happen to share only distract.
    let words = |text, borders: &[usize]| -> Vec<&str> {
        borders.windows(2).map(|word| Span::new(word[0], word[1]).of(text)).collect()
    };
    let (words_a, words_b) = (words(a, &borders_a), words(b, &borders_b));
    let mut runs = Replace::new(Capture::new());
    let Ok(()) = lcs::diff_deadline_raw(&mut runs, &words_a, 0..words_a.len(), &words_b, 0..words_b.len(), None);
    for run in runs.into_inner().ops() {
        let in_a = Span::new(borders_a[run.old_range().start], borders_a[run.old_range().end]);
        let in_b = Span::new(borders_b[run.new_range().start], borders_b[run.new_range().end]);
        let [changed_a, changed_b] = unshared([in_a.of(a), in_b.of(b)]);
        mark(0, changed_a.shifted(in_a.start));
        mark(1, changed_b.shifted(in_b.start));
    }
    marks
}

/// What is left of each text between the start and the end that they share. An escape is never cut.
fn unshared(texts: [&str; 2]) -> [Span; 2] {
    let change = Splice::between(texts[0], texts[1]);
    let stretches = [change.range, Span::sized(change.range.start, change.text.len())];
    let into_escape =
        |side: usize, at: usize| (1..=at.min(2)).find(|back| triplet_at(texts[side].as_bytes(), at - back).is_some());
    let before = (0..2).filter_map(|side| into_escape(side, stretches[side].start)).max().unwrap_or(0);
    let after =
        (0..2).filter_map(|side| into_escape(side, stretches[side].end)).map(|into| 3 - into).max().unwrap_or(0);
    [0, 1].map(|side| Span::new(stretches[side].start - before, stretches[side].end + after).on_borders(texts[side]))
}

/// Where each word, each escape and each other character of the stretch starts, then its end.
fn word_borders(text: &str, stretch: Span) -> Vec<usize> {
    let next = |&at: &usize| {
        let rest = text.get(at..stretch.end)?;
        let word = rest.find(|character: char| !character.is_alphanumeric()).unwrap_or(rest.len());
        Some(at + if triplet_at(rest.as_bytes(), 0).is_some() { 3 } else { word.max(rest.chars().next()?.len_utf8()) })
    };
    std::iter::successors(Some(stretch.start), next).take(MOST_WORDS + 1).collect()
}
