//! A link's breakdown, as an indented list.

use std::io::Write;

use triplet_core::document::{Field, Found};
use triplet_core::link::{Form, Host};
use triplet_core::report::{Fact, Inspection, Layer, Link, Parameter, Part, Redirect, Request, Section};
use triplet_core::secrets::without_passwords;
use triplet_core::text::counted;
use triplet_core::text::invisible::spell_out;

/// A longer line is cut.
const MOST_BYTES: usize = 64 << 10;
/// Pairs shown of one server's reading.
const MOST_PAIRS: usize = 50;

struct List<'a> {
    out: &'a mut dyn Write,
    depth: usize,
}

/// Where in its document a link stands.
pub fn place(out: &mut dyn Write, found: &Found, line: Option<usize>) {
    let mut list = List { out, depth: 0 };
    let line = line.map(|line| format!("line {line}")).unwrap_or_default();
    let Field { place, method, status, label, message, .. } = *found.field;
    // A request's method and status have rows of their own.
    let [place, method, status] = if message.is_some() { [""; 3] } else { [place, method, status] };
    let place: Vec<&str> = [&line, place, method, status].into_iter().filter(|words| !words.is_empty()).collect();
    if !found.text().is_empty() {
        list.row("found", &without_passwords(found.text()));
    }
    if !place.is_empty() {
        list.row("in", &place.join(", "));
    }
    if !label.is_empty() {
        list.row("label", &without_passwords(label));
    }
}

/// A layer that stands in no link, such as a bare token.
pub fn layer(out: &mut dyn Write, layer: &Layer) {
    List { out, depth: 0 }.layer(layer);
}

/// A link's breakdown. One of many ends in an empty line.
pub fn inspection(out: &mut dyn Write, inspection: &Inspection, is_one_of_many: bool) {
    let Some(link) = &inspection.link else { return };
    let mut list = List { out, depth: 0 };
    list.redirects(&inspection.redirects);
    list.other_spellings(inspection, link);
    if let Some(request) = &link.request {
        for (label, text) in [("method", &request.method), ("status", &request.status), ("redirect", &request.redirect)]
        {
            if !text.is_empty() {
                list.row(label, text);
            }
        }
    }
    if link.scheme.is_none() && link.form == Form::AssumedScheme {
        let is_http = inspection.href.as_ref().is_some_and(|href| href.starts_with("http:"));
        list.row("scheme", if is_http { "http (assumed)" } else { "https (assumed)" });
    }
    list.link(link);
    if let Some(request) = &link.request {
        list.request(request);
    }
    for text in &inspection.signed_texts {
        list.row("signed", &text.label);
        // Not indented, so that a copy has the bytes that were signed.
        list.lines(&text.value);
    }
    list.servers(inspection);
    if is_one_of_many {
        list.line("");
    }
}

impl List<'_> {
    fn line(&mut self, text: &str) {
        let shown = &text[..text.floor_char_boundary(MOST_BYTES)];
        let rest = if shown.len() < text.len() { "… (--json has all of it)" } else { "" };
        let _ = writeln!(self.out, "{:indent$}{}{rest}", "", spell_out(shown), indent = 2 * self.depth);
    }

    fn lines(&mut self, text: &str) {
        for line in text.lines() {
            self.line(line);
        }
    }

    fn row(&mut self, label: &str, value: &str) {
        self.line(&format!("{label:<9} {value}"));
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.depth += 1;
        write(self);
        self.depth -= 1;
    }

    fn redirects(&mut self, redirects: &[Redirect]) {
        let mut is_claimed = false;
        for redirect in redirects {
            is_claimed |= redirect.claimed_by.is_some();
            let through = match &redirect.claimed_by {
                Some(host) => format!("{host} decides, and is no known service"),
                None => format!("through {}", redirect.by),
            };
            let target = redirect.target.as_deref().unwrap_or("an unknown target");
            self.row(if is_claimed { "may lead to" } else { "leads to" }, &format!("{target}  ({through})"));
        }
    }

    /// How the link is written once it is cleaned or parsed.
    fn other_spellings(&mut self, inspection: &Inspection, link: &Link) {
        if let Some(cleaned) = &inspection.cleaned {
            self.row("cleaned", &link.masked(cleaned));
        } else if let Some(href) = inspection.normalised() {
            self.row("href", &link.masked(href));
            if !inspection.tidied.is_empty() {
                let changes: Vec<&str> = inspection.tidied.iter().map(|tidy| tidy.describe()).collect();
                self.row("tidied", &changes.join(", "));
            }
        }
    }

    fn servers(&mut self, inspection: &Inspection) {
        if !inspection.servers.is_empty() {
            self.row("servers", "read this query differently");
        }
        for server in &inspection.servers {
            let pairs: Vec<String> =
                server.pairs.iter().take(MOST_PAIRS).map(|(name, value)| format!("{name}={value}")).collect();
            self.line(&format!("  {:<10} {}", server.language, pairs.join(" | ")));
            if let Some(remark) = &server.remark {
                self.line(&format!("  {:<10} {remark}", ""));
            }
        }
    }

    fn link(&mut self, link: &Link) {
        if let Some(scheme) = &link.scheme {
            self.row("scheme", &scheme.decoded);
        } else if link.form == Form::AssumedScheme && self.depth > 0 {
            // That of the outermost link depends on who requests it, and is told before this.
            self.row("scheme", "https (assumed)");
        }
        self.authority(link);
        if !link.path.typed.is_empty() {
            self.row("path", &link.path.decoded);
        }
        if link.segments.iter().any(|segment| segment.typed != segment.decoded || segment.detail.is_some()) {
            self.indented(|list| link.segments.iter().for_each(|segment| list.part("/ ", segment, "")));
        }
        self.facts(&link.facts);
        if link.query.is_some() {
            self.row("query", &counted(link.parameter_count, "parameter"));
        }
        self.parameters(&link.parameters);
        if let Some(fragment) = &link.fragment {
            self.part("fragment  ", fragment, "  (never sent to the server)");
        }
        self.parameters(&link.fragment_parameters);
        if let Some(layer) = &link.layer {
            self.layer(layer);
        }
    }

    fn authority(&mut self, link: &Link) {
        if let Some(user) = &link.user {
            self.row("user", &user.decoded);
        }
        if link.password.is_some() {
            self.row("password", "(masked; --json has it)");
        }
        if let Some(names) = &link.host_names {
            self.host(names);
        } else if let Some(host) = &link.host
            && !host.typed.is_empty()
        {
            self.row("host", &host.decoded);
        }
        if let Some(port) = &link.port {
            self.row("port", &port.decoded);
        }
    }

    fn host(&mut self, Host { ascii, unicode, domain }: &Host) {
        if unicode == ascii {
            self.row("host", ascii);
        } else {
            self.row("host", &format!("{unicode} ({ascii})"));
        }
        if let Some(domain) = domain
            && domain != ascii
        {
            self.row("domain", domain);
        }
    }

    fn facts(&mut self, facts: &[Fact]) {
        for fact in facts {
            self.row(&fact.label.to_lowercase(), &fact.value);
        }
    }

    fn parameters(&mut self, parameters: &[Parameter]) {
        self.indented(|list| parameters.iter().for_each(|parameter| list.parameter(parameter)));
    }

    fn request(&mut self, request: &Request) {
        for section in Section::EVERY {
            let (ordinary, fields): (Vec<_>, Vec<_>) =
                request.fields.iter().filter(|field| field.section == section).partition(|field| field.is_ordinary);
            if ordinary.is_empty() && fields.is_empty() {
                continue;
            }
            self.line(&section.heading().to_lowercase());
            self.indented(|list| {
                for field in fields {
                    let name = if field.name.is_empty() { String::new() } else { format!("{} = ", field.name) };
                    list.part(&name, &field.value, "");
                }
                if !ordinary.is_empty() {
                    list.line(&format!("({}; --json has them)", counted(ordinary.len(), "ordinary header")));
                }
            });
        }
    }

    fn parameter(&mut self, parameter: &Parameter) {
        let name = &parameter.name.decoded;
        let meaning = parameter.meaning.as_ref().map(|meaning| format!("    # {meaning}")).unwrap_or_default();
        match &parameter.value {
            Some(value) => self.part(&format!("{name} = "), value, &meaning),
            None => self.line(&format!("{name}  (no =){meaning}")),
        }
    }

    fn part(&mut self, before: &str, part: &Part, after: &str) {
        let Some(detail) = &part.detail else { return self.line(&[before, &part.decoded, after].concat()) };
        self.line(&[before, if detail.binary { "(binary)" } else { &part.decoded }, after].concat());
        self.indented(|list| {
            if let Some(hex) = &detail.hex {
                list.line(&format!("in hex: {hex}"));
            }
            if let Some(charset) = &detail.charset {
                list.line(&format!("read as {charset}"));
            }
            for reading in &detail.readings {
                list.line(&format!("in {}: {}", reading.charset, reading.text));
            }
            if let Some(layer) = &detail.layer {
                list.layer(layer);
            }
        });
    }

    fn layer(&mut self, layer: &Layer) {
        let guess = if layer.guess { " (a guess)" } else { "" };
        self.line(&format!("> {}, {}{guess}", layer.kind.label, layer.step.words()));
        self.indented(|list| {
            match &layer.link {
                Some(link) => list.link(link),
                None => list.lines(&layer.laid_out(usize::MAX)),
            }
            list.facts(&layer.facts);
            for child in &layer.children {
                list.layer(child);
            }
        });
    }
}
