//! Requests in each notation: how they read, how their values are edited, and how two compare.

use serde_json::Value;
use triplet_core::edit::{Change, Edit};
use triplet_core::link::Piece;
use triplet_core::workbench::Subject;

use crate::loopback::Server;
use crate::{run, text};

/// A field's section, name and decoded value. A header's name is in lower case.
pub type Row = [String; 3];

/// Each would end a string, run a command or name a variable, if it were written as it stands.
const HOSTILE: [&str; 14] = [
    "it's",
    "a \"b\" c",
    "$HOME ${HOME}",
    "$(echo ran)",
    "`echo ran`",
    "a\\",
    "a\\\"; echo ran; \"",
    "one\ntwo",
    "a&b|c;d>e",
    "!! ~ {a,b} * #",
    "%PATH% ^",
    "é 😀",
    "cost$(echo ran)",
    "a\\$(echo ran)",
];

pub fn inspect(input: &str) -> Vec<Value> {
    let output = run(&["inspect", "--json"], input);
    text(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn codes(inspection: &Value) -> Vec<&str> {
    inspection["findings"].as_array().unwrap().iter().map(|finding| string(&finding["code"])).collect()
}

pub fn rows(inspection: &Value) -> Vec<Row> {
    let row = |field: &Value| {
        let (section, name) = (string(&field["section"]), string(&field["name"]));
        let name = if section == "header" { name.to_lowercase() } else { name.to_owned() };
        [section.to_owned(), name, string(&field["value"]["decoded"]).to_owned()]
    };
    inspection["link"]["request"]["fields"].as_array().unwrap().iter().map(row).collect()
}

fn with_first_field(request: &str, value: &str) -> String {
    let edit = Edit { within: Vec::new(), change: Change::Set(Piece::Field(0), value.to_owned()) };
    String::from_utf8(Subject::of(request).edit(&edit).unwrap()).unwrap()
}

#[test]
fn one_request_reads_the_same_as_each_browser_copies_it() {
    let copies = [
        // Chrome, for bash.
        r#"curl 'https://e.example/a?q=x%20y&f\[0\]=1' \¶  -b 'id=a%3Db; n=1' \¶  --data-raw $'{"say":"it\'s \\"5%\\" & more\u0021"}'"#,
        // Chrome and Firefox, for cmd.
        r#"curl ^"https://e.example/a?q=x^%^20y^&f^\[0^\]=1^" ^¶  -b ^"id=a^%^3Db; n=1^" ^¶  --data-raw ^"^{^\^"say^\^":^\^"it's ^\^\^\^"5^%^\^\^\^" ^& more^!^\^"^}^""#,
        // Their older releases, for cmd.
        r#"curl "https://e.example/a?q=x"^%"20y&f[0]=1" -g -H "Cookie: id=a"^%"3Db; n=1" --data-raw "{""say"":""it's \\""5"^%"\\"" & more!""}""#,
        // Firefox, for bash.
        r#"curl 'https://e.example/a?q=x%20y&f[0]=1' --globoff -X POST -H 'Cookie: id=a%3Db; n=1' --data-raw $'{"say":"it\'s \\"5%\\" & more\041"}'"#,
        // Safari.
        r#"curl 'https://e.example/a?q=x%20y&f\[0\]=1' \¶-X 'POST' \¶-H 'Cookie: id=a%3Db; n=1' \¶--data-binary $'{"say":"it\'s \\"5%\\" & more\x21"}'"#,
        r#"await fetch("https://e.example/a?q=x%20y&f[0]=1", {¶  "credentials": "include",¶  "headers": {"cookie": "id=a%3Db; n=1"},¶  "body": "{\"say\":\"it's \\\"5%\\\" & more!\"}",¶  "method": "POST"¶});"#,
        r#"const answer = await fetch(`https://e.example/a?q=x%20y&f[0]=1`, { // it's a test¶ method: 'post', headers: [['Cookie', 'id=a%3Db; n=1']], body: JSON.stringify({say: 'it\'s "5%" & more!'})})"#,
        r#"POST https://e.example/a?q=x%20y&f[0]=1 HTTP/1.1¶Cookie: id=a%3Db;¶ n=1¶¶{"say":"it's \"5%\" & more!"}¶¶###¶"#,
        r#"{"log":{"entries":[{"request":{"method":"POST","url":"https://e.example/a?q=x%20y&f[0]=1","headers":[{"name":"Cookie","value":"id=a%3Db; n=1"}],"cookies":[{"name":"n","value":"1"}],"postData":{"text":"{\"say\":\"it's \\\"5%\\\" & more!\"}"}}}]}}"#,
    ];
    for copy in copies.iter().flat_map(|copy| ["\n", "\r\n"].map(|line_break| copy.replace('¶', line_break))) {
        let [read] = &inspect(&copy)[..] else { panic!("not one request: {copy}") };
        assert_eq!(read["href"], "https://e.example/a?q=x%20y&f[0]=1", "{copy}");
        assert_eq!(read["link"]["request"]["method"], "POST", "{copy}");
        assert_eq!(
            rows(read),
            [["cookie", "id", "a=b"], ["cookie", "n", "1"], ["json", "say", "it's \"5%\" & more!"]],
            "{copy}"
        );
        assert!(!codes(read).contains(&"curl-glob") && !codes(read).contains(&"unquoted-ampersand"), "{copy}");
    }
}

#[test]
fn an_edited_value_stays_text_for_bash() {
    let server = Server::start();
    let words = ["a=old", "'a=old'", "\"a=old\"", "$'a=old'", "a='o'l\"d\"", "\"a=cost$\"", "\"a=a\\x\"", "$'a=a\\q'"];
    for (word, value) in words.iter().flat_map(|word| HOSTILE.map(|value| (word, value))) {
        let edited = with_first_field(&server.fill_in(&format!("curl http://§/ --form-string {word} -H X:1")), value);
        assert_eq!(rows(&inspect(&edited)[0]), [["form", "a", value], ["header", "x", "1"]], "{edited}");
        let sent = server.run(&edited);
        assert!(sent.len() == 1 && sent[0].body.contains(&format!("\r\n\r\n{value}\r\n--")), "{edited}");
    }
}

#[test]
fn an_edited_value_reads_back_in_every_notation() {
    for request in [
        "curl https://e.example/ -d 'a=old&b=1'",
        "curl https://e.example/ -b \"a=old; b=1\"",
        r#"curl https://e.example/ --json "{\"a\":\"old\",\"b\":1}""#,
        r#"curl ^"https://e.example/^" --data-urlencode ^"a=old^" -d b=1"#,
        r#"curl ^"https://e.example/^" --data-raw ^"^{^\^"a^\^":^\^"old^\^",^\^"b^\^":1^}^""#,
        r#"curl.exe "https://e.example/" --data-urlencode "a=old" -d b=1"#,
        r#"curl.exe "https://e.example/" --data-urlencode a=old -d b=1"#,
        r#"fetch("https://e.example/", {"body": "{\"a\":\"old\",\"b\":1}"})"#,
        "fetch('https://e.example/', {body: new URLSearchParams({a: `old`, b: 1})})",
        "POST https://e.example/ HTTP/1.1\nCookie: a=old\n\nb=1",
    ] {
        for value in HOSTILE {
            let edited = with_first_field(request, value);
            let values: Vec<String> = rows(&inspect(&edited)[0]).into_iter().map(|[.., value]| value).collect();
            assert_eq!(values, [value, "1"], "{edited}");
        }
    }
}

#[test]
fn an_edit_keeps_a_variable_and_makes_none() {
    let edited = with_first_field(r#"curl "$BASE/x" -H "X-A: a ${ONE} $TWO b""#, "c $TWO ${ONE} $THREE d");
    assert_eq!(edited, r#"curl "$BASE/x" -H "X-A: c $TWO ${ONE} \$THREE d""#);
}

#[test]
fn compare_names_what_differs_between_two_requests() {
    let works = "curl https://e.example/a -H 'X-Version: 2' -b 'id=1; n=2' -d 'q=a%2Bb&r=1'";
    let fetch = |more: &str| {
        let headers = format!("{{cookie: 'n=2; id=1', 'x-version': '2', {more}}}");
        format!("fetch('https://e.example/a', {{method: 'POST', headers: {headers}, body: 'r=1&q=a%2Bb'}})")
    };
    for (fails, cause) in [
        (works.replace("curl", "curl -X PUT"), "the method is changed"),
        (works.replace("-H 'X-Version: 2'", ""), "`header x-version` is removed"),
        (works.replace("n=2", "n=3"), "`cookie n` is changed"),
        (works.replace("%2B", "+"), "a `+` that is read as a space"),
        (fetch("'Content-Type': 'application/x-www-form-urlencoded'"), "Identical"),
        (fetch(""), "`header content-type` is changed"),
    ] {
        let output = run(&["compare", works, &fails], "");
        assert!(text(&output.stdout).contains(cause), "{fails}: {}", text(&output.stdout));
    }
}

#[test]
fn a_length_follows_its_body_but_can_be_edited_itself() {
    let request = "curl https://a.example/ -d q=a -H 'Content-Length: 3'";
    assert_eq!(with_first_field(request, "é"), "curl https://a.example/ -d q=%C3%A9 -H 'Content-Length: 8'");
    let request = "POST / HTTP/1.1\nContent-Length: 3\n\nq=a";
    assert_eq!(with_first_field(request, "7"), request.replace('3', "7"));
}
