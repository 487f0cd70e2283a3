//! Whole programs that encode a text or build a link, and print it.

use super::languages::Call;
use super::{Function, Language};
use crate::codec::{self, Charset, Direction, Options};
use crate::link::{self, Pair, Parts, Syntax, Table};
use crate::percent::sets;
use crate::report::Context;
use crate::text::code_point;

const MOST_DIFFERENCES: usize = 4;

/// Code that encodes `text`, by the function nearest to `options`. It says so where its result differs.
pub fn encode_text(text: &str, options: Options, language: Language) -> String {
    let ours = codec::convert(text, Options { direction: Direction::Encode, ..options });
    let calls =
        if language == Language::Shell { vec![(Function::strict("jq", "@uri"), "", "")] } else { language.calls() };
    let (function, import, call) = *calls.iter().find(|call| call.0.encode(text) == ours.text).unwrap_or(&calls[0]);
    let table = options.mode.table();
    let differs = |character: &char| function.encode(&character.to_string()) != table.escape(character.to_string());
    let differing: Vec<char> = ('\0'..='\x7f').filter(|&character| text.contains(character)).filter(differs).collect();
    let name = |character: char| match character {
        ' ' => "a space".to_owned(),
        _ if character.is_ascii_graphic() => format!("\"{character}\""),
        _ => code_point(character),
    };
    let spelled = |&character: &char| format!("{} as {}", name(character), function.encode(&character.to_string()));
    let how = match differing.iter().take(MOST_DIFFERENCES).map(spelled).collect::<Vec<_>>().join(", ") {
        _ if options.charset != Charset::UTF_8 => "UTF-8".to_owned(),
        list if list.is_empty() => "the whole text as one value".to_owned(),
        list => list,
    };
    let remark = (function.encode(text) != ours.text)
        .then(|| format!("Differs from Triplet's result: {} writes {how}.", function.name));
    let expression = match language {
        Language::Shell => {
            // Version 1.6 leaves these five alone.
            let marks = "!'()*".chars().filter(|&mark| text.contains(mark));
            let mended: String = marks.map(|mark| format!(r#" | gsub("[{mark}]"; "%{:02X}")"#, mark as u8)).collect();
            let text = language.literal(&text.replace('\\', r"\\").replace('\0', r"\0000"));
            format!("printf '%b' {text} | jq -Rrs {}", language.literal(&format!("@uri{mended}")))
        }
        _ => fill(call, &language.literal(text)),
    };
    program(language, remark, import, &expression)
}

/// Code that builds the link in `text` from its parameters' plain values.
pub fn build_link(text: &str, language: Language, context: &Context) -> Option<String> {
    let parts = link::split(text)?;
    let syntax = parts.pair_syntax(text, context.plus);
    let pairs: Vec<Pair> = parts.pairs(text, Table::Query).collect();
    // What is not text, or has no `=`, is written as it stands.
    let plain = |pair: &Pair| {
        let value = String::from_utf8(syntax.bytes(pair.value?.of(text)).into_owned()).ok();
        value.filter(|value| {
            syntax != Syntax::Verbatim
                && !(language == Language::Shell && (value.contains('\0') || pair.name.is_empty()))
        })
    };
    // A function that leaves `&` or `+` alone is for paths, and one that writes `+` only suits a form.
    let suits =
        |call: &Call| call.0.encode("&+") == "%26%2B" && (syntax == Syntax::Form || call.0.encode(" ") == "%20");
    let calls: Vec<Call> = language.calls().into_iter().filter(suits).collect();
    let keeps = |call: &Call| {
        pairs.iter().all(|pair| plain(pair).is_none_or(|value| call.0.encode(&value) == pair.value_or_empty().of(text)))
    };
    let chosen = calls
        .iter()
        .find(|call| keeps(call))
        .or(calls.first())
        .filter(|_| pairs.iter().any(|pair| plain(pair).is_some()));
    let remark = chosen.filter(|call| !keeps(call)).map(|call| {
        format!("Differs from the link as typed: {} spells some values otherwise. They mean the same, but a signature would break.", call.0.name)
    });
    let values: Vec<(Pair, Option<String>)> =
        pairs.iter().map(|pair| (*pair, chosen.and_then(|_| plain(pair)))).collect();
    let expression = match language {
        Language::Shell => curl_command(text, &parts, if chosen.is_some() { &values } else { &[] }),
        _ => concatenation(text, &parts, &values, language, chosen.map_or("", |call| call.2)),
    };
    Some(program(language, remark, chosen.map_or("", |call| call.1), &expression))
}

fn concatenation(
    text: &str,
    parts: &Parts,
    values: &[(Pair, Option<String>)],
    language: Language,
    call: &str,
) -> String {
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
    lines.extend((at < parts.whole.end).then(|| language.literal(&text[at..parts.whole.end])));
    lines.join(next_line)
}

fn curl_command(text: &str, parts: &Parts, values: &[(Pair, Option<String>)]) -> String {
    let shell = Language::Shell;
    // curl refuses raw spaces and controls, and sends no fragment.
    let as_sent = |typed: &str| sets::escape(typed, sets::FRAGMENT);
    let address = &text[parts.whole.start..if values.is_empty() { parts.whole.end } else { parts.path.end }];
    let address = link::standard::as_requested(address).unwrap_or_else(|| as_sent(address));
    let get = if values.is_empty() { "" } else { " --get" };
    let argument = |(pair, value): &(Pair, Option<String>)| match value {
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
