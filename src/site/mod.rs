//! Builds the site: every page, its assets, and the single file.

mod document;
mod files;
mod guide;
mod notices;
mod offline;
mod serve;
mod settings;
mod single_file;

use std::path::Path;

use anyhow::{Context, ensure};
use document::{Document, Shell};
use files::Files;
pub use serve::serve;
pub use settings::Settings;
use triplet_page::route::{Page, Site};

/// Brotli kilobytes that the build may not pass: before the first result, before every control works, and in all but the guide.
const BUDGETS: [usize; 3] = [35, 240, 900];

/// What the site is made of, before any of it has an address.
struct Sources {
    style: String,
    page_script: String,
    page_module: Vec<u8>,
    guide_script: String,
    worker_script: String,
    worker_module: Vec<u8>,
}

fn read(path: impl AsRef<Path>) -> anyhow::Result<Vec<u8>> {
    std::fs::read(&path).with_context(|| format!("cannot read {}", path.as_ref().display()))
}

fn read_text(path: impl AsRef<Path>) -> anyhow::Result<String> {
    Ok(String::from_utf8(read(path)?)?)
}

impl Sources {
    /// `modules` is the folder that `wasm-bindgen` wrote to.
    fn read(settings: &Settings, modules: &Path) -> anyhow::Result<Self> {
        let mut styles: Vec<_> =
            std::fs::read_dir("style")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
        styles.sort_by_key(|path| (!path.ends_with("tokens.css"), !path.ends_with("base.css"), path.clone()));
        let team_names = format!(
            "const [trackingParameters, secretNames] = {};\n",
            serde_json::json!([settings.tracking_parameters, settings.secret_names])
        );
        Ok(Self {
            style: styles.iter().map(read_text).collect::<anyhow::Result<_>>()?,
            page_script: read_text(modules.join("page.js"))? + &read_text("public/start.js")?,
            guide_script: read_text("public/guide.js")?,
            page_module: read(modules.join("page_bg.wasm"))?,
            worker_script: read_text(modules.join("worker.js"))? + &team_names + &read_text("public/worker.js")?,
            worker_module: read(modules.join("worker_bg.wasm"))?,
        })
    }
}

pub fn build(settings: &Settings, modules: &Path) -> anyhow::Result<()> {
    let sources = Sources::read(settings, modules)?;
    let mut files = Files::default();
    let style = files.add_hashed("style.css", sources.style.clone());
    let page_module = files.add_hashed("page.wasm", sources.page_module.clone());
    let addresses = serde_json::json!({
        "page": page_module,
        "worker": files.add_hashed("worker.wasm", sources.worker_module.clone()),
        "workerScript": files.add_hashed("worker.js", sources.worker_script.clone()),
        "findings": "guide/findings/",
    });
    let script = files.add_hashed("page.js", format!("const addresses = {addresses};\n{}", sources.page_script));

    let early_module = files.add_hashed("early.wasm", read(modules.join("early_bg.wasm"))?);
    let early_script = read_text(modules.join("early.js"))? + &read_text("public/early.js")?;
    // In a block, as the page's own glue has the same names.
    let early_script =
        files.add_hashed("early.js", format!("{{\nconst earlyModule = \"../{early_module}\";\n{early_script}}}\n"));

    let site = Site { name: settings.name.clone(), base: "/".to_owned(), single_file: false };
    let shell = Shell {
        settings,
        style: &style,
        early: [&early_script, &early_module],
        page: [&script, &page_module],
        guide_script: &files.add_hashed("guide.js", sources.guide_script.clone()),
    };
    for page in Page::APP {
        files.add(&format!("{}/index.html", page.slug()), shell.hosted(&Document::of_app(&site, page), page.root())?);
    }
    for (folder, root, document) in guide::pages(&site)? {
        files.add(&format!("{folder}/index.html"), shell.hosted(&document, root)?);
    }
    let notices = notices::notices()?;
    files.add("notices.txt", notices.clone());
    offline::add(&mut files, settings)?;
    files.add("404.html", document::not_found(settings));
    files.add("triplet.html", single_file::build(settings, &sources, &notices)?);

    let sizes = files.write(&settings.site_root)?;
    let first = ["index.html", &style, &early_script, &early_module];
    let ready = [&first[..], &[&script, &page_module]].concat();
    let is_loaded = |path: &str| {
        !path.starts_with("guide/")
            && !path.ends_with(".png")
            && !["triplet.html", "notices.txt", "404.html"].contains(&path)
    };
    for (path, raw, brotli) in sizes
        .iter()
        .filter(|(path, ..)| path.starts_with("assets/") || ["index.html", "triplet.html"].contains(&path.as_str()))
    {
        println!("{path:<34} {:>6} KB, {:>4} KB of brotli", raw / 1000, brotli / 1000);
    }
    let total = |counts: &dyn Fn(&str) -> bool| {
        sizes.iter().filter(|(path, ..)| counts(path)).map(|(.., brotli)| brotli).sum::<usize>() / 1000
    };
    let totals = [
        ("Before the first result", total(&|path| first.contains(&path))),
        ("Before every control works", total(&|path| ready.contains(&path))),
        ("All but the guide", total(&is_loaded)),
    ];
    for ((what, total), budget) in totals.into_iter().zip(BUDGETS) {
        println!("{what}: {total} KB of brotli, of a budget of {budget}");
    }
    // Another compiler version may pass the budget, which must not keep anyone from running the site.
    let is_within = totals.iter().zip(BUDGETS).all(|((_, total), budget)| *total <= budget);
    ensure!(is_within || std::env::var_os("TRIPLET_ENFORCE_BUDGETS").is_none(), "the site has grown past its budget");
    Ok(())
}
