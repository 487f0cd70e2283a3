//! How the usual query parser of each language reads a query. Each rule was checked against the real one.

mod php;

use crate::Span;
use crate::link::Pair;
use crate::percent::{triplet_at, unescape};
use crate::report::{Parameter, ServerReading};

/// Longer queries are not compared: nobody reads such a table.
const MOST_BYTES: usize = 64 << 10;

type Pairs = Vec<(Vec<u8>, Vec<u8>)>;

/// Each language's reading of `query`.
pub fn readings(query: &str) -> Vec<ServerReading> {
    let reading = |language: &str, function: &str, (pairs, remark): (Pairs, Option<String>)| ServerReading {
        language: language.to_owned(),
        function: function.to_owned(),
        pairs: pairs.iter().map(|(name, value)| (shown(name), shown(value))).collect(),
        remark,
    };
    vec![
        reading("JavaScript", "URLSearchParams", (as_text(standard(query).map(decoded)), None)),
        reading("Python", "parse_qsl", python(query)),
        reading("PHP", "parse_str, $_GET", php::parse(standard(query).map(decoded))),
        reading("Go", "url.ParseQuery", go(query)),
        reading("Ruby", "URI.decode_www_form", ruby(query)),
    ]
}

/// A quick test that spares most queries the five parsers.
pub(crate) fn may_differ(query: &str, parameters: &[Parameter]) -> bool {
    let is_odd = |(at, byte): (usize, u8)| byte == b';' || (byte == b'%' && triplet_at(query.as_bytes(), at).is_none());
    let separators = query.bytes().filter(|&byte| byte == b'&').count();
    separators >= parameters.len().min(php::MOST_PAIRS)
        || !parameters.iter().all(is_plain)
        || query.bytes().enumerate().any(is_odd)
}

/// One word for a name, given once, with a value in UTF-8. All parsers agree on such a pair.
fn is_plain(parameter: &Parameter) -> bool {
    let Some(value) = &parameter.value else { return false };
    let name = &parameter.name.decoded;
    let is_word = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    let has_other_charset = value.detail.as_ref().is_some_and(|detail| detail.charset.is_some());
    let is_utf8 = !has_other_charset && !value.decoded.contains(char::REPLACEMENT_CHARACTER);
    is_word && parameter.repeats == 1 && !value.typed.is_empty() && is_utf8
}

/// [`readings`], if they differ.
pub(crate) fn differing_readings(query: &str) -> Vec<ServerReading> {
    let readings = if query.len() <= MOST_BYTES { readings(query) } else { Vec::new() };
    let agree = readings.iter().all(|reading| reading.pairs == readings[0].pairs && reading.remark.is_none());
    if agree { Vec::new() } else { readings }
}

fn shown(bytes: &[u8]) -> String {
    bytes.utf8_chunks().fold(String::new(), |mut text, chunk| {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
        text
    })
}

fn standard(query: &str) -> impl Iterator<Item = (&str, &str)> {
    Pair::list(query, Span::whole(query), b'&').map(|pair| (pair.name.of(query), pair.value_or_empty().of(query)))
}

fn decoded((name, value): (&str, &str)) -> (Vec<u8>, Vec<u8>) {
    (unescape(name.as_bytes(), true).into_owned(), unescape(value.as_bytes(), true).into_owned())
}

fn as_text(pairs: impl Iterator<Item = (Vec<u8>, Vec<u8>)>) -> Pairs {
    pairs
        .map(|(name, value)| {
            (String::from_utf8_lossy_owned(name).into_bytes(), String::from_utf8_lossy_owned(value).into_bytes())
        })
        .collect()
}

fn python(query: &str) -> (Pairs, Option<String>) {
    let is_blank = |(_, value): &(&str, &str)| value.is_empty();
    let remark =
        standard(query).any(|pair| is_blank(&pair)).then_some("Drops blank values unless keep_blank_values is set.");
    (as_text(standard(query).filter(|pair| !is_blank(pair)).map(decoded)), remark.map(str::to_owned))
}

/// Go's error for the first `%` that starts no escape.
fn bad_escape(text: &str) -> Option<String> {
    let (at, _) = text.match_indices('%').find(|&(at, _)| triplet_at(text.as_bytes(), at).is_none())?;
    Some(format!("invalid URL escape \"{}\"", shown(&text.as_bytes()[at..text.len().min(at + "%20".len())])))
}

fn go(query: &str) -> (Pairs, Option<String>) {
    let mut error = None;
    let mut pairs = Vec::new();
    for (name, value) in standard(query) {
        if name.contains(';') || value.contains(';') {
            error = Some("invalid semicolon separator in query".to_owned());
        } else if let Some(fault) = bad_escape(name).or_else(|| bad_escape(value)) {
            error.get_or_insert(fault);
        } else {
            pairs.push(decoded((name, value)));
        }
    }
    (pairs, error.map(|error| format!("Error: {error}. URL.Query() hides it and drops the pair.")))
}

fn ruby(query: &str) -> (Pairs, Option<String>) {
    if !query.is_ascii() {
        return (Vec::new(), Some("Error: the input must be ASCII only.".to_owned()));
    }
    let pairs = query.split_terminator('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    (as_text(pairs.map(decoded)), None)
}
