use triplet_end2end::Window;

use crate::{open, site};

const MARKER: &str = "s3cr3tmarker";

#[tokio::test]
async fn a_typed_marker_reaches_no_request_address_title_storage_or_console() {
    let (tab, server) = open("").await;
    tab.until("navigator.serviceWorker.controller").await;
    let before = server.requests().len();
    tab.type_text(&format!("https://{MARKER}.example/{MARKER}?token={MARKER}%&q=%83%81#{MARKER}")).await;
    tab.shows("#breakdown", MARKER).await;
    for name in [
        "Copy result",
        "Why?",
        "Encode",
        "Compare",
        "Workbench",
        "Change",
        "Redact secrets",
        "Apply to the input",
        "Undo",
        "Decode",
    ] {
        tab.click(name).await;
    }
    tab.choose("charset", "Shift_JIS").await;
    tab.shows("#output", "メ").await;
    assert_eq!(server.requests()[before..], [""; 0]);
    assert!(server.requests().iter().all(|request| request.starts_with("GET ") && !request.contains(MARKER)));

    let traces: String = tab.get("(async () => {
        const cached = [];
        for (const name of await caches.keys()) {
            const cache = await caches.open(name);
            for (const request of await cache.keys()) cached.push(name, request.url, await (await cache.match(request)).text());
        }
        const history = navigation.entries().map((entry) => [entry.url, entry.getState()]);
        const fetched = performance.getEntries().map((entry) => entry.name);
        return JSON.stringify([cached, history, fetched, window.history.state, location, document.title, window.name]);
    })()").await;
    assert!(traces.contains("encode/") && !traces.contains(MARKER));
    tab.equals(
        "JSON.stringify([localStorage.length, sessionStorage.length, document.cookie, await indexedDB.databases()])",
        "[0,0,\"\",[]]",
    )
    .await;
    tab.until(
        "[...document.querySelectorAll('textarea')].every((area) => !area.spellcheck && area.autocomplete === 'off')",
    )
    .await;
    tab.until(&format!(
        "[...document.querySelectorAll('main *')].every((element) => !element.translate
        || ![...element.childNodes].some((node) => node.data?.includes('{MARKER}')))"
    ))
    .await;
    // The console was watched all along.
    tab.close().await;
}

#[tokio::test]
async fn every_page_has_a_policy_that_allows_nothing_inline_or_foreign() {
    let mut pages = Vec::new();
    let mut folders = vec![site()];
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            pages.extend(
                path.extension()
                    .is_some_and(|extension| extension == "html")
                    .then(|| std::fs::read_to_string(&path).unwrap()),
            );
            folders.extend(path.is_dir().then_some(path));
        }
    }
    assert_eq!(pages.len(), 19);
    for page in pages {
        let policy = page.split_once("Content-Security-Policy\" content=\"").unwrap().1.split('"').next().unwrap();
        assert!(policy.starts_with("default-src 'none'") && policy.contains("form-action 'none'"), "{policy}");
        assert!(
            !["'unsafe-inline'", "'unsafe-eval'", "http", "*"]
                .iter()
                .any(|loose| policy.split(' ').any(|source| source.starts_with(loose))),
            "{policy}"
        );
    }
    let (tab, _server) = open("").await;
    tab.run("document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }))")
        .await;
    assert!(!tab.get::<bool>("!!window.ran").await);
    assert!(tab.take_faults()[0].contains("Content Security Policy"));
    tab.close().await;
}
