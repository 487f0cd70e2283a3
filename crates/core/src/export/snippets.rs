//! Whole programs that encode a text or build a link, and print it.

use super::{Function, Language, NoLink};
use crate::codec::{self, Charset, Direction, Options};
use crate::link::{self, Pair, PairList, Parts, Syntax};
use crate::percent::sets;
use crate::report::Context;
use crate::text::code_point;

/// A remark names so many characters at most.
const MOST_DIFFERENCES: usize = 4;

/// A pair, and the text that the code is to encode for it: see [`plain_value`].
type PlainPair = (Pair, Option<String>);

/// Code that encodes `text`, by the function nearest to `options`. It says so where its result differs.
pub fn encode_text(text: &str, options: Options, language: Language) -> String {
    let ours = codec::convert(text, Options { direction: Direction::Encode, ..options });
    let calls =
        if language == Language::Shell { vec![(Function::strict("jq", "@uri"), "", "")] } else { language.calls() };
    let (function, import, call) = *calls.iter().find(|call| call.0.encode(text) == ours.text).unwrap_or(&calls[0]);
    let mut remark = None;
    if function.encode(text) != ours.text {
        let how = difference(text, &function, options);
        remark = Some(format!("Differs from Triplet's result: {} writes {how}.", function.name));
    }
    let expression = if language == Language::Shell { jq_command(text) } else { fill(call, &language.literal(text)) };
    program(language, remark, import, &expression)
}

/// What `function` writes for `text` and `options` do not, such as `a space as +`.
fn difference(text: &str, function: &Function, options: Options) -> String {
    if options.charset != Charset::UTF_8 {
        return "UTF-8".to_owned();
    }
    let table = options.mode.table();
    let mut differences = Vec::new();
    for character in ('\0'..='\x7f').filter(|&character| text.contains(character)) {
        let theirs = function.encode(&character.to_string());
        if theirs != table.escape(character.to_string()) && differences.len() < MOST_DIFFERENCES {
            differences.push(format!("{} as {theirs}", name_of(character)));
        }
    }
    if differences.is_empty() { "the whole text as one value".to_owned() } else { differences.join(", ") }
}

fn name_of(character: char) -> String {
    match character {
        ' ' => "a space".to_owned(),
        _ if character.is_ascii_graphic() => format!("\"{character}\""),
        _ => code_point(character),
    }
}

/// A pipeline that escapes all of `text` but the unreserved characters, in every version of jq.
fn jq_command(text: &str) -> String {
    const LEFT_BY_JQ_1_6: &str = "!'()*";
    let shell = Language::Shell;
    let marks = LEFT_BY_JQ_1_6.chars().filter(|&mark| text.contains(mark));
    let mended: String = marks.map(|mark| format!(r#" | gsub("[{mark}]"; "%{:02X}")"#, mark as u8)).collect();
    let text = shell.literal(&text.replace('\\', r"\\").replace('\0', r"\0000"));
    format!("printf '%b' {text} | jq -Rrs {}", shell.literal(&format!("@uri{mended}")))
}

/// Code that builds the link in `text` from its parameters' plain values.
pub fn build_link(text: &str, language: Language, context: &Context) -> Result<String, NoLink> {
    let parts = link::split(text).ok_or(NoLink)?;
    let syntax = parts.pair_syntax(text, context.plus);
    let pairs = parts.pairs(text, PairList::Query);
    let values: Vec<PlainPair> = pairs.map(|pair| (pair, plain_value(text, pair, syntax, language))).collect();
    let mut calls = language.calls();
    calls.retain(|(function, ..)| suits(function, syntax));
    if calls.is_empty() || values.iter().all(|(_, value)| value.is_none()) {
        return Ok(program(language, None, "", &expression(text, &parts, &[], language, "")));
    }
    let exact = calls.iter().find(|(function, ..)| keeps_spelling(function, text, &values));
    let &(function, import, call) = exact.unwrap_or(&calls[0]);
    let remark = exact.is_none().then(|| {
        format!(
            "Differs from the link as typed: {} encodes some values differently. They mean the same, but a signature \
             would break.",
            function.name
        )
    });
    Ok(program(language, remark, import, &expression(text, &parts, &values, language, call)))
}

/// The text that the code is to encode. `None` for a pair that is written as it stands: one that is no text, has no
/// `=`, or cannot be given to curl.
fn plain_value(text: &str, pair: Pair, syntax: Syntax, language: Language) -> Option<String> {
    let value = String::from_utf8(syntax.bytes(pair.value?.of(text)).into_owned()).ok()?;
    let is_past_curl = language == Language::Shell && (value.contains('\0') || pair.name.is_empty());
    (syntax != Syntax::Verbatim && !is_past_curl).then_some(value)
}

/// A function that leaves `&` or `+` alone is for paths, and one that writes `+` only suits a form.
fn suits(function: &Function, syntax: Syntax) -> bool {
    function.encode("&+") == "%26%2B" && (syntax == Syntax::Form || function.encode(" ") == "%20")
}

/// Whether `function` writes each value as the link has it.
fn keeps_spelling(function: &Function, text: &str, values: &[PlainPair]) -> bool {
    values.iter().all(|(pair, value)| {
        value.as_ref().is_none_or(|value| function.encode(value) == pair.value_or_empty().of(text))
    })
}

fn expression(text: &str, parts: &Parts, values: &[PlainPair], language: Language, call: &str) -> String {
    if language == Language::Shell {
        curl_command(text, parts, values)
    } else {
        concatenation(text, parts, values, language, call)
    }
}

/// The link as literals, with a `call` for each plain value.
fn concatenation(text: &str, parts: &Parts, values: &[PlainPair], language: Language, call: &str) -> String {
    let [inline, next_line] = language.frame().joiners;
    let mut lines = Vec::new();
    let mut at = parts.whole.start;
    for (pair, value) in values {
        let Some(value) = value else { continue };
        if lines.is_empty() && parts.path.end > at {
            lines.push(language.literal(&text[at..parts.path.end]));
            at = parts.path.end;
        }
        let before = language.literal(&text[at..pair.value_or_empty().start]);
        lines.push([before, fill(call, &language.literal(value))].join(inline));
        at = pair.whole.end;
    }
    if at < parts.whole.end {
        lines.push(language.literal(&text[at..parts.whole.end]));
    }
    lines.join(next_line)
}

fn curl_command(text: &str, parts: &Parts, values: &[PlainPair]) -> String {
    let shell = Language::Shell;
    // curl refuses raw spaces and controls, and sends no fragment.
    let as_sent = |typed: &str| sets::escape(typed, sets::FRAGMENT);
    let address = &text[parts.whole.start..if values.is_empty() { parts.whole.end } else { parts.path.end }];
    let address = link::standard::as_requested(address).unwrap_or_else(|| as_sent(address));
    let get = if values.is_empty() { "" } else { " --get" };
    let argument = |(pair, value): &PlainPair| match value {
        Some(value) => {
            format!("--data-urlencode {}", shell.literal(&format!("{}={value}", as_sent(pair.name.of(text)))))
        }
        None => format!("--data-raw {}", shell.literal(&as_sent(pair.whole.of(text)))),
    };
    let command = format!("curl --globoff{get} --url {}", shell.literal(&address));
    [command].into_iter().chain(values.iter().map(argument)).collect::<Vec<_>>().join(shell.frame().joiners[1])
}

/// `template` with `argument` in the place of its `{}`.
fn fill(template: &str, argument: &str) -> String {
    template.replacen("{}", argument, 1)
}

fn program(language: Language, remark: Option<String>, import: &str, expression: &str) -> String {
    let frame = language.frame();
    let remark = remark.map(|remark| format!("{} {remark}\n", frame.comment)).unwrap_or_default();
    // The user's text goes in last, so that nothing in it is taken for a placeholder.
    let (before, after) = frame.program.split_once("{}").unwrap_or_default();
    [&before.replace("{head}", &(remark + import)), expression, after].concat()
}
