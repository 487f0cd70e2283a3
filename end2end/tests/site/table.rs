use triplet_core::text::grouped;
use triplet_end2end::{Tab, Window};

use crate::{file_with, open, triplet};

/// Its 18th line has a look-alike host, and every fifth link lacks a source.
fn campaigns(links: usize) -> String {
    let link = |number: usize| match (number, ["fb", "mail", "mail", "%3D1%2B1", ""][number % 5]) {
        (17, _) => "https://аpple.com/login\n".to_owned(),
        (_, "") => format!("https://shop.example/caf%C3%A9?id={}&d=5%off\n", number % 100),
        (_, source) => format!("https://shop.example/p?id={}&utm_source={source}\n", number % 100),
    };
    (0..links).map(link).collect()
}

async fn lines_are(tab: &Tab, expected: &str) {
    let lines =
        "[...links.querySelectorAll('td[data-column=line]')].slice(0, 4).map((cell) => cell.innerText).join(' ')";
    tab.equals(lines, expected).await;
}

async fn choose_value(tab: &Tab, value: &str) {
    tab.page.locator(format!(".counted:has(:text-is({value:?}))")).click(None).await.unwrap();
}

#[tokio::test]
async fn one_link_or_plain_text_has_no_table() {
    let (tab, _server) = open("").await;
    for text in ["https://example.com/?a=1", "plain words"] {
        tab.fill(&campaigns(2)).await;
        tab.shows("#links", "2 links").await;
        tab.fill(text).await;
        tab.equals("links.innerText", "").await;
    }
    tab.close().await;
}

#[tokio::test]
async fn rows_are_filtered_counted_and_sorted() {
    let (tab, _server) = open("").await;
    tab.fill(&campaigns(200)).await;
    tab.shows("#links", "41 of 200 links have problems: % without two hex digits 40 mixed alphabets 1 Repair 40").await;
    tab.shows("#links", "Line Host Path id utm_source").await;
    tab.click("mixed alphabets").await;
    lines_are(&tab, "18").await;
    tab.page.locator(".chip").click(None).await.unwrap();
    tab.click("Only problems").await;
    lines_are(&tab, "5 10 15 18").await;
    tab.click("Hide duplicates").await;
    tab.shows("#links", "21 of 200 links").await;
    tab.click("Only problems").await;
    tab.page.locator("#links-search").fill("CAFÉ id=9", None).await.unwrap();
    lines_are(&tab, "10 95 100").await;
    tab.page.locator("#links-search").fill("", None).await.unwrap();
    tab.click("Hide duplicates").await;

    tab.click("utm_source").await;
    tab.shows(".values", "3 values Close Sort A to Z Sort Z to A mail 79 fb 40 =1+1 40 missing 41").await;
    choose_value(&tab, "missing").await;
    lines_are(&tab, "5 10 15 18").await;
    choose_value(&tab, "fb").await;
    tab.click("id").await;
    tab.click("Sort Z to A").await;
    lines_are(&tab, "96 196 91 191").await;
    tab.click("Columns").await;
    tab.page.locator("#links label:has(:text-is('Domain'))").click(None).await.unwrap();
    tab.shows("#links thead", "Domain").await;
    tab.close().await;
}

#[tokio::test]
async fn a_change_reaches_the_shown_rows_alone_and_can_be_undone() {
    for links in [20, 5000] {
        let (tab, _server) = open("").await;
        let (text, rows) = (campaigns(links), grouped(links / 5));
        let file = file_with(&text);
        tab.open_file(file.path()).await;
        tab.page.locator("#links-search").fill("=fb", None).await.unwrap();
        tab.click(&format!("Change {rows} links")).await;
        tab.click("Set or remove a parameter").await;
        tab.page.locator("#links-name").fill("utm_source", None).await.unwrap();
        tab.page.locator("#links-value").fill("face book", None).await.unwrap();
        tab.click(&format!("Set in {rows} rows")).await;
        tab.shows(".notice", &format!("for the {rows} rows shown")).await;
        assert!(tab.download_by("Save input").await == text.replace("=fb", "=face%20book").as_bytes());
        tab.shows("#links", "No link matches.").await;
        tab.click("Undo").await;
        lines_are(&tab, "1 6 11 16").await;
        tab.close().await;
    }
}

#[tokio::test]
async fn an_export_equals_what_get_writes() {
    let (tab, _server) = open("").await;
    let file = file_with(campaigns(5000));
    tab.open_file(file.path()).await;
    tab.shows("#links", "5,000 links").await;
    tab.click("Hide duplicates").await;
    tab.shows("#links", "101 of").await;
    for defangs in [false, true] {
        for (label, columns, format) in [
            ("CSV", "line,host,path,query:id,query:utm_source", "csv"),
            ("TSV", "line,host,path,query:id,query:utm_source", "tsv"),
            ("JSON", "line,host,path,query:id,query:utm_source", "json"),
            ("Plain list", "link", "tsv"),
        ] {
            tab.click("Export rows").await;
            let exported = tab.download_by(label).await;
            let arguments = ["get", columns, "--unique", "--format", format, "--defang"];
            let expected = triplet(&arguments[..arguments.len() - usize::from(!defangs)], file.path());
            assert_eq!(String::from_utf8(exported), String::from_utf8(expected));
        }
        tab.click("Export rows").await;
        tab.page.locator("#links label:has(:text-is('Defang the links'))").click(None).await.unwrap();
        tab.press("Escape").await;
    }
    tab.close().await;
}

#[tokio::test]
async fn the_keyboard_opens_any_row_and_shows_its_place_in_both_panes() {
    let is_in_sight = |pane: &str| {
        format!(
            "((pane, place) => place.top >= pane.top && place.top < pane.bottom)(
                ...['#{pane}', '#{pane} .place'].map((it) => document.querySelector(it).getBoundingClientRect()))"
        )
    };
    for (links, input) in [(200, "input-behind"), (400_000, "input-window")] {
        let (tab, _server) = open("").await;
        let file = file_with(campaigns(links));
        tab.open_file(file.path()).await;
        tab.shows("#links h2", &format!("{} links", grouped(links))).await;
        tab.tab_to("Rows. The arrow keys open one after another.").await;
        for key in ["End", "PageUp", "PageUp"] {
            tab.press(key).await;
        }
        tab.shows("#breakdown", &format!("Line {},", grouped(links - 20))).await;
        tab.shows("#links [aria-current]", &format!("{} shop.example /café", links - 20)).await;
        tab.shows("#findings", "not followed by two hex digits").await;
        tab.shows(&format!("#{input} .place"), "https://shop.example/caf%C3%A9?id=79&d=5%off").await;
        tab.shows("#output .place", "https://shop.example/café?id=79&d=5%off").await;
        for pane in [input, "output"] {
            tab.until(&is_in_sight(pane)).await;
            if input == "input-window" {
                let number = format!("document.querySelector('#{pane} .place').parentElement.dataset.line");
                tab.equals(&number, &(links - 20).to_string()).await;
            }
        }
        assert_eq!(tab.get::<usize>("links.querySelectorAll('tbody tr').length").await, 10);
        tab.run("document.getElementById('links-rows').scrollTop = 0").await;
        lines_are(&tab, "1 2 3 4").await;
        tab.close().await;
    }
}

#[tokio::test]
async fn reading_can_be_cancelled_and_ends_at_the_limit() {
    let (tab, _server) = open("").await;
    let file = file_with("https://example.com/\n".repeat(3_000_001));
    tab.open_file(file.path()).await;
    let cancel =
        "links.querySelector('[aria-label^=Cancel]')?.click() === undefined && links.innerText.includes('Cancelled')";
    tab.until(cancel).await;
    // The rows are read anew for another charset, and there must still be some to go on from.
    tab.choose("charset", "windows-1252").await;
    tab.click("Continue").await;
    tab.shows("#links", "The table shows at most 3,000,000 links.").await;
    tab.close().await;
}

#[tokio::test]
async fn the_menu_of_changes_shows_once_and_stays_in_its_place() {
    let (tab, _server) = open("").await;
    let places = "JSON.stringify([...places])";
    tab.run(
        "window.places = new Set();
        const menus = () => [...document.querySelectorAll('summary')].filter((it) => it.textContent.startsWith('Change'));
        new MutationObserver(() => menus().forEach((menu) => places.add(menu.closest('section').id)))
            .observe(document.body, { childList: true, subtree: true })",
    )
    .await;
    for lines in [2, 40_000] {
        tab.drop_file(&format!("'https://example.com/{lines}\\n'.repeat({lines})")).await;
        tab.shows("#breakdown", &format!("/{lines}")).await;
        tab.shows("#links", "Change all").await;
        tab.equals(places, r#"["links"]"#).await;
    }
    tab.close().await;
}

#[tokio::test]
async fn the_table_is_veiled_and_keeps_its_counts_until_the_worker_has_answered() {
    const DELAYER: &str = "window.Worker = class extends Worker {
        postMessage(message) { (window.gate ?? Promise.resolve()).then(() => super.postMessage(message)) }
    }";
    let (tab, _server) = crate::open_with(triplet_end2end::Setup { script: DELAYER, ..Default::default() }, "").await;
    tab.fill(&campaigns(20)).await;
    tab.shows("#links h2", "20 links").await;
    tab.run("window.gate = new Promise((resolve) => (window.release = resolve))").await;
    tab.click("Only problems").await;
    tab.click("Host").await;
    tab.shows("#links.stale .values", "Counting").await;
    tab.equals("links.querySelector('h2').textContent", "20 links").await;
    tab.run("release()").await;
    tab.shows("#links:not(.stale) h2", "5 of 20 links").await;
    tab.shows(".values", "2 values").await;
    tab.close().await;
}
