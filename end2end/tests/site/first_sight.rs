//! The empty page, the ways in, and what makes a result easy to read.

use triplet_end2end::{Setup, Tab, Window};

use crate::{SIGN_IN, change, open, open_with};

const EXPIRED_TOKEN: &str = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJwYXQiLCJleHAiOjF9.c2ln";

async fn texts_of(tab: &Tab, selector: &str, expected: &str) {
    let texts = format!("[...document.querySelectorAll({selector:?})].map((it) => it.textContent).join(' ')");
    tab.equals(&texts, expected).await;
}

#[tokio::test]
async fn each_example_does_its_job_and_they_go_once_there_is_input() {
    let (tab, _server) = open("").await;
    for (job, shown) in [
        ("Find why a link fails", "looks encoded twice"),
        ("See where a mail link leads", "Leads to https://example.com/plans?id=7"),
        ("Read and edit what is inside", "\"returnTo\": \"/home\""),
        ("Read a curl command", "item[0] green tea"),
        ("Put a log or a list in a table", "4 links"),
        ("Share it without its secrets", "hidden everywhere in the text access_token"),
    ] {
        tab.click(job).await;
        tab.shows("main", shown).await;
        tab.until("!document.querySelector('.examples')").await;
        tab.click("Clear").await;
    }
    tab.run("await navigator.clipboard.writeText('a%20b')").await;
    tab.click("Paste").await;
    tab.output_is("a b").await;
    tab.click("Clear").await;
    tab.click("Encode").await;
    tab.click("Make a link safe to open").await;
    tab.output_is("https://xn--bcher-kva.example/Q1%20report.pdf?f%C3%BCr=Zo%C3%AB").await;
    tab.close().await;
}

#[tokio::test]
async fn text_in_the_address_fills_the_input_and_leaves_the_address() {
    let (tab, server) = open("decode/#text=a%2520b+c%0D%0A%C3%A9").await;
    tab.output_is("a b+c\r\né").await;
    tab.equals("location.href", &format!("{}decode/", server.url)).await;
    for _ in 0..2 {
        tab.fill("typed").await;
        tab.run("location.hash = 'search=x+y%2B'").await;
        tab.input_is("x y+").await;
        tab.until("!location.hash && navigation.entries().every((entry) => !entry.url.includes('#'))").await;
    }
    tab.close().await;
}

#[tokio::test]
async fn the_result_has_colours_and_a_row_marks_its_place() {
    let (tab, _server) = open("").await;
    tab.fill(r#"{"u": "https:\/\/e.example\/caf%C3%A9?n%61me=x%20y\u0026to=%2Fa%3Fb%3Dc"}"#).await;
    texts_of(&tab, "#output :is(.host, .path, .name)", r"e.example \/café name to").await;
    tab.page.locator("[aria-label='Value of name']").hover(None).await.unwrap();
    texts_of(&tab, ".place", "n%61me=x%20y name=x y").await;
    tab.page.locator("[aria-label='Value of b']").focus().await.unwrap();
    texts_of(&tab, ".place", "to=%2Fa%3Fb%3Dc to=/a?b=c").await;
    tab.page.locator("#input").click(None).await.unwrap();
    texts_of(&tab, ".place", "").await;
    tab.close().await;
}

#[tokio::test]
async fn a_target_or_a_tokens_claims_are_on_a_phones_first_screen() {
    let (tab, _server) = open_with(Setup { width: 390, ..Setup::default() }, "").await;
    let filler = "x".repeat(1500);
    for (text, shown) in [
        (format!("https://www.google.com/url?sa={filler}&q=https://e.example/a"), "https://e.example/a"),
        (EXPIRED_TOKEN.to_owned(), "\"sub\": \"pat\""),
        (format!("https://e.example/?pad={filler}&t=Red%2520Sox&id_token={EXPIRED_TOKEN}"), "\"sub\": \"pat\""),
    ] {
        tab.fill(&text).await;
        tab.shows("#lead", shown).await;
        tab.until("lead.getBoundingClientRect().bottom + scrollY < 560").await;
    }
    tab.equals(
        "[...findings.querySelectorAll('.finding')].map((it) => it.dataset.code).join()",
        "expired-token,encoded-twice",
    )
    .await;
    tab.close().await;
}

#[tokio::test]
async fn what_says_nothing_is_left_out_and_no_two_buttons_give_the_same() {
    let (tab, _server) = open("").await;
    tab.fill(&format!("{SIGN_IN}&utm_source=x")).await;
    change(&tab, "Remove trackers").await;
    tab.input_is(SIGN_IN).await;
    let buttons = "[...document.querySelectorAll('button.button')].map((it) => it.innerText)";
    tab.equals(&format!("{buttons}.filter((label) => /^(Copy|Save)/.test(label)).join()"), "Copy result,Copy link")
        .await;
    texts_of(&tab, ".primary", "Copy link").await;
    change(&tab, "Redact secrets").await;
    texts_of(&tab, ".primary", "Copy redacted").await;
    tab.until("!/Fragment|[0-9] bytes|Which function/.test(document.querySelector('main').innerText)").await;
    tab.fill(&"192.0.2.1 - - [04/Jan/2027:10:00:01 +0000] \"GET /a?b=c HTTP/1.1\" 200 5\n".repeat(2)).await;
    tab.shows("#breakdown", "Line 1").await;
    tab.until("!/base/i.test(document.querySelector('main').innerText)").await;
    tab.fill("caf%C3%A9").await;
    tab.until("!document.querySelector('div.spellings')").await;
    tab.fill("a+b%7E").await;
    tab.click("Which function wrote this?").await;
    tab.shows("div.spellings", "a b~ JavaScript URLSearchParams").await;
    tab.close().await;
}

#[tokio::test]
async fn a_selection_is_converted_alone_and_lines_are_offered_apart() {
    let (tab, _server) = open("").await;
    tab.fill("/é?a=x+y%21&b=R&D 1%E9").await;
    for (selected, button, expected) in [
        ("x+y%21", "Decode selection", "/é?a=x y!&b=R&D 1%E9"),
        ("R&D", "Encode selection", "/é?a=x y!&b=R%26D 1%E9"),
        ("%E9", "Decode selection", "/é?a=x y!&b=R%26D 1%E9"),
    ] {
        let start = format!("input.value.indexOf({selected:?})");
        tab.run(&format!("input.focus(); input.setSelectionRange({start}, {start} + {})", selected.len())).await;
        tab.click(button).await;
        tab.input_is(expected).await;
    }
    tab.shows(".notice", "the selection would not be text").await;
    tab.click("Encode").await;
    tab.fill("a b\nc d").await;
    tab.click("Encode each line separately").await;
    tab.output_is("a%20b\nc%20d").await;
    tab.until("document.getElementById('each-line').checked").await;
    tab.close().await;
}
