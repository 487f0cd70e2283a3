//! The table of links, on the command line and in the page.

use anyhow::ensure;
use tempfile::NamedTempFile;
use triplet_end2end::{Tab, Window, checkout};

use crate::command_line::measure;
use crate::page::{SETUP, open_and_settle, pages};
use crate::samples::{self, Kind};
use crate::table;

const BYTES: usize = 100_000_000;
const COUNT_PATHS: &str =
    r#"{ split($7, part, "?"); count[part[1]]++ } END { for (path in count) print count[path], path }"#;

/// A log and a list of 100 MB each, and what they are made of. `TRIPLET_FILES` may name a folder of real ones.
fn inputs() -> anyhow::Result<Vec<(&'static str, [NamedTempFile; 2])>> {
    let repeated = |text: String| {
        let file = NamedTempFile::new()?;
        std::fs::write(&file, samples::repeated(&text, BYTES))?;
        anyhow::Ok(file)
    };
    let generated = |kind| repeated(samples::text(kind, true, BYTES));
    let mut inputs = vec![("generated", [generated(Kind::Log)?, generated(Kind::Links)?])];
    if let Some((log, links)) = samples::real("access.log")?.zip(samples::real("links.txt")?) {
        inputs.insert(0, ("real", [repeated(log)?, repeated(links)?]));
    }
    Ok(inputs)
}

pub fn get() -> anyhow::Result<()> {
    let script = checkout().join("end2end/bench/get.js");
    table("`get`, on 100 MB", &["Job", "Baseline", "Triplet", "Times as fast", "Triplet's memory"]);
    for (source, [log, links]) in inputs()? {
        let jobs: [(&str, &[&str], &[&str], _); 2] = [
            (
                "log: count the paths",
                &["mawk", COUNT_PATHS, "FILE"],
                &["path", "--count", "--where", "place=request"],
                log,
            ),
            ("links: host and path", &["node", &script.to_string_lossy(), "FILE"], &["host,path"], links),
        ];
        for (job, baseline, arguments, file) in jobs {
            let theirs = measure(baseline, file.path(), 7)?;
            let ours = measure(&[&["triplet", "get", "--file", "FILE"], arguments].concat(), file.path(), 7)?;
            ensure!(theirs.status == 0 && ours.status == 0, "a run failed");
            let [theirs, memory, ours] = [theirs.milliseconds, ours.megabytes, ours.milliseconds];
            let name = baseline[0];
            println!(
                "| {source} {job} | {name}, {theirs:.0} ms | {ours:.0} ms | {:.1} | {memory:.0} MB |",
                theirs / ours
            );
        }
    }
    Ok(())
}

/// The resident memory of the browser's pages and their workers.
async fn renderer_megabytes(tab: &Tab) -> anyhow::Result<f64> {
    let kilobytes = |id| {
        let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<f64>().ok()
    };
    Ok(tab.renderer_ids().await?.into_iter().filter_map(kilobytes).sum::<f64>() / 1024.0)
}

pub async fn page() -> anyhow::Result<()> {
    let ([_, url], _servers) = pages().await?;
    let columns =
        ["File", "Links", "First rows", "All read", "Search", "Values", "Sort", "Longest pause", "Memory added"];
    table("The page's table, on 100 MB", &columns);
    for (source, files) in inputs()? {
        for (name, file) in ["log", "links"].into_iter().zip(files) {
            let tab = Tab::launch(SETUP).await?;
            open_and_settle(&tab, &url).await;
            let before = renderer_megabytes(&tab).await?;
            tab.run("window.timing = probes.table()").await;
            tab.open_file(file.path()).await;
            let (count, [first, all, search, values, sort, pause]): (String, [f64; 6]) = tab.get("timing").await;
            let memory = renderer_megabytes(&tab).await? - before;
            let times = [first, all, search, values, sort, pause].map(|time| format!("{time:.0} ms")).join(" | ");
            println!("| {source} {name} | {count} | {times} | {memory:.0} MB |");
            tab.close().await;
        }
    }
    Ok(())
}
