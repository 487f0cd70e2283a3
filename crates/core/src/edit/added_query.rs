//! The pairs that curl's `-G` and `--url-query` add to an address. They stand in other arguments than it does.

use super::{Action, Note, act};
use crate::document::Message;
use crate::link::Syntax;
use crate::report::{Context, Section};
use crate::text::until;
use crate::{Span, Splice};

/// What has become of an action among the added pairs.
#[derive(PartialEq)]
pub(crate) enum Added {
    /// The action is still to be done to the address.
    Untouched,
    /// It has been done or refused, and the address must stay as it is.
    Settled,
}

/// Sets the added pair that `action` names, by adding to the passage's `splices`. No added pair can be removed, and a
/// note says so.
pub(crate) fn act_on_added(
    message: &dyn Message,
    address: &str,
    action: &Action,
    context: &Context,
    notes: &mut Vec<Note>,
    splices: &mut Vec<Splice>,
) -> Added {
    let changes = |link: &str, action: &Action| act(link, action, context, &mut Vec::new()) != link;
    match action {
        Action::Set(name, value) => {
            let is_in_address = || changes(address, &Action::Remove(name.clone()));
            match named_pairs(message, name, value) {
                (0, _) => Added::Untouched,
                (1, Some((old, new))) if !is_in_address() => {
                    // An earlier action, or another address of the command, may have set it already.
                    splices.retain(|splice| !old.contains(splice.range));
                    splices.extend(new);
                    Added::Settled
                }
                _ => {
                    notes.push(Note::LeftAddedPair);
                    Added::Settled
                }
            }
        }
        Action::Remove(_) | Action::Clean => {
            let added = message.head().added_query;
            if !added.is_empty() && changes(&["/?", &added].concat(), action) {
                notes.push(Note::LeftAddedPair);
            }
            Added::Untouched
        }
        _ => Added::Untouched,
    }
}

/// How many added pairs have this name. If the last has a value, also where that stands and the splices that set it.
fn named_pairs(message: &dyn Message, name: &str, new: &str) -> (usize, Option<(Span, Vec<Splice>)>) {
    let (mut count, mut change) = (0, None);
    message.values(&mut |value| {
        let typed = value.view.text();
        // `--data-urlencode` takes `name@file` too.
        let own_name = if value.name.is_empty() { &typed[..until(typed, 0, b"@")] } else { value.name };
        if value.section != Section::Query || (own_name != name && Syntax::Form.text(own_name) != name) {
            return;
        }
        count += 1;
        if !value.name.is_empty() && !typed.is_empty() {
            let plain = value.syntax.view(value.view, Span::whole(typed));
            let whole = Span::whole(plain.text());
            change = Some((plain.origin(whole), plain.lift_all(vec![Splice::new(whole, new)])));
        }
    });
    (count, change)
}
