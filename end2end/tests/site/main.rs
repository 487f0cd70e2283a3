//! Drives the packaged release build, unpacked outside the checkout. `scripts/test` builds it and runs these.

mod accessibility;
mod answers;
mod big_inputs;
mod breakdown;
mod documents;
mod editing;
mod engines;
mod faults;
mod first_sight;
mod guide;
mod hosting;
mod privacy;
mod stages;
mod surprises;
mod table;
mod workbench;

use std::path::{Path, PathBuf};

use triplet_end2end::{Server, Setup, Tab, Window, built};

const SIGN_IN: &str = "https://id.example.com/authorize?client_id=web&redirect_uri=https%3A%2F%2Fapp.example.com%2Fcb%3Ftab%3Dbilling%26lang%3Dde&state=%7B%22cart%22%3A42%7D&team=Red%2520Sox&hint=pat+news@example.com";

fn site() -> PathBuf {
    built("TRIPLET_SITE")
}

async fn open_with(setup: Setup, path: &str) -> (Tab, Server) {
    let server = Server::start(&site()).await.unwrap();
    let tab = Tab::launch(setup).await.unwrap();
    tab.open(&format!("{}{path}", server.url)).await;
    (tab, server)
}

async fn open(path: &str) -> (Tab, Server) {
    open_with(Setup::default(), path).await
}

fn file_with(bytes: impl AsRef<[u8]>) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    file
}

/// What the command line writes to a file, given this one.
fn triplet(arguments: &[&str], input: &Path) -> Vec<u8> {
    let output = tempfile::NamedTempFile::new().unwrap();
    let mut command = std::process::Command::new(built("TRIPLET_COMMAND"));
    command.args(arguments).arg("--file").arg(input).stdout(output.reopen().unwrap());
    assert!(command.output().unwrap().status.success());
    std::fs::read(output.path()).unwrap()
}

/// Chooses from the menu of changes, which is the breakdown's or the table's.
async fn change(tab: &Tab, name: &str) {
    let menu = "[...document.querySelectorAll('summary')].find((it) => it.textContent.startsWith('Change'))";
    let has_item = format!("{menu}?.parentElement.textContent.includes({name:?})");
    tab.until(&format!("{has_item} && !links.querySelector('progress') && !document.querySelector('.stale')")).await;
    tab.click(&tab.get::<String>(&format!("{menu}.textContent")).await).await;
    tab.click(name).await;
}

async fn clear(tab: &Tab) {
    if tab.get::<bool>("!document.querySelector('.examples')").await {
        tab.click("Clear").await;
    }
}

async fn redact(tab: &Tab) {
    change(tab, "Redact secrets").await;
    tab.click("Apply to the input").await;
}

/// Decoding, the breakdown, a repair, an edit, encoding and comparing, on a page that is open.
async fn main_flows(tab: &impl Window) {
    tab.fill(SIGN_IN).await;
    tab.shows("#output", "redirect_uri=https://app.example.com/cb?tab=billing&lang=de").await;
    tab.click("Write it as %2B").await;
    tab.input_is(&SIGN_IN.replace("pat+", "pat%2B")).await;
    tab.answered().await;
    tab.fill_in("[aria-label='Value of lang']", "a&b").await;
    tab.input_is(&SIGN_IN.replace("pat+", "pat%2B").replace("%3Dde", "%3Da%2526b")).await;
    tab.fill("é &").await;
    tab.click("Encode").await;
    tab.output_is("%C3%A9%20%26").await;
    tab.click("Copy result").await;
    tab.shows(".toast", "Copied").await;
    tab.fill("https://example.com/?a=1").await;
    tab.click("Compare").await;
    tab.fill_in("#link-b", "https://example.com/?a=2").await;
    tab.shows("#comparison", "Different In B, a is changed.").await;
    tab.click("Workbench").await;
    tab.input_is("https://example.com/?a=1").await;
    tab.equals("document.querySelector('.directions [aria-current]').textContent", "Encode").await;
}
