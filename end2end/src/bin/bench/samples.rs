//! Texts to measure with. The seed of the generated ones is new on each run, so nothing can be tuned to them.

use std::path::Path;

use anyhow::Context;
use fastrand::{Rng, choice};
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Links,
    Cjk,
    Json,
    Log,
    /// One line in a hundred has a stray `%` or a byte that is not UTF-8.
    FaultyLog,
}

pub const KINDS: [(Kind, &str); 5] = [
    (Kind::Links, "ASCII links"),
    (Kind::Cjk, "CJK"),
    (Kind::Json, "JSON"),
    (Kind::Log, "log"),
    (Kind::FaultyLog, "log with faults"),
];

pub fn word(rng: &mut Rng) -> String {
    (0..rng.usize(3..10)).map(|_| rng.lowercase()).collect()
}

/// A path and a query, with the values written by `spell`.
fn request(rng: &mut Rng, spell: fn(&str) -> String) -> String {
    let mut value = || match rng.u8(..6) {
        0 => format!("{} {}", word(rng), word(rng)),
        1 => format!("{}@example.com", word(rng)),
        2 => rng.u32(..100_000).to_string(),
        3 => format!("/{}/{}", word(rng), word(rng)),
        _ => word(rng),
    };
    let names = ["q", "id", "page", "sort", "utm_source", "next", "lang", "user"];
    let first = fastrand::usize(..4);
    let pairs: Vec<String> =
        names[first..first + fastrand::usize(1..5)].iter().map(|name| format!("{name}={}", spell(&value()))).collect();
    format!("/{}/{}?{}", word(rng), word(rng), pairs.join("&"))
}

fn escaped(text: &str) -> String {
    text.bytes()
        .map(|byte| {
            if byte.is_ascii_alphanumeric() || byte == b'.' {
                char::from(byte).to_string()
            } else {
                format!("%{byte:02X}")
            }
        })
        .collect()
}

/// About `bytes` of whole lines: with escapes, to be decoded, or plain, to be encoded.
pub fn text(kind: Kind, is_encoded: bool, bytes: usize) -> String {
    let rng = &mut Rng::new();
    let spell: fn(&str) -> String = if is_encoded { escaped } else { str::to_owned };
    let mut line = || match kind {
        Kind::Links => format!("https://{}.example.com{}", word(rng), request(rng, spell)),
        Kind::Cjk => spell(&(0..rng.usize(10..40)).map(|_| rng.char('一'..='龥')).collect::<String>()),
        Kind::Json => {
            spell(&format!(r#"{{"id":{},"name":"{} {}","tags":["{}"]}}"#, rng.u32(..), word(rng), word(rng), word(rng)))
        }
        Kind::Log | Kind::FaultyLog => {
            let fault = if kind == Kind::FaultyLog && rng.u8(..100) == 0 {
                choice(["&off=100%pure", "&n=caf%E9"]).unwrap()
            } else {
                ""
            };
            let (address, time, request) = (rng.u8(..), rng.u8(10..60), request(rng, spell));
            format!(
                r#"192.0.2.{address} - - [02/Jan/2027:10:{time}:07 +0000] "GET {request}{fault} HTTP/1.1" 200 {} "-" "Mozilla/5.0 (X11; Linux x86_64)""#,
                rng.u16(..)
            )
        }
    };
    let mut text = String::new();
    while text.len() < bytes {
        text += &line();
        text.push('\n');
    }
    text
}

/// The file of this name in the folder that `TRIPLET_FILES` names, if it names one.
pub fn real(name: &str) -> anyhow::Result<Option<String>> {
    let Some(folder) = std::env::var_os("TRIPLET_FILES") else { return Ok(None) };
    let text = std::fs::read_to_string(Path::new(&folder).join(name)).with_context(|| format!("reading {name}"))?;
    Ok(Some(text))
}

/// `text` again and again, to at least `bytes`.
pub fn repeated(text: &str, bytes: usize) -> String {
    text.repeat(bytes.div_ceil(text.len()))
}

/// A list's links, three to a line.
pub fn tab_separated(links: &str) -> String {
    links.lines().collect::<Vec<_>>().chunks(3).map(|row| row.join("\t") + "\n").collect()
}

/// A list's links, each with five faults that have a repair.
pub fn with_faults(links: &str) -> String {
    links.lines().map(|link| format!("{link}&a=5%&b=x%2520y&mail=a+b@c.example&c=1;d=2&e=%u00e9\n")).collect()
}

/// A list's links, each with a word in a legacy charset, which has to be guessed.
pub fn with_legacy_words(links: &str) -> String {
    const WORDS: [&str; 3] = ["caf%E9", "%D6%D0%CE%C4", "%EA%E8%ED%EE"];
    links.lines().zip(WORDS.iter().cycle()).map(|(link, word)| format!("{link}&word={word}\n")).collect()
}

/// A list's links, each inside a redirect that has a tracking parameter.
pub fn wrapped(links: &str) -> String {
    links.lines().map(|link| format!("https://example.com/redirect?next={}&utm_medium=mail\n", escaped(link))).collect()
}

/// Puts a list's links into a document of another kind.
type Writer = fn(&str) -> String;

pub const DOCUMENTS: [(&str, Writer); 5] =
    [("CSV", csv), ("JSON", json), ("markup", markup), ("mail", mail), ("HAR", har)];

fn csv(links: &str) -> String {
    let rows: String = links.lines().enumerate().map(|(nth, link)| format!("{nth},\"Doe, Pat\",{link}\n")).collect();
    format!("id,name,url\n{rows}")
}

fn json(links: &str) -> String {
    links.lines().enumerate().map(|(nth, link)| json!({ "id": nth, "url": link })).collect::<Value>().to_string()
}

fn markup(links: &str) -> String {
    let anchor = |link: &str| format!("<p><a href=\"{}\">Read on</a></p>\n", link.replace('&', "&amp;"));
    format!("<html>\n{}</html>\n", links.lines().map(anchor).collect::<String>())
}

fn mail(links: &str) -> String {
    let headers = "From: pat@example.com\nSubject: Links\nMIME-Version: 1.0\nContent-Type: text/html\n\
        Content-Transfer-Encoding: quoted-printable\n";
    format!("{headers}\n{}", markup(links).replace('=', "=3D"))
}

pub fn har(links: &str) -> String {
    let entry = |link| {
        let headers = json!([{ "name": "Accept", "value": "*/*" }, { "name": "Cookie", "value": "theme=dark" }]);
        json!({ "request": { "method": "GET", "url": link, "headers": headers }, "response": { "status": 200 } })
    };
    let entries: Value = links.lines().map(entry).collect();
    format!(r#"{{"log":{{"version":"1.2","entries":{entries}}}}}"#)
}

pub fn with_entries_repeated(har: &str, times: usize) -> anyhow::Result<String> {
    let mut har: Value = serde_json::from_str(har)?;
    let entries = har["log"]["entries"].as_array_mut().context("the HAR file has no entries")?;
    *entries = vec![entries.clone(); times].concat();
    Ok(serde_json::to_string_pretty(&har)?)
}

/// A link whose SAML message inflates to a gigabyte.
pub fn deflate_bomb() -> String {
    let script = "import base64, zlib; print(base64.urlsafe_b64encode(zlib.compress(b'<' * 10**9)[2:-4]).decode())";
    let output = std::process::Command::new("python3").args(["-c", script]).output().expect("python3 runs");
    format!("https://example.com/?SAMLRequest={}", String::from_utf8_lossy(&output.stdout).trim())
}
