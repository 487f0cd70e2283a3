//! JSURL, the JSON of CloudWatch's graphs and queries: `~(name~'a*20b~list~(~1~2))`. The layer's text is that JSON.

use super::{Excess, Format, Holds, Layer, LayerKind, Step, Value, json};
use crate::limits;

pub(super) const FORMAT: Format = Format {
    kind: LayerKind { name: "jsurl", label: "JSURL" },
    read,
    holds: Holds::Text,
    pack: Some(pack),
    starts: &["~("],
    findings: &[],
};

/// Where the JSURL starts: at once, or after the name that a route gives it, as in `metricsV2:graph=~(…)`.
pub(crate) fn start(text: &str) -> Option<usize> {
    if !text.ends_with(')') {
        return None;
    }
    let start = text.find('=').map_or(0, |sign| sign + 1);
    (text[start..].starts_with("~(") && !text[..start].contains(['/', '@', ' '])).then_some(start)
}

fn read(value: &mut Value) -> Option<Result<Layer, Excess>> {
    let mut reader = Reader { rest: &value.text[start(value.text)?..], json: String::new() };
    reader.value(0)?;
    let is_whole = reader.rest.is_empty() && json::is_container(&reader.json);
    is_whole.then(|| Ok(Layer::new(FORMAT.kind, Step::other("read as JSURL"), reader.json)))
}

struct Reader<'a> {
    rest: &'a str,
    json: String,
}

impl<'a> Reader<'a> {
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
        self.json.push_str(&serde_json::to_string(&text).ok()?);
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

/// Goes token by token, so that numbers and the order of keys stay.
fn pack(typed: &str, json: &str) -> String {
    let mut out = typed[..start(typed).unwrap_or(0)].to_owned();
    let (mut rest, mut previous) = (json.trim_ascii_start(), ' ');
    while let Some(first) = rest.chars().next() {
        let len = token_len(rest);
        let token = &rest[..len];
        rest = rest[len..].trim_ascii_start();
        match first {
            '{' | '[' => out.push_str("~("),
            ']' if previous == '[' => out.push_str("~)"),
            '}' | ']' => out.push(')'),
            ',' | ':' => {}
            '"' => {
                let is_key = rest.starts_with(':');
                out.push_str(match (is_key, previous) {
                    (true, '{') => "",
                    (true, _) => "~",
                    (false, _) => "~'",
                });
                push_escaped(&serde_json::from_str::<String>(token).unwrap_or_default(), &mut out);
            }
            _ => out.extend(["~", token]),
        }
        previous = first;
    }
    out
}

/// The length of the JSON token that starts `json`, which is not empty.
fn token_len(json: &str) -> usize {
    let bytes = json.as_bytes();
    if bytes[0] != b'"' {
        return bytes.iter().take_while(|byte| !b"{}[]:, \t\r\n".contains(byte)).count().max(1);
    }
    let mut at = 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}
