//! The licences of the crates that the WASM modules are built from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};

use super::read_text;

/// A crate under any other licence stops the build, so that someone reads it first.
const ACCEPTED: [&str; 10] = [
    "MIT",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "Unicode-3.0",
    "Zlib",
    "Unlicense",
    "BSL-1.0",
    "CC0-1.0",
    "0BSD",
];

fn cargo(arguments: &str) -> anyhow::Result<String> {
    let output = Command::new("cargo").args(arguments.split(' ')).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo {arguments} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn is_accepted(expression: &str) -> bool {
    let any_accepted = |choices: &str| choices.split([' ', '/', '(', ')']).any(|licence| ACCEPTED.contains(&licence));
    expression.split(" AND ").all(any_accepted)
}

pub fn notices() -> anyhow::Result<String> {
    let tree = cargo(
        "tree --locked -p triplet-site -p triplet-worker --target wasm32-unknown-unknown -e normal,no-proc-macro --prefix none",
    )?;
    let linked: BTreeSet<String> =
        tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();
    let metadata: serde_json::Value =
        serde_json::from_str(&cargo("metadata --locked --format-version 1 --filter-platform wasm32-unknown-unknown")?)?;

    let mut list = String::new();
    // Many crates share a text, so each is given once.
    let mut texts: BTreeMap<Vec<String>, (String, Vec<String>)> = BTreeMap::new();
    for package in metadata["packages"].as_array().into_iter().flatten().filter(|package| !package["source"].is_null())
    {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if !linked.contains(&name) {
            continue;
        }
        ensure!(
            is_accepted(field("license")),
            "{name} is under {:?}, which is not among the accepted licences",
            field("license")
        );
        list += &format!("{name}: {}\n", field("license"));
        for entry in Path::new(field("manifest_path")).with_file_name("").read_dir()? {
            let path = entry?.path();
            let file = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            if ["LICEN", "COPYRIGHT", "NOTICE"].iter().any(|start| file.starts_with(start)) && path.is_file() {
                let text = read_text(&path)?;
                texts
                    .entry(text.split_whitespace().map(str::to_owned).collect())
                    .or_insert((text, Vec::new()))
                    .1
                    .push(name.clone());
            }
        }
    }
    let texts: String =
        texts.values().map(|(text, names)| format!("\n======== {}\n\n{text}", names.join(", "))).collect();
    Ok(format!(
        "Triplet is under the MIT licence or the Apache License 2.0, at your choice.\n\n{}\n\
        It holds the Public Suffix List (https://publicsuffix.org/list/), which is under the Mozilla Public License 2.0\n\
        (https://mozilla.org/MPL/2.0/), and is built from Rust's standard library (MIT OR Apache-2.0) and these crates:\n\n{list}{texts}",
        read_text("LICENSE-MIT")?
    ))
}
