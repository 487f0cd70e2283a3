//! A browser with one page. Its methods panic, as a test wants them to.

use std::sync::{Arc, Mutex};

use playwright_rs::protocol::{Browser, BrowserContext, BrowserContextOptions, Page, Playwright, Viewport};
use playwright_rs::{GotoOptions, LaunchOptions, WaitUntil};
use serde_json::json;

use crate::{Window, program};

#[derive(Clone, Copy)]
pub struct Setup {
    pub firefox: bool,
    pub dark: bool,
    pub width: u32,
    /// Runs before each page's own scripts.
    pub script: &'static str,
}

impl Default for Setup {
    fn default() -> Self {
        Self { firefox: false, dark: false, width: 1280, script: "" }
    }
}

pub struct Tab {
    pub page: Page,
    pub context: BrowserContext,
    browser: Browser,
    _playwright: Playwright,
    /// Console lines of any level, uncaught errors and failed requests.
    faults: Arc<Mutex<Vec<String>>>,
}

impl Tab {
    pub async fn launch(setup: Setup) -> anyhow::Result<Self> {
        let playwright = Playwright::launch().await?;
        let mut options = BrowserContextOptions::builder().viewport(Viewport { width: setup.width, height: 800 });
        let browser = if setup.firefox {
            let options =
                LaunchOptions::new().channel("moz-firefox".to_owned()).executable_path(program("firefox-esr"));
            playwright.firefox().launch_with_options(options).await?
        } else {
            let scheme = if setup.dark { "dark" } else { "light" };
            options = options
                .color_scheme(scheme.to_owned())
                .permissions(vec!["clipboard-read".to_owned(), "clipboard-write".to_owned()]);
            // A name that is not localhost, so that plain HTTP is as insecure as on an intranet.
            let arguments =
                vec!["--host-resolver-rules=MAP intranet.test 127.0.0.1".to_owned(), "--no-proxy-server".to_owned()];
            playwright
                .chromium()
                .launch_with_options(LaunchOptions::new().executable_path(program("chromium")).args(arguments))
                .await?
        };
        let context = browser.new_context_with_options(options.build()).await?;
        let page = context.new_page().await?;
        if !setup.script.is_empty() {
            page.add_init_script(setup.script).await?;
        }
        let faults = Arc::new(Mutex::new(Vec::new()));
        let recorder = || {
            let faults = Arc::clone(&faults);
            move |fault: String| {
                faults.lock().unwrap().push(fault);
                std::future::ready(Ok(()))
            }
        };
        let [console, failed, refused] = [recorder(), recorder(), recorder()];
        page.on_pageerror(recorder()).await?;
        page.on_console(move |message| console(format!("console: {}", message.text()))).await?;
        page.on_request_failed(move |request| failed(format!("failed: {}", request.url()))).await?;
        page.on_response(move |response| match response.status() {
            400.. => refused(format!("{}: {}", response.status(), response.url())),
            _ => std::future::ready(Ok(())),
        })
        .await?;
        Ok(Self { page, context, browser, _playwright: playwright, faults })
    }

    /// Returns as soon as the document is there.
    pub async fn start_loading(&self, url: &str) {
        self.page.goto(url, GotoOptions::new().wait_until(WaitUntil::Commit)).await.unwrap();
    }

    /// Returns once the page is hydrated.
    pub async fn open(&self, url: &str) {
        self.page.goto(url, None).await.unwrap();
        self.until("'ready' in document.documentElement.dataset").await;
    }

    pub async fn clipboard_is(&self, expected: &str) {
        self.equals("navigator.clipboard.readText()", expected).await;
    }

    /// A real paste of a JavaScript expression's value, over what the input holds.
    pub async fn paste(&self, expression: &str) {
        self.run(&format!(
            "await navigator.clipboard.writeText({expression}); document.getElementById('input').select()"
        ))
        .await;
        self.press("Control+v").await;
    }

    pub async fn choose(&self, id: &str, value: &str) {
        self.page.locator(format!("#{id}")).select_option(value, None).await.unwrap();
    }

    pub async fn press(&self, key: &str) {
        self.page.keyboard().press(key, None).await.unwrap();
    }

    pub async fn type_text(&self, text: &str) {
        self.page.keyboard().type_text(text, None).await.unwrap();
    }

    /// Presses Tab until the control with this name has focus.
    pub async fn tab_to(&self, name: &str) {
        for _ in 0..150 {
            if self.get::<String>("document.activeElement.ariaLabel ?? document.activeElement.innerText").await.trim()
                == name
            {
                return;
            }
            self.press("Tab").await;
        }
        panic!("Tab never reaches {name}");
    }

    /// Chromium only. It gets the file's path, where playwright-rs would send all its bytes.
    pub async fn open_file(&self, path: &std::path::Path) {
        let session = self.context.new_cdp_session(&self.page).await.unwrap();
        let chooser = session
            .send("Runtime.evaluate", Some(json!({ "expression": "document.getElementById('file')" })))
            .await
            .unwrap();
        let id = &chooser["result"]["result"]["objectId"];
        session.send("DOM.setFileInputFiles", Some(json!({ "objectId": id, "files": [path] }))).await.unwrap();
    }

    pub async fn download(&self) -> Vec<u8> {
        self.download_by("Save result").await
    }

    /// Clicks the button with this name, and gives the file's bytes.
    pub async fn download_by(&self, name: &str) -> Vec<u8> {
        self.until(&format!("[...document.querySelectorAll('button:not([aria-disabled])')].some((button) => button.innerText.split('\\n')[0] === {name:?})")).await;
        let download = self.page.expect_download(None).await.unwrap();
        self.click(name).await;
        let file = tempfile::NamedTempFile::new().unwrap();
        download.wait().await.unwrap().save_as(file.path()).await.unwrap();
        std::fs::read(file.path()).unwrap()
    }

    /// Chromium only: the processes that run its pages.
    pub async fn renderer_ids(&self) -> anyhow::Result<Vec<u64>> {
        let session = self.browser.new_browser_cdp_session().await?;
        let answer = session.send("SystemInfo.getProcessInfo", None).await?;
        let processes = answer["result"]["processInfo"].as_array().into_iter().flatten();
        Ok(processes
            .filter(|process| process["type"] == "renderer")
            .filter_map(|process| process["id"].as_u64())
            .collect())
    }

    pub fn take_faults(&self) -> Vec<String> {
        std::mem::take(&mut self.faults.lock().unwrap())
    }

    /// Fails if the page wrote to the console, threw, or had a request fail.
    pub async fn close(self) {
        let faults = self.take_faults();
        self.browser.close().await.unwrap();
        assert_eq!(faults, [""; 0]);
    }
}

impl Window for Tab {
    async fn evaluate(&self, function: &str) -> anyhow::Result<String> {
        Ok(self.page.evaluate::<(), _>(function, None).await?)
    }

    async fn fill_in(&self, selector: &str, text: &str) {
        self.page.locator(selector).fill(text, None).await.unwrap();
    }

    async fn click(&self, name: &str) {
        let selector = format!(
            ":is(button, a, summary):is([aria-label={name:?}], :text-is({name:?}), :has(:text-is({name:?}))):visible"
        );
        self.page.locator(selector).first().click(None).await.unwrap();
    }
}
