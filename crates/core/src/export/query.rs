//! JSON as a query.

use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::layers::json;
use crate::limits;
use crate::percent::sets;
use crate::text::size;

/// How a query spells lists and objects.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum QueryStyle {
    /// `tag=a&tag=b`
    Repeats,
    /// `tag[]=a&user[0][id]=7`
    Brackets,
    /// `tag[]=a&user[][id]=7`, since Rack takes an index for a key.
    Rack,
}

/// Why a text gives no query.
#[derive(Clone, Debug, PartialEq)]
pub enum NoQuery {
    /// With what the parser says.
    NoJson(String),
    /// It is neither an object nor an array of `[name, value]`.
    WrongShape,
    /// It has nothing that a query can spell.
    Empty,
    /// The query would pass the limit on a link's length.
    TooLong,
}

impl std::fmt::Display for NoQuery {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::NoJson(why) => write!(formatter, "the input is not JSON: {why}"),
            Self::WrongShape => formatter.write_str("expected an object or a list of [name, value]"),
            Self::Empty => formatter.write_str("the JSON has no value to put in a query"),
            Self::TooLong => write!(formatter, "the query may have at most {}", size(limits::LINK_BYTES)),
        }
    }
}

impl std::error::Error for NoQuery {}

impl QueryStyle {
    /// In the order in which they are offered.
    pub const EVERY: [Self; 3] = [Self::Repeats, Self::Brackets, Self::Rack];

    /// As the command line takes it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Repeats => "repeats",
            Self::Brackets => "brackets",
            Self::Rack => "rack",
        }
    }

    /// As the page shows it.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Repeats => "With repeats",
            Self::Brackets => "With brackets",
            Self::Rack => "For Rack and Rails",
        }
    }

    /// An example, for the help.
    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Repeats => "tag=a&tag=b, and an object stays JSON",
            Self::Brackets => "tag[]=a&users[0][id]=7, as PHP and qs read it",
            Self::Rack => "tag[]=a&users[][id]=7, as Rack and Rails read it",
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

/// The query for an object, or for an array of `[name, value]`.
///
/// ```
/// use triplet_core::export::{QueryStyle, json_to_query};
/// let query = json_to_query(r#"{"tag": ["a b", "c"], "id": 9007199254740993}"#, QueryStyle::Repeats);
/// assert_eq!(query.as_deref(), Ok("tag=a%20b&tag=c&id=9007199254740993"));
/// ```
pub fn json_to_query(text: &str, style: QueryStyle) -> Result<String, NoQuery> {
    let mut query = String::new();
    for (name, value) in named_values(text)? {
        if style == QueryStyle::Repeats {
            push_repeats(&mut query, &name, value)?;
        } else {
            push_brackets(&mut query, style, &name, value, 1)?;
        }
    }
    query.strip_prefix('&').map(str::to_owned).ok_or(NoQuery::Empty)
}

/// The outermost names, spelled for a query, and their values.
fn named_values(text: &str) -> Result<Vec<(String, &RawValue)>, NoQuery> {
    if let Ok(pairs) = serde_json::from_str::<Vec<(&RawValue, &RawValue)>>(text) {
        return Ok(pairs.into_iter().map(|(name, value)| (spelled(name), value)).collect());
    }
    if let Ok(Members(members)) = serde_json::from_str(text) {
        return Ok(members.into_iter().map(|(name, value)| (sets::escape(name, sets::COMPONENT), value)).collect());
    }
    match serde_json::from_str::<serde::de::IgnoredAny>(text) {
        Ok(_) => Err(NoQuery::WrongShape),
        Err(error) => Err(NoQuery::NoJson(error.to_string())),
    }
}

fn push_repeats(query: &mut String, name: &str, value: &RawValue) -> Result<(), NoQuery> {
    items(value).unwrap_or_else(|| vec![value]).into_iter().try_for_each(|item| push_pair(query, name, item))
}

/// What lies deeper than the limit stays JSON.
fn push_brackets(
    query: &mut String,
    style: QueryStyle,
    name: &str,
    value: &RawValue,
    depth: usize,
) -> Result<(), NoQuery> {
    if depth >= limits::JSON_DEPTH || !is_nested(value) {
        return push_pair(query, name, value);
    }
    let children: Vec<(String, &RawValue)> = match items(value) {
        // PHP and qs disagree on where an item of `a[][b]` ends, so for them only plain values go without an index.
        Some(items) if style == QueryStyle::Brackets && items.iter().any(|item| is_nested(item)) => {
            items.into_iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Some(items) => items.into_iter().map(|item| (String::new(), item)).collect(),
        None => serde_json::from_str::<Members>(value.get()).map_err(|error| NoQuery::NoJson(error.to_string()))?.0,
    };
    for (key, child) in children {
        if !is_empty(child) {
            let name = format!("{name}%5B{}%5D", sets::escape(key, sets::COMPONENT));
            push_brackets(query, style, &name, child, depth + 1)?;
        }
    }
    Ok(())
}

/// Appends `&name=value`. A long name before a long list soon reaches the limit.
fn push_pair(query: &mut String, name: &str, value: &RawValue) -> Result<(), NoQuery> {
    query.extend(["&", name]);
    if value.get() != "null" {
        query.extend(["=", &spelled(value)]);
    }
    if query.len() > limits::LINK_BYTES { Err(NoQuery::TooLong) } else { Ok(()) }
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
    sets::escape(json::plain(value.get()), sets::COMPONENT)
}
