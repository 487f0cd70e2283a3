//! Seeded inputs for the property tests.

use fastrand::Rng;

const PIECES: &[&str] = &[
    "a",
    "Z",
    "7",
    "25",
    "41",
    "be",
    "%",
    "%",
    "%25",
    "%2",
    "%2F",
    "%2f",
    "%20",
    "%26",
    "%3D",
    "%C3",
    "%A9",
    "%E6%97%A5",
    "%ED%A0%80",
    "%u00e9",
    "%uD83D",
    "%0A",
    "%00",
    "%2e",
    "+",
    "?",
    "&",
    "=",
    "#",
    "/",
    "\\",
    ":",
    "@",
    ";",
    ".",
    "..",
    " ",
    "\n",
    "\r\n",
    "\r",
    "token: ",
    "\t",
    "é",
    "e\u{301}",
    "日本",
    "😀",
    "Ã©",
    "×",
    "\u{200b}",
    "\u{202e}",
    "\u{a0}",
    "&amp;",
    "\\u0026",
    "=3D",
    "[.]",
    "'",
    "\"",
    "(",
    ")",
    "<",
    ">",
    "[",
    "]",
    "{",
    "}",
    "|",
    "~",
    "*",
    "$",
    "`",
    ",",
    "-",
    "_",
    "https://",
    "example.com",
    "xn--",
    "mailto:",
    "token=",
    "q=",
    "https%3A%2F%2Fb.example%2F%3Fx%3D",
    "eyJhIjoxfQ",
];
const STARTS: &[&str] = &[
    "https://example.com/",
    "https://example.com/p?",
    "https://example.com/?a=1&",
    "https://",
    "http://u:",
    "postgres://app:",
    "/",
    "example.com/",
    "?",
    "a=",
    "A=b;Pwd=",
    "",
    "file:///",
    "data:",
    "mailto:",
    "jdbc:sqlserver://h;",
    "git@h:",
    "C:\\",
    "hxxp://",
    "<https://a.example/",
    "https://example.com/#",
    "https://urldefense.com/v3/__https://a.example/",
    "https://www.google.com/url?q=",
];

pub fn text(rng: &mut Rng, most_pieces: usize) -> String {
    (0..rng.usize(..=most_pieces))
        .map(|_| if rng.u8(..12) == 0 { rng.char(..).to_string() } else { rng.choice(PIECES).unwrap().to_string() })
        .collect()
}

/// Anything that someone might paste as a link.
pub fn pasted(rng: &mut Rng) -> String {
    rng.choice(STARTS).unwrap().to_string() + &text(rng, 14)
}

/// A link in one of the formats that are opened, mostly with something put into it.
pub fn packed(rng: &mut Rng) -> String {
    const LINKS: &[&str] = &[
        "https://a.example/#logsV2:log-groups/log-group/$252Faws$3Fa$3D~(b~'c*20d)",
        "https://a.example/#graph=~(password~'b*20c~d~(~1~(~)))",
        "https://a.example/?d=attachment%3Bfilename*%3Dlatin1''%25FC",
        "https://a.example/#code/MYewdgzgLgBA5gJwKZKgSzHAXDaCNwC8MARABZIA2VIMADlQIYCeiIArmACakDcQA",
        "https://a.example/?s=q1YqSS0uUbJSykjNyclXKM8vyklRqgUA",
        "https://a.example/u!aHR0cHM6Ly9hLmV4YW1wbGUv",
        "https://a.example/01ARZ3NDEKTSV4RRFFQ69G5FAV;a=1#:~:text=a-,b",
        "https://www.google.com/amp/s/a.example/?token=1",
        "https://r.search.yahoo.com/RU=https%3a%2f%2fa.example%2f%3ftoken%3d1/RK=2",
        "https://a.awstrack.me/L0/https:%2F%2Fa.example%2F/1",
        "intent://a#Intent;S.browser_fallback_url=https%3A%2F%2Fa.example;end",
        "WIFI:S:a;P:b;;",
        "ss://YWVzOnB3@a.example:1",
        "vmess://eyJpZCI6ImEifQ==",
        "trojan://a@b.example:1#c",
    ];
    let mut link = rng.choice(LINKS).unwrap().to_string();
    link.insert_str(rng.usize(..=link.len()), &text(rng, 3));
    link
}

/// A link with every part, each spelled oddly but within its delimiters.
pub fn link(rng: &mut Rng) -> String {
    let count = rng.usize(1..5);
    let mut part = |banned: &str| {
        "x".to_owned() + &text(rng, 4).replace(|character: char| character <= ' ' || banned.contains(character), "")
    };
    let pairs: Vec<String> = (0..count)
        .map(|index| if index == 2 { part("&=#") } else { format!("{}={}", part("&=#"), part("&#")) })
        .collect();
    let [user, password, first, second] = ["/\\?#@:", "/\\?#@", "/\\?#", "/\\?#"].map(&mut part);
    format!("https://{user}:{password}@Example.com:8443/{first}/{second}?{}#{}", pairs.join("&"), part("=?"))
}

/// A document of some kind, with a few stretches lost, added or repeated.
pub fn document(rng: &mut Rng) -> Vec<u8> {
    let samples: Vec<&str> = include_str!("../data/documents.jsonl").lines().collect();
    let mut bytes = serde_json::from_str::<String>(rng.choice(samples).unwrap()).unwrap().into_bytes();
    for _ in 0..rng.usize(..4) {
        let start = rng.usize(..=bytes.len());
        let end = rng.usize(start..=bytes.len());
        match rng.u8(..5) {
            0 => drop(bytes.drain(start..end)),
            1 => bytes.extend_from_within(start..end),
            2 => bytes.insert(start, rng.u8(..)),
            _ => drop(bytes.splice(start..start, text(rng, 3).into_bytes())),
        }
    }
    bytes
}
