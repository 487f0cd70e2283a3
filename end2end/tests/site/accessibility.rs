use triplet_end2end::{Setup, Tab, Window, checkout};

use crate::{SIGN_IN, file_with, open_with};

async fn audit(tab: &Tab, state: &str) {
    let axe = std::fs::read_to_string(checkout().join("node_modules/axe-core/axe.min.js")).unwrap();
    if !tab.get::<bool>("!!window.axe").await {
        tab.page.evaluate_expression(&format!("{axe}; undefined")).await.unwrap();
    }
    let violations: Vec<String> = tab.get("axe.run({ preload: false, rules: { 'target-size': { enabled: true } } }).then(({ violations }) =>
        violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`)))").await;
    assert!(violations.is_empty(), "{state}: {violations:#?}");
    let too_wide = "document.documentElement.scrollWidth <= innerWidth ? [] : [...document.body.querySelectorAll('*')]
        .filter((element) => element.getBoundingClientRect().right > innerWidth).map((element) => element.outerHTML.slice(0, 80))";
    assert_eq!(tab.get::<Vec<String>>(too_wide).await, [""; 0], "{state} scrolls sideways");
}

async fn audit_every_page_and_state(setup: Setup) {
    let (tab, server) = open_with(setup, "").await;
    audit(&tab, "empty").await;
    let crowded = "HTTPS://u:p@例例.中国/a%2Fb/%E2%80%AE?a.b=5%&q=%93%FA%96%7B&שלום=مرحبا&h=%00%FF&debug&sig=1#/r?t=eyJhbGciOiJIUzI1NiJ9.eyJleHAiOjF9.c2ln";
    for text in
        [SIGN_IN, crowded, "../a", "<https://www.google.com/url?q=https://e.example/>", "%93%FA%96%7B", "a~b+%2A\n5%"]
    {
        tab.fill(text).await;
        tab.run(
            "document.querySelectorAll(':is(.fold, .more, .why)[aria-expanded=false]').forEach((fold) => fold.click())",
        )
        .await;
        tab.answered().await;
        audit(&tab, text).await;
    }
    tab.fill(SIGN_IN).await;
    tab.page.locator("[aria-label='Value of redirect_uri']").hover(None).await.unwrap();
    tab.until("output.querySelector('.place')").await;
    audit(&tab, "a row's place").await;
    tab.run("input.focus(); input.setSelectionRange(3, 9)").await;
    tab.shows(".selection", "Decode selection").await;
    audit(&tab, "a selection").await;
    tab.page.locator("[aria-label='Include team']").click(None).await.unwrap();
    tab.shows("#breakdown", "off").await;
    tab.click("Export link").await;
    audit(&tab, "a menu").await;
    tab.click("Python").await;
    tab.shows(".toast", "Copied").await;
    audit(&tab, "a notice").await;
    tab.click("Encode").await;
    tab.click("Clear").await;
    audit(&tab, "the encoder's examples").await;
    tab.fill("é\n😀 ").await;
    audit(&tab, "encoding").await;
    tab.click("Decode").await;
    let file = file_with("GET /100%pure?a=1 HTTP/1.1\n".repeat(5000));
    tab.open_file(file.path()).await;
    tab.shows("#input-findings", "5,000 places").await;
    tab.shows("#breakdown", "1 parameter").await;
    audit(&tab, "a big file").await;
    tab.click("Clear").await;
    tab.fill(&format!("{SIGN_IN}\n{crowded}\n{SIGN_IN}&token=abc\n")).await;
    for name in
        ["Only problems", "Change 3 links", "Set or remove a parameter", "Host", "Sort A to Z", "id.example.com"]
    {
        tab.click(name).await;
    }
    tab.shows("#links", "Change 2 links").await;
    crate::change(&tab, "Redact secrets").await;
    tab.shows("#secrets", "token").await;
    tab.page.locator("#links tbody tr").last().click(None).await.unwrap();
    tab.click("Columns").await;
    tab.answered().await;
    audit(&tab, "a table").await;
    tab.fill("curl https://e.example/ -H 'A: 1' -b 'sid=2' -d 'b=3'").await;
    audit(&tab, "a request").await;
    tab.click("Compare").await;
    tab.click("Example").await;
    tab.shows("#comparison", "Different").await;
    audit(&tab, "comparing").await;

    tab.until("navigator.serviceWorker.controller").await;
    tab.page.goto(&format!("{}guide/", server.url), None).await.unwrap();
    let mut pages: Vec<String> =
        tab.get("[location.href, ...[...document.querySelectorAll('.contents a')].map((link) => link.href)]").await;
    pages.push(format!("{}404.html", server.url));
    for page in pages {
        tab.page.goto(&page, None).await.unwrap();
        audit(&tab, &page).await;
    }
    tab.close().await;
}

#[tokio::test]
async fn light_and_wide() {
    audit_every_page_and_state(Setup::default()).await;
}

/// 320 px is also a 1,280 px window at 400% zoom.
#[tokio::test]
async fn dark_and_narrow() {
    audit_every_page_and_state(Setup { dark: true, width: 320, ..Setup::default() }).await;
}
