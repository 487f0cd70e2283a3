use triplet_end2end::{Server, Setup, Tab};

use crate::{open, site};

#[tokio::test]
async fn the_guide_needs_no_script_and_none_of_its_prose_is_in_a_module() {
    let findings = std::fs::read_to_string(site().join("guide/findings/index.html")).unwrap();
    let prose = "Browsers, Python and PHP keep one that is not";
    assert!(findings.contains(prose) && !findings.contains("<script"));
    let modules = site()
        .join("assets")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "wasm");
    let holds_prose = |path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).contains(prose);
    assert_eq!(modules.map(holds_prose).collect::<Vec<_>>(), [false; 3]);
}

#[tokio::test]
async fn every_example_opens_in_the_workbench_with_the_result_that_the_guide_shows() {
    let server = Server::start(&site()).await.unwrap();
    let tab = Tab::launch(Setup::default()).await.unwrap();
    tab.page.goto(&format!("{}guide/", server.url), None).await.unwrap();
    let mut count = 0;
    for chapter in
        tab.get::<Vec<String>>("[...document.querySelectorAll('.contents a')].map((link) => link.href)").await
    {
        tab.page.goto(&chapter, None).await.unwrap();
        let examples = "[...document.querySelectorAll('.example')].map((example) =>
            [example.querySelector(':scope > a').href, ...[...example.querySelectorAll('dd, dt')].slice(1, 4).map((cell) => cell.textContent)])";
        for example in tab.get::<Vec<Vec<String>>>(examples).await {
            tab.page.goto("about:blank", None).await.unwrap();
            tab.open(&example[0]).await;
            tab.input_is(&example[1]).await;
            tab.equals("location.hash", "").await;
            if example[2].starts_with("Decoded") || example[0].contains("/encode/") {
                tab.output_is(&example[3]).await;
            }
            count += 1;
        }
    }
    assert!(count > 15);
    // Leaving a page at once cuts its worker's download short.
    assert!(tab.take_faults().iter().all(|fault| fault.starts_with("failed: ")));
    tab.close().await;
}

#[tokio::test]
async fn a_findings_explanation_opens_beside_the_text() {
    let (tab, server) = open("").await;
    tab.fill("100%pure").await;
    tab.click("Encode").await;
    tab.click("Decode").await;
    let opened = tab.context.expect_page(None).await.unwrap();
    tab.click("Why?").await;
    let explanation = opened.wait().await.unwrap();
    assert!(explanation.locator("h2:target").inner_text().await.unwrap().starts_with("stray %"));
    assert_eq!(explanation.url(), format!("{}guide/findings/#stray-percent", server.url));
    tab.input_is("100%pure").await;
    tab.close().await;
}
