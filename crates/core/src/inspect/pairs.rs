//! Reads a link's two lists of parameters.

use super::examiner::{ExaminedLink, Examiner};
use crate::diagnosis::{Position, ampersand, parameters, secrets};
use crate::finding::{Code, Collector};
use crate::known::{Known, Role, Setting};
use crate::link::{Pair, PairList};
use crate::report::{LayerKind, Link, Parameter, Part};

impl Examiner<'_> {
    /// Fills in the link's parameters, those of its query and those after `#`.
    pub(super) fn pairs(&mut self, examined: &ExaminedLink, link: &mut Link, findings: &mut Collector) {
        let setting = Setting::new(examined.text, examined.parts);
        link.parameters = self.parameters(examined, PairList::Query, &setting, &mut link.signed, findings);
        link.parameter_count = match findings.count(Code::TOO_MANY_ROWS) {
            0 => link.parameters.len(),
            _ => examined.parts.pairs(examined.text, PairList::Query).count(),
        };
        link.fragment_parameters = self.parameters(examined, PairList::Fragment, &setting, &mut link.signed, findings);
        if let Some(fragment) = examined.parts.fragment
            && !link.fragment_parameters.is_empty()
            && self.depth == 0
        {
            parameters::report_after_hash(fragment, &link.fragment_parameters, findings);
        }
    }

    /// Examines one list. Sets `signed` if it has a signature.
    fn parameters(
        &mut self,
        examined: &ExaminedLink,
        pair_list: PairList,
        setting: &Setting,
        signed: &mut bool,
        findings: &mut Collector,
    ) -> Vec<Parameter> {
        let ExaminedLink { text, parts, .. } = *examined;
        let syntax = parts.pair_syntax(text, self.context.plus);
        let mut listed = Vec::new();
        let list_end = parts.list(text, pair_list).unwrap_or_default().end;
        let mut has_split_link = false;
        for pair in parts.pairs(text, pair_list) {
            if !self.take_row(pair.whole, findings) {
                break;
            }
            let name = self.field(examined, pair.name, syntax, Position::Name, Known::default(), findings);
            let known = setting.look_up(&name.decoded, pair.value_or_empty().of(text));
            let known = self.context.team.add_to(known, &name.decoded);
            let value = pair
                .value
                .map(|value| self.field(examined, value, syntax, Position::Value(&name.decoded), known, findings));
            if pair_list == PairList::Query && parts.special {
                parameters::check_semicolons(text, pair, findings);
                if !known.is(Role::Search) && value.as_ref().is_some_and(|value| value.layer().is_none()) {
                    parameters::check_second_question_mark(text, pair, findings);
                }
            }
            if !has_split_link && value.as_ref().is_some_and(holds_link_with_query) && examined.wrapped.is_none() {
                let list = crate::Span::new(pair.whole.end, list_end);
                // After a `redirect_uri`, a `scope` or a `state` is the outer link's own.
                let is_outer = |later: &Pair| {
                    known.meaning.is_some() && setting.look_up(later.name.of(text), "").meaning.is_some()
                };
                let later = Pair::list(text, list, parts.separator()).take_while(|later| !is_outer(later));
                parameters::check_split_link(text, pair, later, findings);
                has_split_link = findings.count(Code::SPLIT_NESTED_LINK) > 0;
            }
            if let Some(value) = &value {
                *signed |= secrets::check_pair(pair.whole, &name.decoded, &value.typed, known, findings);
            }
            listed.push(Parameter { name, value, repeats: 1, meaning: known.meaning.map(str::to_owned) });
        }
        if !parts.is_verbatim() {
            ampersand::check(text, &listed, findings);
        }
        parameters::count_repeats(&mut listed, findings);
        listed
    }
}

fn holds_link_with_query(value: &Part) -> bool {
    value.layer().is_some_and(|layer| {
        layer.kind == LayerKind::LINK && layer.link.as_ref().is_some_and(|link| link.query.is_some())
    })
}
