use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use triplet_core::codec::{Mode, encode};
use triplet_core::edit::{Action, Change, Edit, Refusal, apply};
use triplet_core::link::{PairList, Piece};
use triplet_core::report::{Context, Inspection};

use crate::everyday::layers;
use crate::{codes, inspect, pairs};

fn holding(name: &str, value: &str) -> Inspection {
    inspect(&format!("https://e.example/?{name}={}&z=1", encode(value, Mode::Value)))
}

fn opened(name: &str, value: &str) -> Vec<(&'static str, String)> {
    layers(&holding(name, value).link.unwrap()).iter().map(|layer| (layer.kind.name, layer.text.clone())).collect()
}

#[test]
fn json_keeps_its_numbers_order_and_repeats() {
    let json = r#"{"z":9007199254740993,"a":[1.0,{}],"z":"x,\"}"}"#;
    assert_eq!(
        opened("s", json),
        [(
            "json",
            "{\n  \"z\": 9007199254740993,\n  \"a\": [\n    1.0,\n    {}\n  ],\n  \"z\": \"x,\\\"}\"\n}".to_owned()
        )]
    );
}

#[test]
fn layers_open_inside_layers() {
    let state = BASE64_URL_SAFE_NO_PAD.encode(r#"{"back":"/cart?at=1700000000123"}"#);
    assert_eq!(opened("state", &state).iter().map(|layer| layer.0).collect::<Vec<_>>(), ["json", "link", "time"]);
    assert_eq!(opened("note", "aGVsbG8gd29ybGQsIGFnYWlu"), [("base64", "hello world, again".to_owned())]);
    assert_eq!(opened("expires", "1700000000"), [("time", "2023-11-14 22:13:20 UTC".to_owned())]);
    assert_eq!(opened("state", "a=1&b=2")[0].0, "query");
}

#[test]
fn ids_hashes_and_signatures_grow_no_children() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let bytes: Vec<u8> = (0..rng.usize(8..33)).map(|_| rng.u8(..)).collect();
        for value in
            [BASE64_STANDARD.encode(&bytes), BASE64_URL_SAFE_NO_PAD.encode(&bytes), triplet_core::text::hex(&bytes)]
        {
            assert_eq!(opened("x", &value), [], "{value}");
        }
    }
    for (name, value) in [
        ("order_id", "1700000000123"),
        ("n", "1700000000"),
        ("x", &BASE64_STANDARD.encode("0f8fad5b-d9cb-469f-a165-70867728950e")),
    ] {
        assert_eq!(opened(name, value), []);
    }
}

#[test]
fn a_chain_of_wrappers_is_unwrapped_to_its_end() {
    let proofpoint = "https://urldefense.com/v3/__https://e.example/caf*?a=b*c__;w6kr!!x$";
    let safe =
        format!("https://nam02.safelinks.protection.outlook.com/?url={}&data=05", encode(proofpoint, Mode::Value));
    let chain: Vec<_> = inspect(&safe).redirects.into_iter().map(|hop| (hop.by, hop.target.unwrap())).collect();
    assert_eq!(
        chain,
        [
            ("Outlook SafeLinks".into(), proofpoint.into()),
            ("Proofpoint v3".into(), "https://e.example/café?a=b+c".into())
        ]
    );
    for wrapper in [
        "https://urldefense.proofpoint.com/v1/url?u=https://e.example/&k=1",
        "https://l.facebook.com/l.php?u=https%3A%2F%2Fe.example%2F",
        "https://smex-ctp.trendmicro.com:443/wis/clicktime/v1/query?url=https%3a%2f%2fe.example%2f&umid=1",
        "https://www.google.co.uk/url?url=https://e.example/",
        "https://www.bing.com/ck/a?u=a1aHR0cHM6Ly9lLmV4YW1wbGUv",
        "https://news.example/redirect?to=https://e.example/",
    ] {
        assert_eq!(inspect(wrapper).redirects[0].target.as_deref(), Some("https://e.example/"), "{wrapper}");
    }
    assert_eq!(inspect("https://urldefense.com/v3/__https://e.example/**=__;Kw!!x$").redirects, []);
    for imitation in [
        "https://safelinks.protection.outlook.com.evil.example/?url=https://e.example/",
        "https://google.evil.example/url?q=https://e.example/",
    ] {
        assert_eq!(inspect(imitation).redirects, []);
    }
}

#[test]
fn signed_links_say_when_they_expire() {
    let context = Context { now: Some(1_800_000_000), ..Context::default() };
    for query in [
        "X-Amz-Date=20240101T000000Z&X-Amz-Expires=3600&X-Amz-Signature=ab",
        "se=2024-01-01T01%3A00%3A00Z&sig=ab",
        "Expires=1704070800&Signature=ab",
    ] {
        let link = triplet_core::inspect::inspect(&format!("https://e.example/?{query}"), &context).link.unwrap();
        assert!(link.signed && link.parameters[0].meaning.is_some());
        assert_eq!(link.facts[0].value, "2024-01-01 01:00:00 UTC (expired)");
    }
}

#[test]
fn past_a_limit_there_is_a_finding_and_the_rest_is_kept() {
    let nest =
        |depth| (0..depth).fold("/end?a=1".to_owned(), |inner, _| format!("/?n={}", encode(&inner, Mode::Value)));
    assert!(!codes(&holding("n", &nest(15)).findings).contains(&"too-deep"));
    let bomb = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec(&vec![b'<'; 17 << 20], 6));
    let deep_json = "[".repeat(100_000) + &"]".repeat(100_000);
    for (name, value, code, opened) in
        [("n", nest(16), "too-deep", 16), ("SAMLRequest", bomb, "inflates-too-far", 0), ("j", deep_json, "too-deep", 0)]
    {
        let inspection = holding(name, &value);
        let link = inspection.link.unwrap();
        assert_eq!((codes(&inspection.findings), layers(&link).len()), (vec![code], opened));
        assert_eq!(pairs(&link.parameters), [(name, &*value), ("z", "1")]);
    }
    let marked = format!("https://e.example/?a={}\\u0026token=x", "[".repeat(250_000));
    assert_eq!(codes(&inspect(&marked).findings), ["too-many-marks", "credential"]);
    assert_eq!(crate::edits::after(Action::Redact, &marked), "REDACTED");
    let many = inspect(&format!("https://e.example/?{}", "a[]=1&".repeat(100_001)));
    assert_eq!((codes(&many.findings), many.link.unwrap().parameter_count), (vec!["too-many-rows"], 100_001));
    assert_eq!(codes(&inspect(&format!("https://e.example/{}", "a".repeat(8 << 20))).findings), ["link-too-long"]);
}

#[test]
fn a_saml_message_is_kept_exact_with_its_main_facts_beside_it() {
    let xml = r#"<p:Request Destination="https://idp.example/"><s:Issuer a="1">sp</s:Issuer><p:Policy/></p:Request>"#;
    let link = holding("SAMLRequest", &BASE64_STANDARD.encode(xml)).link.unwrap();
    let layer = layers(&link)[0];
    assert_eq!(
        (&*layer.text, layer.facts.iter().map(|fact| &*fact.value).collect::<Vec<_>>()),
        (xml, vec!["sp", "https://idp.example/"])
    );
    let indented = "<p:Request Destination=\"https://idp.example/\">\n  <s:Issuer a=\"1\">sp</s:Issuer>\n  <p:Policy/>\n</p:Request>";
    assert_eq!(layer.laid_out(usize::MAX), indented);
}

#[test]
fn inflating_in_vain_counts_against_the_limit() {
    let no_xml = BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(&vec![b'a'; 9 << 20], 6));
    let findings = inspect(&format!("https://e.example/?{}", format!("SAMLRequest={no_xml}&").repeat(2))).findings;
    assert_eq!(codes(&findings), ["inflates-too-far", "repeated-name"]);
}

#[test]
fn compressed_state_is_opened_and_redacted() {
    let query = [("compressed", "requests | take 10".to_owned())];
    // Written by Python's gzip, without and with a file's name, and by its zlib.
    for packed in [
        "H4sIAAAAAAACAytKLSxNLS4pVqhRKEnMTlUwNAAAz/sVZhIAAAA=",
        "H4sICAAAAAAC_3Eua3FsACtKLSxNLS4pVqhRKEnMTlUwNAAAz_sVZhIAAAA=",
        "eJwrSi0sTS0uKVaoUShJzE5VMDQAAEMfBl8=",
    ] {
        assert_eq!(opened("q", packed), query);
        assert_eq!(opened("q", &packed[..20]), [], "cut short");
        let mut damaged = packed.to_owned();
        let at = packed.len() - 16;
        damaged.replace_range(at..=at, if &packed[at..=at] == "A" { "B" } else { "A" });
        assert_eq!(opened("q", &damaged), [], "{damaged}");
        assert_eq!(opened("s", &format!(r#"{{"q":"{packed}"}}"#))[1..], query);
    }
    let pack = |bytes: &[u8]| BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 9));
    let editor = |state: &str| format!("https://e.example/edit#pako:{}", pack(state.as_bytes()));
    assert_eq!(layers(&inspect(&editor(r#"{"a":1}"#)).link.unwrap())[0].text, "{\n  \"a\": 1\n}");
    assert_eq!(codes(&holding("q", &pack(&vec![b'a'; 17 << 20])).findings), ["inflates-too-far"]);

    let redacted = |link: &str| crate::edits::after(Action::Redact, link);
    assert_eq!(
        redacted(&editor(r#"{"password":"hunter2"}"#)),
        "https://e.example/edit#pako:eJyrVipILC4uzy9KUbJSCnJ1cXQOcXVRqgUAX7cHag"
    );
    assert_eq!(redacted(&editor(r#"{"a":1}"#)), editor(r#"{"a":1}"#));
}

fn rewritten(link: &str, within: Vec<Piece>, text: &str) -> Result<String, Refusal> {
    apply(link, &Edit { within, change: Change::Rewrite(text.to_owned()) }, &Context::default())
}

#[test]
fn a_file_name_is_packed_in_its_charset_or_else_in_utf_8() {
    let link = |value: &str| {
        format!("https://e.example/?d={}", encode(&format!("inline; filename*={value}; size=1"), Mode::Value))
    };
    for (old, name, new) in [
        ("UTF-8''%E6%97%A5.txt", "it's (50%) *é;.txt", "UTF-8''it%27s%20%2850%25%29%20%2A%C3%A9%3B.txt"),
        ("iso-8859-1'de'%FC.txt", "é b.txt", "iso-8859-1'de'%E9%20b.txt"),
        ("iso-8859-1'de'%FC.txt", "€.txt", "UTF-8'de'%E2%82%AC.txt"),
        ("iso-8859-1''%FC.txt", "日.txt", "UTF-8''%E6%97%A5.txt"),
    ] {
        let within = vec![Piece::Value(PairList::Query, 0), Piece::Unpacked];
        assert_eq!(rewritten(&link(old), within, name), Ok(link(new)));
    }
}

#[test]
fn what_a_link_holds_is_edited_by_the_way_that_its_layer_gives() {
    for (link, text, changed) in [
        ("data:,a%2cb", "a,b #", "data:,a%2cb%20%23"),
        ("data:;base64,YQ==", "???", "data:;base64,Pz8/"),
        ("vmess://eyJhIjoxfQ==", "{\n  \"a\": 22\n}", "vmess://eyJhIjoyMn0="),
        ("ss://cmM0Ong@v.example:1", r#"{"method":"rc4","password":"y"}"#, "ss://cmM0Onk@v.example:1"),
        ("intent:#Intent;S.a=1;end", r#"{"S.a":"2 3"}"#, "intent:#Intent;S.a=2%203;end"),
        ("intent:#Intent;S.a=1;end", "{}", "intent:#Intent;end"),
    ] {
        let read = inspect(link).link.unwrap();
        let way = read.layer.as_ref().unwrap().way.clone().unwrap();
        assert_eq!(read.layer_at(&way), read.layer.as_deref());
        assert_eq!(rewritten(link, way.clone(), text).as_deref(), Ok(changed));
        assert!(link.starts_with("data:") || matches!(rewritten(link, way, "{"), Err(Refusal::NoJson(_))));
    }
}
