//! A link's breakdown, as an indented list.

use std::io::Write;

use triplet_core::document::{Field, Found};
use triplet_core::link::Form;
use triplet_core::report::{Inspection, Layer, Link, Parameter, Part, Request, Section};
use triplet_core::secrets::without_passwords;
use triplet_core::text::counted;
use triplet_core::text::invisible::spell_out;

const MOST_BYTES: usize = 64 << 10;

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

pub fn layer(out: &mut dyn Write, layer: &Layer) {
    List { out, depth: 0 }.layer(layer);
}

pub fn inspection(out: &mut dyn Write, inspection: &Inspection, is_one_of_many: bool) {
    let Some(link) = &inspection.link else { return };
    let mut list = List { out, depth: 0 };
    let mut is_claimed = false;
    for redirect in &inspection.redirects {
        is_claimed |= redirect.claimed_by.is_some();
        let through = match &redirect.claimed_by {
            Some(host) => format!("{host} decides, and is no known service"),
            None => format!("through {}", redirect.by),
        };
        let target = redirect.target.as_deref().unwrap_or("an unknown target");
        list.row(if is_claimed { "may lead to" } else { "leads to" }, &format!("{target}  ({through})"));
    }
    if let Some(cleaned) = &inspection.cleaned {
        list.row("cleaned", &link.masked(cleaned));
    } else if let Some(href) = inspection.normalised() {
        list.row("href", &link.masked(href));
        if !inspection.tidied.is_empty() {
            list.row("tidied", &inspection.tidied.iter().map(|tidy| tidy.describe()).collect::<Vec<_>>().join(", "));
        }
    }
    if let Some(request) = &link.request {
        let rows = [("method", &request.method), ("status", &request.status), ("redirect", &request.redirect)];
        rows.iter().filter(|(_, text)| !text.is_empty()).for_each(|(label, text)| list.row(label, text));
    }
    if link.scheme.is_none() && link.form == Form::AssumedScheme {
        let is_http = inspection.href.as_ref().is_some_and(|href| href.starts_with("http:"));
        list.row("scheme", if is_http { "http (assumed)" } else { "https (assumed)" });
    }
    list.link(link);
    link.request.iter().for_each(|request| list.request(request));
    for text in &inspection.signed_texts {
        list.row("signed", &text.label);
        // Not indented, so that a copy has the bytes that were signed.
        text.value.lines().for_each(|line| list.line(line));
    }
    if !inspection.servers.is_empty() {
        list.row("servers", "read this query differently");
    }
    for server in &inspection.servers {
        let pairs: Vec<String> = server.pairs.iter().take(50).map(|(name, value)| format!("{name}={value}")).collect();
        list.line(&format!("  {:<10} {}", server.language, pairs.join(" | ")));
        server.remark.iter().for_each(|remark| list.line(&format!("  {:<10} {remark}", "")));
    }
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

    fn row(&mut self, label: &str, value: &str) {
        self.line(&format!("{label:<9} {value}"));
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.depth += 1;
        write(self);
        self.depth -= 1;
    }

    fn link(&mut self, link: &Link) {
        match (&link.scheme, link.form) {
            (Some(scheme), _) => self.row("scheme", &scheme.decoded),
            // That of the outermost link depends on who requests it, and is told before this.
            (None, Form::AssumedScheme) if self.depth > 0 => self.row("scheme", "https (assumed)"),
            (None, _) => {}
        }
        link.user.iter().for_each(|user| self.row("user", &user.decoded));
        link.password.iter().for_each(|_| self.row("password", "(masked; --json has it)"));
        match (&link.host_names, &link.host) {
            (Some(names), _) => {
                self.row(
                    "host",
                    &if names.unicode == names.ascii {
                        names.ascii.clone()
                    } else {
                        format!("{} ({})", names.unicode, names.ascii)
                    },
                );
                names
                    .domain
                    .iter()
                    .filter(|&domain| *domain != names.ascii)
                    .for_each(|domain| self.row("domain", domain));
            }
            (None, host) => {
                host.iter().filter(|host| !host.typed.is_empty()).for_each(|host| self.row("host", &host.decoded))
            }
        }
        link.port.iter().for_each(|port| self.row("port", &port.decoded));
        if !link.path.typed.is_empty() {
            self.row("path", &link.path.decoded);
        }
        if link.segments.iter().any(|segment| segment.typed != segment.decoded || segment.detail.is_some()) {
            self.indented(|list| link.segments.iter().for_each(|segment| list.part("/ ", segment, "")));
        }
        link.facts.iter().for_each(|fact| self.row(&fact.label.to_lowercase(), &fact.value));
        if link.query.is_some() {
            self.row("query", &counted(link.parameter_count, "parameter"));
        }
        self.indented(|list| link.parameters.iter().for_each(|parameter| list.parameter(parameter)));
        if let Some(fragment) = &link.fragment {
            self.part("fragment  ", fragment, "  (never sent to the server)");
        }
        self.indented(|list| link.fragment_parameters.iter().for_each(|parameter| list.parameter(parameter)));
        link.layer.iter().for_each(|layer| self.layer(layer));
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
                    list.part(
                        &if field.name.is_empty() { String::new() } else { format!("{} = ", field.name) },
                        &field.value,
                        "",
                    );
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
            detail.hex.iter().for_each(|hex| list.line(&format!("in hex: {hex}")));
            detail.charset.iter().for_each(|charset| list.line(&format!("read as {charset}")));
            detail.readings.iter().for_each(|reading| list.line(&format!("in {}: {}", reading.charset, reading.text)));
            detail.layer.iter().for_each(|layer| list.layer(layer));
        });
    }

    fn layer(&mut self, layer: &Layer) {
        self.line(&format!(
            "> {}, {}{}",
            layer.kind.label,
            layer.step.words(),
            if layer.guess { " (a guess)" } else { "" }
        ));
        self.indented(|list| {
            match &layer.link {
                Some(link) => list.link(link),
                None => layer.laid_out(usize::MAX).lines().for_each(|line| list.line(line)),
            }
            layer.facts.iter().for_each(|fact| list.row(&fact.label.to_lowercase(), &fact.value));
            layer.children.iter().for_each(|child| list.layer(child));
        });
    }
}
