use triplet_end2end::Window;

use crate::{file_with, open, redact};

fn log(lines: usize) -> String {
    let line = |number: usize| {
        format!(
            "{number} [+0000] GET /{}?q=caf%C3%A9+x\r\n",
            if number.is_multiple_of(50_000) { "100%pure" } else { "a%20b" }
        )
    };
    (1..=lines).map(line).collect()
}

#[tokio::test]
async fn a_big_log_is_windowed_located_and_given_back_whole() {
    let (tab, _server) = open("").await;
    let log = log(200_000);
    let file = file_with(&log);
    tab.open_file(file.path()).await;
    tab.shows("#input-findings", "4 places Why? Lines 50,000 100,000 150,000 200,000").await;
    assert!(tab.get::<usize>("document.body.textContent.length + input.value.length").await < 60_000);
    tab.shows(".output", "Move through all").await;
    tab.click("Line 150,000").await;
    tab.shows("#input-window", "150000 [+0000] GET /100%pure?q=caf%C3%A9+x").await;
    tab.shows("#output", "150000 [+0000] GET /100%pure?q=café x").await;
    tab.shows("#breakdown", "Line 150,000").await;

    let decoded = log.replace("%20", " ").replace("%C3%A9+", "é ");
    assert!(tab.download().await == decoded.as_bytes());
    tab.click("Copy result").await;
    tab.equals("navigator.clipboard.readText().then((text) => `${text.length}`)", &decoded.chars().count().to_string())
        .await;
    tab.close().await;
}

#[tokio::test]
async fn scrolling_passes_through_every_line_without_a_jump() {
    let (tab, _server) = open("").await;
    tab.paste("Array.from({ length: 6000 }, (_, n) => `line%20${n}`).join('\\n')").await;
    tab.shows(".output", "6,000 escapes decoded").await;
    let steps: Vec<i64> = tab.get("(async () => {
        const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 15)));
        const top = () => {
            const box = output.getBoundingClientRect(), caret = document.caretPositionFromPoint(box.left + 200, box.top + 20);
            return +caret.offsetNode.parentElement.dataset.line - caret.offsetNode.data.match(/\\d+/)[0] === 1 ? +caret.offsetNode.parentElement.dataset.line : 0;
        };
        await frame();
        const steps = [];
        for (const step of [...Array(150).fill(210), ...Array(100).fill(-210)]) {
            const before = top();
            output.scrollTop += step;
            await frame();
            steps.push(top() - before);
        }
        return steps;
    })()").await;
    assert!(steps.iter().all(|step| step.abs() == 10), "{steps:?}");
    tab.page.locator("#output").press("End", None).await.unwrap();
    tab.shows("#output", "line 5999").await;
    tab.close().await;
}

#[tokio::test]
async fn one_enormous_line_is_windowed_too() {
    let (tab, _server) = open("").await;
    tab.paste("'%E6%97%A5'.repeat(1_000_000) + 'END'").await;
    tab.shows(".output", "3,000,000 escapes decoded").await;
    tab.shows("#breakdown", "No link was found.").await;
    tab.page.locator(".output input[type=range]").press("End", None).await.unwrap();
    tab.shows("#output", "日日END").await;
    assert!(!tab.get::<String>("output.textContent").await.contains('�'));
    tab.click("Clear").await;
    tab.output_is("").await;
    tab.click("Undo").await;
    tab.shows(".output", "3,000,000 escapes decoded").await;
    tab.close().await;
}

#[tokio::test]
async fn files_read_the_same_however_they_were_saved() {
    let (tab, _server) = open("").await;
    for times in [1, 20_000] {
        let text = "é%20b\r\n".repeat(times);
        let utf16 =
            |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for bytes in [
            text.clone().into_bytes(),
            format!("\u{feff}{text}").into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            let file = file_with(bytes);
            tab.open_file(file.path()).await;
            tab.shows(".output", if times == 1 { "1 escape decoded" } else { "20,000 escapes decoded" }).await;
            tab.click("Copy result").await;
            tab.clipboard_is(&"é b\r\n".repeat(times)).await;
            tab.run("await navigator.clipboard.writeText('')").await;
            tab.click("Clear").await;
        }
    }
    tab.drop_file("'dropped%21'").await;
    tab.output_is("dropped!").await;
    tab.close().await;
}

#[tokio::test]
async fn a_binary_file_encodes_byte_for_byte_and_decodes_back() {
    let (tab, _server) = open("encode/").await;
    let bytes: Vec<u8> = (0..100_000_u32).map(|index| (index * 7) as u8).collect();
    let file = file_with(&bytes);
    tab.open_file(file.path()).await;
    tab.shows(".output", "escapes written").await;
    let encoded = tab.download().await;
    assert!(encoded.starts_with(b"%00%07%0E%15%1C%23*18%3FFMT%5Bbipw~%85"));
    tab.click("Use as input").await;
    tab.shows("#input-window", "%00%07").await;
    tab.click("Decode").await;
    tab.shows(".output", "escapes decoded").await;
    assert!(tab.download().await == bytes);
    tab.close().await;
}

#[tokio::test]
async fn past_a_limit_the_refusal_is_clear_and_the_input_is_kept() {
    let (tab, _server) = open("").await;
    tab.fill("kept").await;
    let file = file_with("");
    file.as_file().set_len((1 << 30) + 1).unwrap();
    tab.open_file(file.path()).await;
    tab.shows(".notice", "larger than the 1 GB that the page takes. The command line takes any size").await;
    tab.input_is("kept").await;

    let file = file_with("plain text\n".repeat(20_000_000));
    tab.open_file(file.path()).await;
    tab.until("[...document.querySelectorAll('button')].find((button) => button.innerText === 'Cancel')?.click() === undefined && document.body.innerText.includes('Cancelled')").await;
    tab.output_is("").await;
    tab.click("Start again").await;
    tab.shows(".output .card-foot", "No escape was decoded").await;
    tab.click("Copy result").await;
    tab.shows(".notice", "more than the 64 MB that the clipboard takes safely. Save it instead.").await;
    tab.close().await;
}

#[tokio::test]
async fn redact_reaches_every_line_of_a_big_input_as_one_step() {
    let (tab, _server) = open("").await;
    let log = |secret: &str| format!("# requests\r{}5%", format!("GET /a?token={secret} HTTP/1.1\r").repeat(40_000));
    let file = file_with(log("hunter2"));
    tab.open_file(file.path()).await;
    tab.shows("#breakdown", "token hunter2").await;
    redact(&tab).await;
    tab.shows(".notice", "Line 2: Masked token (40,000 times)").await;
    tab.click("Copy input").await;
    tab.clipboard_is(&log("REDACTED")).await;
    tab.shows("#output", "token=REDACTED").await;
    assert!(tab.download_by("Save input").await == log("REDACTED").as_bytes());
    crate::change(&tab, "Remove trackers").await;
    tab.shows(".notice", "No tracker was found.").await;
    tab.shows(".output .card-foot", "1 percent sign left unchanged").await;
    tab.click("Undo").await;
    tab.shows("#output", "token=hunter2").await;

    tab.drop_file("'/?token=a\\n/' + 'a'.repeat(9e6)").await;
    tab.shows("#input-window", "/?token=a /aaa").await;
    redact(&tab).await;
    tab.shows(".notice", "Line 2: Masked all of a text, because it is longer than 8 MB").await;
    tab.shows("#output", "/?token=REDACTED REDACTED").await;
    tab.close().await;
}
