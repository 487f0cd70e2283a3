//! Whole documents: the page reads, changes and saves them as the command line does.

use triplet_end2end::{Window, checkout};

use crate::{file_with, open, triplet};

const WRITE_MAIL: &str = r#"
import email.message, sys
mail = email.message.EmailMessage()
mail["From"], mail["Subject"] = "shop@example.com", "Sale"
mail.set_content("Café: https://shop.example.com/" + "long/" * 20 + "?id=7&utm_source=mail\n", cte="quoted-printable")
html = '<a href="https://evil.example/?a=1&amp;utm_medium=x&amp;b=2">www.bank.example</a> <a href="https://b.example/">B</a>'
mail.add_alternative(html, subtype="html", cte="base64")
sys.stdout.buffer.write(bytes(mail))
"#;

fn mail() -> Vec<u8> {
    std::process::Command::new("python3").args(["-c", WRITE_MAIL]).output().unwrap().stdout
}

fn log(lines: usize) -> String {
    let line = |number| {
        format!(
            "192.0.2.1 - - [17/May/2026:10:05:03 +0000] \"GET /p/{number}?utm_source=a&token=t{number}x HTTP/1.1\" 200 5 \
             \"https://example.com/?gclid=1&q=a+b\" \"Bot (+http://bot.example/?utm_source=x)\"\n"
        )
    };
    (0..lines).map(line).collect()
}

#[tokio::test]
async fn each_kind_is_named_and_cleaned_to_the_bytes_that_the_command_line_gives() {
    let excel = |rows| {
        let row = "\"Zoë, EU\";https://example.com/?id=7&utm_term=shoes,red;5\r\n";
        format!("\u{feff}Owner;Link;Clicks\r\n{}", row.repeat(rows))
    };
    let utf16: Vec<u8> = excel(3).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let json = format!("[{}0]", r#"{"next":"https:\/\/example.com\/?a=1\u0026utm_source=x"},"#.repeat(5000));
    let (tab, _server) = open("").await;
    for (kind, bytes) in [
        ("Log", log(3).into_bytes()),
        ("Log", log(5000).into_bytes()),
        ("Mail", mail()),
        ("CSV", excel(3).into_bytes()),
        ("CSV", excel(5000).into_bytes()),
        ("CSV", utf16),
        ("JSON", json.into_bytes()),
    ] {
        crate::clear(&tab).await;
        tab.equals("links.innerText", "").await;
        let file = file_with(&bytes);
        tab.open_file(file.path()).await;
        tab.shows(".kind summary", kind).await;
        tab.until("links.querySelector('tbody tr')").await;
        crate::change(&tab, "Remove trackers").await;
        let saved = tab.download_by("Save input").await;
        assert!(saved != bytes && saved == triplet(&["edit", "--clean"], file.path()), "{kind}");
    }
    tab.close().await;
}

#[tokio::test]
async fn a_mails_rows_show_the_label_beside_the_target_and_can_be_edited() {
    let (tab, _server) = open("").await;
    let file = file_with(mail());
    tab.open_file(file.path()).await;
    tab.shows("#links", "www.bank.example https://evil.example/?a=1&utm_medium=x&b=2 text shows another site").await;
    tab.page.locator("#links tr.faulty").click(None).await.unwrap();
    tab.shows("#findings", "The label shows bank.example, but the link leads to evil.example.").await;
    tab.page.locator("[aria-label='Value of b']").fill("<&", None).await.unwrap();
    tab.shows("#links", "&b=%3C%26").await;
    tab.answered().await;
    tab.click("Copy link").await;
    tab.clipboard_is("https://evil.example/?a=1&utm_medium=x&b=%3C%26").await;
    tab.close().await;
}

#[tokio::test]
async fn a_doubt_is_said_and_the_user_settles_it() {
    let (tab, _server) = open("").await;
    tab.fill("https://example.com/?id=7&utm_term=red shoes\n").await;
    crate::change(&tab, "Remove trackers").await;
    tab.shows(".notice", "Nothing was changed.").await;
    tab.click("Read as “Text”").await;
    tab.answered().await;
    crate::change(&tab, "Remove trackers").await;
    tab.input_is("https://example.com/?id=7 shoes\n").await;
    tab.drop_file("new Uint8Array([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3, 0xff])").await;
    tab.shows("main", "gzip").await;
    tab.close().await;
}

#[tokio::test]
async fn a_request_is_broken_down_and_edited_in_its_own_notation() {
    let command = |note: &str| {
        format!("curl 'https://example.com/pay?id=7' -H 'X-Note: {note}' -b 'sid=k3j4h5g6f7' --data-raw 'to=pat&sum=5'")
    };
    let (tab, _server) = open("").await;
    tab.fill(&command("hi")).await;
    for shown in ["Method POST", "X-Note hi", "sid k3j4h5g6f7", "to pat"] {
        tab.shows("#breakdown", shown).await;
    }
    tab.page.locator("[aria-label='Value of header X-Note']").fill("it's", None).await.unwrap();
    tab.input_is(&command(r"it'\''s")).await;
    tab.answered().await;
    tab.page.locator("[aria-label='Value of form field to']").fill("a&b", None).await.unwrap();
    tab.input_is(&command(r"it'\''s").replace("to=pat", "to=a%26b")).await;
    tab.fill(r#"curl https://e.example/ --json '{"a":"1","b":"2"}'"#).await;
    tab.page.locator("[aria-label='Value of JSON value a']").fill("", None).await.unwrap();
    tab.input_is(r#"curl https://e.example/ --json '{"a":"","b":"2"}'"#).await;
    tab.answered().await;
    tab.type_text("x").await;
    tab.input_is(r#"curl https://e.example/ --json '{"a":"x","b":"2"}'"#).await;
    tab.close().await;
}

#[tokio::test]
async fn redact_lists_what_goes_and_follows_the_users_ticks() {
    let (tab, _server) = open("").await;
    tab.fill("https://example.com/?token=k3j4h5g6f7&sig=a1b2c3d4e5&customer=4711").await;
    crate::change(&tab, "Redact secrets").await;
    tab.click("1 other name").await;
    for name in ["customer", "sig"] {
        tab.page.locator(format!("#secrets label:has(:text-is('{name}'))")).click(None).await.unwrap();
    }
    tab.until("!secrets.querySelector('[aria-disabled]')").await;
    tab.click("Copy redacted").await;
    tab.clipboard_is("https://example.com/?token=REDACTED&sig=a1b2c3d4e5&customer=REDACTED").await;
    tab.input_is("https://example.com/?token=k3j4h5g6f7&sig=a1b2c3d4e5&customer=4711").await;
    tab.close().await;
}

#[tokio::test]
async fn a_sign_in_that_chromium_recorded_loses_every_secret() {
    let har = tempfile::Builder::new().suffix(".har").tempfile().unwrap();
    let recorder = std::process::Command::new("node")
        .arg(checkout().join("end2end/record-sign-in.mjs"))
        .args([triplet_end2end::program("chromium").as_ref(), har.path().as_os_str()])
        .output()
        .unwrap();
    let planted: Vec<String> = serde_json::from_slice(&recorder.stdout).unwrap();
    let recorded = std::fs::read_to_string(har.path()).unwrap();
    assert!(planted.len() > 4 && planted.iter().all(|secret| recorded.contains(secret)));

    let parsed: serde_json::Value = serde_json::from_str(&recorded).unwrap();
    let entries = |har: &serde_json::Value| har["log"]["entries"].as_array().unwrap().len();
    let (tab, _server) = open("").await;
    for text in [recorded.clone(), format!("{parsed:#}"), parsed.to_string()] {
        crate::clear(&tab).await;
        tab.equals("links.innerText", "").await;
        let file = file_with(text);
        tab.open_file(file.path()).await;
        tab.shows("#links", "POST 302").await;
        crate::change(&tab, "Redact secrets").await;
        let saved = String::from_utf8(tab.download_by("Save redacted").await).unwrap();
        assert!(saved.as_bytes() == triplet(&["edit", "--redact"], file.path()));
        assert_eq!(entries(&serde_json::from_str(&saved).unwrap()), entries(&parsed));
        assert_eq!(planted.iter().filter(|secret| saved.contains(*secret)).collect::<Vec<_>>(), [""; 0]);
    }
    tab.close().await;
}
