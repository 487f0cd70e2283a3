//! The guide's tables and diagrams, each worked out by core.

use anyhow::{Context, bail};
use triplet_core::codec::{Mode, decode, encode};
use triplet_core::export::spellings;
use triplet_core::finding::Kind;
use triplet_core::link::split;
use triplet_core::percent::{EscapeTable, Plus, sets};
use triplet_core::servers::readings;
use triplet_core::text::{code_point, grouped, hex};
use unicode_segmentation::UnicodeSegmentation;

use super::Base;
use super::examples::code;
use crate::site::document::escape;

pub(super) fn figure(place: Base, name: &str, text: &str) -> anyhow::Result<String> {
    let (columns, rows): (Vec<&str>, Vec<Vec<String>>) = match name {
        "bytes" => return Ok(bytes(text)),
        "flowchart" => return flowchart(text),
        "bookmarklet" => {
            return Ok(format!("<p><a class=\"button\" id=\"bookmarklet\" rel=\"external\">{}</a></p>", escape(text)));
        }
        "address" => return Ok(own_address(text)),
        "parts" => return parts(text),
        "findings" => return findings(place),
        "worked-decode" => (vec!["Text", "Bytes", "Character"], worked_decode(text)),
        "lengths" => (
            vec!["Script", "Sample", "Characters", "Encoded", "Each", "Fit in 2,000"],
            text.lines().map(length).collect::<Option<_>>().context("expected SCRIPT: SAMPLE")?,
        ),
        "groups" => (vec!["Group", "Characters"], groups()),
        "modes" => (vec!["Mode", "Name", "Leaves alone", "Use"], Mode::EVERY.into_iter().map(mode).collect()),
        "ascii" => (
            ["Code", "Character", "Group"].into_iter().chain(Mode::EVERY.map(Mode::name)).collect(),
            (0..128).map(ascii).collect(),
        ),
        "sets" => (
            vec!["Set", "Escapes, besides controls and all past ASCII"],
            sets::URL_STANDARD.map(|(name, set)| vec![name.to_owned(), marks(&EscapeTable::new(set), true)]).into(),
        ),
        "functions" => {
            let groups = spellings(text, &Mode::Value.table()).into_iter();
            (
                vec!["Result", "Written by"],
                groups.map(|group| vec![code(&group.text), escape(&group.writers.join(", "))]).collect(),
            )
        }
        "servers" => (vec!["Language", "Function", "Reads", "Remark"], servers(text)),
        _ => bail!("there is no figure {name}"),
    };
    let head: String = columns.iter().map(|column| format!("<th scope=\"col\">{column}</th>")).collect();
    let body: String = rows.iter().map(|cells| format!("<tr><td>{}</td></tr>", cells.join("</td><td>"))).collect();
    let label = format!("Table: {}", escape(&columns.join(", ")));
    Ok(format!(
        "<div class=\"scrolls\" role=\"group\" aria-label=\"{label}\" tabindex=\"0\"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    ))
}

/// The address that opens the workbench with `rest`. `public/guide.js` puts the site's own start in.
fn own_address(rest: &str) -> String {
    format!("<p><code translate=\"no\" data-opens-with=\"{rest}\">…/decode/#{rest}</code></p>", rest = escape(rest))
}

fn spaced_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| hex(&[byte]).to_uppercase()).collect::<Vec<_>>().join(" ")
}

/// Each character above its code point, its bytes and its triplets.
fn bytes(text: &str) -> String {
    let column = |character: char| {
        let text = character.to_string();
        let steps = [code_point(character), spaced_hex(text.as_bytes()), encode(&text, Mode::Value)];
        format!("<div><b>{}</b>{}</div>", escape(&text.replace(' ', "␣")), steps.map(|step| code(&step)).concat())
    };
    let legend = "<div class=\"legend\"><span>character</span><span>code point</span><span>UTF-8 bytes</span><span>encoded</span></div>";
    format!(
        "<div class=\"scrolls\" role=\"group\" aria-label=\"From characters to triplets\" tabindex=\"0\"><div class=\"bytes\">{legend}{}</div></div>",
        text.chars().map(column).collect::<String>()
    )
}

/// Lines of `QUESTION | MODE | SAMPLE`. The last one is what is left.
fn flowchart(text: &str) -> anyhow::Result<String> {
    let step = |line: &str| {
        let &[question, mode, sample] = &line.split(" | ").collect::<Vec<_>>()[..] else { return None };
        let mode = Mode::EVERY.into_iter().find(|other| other.name() == mode)?;
        let yes = if question.ends_with('?') { "yes →" } else { "→" };
        let answer = format!("<b>{}</b>{} gives {}", mode.job(), code(sample), code(&encode(sample, mode)));
        Some(format!("<li><p>{}</p><span>{yes}</span><p>{answer}</p></li>", escape(question)))
    };
    let steps: Vec<String> =
        text.lines().map(step).collect::<Option<_>>().context("expected QUESTION | MODE | SAMPLE")?;
    Ok(format!("<ol class=\"flowchart\">{}</ol>", steps.concat()))
}

fn parts(text: &str) -> anyhow::Result<String> {
    let parts = split(text).context("the figure holds no link")?;
    let named = [
        ("scheme", parts.scheme),
        ("user", parts.user),
        ("password", parts.password),
        ("host", parts.host),
        ("port", parts.port),
        ("path", Some(parts.path)),
        ("query", parts.query),
        ("fragment", parts.fragment),
    ];
    let mut html = String::new();
    let mut done = 0;
    for (name, range) in named.into_iter().filter_map(|(name, range)| Some((name, range?))) {
        html +=
            &format!("{}<span>{}<small>{name}</small></span>", code(&text[done..range.start]), code(range.of(text)));
        done = range.end;
    }
    Ok(format!("<div class=\"anatomy\">{html}</div>"))
}

fn findings(place: Base) -> anyhow::Result<String> {
    let entry = |known: &Kind| {
        let (name, severity) = (known.code.as_str(), known.code.severity().as_str());
        Ok(format!(
            "<h2 id=\"{name}\">{} <small>{} · {severity}</small></h2>{}",
            escape(known.code.title()),
            code(name),
            place.markdown(known.explanation)?
        ))
    };
    Kind::all().map(entry).collect()
}

fn worked_decode(text: &str) -> Vec<Vec<String>> {
    let mut rest = text;
    let mut step = |character: char| {
        let typed;
        (typed, rest) = rest.split_at(character.len_utf8() * if rest.starts_with('%') { 3 } else { 1 });
        vec![
            code(typed),
            code(&spaced_hex(character.to_string().as_bytes())),
            code(&character.to_string().replace(' ', "␣")),
        ]
    };
    decode(text, Plus::Literal).chars().map(&mut step).collect()
}

fn length(line: &str) -> Option<Vec<String>> {
    let (script, sample) = line.split_once(": ")?;
    // What the eye takes for one character, such as a flag, may be several code points.
    let characters = sample.graphemes(true).count();
    let encoded = encode(sample, Mode::Value).len();
    let each = format!("{:.1}", encoded as f64 / characters as f64);
    Some(vec![
        escape(script),
        format!("<bdi>{}</bdi>", escape(sample)),
        grouped(characters),
        grouped(encoded),
        each,
        grouped(2000 * characters / encoded),
    ])
}

fn group(byte: u8) -> &'static str {
    match byte {
        _ if sets::is_unreserved(byte) => "unreserved",
        _ if sets::GENERAL_DELIMITERS.as_bytes().contains(&byte) => "general delimiter",
        _ if sets::SUB_DELIMITERS.as_bytes().contains(&byte) => "sub-delimiter",
        _ if byte.is_ascii_control() => "control",
        _ => "other",
    }
}

fn listed(bytes: impl Iterator<Item = u8>) -> String {
    let shown = |byte: u8| if byte == b' ' { "space".to_owned() } else { code(&char::from(byte).to_string()) };
    bytes.filter(|byte| !byte.is_ascii_alphanumeric()).map(shown).collect::<Vec<_>>().join(" ")
}

fn groups() -> Vec<Vec<String>> {
    let row = |(name, more): (&str, &str)| {
        vec![name.to_owned(), format!("{more}{}", listed((b' '..=b'~').filter(|&byte| group(byte) == name)))]
    };
    [
        ("unreserved", "letters, digits and "),
        ("general delimiter", ""),
        ("sub-delimiter", ""),
        ("other", "controls, everything past ASCII, "),
    ]
    .map(row)
    .into()
}

/// The printable characters that `table` changes, or those that it does not.
fn marks(table: &EscapeTable, changed: bool) -> String {
    listed((b' '..=b'~').filter(|&byte| (table.spelling(byte) != [byte]) == changed))
}

fn mode(mode: Mode) -> Vec<String> {
    let kept = match mode {
        Mode::Link => "the link's structure and its escapes".to_owned(),
        Mode::All => "nothing".to_owned(),
        _ => marks(&mode.table(), false),
    };
    vec![mode.job().to_owned(), code(mode.name()), kept, escape(mode.advice())]
}

fn ascii(byte: u8) -> Vec<String> {
    let character = char::from(byte).to_string();
    let spelled = |mode: Mode| {
        if mode != Mode::Link {
            return encode(&character, mode);
        }
        let link = encode(&format!("https://example.com/a{character}b"), mode);
        link.strip_circumfix("https://example.com/a", 'b').unwrap_or(&link).to_owned()
    };
    let cell = |mode| match spelled(mode) {
        same if same == character => "kept".to_owned(),
        nothing if nothing.is_empty() => "dropped".to_owned(),
        other => code(&other),
    };
    let name = if byte == b' ' { "space".to_owned() } else { code(&character) };
    [format!("{byte} ({byte:02X})"), name, group(byte).to_owned()].into_iter().chain(Mode::EVERY.map(cell)).collect()
}

fn servers(query: &str) -> Vec<Vec<String>> {
    let row = |reading: triplet_core::report::ServerReading| {
        let pairs: Vec<String> = reading.pairs.iter().map(|(name, value)| code(&format!("{name}={value}"))).collect();
        vec![reading.language, code(&reading.function), pairs.join("<br>"), escape(&reading.remark.unwrap_or_default())]
    };
    readings(query).into_iter().map(row).collect()
}
