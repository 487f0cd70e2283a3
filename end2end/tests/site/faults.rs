use triplet_end2end::{Server, Setup, Tab, Window};

use crate::{file_with, open, open_with, site};

/// Lets a test end a worker as it gets a request, and delay replies or send old ones again.
const MEDDLER: &str = "
    window.Worker = class extends Worker {
        postMessage(message) {
            if (window.kills > 0 && Array.isArray(message) && (!window.onlyBlobs || message[2] && message[1][0] === 7)) {
                window.kills--;
                return this.terminate();
            }
            super.postMessage(window.garbles-- > 0 ? [message[0], new Uint8Array([99]), undefined] : message);
        }
        set onmessage(handler) {
            const earlier = [];
            super.onmessage = (event) => {
                earlier.push(event);
                if (!window.shuffles) return handler(event);
                setTimeout(() => handler(event), (earlier.length * 37) % 120);
                earlier.slice(-4, -1).forEach((old, nth) => setTimeout(() => handler(old), 130 + nth * 40));
            };
        }
    };";

async fn meddled() -> (Tab, Server) {
    open_with(Setup { script: MEDDLER, ..Setup::default() }, "").await
}

#[tokio::test]
async fn a_worker_that_dies_or_crashes_is_replaced_without_a_request() {
    let (tab, server) = meddled().await;
    tab.fill("https://first.example/").await;
    tab.until("navigator.serviceWorker.controller").await;
    let requests = server.requests().len();
    tab.run("window.kills = 1").await;
    tab.page.locator("#input").fill("https://second.example/", None).await.unwrap();
    tab.until("breakdown.classList.contains('stale')").await;
    tab.shows("#breakdown", "second.example").await;

    tab.run("window.garbles = 2").await;
    tab.page.locator("#input").fill("https://third.example/a%20b", None).await.unwrap();
    tab.shows("#findings", "Your text is kept").await;
    tab.output_is("https://third.example/a b").await;
    tab.equals("breakdown.innerText", "").await;
    tab.click("Try again").await;
    tab.shows("#breakdown", "third.example").await;

    tab.run("window.kills = 1; window.onlyBlobs = true").await;
    let file = file_with("a%20b\n".repeat(100_000));
    tab.open_file(file.path()).await;
    tab.shows(".output", "100,000 escapes decoded").await;
    assert_eq!((tab.get::<usize>("window.kills").await, server.requests().len()), (0, requests));
    // A crash may be logged by the browser itself.
    assert!(tab.take_faults().iter().all(|fault| fault.contains("unwrap_throw")));
    tab.close().await;
}

#[tokio::test]
async fn late_and_repeated_replies_never_show_as_current() {
    let (tab, _server) = meddled().await;
    tab.choose("charset", "windows-1252").await;
    tab.run(
        "window.shuffles = true; window.wrong = [];
        const check = () => {
            const shown = document.getElementById('field-value-0')?.value, typed = input.value.split('=')[1];
            if (!document.querySelector('.stale') && shown !== typed) wrong.push([shown, typed]);
            if (output.textContent && output.textContent !== input.value) wrong.push([output.textContent, input.value]);
            requestAnimationFrame(check);
        };
        check();",
    )
    .await;
    for key in "/?q=abcdefghijklmnopqrstuvwxyz".chars() {
        tab.type_text(&key.to_string()).await;
        tokio::time::sleep(std::time::Duration::from_millis(40)).await;
    }
    tab.output_is("/?q=abcdefghijklmnopqrstuvwxyz").await;
    tab.run("await new Promise((resolve) => setTimeout(resolve, 400))").await;
    tab.equals("JSON.stringify(wrong)", "[]").await;
    tab.close().await;
}

#[tokio::test]
async fn a_module_that_fails_to_load_is_reported_and_the_text_is_kept() {
    let server = Server::start(&site()).await.unwrap();
    let tab = Tab::launch(Setup::default()).await.unwrap();
    server.refuse(Some(".wasm"));
    tab.start_loading(&server.url).await;
    tab.fill("kept").await;
    tab.shows("#loading", "The tool could not start: the server answered 503.").await;
    tab.input_is("kept").await;

    server.refuse(Some("worker-"));
    tab.open(&server.url).await;
    tab.page.locator("#input").fill("https://e.example/a%20b", None).await.unwrap();
    tab.output_is("https://e.example/a b").await;
    tab.shows("#findings", "could not be loaded. Your text is kept.").await;
    let requests = server.requests().len();
    tab.type_text("cde").await;
    tab.output_is("https://e.example/a bcde").await;
    assert_eq!(server.requests().len(), requests, "typing must not cause requests");
    server.refuse(None);
    tab.click("Try again").await;
    tab.shows("#breakdown", "e.example").await;
    // This link does not need it.
    tab.until("performance.getEntriesByType('resource').some(({ name }) => name.includes('/rest-'))").await;
    assert!(!tab.take_faults().is_empty());
    tab.close().await;

    let (setup, url) = (Setup { script: "delete window.WebAssembly", ..Setup::default() }, &server.url);
    let tab = Tab::launch(setup).await.unwrap();
    tab.start_loading(url).await;
    tab.shows("#loading", "this browser has WebAssembly turned off").await;
    tab.take_faults();
    tab.close().await;
}

#[tokio::test]
async fn without_javascript_the_page_says_so() {
    let server = Server::start(&site()).await.unwrap();
    let tab = Tab::launch(Setup::default()).await.unwrap();
    let session = tab.context.new_cdp_session(&tab.page).await.unwrap();
    session.send("Emulation.setScriptExecutionDisabled", Some(serde_json::json!({ "value": true }))).await.unwrap();
    tab.page.goto(&server.url, None).await.unwrap();
    assert!(tab.page.locator(".banner:visible").inner_text().await.unwrap().starts_with("This tool needs JavaScript"));
    // Its scripts and modules were blocked or left unused.
    tab.take_faults();
    tab.close().await;
}

#[tokio::test]
async fn a_denied_clipboard_is_not_confirmed() {
    let script =
        "navigator.clipboard.writeText = () => Promise.reject(new Error('denied')); document.execCommand = () => false";
    let (tab, _server) = open_with(Setup { script, ..Setup::default() }, "").await;
    tab.fill("a%20b").await;
    tab.click("Copy result").await;
    tab.shows(".notice", "The browser refused to copy. Click the text below and copy it yourself. Close a b").await;
    tab.equals("document.querySelector('.toast').innerText", "").await;
    tab.close().await;
}

#[tokio::test]
async fn markup_scripts_and_direction_overrides_stay_inert_text() {
    let (tab, _server) = open("").await;
    let attack = "%3Cimg%20src%3Dx%20id%3Dinjected%3E%E2%81%A9%E2%80%AEabc";
    let link = format!(
        "https://{attack}:{attack}@e.example/{attack}?{attack}={attack}&j=%7B%22{attack}%22:%22javascript:alert(1)?{attack}%22%7D&u=javascript:alert(1)&a.b=5%#{attack}"
    );
    tab.fill(&link).await;
    tab.run("document.querySelectorAll('#breakdown :is(.fold, .more)[aria-expanded=false], #findings .fold').forEach((fold) => fold.click())").await;
    let is_inert = "!document.querySelector('img, #injected, a[href*=alert], a[href*=example]') && (() => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
            if (/[\\u202e\\u2069]/.test(texts.currentNode.data) && !texts.currentNode.parentElement.closest('.invisible')) return false;
        }
        return true;
    })()";
    for export in ["JSON", "Markdown", "CSV", "JavaScript"] {
        tab.click("Export link").await;
        tab.click(export).await;
        tab.shows(".notice", &format!("As {export}")).await;
        assert!(tab.get::<bool>(is_inert).await, "{export}");
    }
    tab.click("Compare").await;
    tab.page.locator("#link-b").fill(&link.replace("abc", "abd"), None).await.unwrap();
    tab.shows("#comparison", "Different").await;
    assert!(tab.get::<bool>(is_inert).await);

    tab.click("Workbench").await;
    tab.fill("a%E2%81%A9%E2%80%AEbc").await;
    tab.equals(
        "[...output.querySelectorAll('.invisible')].map((box) => box.dataset.label + ' ' + box.title).join()",
        "PDI U+2069 pop directional isolate,RLO U+202E right-to-left override",
    )
    .await;
    tab.until("(() => {
        const left = (offset) => { const range = new Range(), text = [...output.childNodes].findLast((node) => node.data === 'bc');
            range.setStart(text, offset); range.setEnd(text, offset + 1); return range.getBoundingClientRect().left; };
        return left(0) < left(1);
    })()").await;
    tab.click("Copy result").await;
    tab.clipboard_is("a\u{2069}\u{202e}bc").await;
    tab.close().await;
}
