//! Marks the characters in which two texts differ.

use crate::codec::{Mark, MarkKind, push_mark};
use crate::{Span, Splice};

/// Past this, the whole stretch between the first and the last difference is marked: a diff takes quadratic time.
const MOST_WORDS: usize = 64;

pub(super) fn differences(a: &str, b: &str) -> [Vec<Mark>; 2] {
    let mut marks = [Vec::new(), Vec::new()];
    let whole = Splice::between(a, b);
    let stretches = [whole.range, Span::sized(whole.range.start, whole.text.len())];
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
    let mut ends = stretches.map(|stretch| stretch.start);
    let is_shared = |word: &diff::Result<_>| matches!(word, diff::Result::Both(..));
    for run in diff::slice(&words_a, &words_b).chunk_by(|one, next| is_shared(one) == is_shared(next)) {
        let starts = ends;
        for word in run {
            ends = match word {
                diff::Result::Left(word) => [ends[0] + word.len(), ends[1]],
                diff::Result::Right(word) => [ends[0], ends[1] + word.len()],
                diff::Result::Both(word, _) => ends.map(|end| end + word.len()),
            };
        }
        let change = Splice::between(&a[starts[0]..ends[0]], &b[starts[1]..ends[1]]);
        mark(0, change.range.shifted(starts[0]));
        mark(1, Span::sized(starts[1] + change.range.start, change.text.len()));
    }
    marks
}

/// Where each word and each other character of the stretch starts, then its end.
fn word_borders(text: &str, stretch: Span) -> Vec<usize> {
    let mut in_word = false;
    let starts = stretch.of(text).char_indices().filter(|(_, character)| {
        let goes_on = in_word && character.is_alphanumeric();
        in_word = character.is_alphanumeric();
        !goes_on
    });
    starts.map(|(at, _)| stretch.start + at).take(MOST_WORDS).chain([stretch.end]).collect()
}
