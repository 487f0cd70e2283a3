//! `data/real-world.jsonl`: synthetic inputs from fault families seen in public bug trackers. Exact values come from
//! reference implementations; the findings and the choice of repair are model-labelled. Offsets count code points.

use serde_json::{Value, json};
use triplet_core::codec::{self, Charset, Direction, Mode, Options};
use triplet_core::edit::Action;
use triplet_core::finding::Finding;
use triplet_core::link::standard;
use triplet_core::percent::Plus;
use triplet_core::report::{Context, Layer, Link, Part};
use triplet_core::text::{code_point, hex, invisible};
use triplet_core::{advice, inspect::inspect as inspect_with};

use crate::{codes, inspect, json_lines, pairs};

#[test]
fn every_case_gives_its_values_and_exactly_its_findings() {
    let cases = json_lines(include_str!("../data/real-world.jsonl"));
    assert_eq!(cases.len(), 79);
    let mut wrong = Vec::new();
    for case in &cases {
        let input = case["input"].as_str().unwrap();
        let findings = if case["op"] == "inspect" || case["op"] == "edit" {
            inspect(&crate::first_link(input)).findings
        } else {
            let conversion = codec::convert(input, options(case));
            advice::of_conversion(input, options(case), &conversion, case["options"]["half_character"] == true).findings
        };
        if json!(codes(&findings)) != case["findings"] {
            wrong.push(format!("{}: findings {:?}", case["id"], codes(&findings)));
        }
        for (key, expected) in case["expect"].as_object().unwrap() {
            let actual = match case["op"].as_str().unwrap() {
                "inspect" => inspected(input, key, expected),
                "edit" => edited(input, &case["options"]),
                _ => converted(input, options(case), &findings, key),
            };
            if actual != *expected {
                wrong.push(format!("{}: {key} is {actual}, not {expected}", case["id"]));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn options(case: &Value) -> Options {
    let given = &case["options"];
    Options {
        direction: if case["op"] == "encode" { Direction::Encode } else { Direction::Decode },
        charset: given["charset"].as_str().and_then(Charset::from_label).unwrap_or_default(),
        mode: Mode::EVERY.into_iter().find(|mode| given["mode"] == mode.name()).unwrap_or_default(),
        plus: Plus::EVERY.into_iter().find(|plus| given["plus"] == plus.name()).unwrap_or_default(),
        ..Options::default()
    }
}

fn repaired(findings: &[Finding]) -> &str {
    &findings[0].repair.as_ref().unwrap().link
}

fn invisibles(text: &str) -> Value {
    let entry = |(at, character, invisible): (usize, char, invisible::Invisible)| json!({ "offset": text[..at].chars().count(), "code_point": code_point(character), "name": invisible.name.to_uppercase() });
    invisible::find(text).map(entry).collect()
}

fn converted(input: &str, options: Options, findings: &[Finding], key: &str) -> Value {
    let convert = |text: &str, options| codec::convert(text, options).text;
    let output = convert(input, options);
    match key {
        "output" | "standard_reading" => json!(output),
        "repaired_output" | "suggested_repair" | "output_if_nfc" => json!(convert(repaired(findings), options)),
        "nfc_spelling" => json!(repaired(findings)),
        "after_two_rounds" => json!(convert(input, Options { repeat: true, ..options })),
        "output_if_each_line_separately" => json!(convert(input, Options { each_line: true, ..options })),
        "decodes_back_under_either_plus_rule" => {
            assert_eq!(codec::decode(&output, Plus::Space), codec::decode(&output, Plus::Literal));
            json!(codec::decode(&output, Plus::Space))
        }
        "bad_sequences" => {
            findings[0].places.iter().map(|place| json!({ "offset": place.start, "text": place.of(input) })).collect()
        }
        "invisible" => invisibles(&output),
        _ => inspected(&output, key, &Value::Null),
    }
}

fn edited(input: &str, options: &Value) -> Value {
    let change = match options["set"].as_str() {
        Some(name) => Action::Set(name.into(), options["to"].as_str().unwrap().into()),
        None => Action::Remove(options["delete"].as_str().unwrap().into()),
    };
    json!(crate::edits::after(change, input))
}

fn first_layer(link: &Link) -> &Layer {
    let mut values = link.parameters.iter().chain(&link.fragment_parameters).filter_map(|pair| pair.value.as_ref());
    values.find_map(Part::layer).unwrap()
}

fn inspected(input: &str, key: &str, expected: &Value) -> Value {
    let input = &crate::first_link(input);
    let inspection = inspect(input);
    let link = inspection.link.as_ref().unwrap();
    let findings = &inspection.findings;
    let fixed = crate::edits::after(Action::Fix, input);
    let decoded = |part: &Option<Part>| json!(part.as_ref().map(|part| &part.decoded));
    let facts = |label: &str| {
        link.facts.iter().filter(|fact| fact.label == label).map(|fact| fact.value.clone()).collect::<Vec<_>>()
    };
    let first_value = |link: &Link| link.parameters[0].value.clone().unwrap();
    let literal = || {
        first_value(&inspect_with(input, &Context { plus: Plus::Literal, ..Context::default() }).link.unwrap()).decoded
    };
    let nested = |link: &Link| *first_layer(link).link.clone().unwrap();
    let parsed_json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    match key {
        "query" | "query_as_pasted" | "properties" => json!(pairs(&link.parameters)),
        "query_after_cleaning" => inspected(&fixed, "query", expected),
        "query_if_split_on_semicolon" => inspected(repaired(findings), "query", expected),
        "level_2_query" => json!(pairs(&nested(link).parameters)),
        "level_3_query" => json!(pairs(&nested(&nested(link)).parameters)),
        "has_equals_sign" => link.parameters.iter().map(|pair| pair.value.is_some()).collect(),
        "cleaned" => json!(fixed),
        "suggested_repair" | "as_file_url" => json!(repaired(findings)),
        "safe_spelling" => {
            json!(codec::encode(&first_value(&inspect(repaired(findings)).link.unwrap()).decoded, Mode::Value))
        }
        "value_if_plus_literal" => json!(literal()),
        "bytes_hex" => json!(hex(&base64::Engine::decode(&base64::prelude::BASE64_STANDARD, literal()).unwrap())),
        "info_hash_bytes_hex" => json!(first_value(link).detail.unwrap().hex),
        "stray_percent_offsets" => findings[0].places.iter().map(|place| place.start).collect(),
        "double_encoded_keys" => link
            .parameters
            .iter()
            .filter(|pair| pair.range().contains(findings[0].range))
            .map(|pair| &*pair.name.decoded)
            .collect(),
        "team_after_two_rounds" => json!(first_layer(link).text),
        "invisible" => {
            assert_eq!(findings[0].range.start, invisible::find(input).next().unwrap().0);
            invisibles(input)
        }
        "href" | "href_as_pasted" => json!(inspection.href),
        "as_pasted" | "browser_result" => match standard::parse(input, None) {
            Err(_) => json!({ "error": "ERR_INVALID_URL" }),
            Ok(parsed) => {
                let tidy = inspect(&parsed.href).link.unwrap();
                let typed = |part: Option<Part>| part.unwrap_or_default().typed;
                json!({ "host": parsed.host, "port": typed(tidy.port), "password": typed(tidy.password), "path": tidy.path.typed, "search": typed(tidy.query), "hash": typed(tidy.fragment) })
            }
        },
        "intended" => {
            expected.as_object().unwrap().keys().map(|key| (key.clone(), inspected(&fixed, key, expected))).collect()
        }
        "scheme" => decoded(&link.scheme),
        "username" => decoded(&link.user),
        "password" => decoded(&link.password),
        "host" => link.host_names.as_ref().map_or_else(|| decoded(&link.host), |names| json!(names.ascii)),
        "host_unicode" => json!(link.host_names.as_ref().unwrap().unicode),
        "hosts" if facts("Host").is_empty() => {
            json!([format!("{}:{}", link.host.clone().unwrap().typed, link.port.clone().unwrap().typed)])
        }
        "hosts" => json!(facts("Host")),
        "port" => json!(link.port.as_ref().map(|port| port.decoded.parse::<u16>().unwrap())),
        "path" => json!(link.path.decoded),
        "path_segments" => link.segments.iter().map(|segment| &*segment.decoded).collect(),
        "fragment" => json!(link.fragment.as_ref().unwrap().typed),
        "fragment_path" => decoded(&link.route),
        "fragment_params" => json!(pairs(&link.fragment_parameters)),
        "fragment_param" => json!(link.fragment_parameters[0].name.decoded),
        "to" => json!(facts("To")),
        "transport" | "address" | "zone" | "windows_path" | "media_type" | "type" | "issuer" | "account" => {
            json!(facts(&(key[..1].to_uppercase() + &key[1..].replace('_', " ")))[0])
        }
        "body" => json!(link.layer.as_ref().unwrap().text),
        "body_after_repair" => inspected(repaired(findings), "body", expected),
        "target" => json!(inspection.redirects.last().unwrap().target),
        "xml" => json!(first_layer(link).text),
        "header" => parsed_json(&first_layer(link).children[0].text),
        "payload" => parsed_json(&first_layer(link).text),
        "exp_utc" => json!(first_layer(link).facts.last().unwrap().value.replace(" UTC", ".000Z").replace(' ', "T")),
        _ => panic!("no check for {key}"),
    }
}
