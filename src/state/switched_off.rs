//! Parameters that were switched off: out of the link, but still in the breakdown, ready to go back where they stood.

use triplet_core::edit::Change;
use triplet_core::link::PairList;
use triplet_core::report::Parameter;

/// One list of pairs of one link of the input.
#[derive(Clone, Copy, PartialEq)]
pub struct List {
    /// The offset of a big input's excerpt, and the link's number in that.
    pub link: (usize, usize),
    pub pair_list: PairList,
}

#[derive(Clone)]
struct Row {
    list: List,
    /// How many of the link's own pairs stand before it.
    index: usize,
    pair: Parameter,
}

/// Those of one list are in its order.
#[derive(Clone, Default)]
pub struct SwitchedOff(Vec<Row>);

impl SwitchedOff {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those of `list` whose index `wanted` picks, each with its number among all.
    pub fn rows(&self, list: List, wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = (usize, &Parameter)> {
        self.0
            .iter()
            .enumerate()
            .filter(move |(_, row)| row.list == list && wanted(row.index))
            .map(|(nth, row)| (nth, &row.pair))
    }

    pub(super) fn add(&mut self, list: List, index: usize, pair: Parameter) {
        let at = self.0.iter().position(|row| row.list == list && row.index > index).unwrap_or(self.0.len());
        self.follow(list.link, &Change::Remove(list.pair_list, index));
        self.0.insert(at, Row { list, index, pair });
    }

    pub(super) fn restoring(&self, nth: usize) -> Option<Change> {
        let Row { list, index, pair } = self.0.get(nth)?;
        Some(Change::Insert(list.pair_list, *index, pair.typed()))
    }

    pub(super) fn take(&mut self, nth: usize) {
        let list = self.0.remove(nth).list;
        self.0[nth..].iter_mut().filter(|row| row.list == list).for_each(|row| row.index += 1);
    }

    /// Keeps each row between the same neighbours when `change` is made to `link`.
    pub(super) fn follow(&mut self, link: (usize, usize), change: &Change) {
        for row in self.0.iter_mut().filter(|row| row.list.link == link) {
            match *change {
                Change::Remove(pair_list, index) if pair_list == row.list.pair_list && row.index > index => {
                    row.index -= 1
                }
                Change::Insert(pair_list, index, _) if pair_list == row.list.pair_list && row.index >= index => {
                    row.index += 1
                }
                _ => {}
            }
        }
    }

    /// After a change to the text that the rows could not follow, each goes behind the pair that it stood behind.
    pub(super) fn realign(&mut self, list: List, old: &[Parameter], new: &[Parameter]) {
        for row in self.0.iter_mut().filter(|row| row.list == list) {
            let mut above = old[..row.index.min(old.len())].iter().rev();
            let kept = above.find_map(|pair| new.iter().position(|other| other.name.typed == pair.name.typed));
            row.index = kept.map_or(0, |index| index + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use triplet_core::workbench::outline;

    use super::*;

    const LIST: List = List { link: (0, 0), pair_list: PairList::Query };

    fn pairs(query: &str) -> Vec<Parameter> {
        outline(&format!("https://e.example/?{query}"), Default::default()).unwrap().parameters
    }

    fn insertion(index: usize, pair: &str) -> Option<Change> {
        Some(Change::Insert(PairList::Query, index, pair.to_owned()))
    }

    #[test]
    fn rows_go_back_where_they_stood_in_any_order() {
        let (all, mut off) = (pairs("a=1&b=2&c=3&d"), SwitchedOff::default());
        off.add(LIST, 3, all[3].clone());
        off.add(LIST, 1, all[1].clone());
        assert_eq!([off.restoring(0), off.restoring(1)], [insertion(1, "b=2"), insertion(2, "d")]);
        off.take(0);
        assert_eq!(off.restoring(0), insertion(3, "d"));
    }

    #[test]
    fn a_row_keeps_its_neighbour_through_edits_and_typing() {
        let mut off = SwitchedOff::default();
        off.add(LIST, 2, pairs("x=0").remove(0));
        off.follow(LIST.link, &Change::Remove(PairList::Query, 0));
        off.follow((0, 1), &Change::Remove(PairList::Query, 0));
        assert_eq!(off.restoring(0), insertion(1, "x=0"));
        off.realign(LIST, &pairs("b=2&c=3"), &pairs("y=1&z=1&b=5&c=3"));
        assert_eq!(off.restoring(0), insertion(3, "x=0"));
    }
}
