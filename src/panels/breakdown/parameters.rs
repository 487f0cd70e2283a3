//! The tables: path segments, the query's parameters and the fragment's. A nested link's rows follow its value's.

use leptos::prelude::*;
use triplet_core::edit::{Change, Edit};
use triplet_core::link::{PairList, Piece};
use triplet_core::report::Part;
use triplet_core::text::grouped;

use super::{ALL_PARTS, Scope};
use crate::widgets::{Button, TextArea, Views, block, nothing, only_if, pager, row, table, words};

/// From this many parameters on, there is a box to filter them.
const MANY: usize = 30;

pub(super) fn tables(scope: &Scope) -> AnyView {
    let (bench, link) = (scope.bench, scope.link);
    let shown = |class, columns: [&'static str; 3], fill: &dyn Fn(&mut Views)| {
        let mut rows = Vec::new();
        fill(&mut rows);
        only_if(!rows.is_empty(), || table(class, &columns, rows))
    };
    let filter = || {
        let area = TextArea {
            id: "filter".to_owned(),
            name: "Filter parameters".to_owned(),
            placeholder: "Filter by name or value",
            value: Some(bench.disclosure.read().filter.clone()),
        };
        block("filter", vec![area.view(move |event| bench.disclosure.write().filter = event_target_value(&event))])
    };
    vec![
        shown("tree", ["Segment", "Decoded", "More"], &|rows| {
            scope.segments(rows, bench.disclosure.read().is_toggled(ALL_PARTS))
        }),
        only_if(link.parameters.len() >= MANY, filter),
        shown(
            if link.parameters.is_empty() { "tree headless" } else { "tree" },
            ["Name", if scope.within.is_some() { "Value (click to edit)" } else { "Value" }, "More"],
            &|rows| scope.parameters(rows, PairList::Query),
        ),
        shown("tree", ["Name, after #", "Value (never sent to the server)", "More"], &|rows| {
            scope.parameters(rows, PairList::Fragment)
        }),
        shown("tree headless", ["Step", "Content", "More"], &|rows| scope.whole_link_layers(rows)),
    ]
    .into_any()
}

impl Scope<'_> {
    pub fn edit_button(
        &self,
        button: Button,
        label: &'static str,
        change: Change,
        then_focus: Option<String>,
    ) -> AnyView {
        let (bench, within) = (self.bench, self.within.clone());
        within.map_or_else(nothing, |within| {
            button.view(label, move || {
                bench.edit(Edit { within: within.clone(), change: change.clone() }, then_focus.clone())
            })
        })
    }

    /// Unless `all`, the segments are listed only if one is more than a plain word.
    pub fn segments(&self, rows: &mut Views, all: bool) {
        let segments = &self.link.segments;
        let is_telling =
            |segment: &Part| segment.detail.is_some() || (self.depth == 0 && segment.decoded.contains('/'));
        let is_typing = self
            .bench
            .draft
            .read()
            .as_ref()
            .is_some_and(|draft| draft.id.starts_with(&format!("{}-segment", self.key)));
        if !all && !is_typing && !segments.iter().any(is_telling) {
            return;
        }
        let (page, pages) = pager(self.bench, format!("{} segments", self.key), segments.len());
        let can_add = self.within.is_some() && all && self.link.takes_segments();
        // An empty path gets one empty row to type in.
        for index in if segments.is_empty() && can_add { 0..1 } else { page } {
            let (piece, label) = (Piece::Segment(index), format!("Segment {}", grouped(index + 1)));
            let actions =
                || vec![self.edit_button(Button::class("quiet"), "Remove", Change::RemoveSegment(index), None)];
            self.push_value(rows, piece, &label, words("muted", &label), Vec::new(), &actions);
        }
        if (can_add && !segments.is_empty()) || pages.is_some() {
            let next = Some(self.id(Piece::Segment(segments.len())));
            let add =
                only_if(can_add, || self.edit_button(Button::class("button"), "Add segment", Change::AddSegment, next));
            rows.push(row("actions", self.depth, vec![add, pages.unwrap_or_else(nothing), nothing()]));
        }
    }

    pub fn parameters(&self, rows: &mut Views, table: PairList) {
        let (bench, pairs) = (self.bench, self.link.table(table));
        let filter = if self.depth == 0 && table == PairList::Query && pairs.len() >= MANY {
            bench.disclosure.read().filter.trim().to_ascii_lowercase()
        } else {
            String::new()
        };
        let typing_in = bench.draft.read().as_ref().map(|draft| draft.id.clone());
        let is_listed = |&index: &usize| {
            let holds = |part: &Part| part.decoded.to_ascii_lowercase().contains(&filter);
            let is_typing = || {
                typing_in.as_ref().is_some_and(|id| {
                    [Piece::Name(table, index), Piece::Value(table, index)].iter().any(|&piece| *id == self.id(piece))
                })
            };
            filter.is_empty()
                || holds(&pairs[index].name)
                || pairs[index].value.as_ref().is_some_and(holds)
                || is_typing()
        };
        let listed: Vec<usize> = (0..pairs.len()).filter(is_listed).collect();
        let page_key = format!("{} page {}", self.key, table as u8);
        let (page, pages) = pager(bench, page_key.clone(), listed.len());
        let is_last_page = page.end == listed.len();
        if self.link.route.is_some() && table == PairList::Fragment {
            self.push_value(rows, Piece::Route, "Route", words("muted", "Route"), Vec::new(), &Vec::new);
        }
        for &index in &listed[page] {
            self.push_switched_off(rows, table, &|at| at == index);
            self.push_pair(rows, table, index);
        }
        self.push_switched_off(rows, table, &|at| at >= pairs.len() && is_last_page);

        // A nested link's rows have “Add below”.
        let is_offered = if self.depth == 0 {
            table == PairList::Query || !pairs.is_empty()
        } else {
            table == PairList::Query && pairs.is_empty()
        };
        let within = if is_offered && self.link.takes_parameters() { self.within.clone() } else { None };
        let add = within.map(|within| {
            let then_focus = self.id(Piece::Name(table, pairs.len()));
            let label = if table == PairList::Query { "Add parameter" } else { "Add parameter after #" };
            Button::class(if self.depth == 0 { "button" } else { "quiet" }).view(label, move || {
                // The new row stands at the end, and must be in sight.
                bench.disclose(&page_key, usize::MAX);
                bench.disclosure.write().filter.clear();
                let change = Change::Insert(table, usize::MAX, "=".to_owned());
                bench.edit(Edit { within: within.clone(), change }, Some(then_focus.clone()));
            })
        });
        if add.is_some() || pages.is_some() {
            rows.push(row(
                "actions",
                self.depth,
                vec![add.unwrap_or_else(nothing), pages.unwrap_or_else(nothing), nothing()],
            ));
        }
    }
}
