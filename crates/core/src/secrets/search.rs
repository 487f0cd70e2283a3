//! One search for secrets: what it has found, and what becomes of a value that has a name.

use std::collections::HashSet;

use super::shape::{is_placeholder, outside_link};
use super::{Choices, Label, Sort};
use crate::document::{Field, Holds};
use crate::known::tokens::is_random;
use crate::known::{Known, MASK, Role, matches};
use crate::layers::Room;
use crate::link::is_email;
use crate::order::sort_by_offset;
use crate::text::{has_any, is_one_of};
use crate::view::{Spelling, escapes};
use crate::{Span, Splice, limits};

/// In a list of cookies, these keys describe a cookie. Any other holds one.
const COOKIE_FACTS: &[&str] = &[
    "name",
    "path",
    "domain",
    "expires",
    "expirationDate",
    "expiry",
    "maxAge",
    "max-age",
    "sameSite",
    "httpOnly",
    "secure",
    "comment",
    "size",
    "url",
    "priority",
    "sourceScheme",
    "sourcePort",
    "storeId",
    "version",
];

/// A value that has been masked.
pub(crate) struct Secret {
    pub label: Label,
    /// As it is written, so that it can be looked for elsewhere.
    pub value: String,
}

/// Gives the masks for fields, and collects the secrets that they stand for.
pub(crate) struct Search<'a> {
    pub(super) choices: &'a Choices,
    pub secrets: Vec<Secret>,
    /// The named values that stay, if they are to be listed.
    pub left: Option<HashSet<Label>>,
    /// Set if only passwords are looked for, to what stands for each.
    password_mask: Option<&'static str>,
    /// How many values are open around the one that is being searched.
    pub(super) depth: usize,
    pub(super) room: Room,
}

impl<'a> Search<'a> {
    pub fn new(choices: &'a Choices) -> Self {
        Self { choices, secrets: Vec::new(), left: None, password_mask: None, depth: 0, room: fresh_room() }
    }

    /// A search that finds only passwords, and puts `mask` in their place.
    pub(super) fn for_passwords(self, mask: &'static str) -> Self {
        Self { password_mask: Some(mask), ..self }
    }

    pub(super) fn is_for_passwords(&self) -> bool {
        self.password_mask.is_some()
    }

    /// Splices into the field's text that mask its secrets.
    pub fn field(&mut self, field: &Field) -> Vec<Splice> {
        if self.depth == 0 {
            self.room = fresh_room();
        }
        let text = field.view.text();
        // A marked secret's range counts the colours.
        if !has_any(text, &[escapes::COLOUR.mark]) || field.marked_secret.is_some() {
            return self.plain_field(field);
        }
        let plain = field.view.unescaped(Span::whole(text), escapes::COLOUR, Spelling::Verbatim);
        plain.lift(self.plain_field(&Field { view: &plain, ..*field }))
    }

    fn plain_field(&mut self, field: &Field) -> Vec<Splice> {
        let text = field.view.text();
        let whole = Span::within(text, text.trim_ascii());
        let name = name_of(field);
        let is_in_cookies = is_one_of(field.group, &["cookies", "cookie"]) && !is_one_of(field.place, COOKIE_FACTS);
        merged(match field.holds {
            Holds::NoLink if matches!(text, "true" | "false" | "null") => Vec::new(),
            Holds::TooLong => vec![Splice::new(Span::whole(text), MASK)],
            Holds::RestOfTooLong => vec![Splice::remove(Span::whole(text))],
            Holds::Login => self.login(text, whole),
            _ if let Some(secret) = field.marked_secret
                && !self.is_for_passwords() =>
            {
                self.mask(text, secret.range, secret.name, Sort::Named)
            }
            _ if is_in_cookies => self.mask(text, whole, name, Sort::Cookie),
            _ => match self.header(text, whole, name).or_else(|| self.named_outside_link(text, whole, name)) {
                Some(masks) => masks,
                None => self.content(field),
            },
        })
    }

    /// The mask for `range`, unless there is nothing to mask or the user keeps it.
    pub(super) fn mask(&mut self, text: &str, range: Span, name: &str, sort: Sort) -> Vec<Splice> {
        let (value, name) = (range.of(text), if name.is_empty() { sort.name() } else { name });
        let is_wanted = !self.is_for_passwords() || matches!(sort, Sort::Password | Sort::Unread);
        if !is_wanted || is_placeholder(value) {
            return Vec::new();
        }
        let label = Label { name: shortened(name), sort };
        if self.choices.keeps(name) {
            self.list(label);
            return Vec::new();
        }
        self.secrets.push(Secret { label, value: value.to_owned() });
        vec![Splice::new(range, self.password_mask.unwrap_or(MASK))]
    }

    /// The masks for a value that its name settles, by what is `known` of that or by the user's choice. `None` if it
    /// has to be looked into.
    pub(super) fn named(&mut self, text: &str, range: Span, name: &str, known: Known) -> Option<Vec<Splice>> {
        let value = range.of(text);
        if let Some(sort) = sort_of(known) {
            return Some(self.mask(text, range, name, sort));
        }
        if name.is_empty() || value.is_empty() {
            return None;
        }
        if self.choices.is_secret(name) {
            return Some(self.mask(text, range, name, Sort::Named));
        }
        if self.choices.masks(name) {
            return Some(self.mask(text, range, name, likely_sort(value)));
        }
        if self.left.is_some() {
            self.list(Label { name: shortened(name), sort: likely_sort(value) });
        }
        if self.choices.keeps(name) { Some(Vec::new()) } else { None }
    }

    fn named_outside_link(&mut self, text: &str, range: Span, name: &str) -> Option<Vec<Splice>> {
        let value = range.of(text);
        let is_switch = is_one_of(value, &["true", "false"]);
        self.named(text, range, name, if is_switch { Known::default() } else { outside_link(name, value) })
    }

    /// Notes a value that stays, if those are listed.
    pub(super) fn list(&mut self, label: Label) {
        if let Some(left) = &mut self.left
            && left.len() < limits::LISTED_NAMES
        {
            left.insert(label);
        }
    }
}

fn name_of<'a>(field: &Field<'a>) -> &'a str {
    // A list of recovery codes may have an object for each.
    if field.place == "code"
        && matches("*codes", field.group)
        && outside_link(field.group, field.view.text()).is_sensitive()
    {
        return field.group;
    }
    // HTML's element of that name holds source code.
    let is_source = field.place == "code" && matches!(field.holds, Holds::Text(_));
    // A request's address has a place, but no name that `--mask '*'` could mean.
    let is_address = field.holds == Holds::Link;
    if is_source || is_address || !field.given_name.is_empty() { field.given_name } else { field.place }
}

fn shortened(name: &str) -> String {
    name[..name.floor_char_boundary(limits::NAME_BYTES)].to_owned()
}

fn fresh_room() -> Room {
    Room::new(2 * limits::INFLATED_BYTES)
}

fn sort_of(known: Known) -> Option<Sort> {
    let sorts = [(Role::Password, Sort::Password), (Role::Signature, Sort::Signature), (Role::Secret, Sort::Named)];
    sorts.into_iter().find(|&(role, _)| known.is(role)).map(|(_, sort)| sort)
}

fn likely_sort(value: &str) -> Sort {
    const LONGEST_ADDRESS: usize = 254;
    // Only Base64's padding may be an `=`. Any other makes a setting of it, such as `max-age=31536000`.
    let unpadded = value.trim_end_matches('=');
    let is_word = || unpadded.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.+".contains(&byte));
    if value.len() <= LONGEST_ADDRESS && is_email(&crate::percent::unescape_text(value, false)) {
        Sort::Email
    } else if is_word() && is_random(value) {
        Sort::Random
    } else {
        Sort::Plain
    }
}

/// In order, with each run of masks that overlap made one.
pub(super) fn merged(mut masks: Vec<Splice>) -> Vec<Splice> {
    sort_by_offset(&mut masks, |mask| mask.range.start);
    masks.dedup_by(|later, earlier| {
        let overlaps = later.range.start < earlier.range.end;
        if overlaps && later != earlier {
            earlier.range.end = earlier.range.end.max(later.range.end);
            if earlier.text != later.text {
                MASK.clone_into(&mut earlier.text);
            }
        }
        overlaps
    });
    masks
}

#[cfg(test)]
mod tests {
    use super::{Sort, likely_sort};

    #[test]
    fn a_setting_with_a_long_number_is_not_called_random() {
        assert_eq!(likely_sort("max-age=31536000"), Sort::Plain);
        assert_eq!(likely_sort("x7Kq9ZpL2mN4vB8cR1tY6w=="), Sort::Random);
    }
}
