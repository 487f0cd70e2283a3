//! Right answers about one link: its charset, its host, its times and its receiver's rules.

use base64::prelude::*;
use triplet_core::advice;
use triplet_core::codec::{self, Charset, Direction, Options};
use triplet_core::edit::Action;
use triplet_core::finding::Severity;
use triplet_core::report::{CharsetReading, Context, Fact, Part};

use crate::{codes, inspect, pairs};

fn charset(label: &str) -> Charset {
    Charset::from_label(label).unwrap()
}

fn last_value(link: &str) -> Part {
    inspect(link).link.unwrap().parameters.pop().unwrap().value.unwrap()
}

fn readings(typed: &str) -> Vec<CharsetReading> {
    last_value(&format!("https://e.com/?q={typed}")).detail.unwrap_or_default().readings
}

fn advice_on(text: &str, charset: Charset) -> advice::Advice {
    let options = Options { charset, ..Options::default() };
    advice::of_conversion(text, options, &codec::convert(text, options), false)
}

fn warnings(link: &str) -> Vec<&'static str> {
    let mut findings = inspect(link).findings;
    findings.retain(|finding| finding.severity != Severity::Note);
    codes(&findings)
}

fn fact<'a>(facts: &'a [Fact], label: &str) -> &'a str {
    facts.iter().find(|fact| fact.label == label).map_or("", |fact| &fact.value)
}

#[test]
fn an_everyday_word_is_the_first_reading_of_its_bytes() {
    for (label, words) in [
        ("windows-1251", "кино погода новости"),
        ("koi8-r", "погода"),
        ("euc-kr", "축구 치킨 뉴스"),
        ("gbk", "天气 版本 电影"),
        ("big5", "電影 新聞"),
        ("shift_jis", "天気 場合 ニュース"),
        ("windows-1250", "książka počasí náš"),
        ("windows-1252", "été Größe"),
        ("windows-1253", "καιρός"),
        ("windows-1254", "yağmur"),
        ("windows-1255", "שלום"),
        ("windows-1256", "السلام"),
        ("windows-874", "ข่าว"),
    ] {
        for word in words.split(' ') {
            let options = Options { direction: Direction::Encode, charset: charset(label), ..Options::default() };
            let readings = readings(&codec::convert(word, options).text);
            assert_eq!(readings.first().map(|reading| &*reading.text), Some(word), "{readings:?}");
        }
    }
}

#[test]
fn utf8_gets_no_other_reading_even_when_it_is_cut() {
    for word in ["é", "я", "да", "Δ", "½", "€", "日本", "łódź", "Բարև", "١٢٣", "😀"] {
        assert_eq!(readings(&codec::encode(word, codec::Mode::Value)), [], "{word}");
    }
    for typed in ["%E6%97%A5%E6", "it%E2%80"] {
        assert_eq!(readings(typed), [], "{typed}");
    }
}

#[test]
fn a_long_text_is_judged_where_its_escapes_are() {
    let text = format!("{} {}", "plain ".repeat(500), "%EF%EE%E3%EE%E4%E0 ".repeat(100));
    assert_eq!(advice_on(&text, Charset::UTF_8).readings[0].charset, "windows-1251");
}

#[test]
fn a_named_charset_wins_over_valid_utf8_in_the_query() {
    for (link, decoded) in [
        ("https://e.example/?ie=euc-kr&q=%C4%A1%C5%B2", "치킨"),
        ("https://e.example/?filename*=iso-8859-1''%C3%A9", "iso-8859-1''Ã©"),
        ("https://e.example/?encoding=utf-16&q=%C3%A9", "é"),
        ("mysql://db/shop?charset=latin1&name=%C3%A9", "é"),
    ] {
        assert_eq!(last_value(link).decoded, decoded);
    }
    assert_eq!(inspect("https://e.example/caf%C3%A9?ie=euc-kr").link.unwrap().path.decoded, "/café");
    let edited = crate::edits::after(Action::Set("q".into(), "치킨".into()), "/?ie=euc-kr&q=a");
    assert_eq!(edited, "/?ie=euc-kr&q=%C4%A1%C5%B2");
    let header = advice_on("attachment; filename*=koi8-r'ru'%E9.txt", Charset::UTF_8);
    assert_eq!(header.readings[0].charset, "KOI8-R");
}

#[test]
fn a_chosen_charset_warns_of_good_utf8() {
    let korean = charset("euc-kr");
    assert_eq!(codes(&advice_on("caf%C3%A9", korean).findings), ["looks-utf8"]);
    assert_eq!(codes(&advice_on("%C4%A1%C5%B2", korean).findings), [""; 0]);
    let context = Context { charset: korean, ..Context::default() };
    assert_eq!(
        codes(&triplet_core::inspect::inspect("https://e.example/?q=caf%C3%A9", &context).findings),
        ["looks-utf8"]
    );
}

#[test]
fn a_whole_link_that_was_encoded_twice_is_named() {
    let findings = advice_on("https%253A%252F%252Fe.example%252F%253Fteam%253DR%252526D", Charset::UTF_8).findings;
    assert_eq!(codes(&findings), ["encoded-twice"]);
    assert_eq!(findings[0].repair.as_ref().unwrap().link, "https://e.example/?team=R%26D");
}

#[test]
fn near_misses_raise_no_warning() {
    for link in [
        "/?text=see%20https%3A%2F%2Fa.example%2Fa%2520b",
        "/?disposition=attachment%3B%20filename%2A%3DUTF-8%27%27caf%25C3%25A9.txt",
        "/?where=code+like+%27%2541%27",
        "/?a='x'&b='y'&it's&c=5'&d'",
        "/?d=Mon+Jan+01+10:00:00+UTC+2024&hours=09:00+12:00",
        "/?sum=1+%2B+2&product=2+*+3&title=Buy+now+2+for+1&sort=name+desc",
        "https://b.s3.amazonaws.com/my+file.pdf",
        "https://files.example/libfoo++.rpm",
        "mailto:a@e.example?subject=C++&body=1+1",
        "postgresql://u:p@/db?host=/socket&user=a@b",
        "postgresql://:5433",
        "postgresql+psycopg://app@corp:pw@db/shop?options=-ca=b",
        "mysql+pymysql://u:p@/db?unix_socket=/run/mysql",
    ] {
        assert_eq!(warnings(link), [""; 0], "{link}");
    }
}

#[test]
fn hosts_are_judged_as_chromium_does() {
    for (code, hosts) in [
        (Some("mixed-script"), "gօօgle.ru pаypаłɐ.com é日本.jp"),
        (Some("look-alike"), "סוס.com ѕсоре.gr googlé.com mıcrosoft.com аррӏе.ru ɡoal.com 12з.ru þing.com aノb.com"),
        (Some("unusual-host"), "a·b.cat i❤.ws 1१२.com ḟish.com"),
        (None, "סוס.co.il ѕсоре.ru ѕсоре.рф kapı.com þing.is col·legi.cat café.fr 한국abc.kr コーヒー.jp việt.vn"),
    ] {
        for host in hosts.split(' ') {
            assert_eq!(warnings(&format!("https://{host}/")).first().copied(), code, "{host}");
        }
    }
}

#[test]
fn only_googles_own_hosts_are_google() {
    let redirects = |host: &str| inspect(&format!("https://{host}/url?q=https://e.example/")).redirects.len();
    assert_eq!(["www.google.com", "google.de", "www.google.co.uk"].map(redirects), [1; 3]);
    assert_eq!(["google.vercel.app", "google.github.io", "google.xyz", "google.com.e.example"].map(redirects), [0; 4]);
}

#[test]
fn a_signed_link_ends_when_its_service_says() {
    let policy = r#"{"Statement":[{"Resource":"https://e.example/???","Condition":{
        "DateGreaterThan":{"AWS:EpochTime":1600000000},"DateLessThan":{"AWS:EpochTime":1700000000}}}]}"#;
    let policy = BASE64_STANDARD.encode(policy).replace('+', "-").replace('=', "_").replace('/', "~");
    for (query, end) in [
        ("se=2090-01-31T10%3A00%3A00%2B05%3A30&sig=a", "2090-01-31 04:30:00 UTC"),
        ("se=2090-01-31T10:00-01:00&sig=a", "2090-01-31 11:00:00 UTC"),
        ("se=2090-01-31&ske=2030-01-01T00:00:00.0000000Z&sig=a", "2030-01-01 00:00:00 UTC"),
        ("se=2090-01-31&sig=a", "2090-01-31 00:00:00 UTC"),
        ("se=2090-01-31T10:00:00&sig=a", "2090-01-31 10:00:00 UTC"),
        ("se=2090-01-31T10:00:00+05:30&sig=a", ""),
        ("X-Amz-Date=20900131T100000Z&X-Amz-Expires=60&X-Amz-Signature=a", "2090-01-31 10:01:00 UTC"),
        ("se=2090-13-45&sig=a", ""),
        (&format!("Policy={policy}&Signature=a&Key-Pair-Id=K"), "2023-11-14 22:13:20 UTC"),
    ] {
        assert_eq!(fact(&inspect(&format!("https://e.example/?{query}")).link.unwrap().facts, "Expires"), end);
    }
}

#[test]
fn a_token_ends_at_its_own_claim() {
    for (claims, end) in [
        (r#"{"act":{"exp":1000000000},"exp":1900000000}"#, "2030-03-17 17:46:40 UTC"),
        (r#"{"exp":1.9E9}"#, "2030-03-17 17:46:40 UTC"),
        (r#"{"act":{"exp":1000000000}}"#, ""),
    ] {
        let [header, claims] =
            [r#"{"jwk":{"alg":"x"},"alg":"HS256"}"#, claims].map(|json| BASE64_URL_SAFE_NO_PAD.encode(json));
        let value = last_value(&format!("/?t={header}.{claims}.c2ln"));
        let facts = &value.layer().unwrap().facts;
        assert_eq!((fact(facts, "Expires"), fact(facts, "Signature")), (end, "HS256, not checked"));
    }
}

#[test]
fn saml_is_read_as_xml() {
    let xml = "<p:Response\nDestination = 'https://sp.example/?a=1&amp;b=2'><!-- <Issuer>no</Issuer> -->\
        <s:Issuer x='>'><![CDATA[idp]]></s:Issuer><NameID>pat@e.example<!-- -->.other&#46;example</NameID>\
        <Data NotOnOrAfter='2030-01-01T01:00:00Z'/><Conditions NotOnOrAfter='2030-01-01T00:00:00Z'/></p:Response>";
    let value =
        last_value(&format!("/?SAMLResponse={}", codec::encode(&BASE64_STANDARD.encode(xml), codec::Mode::Value)));
    assert_eq!(
        ["Destination", "Issuer", "Subject", "Valid until"].map(|label| fact(&value.layer().unwrap().facts, label)),
        ["https://sp.example/?a=1&b=2", "idp", "pat@e.example.other.example", "2030-01-01T00:00:00Z"]
    );
}

#[test]
fn a_plus_is_a_space_only_where_the_receiver_reads_it_so() {
    for (start, decoded) in [
        ("postgresql://db/shop", "a+b"),
        ("pkg:generic/demo@1.0", "a+b"),
        ("sms:+15555550100", "a+b"),
        ("jdbc:postgresql://db/shop", "a b"),
    ] {
        let link = format!("{start}?name=a+b");
        assert_eq!(last_value(&link).decoded, decoded);
        assert!(codec::decode(&link, Default::default()).ends_with(decoded), "{link}");
    }
}

#[test]
fn a_connection_string_is_quoted_as_its_client_expects() {
    for (start, value, written) in [
        ("Server=db", "a;b", "\"a;b\""),
        ("Server=db", "a\";b", "\"a\"\";b\""),
        ("Server=db", " a", "\" a\""),
        ("Server=db", "{a", "\"{a\""),
        ("Driver={SQL Server}", "a;b}", "{a;b}}}"),
        ("jdbc:sqlserver://db;user=u", "a;b", "{a;b}"),
    ] {
        let edited = crate::edits::after(Action::Set("Name".into(), value.into()), &format!("{start};Name=x;Last=y"));
        assert_eq!(pairs(&inspect(&edited).link.unwrap().parameters)[1..], [("Name", written), ("Last", "y")]);
    }
    assert_eq!(pairs(&inspect("Name='a;b';Server=db").link.unwrap().parameters), [("Name", "'a;b'"), ("Server", "db")]);
}
