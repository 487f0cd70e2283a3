//! What a request holds besides its address: its body, cookies and headers.

use leptos::prelude::*;
use triplet_core::link::Piece;
use triplet_core::report::{Request, Section};
use triplet_core::text::counted;

use super::{Scope, clipped};
use crate::widgets::{Button, Views, block, inline, nothing, only_if, pager, row, table};

const ORDINARY: &str = "ordinary headers";

pub(super) fn sections(scope: &Scope) -> AnyView {
    let Some(request) = &scope.link.request else { return nothing() };
    let section = |section: Section| {
        let rows = rows(scope, request, section);
        only_if(!rows.is_empty(), || table("tree", &[section.heading(), "Value", "More"], rows))
    };
    Vec::from(Section::EVERY.map(section)).into_any()
}

fn rows(scope: &Scope, request: &Request, section: Section) -> Views {
    let bench = scope.bench;
    let fields = request.fields.iter().enumerate().filter(|(_, field)| field.section == section);
    let (ordinary, mut listed): (Vec<_>, Vec<_>) = fields.partition(|(_, field)| field.is_ordinary);
    let (ordinary_count, shows_ordinary) = (ordinary.len(), bench.disclosure.read().is_toggled(ORDINARY));
    if shows_ordinary {
        listed.extend(ordinary);
    }
    let (page, pages) = pager(bench, section.heading().to_owned(), listed.len());
    let mut rows = Vec::new();
    for &(index, field) in &listed[page] {
        let name = block("name", vec![inline("field", vec![clipped(&field.name)])]);
        let tags = scope.finding_tags(&field.findings, field.value.range);
        let label = format!("{} {}", section.noun(), field.name);
        scope.push_value(&mut rows, Piece::Field(index), &label, name, tags, &Vec::new);
    }
    if ordinary_count > 0 || pages.is_some() {
        let fold = only_if(ordinary_count > 0, || {
            Button::class("fold")
                .expanded(shows_ordinary)
                .view(counted(ordinary_count, "ordinary header"), move || bench.toggle(ORDINARY))
        });
        rows.push(row("actions", 0, vec![fold, pages.unwrap_or_else(nothing), nothing()]));
    }
    rows
}
