//! What the empty page offers: an example for each job.

use leptos::prelude::*;
use triplet_core::codec::Direction;

use crate::state::Bench;
use crate::widgets::{Button, block, dynamic, element, only_if, words};

struct Example {
    job: &'static str,
    /// The telling part of `text`.
    glimpse: &'static str,
    text: &'static str,
    /// What the job needs besides the text.
    then: fn(Bench),
}

const fn example(job: &'static str, glimpse: &'static str, text: &'static str) -> Example {
    Example { job, glimpse, text, then: |_| {} }
}

const TO_DECODE: &[Example] = &[
    example(
        "Find why a link fails",
        "…&team=Red%2520Sox&hint=pat+news@…",
        "https://id.example.com/authorize?client_id=web&redirect_uri=https%3A%2F%2Fapp.example.com%2Fcb%3Ftab%3Dbilling%26lang%3Dde&team=Red%2520Sox&hint=pat+news@example.com",
    ),
    example(
        "See where a mail link leads",
        "…safelinks.protection.outlook.com/?url=…",
        "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fwww.google.com%2Furl%3Fq%3Dhttps%253A%252F%252Fexample.com%252Fplans%253Fid%253D7&data=05%7Cpat%40example.com",
    ),
    example(
        "Read and edit what is inside",
        "…&state=eyJyZXR1cm5UbyI6Ii9ob21lIn0",
        "https://app.example.com/callback?lang=de&state=eyJyZXR1cm5UbyI6Ii9ob21lIn0",
    ),
    example(
        "Read a curl command",
        "curl 'https://api…' --data 'item%5B0%5D=…'",
        "curl 'https://api.example.com/orders?dry_run=1' \\\n  -H 'X-Team: shop' -b 'lang=de; cart=7' \\\n  --data 'item%5B0%5D=green+tea&note=50%25+off'",
    ),
    example(
        "Put a log or a list in a table",
        "192.0.2.1 - - \"GET /s?q=caf%C3%A9 …",
        "192.0.2.1 - - [04/Jan/2027:10:00:01 +0000] \"GET /s?q=caf%C3%A9 HTTP/1.1\" 200 512\n\
         192.0.2.7 - - [04/Jan/2027:10:00:04 +0000] \"GET /s?q=100%pure HTTP/1.1\" 400 97\n\
         192.0.2.1 - - [04/Jan/2027:10:00:09 +0000] \"GET /cart?id=7 HTTP/1.1\" 200 2048\n\
         192.0.2.9 - - [04/Jan/2027:10:00:12 +0000] \"GET /s?q=green+tea HTTP/1.1\" 200 734\n",
    ),
    Example {
        then: Bench::redact,
        ..example(
            "Share it without its secrets",
            "…?user=pat&access_token=REDACTED",
            "https://files.example.com/report.pdf?user=pat&access_token=k7Qw2xLp9ZrT4vNb",
        )
    },
];

const TO_ENCODE: &[Example] = &[
    example("Encode one value", "café & tea 🍵", "café & tea 🍵"),
    Example {
        then: |bench| bench.options.write().mode = triplet_core::codec::Mode::Link,
        ..example(
            "Make a link safe to open",
            "https://bücher.example/Q1 report.pdf…",
            "https://bücher.example/Q1 report.pdf?für=Zoë",
        )
    },
    example("Turn JSON into a query", r#"{"q": "R&D", "tag": ["a b", "c"]}"#, r#"{"q": "R&D", "tag": ["a b", "c"]}"#),
];

pub fn examples(bench: Bench) -> AnyView {
    dynamic(move || only_if(bench.input.read().text() == Some(""), || list(bench)))
}

fn list(bench: Bench) -> AnyView {
    let examples = if bench.options.get().direction == Direction::Encode { TO_ENCODE } else { TO_DECODE };
    let build = move || {
        bench.set_text("https://".to_owned());
        bench.toggle(super::breakdown::ALL_PARTS);
        bench.focus_when_answered(Some("field-host".to_owned()));
    };
    element("section", "examples").with("aria-label", "Examples").holding(vec![
        element("h2", "").saying("Or try an example"),
        Button::class("quiet").view("Build a link from its parts", build),
        block("example-cards", examples.iter().map(|example| card(bench, example)).collect()),
    ])
}

fn card(bench: Bench, example: &'static Example) -> AnyView {
    let open = move || {
        bench.set_text(example.text.to_owned());
        crate::browser::scroll_into_view(".card.input");
        (example.then)(bench);
    };
    let glimpse = element("span", "mono").with("translate", "no").with("aria-hidden", "true").saying(example.glimpse);
    Button::class("card").holding(vec![words("", example.job), glimpse].into_any(), Box::new(open))
}
