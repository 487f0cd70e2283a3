//! Decides which pair of one list is which pair of the other.

use std::collections::HashMap;
use std::hash::Hash;

/// Which pairs of two lists belong together, and which of them have moved.
pub(super) struct Alignment {
    /// Each pair's index in each list: in the first list's order, then what only the second has.
    pub matches: Vec<[Option<usize>; 2]>,
    /// The fewest pairs whose moving explains the second list's order, each with its two places.
    pub moved: Vec<[usize; 2]>,
    /// The places of a pair that has passed another of its name, which servers can tell.
    pub passed_repeat: Option<[usize; 2]>,
}

/// Equal pairs are matched first, then what is left of each name, in order.
pub(super) fn align<Name: Hash + Eq, Value: Hash + Eq>(a: &[(Name, Value)], b: &[(Name, Value)]) -> Alignment {
    let mut partners = vec![None; a.len()];
    let mut taken = vec![false; b.len()];
    match_by(a, b, |pair| pair, &mut partners, &mut taken);
    match_by(a, b, |pair| &pair.0, &mut partners, &mut taken);

    let mut alignment = Alignment { matches: Vec::new(), moved: Vec::new(), passed_repeat: None };
    let in_place = longest_rising_run(&partners);
    let mut latest = HashMap::new();
    for (index, &partner) in partners.iter().enumerate() {
        alignment.matches.push([Some(index), partner]);
        let Some(partner) = partner else { continue };
        if !in_place[index] {
            alignment.moved.push([index, partner]);
        }
        if latest.insert(&a[index].0, partner).is_some_and(|earlier| earlier > partner) {
            alignment.passed_repeat.get_or_insert([index, partner]);
        }
    }
    alignment.matches.extend((0..b.len()).filter(|&index| !taken[index]).map(|index| [None, Some(index)]));
    alignment
}

fn match_by<'a, Pair, Key: Hash + Eq>(
    a: &'a [Pair],
    b: &'a [Pair],
    key: impl Fn(&'a Pair) -> Key,
    partners: &mut [Option<usize>],
    taken: &mut [bool],
) {
    // The first free pair of each key, and a chain from each pair to the next of its key.
    let mut first = HashMap::new();
    let mut next = vec![None; b.len()];
    for index in (0..b.len()).rev().filter(|&index| !taken[index]) {
        next[index] = first.insert(key(&b[index]), Some(index)).flatten();
    }
    for (pair, partner) in a.iter().zip(partners).filter(|(_, partner)| partner.is_none()) {
        if let Some(head) = first.get_mut(&key(pair))
            && let Some(index) = *head
        {
            (*partner, *head, taken[index]) = (Some(index), next[index], true);
        }
    }
}

/// Marks the most pairs that can have stayed where they were, so that one moved pair is reported as one.
fn longest_rising_run(partners: &[Option<usize>]) -> Vec<bool> {
    let mut ends: Vec<usize> = Vec::new();
    let mut before = vec![None; partners.len()];
    for index in (0..partners.len()).filter(|&index| partners[index].is_some()) {
        let length = ends.partition_point(|&end| partners[end] < partners[index]);
        before[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        if length == ends.len() {
            ends.push(index);
        } else {
            ends[length] = index;
        }
    }
    let mut in_run = vec![false; partners.len()];
    std::iter::successors(ends.last().copied(), |&index| before[index]).for_each(|index| in_run[index] = true);
    in_run
}
