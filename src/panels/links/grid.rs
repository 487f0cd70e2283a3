//! The rows. Only those in sight are drawn: they stay put, and the scroll bar says which they are.

use leptos::prelude::*;
use triplet_core::finding::Severity;
use triplet_core::table::{Heading, RowTag, SheetRow, Wanted};
use web_sys::{HtmlElement, KeyboardEvent};

use crate::browser;
use crate::state::{Bench, ShownRows, VISIBLE_ROWS};
use crate::widgets::{Button, Views, block, drawn_on_one_line, element, inline, only_if, words};

const ID: &str = "links-rows";
/// Browsers lay out nothing much taller, so past this a row gets less of the scroll bar than its height.
const MOST_SCROLLED_ROWS: usize = 250_000;

/// The scroller, and how many pixels it moves for a row.
fn scroller(shown: usize) -> Option<(HtmlElement, f64)> {
    let scroller: HtmlElement = browser::element(ID)?;
    let range = f64::from(scroller.scroll_height() - scroller.client_height());
    Some((scroller, range / shown.saturating_sub(VISIBLE_ROWS).max(1) as f64))
}

fn first_by_scroll_bar(shown: usize) -> Option<usize> {
    scroller(shown).map(|(scroller, step)| (f64::from(scroller.scroll_top()) / step + 0.5) as usize)
}

/// A filter or a key may have moved the rows.
fn move_scroll_bar(bench: Bench) {
    let (first, shown) =
        (bench.links.view.read_untracked().wanted.first, bench.links.table.read_untracked().sheet.shown);
    if let Some((scroller, step)) = scroller(shown)
        && first_by_scroll_bar(shown) != Some(first)
    {
        scroller.set_scroll_top((first as f64 * step + 0.5) as i32);
        bench.links.own_scroll.set_value(Some(scroller.scroll_top()));
    }
}

fn on_key(bench: Bench, event: &KeyboardEvent, first: usize, shown: usize) {
    let place = match (event.key().as_str(), bench.links.place()) {
        ("Home", _) => 0,
        ("End", _) => usize::MAX,
        ("ArrowDown" | "ArrowUp" | "PageDown" | "PageUp", None) => first,
        ("ArrowDown", Some(place)) => place + 1,
        ("ArrowUp", Some(place)) => place.saturating_sub(1),
        ("PageDown", Some(place)) => place + VISIBLE_ROWS,
        ("PageUp", Some(place)) => place.saturating_sub(VISIBLE_ROWS),
        _ => return,
    };
    event.prevent_default();
    browser::focus(ID);
    bench.links.go_to(place.min(shown.saturating_sub(1)));
}

pub(super) fn grid(bench: Bench, table: &ShownRows, wanted: &Wanted) -> AnyView {
    let sheet = &*table.sheet;
    let (first, shown) = (sheet.first, sheet.shown);
    browser::after_render(move || move_scroll_bar(bench));
    let on_scroll = move |event: web_sys::Event| {
        if bench.links.own_scroll.write_value().take() == Some(event_target::<HtmlElement>(&event).scroll_top()) {
            return;
        }
        let present = bench.links.view.read_untracked().wanted.first;
        if let Some(first) = first_by_scroll_bar(shown).filter(|&first| first != present) {
            bench.links.view.write().wanted.first = first;
        }
    };
    let mut headings: Views = sheet.columns.iter().map(|column| heading(bench, column, wanted)).collect();
    headings.push(element("th", "").with("scope", "col").holding(vec![words("unseen", "Remarks")]));
    let rows = sheet.rows.iter().enumerate().map(|(nth, shown)| row(bench, table, shown, first + nth)).collect();
    let grid =
        element("table", "").with("translate", "no").with("aria-rowcount", &(shown + 1).to_string()).holding(vec![
            element("thead", "").holding(vec![element("tr", "").with("aria-rowindex", "1").holding(headings)]),
            element("tbody", "").holding(rows),
        ]);
    let beyond = shown.saturating_sub(VISIBLE_ROWS).min(MOST_SCROLLED_ROWS);
    let sizes = format!("--rows:{};--beyond:{beyond};{}", sheet.total.min(VISIBLE_ROWS), column_sizes(&sheet.widths));
    element("div", "rows")
        .with("id", ID)
        .with("role", "region")
        .with("aria-label", "Rows. The arrow keys open one after another.")
        .with("tabindex", "0")
        .styled(sizes)
        .on("scroll", on_scroll)
        .on("keydown", move |event| on_key(bench, &event, first, shown))
        .holding(vec![block("track", vec![grid, only_if(shown == 0, || words("muted", "No link matches."))])])
}

/// Short columns get what they need, and long ones share the rest.
fn column_sizes(widths: &[usize]) -> String {
    const PADDING: usize = 3;
    const SHORT: usize = 18;
    const LONGEST: usize = 70;
    let (mut tracks, mut least) = (String::new(), 0);
    for &width in widths {
        let sure = width.min(SHORT) + PADDING;
        least += sure;
        tracks += &match width {
            ..=SHORT => format!(" {sure}ch"),
            _ => format!(" minmax({sure}ch,{}fr)", width.min(LONGEST)),
        };
    }
    format!("--columns:{tracks};--least:{least}ch")
}

/// The style sheet knows the fixed columns by their names.
fn kind_of(column: &Heading) -> &str {
    if column.name.contains(':') { "named" } else { &column.name }
}

fn heading(bench: Bench, column: &Heading, wanted: &Wanted) -> AnyView {
    let (name, is_counted) = (column.name.clone(), wanted.counted == column.name);
    let count = move || bench.links.view.write().wanted.counted = if is_counted { String::new() } else { name.clone() };
    let button = Button::class("heading")
        .expanded(is_counted)
        .holding(inline("", drawn_on_one_line(&column.words, &[])), Box::new(count));
    let order = if wanted.selection.is_descending { "descending" } else { "ascending" };
    element("th", "")
        .with("scope", "col")
        .with("data-column", kind_of(column))
        .with_if(wanted.selection.sorted_by == column.name, "aria-sort", order)
        .holding(vec![button])
}

fn row(bench: Bench, table: &ShownRows, row: &SheetRow, place: usize) -> AnyView {
    let cell = |(nth, (text, column)): (usize, (&Option<String>, &Heading))| {
        let mut content =
            text.as_deref().map_or_else(|| vec![words("muted", "–")], |text| drawn_on_one_line(text, &[]));
        // The row takes the click. The button is for the keyboard and for screen readers.
        if nth == 0 {
            content = vec![element("button", "").with("type", "button").holding(content)];
        }
        element("td", "mono").with("data-column", kind_of(column)).holding(content)
    };
    let mut cells: Views = row.cells.iter().zip(&table.sheet.columns).enumerate().map(cell).collect();
    cells.push(element("td", "marks").holding(row.marks.iter().map(mark).collect()));
    let (sheet, nth) = (table.sheet.clone(), place - table.sheet.first);
    let is_faulty = row.marks.iter().any(|mark| mark.severity != Severity::Note);
    element("tr", if is_faulty { "faulty" } else { "" })
        .with("aria-rowindex", &(place + 2).to_string())
        .with_if(table.chosen == Some(row.number), "aria-current", "true")
        .on("click", move |_: web_sys::Event| bench.open_row(&sheet.rows[nth]))
        .holding(cells)
}

fn mark(mark: &RowTag) -> AnyView {
    let class = match mark.severity {
        Severity::Error => "tag error",
        Severity::Warning => "tag warning",
        Severity::Note => "tag plain",
    };
    words(class, &mark.words)
}
