//! Builds the site: every page, its assets, and the single file.

mod budgets;
mod document;
mod files;
mod guide;
mod memory;
mod notices;
mod offline;
mod panics;
mod serve;
mod settings;
mod single_file;
mod sources;
mod worker_parts;

use std::path::Path;

use budgets::Stage;
use document::{HtmlPage, Shell};
use files::Files;
pub use serve::serve;
pub use settings::Settings;
use sources::{Sources, minified, read, read_text};
use triplet_page::route::{Page, Site};

pub fn build(settings: &Settings, modules: &Path) -> anyhow::Result<()> {
    let sources = Sources::read(settings, modules)?;
    let mut files = Files::default();
    let style = files.add_hashed("style.css", sources.style.clone());
    let [early_script, early_module] = add_early_program(&mut files, &sources);
    let checks = add_checks(&mut files, &sources);
    let [page_script, page_module] = add_page_program(&mut files, &sources, &checks);
    let shell = Shell {
        settings,
        style: &style,
        early: [&early_script, &early_module],
        page: [&page_script, &page_module],
        guide_script: &files.add_hashed("guide.js", sources.guide_script.clone()),
    };
    add_pages(&mut files, &shell)?;
    let notices = notices::notices()?;
    files.add("notices.txt", notices.clone());
    offline::add(&mut files, settings)?;
    files.add("404.html", document::not_found(settings));
    files.add("triplet.html", single_file::build(settings, &sources, &notices)?);

    let sizes = files.write(&settings.site_root)?;
    let first = vec!["index.html", &style, &early_script, &early_module];
    let all = sizes.iter().map(|size| &*size.path).filter(|path| budgets::is_loaded(path)).collect();
    let stages = [
        Stage { until: "The first result", adds: first, budget: budgets::FIRST_RESULT },
        Stage {
            until: "Controls, parts and parameters",
            adds: vec![&page_script, &page_module],
            budget: budgets::PARTS_AND_CONTROLS,
        },
        Stage {
            until: "Findings and layers of an ordinary link",
            adds: checks.iter().map(|(_, address)| &**address).collect(),
            budget: budgets::FINDINGS,
        },
        Stage { until: "Everything", adds: all, budget: budgets::EVERYTHING },
    ];
    budgets::check(&sizes, &stages)
}

/// Gives the addresses of the script and of its module.
fn add_early_program(files: &mut Files, sources: &Sources) -> [String; 2] {
    let module = files.add_hashed("early.wasm", sources.early.module.clone());
    // In a block, as the page's own glue has the same names.
    let script = format!("{{\nconst earlyModule = \"../{module}\";\n{}}}\n", sources.early.script);
    [files.add_hashed("early.js", script), module]
}

/// The files that check an ordinary link, each with its name in the page's script.
fn add_checks(files: &mut Files, sources: &Sources) -> [(&'static str, String); 3] {
    [
        ("later", files.add_hashed("later.wasm", sources.later_module.clone())),
        ("worker", files.add_hashed("worker.wasm", sources.worker.first.clone())),
        ("workerScript", files.add_hashed("worker.js", sources.worker_script.clone())),
    ]
}

/// As [`add_early_program`]. The script is given the address of all that it fetches.
fn add_page_program(files: &mut Files, sources: &Sources, checks: &[(&str, String)]) -> [String; 2] {
    let module = files.add_hashed("page.wasm", sources.page.module.clone());
    let mut addresses = serde_json::json!({
        "page": module,
        // It is no module, but under this ending every host serves and compresses it.
        "rest": files.add_hashed("rest.wasm", sources.worker.rest.clone()),
        "findings": "guide/findings/",
    });
    for (name, address) in checks {
        addresses[name] = address.as_str().into();
    }
    [files.add_hashed("page.js", format!("const addresses = {addresses};\n{}", sources.page.script)), module]
}

fn add_pages(files: &mut Files, shell: &Shell) -> anyhow::Result<()> {
    let site = Site { name: shell.settings.name.clone(), base: "/".to_owned(), single_file: false };
    for page in Page::APP {
        files.add(&format!("{}/index.html", page.slug()), shell.hosted(&HtmlPage::of_app(&site, page), page.root())?);
    }
    for (folder, root, document) in guide::pages(&site)? {
        files.add(&format!("{folder}/index.html"), shell.hosted(&document, root)?);
    }
    Ok(())
}
