//! Marks the characters in which two texts differ.

use similar::algorithms::{Capture, Replace, lcs};

use crate::codec::{Mark, MarkKind, push_mark};
use crate::percent::triplet_at;
use crate::{Span, Splice};

/// A diff takes quadratic time, so a stretch of more words is first cut at a piece that both texts share.
const MOST_WORDS: usize = 64;
/// After so many halvings, the whole stretch between the first and the last difference is marked.
const MOST_CUTS: usize = 10;
const SHARED_PIECE_BYTES: usize = 24;
const ESCAPE_BYTES: usize = "%20".len();

type Marks = [Vec<Mark>; 2];

/// The marks for `a` and for `b`.
pub(super) fn differences(a: &str, b: &str) -> Marks {
    let mut marks = Marks::default();
    mark_within([a, b], [Span::whole(a), Span::whole(b)], MOST_CUTS, &mut marks);
    marks
}

fn mark(marks: &mut Marks, ranges: [Span; 2]) {
    for (marks, range) in marks.iter_mut().zip(ranges) {
        if !range.is_empty() {
            push_mark(marks, range, MarkKind::Changed);
        }
    }
}

fn mark_within(texts: [&str; 2], ranges: [Span; 2], cuts_left: usize, marks: &mut Marks) {
    let stretches = unshared(texts, ranges);
    let borders = [0, 1].map(|side| word_borders(texts[side], stretches[side]));
    if borders.iter().all(|borders| borders.len() <= MOST_WORDS) {
        let is_one_long_word = borders.iter().all(|borders| borders.len() <= 2) && stretches[0].len() > MOST_WORDS;
        if !is_one_long_word {
            return mark_words(texts, &borders, marks);
        }
    }
    match shared_middle(texts, stretches) {
        Some(cuts) if cuts_left > 0 => {
            let before = [0, 1].map(|side| Span::new(stretches[side].start, cuts[side]));
            let after = [0, 1].map(|side| Span::new(cuts[side], stretches[side].end));
            mark_within(texts, before, cuts_left - 1, marks);
            mark_within(texts, after, cuts_left - 1, marks);
        }
        _ => mark(marks, stretches),
    }
}

/// Where a piece from the middle of the first stretch stands in each text, if the second has it too.
fn shared_middle(texts: [&str; 2], stretches: [Span; 2]) -> Option<[usize; 2]> {
    let [a, b] = [0, 1].map(|side| stretches[side].of(texts[side]));
    // The very middle may be what differs.
    for start in [a.len() / 2, a.len() / 3, a.len() / 3 * 2].map(|start| a.floor_char_boundary(start)) {
        let piece = a.get(start..a.ceil_char_boundary(start + SHARED_PIECE_BYTES))?;
        if piece.len() < SHARED_PIECE_BYTES {
            continue;
        }
        if let Some(found) = b.match_indices(piece).map(|(at, _)| at).min_by_key(|at| at.abs_diff(start)) {
            return Some([stretches[0].start + start, stretches[1].start + found]);
        }
    }
    None
}

fn mark_words([a, b]: [&str; 2], [borders_a, borders_b]: &[Vec<usize>; 2], marks: &mut Marks) {
    // Words first, as letters that two unrelated words happen to share only distract.
    let words = |text, borders: &[usize]| -> Vec<&str> {
        borders.windows(2).map(|word| Span::new(word[0], word[1]).of(text)).collect()
    };
    let (words_a, words_b) = (words(a, borders_a), words(b, borders_b));
    let mut runs = Replace::new(Capture::new());
    let Ok(()) = lcs::diff_deadline_raw(&mut runs, &words_a, 0..words_a.len(), &words_b, 0..words_b.len(), None);
    for run in runs.into_inner().ops() {
        let in_a = Span::new(borders_a[run.old_range().start], borders_a[run.old_range().end]);
        let in_b = Span::new(borders_b[run.new_range().start], borders_b[run.new_range().end]);
        mark(marks, unshared([a, b], [in_a, in_b]));
    }
}

/// What is left of each range between the start and the end that they share. An escape is never cut.
fn unshared(whole: [&str; 2], ranges: [Span; 2]) -> [Span; 2] {
    let texts = [0, 1].map(|side| ranges[side].of(whole[side]));
    let change = Splice::between(texts[0], texts[1]);
    let stretches = [change.range, Span::sized(change.range.start, change.text.len())];
    let before = (0..2).filter_map(|side| into_escape(texts[side], stretches[side].start)).max().unwrap_or(0);
    let after = (0..2)
        .filter_map(|side| into_escape(texts[side], stretches[side].end))
        .map(|into| ESCAPE_BYTES - into)
        .max()
        .unwrap_or(0);
    [0, 1].map(|side| {
        Span::new(stretches[side].start - before, stretches[side].end + after)
            .on_borders(texts[side])
            .shifted(ranges[side].start)
    })
}

/// How many bytes of an escape stand before `at`, if `at` lies inside one.
fn into_escape(text: &str, at: usize) -> Option<usize> {
    (1..=at.min(ESCAPE_BYTES - 1)).find(|back| triplet_at(text.as_bytes(), at - back).is_some())
}

/// Where each word, each escape and each other character of the stretch starts, then its end.
fn word_borders(text: &str, stretch: Span) -> Vec<usize> {
    let next = |&at: &usize| Some(at + first_word_len(text.get(at..stretch.end)?)?);
    std::iter::successors(Some(stretch.start), next).take(MOST_WORDS + 1).collect()
}

/// The length of the escape, the word or the other character that starts `text`. `None` if it is empty.
fn first_word_len(text: &str) -> Option<usize> {
    if triplet_at(text.as_bytes(), 0).is_some() {
        return Some(ESCAPE_BYTES);
    }
    let word = text.find(|character: char| !character.is_alphanumeric()).unwrap_or(text.len());
    Some(word.max(text.chars().next()?.len_utf8()))
}
