//! A query as nested JSON: `a[b]=1&t=x&t=y` is `{"a":{"b":"1"},"t":["x","y"]}`. No value is dropped.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::limits;
use crate::text::json_string;

/// All that was given under one name. It can hold values and members at once, as with `a=1&a[b]=2`.
#[derive(Default)]
struct Node {
    /// From `name=…`, `name[]=…` and `name[][key]=…`.
    items: Vec<Item>,
    /// A `[]` has followed the name, so even one item is a list.
    is_list: bool,
    members: Vec<(String, Node)>,
    /// Where each key stands in `members`. An index is a key like any other, so its size costs nothing.
    positions: HashMap<String, usize>,
}

enum Item {
    /// As JSON.
    Value(String),
    Nested(Node),
}

/// The object that these decoded names and values spell. A name with no `=` has the value `null`.
pub(super) fn nested_json<'a>(pairs: impl Iterator<Item = (Cow<'a, str>, Option<Cow<'a, str>>)>) -> String {
    let mut root = Node::default();
    for (name, value) in pairs {
        let keys = keys(&name).unwrap_or(vec![&name]);
        root.member(keys[0]).store(&keys[1..], value.map_or("null".to_owned(), |value| json_string(&value)));
    }
    root.object()
}

/// `a[b][]` is `a`, `b` and an empty key. `None` for a name of any other form.
fn keys(name: &str) -> Option<Vec<&str>> {
    let (first, rest) = name.strip_suffix(']')?.split_once('[')?;
    let keys: Vec<&str> = std::iter::once(first).chain(rest.split("][")).collect();
    let is_regular = !first.is_empty() && !keys.iter().any(|key| key.contains(['[', ']']));
    (is_regular && keys.len() <= limits::JSON_DEPTH).then_some(keys)
}

impl Item {
    fn json(self) -> String {
        match self {
            Self::Value(json) => json,
            Self::Nested(node) => node.json(),
        }
    }
}

impl Node {
    fn member(&mut self, key: &str) -> &mut Self {
        let position = *self.positions.entry(key.to_owned()).or_insert(self.members.len());
        if position == self.members.len() {
            self.members.push((key.to_owned(), Self::default()));
        }
        &mut self.members[position].1
    }

    fn store(&mut self, keys: &[&str], value: String) {
        self.is_list |= keys.first() == Some(&"");
        match keys {
            [] | [""] => self.items.push(Item::Value(value)),
            ["", deeper @ ..] => match self.items.last_mut() {
                Some(Item::Nested(last)) if last.has_room_for(deeper) => last.store(deeper, value),
                _ => {
                    let mut next = Self::default();
                    next.store(deeper, value);
                    self.items.push(Item::Nested(next));
                }
            },
            [key, deeper @ ..] => self.member(key).store(deeper, value),
        }
    }

    /// Whether a value under `keys` belongs to this object, as the last of its list. Rack writes a list of objects as
    /// `a[][id]=1&a[][n]=x&a[][id]=2`, where a key that is taken starts the next one.
    fn has_room_for(&self, keys: &[&str]) -> bool {
        let [key, deeper @ ..] = keys else { return false };
        if key.is_empty() || !self.items.is_empty() {
            return false;
        }
        let Some(&position) = self.positions.get(*key) else { return true };
        let (_, member) = &self.members[position];
        if deeper.first() == Some(&"") { member.is_list } else { member.has_room_for(deeper) }
    }

    fn object(self) -> String {
        let members = self.members.into_iter().map(|(key, node)| format!("{}:{}", json_string(&key), node.json()));
        format!("{{{}}}", members.collect::<Vec<_>>().join(","))
    }

    /// Members that count up from 0 are a list's items. Any others are one object, after the values.
    fn json(mut self) -> String {
        let mut items: Vec<String> = std::mem::take(&mut self.items).into_iter().map(Item::json).collect();
        let mut is_list = self.is_list;
        if self.members.iter().enumerate().all(|(position, (key, _))| *key == position.to_string()) {
            is_list |= !self.members.is_empty();
            items.extend(self.members.into_iter().map(|(_, node)| node.json()));
        } else {
            items.push(self.object());
        }
        if items.len() == 1 && !is_list { items.remove(0) } else { format!("[{}]", items.join(",")) }
    }
}
