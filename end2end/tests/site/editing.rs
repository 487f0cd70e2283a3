//! The first four use the keyboard alone.

use triplet_end2end::{Tab, Window};

use crate::{SIGN_IN, open};

async fn retype(tab: &Tab, field: &str, text: &str) {
    tab.tab_to(field).await;
    tab.press("Control+a").await;
    tab.type_text(text).await;
}

async fn activate(tab: &Tab, name: &str) {
    tab.tab_to(name).await;
    tab.press("Enter").await;
}

async fn paste(tab: &Tab, text: &str) {
    tab.paste(&format!("{text:?}")).await;
    tab.input_is(text).await;
    tab.answered().await;
}

#[tokio::test]
async fn one_parameter_of_a_presigned_link_is_changed() {
    let link =
        |name: &str| format!("https://b.example/a%20b~1.pdf?at=10:30&raw&k=%FF+%7e&name={name}&X-Amz-Signature=ab%2Bc");
    let (tab, _server) = open("").await;
    paste(&tab, &link("x")).await;
    tab.shows("#breakdown", "the server will refuse the link").await;
    retype(&tab, "Value of name", "R&D#1+2").await;
    tab.input_is(&link("R%26D%231%2B2")).await;
    tab.press("Home").await;
    tab.press("ArrowRight").await;
    tab.type_text(" é").await;
    tab.input_is(&link("R%20%C3%A9%26D%231%2B2")).await;
    tab.answered().await;
    tab.equals("document.activeElement.ariaLabel + document.activeElement.selectionStart", "Value of name3").await;
    tab.press("Control+z").await;
    tab.input_is(&link("x")).await;
    tab.equals("document.activeElement.value", "x").await;
    tab.close().await;
}

#[tokio::test]
async fn a_parameter_two_links_deep_is_changed() {
    let link = |value: &str| {
        format!(
            "https://sso.example/?rd=https%3a%2f%2fid.example%2F%3Fto%3Dhttps%253A%252F%252Fapp.example%252F%253Ftab%253D{value}%2526x%253D1%26s%3Da+b&flow=~"
        )
    };
    let (tab, _server) = open("").await;
    paste(&tab, &link("a")).await;
    retype(&tab, "Value of tab", "b c").await;
    tab.input_is(&link("b%252520c")).await;
    tab.close().await;
}

#[tokio::test]
async fn a_database_address_is_built_from_nothing() {
    let (tab, _server) = open("").await;
    activate(&tab, "Build a link from its parts").await;
    tab.equals("document.activeElement.ariaLabel", "Host").await;
    tab.type_text("db.example").await;
    for (field, text) in [
        ("Port", "5432"),
        ("Value of Segment 1", "my shop"),
        ("Scheme", "postgres"),
        ("User", "app"),
        ("Password", "p@ss#1"),
    ] {
        retype(&tab, field, text).await;
    }
    activate(&tab, "Add parameter").await;
    tab.equals("document.activeElement.ariaLabel", "Name of parameter 1").await;
    tab.type_text("options").await;
    tab.press("Tab").await;
    tab.type_text("-c a=b").await;
    tab.input_is("postgres://app:p%40ss%231@db.example:5432/my%20shop?options=-c%20a%3Db").await;
    tab.close().await;
}

#[tokio::test]
async fn two_links_are_compared() {
    let (tab, _server) = open("").await;
    paste(&tab, SIGN_IN).await;
    activate(&tab, "Compare").await;
    tab.tab_to("Link B").await;
    tab.page.keyboard().insert_text(&SIGN_IN.replace("%2Fcb", "%2Fcb%2F").replace("pat+", "pat%20")).await.unwrap();
    tab.shows("#comparison", "Different In B, redirect_uri is changed: inside it, the path is changed.").await;
    tab.shows("#comparison", "spelled differently").await;
    tab.equals("[...comparison.querySelectorAll('mark')].map((mark) => mark.textContent).join(' ')", "/ / + %20").await;
    tab.close().await;
}

#[tokio::test]
async fn rows_are_switched_off_moved_and_removed() {
    let (tab, _server) = open("").await;
    tab.fill("/?a=%7e&b=x+y&c").await;
    for (name, expected) in
        [("a", "/?b=x+y&c"), ("b", "/?c"), ("c", "/"), ("b", "/?b=x+y"), ("c", "/?b=x+y&c"), ("a", "/?a=%7e&b=x+y&c")]
    {
        tab.page.locator(format!("[aria-label='Include {name}']")).click(None).await.unwrap();
        tab.input_is(expected).await;
        tab.answered().await;
    }
    tab.click("More for a").await;
    tab.click("Move down").await;
    tab.input_is("/?b=x+y&a=%7e&c").await;
    tab.equals("document.activeElement.ariaLabel", "More for a").await;
    tab.click("Remove").await;
    tab.input_is("/?b=x+y&c").await;
    tab.close().await;
}

#[tokio::test]
async fn actions_say_what_they_changed_and_can_be_undone() {
    let (tab, _server) = open("").await;
    let link = "https://E.example/?z=%7e&utm_source=mail&token=abc";
    tab.fill(link).await;
    for (action, said, result) in [
        ("Remove trackers", "Removed utm_source=mail", "https://E.example/?z=%7e&token=abc"),
        ("Redact secrets", "Masked token", "https://E.example/?z=%7e&token=REDACTED"),
        ("Normalise", "Decoded 1 unnecessary escape", "https://e.example/?z=~&token=REDACTED"),
        ("Sort parameters", "Moved 2", "https://e.example/?token=REDACTED&z=~"),
        ("Defang", "Defanged the scheme", "hxxps://e[.]example/?token=REDACTED&z=~"),
    ] {
        crate::change(&tab, action).await;
        if action == "Redact secrets" {
            tab.click("Apply to the input").await;
        }
        tab.shows(".notice", said).await;
        tab.input_is(result).await;
    }
    tab.answered().await;
    tab.click("Copy link").await;
    tab.clipboard_is("hxxps://e[.]example/?token=REDACTED&z=~").await;
    for _ in 0..5 {
        tab.click("Undo").await;
    }
    tab.input_is(link).await;
    tab.answered().await;
    tab.click("Copy link").await;
    tab.clipboard_is(link).await;
    tab.click("Export link").await;
    tab.click("CSV").await;
    tab.clipboard_is("name,value\r\n\"z\",\"~\"\r\n\"utm_source\",\"mail\"\r\n\"token\",\"abc\"\r\n").await;
    tab.close().await;
}

#[tokio::test]
async fn undo_restores_the_input_exactly_after_any_edits() {
    let (tab, _server) = open("").await;
    let link = "https://u:p%40@E.example:443/a%2f/b?x=%FF+%7e&&y&n=%2Fp%3Fq%3D1%252b#/r?f=5%";
    let mut rng = fastrand::Rng::with_seed(7);
    tab.fill(link).await;
    let mut states = vec![link.to_owned()];
    for _ in 0..25 {
        let fields: usize = tab.get("breakdown.querySelectorAll('.field textarea').length").await;
        tab.run(&format!(
            "document.activeElement.blur(); breakdown.querySelectorAll('.field textarea')[{}].focus()",
            rng.usize(1..fields)
        ))
        .await;
        tab.press("End").await;
        tab.type_text(rng.choice(["a", "&", "#", "%", "é", "+", "@", "="]).unwrap()).await;
        tab.until(&format!("input.value !== {:?}", states.last().unwrap())).await;
        tab.answered().await;
        states.push(tab.get("input.value").await);
    }
    for state in states.iter().rev().skip(1) {
        tab.press("Control+z").await;
        tab.input_is(state).await;
    }
    tab.close().await;
}

#[tokio::test]
async fn composing_with_an_input_method_is_not_interrupted() {
    let (tab, _server) = open("").await;
    let session = tab.context.new_cdp_session(&tab.page).await.unwrap();
    tab.fill("/?q=").await;
    for (field, expected) in [("#field-value-0", "/?q=%E6%97%A5%E6%9C%AC"), ("#input", "/?q=%E6%97%A5%E6%9C%AC日本")]
    {
        tab.page.locator(field).press("Control+End", None).await.unwrap();
        for text in ["に", "にほ", "にほん"] {
            session
                .send(
                    "Input.imeSetComposition",
                    Some(serde_json::json!({ "text": text, "selectionStart": 1, "selectionEnd": 1 })),
                )
                .await
                .unwrap();
            tab.shows("#output", text).await;
            tab.answered().await;
        }
        session.send("Input.insertText", Some(serde_json::json!({ "text": "日本" }))).await.unwrap();
        tab.input_is(expected).await;
    }
    tab.close().await;
}

#[tokio::test]
async fn text_with_a_secret_and_no_link_can_be_redacted() {
    let (tab, _server) = open("").await;
    tab.fill("Host: e.example\nAuthorization: Bearer hunter2hunter2").await;
    tab.click("Redact secrets").await;
    tab.click("Apply to the input").await;
    tab.input_is("Host: e.example\nAuthorization: Bearer REDACTED").await;
    tab.equals("findings.innerText", "").await;

    tab.fill(r#"{"customer":"Pat Doe"}"#).await;
    tab.shows("#breakdown", "No link was found.").await;
    crate::change(&tab, "Redact secrets").await;
    tab.shows("#secrets", "1 other name").await;
    tab.fill("caf%C3%A9 au lait").await;
    tab.equals("breakdown.innerText", "").await;
    tab.close().await;
}

#[tokio::test]
async fn a_charset_that_was_offered_lasts_for_one_input_and_one_that_was_chosen_stays() {
    let (tab, _server) = open("").await;
    tab.paste("'%83%81%81%5B%83%8B'").await;
    tab.click("Read as Shift_JIS").await;
    tab.output_is("メール").await;
    tab.paste("'caf%C3%A9'").await;
    tab.output_is("café").await;
    tab.choose("charset", "Shift_JIS").await;
    tab.paste("'%83%8B'").await;
    tab.output_is("ル").await;
    tab.close().await;
}

#[tokio::test]
async fn the_click_that_leaves_a_field_is_not_lost() {
    let (tab, _server) = open("").await;
    tab.fill("https://e.example/?q=1&x=2").await;
    tab.page.locator("[aria-label='Value of q']").fill("3", None).await.unwrap();
    tab.input_is("https://e.example/?q=3&x=2").await;
    tab.answered().await;
    tab.run("document.activeElement.blur(); for (let turn = 0; turn < 20; turn++) await null; document.querySelector('[aria-label=\"Include x\"]').click()").await;
    tab.input_is("https://e.example/?q=3").await;
    tab.close().await;
}

#[tokio::test]
async fn rows_and_text_agree_after_any_run_of_clicks() {
    let (tab, _server) = open("").await;
    let mut rng = fastrand::Rng::with_seed(11);
    // Each name, and whether it is switched on.
    let mut model: Vec<(&str, bool)> = ["a", "b", "c", "d", "e"].map(|name| (name, true)).into();
    let mut earlier = Vec::new();
    let text_of = |model: &[(&str, bool)]| {
        let pairs: Vec<String> =
            model.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| format!("{name}=%7e")).collect();
        format!("https://e.example/{}{}", if pairs.is_empty() { "" } else { "?" }, pairs.join("&"))
    };
    tab.fill(&text_of(&model)).await;
    for _ in 0..60 {
        let nth = rng.usize(..model.len());
        let (name, is_on) = model[nth];
        match rng.u8(..6) {
            0 if !earlier.is_empty() => {
                model = earlier.pop().unwrap();
                tab.click("Undo").await;
            }
            1 | 2 if is_on && model.get(nth + 1).is_some_and(|(_, is_on)| *is_on) => {
                earlier.push(model.clone());
                model.swap(nth, nth + 1);
                if tab
                    .get::<bool>(&format!(
                        "!document.querySelector('[aria-label=\"More for {name}\"][aria-expanded=true]')"
                    ))
                    .await
                {
                    tab.click(&format!("More for {name}")).await;
                }
                tab.click("Move down").await;
            }
            _ => {
                earlier.push(model.clone());
                model[nth].1 = !is_on;
                tab.page.locator(format!("[aria-label='Include {name}']")).click(None).await.unwrap();
            }
        }
        tab.input_is(&text_of(&model)).await;
        tab.answered().await;
        let rows: Vec<String> = model.iter().map(|(name, is_on)| format!("Include {name} {is_on}")).collect();
        let shown =
            "[...breakdown.querySelectorAll('.switch input')].map((box) => `${box.ariaLabel} ${box.checked}`).join()";
        tab.equals(shown, &rows.join(",")).await;
    }
    tab.close().await;
}

#[tokio::test]
async fn json_under_base64_is_edited_as_text_and_a_link_in_it_by_its_fields() {
    let unpacked = "atob(decodeURIComponent(input.value.split('state=')[1]).replaceAll('-', '+').replaceAll('_', '/'))";
    let (tab, _server) = open("").await;
    let json = r#"{"id":9007199254740993,"to":"/a?tab=1"}"#;
    tab.fill(&format!("https://e.example/?state={}", tab.get::<String>(&format!("btoa({json:?})")).await)).await;
    tab.page.locator("[aria-label='Value of tab']").fill("R&D", None).await.unwrap();
    tab.equals(unpacked, r#"{"id":9007199254740993,"to":"/a?tab=R%26D"}"#).await;
    tab.answered().await;
    let layer = tab.page.locator("[aria-label='Text of the JSON layer']");
    layer.press("Control+End", None).await.unwrap();
    tab.press("ArrowLeft").await;
    tab.type_text(r#", "n": "#).await;
    tab.shows("#breakdown", "Not applied yet, because this is not valid JSON: expected value at line 4").await;
    tab.equals(unpacked, r#"{"id":9007199254740993,"to":"/a?tab=R%26D"}"#).await;
    tab.type_text("[1, 2]").await;
    tab.equals(unpacked, r#"{"id":9007199254740993,"to":"/a?tab=R%26D","n":[1,2]}"#).await;
    tab.until("!breakdown.innerText.includes('Not written')").await;

    tab.fill("eyJhbGciOiJIUzI1NiJ9.eyJhIjoxfQ.c2ln").await;
    tab.page.locator("[aria-label='Text of the JWT layer']").fill(r#"{ "a": 2 }"#, None).await.unwrap();
    tab.input_is("eyJhbGciOiJIUzI1NiJ9.eyJhIjoyfQ.c2ln").await;
    tab.shows("#breakdown", "the signature no longer matches.").await;
    tab.close().await;
}
