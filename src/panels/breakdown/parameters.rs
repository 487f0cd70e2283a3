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
        let is_typing = self.is_typing_below(&format!("{}-segment", self.key));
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

    pub fn parameters(&self, rows: &mut Views, list: PairList) {
        let (listed, count) = (self.listed_pairs(list), self.link.pairs(list).len());
        let page_key = format!("{} page {}", self.key, list as u8);
        let (page, pages) = pager(self.bench, page_key.clone(), listed.len());
        let is_last_page = page.end == listed.len();
        if self.link.route.is_some() && list == PairList::Fragment {
            self.push_value(rows, Piece::Route, "Route", words("muted", "Route"), Vec::new(), &Vec::new);
        }
        for &index in &listed[page] {
            self.push_switched_off(rows, list, &|at| at == index);
            self.push_pair(rows, list, index);
        }
        self.push_switched_off(rows, list, &|at| at >= count && is_last_page);
        let add = self.add_button(list, page_key);
        if add.is_some() || pages.is_some() {
            let cells = vec![add.unwrap_or_else(nothing), pages.unwrap_or_else(nothing), nothing()];
            rows.push(row("actions", self.depth, cells));
        }
    }

    /// The numbers of the pairs that the filter leaves. One that is being typed in stays.
    fn listed_pairs(&self, list: PairList) -> Vec<usize> {
        let pairs = self.link.pairs(list);
        let has_filter = self.depth == 0 && list == PairList::Query && pairs.len() >= MANY;
        let filter =
            if has_filter { self.bench.disclosure.read().filter.trim().to_ascii_lowercase() } else { String::new() };
        let matches = |piece: Piece| {
            let holds_filter =
                self.link.part(piece).is_some_and(|part| part.decoded.to_ascii_lowercase().contains(&filter));
            holds_filter || self.is_typing_in(&self.id(piece))
        };
        let is_listed = |&index: &usize| matches(Piece::Name(list, index)) || matches(Piece::Value(list, index));
        (0..pairs.len()).filter(|index| filter.is_empty() || is_listed(index)).collect()
    }

    fn add_button(&self, list: PairList, page_key: String) -> Option<AnyView> {
        let (bench, count) = (self.bench, self.link.pairs(list).len());
        let is_offered = match list {
            // A nested link's rows have “Add below”.
            PairList::Query => self.depth == 0 || count == 0,
            PairList::Fragment => self.depth == 0 && count > 0,
        };
        if !is_offered || !self.link.takes_parameters() {
            return None;
        }
        let (within, then_focus) = (self.within.clone()?, self.id(Piece::Name(list, count)));
        let add = move || {
            // The new row stands at the end, and must be in sight.
            bench.disclose(&page_key, usize::MAX);
            bench.disclosure.write().filter.clear();
            let change = Change::Insert(list, usize::MAX, "=".to_owned());
            bench.edit(Edit { within: within.clone(), change }, Some(then_focus.clone()));
        };
        let label = if list == PairList::Query { "Add parameter" } else { "Add parameter after #" };
        Some(Button::class(if self.depth == 0 { "button" } else { "quiet" }).view(label, add))
    }
}
