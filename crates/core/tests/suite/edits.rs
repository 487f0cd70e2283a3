use triplet_core::edit::{Action, Change, Edit, apply};
use triplet_core::link::PairList::{Fragment, Query};
use triplet_core::link::Piece;

use crate::inspect;

fn edit(text: &str, change: Change) -> String {
    apply(text, &Edit { within: Vec::new(), change }, &Default::default()).unwrap()
}

fn set(text: &str, piece: Piece, plain: &str) -> String {
    edit(text, Change::Set(piece, plain.to_owned()))
}

pub fn after(action: Action, text: &str) -> String {
    crate::invariants::run(text, action).0
}

#[test]
fn a_link_is_built_from_nothing_and_taken_apart_again() {
    let steps = [
        (Piece::Host, "db.example"),
        (Piece::Scheme, "postgres"),
        (Piece::Password, "p@ss#1"),
        (Piece::User, "app"),
        (Piece::Port, "5432"),
        (Piece::Segment(0), "a/b"),
        (Piece::Fragment, "x y"),
    ];
    let link = steps.iter().fold("https://".to_owned(), |link, &(piece, plain)| set(&link, piece, plain));
    let link = set(&edit(&link, Change::Insert(Query, 0, "q".into())), Piece::Value(Query, 0), "R&D#1+2");
    assert_eq!(link, "postgres://app:p%40ss%231@db.example:5432/a%2Fb?q=R%26D%231%2B2#x%20y");
    let emptied = [Piece::Password, Piece::User, Piece::Port, Piece::Fragment]
        .iter()
        .fold(link, |link, &piece| set(&link, piece, ""));
    assert_eq!(edit(&edit(&emptied, Change::Remove(Query, 0)), Change::RemoveSegment(0)), "postgres://db.example");
    assert_eq!(set("https://x/", Piece::Host, "::1"), "https://[::1]/");
}

#[test]
fn typing_keeps_the_spelling_of_what_it_does_not_touch() {
    assert_eq!(set("/?q=a+b%2c%FF", Piece::Value(Query, 0), "a b,\u{FFFD} c"), "/?q=a+b%2c%FF%20c");
    assert_eq!(set("/?q=5%", Piece::Value(Query, 0), "5%41"), "/?q=5%2541");
    assert_eq!(set("/?wd=%CC%EC&ie=gbk", Piece::Value(Query, 0), "北京"), "/?wd=%B1%B1%BE%A9&ie=gbk");
    assert_eq!(set("/#/r?a=1&b=x+y", Piece::Value(Fragment, 0), "#"), "/#/r?a=%23&b=x+y");
    assert_eq!(edit("/?a=%7e&&b+c#f", Change::Swap(Query, 0)), "/?b+c&&a=%7e#f");
}

#[test]
fn changes_by_name_match_decoded_names() {
    let change = |text, action| after(action, text);
    assert_eq!(change("/?a+b=1&c&a%20b=2#f", Action::Set("a b".into(), "x y".into())), "/?a+b=x%20y&c#f");
    assert_eq!(change("/?z=1&amp;a=2", Action::Remove("a".into())), "/?z=1&amp;a=2");
    assert_eq!(change("/?a=1&b=2&a=3", Action::Remove("a".into())), "/?b=2");
    assert_eq!(change("https://e.example#f", Action::Add("a&".into(), "".into())), "https://e.example?a%26=#f");
    assert_eq!(
        change("jdbc:sqlserver://h;a=1", Action::Set("password".into(), "x;y".into())),
        "jdbc:sqlserver://h;a=1;password={x;y}"
    );
}

#[test]
fn whole_link_actions_change_only_what_they_name() {
    for (action, text, expected) in [
        (Action::Fix, "\"https:\\/\\/e.example\\/?a=5%\\u0026amp;b=x%2520y\"", "https://e.example/?a=5%25&b=x%2520y"),
        (
            Action::Clean,
            "https://e.example/?UTM_Source=a&id=%7e&fbclid=1&ref=x&si=2#utm_term=1",
            "https://e.example/?id=%7e&ref=x&si=2",
        ),
        (Action::Clean, "/?utm_id=1&X-Amz-Signature=a&gclid=2", "/?utm_id=1&X-Amz-Signature=a"),
        (
            Action::Clean,
            "[1/Jan] \"GET /a?utm_id=1&b HTTP/1.1\" 200 \"https://r.example/?gclid=2\" \"curl\"",
            "[1/Jan] \"GET /a?b HTTP/1.1\" 200 \"https://r.example/\" \"curl\"",
        ),
        (
            Action::Clean,
            "See [a](https://a.example/?utm_id=1), (https://b.example/?utm_id=1) or https://c.example/?utm_id=1.",
            "See [a](https://a.example/), (https://b.example/) or https://c.example/.",
        ),
        (
            Action::Defang,
            "From http://a.example to <http://b.example>.",
            "From hxxp://a[.]example to <hxxp://b[.]example>.",
        ),
        (Action::Clean, "https://youtu.be/x?si=2", "https://youtu.be/x"),
        (Action::Normalise, "HTTP://U@Ex.COM:80/a/./b/%2e%2E/%7e%2f?%41=%c3%a9+", "http://U@ex.com/a/~%2F?A=%C3%A9+"),
        (Action::Sort, "/?b=2&a=%7e&b=1&%41", "/?%41&a=%7e&b=2&b=1"),
        (
            Action::Readable,
            "https://xn--bcher-kva.de/%C3%A9%20%2F%E2%80%AE?q=%26%E6%97%A5&r=%83%C3%A9",
            "https://bücher.de/é%20%2F%E2%80%AE?q=%26日&r=%83%C3%A9",
        ),
        (Action::Readable, "https://xn--80ak6aa92e.com/", "https://xn--80ak6aa92e.com/"),
        (Action::Defang, "https://a.example/b.php", "hxxps://a[.]example/b.php"),
    ] {
        assert_eq!(after(action, text), expected);
    }
}

#[test]
fn a_connection_string_is_a_list_of_its_own() {
    let text = "AccountName=a;AccountKey=ab+c%41==;Endpoint Suffix=e.example";
    let inspection = inspect(text);
    assert_eq!(crate::codes(&inspection.findings), ["credential"]);
    let pairs = [("AccountName", "a"), ("AccountKey", "ab+c%41=="), ("Endpoint Suffix", "e.example")];
    assert_eq!(crate::pairs(&inspection.link.unwrap().parameters), pairs);
    assert_eq!(triplet_core::codec::decode("A=b;Key=c+d", Default::default()), "A=b;Key=c+d");
    assert_eq!(after(Action::Add("E".into(), "f g".into()), "A=b;C=d"), "A=b;C=d;E=f g");
}

#[test]
fn clean_takes_nothing_but_the_tracker_from_any_text() {
    // What stands between ⟦ and ⟧ goes.
    let mut wrong = Vec::new();
    for marked in [
        "https://e.example/a?⟦utm_source=x&⟧id=1 is the link I meant",
        "So https://e.example/a⟦?utm_source=x⟧, I think",
        "https://e.example/a?id=1⟦&utm_source=x⟧\t200\tjo",
        "https://e.example/a⟦?utm_source=x⟧ https://e.example/b?id=2⟦&gclid=1⟧",
        "https://e.example/a⟦?utm_source=x⟧\nThanks\nAnn",
        "https://e.example/My File?⟦utm_campaign=spring sale&⟧id=1",
        "https://e.example/?⟦utm_source=x&amp;⟧id=1&amp;b=2",
        "<a href=\"https://e.example/?id=1⟦&amp;utm_source=x⟧\">",
        r#"{"url":"https://e.example/?⟦utm_source=x\u0026⟧id=2","n":1}"#,
        r#"{"say":"go https://e.example/⟦?utm_source=x⟧\nnext \"https://e.example/⟦?gclid=1⟧\""}"#,
        "1,https://e.example/a?id=1⟦&utm_source=x⟧,200,jo",
        "https://e.example/a⟦?utm_source=x,y⟧",
        "https://e.example/a⟦?utm_source=x⟧,https://e.example/b⟦?gclid=1⟧",
        "https://e.example/a⟦?utm_source=x⟧\n/b/c?id=2",
        "https://e.example/a⟦?utm_source=x⟧\nORD-12345",
        "<https://e.example/⟦?utm_source=x⟧|click here> ok",
        "[doc](https://e.example/⟦?utm_source=x⟧ \"title\")",
        "[https://e.example/⟦?utm_source=x⟧](https://e.example/⟦?utm_source=x⟧)",
        "Did you see https://e.example/⟦?utm_source=x⟧?",
        "|https://e.example/⟦?utm_source=x⟧|200|",
        "詳細はhttps://e.example/⟦?utm_source=x⟧をご覧ください。",
        "**https://e.example/⟦?utm_source=x⟧** bold",
    ] {
        let kept: String = marked.split(['⟦', '⟧']).step_by(2).collect();
        let cleaned = after(Action::Clean, &marked.replace(['⟦', '⟧'], ""));
        wrong.extend((cleaned != kept).then_some((kept, cleaned)));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn actions_leave_plain_text_alone() {
    for (action, text) in [
        (Action::Fix, "https://e.example/a?id=1\t200\tjo"),
        (Action::Fix, "/var/log/app.log: 90% full"),
        (Action::Fix, "https://e.example/?a=1 is 50% off"),
        (Action::Fix, "  - https://e.example/a\n    \"https://e.example/a\",\n    \"https://e.example/b\""),
        (Action::Fix, "<a href=\"https://e.example/?z=1&amp;a=2\">x</a>"),
        (Action::Normalise, "https://e.example/ is down, ping Bob"),
        (Action::Redact, "H4sIAAAAAAACA6tWKi1OLVKyUkrKT1LSUcosSc0tVrKKjq0FAGWlhiYZAAAA"),
        (Action::Normalise, "README.md"),
        (Action::Sort, "https://e.example/?b=1&amp;a=2"),
        (Action::Redact, "Basic understanding is needed."),
        (Action::Redact, "Error: invalid token: expected a number"),
        (Action::Redact, "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b\nAbstractSingletonProxyFactory\n/usr/Local/Bin"),
    ] {
        assert_eq!(after(action, text), text);
    }
    assert_eq!(after(Action::Defang, "http://a.example/ http://b.example/"), "hxxp://a[.]example/ hxxp://b[.]example/");
}

#[test]
fn a_value_is_written_in_the_charset_that_it_is_shown_in() {
    let charset = triplet_core::codec::Charset::from_label("windows-1251").unwrap();
    let context = triplet_core::report::Context { charset, keeps_utf8: true, ..Default::default() };
    let edit = Edit { within: Vec::new(), change: Change::Set(Piece::Value(Query, 0), "北京".to_owned()) };
    assert_eq!(
        apply("https://e.example/?wd=a&ie=gbk", &edit, &context).unwrap(),
        "https://e.example/?wd=%B1%B1%BE%A9&ie=gbk"
    );
}
