//! Where the pieces of the chosen link stand in the input and in the result, to colour them and to point at them.

use serde::{Deserialize, Serialize};

use crate::Span;
use crate::codec::{self, Options};
use crate::link::{PairList, Piece};
use crate::report::Link;

/// Later parameters and segments are not located: they are pages away in the breakdown.
const MOST_ROWS: usize = 200;

/// One piece of the chosen link. For a parameter's value, the ranges take in its name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Located {
    pub piece: Piece,
    pub in_subject: Span,
    /// Empty where that is not known.
    pub in_result: Span,
}

/// The link's own pieces, with their ranges in it. Those of one sort are in the order of the text.
pub(super) fn of_link(link: &Link) -> Vec<(Piece, Span)> {
    let parts = Piece::PARTS.into_iter().chain([Piece::Route]);
    let segments = (0..link.segments.len().min(MOST_ROWS)).map(Piece::Segment);
    let mut pieces: Vec<(Piece, Span)> =
        parts.chain(segments).filter_map(|piece| Some((piece, link.part(piece)?.range))).collect();
    for pair_list in [PairList::Query, PairList::Fragment] {
        for (index, pair) in link.pairs(pair_list).iter().take(MOST_ROWS).enumerate() {
            pieces.extend([
                (Piece::Name(pair_list, index), pair.name.range),
                (Piece::Value(pair_list, index), pair.range()),
            ]);
        }
    }
    pieces
}

/// Where `ranges` of `text` stand in `result`, which is its conversion. `None` if a range cuts something that is
/// converted as a whole, such as an escape.
pub(super) fn in_result(ranges: &[Span], text: &str, options: Options, result: &str) -> Option<Vec<Span>> {
    let on_borders = || ranges.iter().map(|range| range.on_borders(text));
    let mut cuts: Vec<usize> = on_borders().flat_map(|range| [range.start, range.end]).chain([0, text.len()]).collect();
    crate::order::sort_by(&mut cuts, Ord::cmp);
    cuts.dedup();
    let mut offsets = vec![0];
    for (nth, ends) in cuts.windows(2).enumerate() {
        offsets.push(offsets[nth] + codec::converted_len(&text[ends[0]..ends[1]], options));
    }
    let offset_of = |cut: usize| offsets[cuts.partition_point(|&other| other < cut)];
    let moved = on_borders().map(|range| Span::new(offset_of(range.start), offset_of(range.end)).on_borders(result));
    (offsets.last() == Some(&result.len())).then(|| moved.collect())
}

/// What the `selection` of `text` becomes when only it is converted. `None` if that is no text.
pub fn convert_selection(text: &str, selection: Span, options: Options) -> Option<String> {
    let alone = codec::convert(selection.on_borders(text).of(text), options);
    if alone.bytes.is_some() || alone.counts.bad > 0 {
        return None;
    }
    if options.direction == codec::Direction::Encode {
        return Some(alone.text);
    }
    // Whether a `+` is a space depends on what stands around it.
    let whole = codec::convert(text, options).text;
    Some(in_result(&[selection], text, options, &whole).map_or(alone.text, |ranges| ranges[0].of(&whole).to_owned()))
}
