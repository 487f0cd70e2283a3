//! How much is loaded before each stage of the page works.

use anyhow::ensure;

use super::files::Size;

pub struct Stage<'a> {
    pub until: &'static str,
    /// The files that it adds to the stages before it.
    pub adds: Vec<&'a str>,
    /// In kilobytes of brotli, for it and the stages before it.
    pub budget: usize,
}

pub const FIRST_RESULT: usize = 35;
pub const PARTS_AND_CONTROLS: usize = 200;
/// The target is 420, and is missed. This keeps the miss from growing.
pub const FINDINGS: usize = 600;
pub const EVERYTHING: usize = 900;

/// Whether the workbench itself loads this file. The rest is stored for offline use once it runs.
pub fn is_loaded(path: &str) -> bool {
    path.starts_with("assets/") || ["index.html", "guide/findings/index.html", "manifest.json", "sw.js"].contains(&path)
}

/// Prints the sizes. Another compiler may pass a budget, which must not keep anyone from hosting the site, so that is
/// an error only in this project's own checks.
pub fn check(sizes: &[Size], stages: &[Stage]) -> anyhow::Result<()> {
    for Size { path, plain, brotli } in sizes.iter().filter(|size| is_loaded(&size.path) || size.path == "triplet.html")
    {
        println!("{path:<34} {:>6} KB, {:>4} KB of brotli", plain / 1000, brotli / 1000);
    }
    let (mut loaded, mut is_within) = (Vec::new(), true);
    for Stage { until, adds, budget } in stages {
        loaded.extend(adds.iter().copied());
        let bytes: usize = sizes.iter().filter(|size| loaded.contains(&&*size.path)).map(|size| size.brotli).sum();
        println!("{until}: {} KB of brotli, of a budget of {budget}", bytes / 1000);
        is_within &= bytes / 1000 <= *budget;
    }
    ensure!(is_within || std::env::var_os("TRIPLET_ENFORCE_BUDGETS").is_none(), "the site has grown past its budget");
    Ok(())
}
