//! Rison, in which Kibana writes its state: `(query:'a b',columns:!(host),open:!t)`. It is shown and edited as JSON.

use std::collections::HashSet;

use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value, json};
use crate::text::{json_string, until};

pub(crate) const FORMAT: Format = Format {
    kind: LayerKind { name: "rison", label: "Rison" },
    read,
    holds: Holds::Json,
    pack: Some(pack),
    starts: &["(", "!("],
    findings: &[],
};

/// These end a string that has no quotes.
const NOT_IN_WORD: &[u8] = b" '!:(),*@$";

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    // A search such as `(site:example.com)` is Rison only by chance.
    let is_telling = || value.name.starts_with('_') || value.text.contains(['!', '\'']) || value.text.contains(":(");
    if !FORMAT.fits_start_of(value.text) || !is_telling() {
        return None;
    }
    let (json, _) = as_json(value.text)?;
    Some(Ok(Layer::new(FORMAT.kind, Step::other("read as JSON"), json)))
}

/// The JSON, and the strings that stood in quotes.
fn as_json(rison: &str) -> Option<(String, HashSet<String>)> {
    let (mut json, mut quoted, mut closers, mut at) = (String::new(), HashSet::new(), Vec::new(), 0);
    while at < rison.len() {
        let (token, len) = match &rison.as_bytes()[at..] {
            [b'(', ..] => {
                closers.push("}");
                ("{".to_owned(), 1)
            }
            [b'!', b'(', ..] => {
                closers.push("]");
                ("[".to_owned(), 2)
            }
            [b')', ..] => (closers.pop()?.to_owned(), 1),
            [b':' | b',', ..] => (rison[at..=at].to_owned(), 1),
            [b'!', b't', ..] => ("true".to_owned(), 2),
            [b'!', b'f', ..] => ("false".to_owned(), 2),
            [b'!', b'n', ..] => ("null".to_owned(), 2),
            [b'\'', ..] => {
                let (text, len) = quoted_string(&rison[at..])?;
                let token = json_string(&text);
                quoted.insert(text);
                (token, len)
            }
            _ => {
                let end = until(rison, at, NOT_IN_WORD);
                (word(&rison[at..end], rison[end..].starts_with(':'))?, end - at)
            }
        };
        json += &token;
        at += len;
    }
    json::is_container(&json).then_some((json, quoted))
}

fn starts_as_number(word: &str) -> bool {
    word.starts_with(|first: char| first == '-' || first.is_ascii_digit())
}

fn word(word: &str, is_key: bool) -> Option<String> {
    match word {
        "" => None,
        number if starts_as_number(number) && !is_key => Some(number.to_owned()),
        text => Some(json_string(text)),
    }
}

/// The text of the string that `rest` starts with, and its length as written.
fn quoted_string(rest: &str) -> Option<(String, usize)> {
    let (mut text, mut characters) = (String::new(), rest.char_indices().skip(1));
    loop {
        match characters.next()? {
            (at, '\'') => return Some((text, at + 1)),
            (_, '!') => text.push(characters.next().map(|(_, next)| next).filter(|next| "!'".contains(*next))?),
            (_, character) => text.push(character),
        }
    }
}

fn pack(typed: &str, json: &str) -> String {
    let (_, quoted) = as_json(typed).unwrap_or_default();
    json::tokens(json).map(|token| spell_token(token.of(json), &quoted)).collect()
}

/// The strings that stood `quoted` do so again, even if they need not.
fn spell_token(token: &str, quoted: &HashSet<String>) -> String {
    match token {
        "{" => "(".to_owned(),
        "[" => "!(".to_owned(),
        "}" | "]" => ")".to_owned(),
        "true" | "false" | "null" => format!("!{}", &token[..1]),
        string if string.starts_with('"') => spell_string(&json::plain(string), quoted),
        // An exponent has a small `e` and no plus sign.
        other => other.replace('E', "e").replace('+', ""),
    }
}

fn spell_string(text: &str, quoted: &HashSet<String>) -> String {
    let is_word = !text.is_empty() && !starts_as_number(text) && until(text, 0, NOT_IN_WORD) == text.len();
    if is_word && !quoted.contains(text) && !text.contains(char::is_whitespace) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('!', "!!").replace('\'', "!'"))
}
