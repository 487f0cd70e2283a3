//! The strip of a link's parts, and the fold that gives each as typed and decoded.

use leptos::prelude::*;
use triplet_core::link::{Form, Piece};
use triplet_core::report::{Link, Part};

use super::{ALL_PARTS, PASSWORD, Scope, clipped, copy_button};
use crate::widgets::{Button, Views, block, inline, nothing, only_if, row, table, words};

const PIECES: [Piece; 7] =
    [Piece::Scheme, Piece::User, Piece::Password, Piece::Host, Piece::Port, Piece::Path, Piece::Fragment];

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

/// With `all`, the parts that the link could have but lacks are offered too.
pub(super) fn strip(scope: &Scope, all: bool) -> Views {
    let (bench, link) = (scope.bench, scope.link);
    let is_url = link.is_url();
    let cell = |class, label: Views, value: AnyView| block(class, vec![inline("muted", label), value]);
    let part = |piece: Piece| {
        let is_typing = bench.draft.read().as_ref().is_some_and(|draft| draft.id == scope.id(piece));
        let is_offered = match piece {
            Piece::User | Piece::Password => is_url && all,
            Piece::Scheme => is_url,
            _ => is_url && scope.depth == 0,
        };
        let is_there = link.part(piece).is_some_and(|part| piece != Piece::Path || !part.typed.is_empty());
        only_if(is_there || is_offered || is_typing, || {
            let is_shown = bench.disclosure.read().is_toggled(PASSWORD);
            let (class, extra) = match piece {
                Piece::Password if is_there => {
                    let label = if is_shown { "Hide" } else { "Show" };
                    (
                        "part",
                        Button::class("quiet")
                            .named(format!("{label} the password"))
                            .view(label, move || bench.toggle(PASSWORD)),
                    )
                }
                Piece::Fragment if is_there => ("part", words("", " (never sent to the server)")),
                Piece::Host => ("part host", nothing()),
                Piece::Path => ("part path", nothing()),
                _ => ("part", nothing()),
            };
            let name =
                if scope.depth > 0 { format!("{} of the nested link", label(piece)) } else { label(piece).to_owned() };
            // Its parameters have a table of their own.
            let is_listed = piece == Piece::Fragment && !link.fragment_parameters.is_empty() && !is_typing && !all;
            let value = if is_listed {
                inline("field", vec![words("placeholder", "listed below")])
            } else {
                scope.field(piece, name, &placeholder(link, piece))
            };
            cell(class, vec![words("", label(piece)), extra], value)
        })
    };
    let fact = |label: &str, value: &str| cell("part", vec![words("", label)], inline("field", vec![clipped(value)]));
    let request = link.request.iter().flat_map(|request| [("Method", &request.method), ("Status", &request.status)]);
    let mut cells: Views =
        request.filter(|(_, value)| !value.is_empty()).map(|(label, value)| fact(label, value)).collect();
    cells.extend(PIECES.map(part));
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
    for piece in PIECES {
        rows.extend(link.query.iter().filter(|_| piece == Piece::Fragment).map(|query| both("Query", query)));
        rows.extend(link.part(piece).filter(|part| !part.typed.is_empty()).map(|part| both(label(piece), part)));
    }
    let mut derived = |label: &'static str, text: &str, shown: &str| {
        rows.push(row("", 0, vec![words("muted", label), cell(label.to_owned(), text, shown), nothing()]))
    };
    if let Some(names) = &link.host_names {
        names.domain.iter().for_each(|domain| derived("Registrable domain", domain, domain));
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
