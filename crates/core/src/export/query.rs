//! JSON as a query.

use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::limits;
use crate::percent::sets;

/// How a query spells lists and objects.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum QueryStyle {
    Repeats,
    Brackets,
}

impl QueryStyle {
    pub const EVERY: [Self; 2] = [Self::Repeats, Self::Brackets];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Repeats => "repeats",
            Self::Brackets => "brackets",
        }
    }

    pub const fn label(self) -> &'static str {
        match self {
            Self::Repeats => "With repeats",
            Self::Brackets => "With brackets",
        }
    }

    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Repeats => "tag=a&tag=b, and an object stays JSON",
            Self::Brackets => "tag[]=a&user[id]=7, as PHP, Rack and qs read it",
        }
    }
}

/// An object's members in order, repeats included.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder;
        impl<'a> Visitor<'a> for InOrder {
            type Value = Members<'a>;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("an object")
            }

            fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Members<'a>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Members)
            }
        }
        deserializer.deserialize_map(InOrder)
    }
}

/// The query for an object, or for an array of `[name, value]`. `None` for other text, for JSON that gives no pair,
/// and past the limit on a link's length.
///
/// ```
/// use triplet_core::export::{QueryStyle, json_to_query};
/// let query = json_to_query(r#"{"tag": ["a b", "c"], "id": 9007199254740993}"#, QueryStyle::Repeats);
/// assert_eq!(query.as_deref(), Some("tag=a%20b&tag=c&id=9007199254740993"));
/// ```
pub fn json_to_query(text: &str, style: QueryStyle) -> Option<String> {
    let members: Vec<(String, &RawValue)> = match serde_json::from_str::<Vec<(&RawValue, &RawValue)>>(text) {
        Ok(pairs) => pairs.into_iter().map(|(name, value)| (spelled(name), value)).collect(),
        Err(_) => {
            let Members(members) = serde_json::from_str(text).ok()?;
            members.into_iter().map(|(name, value)| (sets::escape(name, sets::COMPONENT), value)).collect()
        }
    };
    let mut query = String::new();
    for (name, value) in members {
        match style {
            QueryStyle::Repeats => push_repeats(&mut query, &name, value)?,
            QueryStyle::Brackets => push_brackets(&mut query, &name, value, 1)?,
        }
    }
    query.strip_prefix('&').map(str::to_owned)
}

fn push_repeats(query: &mut String, name: &str, value: &RawValue) -> Option<()> {
    items(value).unwrap_or_else(|| vec![value]).into_iter().try_for_each(|item| push_pair(query, name, item))
}

/// What lies deeper than the limit stays JSON.
fn push_brackets(query: &mut String, name: &str, value: &RawValue, depth: usize) -> Option<()> {
    if depth >= limits::JSON_DEPTH || !is_nested(value) {
        return push_pair(query, name, value);
    }
    let children: Vec<(String, &RawValue)> = match items(value) {
        // Readers disagree on where an item of `a[][b]` ends, so only plain values go without an index.
        Some(items) if items.iter().any(|item| is_nested(item)) => {
            items.into_iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Some(items) => items.into_iter().map(|item| (String::new(), item)).collect(),
        None => serde_json::from_str::<Members>(value.get()).ok()?.0,
    };
    for (key, child) in children {
        if !is_empty(child) {
            let name = format!("{name}%5B{}%5D", sets::escape(key, sets::COMPONENT));
            push_brackets(query, &name, child, depth + 1)?;
        }
    }
    Some(())
}

/// Appends `&name=value`. `None` past the limit, which a long name before a long list soon reaches.
fn push_pair(query: &mut String, name: &str, value: &RawValue) -> Option<()> {
    query.extend(["&", name]);
    if value.get() != "null" {
        query.extend(["=", &spelled(value)]);
    }
    (query.len() <= limits::LINK_BYTES).then_some(())
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok()
}

fn is_nested(value: &RawValue) -> bool {
    value.get().starts_with(['[', '{']) && as_typed(value).is_none()
}

/// A query has no spelling for `[]` and `{}`.
fn is_empty(value: &RawValue) -> bool {
    value.get().strip_prefix(['[', '{']).is_some_and(|rest| matches!(rest.trim_start(), "]" | "}"))
}

/// The text in `{"encoded": …}`, which is how the table's JSON keeps bytes that are no text.
fn as_typed(value: &RawValue) -> Option<String> {
    let Members(members) = serde_json::from_str(value.get()).ok()?;
    match &members[..] {
        [(name, typed)] if name == "encoded" => serde_json::from_str(typed.get()).ok(),
        _ => None,
    }
}

/// A number keeps its digits, since it is never parsed.
fn spelled(value: &RawValue) -> String {
    if let Some(typed) = as_typed(value) {
        return sets::escape(typed, &const { sets::QUERY.add(b'&') });
    }
    let plain = serde_json::from_str::<String>(value.get()).unwrap_or_else(|_| value.get().to_owned());
    sets::escape(plain, sets::COMPONENT)
}
