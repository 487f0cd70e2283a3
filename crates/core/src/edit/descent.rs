//! One step down from a text to what it holds, and the way back up with that changed.

use super::{Refusal, parts};
use crate::diagnosis::escapes::decoded_again;
use crate::inspect::split_in;
use crate::known::Wrapped;
use crate::layers::content::{Content, Unfit};
use crate::layers::{self, Format, Holds, Room, json};
use crate::link::{self, Parts, Piece};
use crate::report::Context;
use crate::view::{Spelling, View, escapes};
use crate::{Span, Splice, known, limits};

/// Is given a text and the name of the parameter that it is, if it is one. Answers with the changed text.
pub(super) type Changer<'c> = dyn FnMut(&str, &str) -> Result<String, Refusal> + 'c;

/// The text that `typed` is packed from, and how.
pub(super) fn unpacked(typed: &str, name: &str) -> Option<(String, &'static Format)> {
    let (layer, format) = layers::unpack(typed, name, &mut Room::new(limits::INFLATED_BYTES))?.ok()?;
    Some((layer.text, format))
}

/// `text`, which is called `name`, after `change` has been made to what `piece` leads to.
pub(super) fn through(
    text: &str,
    name: &str,
    piece: Piece,
    context: &Context,
    change: &mut Changer,
) -> Result<String, Refusal> {
    match piece {
        Piece::Unpacked => repacked(text, name, change),
        Piece::Target => through_whole(text, change),
        Piece::DecodedAgain => through_escapes(text, name, change),
        Piece::Scalar(index) if json::is_container(text) => {
            through_string(text, json::scalars(text).nth(index).ok_or(Refusal::NoSuchPiece)?.range, change)
        }
        _ => through_part(text, piece, context, change),
    }
}

/// For a text that is percent-encoded once more.
fn through_escapes(text: &str, name: &str, change: &mut Changer) -> Result<String, Refusal> {
    let (outer, again) = (View::of(text), decoded_again(text));
    let views = [false, true].map(|plus_is_space| outer.percent_decoded(Span::whole(text), plus_is_space));
    let view = views.iter().find(|view| Some(view.text()) == again.as_deref());
    through_view(text, view.ok_or(Refusal::NoSuchPiece)?, name, change)
}

/// For one of a link's parts, if its bytes are UTF-8.
fn through_part(text: &str, piece: Piece, context: &Context, change: &mut Changer) -> Result<String, Refusal> {
    let parts = split_in(text, context).ok_or(Refusal::NoSuchPiece)?;
    let range = parts::range(text, &parts, piece).ok_or(Refusal::NoSuchPiece)?;
    let syntax = parts::syntax(text, &parts, piece, context);
    str::from_utf8(&syntax.bytes(range.of(text))).or(Err(Refusal::NoSuchPiece))?;
    // A page's script may read its fragment without decoding it, so one with no escapes gets only those that it needs.
    if piece == Piece::Fragment && !range.of(text).contains('%') {
        let changed = change(range.of(text), "")?;
        let splice = parts::set(text, &parts, piece, &[changed], context).ok_or(Refusal::NoSuchPiece)?;
        return Ok(splice.apply(text));
    }
    let name = match piece {
        Piece::Value(pair_list, index) => parts::range(text, &parts, Piece::Name(pair_list, index)).unwrap_or_default(),
        _ => Span::default(),
    };
    through_view(text, &syntax.view(&View::of(text), range), &syntax.text(name.of(text)), change)
}

/// For the string that stands at `range` of some JSON, quotes included.
pub(super) fn through_string(json: &str, range: Span, change: &mut Changer) -> Result<String, Refusal> {
    if !range.of(json).starts_with('"') {
        return Err(Refusal::NoSuchPiece);
    }
    let outer = View::of(json);
    let content = outer.unescaped(Span::new(range.start + 1, range.end - 1), escapes::JSON, Spelling::JsonString);
    through_view(json, &content, "", change)
}

fn through_view(text: &str, view: &View, name: &str, change: &mut Changer) -> Result<String, Refusal> {
    let changed = change(view.text(), name)?;
    Ok(Splice::apply_all(text, &view.lift(Splice::differences(view.text(), &changed))))
}

fn repacked(typed: &str, name: &str, change: &mut Changer) -> Result<String, Refusal> {
    let (text, format) = unpacked(typed, name).ok_or(Refusal::NoSuchPiece)?;
    let changed = change(&text, "")?;
    if changed == text {
        return Ok(typed.to_owned());
    }
    if matches!(format.holds, Holds::Json | Holds::Token) {
        json::check(&changed).map_err(Refusal::NoJson)?;
    }
    Ok(format.pack.ok_or(Refusal::NoSuchPiece)?(typed, &changed))
}

/// For what a link holds as a whole.
fn through_whole(text: &str, change: &mut Changer) -> Result<String, Refusal> {
    let parts = link::split(text).ok_or(Refusal::NoSuchPiece)?;
    if let Some(wrapped) = known::unwrap(text, &parts) {
        return rewrapped(text, &parts, &wrapped, change);
    }
    let content = Content::of(text, &parts).ok_or(Refusal::NoSuchPiece)?;
    let changed = change(&content.text, "")?;
    if changed == content.text {
        return Ok(text.to_owned());
    }
    match content.pack(text, &parts, &changed) {
        Ok(splices) => Ok(Splice::apply_all(text, &splices)),
        Err(Unfit::NoJson(why)) => Err(Refusal::NoJson(why)),
        Err(Unfit::Charset) => Err(Refusal::NoSuchPiece),
    }
}

fn rewrapped(text: &str, parts: &Parts, wrapped: &Wrapped, change: &mut Changer) -> Result<String, Refusal> {
    let target = wrapped.target.as_deref().ok_or(Refusal::NoSuchPiece)?;
    let changed = change(target, "")?;
    if changed == target {
        return Ok(text.to_owned());
    }
    Ok(wrapped.rewrap(text, parts, &changed).ok_or(Refusal::NoSuchPiece)?.apply(text))
}
