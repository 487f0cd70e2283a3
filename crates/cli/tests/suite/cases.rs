//! Cases as data, each standing for a family of inputs. The expectations are model-labelled.
//!
//! `input` goes to standard input. `stdout` is the exact result, `contains` and `lacks` look in the result, `says` and
//! `never_says` in the messages too, and `warns` and `quiet` say whether any finding is a warning or an error.

use serde_json::Value;

use crate::{run, text};

fn strings<'a>(case: &'a Value, key: &str) -> Vec<&'a str> {
    case[key].as_array().into_iter().flatten().map(|text| text.as_str().unwrap()).collect()
}

fn warns(json_lines: &str) -> Option<bool> {
    let reports: Vec<Value> = json_lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut findings = reports.iter().flat_map(|report| report["findings"].as_array().unwrap());
    (!reports.is_empty()).then(|| findings.any(|finding| finding["severity"] != "note"))
}

fn complaint(case: &Value) -> Option<String> {
    let output = run(&strings(case, "args"), case["input"].as_str().unwrap());
    let (result, messages) = (text(&output.stdout), text(&output.stderr));
    let said = [result, messages].concat();
    let is_right =
        case["stdout"].as_str().is_none_or(|exact| exact.trim_end_matches('\n') == result.trim_end_matches('\n'))
            && case["status"].as_i64().is_none_or(|status| output.status.code() == Some(status as i32))
            && matches!(output.status.code(), Some(0..=2))
            && !messages.contains("Usage:")
            && strings(case, "contains").iter().all(|part| result.contains(part))
            && strings(case, "lacks").iter().all(|part| !result.contains(part) && !result.trim().is_empty())
            && strings(case, "says").iter().all(|part| said.contains(part))
            && strings(case, "never_says").iter().all(|part| !said.contains(part))
            && (case["warns"].is_null() || warns(result) == Some(true))
            && (case["quiet"].is_null() || warns(result) == Some(false));
    (!is_right).then(|| format!("{}: {}", case["id"], &said[..said.floor_char_boundary(400)]))
}

#[test]
fn every_case_gives_its_right_value() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data")).unwrap();
    let lines: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let wrong: Vec<String> = lines.lines().filter_map(|line| complaint(&serde_json::from_str(line).unwrap())).collect();
    assert!(lines.lines().count() > 100 && wrong.is_empty(), "{}", wrong.join("\n"));
}
