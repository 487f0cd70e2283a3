//! Safari's engine: WebKitGTK's own small browser on a virtual screen, through WebDriver.

use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::Context;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;

use crate::{Window, program};

const START_TRIES: usize = 100;
/// WebDriver's codes for holding Control, pressing `a`, and letting go.
const SELECT_ALL: &str = "\u{e009}a\u{e000}";

pub struct WebKit {
    pub client: Client,
    _driver: Driver,
}

/// The driver, its screen and its browser, which all end when this is dropped.
struct Driver(Child);

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = Command::new("sh").args(["-c", &format!("kill -TERM -{}", self.0.id())]).status();
        let _ = self.0.wait();
    }
}

impl WebKit {
    /// Returns once the page is hydrated.
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let mut command = Command::new(program("xvfb-run"));
        command.args(["--auto-servernum", &program("WebKitWebDriver"), &format!("--port={port}")]);
        let driver = Driver(command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        // With no binary named, the driver starts its own MiniBrowser with `--automation`.
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(json!({ "proxy": { "proxyType": "direct" } }).as_object().cloned().unwrap_or_default());
        for _ in 0..START_TRIES {
            if std::net::TcpStream::connect(("127.0.0.1", port)).is_ok() {
                break;
            }
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        let client = builder.connect(&format!("http://127.0.0.1:{port}")).await.context("WebKit did not start")?;
        client.set_window_size(1280, 900).await?;
        client.goto(url).await?;
        let webkit = Self { client, _driver: driver };
        webkit.until("'ready' in document.documentElement.dataset").await;
        Ok(webkit)
    }

    /// Sends keys, in WebDriver's notation, to the first match.
    pub async fn send_keys(&self, selector: &str, keys: &str) {
        self.until(&format!("document.querySelector({selector:?})")).await;
        self.client.find(Locator::Css(selector)).await.unwrap().send_keys(keys).await.unwrap();
    }
}

impl Window for WebKit {
    async fn evaluate(&self, function: &str) -> anyhow::Result<String> {
        Ok(serde_json::from_value(self.client.execute(&format!("return ({function})()"), Vec::new()).await?)?)
    }

    async fn fill_in(&self, selector: &str, text: &str) {
        self.send_keys(selector, SELECT_ALL).await;
        self.run(&format!("document.execCommand('insertText', false, {})", json!(text))).await;
    }

    async fn click(&self, name: &str) {
        let has_name = format!(
            "[it, ...it.querySelectorAll('*')].some((it) => [it.ariaLabel, it.textContent].includes({name:?}))"
        );
        let find = format!(
            "[...document.querySelectorAll('button, a, summary')].find((it) => it.checkVisibility() && {has_name})"
        );
        let untag = "document.querySelector('[data-to-click]')?.removeAttribute('data-to-click')";
        self.until(&format!("({untag}, {find}?.toggleAttribute('data-to-click'))")).await;
        self.client.find(Locator::Css("[data-to-click]")).await.unwrap().click().await.unwrap();
    }
}
