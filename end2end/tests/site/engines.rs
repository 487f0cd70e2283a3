//! The same flows in Chromium, Firefox and WebKit.

use triplet_end2end::{Server, Setup, WebKit, Window};

use crate::{main_flows, open_with, site};

const PASTE: &str = "\u{e009}v\u{e000}";

/// The table, a big file and a copy that waits for the worker.
async fn flows_with_many_links(tab: &impl Window) {
    tab.click("Decode").await;
    tab.drop_file("'https://e.example/a%20b?utm_source=x&id=1\\n'.repeat(50_000)").await;
    tab.shows(".output", "50,000 escapes decoded").await;
    tab.shows("#links", "50,000 links").await;
    tab.shows("#output", "https://e.example/a b").await;
    tab.click("Clear").await;
    tab.click("Put a log or a list in a table").await;
    tab.shows("#links", "1 of 4 links has a problem").await;
    tab.click("Export rows").await;
    tab.until("!document.querySelector('.toast > span')").await;
    tab.click("Copy the list").await;
    tab.shows(".toast", "Copied").await;
    tab.until("getComputedStyle(document.querySelector('.finding.warning'), '::before').content.includes('!')").await;
}

#[tokio::test]
async fn the_main_flows_work_in_chromium_and_firefox() {
    for firefox in [false, true] {
        let (tab, _server) = open_with(Setup { firefox, ..Setup::default() }, "").await;
        main_flows(&tab).await;
        flows_with_many_links(&tab).await;
        tab.close().await;
    }
}

#[tokio::test]
async fn the_main_flows_work_in_webkit() {
    let server = Server::start(&site()).await.unwrap();
    let tab = WebKit::open(&server.url).await.unwrap();
    main_flows(&tab).await;
    flows_with_many_links(&tab).await;
    tab.click("Clear").await;
    tab.send_keys("#input", PASTE).await;
    tab.input_is("/s?q=caf%C3%A9\n/s?q=100%pure\n/cart?id=7\n/s?q=green+tea\n").await;
}

#[test]
fn css_that_older_browsers_lack_has_a_fallback() {
    let mut assets = site().join("assets").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let style = std::fs::read_to_string(assets.find(|path| path.extension().unwrap() == "css").unwrap()).unwrap();
    let declarations: Vec<&str> = style.split([';', '{', '}']).map(str::trim).collect();
    let with_alternative = declarations.windows(2).filter_map(|pair| Some((pair[0], pair[1].strip_suffix("/\"\"")?)));
    assert!(with_alternative.clone().count() > 5);
    with_alternative.for_each(|(before, plain)| assert_eq!(before, plain));
    assert!(style.contains("@supports not (field-sizing:content)"));
}
