use triplet_core::link::{Form, Tidy, split};
use triplet_core::report::Context;
use triplet_core::workbench::Subject;

use crate::{codes, inspect, pairs};

#[test]
fn a_scheme_is_assumed_only_before_a_host() {
    let form = |text| split(text).map(|parts| parts.form);
    for text in [
        "example.com:8080/x",
        "localhost:3000",
        "//cdn.example.com/x",
        "www.example.com",
        "10.0.0.1/a",
        "[::1]:80",
        "例例.中国",
        "wiki.acme/x",
        "db:5432",
    ] {
        assert_eq!(form(text), Some(Form::AssumedScheme), "{text}");
    }
    for text in
        ["https:\\\\a.com", "mailto:a@b.c", "tel:123", "data:,x y", "urn:a:1", "javascript:alert(1)", "https://"]
    {
        assert_eq!(form(text), Some(Form::Absolute), "{text}");
    }
    for text in ["./a", "/a", "../a?b", "page.php?id=1", "#/route"] {
        assert_eq!(form(text), Some(Form::Relative), "{text}");
    }
    assert_eq!(["a=1&b=2", "?a=1&b=2", "?debug"].map(form), [Some(Form::Query); 3]);
    for text in [
        "",
        "hello world",
        "hello%20world",
        "report.pdf",
        "3.14",
        "10:30",
        "Note: this",
        "pat@example.com",
        "aGVsbG8=",
        "what?",
    ] {
        assert_eq!(form(text), None, "{text}");
    }
}

#[test]
fn the_href_comes_with_what_was_tidied() {
    let inspection = inspect(" HTTPS://Example.COM:443\\a/./b/../c d\t?é ");
    assert_eq!(inspection.href.unwrap(), "https://example.com/a/c%20d?%C3%A9");
    use Tidy::*;
    assert_eq!(
        inspection.tidied,
        [Trimmed, TabsAndLineBreaks, LowerCased, Backslashes, DefaultPort, DotSegments, Spaces, Escaped]
    );
    assert_eq!(inspect("https://example.com/%41%2f").tidied, []);
}

#[test]
fn the_url_crates_departures_are_corrected() {
    for (text, href) in [
        ("https://a.com/c:/../x", "https://a.com/x"),
        ("https://a.com/c|/q0z", "https://a.com/c|/q0z"),
        ("https://XN--a.example/", "https://xn--a.example/"),
        ("file:////server/share", "file:////server/share"),
        ("file://C:/a", "file:///C:/a"),
        ("mailto:a ?b", "mailto:a%20?b"),
    ] {
        assert_eq!(inspect(text).href.unwrap(), href);
    }
}

#[test]
fn a_host_has_both_names_and_its_registrable_domain() {
    for text in ["https://www.例例.中国", "https://www.xn--fsqa.xn--fiqs8s"] {
        let names = inspect(text).link.unwrap().host_names.unwrap();
        assert_eq!((&*names.ascii, &*names.unicode), ("www.xn--fsqa.xn--fiqs8s", "www.例例.中国"));
    }
    assert_eq!(
        inspect("https://a.b.example.co.uk/").link.unwrap().host_names.unwrap().domain.unwrap(),
        "example.co.uk"
    );
}

#[test]
fn a_relative_reference_resolves_against_a_base() {
    let with = |text, base: &str| {
        triplet_core::inspect::inspect(text, &Context { base: Some(base.to_owned()), ..Context::default() })
    };
    assert_eq!(codes(&inspect("../a").findings), ["needs-base"]);
    assert_eq!(with("../a?x=1", "https://example.com/b/c/d").href.unwrap(), "https://example.com/b/a?x=1");
    assert_eq!(with("//cdn.example.com/x", "http://example.com/").href.unwrap(), "http://cdn.example.com/x");
    assert_eq!(with("logo.png", "https://example.com/b/").href.unwrap(), "https://example.com/b/logo.png");
    assert_eq!(codes(&with("/a", "example").findings), ["invalid-base"]);
}

#[test]
fn a_link_that_cannot_be_parsed_names_the_part_and_keeps_the_rest() {
    let text = "https://example.com:99999/a?b=c";
    let inspection = inspect(text);
    assert_eq!((inspection.href, inspection.findings[0].range.of(text)), (None, "99999"));
    assert_eq!(inspection.findings[0].message, "The port `99999` is too large: ports end at 65535.");
    assert_eq!(pairs(&inspection.link.unwrap().parameters), [("b", "c")]);
    for (text, why) in [
        ("https://a b/", "a space"),
        ("https://[1:2/", "IPv6"),
        ("http://1.2.3.999", "IPv4"),
        ("https:///", "no host"),
        ("https://a<b/", "`<`"),
    ] {
        assert!(inspect(text).findings[0].message.contains(why), "{text}");
    }
}

#[test]
fn jdbc_properties_are_not_decoded_and_braces_hold_a_semicolon() {
    let link = inspect("jdbc:sqlserver://h;password={a;b}}#};user=50%25").link.unwrap();
    assert_eq!(pairs(&link.parameters), [("password", "{a;b}}#}"), ("user", "50%25")]);
}

#[test]
fn lines_are_a_list_unless_they_continue_one_link() {
    let found = |text: &str| {
        let link = |nth_link| Subject { nth_link, ..Subject::of(text) }.link().unwrap();
        let mut links: Vec<String> = (0..5).map(link).collect();
        links.dedup();
        links
    };
    assert_eq!(found("https://a.example/x\r\n\r\nnote\rb.example/y\r\n"), ["https://a.example/x", "b.example/y"]);
    assert_eq!(found("https://a.example/long-\n> title?x=1"), ["https://a.example/long-\n> title?x=1"]);
}
