use triplet_core::compare::Status::{self, *};
use triplet_core::compare::Verdict::{self, *};
use triplet_core::compare::compare;

fn differences(a: &str, b: &str) -> (Verdict, Vec<(String, Status)>) {
    let comparison = compare(&format!("https://e.example{a}"), &format!("https://e.example{b}")).unwrap();
    (
        comparison.verdict,
        comparison.rows.into_iter().filter(|row| row.status != Same).map(|row| (row.name, row.status)).collect(),
    )
}

#[test]
fn each_difference_has_its_kind() {
    for (a, b, verdict, rows) in [
        ("/?a=1", "/?a=1", Identical, vec![]),
        (
            ":443/%2f?q=a+b",
            "/%2F?q=a%20b",
            SameMeaning,
            vec![("port", Respelled), ("path", Respelled), ("q", Respelled)],
        ),
        ("/a%2Fb", "/a/b", Different, vec![("path", Changed)]),
        ("/a+b", "/a%20b", Different, vec![("path", Changed)]),
        ("/?a=1&b=2&c=3", "/?c=3&a=1&b=2", SameMeaning, vec![("c", Reordered)]),
        ("/?t=1&t=2&t=3", "/?t=1&t=9&t=3", Different, vec![("t", Changed)]),
        ("/?t=1&t=2", "/?t=2&t=1", Different, vec![("t", Reordered)]),
        ("/?t=1&t=1&a=1", "/?t=1&b=1", Different, vec![("t", Removed), ("a", Removed), ("b", Added)]),
        ("/?a=%FE", "/?a=%FF", Different, vec![("a", Changed)]),
        ("/?a", "/?a=", Different, vec![("a", Changed)]),
        ("/cb", "/cb ", SameMeaning, vec![("link", Respelled)]),
        ("/?a=1&", "/?a=1", SameMeaning, vec![("link", Respelled)]),
        (
            "/?a=1&b=2&c=3&d=4&e=5&f=6",
            "/?f=6&d=4&b=9&e=5&a=1&c=3",
            Different,
            vec![("b", Changed), ("parameters", Reordered)],
        ),
        ("/?a=x+y&b=2", "/?b=2&a=x%20y ", SameMeaning, vec![("a", Respelled), ("a", Reordered), ("link", Respelled)]),
        ("/?a=1&b=2", "/?b=2&&a=1", SameMeaning, vec![("a", Reordered), ("link", Respelled)]),
        ("/?d=100%", "/?d=100%25", Different, vec![("d", Changed)]),
        ("/100%", "/100%25", Different, vec![("path", Changed)]),
        ("/a;b=1", "/a%3Bb=1", Different, vec![("path", Changed)]),
        ("/?a=1;b=2", "/?a=1%3Bb=2", Different, vec![("a", Changed)]),
        ("/?a=x/y;z", "/?a=x%2Fy%3Bz", SameMeaning, vec![("a", Respelled)]),
        ("/#/a/b", "/#/a%2Fb", Different, vec![("fragment", Changed)]),
        ("/?a=x\ty", "/?a=x%09y", Different, vec![("a", Changed)]),
        ("/?a=x\ty", "/?a=xy", SameMeaning, vec![("a", Respelled)]),
        ("/#a=1&b=2", "/#a=1&b=3", Different, vec![("b", Changed)]),
    ] {
        assert_eq!(
            differences(a, b),
            (verdict, rows.into_iter().map(|(name, status)| (name.to_owned(), status)).collect()),
            "{a} {b}"
        );
    }
}

#[test]
fn a_redirect_uri_mismatch_is_named_and_marked() {
    let request =
        |uri: &str| format!("https://id.example/auth?client_id=w&redirect_uri=https%3A%2F%2Fapp.example%2F{uri}");
    let comparison = compare(&request("cb"), &request("cb%2F")).unwrap();
    assert_eq!(comparison.summary, "In B, `redirect_uri` is changed: inside it, the path is changed.");
    let side = comparison.rows.last().unwrap().b.as_ref().unwrap();
    assert_eq!((&*side.text, side.marks[0].range.start, side.marks[0].range.end), ("/cb/", 3, 4));
}

#[test]
fn a_registered_address_is_compared_with_the_one_in_a_request() {
    let request = "https://id.example/auth?client_id=w&redirect_uri=https%3A%2F%2Fapp.example%2Fcb";
    let summary = |registered| compare(registered, request).unwrap().summary;
    assert_eq!(
        summary("https://app.example/cb/"),
        "B has a `redirect_uri`, which does not match A: the path is changed."
    );
    assert_eq!(summary("https://app.example/cb"), "B has a `redirect_uri`, which is exactly A.");
}

#[test]
fn spellings_are_marked_by_whole_escapes_and_attributed() {
    let row = compare("/?q=a+b%2Ac~d%21", "/?q=a%20b*c~d!").unwrap().rows.pop().unwrap();
    let marked = [row.a, row.b].map(|side| {
        side.map(|side| side.marks.iter().map(|mark| mark.range.of(&side.text)).collect::<Vec<_>>().join(" ")).unwrap()
    });
    assert_eq!(marked, ["+ %2A %21", "%20 * !"]);
    let note = row.note.unwrap();
    assert!(
        note.contains("A looks like the output of Python quote_plus")
            && note.contains("B looks like the output of JavaScript encodeURIComponent"),
        "{note}"
    );
}

#[test]
fn links_with_one_href_mean_the_same() {
    for (a, b) in [("https://a:@e.example/", "https://a@e.example/"), ("https://@e.example", "ht\ttps://e.example/")] {
        assert_eq!(compare(a, b).unwrap().verdict, SameMeaning, "{a} {b}");
    }
}

#[test]
fn the_summary_names_the_real_cause() {
    for (a, b, cause) in [
        ("/?u=/h%3Fa%3D1%26b%3D2%26key%3Dgood", "/?u=/h%3Fb%3D2%26a%3D1%26key%3Dbad", "inside it, `key` is changed."),
        ("/?u=/h%3Fa%3D1%26b%3Dx%2By", "/?u=/h%3Fb%3Dx%2520y%26a%3D1", "inside it, `b` is spelled differently."),
        ("/team%2Fapp/1", "/team/app/2", "where A has it as text, `%2F`."),
        ("/?d=100%25", "/?d=100%", "B has a `%` without two hex digits"),
        ("/?d=a%20b", "/?d=a%2520b", "B is encoded once more than A."),
        ("/?d=a+b", "/?d=a%2Bb", "A has a `+` that is read as a space"),
        ("/?a=1&b=2", "/?b=2&a=1 ", "B ends in white space."),
    ] {
        let summary = compare(a, b).unwrap().summary;
        assert!(summary.contains(cause), "{summary}");
    }
}

#[test]
fn only_a_sign_in_request_is_set_against_an_address() {
    let request = "http://localhost:8080/auth?client_id=w&redirect_uri=http%3A%2F%2Flocalhost%3A3000%2Fcb";
    assert_eq!(compare("http://localhost:3000/cb", request).unwrap().verdict, Identical);
    assert_eq!(compare(request, "http://LOCALHOST:3000/cb").unwrap().verdict, Different);
    for (a, b) in [
        ("https://a.example/login?redirect_uri=/x", "https://b.example/home"),
        (request, "http://localhost:8080/auth"),
        (request, "https://id.example/other?client_id=w"),
    ] {
        assert!(compare(a, b).unwrap().summary.starts_with("In B,"), "{a} {b}");
    }
}

#[test]
fn a_long_value_is_shown_where_it_differs() {
    let token: String = (0..500).map(|number| format!("{number:x}")).collect();
    let link = |first, second| format!("/?t={}{first}{}{second}{}", &token[..300], &token[300..900], &token[900..]);
    let row = compare(&link("X", "Y"), &link("Z", "")).unwrap().rows.pop().unwrap();
    let [a, b] = row.excerpts().map(Option::unwrap);
    assert_eq!(a.marks.iter().map(|mark| mark.range.of(&a.text)).collect::<Vec<_>>(), ["X", "Y"]);
    assert!(a.text.len() < 200 && b.text.len() < 200 && b.text.contains('Z'), "{a:?} {b:?}");
}

#[test]
fn a_text_past_the_limit_is_refused() {
    let long = "a".repeat(triplet_core::limits::LINK_BYTES + 1);
    assert_eq!(compare("/a", &long).unwrap_err().to_string(), "A link may be at most 8 MB long.");
}

#[test]
fn json_bodies_differ_by_type_path_and_the_order_of_items() {
    let curl = |body: &str| format!("curl https://a.example/ --json '{body}'");
    let fetch = |body: &str| {
        let headers = "{'Content-Type': 'application/json', Accept: 'application/json'}";
        format!("fetch('https://a.example/', {{method: 'POST', body: JSON.stringify({body}), headers: {headers}}})")
    };
    for (a, b, first_row) in [
        (r#"{"a":1}"#, r#"{"a":"1"}"#, "a"),
        (r#"{"a":null}"#, r#"{"a":"null"}"#, "a"),
        (r#"{"a":"1"}"#, r#"{"a":"\"1\""}"#, "a"),
        (r#"{"a":[1,2]}"#, r#"{"a":[2,1]}"#, "a[0]"),
        (r#"{"a":[1]}"#, r#"{"a":1}"#, "a[0]"),
        (r#"{"a":1,"b":[]}"#, r#"{"a":1}"#, "b"),
        (r#"{"b":{}}"#, r#"{"b":[]}"#, "b"),
        (r#"{"x":{"u":{"id":1}}}"#, r#"{"y":{"u":{"id":1}}}"#, "x.u.id"),
        (r#"{"a.b":1}"#, r#"{"a":{"b":1}}"#, r#"["a.b"]"#),
        (r#"[{"a":1,"b":2}]"#, r#"[{"a":1},{"b":2}]"#, "[0].b"),
    ] {
        for write in [&curl as &dyn Fn(&str) -> String, &fetch] {
            let comparison = compare(&curl(a), &write(b)).unwrap();
            assert_eq!(comparison.verdict, Different, "{a} {}", write(b));
            let name = format!("JSON value {first_row}");
            assert!(comparison.rows.iter().any(|row| row.name == name && row.status != Same), "{a} {b}");
            assert_eq!(compare(&curl(b), &write(b)).unwrap().verdict, Identical, "{}", write(b));
        }
    }
    let reordered = compare(&curl(r#"{"a":1, "b":"\u0078"}"#), &fetch("{b: 'x', a: 1,}")).unwrap();
    assert_eq!(reordered.summary, "The two requests have the same method, address and values.");
}

#[test]
fn the_type_that_a_client_gives_a_body_is_compared() {
    let verdict = |a, b| {
        compare(&format!("curl https://a.example/ {a}"), &format!("curl https://a.example/ {b}")).unwrap().verdict
    };
    assert_eq!(verdict("--json [1]", "-d [1]"), Different);
    assert_eq!(verdict("-d a=1", "-F a=1"), Different);
    assert_eq!(verdict("-d a=1", "-d a=1 -H 'Content-Type:'"), Different);
    assert_eq!(verdict("-d a=1", "-d a=1 -H 'Content-Type: application/x-www-form-urlencoded'"), Identical);
}
