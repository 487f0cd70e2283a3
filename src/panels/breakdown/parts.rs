//! The strip of a link's parts, and the fold that gives each as typed and decoded.

use leptos::prelude::*;
use triplet_core::link::{Form, Piece};
use triplet_core::report::{Link, Part};

use super::{ALL_PARTS, PASSWORD, Scope, clipped, copy_button};
use crate::state::Bench;
use crate::widgets::{Button, Views, block, element, inline, nothing, only_if, row, table, words};

pub(super) fn label(piece: Piece) -> &'static str {
    match piece {
        Piece::Scheme => "Scheme",
        Piece::User => "User",
        Piece::Password => "Password",
        Piece::Host => "Host",
        Piece::Port => "Port",
        Piece::Fragment => "Fragment",
        Piece::Route => "Route",
        _ => "Path",
    }
}

fn placeholder(link: &Link, piece: Piece) -> String {
    match (piece, link.default_port) {
        (Piece::Scheme, _) if link.form == Form::AssumedScheme => "https (assumed)".to_owned(),
        (Piece::Port, Some(port)) => format!("{port} (default)"),
        _ => "none".to_owned(),
    }
}

pub(super) fn parts(scope: &Scope, href: Option<&str>) -> AnyView {
    let (bench, link) = (scope.bench, scope.link);
    let is_open = bench.disclosure.read().is_toggled(ALL_PARTS);
    let toggle = Button::class("fold").expanded(is_open).view("All parts", move || bench.toggle(ALL_PARTS));
    only_if(link.form != Form::Query || link.fragment.is_some() || link.request.is_some(), || {
        block(
            "parts",
            vec![
                block("strip", strip(scope, is_open).into_iter().chain([toggle]).collect()),
                only_if(is_open, || spellings(scope, href)),
            ],
        )
    })
}

/// One of the link's parts, with its label. With `all`, it is offered even if the link lacks it.
fn part(scope: &Scope, piece: Piece, all: bool) -> AnyView {
    let (bench, link) = (scope.bench, scope.link);
    let is_typing = scope.is_typing_in(&scope.id(piece));
    let is_there = link.part(piece).is_some_and(|part| piece != Piece::Path || !part.typed.is_empty());
    // An assumed scheme and a default port say something even where they are not written.
    let is_offered =
        all || piece == Piece::Scheme || (piece == Piece::Port && link.default_port.is_some() && scope.depth == 0);
    if !(is_there || is_typing || (is_offered && link.is_url())) {
        return nothing();
    }
    let (class, extra) = match piece {
        Piece::Password if is_there => ("part", password_switch(bench)),
        Piece::Fragment if is_there => ("part", words("", " (never sent to the server)")),
        Piece::Host => ("part host", nothing()),
        Piece::Path => ("part path", nothing()),
        _ => ("part", nothing()),
    };
    let name = if scope.depth > 0 { format!("{} of the nested link", label(piece)) } else { label(piece).to_owned() };
    // Its parameters have a table of their own.
    let is_listed = piece == Piece::Fragment && !link.fragment_parameters.is_empty() && !is_typing && !all;
    let value = if is_listed {
        inline("field", vec![words("placeholder", "listed below")])
    } else {
        scope.field(piece, name, &placeholder(link, piece))
    };
    let caption = inline("muted", vec![words("", label(piece)), extra]);
    scope.standing_for(element("div", class), Some(piece)).holding(vec![caption, value])
}

fn password_switch(bench: Bench) -> AnyView {
    let label = if bench.disclosure.read().is_toggled(PASSWORD) { "Hide" } else { "Show" };
    Button::class("quiet").named(format!("{label} the password")).view(label, move || bench.toggle(PASSWORD))
}

fn fact(label: &str, value: &str) -> AnyView {
    block("part", vec![inline("muted", vec![words("", label)]), inline("field", vec![clipped(value)])])
}

/// With `all`, the parts that the link could have but lacks are offered too.
pub(super) fn strip(scope: &Scope, all: bool) -> Views {
    let link = scope.link;
    let request = link.request.iter().flat_map(|request| [("Method", &request.method), ("Status", &request.status)]);
    let mut cells: Views =
        request.filter(|(_, value)| !value.is_empty()).map(|(label, value)| fact(label, value)).collect();
    cells.extend(Piece::PARTS.map(|piece| part(scope, piece, all)));
    let redirect = link.request.as_ref().map(|request| &request.redirect).filter(|redirect| !redirect.is_empty());
    cells.extend(redirect.map(|redirect| fact("Redirects to", redirect)));
    if let Some((names, host)) =
        link.host_names.as_ref().zip(link.host.as_ref()).filter(|(names, _)| names.ascii != names.unicode)
    {
        cells.extend((host.decoded != names.unicode).then(|| fact("Host in Unicode", &names.unicode)));
        cells.extend((host.decoded != names.ascii).then(|| fact("Host in Punycode", &names.ascii)));
    }
    cells.extend(link.facts.iter().map(|known| fact(&known.label, &known.value)));
    cells
}

fn spellings(scope: &Scope, href: Option<&str>) -> AnyView {
    let (bench, link) = (scope.bench, scope.link);
    let hides_password = !bench.disclosure.read().is_toggled(PASSWORD);
    let cell = |what: String, text: &str, shown: &str| {
        block("copyable", vec![clipped(shown), copy_button(bench, "Copy", &what, text)])
    };
    let both = |label: &str, part: &Part| {
        let shown = |text| if label == "Password" && hides_password { "••••••" } else { text };
        let cells = [("as typed", &part.typed), ("decoded", &part.decoded)]
            .map(|(how, text)| cell(format!("{label}, {how}"), text, shown(text.as_str())));
        row("", 0, [words("muted", label)].into_iter().chain(cells).collect())
    };
    let mut rows = Vec::new();
    for piece in Piece::PARTS {
        if piece == Piece::Fragment {
            rows.extend(link.query.iter().map(|query| both("Query", query)));
        }
        rows.extend(link.part(piece).filter(|part| !part.typed.is_empty()).map(|part| both(label(piece), part)));
    }
    let mut derived = |label: &'static str, text: &str, shown: &str| {
        rows.push(row("", 0, vec![words("muted", label), cell(label.to_owned(), text, shown), nothing()]))
    };
    if let Some(names) = &link.host_names {
        names.domain.iter().for_each(|domain| derived("Registered domain", domain, domain));
        if names.ascii != names.unicode {
            derived("Host in Punycode", &names.ascii, &names.ascii);
            derived("Host in Unicode", &names.unicode, &names.unicode);
        }
    }
    if let Some(href) = href {
        derived("Normalised (href)", href, &if hides_password { link.masked(href) } else { href.to_owned() });
    }
    table("plain spellings", &["Part", "As typed", "Decoded"], rows)
}
