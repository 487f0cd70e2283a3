//! Core, compiled as it ships, against the browser's own functions.

#![cfg(target_arch = "wasm32")]

#[allow(dead_code, reason = "shared with core's tests, which use more of it")]
#[path = "../../core/tests/suite/generate.rs"]
mod generate;

use fastrand::Rng;
use js_sys::{Array, encode_uri, encode_uri_component};
use triplet_core::Span;
use triplet_core::codec::{self, Charset, Mode, Options};
use triplet_core::link::{Pair, Parts, Syntax, standard};
use triplet_core::percent::sets;
use wasm_bindgen_test::{console_log, wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{TextDecoder, TextDecoderOptions, Url, UrlSearchParams};

wasm_bindgen_test_configure!(run_in_browser);

const GENERATED: u64 = 100_000;

#[wasm_bindgen_test]
fn three_modes_equal_the_browsers_encoders_for_every_scalar_value() {
    let scalars: Vec<char> = ('\0'..=char::MAX).collect();
    assert_eq!(scalars.len(), 1_112_064);
    for block in scalars.chunks(4096) {
        let text: String = block.iter().collect();
        let form = UrlSearchParams::new().unwrap();
        form.append("", &text);
        assert!(encode_uri_component(&text) == codec::encode(&text, Mode::Value), "from {:?}", block[0]);
        assert!(encode_uri(&text) == codec::encode(&text, Mode::Url), "from {:?}", block[0]);
        assert!(form.to_string() == format!("={}", codec::encode(&text, Mode::Form)), "from {:?}", block[0]);
    }
}

#[wasm_bindgen_test]
fn pairs_equal_url_search_params() {
    for seed in 0..GENERATED {
        let query = generate::text(&mut Rng::with_seed(seed), 12);
        let read = |span: Span| Syntax::Form.text(span.of(&query)).into_owned();
        let ours: Vec<String> = Pair::list(&query, Span::whole(&query), b'&')
            .flat_map(|pair| [read(pair.name), read(pair.value_or_empty())])
            .collect();
        let theirs = Array::from(&UrlSearchParams::new_with_str(&format!("?{query}")).unwrap()).flat(1);
        assert_eq!(ours, theirs.iter().map(|item| item.as_string().unwrap()).collect::<Vec<_>>(), "{query:?}");
    }
}

#[wasm_bindgen_test]
fn charsets_equal_text_decoder() {
    let keep_bom = TextDecoderOptions::new();
    js_sys::Reflect::set(&keep_bom, &"ignoreBOM".into(), &true.into()).unwrap();
    let charsets: Vec<Charset> = Charset::every().filter(|&charset| charset != Charset::BYTES).collect();
    let mut differences = Vec::new();
    for seed in 0..GENERATED {
        let mut rng = Rng::with_seed(seed);
        // UTF-8 and the other multi-byte charsets, which come first, get half of the cases.
        let charset = charsets[if rng.bool() { rng.usize(..9) } else { rng.usize(..charsets.len()) }];
        let bytes: Vec<u8> = (0..rng.usize(..10)).map(|_| rng.u8(..)).collect();
        let ours =
            codec::convert(&sets::escape(&bytes, sets::EVERYTHING), Options { charset, ..Options::default() }).text;
        let theirs = TextDecoder::new_with_label_and_options(charset.name(), &keep_bom)
            .unwrap()
            .decode_with_u8_array(&bytes)
            .unwrap();
        // Chromium's own slips: after a bad three-byte EUC-JP character, on Big5's four two-character codes, and after a
        // bad ISO-2022-JP escape.
        let slips = [("EUC-JP", 0x8F), ("Big5", 0x88), ("ISO-2022-JP", 0x1B)];
        let is_slip = slips.iter().any(|(name, byte)| charset.name() == *name && bytes.contains(byte));
        differences.extend(
            (ours != theirs && !is_slip).then(|| format!("{} {bytes:02X?}: {ours:?} {theirs:?}", charset.name())),
        );
    }
    assert!(differences.is_empty(), "{}: {:#?}", differences.len(), &differences[..differences.len().min(20)]);
}

/// How Chromium departs from the URL Standard on `text`, if it is in one of the known ways.
fn departure(text: &str, ours: Option<&str>, theirs: Option<&str>) -> Option<&'static str> {
    let host = |link: &str| Parts::of_reference(link).host.map(|host| host.of(link).to_owned()).unwrap_or_default();
    let Some(ours) = ours else { return host(theirs?).contains("%20").then_some("takes a space in a host") };
    let Some(theirs) = theirs else {
        // In a domain these are characters that are newer than its Unicode tables.
        let has_astral = text.contains(|character| character > '\u{ffff}');
        let is_opaque = !Parts::of_reference(ours).special && host(ours).contains('%');
        return (is_opaque || (has_astral && host(ours).contains("xn--"))).then_some("refuses some hosts past ASCII");
    };
    let marks = [("%2A", "*"), ("%7C", "|"), ("%27", "'"), ("%20?", " ?"), ("%20#", " #")];
    let plain = |href: &str| marks.iter().fold(href.to_owned(), |href, (escape, mark)| href.replace(escape, mark));
    match () {
        _ if plain(ours) == plain(theirs) => Some("escapes * | ' where the standard does not, or not a last space"),
        _ if host(ours).contains("xn--") && host(ours).contains('*') => Some("escapes * before making Punycode"),
        _ if text.starts_with("data:") && text.contains(['\t', '\r', '\n']) => {
            Some("keeps tabs and line breaks in data:")
        }
        _ if !Parts::of_reference(ours).special && ours.contains(".\\") => {
            Some("ends a dot segment at \\ in any scheme")
        }
        _ if ours.starts_with("file:////") => Some("drops the empty segments that start a file: path"),
        _ => None,
    }
}

#[wasm_bindgen_test]
fn hrefs_equal_the_browsers_but_for_its_known_departures() {
    let mut departures = std::collections::BTreeMap::new();
    let mut unexplained = Vec::new();
    for seed in 0..GENERATED {
        let text = generate::pasted(&mut Rng::with_seed(seed));
        let base = (seed % 2 == 0).then_some("https://base.example/a/b?c");
        let ours = standard::parse(&text, base).ok().map(|parsed| parsed.href);
        let theirs =
            base.map_or_else(|| Url::new(&text), |base| Url::new_with_base(&text, base)).ok().map(|url| url.href());
        match (ours != theirs).then(|| departure(&text, ours.as_deref(), theirs.as_deref())) {
            Some(Some(kind)) => *departures.entry(kind).or_insert(0) += 1,
            Some(None) => unexplained.push(format!("{text:?}: {ours:?}, but the browser {theirs:?}")),
            None => {}
        }
    }
    console_log!("{departures:#?}");
    unexplained.sort_by_key(String::len);
    assert!(unexplained.is_empty(), "{}:\n{}", unexplained.len(), unexplained[..unexplained.len().min(40)].join("\n"));
}
