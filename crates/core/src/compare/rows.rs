//! Sets two links side by side, a row for each part and parameter.

use super::align::{self, Alignment};
use super::item::{Item, SplitLink, hidden_cause, meaning_of};
use super::{Comparison, Row, Side, Status, Verdict, marks};
use crate::codec::{MarkKind, push_mark};
use crate::diagnosis::characters::composed;
use crate::export::writers;
use crate::inspect::nested_link;
use crate::link::{Pair, PairList, Syntax, standard};
use crate::percent::Plus;
use crate::text::quote;
use crate::{Span, limits};

/// Naming the functions is slow, and says the same of every row.
const MOST_ATTRIBUTED: usize = 10;
const MOST_ATTRIBUTED_BYTES: usize = 1000;
/// So many functions are named for one spelling.
const MOST_WRITERS: usize = 3;
/// The row for what lies outside all the parts.
pub(super) const WHOLE_LINK: &str = "link";

/// Which functions write the two spellings, if some do.
fn attribution(a: &str, b: &str) -> Option<String> {
    let [of_a, of_b] =
        [a, b].map(|typed| if typed.len() < MOST_ATTRIBUTED_BYTES { writers(typed) } else { Vec::new() });
    // `a+b` has writers for each reading of its plus, and the one that counts is the text that both stand for.
    let (a, b) = of_a.iter().find_map(|a| Some((a, of_b.iter().find(|b| b.text == a.text)?)))?;
    let [a, b] = [a, b].map(|group| group.writers[..group.writers.len().min(MOST_WRITERS)].join(", "));
    Some(format!("A looks like the output of {a}. B looks like the output of {b}."))
}

/// One link's list of parameters.
struct Parameters<'a> {
    text: &'a str,
    pairs: Vec<Pair>,
    syntax: Syntax,
}

impl<'a> Parameters<'a> {
    fn new((text, parts): SplitLink<'a>, pair_list: PairList) -> Self {
        Self { text, pairs: parts.pairs(text, pair_list).collect(), syntax: parts.pair_syntax(text, Plus::Query) }
    }

    fn name(&self, index: usize) -> String {
        self.syntax.text(self.pairs[index].name.of(self.text)).into_owned()
    }

    /// The names in order, with commas between.
    fn names(&self) -> String {
        (0..self.pairs.len()).map(|index| self.name(index)).collect::<Vec<_>>().join(", ")
    }

    /// The values under `name` in order, with commas between.
    fn values(&self, name: &str) -> String {
        let named = (0..self.pairs.len()).filter(|&index| self.name(index) == name);
        named.map(|index| self.pairs[index].value_or_empty().of(self.text)).collect::<Vec<_>>().join(", ")
    }
}

/// Gathers the rows of one comparison.
#[derive(Default)]
pub(super) struct Comparer {
    pub rows: Vec<Row>,
    pub differences: usize,
    pub changes_meaning: bool,
    /// How many of the differences are remarks on order.
    order_remarks: usize,
    /// A browser requests the same for the two links at hand, so they can differ only in spelling.
    is_same_request: bool,
    depth: usize,
    bytes_left: usize,
}

impl Comparer {
    pub(super) fn new() -> Self {
        Self { bytes_left: limits::INFLATED_BYTES, ..Self::default() }
    }

    /// Adds the rows of two links.
    pub(super) fn links(&mut self, a: SplitLink, b: SplitLink) {
        let outer = std::mem::replace(&mut self.is_same_request, is_same_request(a, b));
        let before = self.differences - self.order_remarks;
        let remarks_before = self.order_remarks;
        self.parts(a, b);
        self.pairs(a, b, PairList::Query);
        self.fragments(a, b);
        let is_explained = self.differences - self.order_remarks > before
            || (self.order_remarks > remarks_before && a.0.len() == b.0.len());
        if !self.blank_ends(a, b) && !is_explained && a.0 != b.0 {
            // What differs lies between the parts: an empty query, a doubled `&`.
            self.row(WHOLE_LINK, false, [a, b].map(|(text, _)| Some(Item::meaning(text, ""))));
        }
        self.is_same_request = outer;
    }

    pub(super) fn finish(self, verdict: Verdict, summary: String) -> Comparison {
        Comparison { verdict, summary, differences: self.differences, rows: self.rows }
    }

    fn parts(&mut self, a: SplitLink, b: SplitLink) {
        let both = [a, b];
        self.row("scheme", false, both.map(Item::scheme));
        self.row("user", false, both.map(|(text, parts)| Some(Item::read(parts.user?.of(text), parts.syntax()))));
        self.row(
            "password",
            false,
            both.map(|(text, parts)| Some(Item::read(parts.password?.of(text), parts.syntax()))),
        );
        self.row("host", false, both.map(Item::host));
        if a.1.port.is_some() || b.1.port.is_some() {
            self.row("port", false, both.map(Item::port));
        }
        self.row("path", false, both.map(Item::path));
    }

    fn fragments(&mut self, a: SplitLink, b: SplitLink) {
        let has_pairs = [a, b].iter().all(|(text, parts)| parts.list(text, PairList::Fragment).is_some());
        let routes = [a, b].map(|(text, parts)| {
            let fragment = parts.fragment?;
            let end = if has_pairs { parts.list(text, PairList::Fragment)?.start } else { fragment.end };
            Some(Item::route(&text[fragment.start..end]))
        });
        self.row("fragment", false, routes);
        if has_pairs {
            self.pairs(a, b, PairList::Fragment);
        }
    }

    /// Adds a row if the white space around the two links differs. True if it does.
    fn blank_ends(&mut self, a: SplitLink, b: SplitLink) -> bool {
        let ends = |(text, parts): SplitLink| [Span::new(0, parts.whole.start), Span::new(parts.whole.end, text.len())];
        let [blanks_a, blanks_b] = [a, b].map(|link| ends(link).map(|end| end.of(link.0)));
        let Some(end) = (0..2).rfind(|&end| blanks_a[end] != blanks_b[end]) else { return false };
        let sides = [a, b].map(|link| {
            let mut marks = Vec::new();
            for blank in ends(link).into_iter().filter(|blank| !blank.is_empty()) {
                push_mark(&mut marks, blank, MarkKind::Changed);
            }
            Some(Side { text: link.0.to_owned(), marks })
        });
        let longer = if blanks_a[end].len() > blanks_b[end].len() { "A" } else { "B" };
        let note = format!("{longer} {} white space.", ["starts with", "ends in"][end]);
        self.push(WHOLE_LINK, false, Status::Respelled, sides, Some(note));
        true
    }

    fn pairs(&mut self, a: SplitLink, b: SplitLink, pair_list: PairList) {
        let lists = [a, b].map(|link| Parameters::new(link, pair_list));
        let keys = lists.each_ref().map(|list| {
            let read = |span: Span| meaning_of(span.of(list.text), list.syntax);
            list.pairs.iter().map(|pair| (read(pair.name), pair.value.map(read))).collect::<Vec<_>>()
        });
        let alignment = align::align(&keys[0], &keys[1]);
        for &indices in &alignment.matches {
            self.pair(&lists, indices);
        }
        self.order(&lists, &alignment);
    }

    fn pair(&mut self, lists: &[Parameters; 2], indices: [Option<usize>; 2]) {
        let pairs = [0, 1].map(|side| Some(lists[side].pairs[indices[side]?]));
        // Where the names are spelled differently, or one lacks its `=`, the values alone would look the same.
        let shows_names = matches!(pairs, [Some(a), Some(b)]
            if a.name.of(lists[0].text) != b.name.of(lists[1].text) || a.value.is_some() != b.value.is_some());
        let items = [0, 1].map(|side| {
            let range = if shows_names { pairs[side]?.whole } else { pairs[side]?.value_or_empty() };
            Some(Item::value(range.of(lists[side].text), lists[side].syntax))
        });
        let name = (0..2).find_map(|side| Some(lists[side].name(indices[side]?)));
        self.row(&name.unwrap_or_default(), true, items);
    }

    /// However many pairs have moved, order is one remark, and it comes after the pairs' own rows.
    fn order(&mut self, lists: &[Parameters; 2], alignment: &Alignment) {
        let names = || lists.each_ref().map(Parameters::names);
        let (name, [a, b], note) = match (alignment.passed_repeat, &alignment.moved[..]) {
            (Some([index, _]), _) => {
                self.changes_meaning = true;
                let name = lists[0].name(index);
                let note = format!("The values of {} are in another order, and servers can see that.", quote(&name));
                let values = lists.each_ref().map(|list| list.values(&name));
                (Some(name), values, Some(note))
            }
            (None, []) => return,
            (None, &[[from, to]]) => {
                (Some(lists[0].name(from)), names(), Some(format!("Parameter {} in A, and {} in B.", from + 1, to + 1)))
            }
            (None, _) => (None, names(), None),
        };
        self.order_remarks += 1;
        let sides = [a, b].map(|text| Some(Side { text, marks: Vec::new() }));
        self.push(name.as_deref().unwrap_or("parameters"), name.is_some(), Status::Reordered, sides, note);
    }

    /// Adds the row for one part or parameter, unless neither side has it, and the rows of links that it holds.
    pub(super) fn row(&mut self, name: &str, is_parameter: bool, items: [Option<Item>; 2]) {
        let status = match &items {
            [None, None] => return,
            [Some(a), Some(b)] if !self.is_same_request && !a.means_the_same(b) => Status::Changed,
            [Some(a), Some(b)] if a.typed != b.typed => Status::Respelled,
            [Some(a), Some(_)] if a.typed.is_empty() && !is_parameter => return,
            [Some(_), Some(_)] => Status::Same,
            _ if self.is_same_request => Status::Respelled,
            [None, Some(_)] => Status::Added,
            [Some(_), None] => Status::Removed,
        };
        if self.rows.len() >= limits::ROWS {
            return self.push(name, is_parameter, status, [None, None], None);
        }
        let [Some(a), Some(b)] = &items else {
            let sides = items.map(|item| Some(Side { text: item?.decoded.into_owned(), marks: Vec::new() }));
            return self.push(name, is_parameter, status, sides, None);
        };
        let note = match status {
            Status::Changed => hidden_cause(a, b, is_parameter),
            Status::Respelled if is_parameter && self.differences < MOST_ATTRIBUTED => attribution(&a.typed, &b.typed),
            _ => None,
        };
        let looks_alike = a.typed != b.typed && composed(&a.decoded) == composed(&b.decoded);
        let shows_typed = status == Status::Respelled || note.is_some() || looks_alike;
        let texts = if shows_typed { [&a.typed, &b.typed] } else { [&a.decoded, &b.decoded] };
        let [marks_a, marks_b] = marks::differences(texts[0], texts[1]);
        let sides = [(texts[0], marks_a), (texts[1], marks_b)]
            .map(|(text, marks)| Some(Side { text: text.to_string(), marks }));
        self.push(name, is_parameter, status, sides, note);
        if status == Status::Changed && is_parameter && a.decoded != b.decoded {
            self.nested(&a.decoded, &b.decoded);
        }
    }

    fn push(
        &mut self,
        name: &str,
        is_parameter: bool,
        status: Status,
        [a, b]: [Option<Side>; 2],
        note: Option<String>,
    ) {
        self.differences += usize::from(status != Status::Same);
        self.changes_meaning |= status.changes_meaning();
        if self.rows.len() < limits::ROWS {
            self.rows.push(Row { depth: self.depth, name: name.to_owned(), is_parameter, status, a, b, note });
        }
    }

    /// Adds the rows of two values that both hold a link.
    fn nested(&mut self, a: &str, b: &str) {
        if self.depth >= limits::LAYERS {
            return;
        }
        let Some(bytes_left) = self.bytes_left.checked_sub(a.len() + b.len()) else { return };
        let Some((parts_a, parts_b)) = nested_link(a).zip(nested_link(b)) else { return };
        self.bytes_left = bytes_left;
        self.depth += 1;
        self.links((a, &parts_a), (b, &parts_b));
        self.depth -= 1;
    }
}

fn is_same_request(a: SplitLink, b: SplitLink) -> bool {
    let href = |(text, parts): SplitLink| {
        if parts.is_verbatim() {
            return None;
        }
        Some(standard::parse_as(text, parts, None)?.ok()?.href)
    };
    href(a).is_some_and(|of_a| Some(of_a) == href(b))
}
