//! Keeps a request's `Content-Length` fitting while its body is changed.

use super::message::Role;
use super::{Grammar, Message, fields_of};
use crate::percent::{EscapeTable, sets};
use crate::report::Section;
use crate::view::View;
use crate::{Span, Splice};

const HEADER: &str = "Content-Length";
/// A body is read without its last line break, which its length may count.
const MOST_UNSEEN: usize = "\r\n".len();

/// `changed`, with a new `Content-Length` for each body whose length has changed, if the one in `original` fitted.
pub(crate) fn with_fitting_lengths(original: &[u8], changed: Vec<u8>) -> Vec<u8> {
    let mut old_lengths = Vec::new();
    each_length(original, &mut |header, len| old_lengths.push((header.text().parse().unwrap_or(usize::MAX), len)));
    if old_lengths.is_empty() {
        return changed;
    }
    let (mut old_lengths, mut splices) = (old_lengths.into_iter(), Vec::new());
    each_length(&changed, &mut |header, len| {
        if let Some((declared, old_len)) = old_lengths.next()
            && len != old_len
            && (old_len..=old_len + MOST_UNSEEN).contains(&declared)
        {
            let fitting = declared - old_len + len;
            splices.extend(header.lift_all(vec![Splice::new(Span::whole(header.text()), fitting.to_string())]));
        }
    });
    Splice::apply_to_bytes(&changed, &splices)
}

/// Shows `visit` the value of each `Content-Length`, with the length of its message's body.
fn each_length(requests: &[u8], visit: &mut dyn FnMut(&View, usize)) {
    fields_of(&View::of_bytes(requests), Grammar::Requests(Default::default()), |field| {
        if let Some(message) = field.message {
            let len = body_len(message);
            message.stretches(&mut |role, name, value| {
                if role == Role::Header && name.eq_ignore_ascii_case(HEADER) {
                    visit(value, len);
                }
            });
        }
        Vec::new()
    });
}

/// In bytes. curl puts an `&` between the pieces of a body.
fn body_len(message: &dyn Message) -> usize {
    let mut len = 0;
    message.stretches(&mut |role, name, value| match role {
        Role::Body { is_query: false } => len += value.text().len() + "&".len(),
        Role::Plain(Section::Form) => {
            let encoded = EscapeTable::new(sets::NOT_UNRESERVED).with_space_as_plus().escape(value.text());
            len += name.len() + usize::from(!name.is_empty()) + encoded.len() + "&".len();
        }
        _ => {}
    });
    len.saturating_sub("&".len())
}
