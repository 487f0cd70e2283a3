//! Secrets in links and requests, at any depth and in any carrier.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use triplet_core::edit::Action;

use super::assert_masks;
use crate::edits::after;

#[test]
fn redaction_masks_secrets_at_every_depth_and_nothing_else() {
    const JWT: &str = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiI3In0.c2ln";
    let mut wrong = Vec::new();
    for (template, secret) in [
        ("postgres://app:§@db/shop?sslmode=require", "hunter2"),
        ("postgres://app:§@db.example.com/shop", "p@ss#w/rd"),
        ("https://§@git.example.com/r.git", "made0up1token2value3"),
        ("https://e.example/f?X-Amz-Date=1&X-Amz-Signature=§&n=a+b%7e", "abc123"),
        ("https://e.example/?user%5Bpassword%5D=§&key=name&code=DE", "x"),
        ("https://e.example/cb#access_token=§&state=s", "abc"),
        ("https://e.example/?n=%2Fa%3Fm%3D%252Fb%253Fapi_key%253D§%2526x%253D1", "abc"),
        ("https://e.example/?s=%7B%22a%22%3A1%2C%22clientSecret%22%3A%22§%22%7D", "abc"),
        ("https://e.example/a/§/b?t=§#§", JWT),
        ("https://e.example/reset/§", "9f86d081884c7d659a2f"),
        ("https://e.example/a;jsessionid=§?p=1;token=§", "ABCDEF123456"),
        ("https://e.example/?a=1\\u0026sig=§\\u0026b=2", "abc"),
        ("https://e.example/?a=1&amp;sig=§", "abc"),
        ("GET /a?token=§ HTTP/1.1 \"https://r.example/?pwd=§\" 200", "abc"),
        ("https://e.example/a and https://u:§@f.example/", "abc"),
        ("jdbc:sqlserver://h;user=a;Password=§;x=1", "{a;b}"),
        ("jdbc:oracle:thin:scott/§@h:1521:db", "tiger"),
        ("curl -H 'Authorization: Bearer §' -u jo:§ 'https://e.example/?token=§'", "x7Kq9ZpL2mN4vB8c"),
        ("app:§@tcp(db:3306)/shop", "Tr0ub4dor"),
        ("https://e.example/?mode=reset&oobCode=§#§", "x7Kq9ZpL2mN4vB8cR1tY6wE3"),
        ("jdbc:postgresql://db/x?password=§&ssl=true", "Tr0ub&4dor"),
        ("https://e.example/?password=§#§", "half"),
        ("https://x.safelinks.protection.outlook.com/?url=https://e.example&data=05%7C§%7C0", "jo%40e.example"),
        ("https://rpc.example/v3/§", "9f86d081884c7d659a2feaa0c55ad015"),
        ("https://e.example/v2/orders/9f86d081884c7d659a2f/§/basic.ics", "private-9f86d081884c7d659a2f"),
        (
            "https://e.example/§?x=§&lang=sk-SK&topic=sk-learn-for-beginners",
            &["ghp", "madeUp1token2forTests3"].join("_"),
        ),
        ("  -H 'X-Api-Key: §' -H 'Accept: */*' \\", "abc"),
        ("authorization: token §", "abcdefgh"),
        ("-H 'Cookie: a=§; b=§' -b 'c=§' -b file.txt", "1"),
        (
            r#"{"user":"jo","password": "§","token":null,"api_keys":["§"],"passwordHash":"§","passwordPolicy":"long"}"#,
            "1234",
        ),
        (r#"[{"name":"DB_PASSWORD","value":"§"},{"name":"DB","value":"shop"},{"password":{"value":"§"}}]"#, "abc"),
        (r#"[{"key":"pin2","value":"§","type":"secret"},{"key":"host","value":"h","type":"default"}]"#, "abc"),
        (r#"[{"Name":"/db/a","Type":"SecureString","Value":"§"},{"Name":"/db/b","Type":"String","Value":"b"}]"#, "abc"),
        (r#"{"db":{"sensitive":true,"type":"string","value":"§"},"ip":{"sensitive":false,"value":"b"}}"#, "abc"),
        (r#"{"Cmd":["run","--password","§","--host","db","--token","--debug","x"],"a":"--secret","b":"c"}"#, "abc"),
        ("Command '['app', '--api-key', '§', '--host', 'db', '--token', '-v']' returned 1", "abc"),
        ("args:\n  - --password\n  - §\n  - --host\n  - db\n  - \"--token\"\n  - \"§\"\n", "abc"),
        ("sqlplus -S scott/§@//db:1521/orcl @run.sql; sqlplus /nolog; expdp system/§ full=y", "tiger"),
        ("ConvertTo-SecureString '§' -AsPlainText; zip -P § a.zip b; 7z a -p§ a.7z", "horse"),
        (
            "C Object\n(\n    [password:C:private] => §\n    [PHP_AUTH_PW] => §\n    [tokens] => Array\n    [user] => a b\n)",
            "p@ss w0rd!",
        ),
        ("object(C)#1 (1) {\n  [\"password\":\"User\":private]=>\n  string(5) \"§\"\n}", "horse"),
        ("[(b'cookie', b'a=§'), (b'x-api-key', b'§'), (b'host', b'db')]", "Zq81hd7Kp2"),
        ("ParseResult(scheme='postgres', netloc='jo:§@db:5432', path='/x') netloc='db:5432'", "horse"),
        (r#"{"password":{"name":null,"value":"§"}}"#, "abc"),
        ("    stats auth admin:§", "horse"),
        ("http GET e.example/a token==§ page==2", "x7Kq9ZpL2mN4vB8c"),
        (r#"{"body":"{\"password\":\"§\"}"}"#, "a b"),
        (r#"curl -d "{\"password\":\"§\"}" https://e.example/"#, "a b"),
        (
            r#"curl ^"https://e.example/?api_key=§^&x=1^" -b ^"a=§^" --data-raw ^"^{^\^"password^\^":^\^"§^\^"^}^""#,
            "a=bc",
        ),
        (r#"--data-raw $'--x\r\nContent-Disposition: form-data; name="password"\r\n\r\n§\r\n--x--'"#, "a b"),
        (r#"New-Object System.Net.Cookie("sessionid", "§", "/")"#, "abcdefgh"),
        ("https://e.example/?password1=§&password_confirmation=§&secretary=Ann", "abcd"),
        (r#"log "a \"https://e.example/\" b \"https://e.example/?token=§\" https://e.example/?pin=§\nc""#, "abc"),
        (
            "[https://e.example/?token=§](https://e.example/?token=§) [https://u:§@e.example/](https://u:§@e.example/)",
            "abc",
        ),
        ("[https://e.example/?token=§](https://e.example/?token=§)", "abc"),
        ("https://e.example/?token=§<https://e.example/?token=§>", "abc"),
        ("https://e.example/?token=§,200,jo\nhttps://e.example/,1,al", "abc"),
        ("https://e.example/?password=§", "a,b c d"),
        ("https://e.example/?to=https://a.example,https://b.example&token=§", "abc"),
        ("https://e.example/?sig=§", "t=1,v1=ab"),
        (r#"GET /p?filter={"a":1}&token=§ 200"#, "abc"),
        (r#"GET /p?filter=["a"]&token=§ 200"#, "abc"),
        ("at load (https://e.example/?token=§:12:34)", "abc"),
        ("§&lang=en", "Zq9sEcr3tVal"),
        (r#"{"u":"https:\/\/e.example\/\u00e9\ud83d\ude00é?a=1\u0026token=§\u0026b=2"}"#, "abc"),
        ("SECRET_KEY_BASE=§", "abcd"),
        ("mysql -u root -p§ --password § --token --verbose", "abc"),
        ("<user>jo</user><password>§</password>", "a b"),
        ("  password: §", "correct horse"),
        ("Authorization: Digest §", r#"username="jo", response="abc""#),
        ("Set-Cookie: sid=§; Path=/; HttpOnly", "1"),
        ("-----BEGIN PRIVATE KEY-----\n  §\n§\n-----END PRIVATE KEY-----\nw3Yx8B==", "q2Zx9A=="),
        ("https://e.example/a?token=§ 200 12ms", "abc"),
        ("https://e.example/a?token=§\t200\thttps://e.example/?pwd=§", "abc"),
        ("https://e.example/a?q=a b&token=§&r=c d", "abc def"),
        ("1,https://e.example/a?token=§,200,jo", "abc"),
        ("postgres://app:§@db/shop is down", "a b"),
        (r#"  "client_secret": "§","#, r#"a \" b"#),
        ("export DB_PASSWORD='§'", "a b"),
        ("signed in with §, at noon", JWT),
        ("§", JWT),
        ("Server=db;User Id=app; Password=§;Encrypt=true", "a&b c"),
        ("otpauth://totp/a?secret=§", "MFRGG"),
        ("https://urldefense.proofpoint.com/v2/url?u=https-3A__e.example_-3Ftoken-3D§&d=1", "abc"),
        ("https://urldefense.com/v3/__https://e.example/*token=§__;Iw!!a$", "abc"),
    ] {
        let masked = template.replace('§', "REDACTED");
        let redact = |text: &str| crate::invariants::run(text, Action::Redact);
        let (once, again) = (redact(&template.replace('§', secret)).0, redact(&masked).1.listed);
        wrong.extend((once != masked || !again.is_empty()).then(|| format!("{masked}\n{once}\n{again:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(after(Action::Redact, r#"got {"pin":1234,"n":1}"#), r#"got {"pin":"REDACTED","n":1}"#);
    let state = |password: &str| {
        format!(
            "https://e.example/?state={}",
            BASE64_URL_SAFE_NO_PAD.encode(format!(r#"{{"password":"{password}","n":1}}"#))
        )
    };
    assert_eq!(after(Action::Redact, &state("hunter2")), state("REDACTED"));
    let too_deep = (0..20).fold("/?token=hunter2".to_owned(), |inner, _| {
        format!("/?n={}", triplet_core::codec::encode(&inner, Default::default()))
    });
    assert!(!after(Action::Redact, &too_deep).contains("hunter2"));
}

#[test]
fn a_secret_goes_and_the_text_around_its_link_stays_in_any_setting() {
    let settings = [
        "_",
        "_ is the link",
        "see _",
        "see _.",
        "see _, then _!",
        "(_)",
        "<_>",
        "\"_\"",
        "'_'",
        "`_`",
        "[a](_) [b](_)",
        "- _",
        "> _",
        "1\t_\t2",
        "_\t_",
        "1,_,2",
        "1;_;2",
        "| _ | 2 |",
        "url=_ status=200",
        "url: _",
        "URL=\"_\"",
        "<a href=\"_\">a</a>",
        "<loc>_</loc>",
        r#"{"u":"_","v":["_"]}"#,
        r#"{"say":"_ took 12 ms"}"#,
        r#"x {"say":"got \"_\"\n"}"#,
        "curl -s '_' | jq .",
        "fetch(\"_\", {a: 1});",
        "a\n_\n\nb",
        "a\r\n  _\r\n  _\r\n",
        "詳細は_です",
    ];
    let links = [
        "https://e.example/a?token=§",
        "https://e.example/a?api_key=§&b=1",
        "https://e.example/#access_token=§",
        "https://e.example/?next=%2Fa%3Ftoken%3D§",
        "https://e.example/reset/§",
        "postgres://app:§@db.example/shop",
    ];
    let mut wrong = Vec::new();
    for template in settings.iter().flat_map(|setting| links.map(|link| setting.replace('_', link))) {
        let redacted = after(Action::Redact, &template.replace('§', "9f86d081884c7d659a2f"));
        wrong.extend((redacted != template.replace('§', "REDACTED")).then_some((template, redacted)));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_token_that_reads_as_a_tag_is_masked() {
    for template in ["<§>", "<p>a <§> b</p>", "<a b=\"1\" §/>", "<p><Bearer §></p>"] {
        assert_masks(template, &["ghp", "madeUp1token2forTests3"].join("_"));
        assert_masks(template, "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiI3In0.c2ln");
    }
    assert_masks(r#"{"pass\u0077ord":"§"}"#, "abc");
}

#[test]
fn the_secrets_of_signing_in_are_masked() {
    const RANDOM: &str = "x7Kq9ZpL2mN4vB8cR1tY6wE3-x7Kq9ZpL2mN4vB8_cR";
    for path in "magic-link/ verify-email/ magic/ confirm/ invite/ invitations/ unsubscribe/ acceptInvite/ \
                 email_verification/7/ magic?t= verify-email/?k= a?token_hash="
        .split(' ')
    {
        assert_masks(&format!("https://e.example/{path}§"), RANDOM);
    }
    assert_masks(r#"{"recovery_codes":["§","§"],"backupCodes":["§"],"mfaCode":"§","otp":"§"}"#, "123456");
    assert_masks(r#"{"stateHandle":"§","backup_codes":[{"code":"§","used":false}]}"#, "02abcdefgh");
    for path in [format!("magic-tricks/{RANDOM}"), format!("watch?t={RANDOM}"), "magic?t=1700000000".to_owned()] {
        let link = format!("https://e.example/{path}");
        assert_eq!(after(Action::Redact, &link), link);
    }
}

#[test]
fn every_value_of_a_cookie_file_is_masked() {
    let lines = "#HttpOnly_.e.example\tTRUE\t/\tTRUE\t0\tid\t§\ne.example\tFALSE\t/a\tFALSE\t1900000000\tb\t§\r\n";
    for start in ["", "# Netscape HTTP Cookie File\n# https://curl.se/docs/http-cookies.html\n\n", "$ cat jar\n"] {
        for secret in ["abc", "a=1&b=2 c"] {
            assert_masks(&format!("{start}{lines}{lines}"), secret);
        }
    }
}

#[test]
fn a_secret_that_is_out_of_place_is_masked() {
    for template in [
        "curl e.example --token § -v",
        "curl --api-key § e.example/a",
        "curl -H Authorization: Basic § e.example/a",
        "curl e.example Authorization:Bearer §",
        "curl e.example -H X-Api-Key: § -H Cookie: a=§",
        "a=1 b=2 Cookie: a=§",
        "session=§,url\n1,https://e.example/\n",
        "a,session=§,b\n1,2,3\n",
    ] {
        assert_masks(template, "x7Kq9ZpL2mN4vB8c");
    }
    assert_masks("a=1 b=2 Authorization: Basic §", "am86eA==");
}
