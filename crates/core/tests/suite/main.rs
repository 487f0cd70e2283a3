//! Core's tests, in one binary so that it is linked once.

mod answers;
mod codec;
mod compare;
mod edits;
mod everyday;
mod export;
mod findings;
mod generate;
mod invariants;
mod layers;
mod links;
mod modules;
mod properties;
mod readers;
mod real_world;
mod redaction;
mod runtimes;
mod snippets;
mod table;
mod workbench;

use triplet_core::finding::Finding;
use triplet_core::report::{Inspection, Parameter};

/// The first link of a text, as the page and the command line find it.
fn first_link(text: &str) -> String {
    triplet_core::workbench::Subject::of(text).link().unwrap_or_default()
}

fn inspect(text: &str) -> Inspection {
    triplet_core::inspect::inspect(text, &Default::default())
}

fn codes(findings: &[Finding]) -> Vec<&'static str> {
    findings.iter().map(|finding| finding.code.as_str()).collect()
}

fn pairs(parameters: &[Parameter]) -> Vec<(&str, &str)> {
    parameters
        .iter()
        .map(|pair| (&*pair.name.decoded, pair.value.as_ref().map_or("", |value| &value.decoded)))
        .collect()
}

fn json_lines(file: &str) -> Vec<serde_json::Value> {
    file.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
