//! The table's controls: what it shows, changes to its rows, and its export.

use leptos::prelude::*;
use triplet_core::edit::Action;
use triplet_core::secrets::redaction_caveat;
use triplet_core::table::{Format, Heading, Selection, Sheet};
use triplet_core::text::{counted, grouped};
use web_sys::{HtmlTextAreaElement, KeyboardEvent};

use crate::browser;
use crate::panels::breakdown::change_items;
use crate::state::{Bench, Outcomes, ShownRows, TableView};
use crate::widgets::{
    Button, TextArea, block, button, checkbox, drawn_on_one_line, element, inline, menu, menu_item, only_if, words,
};

/// The key of the fold that holds the form for a parameter.
const FORM: &str = "links form";
const NAME_FIELD: &str = "links-name";
const VALUE_FIELD: &str = "links-value";
const COLUMN_FIELD: &str = "links-column";

fn text_of(id: &str) -> String {
    browser::element::<HtmlTextAreaElement>(id).map(|field| field.value()).unwrap_or_default()
}

/// A field of one line.
fn field(
    id: &str,
    name: &'static str,
    value: Option<String>,
    on_input: Box<dyn Fn()>,
    on_enter: Box<dyn Fn()>,
) -> AnyView {
    let area = TextArea { id: id.to_owned(), name: name.to_owned(), placeholder: name, value };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            event.prevent_default();
            on_enter();
        }
    };
    element("div", "filter").on("keydown", on_key).holding(vec![area.view(move |_| on_input())])
}

pub(super) fn head(bench: Bench, table: &ShownRows, view: &TableView) -> AnyView {
    const SEARCH: &str = "links-search";
    let (sheet, selection, links) = (&*table.sheet, &view.wanted.selection, bench.links);
    let toggle = |label: &'static str, is_on: bool, switch: fn(&mut Selection)| {
        Button::class("button").pressed(is_on).view(label, move || links.select(&switch))
    };
    let search = move || links.select(&|selection| selection.search = text_of(SEARCH));
    let total = counted(sheet.total, "link");
    let is_filtered = table.wanted.selection.leaves_rows_out();
    let title = if is_filtered { format!("{} of {total}", grouped(sheet.shown)) } else { total };
    let is_reading = table.progress.is_some() && !view.is_stopped;
    // The counts in these menus must be those of the rows that they would reach.
    let must_wait = is_reading || table.wanted.selection != *selection;
    let is_partial = is_filtered || (table.progress.is_some() && !is_reading);
    let buttons = vec![changes(bench, sheet, is_partial, must_wait), export(bench, sheet, view.defangs, must_wait)];
    block(
        "card-head",
        vec![
            element("h2", "").with("aria-live", if is_reading { "off" } else { "polite" }).saying(&title),
            field(SEARCH, "Search", Some(selection.search.clone()), Box::new(search), Box::new(|| ())),
            toggle("Only problems", selection.only_faults, |selection| selection.only_faults ^= true),
            toggle("Hide duplicates", selection.hides_duplicates, |selection| selection.hides_duplicates ^= true),
            columns(bench, sheet),
            block("buttons", buttons),
        ],
    )
}

fn columns(bench: Bench, sheet: &Sheet) -> AnyView {
    let item = |column: &Heading| {
        let (name, class) = (column.name.clone(), if column.name.contains(':') { "mono name" } else { "" });
        let label = vec![inline(class, drawn_on_one_line(&column.words, &[]))];
        checkbox(
            "menu-item",
            None,
            label,
            sheet.columns.contains(column),
            Box::new(move || bench.links.toggle_column(&name)),
        )
    };
    let add = move || bench.links.toggle_column(&format!("query:{}", text_of(COLUMN_FIELD).trim()));
    let other = field(COLUMN_FIELD, "Another parameter", None, Box::new(|| ()), Box::new(add));
    block("columns", vec![menu("Columns", sheet.offered.iter().map(item).chain([other]).collect())])
}

fn still_reading() -> Vec<AnyView> {
    vec![words("menu-heading", "Wait until all links are read, or press Cancel.")]
}

fn changes(bench: Bench, sheet: &Sheet, is_partial: bool, must_wait: bool) -> AnyView {
    let label = if is_partial { format!("Change {}", counted(sheet.shown, "link")) } else { "Change all".to_owned() };
    if must_wait {
        return menu(&label, still_reading());
    }
    let scope = if is_partial { format!("The {} shown", counted(sheet.shown, "row")) } else { "Every link".to_owned() };
    let mut items = vec![words("menu-heading", scope)];
    items.extend(change_items(bench, Bench::act_on_rows));
    items.push(only_if(is_partial, || {
        let outcomes = Outcomes { done: redaction_caveat(true), needless: redaction_caveat(false) };
        menu_item("Redact only these rows", "Other rows keep their secrets", move || {
            bench.act_on_rows(Action::Redact, outcomes)
        })
    }));
    items.push(menu_item("Set or remove a parameter", "", move || {
        bench.disclose(FORM, 1);
        browser::after_render(|| browser::focus(NAME_FIELD));
    }));
    menu(&label, items)
}

pub(super) fn parameter_form(bench: Bench, sheet: &Sheet) -> AnyView {
    let act = move |action: Action, done| match text_of(NAME_FIELD).is_empty() {
        true => browser::focus(NAME_FIELD),
        false => bench.act_on_rows(action, Outcomes { done, needless: "No link was changed." }),
    };
    let set = move || act(Action::Set(text_of(NAME_FIELD), text_of(VALUE_FIELD)), "The parameter is set.");
    let remove = move || act(Action::Remove(text_of(NAME_FIELD)), "The parameter is removed.");
    only_if(bench.disclosure.read().is_toggled(FORM), || {
        let rows = counted(sheet.shown, "row");
        let views = vec![
            field(NAME_FIELD, "Parameter", None, Box::new(|| ()), Box::new(|| browser::focus(VALUE_FIELD))),
            field(VALUE_FIELD, "Value", None, Box::new(|| ()), Box::new(set)),
            button(format!("Set in {rows}"), set),
            button(format!("Remove from {rows}"), remove),
            Button::class("quiet").view("Close", move || bench.toggle(FORM)),
        ];
        block("table-bar", views)
    })
}

fn export(bench: Bench, sheet: &Sheet, defangs: bool, must_wait: bool) -> AnyView {
    let item = |label, format: Format| menu_item(label, format.meaning(), move || bench.save_rows(format));
    let toggle = move || bench.links.view.write().defangs = !defangs;
    let items = || {
        vec![
            words("menu-heading", format!("Save the {} shown as", counted(sheet.shown, "row"))),
            item("CSV", Format::Csv),
            item("TSV", Format::Tsv),
            item("JSON", Format::Json),
            item("Plain list", Format::List),
            menu_item("Copy the list", "", move || bench.copy_rows(Format::List)),
            checkbox("menu-item", None, vec![words("", "Defang the links")], defangs, Box::new(toggle)),
        ]
    };
    menu("Export rows", if must_wait { still_reading() } else { items() })
}
