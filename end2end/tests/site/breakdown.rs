use triplet_end2end::Window;

use crate::open;

#[tokio::test]
async fn every_part_shows_as_typed_and_decoded_and_can_be_copied() {
    let (tab, _server) = open("").await;
    tab.fill("HTTPS://pat:hunter%402@例例.中国:443/a/../b%2Fc?debug&t=1&t=2;x#top").await;
    tab.click("All parts").await;
    for expected in [
        "https://pat:••••••@xn--fsqa.xn--fiqs8s/b%2Fc?debug&t=1&t=2;x#top",
        "scheme or host lower-cased, host written in Punycode, default port dropped, dot segments resolved",
        "never sent to the server",
        "Path /a/../b%2Fc Copy /a/../b/c Copy",
        "Segment 3 b/c",
        "3 parameters",
        "no value",
        "; does not separate repeated ×2",
    ] {
        tab.shows("#breakdown", expected).await;
    }
    assert!(!tab.get::<String>("breakdown.textContent").await.contains("hunter"));
    tab.click("Copy: Password, decoded").await;
    tab.clipboard_is("hunter@2").await;
    tab.click("Show the password").await;
    tab.shows("#breakdown", "hunter%402 Copy hunter@2").await;
    tab.close().await;
}

#[tokio::test]
async fn each_form_of_link_and_each_kind_of_layer_is_shown() {
    let (tab, _server) = open("").await;
    for (text, expected) in [
        ("localhost:3000/x", "https (assumed)"),
        ("a=1&b=x+y", "b x y"),
        ("https://example.com:99999/kept?a=1", "/kept"),
        ("hxxps://login[.]example[.]com/a", "Found https://login.example.com/a"),
        ("https://e.example/#/orders?status=open", "Route /orders ⋯ status open"),
        ("https://e.example/?n=%2Fa%3Fb%3Dc", "link percent-decoded Path /a Copy this link Open as input b c"),
        ("https://e.example/?s=a%3D1%26b%3D2", "query percent-decoded"),
        ("https://e.example/?j=%7B%22n%22:9007199254740993%7D", "{ \"n\": 9007199254740993 }"),
        ("https://e.example/?b=aGVsbG8gd29ybGQsIGFnYWlu", "Base64 Base64-decoded hello world, again"),
        ("https://e.example/?expires=1700000000", "2023-11-14 22:13:20 UTC (expired)"),
        (
            "https://e.example/#id_token=eyJhbGciOiJIUzI1NiJ9.eyJleHAiOjE3MDAwMDAwMDB9.c2ln",
            "Signature: HS256, not checked Expires: 2023-11-14",
        ),
        ("https://e.example/?SAMLRequest=sylOzM0psHIsLcnIC0otLE0tLtG3AwA%3D", "then inflated <samlp:AuthnRequest/>"),
        ("https://e.example/?h=%C3I%9C%00%01", "c3499c0001"),
        ("https://e.example/?wd=%CC%EC%C6%F8&ie=gbk", "天气 GBK"),
        ("https://e.example/?q=%93%FA%96%7B%8C%EA%82%CC%83y%81%5B%83W", "In Shift_JIS 日本語のページ"),
        (
            "https://urldefense.com/v3/__https://e.example/?a=b*c__;Kw!!x$",
            "Leads to https://e.example/?a=b+c through Proofpoint v3",
        ),
        ("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiI3In0.c2ln", "JWT Base64url-decoded claims { \"sub\": \"7\" }"),
        ("https://e.example/?q=eJwrSi0sTS0uKVaoUShJzE5VMDQAAEMfBl8=", "inflated (zlib) requests | take 10"),
        ("https://evil.example/out?url=https://e.example/", "May lead to https://e.example/ through evil.example"),
        ("https://bit.ly/abc", "Only that service knows"),
        ("data:text/plain;base64,aGk=", "the body hi"),
        ("mongodb://a.example:1,b.example:2/db", "Host a.example:1 Host b.example:2"),
    ] {
        tab.fill(text).await;
        tab.shows("main", expected).await;
    }
    tab.fill("../up?x=1").await;
    tab.page.locator("#base").fill("https://example.com/a/b/c", None).await.unwrap();
    tab.shows("#breakdown", "https://example.com/a/up?x=1").await;
    tab.fill("https://e.example/?a.b=1&a.b=2").await;
    tab.click("What will the server see? It depends on its language").await;
    tab.shows("#breakdown", "Ruby URI.decode_www_form a.b = 1 a.b = 2 PHP parse_str, $_GET a_b = 2").await;
    assert_eq!(tab.get::<usize>("document.querySelector('.readings tbody').rows.length").await, 2);
    tab.close().await;
}

#[tokio::test]
async fn every_kind_of_finding_is_shown() {
    let (tab, _server) = open("").await;
    let data = |name: &str| {
        let lines =
            std::fs::read_to_string(triplet_end2end::checkout().join("crates/core/tests/data").join(name)).unwrap();
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<serde_json::Value>>()
    };
    let real = data("real-world.jsonl").into_iter().filter(|case| case["op"] == "inspect");
    let cases = real.chain(data("findings.jsonl")).map(|case| {
        let codes = case["findings"].as_array().into_iter().flatten().chain(case.get("code"));
        let codes: Vec<&str> = codes.map(|code| code.as_str().unwrap()).collect();
        (case["input"].as_str().unwrap().to_owned(), codes.join(" "))
    });
    let deep =
        (0..17).fold("/?a=1".to_owned(), |inner, _| format!("/?n={}", inner.replace('%', "%25").replace('=', "%3D")));
    let more = [
        ("https://a b:99999/", "invalid-host invalid-port"),
        ("/a", "needs-base"),
        ("a%2520b %E9 c", "still-encoded bad-bytes"),
        ("file:///w|/m", "browser-differs"),
        ("https%3A%2F%2Fe.example", "encoded-link"),
        ("aGVsbG8gd29ybGQ=", "looks-base64"),
        (&deep, "too-deep"),
        ("https://e.example/?q=a%%20b%%C3%%A9", "doubled-percent"),
        ("name,link\na,https://e.example/?q=a%2Cb%0Ac", "added-column added-line-break"),
        ("curl 'https://e.example/?a[0]=1'", "curl-glob"),
        ("curl 'https://e.example/?q=a b'", "curl-space"),
        ("curl https://e.example/?a=1&b=2", "unquoted-ampersand"),
        ("<a href='https://evil.example/'>bank.example</a>", "misleading-label"),
    ];
    let mut unseen = std::fs::read_to_string(triplet_end2end::checkout().join("docs/findings.md")).unwrap();
    let mut see = async |codes: &str| {
        for code in codes.split_whitespace() {
            let open_folds = "document.querySelectorAll(':is(#findings, #input-findings) .fold[aria-expanded=false]').forEach((fold) => fold.click())";
            tab.until(&format!("({open_folds}, document.querySelector('.finding[data-code={code}]'))")).await;
            unseen = unseen.replace(&format!("| `{code}`"), "");
        }
    };
    for (text, codes) in cases.chain(more.map(|(text, codes)| (text.to_owned(), codes.to_owned()))) {
        tab.fill(&text).await;
        see(&codes).await;
    }
    tab.fill("/a").await;
    tab.page.locator("#base").fill("no link", None).await.unwrap();
    see("invalid-base").await;
    for (link, code) in [
        ("'a=1&'.repeat(100_001)", "too-many-rows"),
        ("'a=' + '['.repeat(250_001)", "too-many-marks"),
        ("'u=https://a.b/' + 'a'.repeat(6e6)", "inflates-too-far"),
        ("'a='.repeat(5e6)", "link-too-long"),
    ] {
        tab.drop_file(&format!("'https://e.example/?' + {link}")).await;
        see(code).await;
    }
    tab.click("Clear").await;
    tab.choose("charset", "EUC-KR").await;
    tab.fill("caf%C3%A9").await;
    see("looks-utf8").await;
    tab.click("Encode").await;
    tab.choose("charset", "KOI8-R").await;
    tab.run(r"input.value = 'https://e.example/%20\uD83C' + 'é'.repeat(300) + '\n'; input.dispatchEvent(new Event('input'))").await;
    see("already-encoded half-character link-as-value long-result trailing-line-break unencodable").await;
    assert_eq!(unseen.lines().filter(|line| line.starts_with("| `")).collect::<Vec<_>>(), [""; 0]);
    tab.close().await;
}

#[tokio::test]
async fn a_half_typed_link_shows_no_error_until_the_typing_stops() {
    let (tab, _server) = open("").await;
    // The keystrokes come from within the page, so that a busy machine cannot make a pause between them.
    let flashed: bool = tab
        .get(
            "(async () => {
        let flashed = false;
        for (const key of 'https://example.com:8080/a%20b?q=%C3%A9') {
            document.execCommand('insertText', false, key);
            await new Promise((resolve) => setTimeout(resolve, 30));
            flashed ||= !!document.querySelector('.finding.error, .finding.warning');
        }
        return flashed;
    })()",
        )
        .await;
    assert!(!flashed);
    tab.type_text("%").await;
    tab.shows("#findings", "not followed by two hex digits").await;
    tab.close().await;
}

#[tokio::test]
async fn many_problems_read_calmly() {
    let (tab, _server) = open("").await;
    tab.fill("e.example/%2e%2e%2f?a=5%&b=x%2520y&email=a+b@c.example&c=1;d=2&e=Ã©&e=2").await;
    tab.equals(
        "[...findings.querySelectorAll('.finding')].map((finding) => finding.classList[1]).join()",
        "error,warning,warning",
    )
    .await;
    tab.shows("#findings", "3 more problems 2 notes: scheme assumed, repeated").await;
    tab.close().await;
}

#[tokio::test]
async fn thousands_of_rows_are_paged_through() {
    let (tab, _server) = open("").await;
    tab.paste("'https://e.example/?' + Array.from({ length: 5000 }, (_, n) => `name${n}=${n}`).join('&')").await;
    tab.shows("#breakdown", "5,000 parameters").await;
    tab.click("Last").await;
    tab.shows("#breakdown", "name4999 4999").await;
    tab.page.locator("#filter").fill("name1234", None).await.unwrap();
    tab.page.locator("[aria-label='Value of name1234']").fill("x y", None).await.unwrap();
    tab.shows(".output", "1 escape decoded").await;
    assert!(String::from_utf8(tab.download().await).unwrap().contains("&name1233=1233&name1234=x y&name1235="));
    tab.close().await;
}

#[tokio::test]
async fn what_a_link_has_signed_is_shown_on_request() {
    let (tab, _server) = open("").await;
    let query = "X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Credential=K%2F20260301%2Fus-east-1%2Fs3%2Faws4_request\
        &X-Amz-Date=20260301T100000Z&X-Amz-Expires=60&X-Amz-SignedHeaders=host";
    tab.fill(&format!("https://b.s3.amazonaws.com/a.txt?{query}&X-Amz-Signature=ab")).await;
    tab.click("What was signed?").await;
    tab.shows("#breakdown", &format!("GET /a.txt {query} host:b.s3.amazonaws.com host UNSIGNED-PAYLOAD")).await;
    tab.close().await;
}
