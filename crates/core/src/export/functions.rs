//! How each language's encoding functions spell a text. Each row was checked against the real function.

use percent_encoding::AsciiSet;
use serde::{Deserialize, Serialize};

use crate::Span;
use crate::codec::{Mark, MarkKind, push_mark};
use crate::percent::sets::{self, leaving};
use crate::percent::{EscapeTable, percent_u_at, triplet_at, unescape};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    /// A space is `+`.
    Form,
    FormLowerHex,
    /// JavaScript's `escape`: Latin-1, then `%uXXXX`.
    Escape,
}

/// One runtime's way to percent-encode.
#[derive(Clone, Copy)]
pub struct Function {
    pub runtime: &'static str,
    pub name: &'static str,
    set: &'static AsciiSet,
    style: Style,
}

const fn function(runtime: &'static str, name: &'static str, set: &'static AsciiSet, style: Style) -> Function {
    Function { runtime, name, set, style }
}

const STRICT: &AsciiSet = sets::NOT_UNRESERVED;
const PHP_FORM: &AsciiSet = &leaving(b"-._");
const DOTNET_FORM: &AsciiSet = &leaving(b"!()*-._");

/// The functions that are known, by runtime.
pub const FUNCTIONS: &[Function] = &[
    function("JavaScript", "encodeURIComponent", sets::COMPONENT, Style::Plain),
    function("JavaScript", "encodeURI", sets::ENCODE_URI, Style::Plain),
    function("JavaScript", "URLSearchParams", sets::FORM, Style::Form),
    function("JavaScript", "escape", &leaving(b"*+-./@_"), Style::Escape),
    function("Node", "querystring.escape", sets::COMPONENT, Style::Plain),
    function("Python", "quote", &leaving(b"-./_~"), Style::Plain),
    function("Python", "quote(safe='')", STRICT, Style::Plain),
    function("Python", "quote_plus", STRICT, Style::Form),
    function("PHP", "rawurlencode", STRICT, Style::Plain),
    function("PHP", "urlencode", PHP_FORM, Style::Form),
    function("PHP", "http_build_query", PHP_FORM, Style::Form),
    function("Java", "URLEncoder.encode", sets::FORM, Style::Form),
    function("Java", "URLEncoder.encode+replace", sets::FORM, Style::Plain),
    function("Go", "url.QueryEscape", STRICT, Style::Form),
    function("Go", "url.PathEscape", &leaving(b"$&+-.:=@_~"), Style::Plain),
    function("Ruby", "CGI.escape", STRICT, Style::Form),
    function("Ruby", "URI.encode_www_form_component", sets::FORM, Style::Form),
    function("Ruby", "ERB::Util.url_encode", STRICT, Style::Plain),
    function("C#", "Uri.EscapeDataString", STRICT, Style::Plain),
    function("C#", "WebUtility.UrlEncode", DOTNET_FORM, Style::Form),
    function("C#", "HttpUtility.UrlEncode", DOTNET_FORM, Style::FormLowerHex),
    function("curl", "--data-urlencode", STRICT, Style::Form),
    function("curl 7.88", "-G --data-urlencode", STRICT, Style::FormLowerHex),
    function("curl 8.23", "-G --data-urlencode", STRICT, Style::Form),
    function("jq 1.6", "@uri", sets::COMPONENT, Style::Plain),
    function("jq 1.8", "@uri", STRICT, Style::Plain),
];

impl Function {
    pub(super) const fn strict(runtime: &'static str, name: &'static str) -> Self {
        function(runtime, name, STRICT, Style::Plain)
    }

    /// The runtime and the name, as in `Python quote`.
    pub fn label(&self) -> String {
        format!("{} {}", self.runtime, self.name)
    }

    fn spell(&self, character: char) -> String {
        match (self.style, u8::try_from(character)) {
            (Style::Form | Style::FormLowerHex, Ok(b' ')) => "+".to_owned(),
            (Style::Escape, Ok(byte)) => sets::escape([byte], self.set),
            (Style::Escape, _) => {
                character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("%u{unit:04X}")).collect()
            }
            (style, _) => {
                let spelled = sets::escape(character.encode_utf8(&mut [0; 4]), self.set);
                if style == Style::FormLowerHex && spelled.len() > 1 { spelled.to_ascii_lowercase() } else { spelled }
            }
        }
    }

    /// What the real function returns for `text`.
    pub fn encode(&self, text: &str) -> String {
        text.chars().map(|character| self.spell(character)).collect()
    }

    /// The text that this function would have been given to write `encoded`, if any.
    fn source_of(&self, encoded: &str) -> Option<String> {
        if self.style != Style::Escape {
            return String::from_utf8(unescape(encoded.as_bytes(), self.style != Style::Plain).into_owned()).ok();
        }
        unescaped_units(encoded)
    }
}

/// What JavaScript's `unescape` gives. `None` for UTF-8: `%C3%A9` could be `escape`'s spelling of `Ã©`, but is not.
fn unescaped_units(encoded: &str) -> Option<String> {
    let bytes = encoded.as_bytes();
    let (mut units, mut at) = (Vec::new(), 0);
    while let Some(&byte) = bytes.get(at) {
        let (unit, len) = match (percent_u_at(bytes, at), triplet_at(bytes, at)) {
            (Some(unit), _) => (unit, "%u20AC".len()),
            (None, Some(escaped)) => (escaped.into(), "%20".len()),
            (None, None) => (byte.into(), 1),
        };
        units.push(unit);
        at += len;
    }
    let text = String::from_utf16(&units).ok()?;
    let is_utf8 = !text.is_ascii() && str::from_utf8(&unescape(bytes, false)).is_ok() && !encoded.contains("%u");
    (!is_utf8).then_some(text)
}

/// One result, and everything that writes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spelling {
    pub text: String,
    /// Where it differs from the reference.
    pub marks: Vec<Mark>,
    pub writers: Vec<String>,
}

/// `text` as each function and each of the URL Standard's sets writes it, grouped by equal result. The group that
/// equals `reference` comes first.
pub fn spellings(text: &str, reference: &EscapeTable) -> Vec<Spelling> {
    let of_set = |(name, set): (&'static str, _)| {
        function("URL Standard", name, set, if name == "form" { Style::Form } else { Style::Plain })
    };
    let mut groups: Vec<Spelling> = Vec::new();
    for function in FUNCTIONS.iter().copied().chain(sets::URL_STANDARD.map(of_set)) {
        let mut spelling = spelling_by(&function, text, reference);
        match groups.iter_mut().find(|group| group.text == spelling.text) {
            Some(group) => group.writers.append(&mut spelling.writers),
            None => groups.push(spelling),
        }
    }
    if let Some(ours) = groups.iter().position(|group| group.marks.is_empty()) {
        groups[..=ours].rotate_right(1);
    }
    groups
}

fn spelling_by(function: &Function, text: &str, reference: &EscapeTable) -> Spelling {
    let mut spelling = Spelling { text: String::new(), marks: Vec::new(), writers: vec![function.label()] };
    for (at, character) in text.char_indices() {
        let spelled = function.spell(character);
        let bytes = Span::sized(at, character.len_utf8()).of(text).bytes();
        if !bytes.flat_map(|byte| reference.spelling(byte)).copied().eq(spelled.bytes()) {
            push_mark(&mut spelling.marks, Span::sized(spelling.text.len(), spelled.len()), MarkKind::Changed);
        }
        spelling.text.push_str(&spelled);
    }
    spelling
}

/// The functions that could have written `encoded`, grouped by the text that they would have been given.
pub fn writers(encoded: &str) -> Vec<Spelling> {
    let mut groups: Vec<Spelling> = Vec::new();
    for function in FUNCTIONS {
        let Some(text) = function.source_of(encoded).filter(|text| function.encode(text) == encoded) else { continue };
        match groups.iter_mut().find(|group| group.text == text) {
            Some(group) => group.writers.push(function.label()),
            None => groups.push(Spelling { text, marks: Vec::new(), writers: vec![function.label()] }),
        }
    }
    groups
}
