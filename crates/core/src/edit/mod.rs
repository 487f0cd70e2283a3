//! Changes to a link. Each is a set of splices, so every byte outside them stays as it was.

mod actions;
mod added_query;
pub(crate) mod defang;
mod descent;
mod inside;
mod normalise;
mod note;
mod pairs;
mod parts;
mod request;
mod whole_part;

pub use actions::Action;
pub(crate) use actions::act;
pub(crate) use added_query::{Added, act_on_added};
pub use note::Note;
pub(crate) use request::edit_field;
use serde::{Deserialize, Serialize};
pub use whole_part::{PartError, part_to_set};

use crate::inspect::split_in;
use crate::link::{PairList, Parts, Piece};
use crate::report::Context;
use crate::{Span, Splice};

/// One change that is made in the breakdown, at any depth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    /// The steps to the nested link or the layer to edit, outermost first.
    pub within: Vec<Piece>,
    pub change: Change,
}

/// What an [`Edit`] does, once its steps are taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// Makes the piece read as this plain text. What it shares with the old text keeps its spelling.
    Set(Piece, String),
    /// As `Set` with the last of these texts, which the piece has read as in turn while it was typed in. So two changes
    /// at different places leave the spelling of what is between them.
    Type(Piece, Vec<String>),
    /// Puts a pair, spelled as in a link, before the pair at this index, or at the end.
    Insert(PairList, usize, String),
    Remove(PairList, usize),
    /// As `Remove`, for a pair that may come back: what is left must still be found as a link.
    SetAside(PairList, usize),
    /// Swaps the pair at this index with the next.
    Swap(PairList, usize),
    AddSegment,
    RemoveSegment(usize),
    /// Gives a layer this text. JSON is spaced again as it was.
    Rewrite(String),
}

/// Why an edit was not made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    NoSuchPiece,
    /// With what the parser says.
    NoJson(String),
}

/// `text` after `edit`.
///
/// ```
/// use triplet_core::edit::{Change, Edit, apply};
/// use triplet_core::link::{PairList, Piece};
/// let edit = Edit { within: vec![], change: Change::Set(Piece::Value(PairList::Query, 0), "R&D".into()) };
/// let edited = apply("https://example.com/?q=x&in=a,b", &edit, &Default::default());
/// assert_eq!(edited.as_deref(), Ok("https://example.com/?q=R%26D&in=a,b"));
/// ```
pub fn apply(text: &str, edit: &Edit, context: &Context) -> Result<String, Refusal> {
    apply_within(text, "", &edit.within, &edit.change, context)
}

/// `text` is the value of the parameter `name`, if of any.
fn apply_within(
    text: &str,
    name: &str,
    within: &[Piece],
    change: &Change,
    context: &Context,
) -> Result<String, Refusal> {
    match (within.split_first(), change) {
        (Some((&piece, deeper)), _) => descent::through(text, name, piece, context, &mut |inner, name| {
            apply_within(inner, name, deeper, change, &Context { is_path: false, ..context.clone() })
        }),
        (None, Change::Rewrite(new)) => Ok(new.clone()),
        (None, _) => Ok(Splice::apply_all(text, &splices(text, change, context).ok_or(Refusal::NoSuchPiece)?)),
    }
}

fn splices(text: &str, change: &Change, context: &Context) -> Option<Vec<Splice>> {
    let parts = split_in(text, context)?;
    match change {
        Change::Set(piece, plain) => {
            parts::set(text, &parts, *piece, std::slice::from_ref(plain), context).map(|splice| vec![splice])
        }
        Change::Type(piece, texts) => parts::set(text, &parts, *piece, texts, context).map(|splice| vec![splice]),
        Change::Insert(pair_list, index, typed) => Some(vec![pairs::insert(text, &parts, *pair_list, *index, typed)]),
        Change::Remove(pair_list, index) | Change::SetAside(pair_list, index) => {
            Some(pairs::remove(text, &parts, *pair_list, |at, _| at == *index))
        }
        Change::Swap(pair_list, index) => pairs::swap(text, &parts, *pair_list, *index),
        Change::AddSegment => Some(vec![Splice::insert(parts.path.end, "/")]),
        Change::RemoveSegment(index) => {
            Some(vec![Splice::remove(with_slash(parts.segments(text).nth(*index)?, parts.path))])
        }
        Change::Rewrite(_) => None,
    }
}

/// A segment and the slash before it. The first of a relative path has none there, and takes the one after it.
fn with_slash(segment: Span, path: Span) -> Span {
    if segment.start == path.start {
        Span::new(segment.start, (segment.end + 1).min(path.end))
    } else {
        Span::new(segment.start - 1, segment.end)
    }
}

/// The parts of a text that an action may change.
fn parts_of(text: &str) -> Option<Parts> {
    crate::link::split(text).filter(|parts| !parts.is_verbatim() || parts.properties)
}
