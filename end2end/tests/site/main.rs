//! Drives the packaged release build, unpacked outside the checkout. `scripts/test` builds it and runs these.

mod accessibility;
mod answers;
mod big_inputs;
mod breakdown;
mod documents;
mod editing;
mod faults;
mod guide;
mod hosting;
mod privacy;
mod table;
mod workbench;

use std::path::{Path, PathBuf};

use triplet_end2end::{Server, Setup, Tab, built};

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

async fn redact(tab: &Tab) {
    tab.click("Redact").await;
    tab.click("Apply to the input").await;
}

/// Decoding, the breakdown, a repair, an edit, encoding and comparing, on a page that is open.
async fn main_flows(tab: &Tab) {
    tab.fill(SIGN_IN).await;
    tab.shows("#output", "redirect_uri=https://app.example.com/cb?tab=billing&lang=de").await;
    tab.click("Write it as %2B").await;
    tab.input_is(&SIGN_IN.replace("pat+", "pat%2B")).await;
    tab.answered().await;
    tab.page.locator("[aria-label='Value of lang']").fill("a&b", None).await.unwrap();
    tab.input_is(&SIGN_IN.replace("pat+", "pat%2B").replace("%3Dde", "%3Da%2526b")).await;
    tab.fill("é &").await;
    tab.click("Encode").await;
    tab.output_is("%C3%A9%20%26").await;
    tab.click("Copy").await;
    tab.shows(".toast", "Copied").await;
    tab.fill("https://example.com/?a=1").await;
    tab.click("Compare").await;
    tab.page.locator("#link-b").fill("https://example.com/?a=2", None).await.unwrap();
    tab.shows("#comparison", "Different In B, a is changed.").await;
    tab.click("Workbench").await;
    tab.input_is("https://example.com/?a=1").await;
}
