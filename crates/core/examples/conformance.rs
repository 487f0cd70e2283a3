//! Runs the web-platform-tests URL data in a folder against core:
//! `cargo run -p triplet-core --example conformance -- FOLDER`.
//!
//! It fails on a case that is not in `known-failures.txt`, and on a listed case that passes.

use std::path::Path;
use std::process::ExitCode;

use serde_json::Value;
use triplet_core::codec::{self, Charset, Direction, Mode, Options};
use triplet_core::link::{Pair, Syntax, standard};
use triplet_core::{Span, Splice};

fn cases(folder: &Path, file: &str) -> Vec<Value> {
    let path = folder.join(file);
    let json = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    let cases: Vec<Value> = serde_json::from_str(&without_lone_surrogates(&json)).expect("a JSON array");
    cases.into_iter().filter(Value::is_object).collect()
}

/// A browser makes these U+FFFD before it parses, and a Rust string cannot hold them.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let is_high = |at| unit(at).is_some_and(|unit| (0xD800..0xDC00).contains(&unit));
    let is_low = |at| unit(at).is_some_and(|unit| (0xDC00..0xE000).contains(&unit));
    let lone = json
        .match_indices("\\u")
        .filter(|&(at, _)| (is_high(at) && !is_low(at + 6)) || (is_low(at) && !is_high(at - 6)));
    Splice::apply_all(json, &lone.map(|(at, _)| Splice::new(Span::sized(at, 6), "\\uFFFD")).collect::<Vec<_>>())
}

fn text<'a>(case: &'a Value, field: &str) -> &'a str {
    case[field].as_str().unwrap_or_default()
}

fn parses(case: &Value) -> bool {
    standard::parse(text(case, "input"), case["base"].as_str()).ok().as_ref().map(|parsed| parsed.href.as_str())
        == case["href"].as_str()
}

fn is_absolute_http(case: &Value) -> bool {
    let input = text(case, "input").trim_start_matches(|blank| blank <= ' ').to_ascii_lowercase();
    case["base"].is_null() && (input.starts_with("http:") || input.starts_with("https:"))
}

fn splits_form(case: &Value) -> bool {
    let input = text(case, "input");
    let read = |span: Span| Syntax::Form.text(span.of(input));
    let pairs: Vec<_> = Pair::list(input, Span::whole(input), b'&')
        .map(|pair| [read(pair.name), read(pair.value_or_empty())])
        .collect();
    serde_json::json!(pairs) == case["output"]
}

fn converts_host(case: &Value) -> bool {
    let parsed = standard::parse(&format!("https://{}/x", text(case, "input")), None).ok();
    parsed.and_then(|parsed| parsed.host).as_deref() == case["output"].as_str()
}

fn encodes_query(case: &Value) -> bool {
    case["output"].as_object().into_iter().flatten().all(|(label, expected)| {
        let charset = Charset::from_label(label).expect("a known charset");
        let options = Options { direction: Direction::Encode, mode: Mode::Link, charset, ..Options::default() };
        let link = codec::convert(&format!("https://example.com/?{}", text(case, "input")), options).text;
        link.split_once('?').map(|(_, query)| query) == expected.as_str()
    })
}

fn main() -> ExitCode {
    let Some(folder) = std::env::args_os().nth(1) else {
        eprintln!("usage: conformance FOLDER, where FOLDER holds the web-platform-tests URL data");
        return ExitCode::from(2);
    };
    let folder = Path::new(&folder);
    let links = cases(folder, "urltestdata.json");
    let http: Vec<Value> = links.iter().filter(|case| is_absolute_http(case)).cloned().collect();
    let mut unexpected = 0;
    let mut passed = 0;
    let mut run = |name: &str, cases: &[Value], check: fn(&Value) -> bool, known: &[usize]| {
        let results: Vec<bool> = cases.iter().map(check).collect();
        for (index, case) in cases.iter().enumerate().filter(|&(index, _)| results[index] == known.contains(&index)) {
            println!(
                "{name} {index} {}: {} against {}",
                if results[index] { "passes, but is listed" } else { "fails" },
                case["input"],
                case["base"]
            );
            unexpected += 1;
        }
        let passing = results.iter().filter(|&&passes| passes).count();
        println!("{name}: {passing} of {}", cases.len());
        unexpected += usize::from(cases.is_empty());
        passed += passing;
    };
    let listed = include_str!("known-failures.txt").lines().filter(|line| !line.starts_with('#'));
    let known: Vec<usize> =
        listed.flat_map(str::split_whitespace).map(|index| index.parse().expect("a case's index")).collect();
    run("form parser", &cases(folder, "urlencoded-parser.json"), splits_form, &[]);
    run("absolute http(s)", &http, parses, &[]);
    run("toascii", &cases(folder, "toascii.json"), converts_host, &[]);
    run("query charsets", &cases(folder, "percent-encoding.json"), encodes_query, &[]);
    run("all links", &links, parses, &known);
    println!("conformance: {passed} passed, {unexpected} failed");
    if unexpected == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
