//! Generated texts. The seed is new on each run, so nothing can be tuned to them.

use fastrand::{Rng, choice};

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

/// A link whose SAML message inflates to a gigabyte.
pub fn deflate_bomb() -> String {
    let script = "import base64, zlib; print(base64.urlsafe_b64encode(zlib.compress(b'<' * 10**9)[2:-4]).decode())";
    let output = std::process::Command::new("python3").args(["-c", script]).output().expect("python3 runs");
    format!("https://example.com/?SAMLRequest={}", String::from_utf8_lossy(&output.stdout).trim())
}
