//! What the page shows and keeps while its later parts are still on their way.

use triplet_end2end::{Server, Setup, Tab, Window};

use crate::{SIGN_IN, site};

async fn loading(path: &str, held: &'static str) -> (Tab, Server) {
    let server = Server::start(&site()).await.unwrap();
    server.hold(Some(held));
    let tab = Tab::launch(Setup::default()).await.unwrap();
    tab.start_loading(&format!("{}{path}", server.url)).await;
    (tab, server)
}

#[tokio::test]
async fn a_click_before_the_page_has_loaded_keeps_the_text_and_acts_once_it_has() {
    let (tab, server) = loading("", "/page-").await;
    tab.shows(".examples", "Find why a link fails").await;
    tab.fill("a b").await;
    tab.until("!document.querySelector('.examples').checkVisibility()").await;
    tab.click("Encode").await;
    tab.input_is("a b").await;
    server.hold(None);
    tab.output_is("a%20b").await;
    tab.close().await;
}

#[tokio::test]
async fn text_leaves_the_address_before_the_page_has_loaded() {
    let (tab, server) = loading("decode/#text=a%2520b", "/page-").await;
    tab.until("document.getElementById('input') && !location.hash").await;
    server.hold(None);
    tab.output_is("a b").await;
    tab.close().await;
}

#[tokio::test]
async fn parts_and_parameters_show_before_the_worker_and_pass_for_no_all_clear() {
    for held in ["/worker-", "/later-"] {
        let (tab, server) = loading("", held).await;
        tab.until("'ready' in document.documentElement.dataset").await;
        tab.fill_in("#input", SIGN_IN).await;
        tab.shows("#breakdown", "Still checking for problems").await;
        tab.shows("#breakdown", "team Red%20Sox").await;
        tab.shows(".kind", "One link").await;
        tab.fill_in("[aria-label='Value of client_id']", "a b").await;
        server.hold(None);
        tab.shows("#findings", "looks encoded twice").await;
        tab.input_is(&SIGN_IN.replace("=web", "=a%20b")).await;
        tab.close().await;
    }
}

#[tokio::test]
async fn compare_can_try_again_when_a_later_part_fails_to_load() {
    for refused in ["/worker-", "/later-", "/rest-"] {
        let server = Server::start(&site()).await.unwrap();
        server.refuse(Some(refused));
        let tab = Tab::launch(Setup::default()).await.unwrap();
        tab.open(&format!("{}compare/", server.url)).await;
        tab.click("Example").await;
        tab.shows("#comparison", "could not be loaded").await;
        server.refuse(None);
        tab.click("Try again").await;
        tab.shows("#comparison", "Different").await;
        assert!(tab.take_faults().iter().all(|fault| fault.contains("503") || fault.contains(refused)));
        tab.close().await;
    }
}

#[tokio::test]
async fn a_keystroke_reaches_the_breakdown_without_the_worker() {
    let (tab, _server) = crate::open("").await;
    tab.fill(SIGN_IN).await;
    tab.run("Worker.prototype.postMessage = () => {}").await;
    tab.type_text("mon").await;
    tab.equals("document.querySelector('[aria-label=\"Value of hint\"]').value", "pat news@example.common").await;
    tab.equals("document.querySelector('#output .host').textContent", "id.example.com").await;
    tab.close().await;
}

#[tokio::test]
async fn the_field_that_is_typed_in_keeps_its_place_and_its_caret_when_layers_and_findings_arrive() {
    // The page must be long enough to scroll.
    let link = format!("{SIGN_IN}&a=1&b=2&c=3&d=4");
    for typed_before in ["", "1"] {
        let (tab, server) = loading("", "/worker-").await;
        tab.until("'ready' in document.documentElement.dataset").await;
        tab.fill_in("#input", &link).await;
        tab.page.locator("[aria-label='Value of team']").click(None).await.unwrap();
        tab.press("Home").await;
        tab.type_text(typed_before).await;
        let top = "document.activeElement.getBoundingClientRect().top";
        let before: f64 = tab.get(top).await;
        server.hold(None);
        tab.shows("#findings", "looks encoded twice").await;
        tab.until(&format!("scrollY > 0 && Math.abs({top} - {before}) < 2")).await;
        tab.type_text("2").await;
        tab.input_is(&link.replace("=Red", &format!("={typed_before}2Red"))).await;
        tab.close().await;
    }
}

#[tokio::test]
async fn ordinary_links_are_checked_before_the_rest_of_the_worker_has_loaded() {
    let (tab, _server) = loading("", "/rest-").await;
    tab.until("'ready' in document.documentElement.dataset").await;
    let token = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbm4iLCJleHAiOjE2MDAwMDAwMDB9.c2lnbmF0dXJlLW9mLWFubg";
    for (link, place, words) in [
        (SIGN_IN, "#findings", "looks encoded twice"),
        (&format!("https://a.example/?id_token={token}"), "#findings", "expired"),
        ("https://paypa1.com/?q=caf%C3%A9", "#findings", "only looks like"),
        ("https://a.example/?off=50%&q=%E6%9D%B1%E4%BA%AC", "#findings", "%25"),
        ("https://www.google.com/url?q=https%3A%2F%2Fb.example%2F", "#lead", "b.example"),
        ("https://a.example/?state=eyJyZXR1cm5UbyI6Ii9iaWxsaW5nIn0", "#breakdown", "/billing"),
    ] {
        tab.fill_in("#input", link).await;
        tab.shows(place, words).await;
    }
    tab.close().await;
}

#[tokio::test]
async fn a_link_that_needs_the_rest_keeps_its_outline_until_that_has_loaded() {
    let (tab, server) = loading("", "/rest-").await;
    tab.until("'ready' in document.documentElement.dataset").await;
    tab.fill_in("#input", "http://127.0.0.1:8080/?team=Red%2520Sox").await;
    tab.run("await new Promise((resolve) => setTimeout(resolve, 500))").await;
    tab.shows("#breakdown", "Still checking for problems").await;
    tab.equals("findings.innerText", "").await;
    server.hold(None);
    tab.shows("#findings", "looks encoded twice").await;
    tab.close().await;
}

#[tokio::test]
async fn an_action_that_is_asked_for_before_the_rest_has_loaded_is_done_once_it_has() {
    let (tab, server) = loading("", "/rest-").await;
    tab.until("'ready' in document.documentElement.dataset").await;
    tab.fill_in("#input", "https://a.example/?off=50%&utm_source=mail").await;
    tab.shows("#findings", "%25").await;
    tab.fill_in("[aria-label='Value of off']", "a b").await;
    server.hold(None);
    tab.input_is("https://a.example/?off=a%20b&utm_source=mail").await;
    tab.close().await;
}

const FIRST: &str = "https://a.example/?x=1&token=abc123";

/// A page on which `FIRST` has been pasted and its token replaced, which waits for the `held` file.
async fn with_waiting_edit(held: &'static str) -> (Tab, Server) {
    let (tab, server) = loading("", held).await;
    tab.until("'ready' in document.documentElement.dataset").await;
    tab.fill_in("#input", FIRST).await;
    tab.fill_in("[aria-label='Value of token']", "x").await;
    tab.shows("#awaited", "Still loading").await;
    (tab, server)
}

#[tokio::test]
async fn a_change_that_waits_ends_with_its_input() {
    const SECOND: &str = "https://b.example/?p=7&team=Red%2520Sox";
    for held in ["/later-", "/rest-"] {
        let (tab, server) = with_waiting_edit(held).await;
        tab.fill_in("#input", SECOND).await;
        server.hold(None);
        tab.shows("#findings", "looks encoded twice").await;
        tab.until("navigator.serviceWorker.controller && awaited.hidden").await;
        tab.input_is(SECOND).await;
        tab.close().await;
    }
}

#[tokio::test]
async fn nothing_is_copied_while_a_change_waits() {
    for held in ["/later-", "/rest-"] {
        let (tab, server) = with_waiting_edit(held).await;
        tab.run("navigator.clipboard.writeText = async (text) => (window.copied = text)").await;
        tab.click("Copy result").await;
        tab.shows(".notice", "your last change has yet to be made").await;
        assert!(tab.get::<bool>("window.copied === undefined").await);
        server.hold(None);
        tab.input_is(&FIRST.replace("abc123", "x")).await;
        tab.click("Copy result").await;
        tab.equals("window.copied", &FIRST.replace("abc123", "x")).await;
        tab.close().await;
    }
}

#[tokio::test]
async fn a_row_of_the_outline_can_be_switched_off() {
    let (tab, server) = loading("", "/later-").await;
    tab.until("'ready' in document.documentElement.dataset").await;
    tab.fill_in("#input", FIRST).await;
    tab.page.locator("#breakdown input[type=checkbox] >> nth=1").click(None).await.unwrap();
    server.hold(None);
    tab.input_is("https://a.example/?x=1").await;
    tab.close().await;
}
