//! One example of the guide: its input, core's result and findings, and a link that opens it in the workbench.

use anyhow::{Context, bail};
use triplet_core::advice;
use triplet_core::codec::{Charset, Direction, Mode, Options, convert};
use triplet_core::finding::Severity;
use triplet_core::inspect::inspect;
use triplet_core::text::invisible::spell_out;
use triplet_page::example_fragment;
use triplet_page::route::Page;

use super::Base;
use crate::site::document::escape;

pub(super) fn code(text: &str) -> String {
    format!("<code translate=\"no\">{}</code>", escape(&spell_out(text)))
}

/// One of core's messages, in which quoted text stands between backticks.
fn sentence(message: &str) -> String {
    message.split('`').enumerate().map(|(nth, piece)| if nth % 2 == 0 { escape(piece) } else { code(piece) }).collect()
}

pub(super) fn example(place: Base, kind: &str, words: &[&str], text: &str) -> anyhow::Result<String> {
    let mut options = Options {
        direction: if kind == "encode" { Direction::Encode } else { Direction::Decode },
        ..Options::default()
    };
    for word in words {
        match Mode::EVERY.into_iter().find(|mode| mode.name() == *word) {
            Some(mode) => options.mode = mode,
            None => {
                options.charset = Charset::from_label(word).with_context(|| format!("{word} is no mode or charset"))?
            }
        }
    }
    let charset =
        if options.charset == Charset::UTF_8 { String::new() } else { format!(", {}", options.charset.name()) };
    let mut rows = vec![("Input".to_owned(), code(text))];
    let findings = match kind {
        "inspect" => {
            let inspection = inspect(text, &Default::default());
            let link = inspection.link.context("the example holds no link")?;
            if let Some(href) = inspection.href.filter(|href| href != text) {
                let tidied: Vec<&str> = inspection.tidied.iter().map(|tidy| tidy.describe()).collect();
                rows.push(("Normalised".to_owned(), format!("{}<br>{}", code(&href), tidied.join(", "))));
            }
            let value = |pair: &triplet_core::report::Parameter| {
                pair.value.as_ref().map_or("no value".to_owned(), |value| code(&value.decoded))
            };
            rows.extend(link.parameters.iter().map(|pair| (code(&pair.name.decoded), value(pair))));
            inspection.findings
        }
        "decode" | "encode" => {
            let conversion = convert(text, options);
            let label = if kind == "encode" { options.mode.job() } else { "Decoded" };
            rows.push((format!("{label}{charset}"), code(&conversion.text)));
            advice::of_conversion(text, options, &conversion, false).findings
        }
        _ => bail!("{kind} is no kind of example"),
    };
    for finding in findings.iter().filter(|finding| finding.severity != Severity::Note) {
        rows.push(("Finding".to_owned(), sentence(&finding.message)));
        rows.extend(finding.repair.iter().map(|repair| ("Repaired".to_owned(), code(&repair.link))));
    }
    let page = place.site.href(place.root, if kind == "encode" { Page::Encode } else { Page::Decode });
    let href = format!("{page}{}{}", if place.site.single_file { '&' } else { '#' }, example_fragment(text, options));
    let rows: String = rows.iter().map(|(label, value)| format!("<dt>{label}</dt><dd>{value}</dd>")).collect();
    Ok(format!("<div class=\"example\"><dl>{rows}</dl>{}</div>", place.link(&href, "", "Open in the workbench")))
}
