//! Sorting. Every sort shares this one's code: the standard library's makes a copy for each type and comparison, and a
//! dozen of those weigh on the worker's module.

use std::cmp::Ordering;

/// The numbers below `count`, in the order of `compare` and else in their own.
pub(crate) fn sorted(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<u32> {
    let mut order: Vec<u32> = (0..count as u32).collect();
    order.sort_unstable_by(|&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)));
    order
}

/// Equal items keep their order.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if !items.is_sorted_by(|a, b| compare(a, b).is_le()) {
        let order = sorted(items.len(), &|a, b| compare(&items[a], &items[b]));
        permute(order, &mut |a, b| items.swap(a, b));
    }
}

/// [`sort_by`] an offset in a text.
pub(crate) fn sort_by_offset<T>(items: &mut [T], offset: impl Fn(&T) -> usize) {
    sort_by(items, |a, b| offset(a).cmp(&offset(b)));
}

/// Brings the item at `order[n]` to place `n`, one cycle of places after another.
fn permute(mut order: Vec<u32>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let from = std::mem::replace(&mut order[place], place as u32) as usize;
            if from == start {
                break;
            }
            swap(place, from);
            place = from;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_librarys_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in 0..200 {
            let mut ours: Vec<(usize, usize)> = (0..len).map(|nth| (rng.usize(..20), nth)).collect();
            let mut theirs = ours.clone();
            super::sort_by_offset(&mut ours, |item| item.0);
            theirs.sort_by_key(|item| item.0);
            assert_eq!(ours, theirs);
        }
    }
}
