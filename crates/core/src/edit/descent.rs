//! One step down from a text to what it holds, and the way back up with that changed.

use super::{Refusal, parts};
use crate::diagnosis::escapes::decoded_again;
use crate::inspect::split_in;
use crate::layers::{self, Format, Holds, Room, json};
use crate::link::{self, Piece};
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
    let outer = View::of(text);
    match piece {
        Piece::Unpacked => repacked(text, name, change),
        Piece::Target => rewrapped(text, change),
        Piece::DecodedAgain => {
            let again = decoded_again(text);
            let views = [false, true].map(|plus_is_space| outer.percent_decoded(Span::whole(text), plus_is_space));
            let view = views.iter().find(|view| Some(view.text()) == again.as_deref());
            through_view(text, view.ok_or(Refusal::NoSuchPiece)?, name, change)
        }
        Piece::Scalar(index) => {
            let scalar = json::is_container(text).then(|| json::scalars(text).nth(index)).flatten();
            through_string(text, scalar.ok_or(Refusal::NoSuchPiece)?.range, change)
        }
        _ => {
            let parts = split_in(text, context).ok_or(Refusal::NoSuchPiece)?;
            let range = parts::range(text, &parts, piece).ok_or(Refusal::NoSuchPiece)?;
            let syntax = parts::syntax(text, &parts, piece, context);
            str::from_utf8(&syntax.bytes(range.of(text))).or(Err(Refusal::NoSuchPiece))?;
            let name = match piece {
                Piece::Value(table, index) => parts::range(text, &parts, Piece::Name(table, index)).unwrap_or_default(),
                _ => Span::default(),
            };
            through_view(text, &syntax.view(&outer, range), &syntax.text(name.of(text)), change)
        }
    }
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

fn rewrapped(text: &str, change: &mut Changer) -> Result<String, Refusal> {
    let parts = link::split(text).ok_or(Refusal::NoSuchPiece)?;
    let wrapped = known::unwrap(text, &parts).ok_or(Refusal::NoSuchPiece)?;
    let target = wrapped.target.as_deref().ok_or(Refusal::NoSuchPiece)?;
    let changed = change(target, "")?;
    if changed == target {
        return Ok(text.to_owned());
    }
    Ok(wrapped.rewrap(text, &parts, &changed).ok_or(Refusal::NoSuchPiece)?.apply(text))
}
