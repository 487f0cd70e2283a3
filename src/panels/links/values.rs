//! One column's values with their counts, and the filters that were chosen among them.

use leptos::prelude::*;
use triplet_core::table::{Count, Filter, Selection, Sheet, Wanted};
use triplet_core::text::{counted, grouped};

use crate::state::{Bench, ShownRows};
use crate::widgets::{Button, block, drawn_on_one_line, element, inline, only_if, words};

/// How much of a value its filter shows.
const CHIP_BYTES: usize = 60;

fn heading_of(sheet: &Sheet, name: &str) -> AnyView {
    let column = sheet.offered.iter().find(|column| column.name == name);
    inline("", drawn_on_one_line(column.map_or(name, |column| &column.words), &[]))
}

fn value(text: Option<&str>) -> AnyView {
    match text {
        None => words("muted", "missing"),
        Some("") => words("muted", "empty"),
        Some(text) => inline("mono", drawn_on_one_line(text, &[])),
    }
}

pub(super) fn values(bench: Bench, table: &ShownRows, wanted: &Wanted) -> AnyView {
    let (links, sheet, selection, name) = (bench.links, &*table.sheet, &wanted.selection, &wanted.counted);
    let is_counted = table.wanted.counted == *name;
    let listed = if is_counted { &sheet.values.listed[..] } else { &[] };
    let most = listed.iter().map(|value| value.count).max().unwrap_or(1);
    let line = |count: &Count| {
        let filter = Filter { column: name.clone(), value: count.value.clone() };
        let bar = element("span", "bar").styled(format!("width:{}%", count.count * 100 / most)).holding(Vec::new());
        let content = vec![value(count.value.as_ref().and(Some(&count.words))), bar, words("", grouped(count.count))];
        Button::class("counted")
            .pressed(selection.filters.contains(&filter))
            .holding(content.into_any(), Box::new(move || links.toggle_filter(&filter)))
    };
    let sort = |label: &'static str, is_descending: bool| {
        let is_on = selection.sorted_by == *name && selection.is_descending == is_descending;
        let sorted_by = if is_on { String::new() } else { name.clone() };
        Button::class("button").pressed(is_on).view(label, move || {
            links.select(&|selection| {
                (selection.sorted_by, selection.is_descending) = (sorted_by.clone(), is_descending && !is_on);
            });
        })
    };
    let close = move || {
        links.view.write().wanted.counted.clear();
        crate::browser::focus("links-rows");
    };
    let head = vec![
        element("h2", "").holding(vec![heading_of(sheet, name)]),
        words("muted", if is_counted { counted(sheet.values.distinct, "value") } else { "Counting…".to_owned() }),
        block("buttons", vec![Button::class("quiet").named("Close the values".to_owned()).view("Close", close)]),
    ];
    let hint = match sheet.values.distinct > sheet.values.listed.len() {
        true => "These are the most frequent. Choose one to show only its links.",
        false => "Choose a value to show only its links.",
    };
    element("div", "card values").with("translate", "no").holding(vec![
        block("card-head", head),
        block("table-bar", vec![sort("Sort A to Z", false), sort("Sort Z to A", true)]),
        block("value-list", listed.iter().map(line).collect()),
        words("muted", hint),
    ])
}

/// Each can be taken off, even once its column or its value has gone.
pub(super) fn filters(bench: Bench, sheet: &Sheet, selection: &Selection) -> AnyView {
    let chip = |filter: &Filter| {
        let content = vec![
            words("unseen", "Remove the filter "),
            heading_of(sheet, &filter.column),
            words("", ": "),
            value(filter.value.as_deref().map(|text| &text[..text.floor_char_boundary(CHIP_BYTES)])),
        ];
        let filter = filter.clone();
        Button::class("button chip").holding(content.into_any(), Box::new(move || bench.links.toggle_filter(&filter)))
    };
    only_if(!selection.filters.is_empty(), || {
        element("div", "table-bar").with("translate", "no").holding(selection.filters.iter().map(chip).collect())
    })
}
