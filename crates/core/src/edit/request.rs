//! Edits a value of a request: a header, a cookie, or a field of its body.

use super::{Change, Edit, Refusal};
use crate::document::Message;
use crate::link::Piece;
use crate::report::Context;
use crate::{Span, Splice};

impl Edit {
    /// The request's value that this edit is made to or inside, if it is not made to the address.
    pub(crate) fn field(&self) -> Option<usize> {
        match (self.within.first(), &self.change) {
            (Some(&Piece::Field(index)), _)
            | (None, &Change::Set(Piece::Field(index), _) | &Change::Type(Piece::Field(index), _)) => Some(index),
            _ => None,
        }
    }
}

/// Splices into the passage that holds `message`.
pub(crate) fn edit_field(message: &dyn Message, edit: &Edit, context: &Context) -> Result<Vec<Splice>, Refusal> {
    let (mut to_pass, mut splices) = (edit.field(), Err(Refusal::NoSuchPiece));
    message.values(&mut |value| {
        if to_pass == Some(0) {
            let plain = value.syntax.view(value.view, Span::whole(value.view.text()));
            let changed = match (edit.within.split_first(), &edit.change) {
                (Some((_, within)), change) => super::apply_within(plain.text(), value.name, within, change, context),
                (None, Change::Set(_, text)) => Ok(text.clone()),
                (None, Change::Type(_, texts)) => texts.last().cloned().ok_or(Refusal::NoSuchPiece),
                _ => Err(Refusal::NoSuchPiece),
            };
            splices = changed.map(|changed| plain.lift_all(Splice::differences(plain.text(), &changed)));
        }
        to_pass = to_pass.and_then(|count| count.checked_sub(1));
    });
    splices
}
