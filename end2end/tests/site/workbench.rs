use triplet_end2end::{Server, Setup, Tab, Window};

use crate::{open, site};

#[tokio::test]
async fn switching_direction_keeps_the_text_and_back_works() {
    let (tab, server) = open("").await;
    tab.type_text("a%20é").await;
    tab.output_is("a é").await;
    tab.shows(".input", "5 characters, 6 bytes").await;
    tab.shows(".output", "3 characters, 4 bytes").await;
    tab.click("Encode").await;
    tab.output_is("a%2520%C3%A9").await;
    tab.equals("location.href + document.title", &format!("{}encode/URL encoder · Triplet", server.url)).await;
    tab.click("Decode").await;
    tab.equals("location.href", &format!("{}decode/", server.url)).await;
    tab.run("history.back()").await;
    tab.output_is("a%2520%C3%A9").await;
    tab.run("history.back()").await;
    tab.output_is("a é").await;
    tab.close().await;
}

#[tokio::test]
async fn what_is_typed_and_chosen_before_the_module_arrives_is_kept() {
    let server = Server::start(&site()).await.unwrap();
    server.hold(Some("/page-"));
    let tab = Tab::launch(Setup::default()).await.unwrap();
    tab.start_loading(&format!("{}encode/", server.url)).await;
    tab.fill("early bird").await;
    tab.output_is("early%20bird").await;
    tab.choose("mode", "form").await;
    tab.output_is("").await;
    server.hold(None);
    tab.output_is("early+bird").await;
    tab.type_text("!").await;
    tab.output_is("early+bird%21").await;
    tab.close().await;
}

#[tokio::test]
async fn copy_use_as_input_and_clear_share_one_history() {
    let (tab, _server) = open("").await;
    tab.fill("a%2520b").await;
    tab.click("Copy result").await;
    tab.clipboard_is("a%20b").await;
    tab.click("Use as input").await;
    tab.output_is("a b").await;
    tab.click("Clear").await;
    tab.output_is("").await;
    for earlier in ["a%20b", "a%2520b"] {
        tab.press("Control+z").await;
        tab.input_is(earlier).await;
    }
    tab.click("Redo").await;
    tab.input_is("a%20b").await;
    tab.close().await;
}

#[tokio::test]
async fn the_decoder_marks_counts_and_locates_faults() {
    let (tab, _server) = open("").await;
    tab.fill("😀\n100%pure %C3%28 %zz C++").await;
    tab.output_is("😀\n100%pure �( %zz C++").await;
    tab.shows(".output", "2 escapes decoded · 2 percent signs left unchanged · 1 unreadable character").await;
    tab.equals("[...document.querySelectorAll('#output .fault')].map((mark) => mark.textContent).join('')", "%�%")
        .await;
    for start in ["6", "19"] {
        tab.page.locator("#findings .finding-text").first().click(None).await.unwrap();
        tab.equals(
            "`${input.selectionStart} ${input.value.slice(input.selectionStart, input.selectionEnd)}`",
            &format!("{start} %"),
        )
        .await;
    }
    tab.click("Read + as a space").await;
    tab.output_is("😀\n100%pure �( %zz C  ").await;

    tab.fill("a%252520b").await;
    tab.shows("#findings", "still has escapes").await;
    tab.click("Decode repeatedly").await;
    tab.shows(".rounds", "Round 1 a%2520b Copy round 1 Round 2 a%20b Copy round 2 Round 3 a b").await;

    tab.fill("%93%FA%96%7B%8C%EA%82%CC%83y%81%5B%83W").await;
    tab.click("Read as Shift_JIS").await;
    tab.output_is("日本語のページ").await;
    tab.close().await;
}

#[tokio::test]
async fn the_encoder_explains_itself() {
    let (tab, _server) = open("encode/").await;
    tab.fill("é~é ").await;
    tab.shows("main", "é U+00E9 C3 A9 %C3%A9 2").await;
    tab.shows(".output", "5 escapes written").await;
    tab.click("Why does my program give another result?").await;
    tab.shows("main", "%C3%A9%7E%C3%A9+ JavaScript URLSearchParams").await;
    tab.click("Copy code").await;
    tab.click("Python").await;
    tab.shows(".notice", "quote(\"é~é \", safe=\"\")").await;

    tab.fill("https://bücher.example/a b").await;
    tab.click("Encode as a whole link").await;
    tab.output_is("https://xn--bcher-kva.example/a%20b").await;
    tab.shows("#breakdown", "Host in Punycode xn--bcher-kva.example").await;
    tab.choose("mode", "value").await;

    tab.fill(r#"{"q": "R&D", "n": [1, 2]}"#).await;
    tab.shows("main", "q=R%26D&n=1&n=2").await;
    tab.run(r"input.value = 'Party \uD83C'; input.dispatchEvent(new Event('input', { bubbles: true }))").await;
    tab.output_is("Party%20%EF%BF%BD").await;
    tab.shows("#findings", "half of an emoji").await;
    tab.close().await;
}

#[tokio::test]
async fn line_breaks_stay_as_pasted() {
    let (tab, _server) = open("encode/").await;
    tab.paste(r"'one\r\ntwo\rthree'").await;
    tab.output_is("one%0D%0Atwo%0Dthree").await;
    tab.paste(r"'a b\r\nc'").await;
    tab.press("Enter").await;
    tab.output_is("a%20b%0D%0Ac%0D%0A").await;
    tab.shows("#findings", "ends in a line break").await;
    tab.page.locator("#each-line").click(None).await.unwrap();
    tab.output_is("a%20b\r\nc\r\n").await;
    tab.choose("line-breaks", "LF").await;
    tab.output_is("a%20b\nc\n").await;
    tab.page.locator("#input").press("d", None).await.unwrap();
    tab.choose("line-breaks", "as pasted").await;
    tab.output_is("a%20b\r\nc\r\nd").await;
    tab.equals("document.getElementById('line-breaks').value", "as pasted").await;
    tab.close().await;
}
