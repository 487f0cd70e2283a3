//! JSURL, the JSON of CloudWatch's graphs and queries: `~(name~'a*20b~list~(~1~2))`. The layer's text is that JSON.

use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value, json};
use crate::percent::{sets, unescape_text};
use crate::report::Fact;
use crate::text::{json_string, starts_with_ignoring_case, until};
use crate::{Span, Splice, limits};

const OPENING: &str = "~(";
/// CloudWatch's older links put the JSURL through JavaScript's `escape`.
const ESCAPED_OPENING: &str = "%7E%28";
const MOST_FACTS: usize = 100;

pub(super) const FORMAT: Format = Format {
    kind: LayerKind { name: "jsurl", label: "JSURL" },
    read,
    holds: Holds::Json,
    pack: Some(pack),
    starts: &[OPENING],
    findings: &[],
};

/// Where the JSURL stands: in all of `text`, or as the first value of a route such as `metricsV2:graph=~(…);query=~'…`.
pub(super) fn find(text: &str) -> Option<Span> {
    let start = if text.starts_with(OPENING) { 0 } else { crate::text::find(text, "=")? + 1 };
    let (route, rest) = text.split_at(start);
    let is_opened = rest.starts_with(OPENING) || starts_with_ignoring_case(rest, ESCAPED_OPENING);
    if !is_opened || route.contains(['/', '@', ' ']) {
        return None;
    }
    Some(Span::new(start, until(text, start, b";&")))
}

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    let range = find(value.text)?;
    let jsurl = unescape_text(range.of(value.text), false);
    let mut reader = Parser { rest: &jsurl, json: String::new() };
    reader.value(0)?;
    if !reader.rest.is_empty() || !json::is_container(&reader.json) {
        return None;
    }
    let facts = later_strings(&value.text[range.end..]);
    Some(Ok(Layer { facts, ..Layer::new(FORMAT.kind, Step::other("read as JSURL"), reader.json) }))
}

/// The strings among the route's further values, such as the search in `;query=~'…`.
fn later_strings(rest: &str) -> Vec<Fact> {
    let strings = rest.split([';', '&']).filter_map(|pair| pair.split_once("=~'")).take(MOST_FACTS);
    strings.filter_map(|(name, word)| Some(Fact::new("Beside it", format!("{name} = {}", unescaped(word)?)))).collect()
}

/// Turns JSURL into JSON. Each method answers `None` where the text is no JSURL.
struct Parser<'a> {
    rest: &'a str,
    json: String,
}

impl<'a> Parser<'a> {
    fn skip(&mut self, mark: &str) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> &'a str {
        let word;
        (word, self.rest) = self.rest.split_at(self.rest.find(['~', ')']).unwrap_or(self.rest.len()));
        word
    }

    fn string(&mut self) -> Option<()> {
        let text = unescaped(self.word())?;
        self.json.push_str(&json_string(&text));
        Some(())
    }

    fn value(&mut self, depth: usize) -> Option<()> {
        if depth > limits::JSON_DEPTH || !self.skip("~") {
            return None;
        }
        if self.skip("'") {
            return self.string();
        }
        if self.skip("(~)") {
            self.json.push_str("[]");
        } else if self.skip("(") {
            self.members(depth)?;
        } else {
            let word = self.word();
            if !word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte)) {
                return None;
            }
            self.json.push_str(word);
        }
        Some(())
    }

    fn members(&mut self, depth: usize) -> Option<()> {
        let is_list = self.rest.starts_with('~');
        self.json.push(if is_list { '[' } else { '{' });
        let mut is_first = true;
        while !self.skip(")") {
            if !is_first {
                self.json.push(',');
            }
            if !is_list {
                if !is_first && !self.skip("~") {
                    return None;
                }
                self.string()?;
                self.json.push(':');
            }
            self.value(depth + 1)?;
            is_first = false;
        }
        self.json.push(if is_list { ']' } else { '}' });
        Some(())
    }
}

/// `*20` and `**20ac` are UTF-16 units, and `!` is `$`.
fn unescaped(word: &str) -> Option<String> {
    let mut units = Vec::new();
    let mut rest = word;
    while let Some((plain, escape)) = rest.split_once('*') {
        units.extend(plain.replace('!', "$").encode_utf16());
        let digits;
        (digits, rest) = match escape.strip_prefix('*') {
            Some(wide) => wide.split_at_checked("20ac".len())?,
            None => escape.split_at_checked("20".len())?,
        };
        units.push(u16::from_str_radix(digits, 16).ok()?);
    }
    units.extend(rest.replace('!', "$").encode_utf16());
    String::from_utf16(&units).ok()
}

fn push_escaped(text: &str, out: &mut String) {
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(b'$') => out.push('!'),
            Ok(byte) if byte.is_ascii_alphanumeric() || b"_-.".contains(&byte) => out.push(byte.into()),
            Ok(byte) => out.push_str(&format!("*{byte:02x}")),
            Err(_) => out.push_str(&format!("**{unit:04x}")),
        }
    }
}

fn pack(typed: &str, json: &str) -> String {
    let range = find(typed).unwrap_or(Span::whole(typed));
    let mut jsurl = of_json(json);
    if !range.of(typed).starts_with(OPENING) {
        jsurl = sets::escape(jsurl, const { &sets::leaving(b"@*_+-./") });
    }
    Splice::new(range, jsurl).apply(typed)
}

/// Goes token by token, so that numbers and the order of keys stay. `json` must be valid.
fn of_json(json: &str) -> String {
    let mut tokens = json::tokens(json).map(|token| token.of(json)).peekable();
    let (mut jsurl, mut previous) = (String::new(), "");
    while let Some(token) = tokens.next() {
        match token {
            "{" | "[" => jsurl.push_str(OPENING),
            "]" if previous == "[" => jsurl.push_str("~)"),
            "}" | "]" => jsurl.push(')'),
            "," | ":" => {}
            string if string.starts_with('"') => {
                let is_key = tokens.peek() == Some(&":");
                jsurl.push_str(match (is_key, previous) {
                    (true, "{") => "",
                    (true, _) => "~",
                    (false, _) => "~'",
                });
                push_escaped(&json::plain(string), &mut jsurl);
            }
            literal => jsurl.extend(["~", literal]),
        }
        previous = token;
    }
    jsurl
}
