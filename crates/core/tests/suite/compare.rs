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
        "B holds a `redirect_uri`, which does not match A: the path is changed."
    );
    assert_eq!(summary("https://app.example/cb"), "B holds a `redirect_uri`, which is exactly A.");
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
        note.contains("A is as written by Python quote_plus")
            && note.contains("B is as written by JavaScript encodeURIComponent"),
        "{note}"
    );
}
