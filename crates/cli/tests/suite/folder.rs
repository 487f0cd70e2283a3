//! Every action on every file of a folder. `scripts/check-files` runs this.

use std::path::{Path, PathBuf};

use serde_json::Value;
use triplet_core::document::{Kind, ReadingOptions, passages};
use triplet_core::edit::Action;

use crate::actions::{self, Asked, opened, same};
use crate::{run, text};

/// A file, cut at its links.
#[derive(Default)]
struct Cut {
    kind: Kind,
    /// Each listed link, and whether its end is beyond doubt.
    links: Vec<(String, bool)>,
    /// All that is no link.
    rest: Vec<u8>,
}

fn cut(bytes: &[u8]) -> Cut {
    let (kind, passages) = passages(bytes, ReadingOptions::default()).unwrap();
    let mut cut = Cut { kind, ..Cut::default() };
    for mut passage in passages {
        passage.each_link(&mut |found| cut.links.push((found.text().to_owned(), found.doubt.is_none())));
        let removals = passage.links(&mut |found| found.replace(""));
        passage.apply(&removals);
        cut.rest.extend(passage.bytes);
    }
    cut
}

/// JSON with each string emptied, as another parser than ours reads it.
fn shape(bytes: &[u8]) -> Option<Value> {
    fn emptied(value: Value) -> Value {
        match value {
            Value::Array(items) => items.into_iter().map(emptied).collect(),
            Value::Object(members) => members.into_iter().map(|(_, value)| emptied(value)).collect(),
            _ => Value::Null,
        }
    }
    serde_json::from_slice(bytes).ok().map(emptied)
}

/// Defang reaches the links that are not the document's too, such as a user agent's.
fn without_defanging(bytes: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(bytes).to_ascii_lowercase();
    text.replace("[.]", ".").replace("[:]", ":").replace("hxxp", "http").into_bytes()
}

fn check_action(path: &Path, original: &[u8], before: &Cut, asked: &Asked) -> Result<(), String> {
    let changed = opened(&asked.on_file(path)?);
    if shape(&changed) != shape(original) {
        return Err("the JSON has another shape".to_owned());
    }
    let after = cut(&changed);
    if (after.kind, after.links.len()) != (before.kind, before.links.len()) {
        return Err(format!(
            "it reads as {:?} with {} links, not {}",
            after.kind,
            after.links.len(),
            before.links.len()
        ));
    }
    // Redact masks what is no link too, and a value wherever else it stands.
    if asked.action == Action::Redact {
        return Ok(());
    }
    let rest = |cut: &Cut| if asked.action == Action::Defang { without_defanging(&cut.rest) } else { cut.rest.clone() };
    same(&rest(before), &rest(&after), "bytes outside its links have changed")?;
    for ((link, is_sure), (result, _)) in before.links.iter().zip(&after.links) {
        if *is_sure {
            same(result.as_bytes(), asked.on_bare_link(link).as_bytes(), "the bare link gives another result")?;
        }
    }
    Ok(())
}

fn complaints(path: &Path) -> Vec<String> {
    let original = opened(&std::fs::read(path).unwrap());
    let before = cut(&original);
    let mut wrong = Vec::new();
    let inspected = run(&["inspect", "--json", "--file", path.to_str().unwrap()], "");
    let objects = text(&inspected.stdout).lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    if objects.filter(|object| object["line"].is_u64()).count() < before.links.len() {
        wrong.push(format!("{}: inspect has left links out", path.display()));
    }
    for asked in actions::every() {
        if let Err(complaint) = check_action(path, &original, &before, &asked) {
            wrong.push(format!("{} after {}: {complaint}", path.display(), asked.option));
        }
    }
    println!("{}: {}, {} links", path.display(), before.kind.name(), before.links.len());
    wrong
}

#[test]
#[ignore = "needs a folder of files: see scripts/check-files"]
fn every_action_changes_the_links_of_every_file_and_nothing_else() {
    let folder = std::fs::read_dir(std::env::var_os("TRIPLET_FILES").unwrap()).unwrap();
    let paths: Vec<PathBuf> = folder.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    let wrong: Vec<String> = std::thread::scope(|scope| {
        let checks: Vec<_> = paths.iter().map(|path| scope.spawn(|| complaints(path))).collect();
        checks.into_iter().flat_map(|check| check.join().unwrap()).collect()
    });
    assert!(!paths.is_empty() && wrong.is_empty(), "{}", wrong.join("\n"));
}
