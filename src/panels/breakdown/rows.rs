//! One row of a table: its fields, its tags and what opens below it.

use leptos::prelude::*;
use triplet_core::Span;
use triplet_core::edit::Change;
use triplet_core::finding::{Code, Finding, Severity};
use triplet_core::link::{PairList, Piece};
use triplet_core::report::{Parameter, Part};
use triplet_core::text::grouped;

use super::{Scope, clipped, copy_button, open_button};
use crate::widgets::{Button, Views, block, checkbox, element, inline, nothing, only_if, row, row_of, words};

/// How much of a name stands in the labels of its row's controls.
const LABEL_BYTES: usize = 60;
const MOST_FINDING_TAGS: usize = 2;

impl Scope<'_> {
    pub fn push_switched_off(&self, rows: &mut Views, pair_list: PairList, wanted: &dyn Fn(usize) -> bool) {
        let bench = self.bench;
        for (nth, pair) in
            bench.switched_off.read().rows(bench.list(pair_list), |index| self.depth == 0 && wanted(index))
        {
            let name = block(
                "name",
                vec![
                    switch(&pair.name.decoded, false, Box::new(move || bench.switch_on(nth))),
                    inline("field", vec![clipped(&pair.name.decoded)]),
                ],
            );
            let value =
                block("value", vec![inline("field", pair.value.iter().map(|value| clipped(&value.decoded)).collect())]);
            rows.push(row("off", 0, vec![name, value, block("tags", vec![words("tag", "off")])]));
        }
    }

    pub fn push_pair(&self, rows: &mut Views, pair_list: PairList, index: usize) {
        let (bench, pairs) = (self.bench, self.link.pairs(pair_list));
        let pair: &Parameter = &pairs[index];
        let label = &pair.name.decoded[..pair.name.decoded.floor_char_boundary(LABEL_BYTES)];
        let switch = only_if(self.depth == 0 && self.within.is_some(), || {
            let answer = bench.answered.read_untracked().answer.clone();
            let switch_off = move || {
                if let Some(link) = &answer.inspection.link {
                    bench.switch_off(pair_list, index, link.pairs(pair_list)[index].clone());
                }
            };
            switch(label, true, Box::new(switch_off))
        });
        let name = block(
            "name",
            vec![switch, self.field(Piece::Name(pair_list, index), format!("Name of parameter {}", index + 1), "name")],
        );
        let mut tags = self.finding_tags(self.findings, pair.range());
        tags.extend(pair.value.is_none().then(|| words("tag plain", "no value")));
        tags.extend((pair.repeats > 1).then(|| words("tag plain", format!("repeated ×{}", grouped(pair.repeats)))));
        self.push_value(rows, Piece::Value(pair_list, index), label, name, tags, &|| {
            self.pair_actions(pair_list, index, label)
        });
    }

    fn pair_actions(&self, pair_list: PairList, index: usize, label: &str) -> Views {
        let pairs = self.link.pairs(pair_list);
        let (above, below) = (index.saturating_sub(1), index + 1);
        let more_button_of = |row: usize| Some(format!("{}-more", self.id(Piece::Value(pair_list, row))));
        let quiet = |is_enabled| Button::class("quiet").enabled_if(is_enabled);
        let new_name = Some(self.id(Piece::Name(pair_list, below)));
        vec![
            copy_button(self.bench, "Copy name", label, &pairs[index].name.decoded),
            self.edit_button(quiet(index > 0), "Move up", Change::Swap(pair_list, above), more_button_of(above)),
            self.edit_button(
                quiet(below < pairs.len()),
                "Move down",
                Change::Swap(pair_list, index),
                more_button_of(below),
            ),
            self.edit_button(quiet(true), "Add below", Change::Insert(pair_list, below, "=".to_owned()), new_name),
            self.edit_button(quiet(true), "Remove", Change::Remove(pair_list, index), more_button_of(above)),
        ]
    }

    /// One row, then what it holds: its actions if they were asked for, its other readings and its layer.
    pub fn push_value(
        &self,
        rows: &mut Views,
        piece: Piece,
        label: &str,
        name: AnyView,
        mut tags: Views,
        actions: &dyn Fn() -> Views,
    ) {
        let (bench, part) = (self.bench, self.link.part(piece));
        let more_key = format!("{}-more", self.id(piece));
        let shows_more = bench.disclosure.read().open_row == more_key;
        let detail = part.and_then(|part| part.detail.as_deref());
        let meaning = if let Piece::Value(pair_list, index) = piece {
            self.link.pairs(pair_list)[index].meaning.as_ref()
        } else {
            None
        };
        tags.extend(detail.filter(|detail| detail.binary).map(|_| words("tag plain", "binary, in hex")));
        tags.extend(detail.and_then(|detail| detail.charset.as_ref()).map(|charset| words("tag plain", charset)));
        let (layer_tag, is_open) = self.layer_tag(piece, label, rows.len());
        let more = Button { id: Some(more_key.clone()), ..Button::class("more") }.named(format!("More for {label}"));
        let toggle =
            move || bench.disclosure.write().open_row = if shows_more { String::new() } else { more_key.clone() };
        let value = self.field(piece, format!("Value of {label}"), if part.is_some() { "empty" } else { "none" });
        let cells = vec![
            name,
            block("value", vec![value, meaning.map_or_else(nothing, |meaning| words("muted meaning", meaning))]),
            block("tags", vec![inline("tags", tags), layer_tag, more.expanded(shows_more).view("⋯", toggle)]),
        ];
        rows.push(row_of(self.standing_for(element("tr", ""), Some(piece)), self.depth, cells));
        if shows_more {
            rows.push(self.row_as_typed(part, label, actions()));
        }
        for reading in detail.iter().flat_map(|detail| &detail.readings) {
            let use_it = block("tags", vec![crate::panels::findings::read_as(bench, reading)]);
            let cells = vec![words("muted", format!("In {}", reading.charset)), clipped(&reading.text), use_it];
            rows.push(row("inner", self.depth + 1, cells));
        }
        if is_open && let Some(layer) = part.and_then(Part::layer) {
            let holding = Self { holder: self.holder.or(Some(piece)), ..self.clone() };
            holding.push_layer(rows, layer, self.way_to(piece), self.id(piece), self.depth + 1);
        }
    }

    /// The row that `⋯` opens.
    fn row_as_typed(&self, part: Option<&Part>, label: &str, actions: Views) -> AnyView {
        let mut buttons = Vec::new();
        if let Some(Part { typed, decoded, detail, .. }) = part {
            buttons.push(copy_button(self.bench, "Copy value", label, decoded));
            buttons.push(copy_button(self.bench, "Copy as typed", label, typed));
            buttons.push(open_button(self.bench, label, decoded));
            let hex = detail.as_ref().and_then(|detail| detail.hex.as_ref());
            buttons.extend(hex.map(|hex| copy_button(self.bench, "Copy hex", label, hex)));
        }
        buttons.extend(actions);
        let content = vec![part.map_or_else(nothing, |part| clipped(&part.typed)), block("buttons", buttons)];
        row("inner", self.depth + 1, vec![words("muted", "As typed"), block("value", content), nothing()])
    }

    pub fn finding_tags(&self, findings: &[Finding], range: Span) -> Views {
        let is_tagged = |finding: &&Finding| {
            (finding.severity != Severity::Note || finding.code == Code::SEMICOLON)
                && finding.places.iter().any(|&place| range.contains(place))
                && self.bench.shows(finding.code)
        };
        let tag = |finding: &Finding| {
            words(if finding.severity == Severity::Note { "tag plain" } else { "tag warning" }, finding.code.title())
        };
        findings.iter().filter(is_tagged).take(MOST_FINDING_TAGS).map(tag).collect()
    }
}

fn switch(label: &str, is_on: bool, toggle: Box<dyn Fn()>) -> AnyView {
    checkbox("switch", Some(&format!("Include {label}")), Vec::new(), is_on, toggle)
}
