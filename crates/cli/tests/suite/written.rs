//! Every action on every kind, in files that Python's writers make and its readers check.

use std::collections::BTreeMap;
use std::process::Command;

use fastrand::Rng;
use serde_json::{Value, json};
use triplet_core::edit::Action;

use crate::{actions, run_command};

const LINKS: usize = 24;
const STARTS: &[&str] = &[
    "https://example.com",
    "HTTP://Shop.Example.org:80",
    "https://xn--bcher-kva.example",
    "https://app:hunter2hunter2@db.example.com:8443",
    "http://[2001:db8::1]",
];
const PATHS: &[&str] =
    &["", "/", "/a/../b", "/wiki/A_(b)", "/caf%c3%a9/%7Euser", "/日本語", "/a,b;v=1", "/it's", "/c++/5%", "/a%20b.pdf"];
const PAIRS: &[&str] = &[
    "id=7",
    "utm_source=mail",
    "utm_term=shoes,red",
    "fbclid=IwAR0abc",
    "q=a+b%2Bc",
    "q=two words&page=2",
    "ll=51.5,-0.12",
    "copy=1&reg=2",
    "a[]=1&a[]=2",
    "f=x|y",
    "sure=100%",
    "name=%E6%97%A5%F0%9F%98%80",
    "city=Köln",
    "empty=",
    "flag",
    "next=https%3A%2F%2Fb.example%2F%3Fx%3D1",
    "access_token=Zm9vYmFyYmF6cXV4",
];
const FRAGMENTS: &[&str] = &["", "", "", "#top", "#/route?utm_medium=x&z=1"];

fn link(rng: &mut Rng) -> String {
    let count = rng.usize(..5);
    let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
    let pairs: Vec<&str> = (0..count).map(|_| pick(PAIRS)).collect();
    let mark = if pairs.is_empty() { "" } else { "?" };
    [pick(STARTS), pick(PATHS), mark, &pairs.join("&"), pick(FRAGMENTS)].concat()
}

fn python<T: serde::de::DeserializeOwned>(arguments: &[&str], given: Value) -> T {
    let mut command = Command::new("python3");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/writers.py")).args(arguments);
    let output = run_command(command, given.to_string());
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", crate::text(&output.stderr)))
}

fn complaints(seed: u64) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let mut rng = Rng::with_seed(seed);
    let links: Vec<String> = (0..LINKS).map(|_| link(&mut rng)).collect();
    let files: BTreeMap<String, Vec<String>> = python(&["write", folder.path().to_str().unwrap()], json!(links));
    let (mut wrong, mut to_check) = (Vec::new(), Vec::new());
    for (number, asked) in actions::every().iter().enumerate() {
        let bare: BTreeMap<&String, String> = links.iter().map(|link| (link, asked.on_bare_link(link))).collect();
        for (name, links) in &files {
            match asked.on_file(&folder.path().join(name)) {
                Ok(changed) => {
                    let path = folder.path().join(format!("{name} after action {number}"));
                    std::fs::write(&path, changed).unwrap();
                    let right: Vec<_> = links.iter().map(|link| &bare[link]).collect();
                    to_check.push(json!([name, path, right, asked.action == Action::Defang]));
                }
                Err(complaint) => wrong.push(format!("{name} after {}: {complaint}", asked.option)),
            }
        }
    }
    wrong.extend(python::<Vec<String>>(&["check"], json!(to_check)));
    wrong
}

#[test]
fn every_action_changes_the_links_of_every_kind_and_nothing_else() {
    let seeds = std::env::var("PROPERTY_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let wrong: Vec<String> = (0..seeds).flat_map(complaints).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
