use triplet_core::finding::{Finding, Kind, Severity};
use triplet_core::report::Context;

use crate::{inspect, json_lines};

const QUIET: &[&str] = &[
    "https://e.example/?a=1&region=eu&copy=2&amplitude=3",
    "https://e.example/?view=3D&id=42",
    "https://e.example/?view=3D",
    "https://e.example/?type=3D&format=3DS",
    "https://e.example/?from=2027-01-02+09:00&size=+12",
    "https://e.example/R&D/a=1&b=2",
    "https://e.example/?q=3D+printer&page=20",
    "https://e.example/?off=100%25&like=%25berlin%25",
    "https://e.example/?next=%2Fa%2520b",
    "https://e.example/?q=what+is+%2520",
    "https://e.example/?filter[at]=1&re=(.)",
    "https://e.example/?re=a\\/b\\?",
    "https://e.example/?q=mail+pat@example.com",
    "https://e.example/?n=„groß“&size=3×4",
    "https://e.example/?e=%F0%9F%91%A9%E2%80%8D%F0%9F%92%BB%E2%9D%A4%EF%B8%8F",
    "http://localhost:3000/@vite/client?to=a@b.example",
    "http://app:8080/users/pat@example.com",
    "https://u:p@e.example/a@b.example",
    "https://first.last@e.example/",
    "https://пример.рф/",
    "https://日本語ドメインabc.jp/",
];

/// The code of each, and the link after its repair.
fn findings_where(text: &str, is_wanted: impl Fn(&Finding) -> bool) -> Vec<(&'static str, String)> {
    let context = Context { now: Some(1_790_000_000), ..Context::default() };
    let findings = triplet_core::inspect::inspect(text, &context).findings.into_iter().filter(is_wanted);
    findings
        .map(|finding| (finding.code.as_str(), finding.repair.map(|repair| repair.link).unwrap_or_default()))
        .collect()
}

fn warnings(text: &str) -> Vec<(&'static str, String)> {
    findings_where(text, |finding| finding.severity != Severity::Note)
}

/// The browser tests show these cases too.
#[test]
fn each_fault_is_named_once_and_its_repair_removes_it() {
    let mut wrong = Vec::new();
    for case in json_lines(include_str!("../data/findings.jsonl")) {
        let [code, text, repaired] = ["code", "input", "repaired"].map(|key| case[key].as_str().unwrap_or_default());
        let found =
            |text| findings_where(text, |finding| finding.severity != Severity::Note || finding.code.as_str() == code);
        if found(text) != [(code, repaired.to_owned())] || !found(repaired).is_empty() {
            wrong.push(format!("{text}: {:?}, then {:?}", found(text), found(repaired)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn near_misses_raise_nothing() {
    let noisy: Vec<_> =
        QUIET.iter().map(|text| (text, warnings(text))).filter(|(_, warnings)| !warnings.is_empty()).collect();
    assert!(noisy.is_empty(), "{noisy:#?}");
}

#[test]
fn many_of_a_kind_are_one_finding_and_the_worst_comes_first() {
    let findings = inspect("example.com/?a=1;b=2&c=5%&d=6%&e=7%").findings;
    let summary: Vec<_> = findings.iter().map(|finding| (finding.code.as_str(), finding.count)).collect();
    assert_eq!(summary, [("stray-percent", 3), ("semicolon", 1), ("assumed-scheme", 1)]);
}

#[test]
fn a_repair_leaves_the_other_findings_of_its_kind() {
    let repaired: Vec<_> = warnings("/?a=x%2520y&b=x%2520y").into_iter().map(|(_, link)| link).collect();
    assert_eq!(repaired, ["/?a=x%20y&b=x%2520y", "/?a=x%2520y&b=x%20y"]);
}

#[test]
fn a_character_at_fault_in_a_nested_link_is_counted_once() {
    let findings = inspect("https://e.example/?u=https://a.example/100%").findings;
    assert_eq!(findings.iter().map(|finding| finding.count).collect::<Vec<_>>(), [1]);
}

#[test]
fn findings_in_a_cleaned_link_point_into_the_text_as_pasted() {
    let text = "<hxxps://e[.]example/?a=5%>";
    let inspection = inspect(text);
    assert_eq!((inspection.href, inspection.cleaned.unwrap()), (None, "https://e.example/?a=5%".to_owned()));
    assert_eq!(inspection.findings[0].range.of(text), "%");
}

#[test]
fn a_link_that_is_wrapped_in_a_reply_is_joined() {
    assert_eq!(inspect("> https://e.example/pa\n> th?a=1").cleaned.unwrap(), "https://e.example/path?a=1");
}

#[test]
fn a_browser_that_disagrees_is_quoted() {
    let text = "https://e.example/a|b";
    let mut inspection = inspect(text);
    inspection.compare_with_browser(text, &Default::default(), |_, _| Some("https://e.example/a%7Cb".to_owned()));
    let expected =
        "This browser's own URL parser gives `https://e.example/a%7Cb`; the standard's gives `https://e.example/a|b`.";
    assert_eq!(inspection.findings[0].message, expected);
}

#[test]
fn a_link_among_words_is_found_with_no_warning() {
    for (text, link) in [
        ("See https://e.example/a, then go.", "https://e.example/a"),
        ("<https://e.example/a|click here>", "https://e.example/a"),
        ("[docs](https://e.example/a_(b))", "https://e.example/a_(b)"),
        ("DATABASE_URL=postgres://db/shop?a=1&b=2", "postgres://db/shop?a=1&b=2"),
        ("1.2.3.4 - - [1/Jan +0000] \"GET /a?b=1 HTTP/1.1\" 200 \"https://r.example/\"", "/a?b=1"),
    ] {
        assert_eq!((&*crate::first_link(text), warnings(link)), (link, Vec::new()));
    }
}

/// The table is this test's snapshot, so a code that is renamed or lost shows in it.
#[test]
fn the_docs_list_every_code() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/findings.md");
    let docs = std::fs::read_to_string(path).unwrap();
    let row = |kind: &Kind| {
        format!("| `{}` | {} | {} |\n", kind.code.as_str(), kind.code.severity().as_str(), kind.code.title())
    };
    let mut rows: Vec<String> = Kind::all().map(row).collect();
    rows.sort();
    assert!(rows.is_sorted_by(|a, b| a.split('`').nth(1) != b.split('`').nth(1)), "two kinds share a code");
    let expected = docs[..docs.find("| `").unwrap()].to_owned() + &rows.concat();
    if docs != expected {
        std::fs::write(path, expected).unwrap();
        panic!("docs/findings.md was out of date, and has been rewritten: look it over and commit it");
    }
}

#[test]
fn the_right_charset_is_offered_for_a_short_word_and_first_where_the_host_or_kana_tell() {
    for (host, typed, word, within) in [
        ("e.com", "%83%81%81%5B%83%8B", "メール", 1),
        ("e.jp", "%93%8C%8B%9E", "東京", 1),
        ("e.com", "%93%8C%8B%9E", "東京", 5),
        ("e.com", "%C5%EC%B5%FE", "東京", 5),
        ("e.cn", "%B1%B1%BE%A9", "北京", 1),
        ("e.com", "%B1%B1%BE%A9", "北京", 5),
        ("e.com", "%BC%AD%BF%EF", "서울", 5),
        ("e.com", "%A5x%A5_", "台北", 5),
        ("e.com", "%CF%F0%E8%E2%E5%F2", "Привет", 1),
        ("e.com", "caf%E9", "café", 1),
        ("e.com", "M%FCnchen", "München", 1),
    ] {
        let link = inspect(&format!("https://{host}/?q={typed}")).link.unwrap();
        let readings = &link.parameters[0].value.as_ref().unwrap().detail.as_ref().unwrap().readings;
        assert!(readings.iter().take(within).any(|reading| reading.text == word), "{word} on {host}: {readings:?}");
    }
}
