//! Choices that end with their input, and edits that must not lose or respell what stands beside them.

use triplet_end2end::{Tab, Window};

use crate::{file_with, open, redact};

async fn set(tab: &Tab, field: &str, text: &str) {
    tab.page.locator(format!("[aria-label='{field}']")).first().fill(text, None).await.unwrap();
}

async fn take_korean_offer(tab: &Tab) {
    tab.paste("'%C3%E0%B1%B8'").await;
    tab.click("Read as EUC-KR").await;
    tab.output_is("축구").await;
}

#[tokio::test]
async fn an_offered_choice_ends_with_its_input() {
    let (tab, _server) = open("").await;
    take_korean_offer(&tab).await;
    tab.page.locator("#input").press("Control+a", None).await.unwrap();
    tab.type_text("caf%C3%A9").await;
    tab.output_is("café").await;
    take_korean_offer(&tab).await;
    tab.click("Undo").await;
    tab.output_is("café").await;
    take_korean_offer(&tab).await;
    tab.click("Encode").await;
    tab.equals("charset.value", "UTF-8").await;
    tab.click("Decode").await;

    tab.paste("'Tom+%26+Jerry'").await;
    tab.click("Copy with spaces").await;
    tab.clipboard_is("Tom & Jerry").await;
    tab.click("Read + as a space").await;
    tab.output_is("Tom & Jerry").await;
    tab.paste("'1+1'").await;
    tab.output_is("1+1").await;
    tab.close().await;
}

#[tokio::test]
async fn a_charset_for_one_bad_line_spares_the_others() {
    let (tab, _server) = open("").await;
    let log = |good: &str, bad: &str| format!("{}/?q={bad}\n", format!("/?q={good}\n").repeat(5000));
    let file = file_with(log("caf%C3%A9", "M%FCnchen"));
    tab.open_file(file.path()).await;
    tab.click("Read as windows-1252").await;
    tab.until("!document.querySelector('.finding.error') && !document.querySelector('.output progress')").await;
    assert!(tab.download().await == log("café", "München").as_bytes());
    tab.close().await;
}

#[tokio::test]
async fn two_changes_in_one_field_keep_the_spelling_between_them() {
    let (tab, _server) = open("").await;
    tab.fill("https://e.example/v4/projects/grp%2Fproj/issues").await;
    tab.page.locator("#field-path").press("End", None).await.unwrap();
    tab.type_text("/7").await;
    for key in ["Home", "ArrowRight", "ArrowRight", "Delete", "5"] {
        tab.press(key).await;
    }
    tab.input_is("https://e.example/v5/projects/grp%2Fproj/issues/7").await;
    tab.close().await;
}

#[tokio::test]
async fn a_host_is_emptied_and_typed_anew_with_its_port() {
    let (tab, _server) = open("").await;
    tab.fill("https://e.example/api/items").await;
    set(&tab, "Host", "").await;
    tab.input_is("https:///api/items").await;
    tab.run("document.activeElement.blur()").await;
    tab.answered().await;
    tab.page.locator("#field-host").focus().await.unwrap();
    tab.type_text("localhost:3000").await;
    tab.input_is("https://localhost:3000/api/items").await;
    tab.equals("document.getElementById('field-port').value", "3000").await;
    tab.close().await;
}

#[tokio::test]
async fn a_switched_off_row_stays_with_its_link_and_spares_its_neighbour() {
    let (tab, _server) = open("").await;
    tab.fill("https://a.example/?x=1&token=k3j4h5g6f7&z=3\nhttps://b.example/?y=2&key=f7g6h5j4k3\n").await;
    tab.run("const box = document.querySelector('[aria-label=\"Include token\"]'); box.click(); box.click()").await;
    tab.input_is("https://a.example/?x=1&z=3\nhttps://b.example/?y=2&key=f7g6h5j4k3\n").await;
    for (row, has_it) in [(1, false), (0, true)] {
        tab.page.locator("#links tbody tr").nth(row).click(None).await.unwrap();
        tab.shows("#breakdown", &format!("Line {}", row + 1)).await;
        assert_eq!(tab.get::<bool>("breakdown.innerText.includes('token')").await, has_it);
    }
    tab.page.locator("#links-search").fill("f7g6h5j4k3", None).await.unwrap();
    redact(&tab).await;
    tab.shows(".notice", "Masked").await;
    tab.until("![document.body.innerText, ...[...document.querySelectorAll('textarea')].map((it) => it.value)].join().match(/k3j4|f7g6/)").await;
    tab.close().await;
}

#[tokio::test]
async fn a_parameter_is_added_to_a_long_table_and_to_a_nested_link_without_one() {
    let (tab, _server) = open("").await;
    let long = format!("https://e.example/?{}", (0..150).map(|nth| format!("p{nth}=1")).collect::<Vec<_>>().join("&"));
    for (link, expected) in [
        (&*long, format!("{long}&new")),
        ("/?u=https%3A%2F%2Fa.example%2F", "/?u=https%3A%2F%2Fa.example%2F%3Fnew".to_owned()),
    ] {
        tab.fill(link).await;
        tab.run("breakdown.querySelector('.tag.fold')?.click()").await;
        tab.click("Add parameter").await;
        tab.until("document.activeElement.ariaLabel?.startsWith('Name of')").await;
        tab.type_text("new").await;
        tab.until(&format!("input.value.replace(/(=|%3D)$/, '') === {expected:?}")).await;
    }
    tab.close().await;
}
