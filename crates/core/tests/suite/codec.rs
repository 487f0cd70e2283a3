use triplet_core::advice;
use triplet_core::codec::{Charset, Direction, MarkKind, Mode, Options, convert, decode, encode};
use triplet_core::finding::Finding;
use triplet_core::percent::Plus;
use triplet_core::text::line_breaks::{follow, offset_of_shown, shown_offset};

use crate::{codes, invariants};

const ENCODE: Options = Options {
    direction: Direction::Encode,
    charset: Charset::UTF_8,
    mode: Mode::Value,
    rows: None,
    keeps_utf8: false,
    each_line: false,
    plus: Plus::Query,
    repeat: false,
};

fn findings(text: &str, options: Options) -> Vec<Finding> {
    advice::of_conversion(text, options, &convert(text, options), false).findings
}

#[test]
fn each_mode_leaves_its_own_punctuation_alone() {
    let left = |mode| {
        ('!'..='~')
            .filter(|mark| !mark.is_ascii_alphanumeric() && encode(&mark.to_string(), mode).len() == 1)
            .collect::<String>()
    };
    assert_eq!(
        [Mode::Value, Mode::Strict, Mode::Form, Mode::Path, Mode::Url, Mode::All].map(left),
        ["!'()*-._~", "-._~", "*-._", "-./_~", "!#$&'()*+,-./:;=?@_~", ""]
    );
    assert_eq!(encode("a 🇯🇵", Mode::All), "%61%20%F0%9F%87%AF%F0%9F%87%B5");
}

#[test]
fn link_mode_gives_what_a_browser_requests() {
    for (text, expected) in [
        ("https://例例.中国/a b?q=é&r=%41", "https://xn--fsqa.xn--fiqs8s/a%20b?q=%C3%A9&r=%41"),
        ("http://[::1]:8080/x", "http://[::1]:8080/x"),
        ("bücher.de/a b", "xn--bcher-kva.de/a%20b"),
        ("/a b/é%20", "/a%20b/%C3%A9%20"),
        ("https://a.example/1 2\r\nhttps://b.example/3 4", "https://a.example/1%202\r\nhttps://b.example/3%204"),
    ] {
        assert_eq!(encode(text, Mode::Link), expected);
    }
}

#[test]
fn plus_is_a_space_only_in_a_query_or_form_body() {
    for (text, expected) in [
        ("C++ and a+b", "C++ and a+b"),
        ("/c++?q=a+b#c+d", "/c++?q=a b#c+d"),
        ("/#/route?q=a+b", "/#/route?q=a b"),
        ("[1/Jan:00:00 +0000] \"GET /?q=a+b HTTP/1.1\" c+d", "[1/Jan:00:00 +0000] \"GET /?q=a b HTTP/1.1\" c+d"),
        ("a+b=c+d&e=f+g\nC++\r\nx=1+2", "a b=c d&e=f g\nC++\r\nx=1 2"),
        ("name=Ann Lee&q=a+b", "name=Ann Lee&q=a b"),
        ("level=info time=10:00+01:00", "level=info time=10:00+01:00"),
        ("0h++b/4KPvkcVQ==", "0h++b/4KPvkcVQ=="),
        ("ab+d1234abc=", "ab+d1234abc="),
        ("<MAILTO:a+b@c.example?subject=1+1>", "<MAILTO:a+b@c.example?subject=1+1>"),
        ("data:text/plain,a?b+c", "data:text/plain,a?b+c"),
        ("/x?to=mailto:a+b", "/x?to=mailto:a b"),
    ] {
        assert_eq!(decode(text, Plus::Query), expected);
    }
    assert_eq!([decode("a+?b+", Plus::Space), decode("a+?b+", Plus::Literal)], ["a ?b ", "a+?b+"]);
}

#[test]
fn bad_input_is_kept_counted_marked_and_located() {
    for (text, result, code, places) in [
        ("100%pure", "100%pure", "stray-percent", vec!["%"]),
        ("%zz%", "%zz%", "stray-percent", vec!["%", "%"]),
        ("%E9", "�", "bad-bytes", vec!["%E9"]),
        ("é%C3%28", "é�(", "bad-bytes", vec!["%C3"]),
        ("%ED%A0%80", "���", "bad-bytes", vec!["%ED", "%A0", "%80"]),
        ("%e6%97%a5%E6%9C", "日�", "cut-character", vec!["%E6%9C"]),
    ] {
        let conversion = convert(text, Options::default());
        let found = findings(text, Options::default());
        assert_eq!((&*conversion.text, codes(&found)), (result, vec![code]));
        assert_eq!(found[0].places.iter().map(|place| place.of(text)).collect::<Vec<_>>(), places);
        assert_eq!(conversion.counts.stray + conversion.counts.bad, places.len());
        let marked: String = conversion
            .marks
            .iter()
            .filter(|mark| mark.kind == MarkKind::Fault)
            .map(|mark| mark.range.of(result))
            .collect();
        assert_eq!(marked, result.replace(|character| character != '%' && character != '�', ""));
    }
}

#[test]
fn a_stream_gives_line_numbers() {
    let (_, tally) = invariants::streamed(b"ok\r\n100%\n\n%E9 %\n".chunks(3), Options::default());
    let lines = |index: usize| tally.faults[index].locations.iter().map(|location| location.line).collect::<Vec<_>>();
    assert_eq!((lines(0), lines(1)), (vec![2, 4], vec![4]));
}

#[test]
fn repeated_decoding_shows_each_round_and_stops_before_harm() {
    let repeat = Options { repeat: true, ..Options::default() };
    assert_eq!(convert("a%252520b", repeat).rounds, ["a%2520b", "a%20b", "a b"]);
    assert_eq!(convert("%25berlin%25", repeat).text, "%berlin%");
    assert_eq!(convert("?q=C%2B%2B+%2541", repeat).text, "?q=C++ A");
    assert_eq!(codes(&findings(&format!("%{}41", "25".repeat(20)), repeat)), ["too-deep"]);
}

#[test]
fn the_decoder_says_what_else_the_text_may_be() {
    for (text, expected) in [
        ("a%2520b", vec!["still-encoded"]),
        ("100%25", vec![]),
        ("https%3A%2F%2Fexample.com", vec!["encoded-link"]),
        ("aGVsbG8gd29ybGQ=", vec!["looks-base64"]),
        ("Internationalization", vec![]),
    ] {
        assert_eq!(codes(&findings(text, Options::default())), expected, "{text}");
    }
    let text = "%93%FA%96%7B%8C%EA%82%CC%83y%81%5B%83W";
    let readings = advice::of_conversion(text, Options::default(), &convert(text, Options::default()), false).readings;
    assert_eq!((&*readings[0].charset, &*readings[0].text), ("Shift_JIS", "日本語のページ"));
}

#[test]
fn the_encoder_lists_changes_and_doubts() {
    let changes = convert("é é/a", ENCODE).changes;
    assert_eq!(
        changes.iter().map(|change| (change.character, &*change.spelling, change.count)).collect::<Vec<_>>(),
        [(' ', "%20", 1), ('/', "%2F", 1), ('é', "%C3%A9", 2)]
    );
    assert_eq!(codes(&findings("https://example.com/", ENCODE)), ["link-as-value"]);
    assert_eq!(codes(&findings(&"é".repeat(334), ENCODE)), ["long-result"]);
    let latin = Options { charset: Charset::from_label("latin1").unwrap(), ..ENCODE };
    assert_eq!(
        (&*convert("é†日", latin).text, codes(&findings("é†日", latin))),
        ("%E9%86%26%2326085%3B", vec!["unencodable"])
    );
}

#[test]
fn every_charset_reads_what_it_wrote() {
    assert_eq!(Charset::every().count(), 40);
    for charset in Charset::every() {
        let encoded = |text: &str| convert(text, Options { charset, ..ENCODE }).text;
        let held: String = "a bé日яλאกاąş\u{f780}"
            .chars()
            .filter(|character| !encoded(&character.to_string()).contains("%26%23"))
            .collect();
        assert!(held.len() > 3, "{}", charset.name());
        assert_eq!(
            convert(&encoded(&held), Options { charset, ..Options::default() }).text,
            held,
            "{}",
            charset.name()
        );
    }
    let sjis = Options { charset: Charset::from_label("SJIS").unwrap(), ..Options::default() };
    assert_eq!(convert("検索=%83%81\r\n%83\n", sjis).text, "検索=メ\r\n�\n");
}

#[test]
fn line_breaks_survive_a_text_area() {
    assert_eq!(follow("", "one\ntwo\nthree", Some("one\r\ntwo\rthree")), "one\r\ntwo\rthree");
    assert_eq!(follow("a\r\nb", "a\nb\nc", None), "a\r\nb\r\nc");
    assert_eq!(follow("a\nb", "a\nb", Some("a\r\nb")), "a\r\nb");
    assert_eq!(follow("a\r\nb", "a\nb", Some("a\nb")), "a\nb");
    assert_eq!(follow("a\r\nb", "ab", None), "ab");
    assert_eq!(shown_offset("😀\r\né%", 8), 4);
    assert_eq!([2, 3, 4, 5].map(|units| offset_of_shown("😀\r\né%", units)), [4, 6, 8, 9]);
}
