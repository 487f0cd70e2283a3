//! Files that change, bytes that are no text, and more faults or pastes than anyone expected.

use std::io::Write;

use triplet_end2end::{Setup, Window};

use crate::{file_with, open, open_with};

#[tokio::test]
async fn every_bad_line_is_named_at_any_size_and_a_cut_is_said() {
    let (tab, _server) = open("").await;
    for filler in ["ok\n".to_owned(), "ok".repeat(20_000) + "\n"] {
        tab.paste(&format!("'5% off\\n' + '% '.repeat(1200) + '\\n' + {filler:?} + '7% more\\n8%'")).await;
        tab.shows("main", "1,203 places").await;
        tab.shows("main", "Lines 1 2 4 5").await;
        tab.click("Line 4").await;
        tab.equals("document.querySelector('.input .place').textContent", "%").await;
        tab.click("Clear").await;
    }
    tab.paste("'5%\\n'.repeat(1001)").await;
    tab.shows("main", "992 more Only the first 1,000 lines are listed.").await;
    tab.close().await;
}

#[tokio::test]
async fn a_file_that_grows_on_disk_is_asked_for_again() {
    let (tab, _server) = open("").await;
    let file = file_with("a%20b\n".repeat(100_000));
    tab.open_file(file.path()).await;
    tab.shows(".output", "100,000 escapes decoded").await;
    std::fs::File::options().append(true).open(file.path()).unwrap().write_all(b"a%20b\n").unwrap();
    tab.page.locator(".input input[type=range]").press("End", None).await.unwrap();
    tab.shows(".notice", "The file has changed or moved since you opened it").await;
    tab.click("Close").await;
    tab.choose("plus", "space").await;
    tab.shows(".notice", "Open it again").await;
    tab.until("!document.body.innerText.includes('Start again')").await;
    tab.open_file(file.path()).await;
    tab.shows(".output", "100,001 escapes decoded").await;
    assert!(tab.take_faults().iter().all(|fault| fault.contains("blob:") || fault.contains("UPLOAD_FILE_CHANGED")));
    tab.close().await;
}

#[tokio::test]
async fn on_a_phone_the_slider_takes_keys_a_line_comes_into_sight_and_headings_stay_whole() {
    let (tab, _server) = open_with(Setup { width: 390, ..Setup::default() }, "").await;
    tab.paste("Array.from({ length: 9000 }, (_, n) => n == 7000 ? '5%' : `line ${n}`).join('\\n')").await;
    tab.shows("main", "Line 7,001").await;
    let slider = tab.page.locator(".input input[type=range]");
    for step in 1..=30 {
        slider.press("ArrowRight", None).await.unwrap();
        tab.run("await new Promise((resolve) => setTimeout(resolve, 40))").await;
        assert_eq!(slider.input_value(None).await.unwrap(), step.to_string());
    }
    tab.shows("#input-window", "line 1600").await;
    tab.run("scrollTo(0, 9999)").await;
    tab.click("Line 7,001").await;
    tab.until("(({ top, bottom }) => top > 0 && bottom < innerHeight)(document.querySelector('.input .place').getBoundingClientRect())").await;
    tab.click("Clear").await;
    tab.click("Encode").await;
    tab.fill("é😀").await;
    tab.shows("main", "Character Unicode").await;
    tab.until("[...document.querySelectorAll('th span')].every((it) => it.innerText.includes(' ') || it.getClientRects().length < 2)").await;
    tab.close().await;
}

#[tokio::test]
async fn a_latin_1_file_can_be_edited_and_bytes_are_not_copied_as_text() {
    let (tab, _server) = open("").await;
    let file = file_with(b"M\xFCnchen %21");
    tab.open_file(file.path()).await;
    tab.click("Edit as text").await;
    tab.click("Edit as windows-1252").await;
    tab.input_is("München %21").await;
    tab.fill("%FF%00").await;
    tab.choose("charset", "bytes").await;
    tab.shows(".output", "2 bytes").await;
    tab.click("Copy result").await;
    tab.shows(".notice", "These bytes are not text").await;
    tab.close().await;
}

#[tokio::test]
async fn undo_keeps_only_the_last_few_big_pastes() {
    let (tab, _server) = open("").await;
    for nth in 10..40 {
        tab.run(&format!(
            "const clipboardData = new DataTransfer(); clipboardData.setData('text/plain', 'paste {nth} ' + 'x'.repeat(5e6));
            document.body.dispatchEvent(new ClipboardEvent('paste', {{ clipboardData, bubbles: true }}))"
        ))
        .await;
        tab.shows("#input-window", &format!("paste {nth}")).await;
    }
    for nth in (33..39).rev() {
        tab.click("Undo").await;
        tab.shows("#input-window", &format!("paste {nth}")).await;
    }
    tab.equals("document.querySelector('.input [aria-disabled]').innerText", "Undo").await;
    tab.close().await;
}
