use triplet_core::finding::{Code, Severity};

use crate::inspect;

/// The input, its one warning or error, and the link after its repair ("" where it has none).
const CASES: &[(&str, &str, &str)] = &[
    ("https://e.example/?q=%E6%97%A5%E6%9", "cut-character", "https://e.example/?q=%E6%97%A5"),
    ("https://e.example/?q=%2024%", "accidental-escape", "https://e.example/?q=%252024%25"),
    ("https://e.example/?n=50%discount", "stray-percent", "https://e.example/?n=50%25discount"),
    ("https://e.example/?n=100%cashback", "accidental-escape", "https://e.example/?n=100%25cashback"),
    ("https://e.example/?n=caf%E9", "bad-bytes", ""),
    ("https://e.example/%uD83D%uDE00", "percent-u", "https://e.example/%F0%9F%98%80"),
    ("https://e.example/a%2520b", "encoded-twice", "https://e.example/a%20b"),
    (
        "https://e.example/?u=https%253A%252F%252Fa.example",
        "encoded-twice",
        "https://e.example/?u=https%3A%2F%2Fa.example",
    ),
    ("https://e.example/?n=a%26b%252520c", "encoded-twice", "https://e.example/?n=a%26b%20c"),
    ("https://e.example/?n=itâ€™s", "mojibake", "https://e.example/?n=it’s"),
    ("https://e.example/?n=Re%CC%81sume", "decomposed", "https://e.example/?n=R%C3%A9sume"),
    ("https://e.example/?next=/a?x=1&y=2", "split-nested-link", "https://e.example/?next=/a?x=1%26y=2"),
    (
        "https://e.example/?next=%2Fa%3Femail%3Dp%2Bn%40e.example",
        "plus-in-email",
        "https://e.example/?next=%2Fa%3Femail%3Dp%252Bn%40e.example",
    ),
    ("https://e.example/?a=1&amp%3Bb=2&AMP;amp;c=3&#38;d", "html-entity", "https://e.example/?a=1&b=2&c=3&d"),
    ("https://e.example/?a=1%C2%AEion=eu", "entity-damage", "https://e.example/?a=1&region=eu"),
    ("https:\\/\\/e.example\\/a?b=1\\\\u0026c=2", "json-escapes", "https://e.example/a?b=1&c=2"),
    ("https://e.example/?a=1^&b=2", "shell-escapes", "https://e.example/?a=1&b=2"),
    ("https://e.example/a-\r\n  b?c=1", "wrapped-lines", "https://e.example/a-b?c=1"),
    ("https://e.example/?a=3D1&b=3Dcaf=C3=A9", "quoted-printable", "https://e.example/?a=1&b=caf%C3%A9"),
    ("<https://e.example/a>.", "surrounding-text", "https://e.example/a"),
    ("“www.example.com/a”", "surrounding-text", "www.example.com/a"),
    ("https://e.example/a\"),", "trailing-punctuation", "https://e.example/a"),
    ("example[dot]com/a", "defanged", "example.com/a"),
    ("hXXp://e(.)example", "defanged", "http://e.example"),
    ("\u{feff}https://e.example/", "invisible-character", "https://e.example/"),
    ("https://e.example/a\u{b}\u{b}b\u{a0}\u{a0}", "invisible-character", "https://e.example/ab"),
    ("https://e.example/a%E2%80%AEgpj.exe", "invisible-character", "https://e.example/agpj.exe"),
    (
        "postgres://app:p@ss#w/rd@db.example.com/x",
        "password-characters",
        "postgres://app:p%40ss%23w%2Frd@db.example.com/x",
    ),
    ("mysql://root:12/ab@db/x?user=a@b", "password-characters", "mysql://root:12%2Fab@db/x?user=a@b"),
    ("redis://:?x50%@cache:6379", "password-characters", "redis://:%3Fx50%25@cache:6379"),
    ("https://u:a/b@git.example.com/r.git", "password-characters", "https://u:a%2Fb@git.example.com/r.git"),
    ("https://pаypal.com/", "mixed-script", ""),
    ("https://xn--80ak6aa92e.com/", "look-alike", ""),
    ("https://bank.example@other.example/", "misleading-user", ""),
    ("https://good.example\\@evil.example/", "backslash", "https://good.example/@evil.example/"),
    ("http://0x7f.1/", "disguised-ip", "http://127.0.0.1/"),
    ("http://2130706433/", "disguised-ip", "http://127.0.0.1/"),
    ("https://e.example/a/%2e%2e%2fetc", "path-traversal", ""),
    ("https://e.example/?to=x%0D%0ASet-Cookie:%20a", "encoded-line-break", ""),
    (
        "https://e.example/?t=2027-01-02T09:00:00+01:00&tel=+447700900123",
        "plus-in-number",
        "https://e.example/?t=2027-01-02T09:00:00%2B01:00&tel=%2B447700900123",
    ),
    ("http://https://e.example/", "doubled-scheme", "https://e.example/"),
    ("https://e.example/a?x=1?y=2", "misplaced-separator", "https://e.example/a?x=1&y=2"),
    ("https://e.example/a&x=1&y=2", "misplaced-separator", "https://e.example/a?x=1&y=2"),
    ("https://e.example/long/pa…", "truncated", ""),
    (
        "/?client_id=a&redirect_uri=/cb?x=1&y=2&scope=s",
        "split-nested-link",
        "/?client_id=a&redirect_uri=/cb?x=1%26y=2&scope=s",
    ),
    ("JavaScript:alert(1)", "script-link", ""),
    ("\\\\nas\\team docs\\50%.txt", "windows-path", "file://nas/team%20docs/50%25.txt"),
    ("https://www.google.com/url?q=https://p%D0%B0ypal.com/", "mixed-script", ""),
];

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

fn warnings(text: &str) -> Vec<(&'static str, String)> {
    let findings = inspect(text).findings.into_iter().filter(|finding| finding.severity != Severity::Note);
    findings
        .map(|finding| (finding.code.as_str(), finding.repair.map(|repair| repair.link).unwrap_or_default()))
        .collect()
}

#[test]
fn each_fault_is_named_once_and_its_repair_removes_it() {
    let mut wrong = Vec::new();
    for &(text, code, repaired) in CASES {
        if warnings(text) != [(code, repaired.to_owned())] || !warnings(repaired).is_empty() {
            wrong.push(format!("{text}: {:?}, then {:?}", warnings(text), warnings(repaired)));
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
fn findings_in_a_cleaned_link_point_into_the_text_as_pasted() {
    let text = "<hxxps://e[.]example/?a=5%>";
    let inspection = inspect(text);
    assert_eq!((inspection.href, inspection.cleaned.unwrap()), (None, "https://e.example/?a=5%".to_owned()));
    assert_eq!(inspection.findings[0].range.of(text), "%");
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
fn a_link_among_words_is_found_with_only_a_note() {
    for (text, link) in [
        ("See https://e.example/a, then go.", "https://e.example/a"),
        ("[docs](https://e.example/a_(b))", "https://e.example/a_(b)"),
        ("DATABASE_URL=postgres://db/shop?a=1&b=2", "postgres://db/shop?a=1&b=2"),
        ("1.2.3.4 - - [1/Jan +0000] \"GET /a?b=1 HTTP/1.1\" 200 \"https://r.example/\"", "/a?b=1"),
    ] {
        assert_eq!((inspect(text).cleaned.as_deref(), warnings(text)), (Some(link), Vec::new()));
    }
}

#[test]
fn the_docs_list_every_code() {
    let row = |code: &Code| format!("| `{}` | {} | {} |\n", code.as_str(), code.severity().as_str(), code.title());
    let missing: String =
        Code::ALL.iter().map(row).filter(|row| !include_str!("../../../../docs/findings.md").contains(row)).collect();
    assert!(missing.is_empty(), "docs/findings.md lacks:\n{missing}");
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
