//! Core's modules stand in an order, and each uses only those before it.

use std::path::{Path, PathBuf};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// The order is read from the architecture's own list, so that the two cannot differ.
fn order() -> Vec<&'static str> {
    let docs = include_str!("../../../../docs/architecture.md");
    let list = docs.split_once("```text order\n").unwrap().1.split_once("```").unwrap().0;
    list.split_whitespace().collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The first name of each path that starts at the crate's root.
fn used_names(source: &str) -> Vec<&str> {
    let first_name = |path| str::trim_start(path).split(|mark: char| !mark.is_alphanumeric() && mark != '_').next();
    let mut names = Vec::new();
    for path in source.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(group) => names.extend(group.split_once("};").unwrap().0.split(',').filter_map(first_name)),
            None => names.extend(first_name(path)),
        }
    }
    names
}

#[test]
fn each_module_uses_only_those_before_it() {
    let order = order();
    let rank = |name: &str| order.iter().position(|module| *module == name);
    let mut wrong = Vec::new();
    for entry in Path::new(SOURCE).read_dir().unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        let own_rank = rank(module).unwrap_or_else(|| panic!("{module} is not in the architecture's order"));
        for file in files(&path) {
            let source = std::fs::read_to_string(&file).unwrap();
            let mut code: String = source.split_inclusive('\n').filter(|line| !line.trim().starts_with("//")).collect();
            if file == path || file == path.join("mod.rs") {
                code = code.replace("super::", "crate::");
            }
            let later = used_names(&code).into_iter().filter(|name| rank(name) > Some(own_rank));
            wrong.extend(later.map(|name| format!("{} uses {name}", file.display())));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_order_names_no_module_that_is_gone() {
    for module in order() {
        let path = Path::new(SOURCE).join(module);
        assert!(path.is_dir() || path.with_extension("rs").is_file(), "{module}");
    }
}
