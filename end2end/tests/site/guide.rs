use triplet_end2end::{Server, Setup, Tab, Window};

use crate::{open, site};

#[tokio::test]
async fn none_of_the_guides_prose_is_in_a_module() {
    let findings = std::fs::read_to_string(site().join("guide/findings/index.html")).unwrap();
    let prose = "Browsers, Python and PHP keep a";
    assert!(findings.contains(prose));
    let modules = site()
        .join("assets")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "wasm");
    let holds_prose = |path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).contains(prose);
    assert_eq!(modules.map(holds_prose).collect::<Vec<_>>(), [false; 5]);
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
async fn a_finding_is_explained_in_place_with_no_request() {
    let (tab, server) = open("").await;
    tab.until("navigator.serviceWorker.controller").await;
    let requests = server.requests().len();
    tab.fill("100%pure").await;
    tab.click("Why?").await;
    tab.shows("#findings", "must be followed by two hex digits. Browsers").await;
    tab.click("Why?").await;
    tab.until("!document.querySelector('.explanation')").await;
    assert_eq!(server.requests().len(), requests);
    tab.close().await;
}

#[tokio::test]
async fn lengths_count_what_the_eye_sees_and_encode_uri_is_not_called_alike() {
    let chapter = |name: &str| std::fs::read_to_string(site().join(format!("guide/{name}/index.html"))).unwrap();
    for (sample, characters) in [("🇯🇵", 1), ("नमस्ते", 3), ("Grüße", 5)] {
        assert!(
            chapter("how-it-works").contains(&format!("<bdi>{sample}</bdi></td><td>{characters}</td>")),
            "{sample}"
        );
    }
    assert!(chapter("languages").contains("so a server reads another value"));
}

#[tokio::test]
async fn the_bookmarklet_and_the_keyword_open_this_site() {
    let server = Server::start(&site()).await.unwrap();
    let tab = Tab::launch(Setup::default()).await.unwrap();
    tab.page.goto(&format!("{}guide/shortcuts/", server.url), None).await.unwrap();
    tab.shows("main", "your browser may keep that address in its history").await;
    tab.shows("main", &format!("{}decode/#search=%s", server.url)).await;
    tab.until("navigator.serviceWorker.controller").await;
    let program: String = tab.get("decodeURIComponent(bookmarklet.href.replace('javascript:', ''))").await;
    tab.run("getSelection().selectAllChildren(document.querySelector('[data-opens-with]'))").await;
    tab.run(&format!("const open = (address) => (window.opened = address); {program}")).await;
    tab.open(&tab.get::<String>("window.opened").await).await;
    tab.input_is(&format!("{}decode/#search=%s", server.url)).await;
    tab.close().await;
}
