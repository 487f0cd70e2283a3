//! Finds what the first part can do without, by following references from the module's exports.

use std::collections::HashSet;

use super::linked::{Item, Linked};

pub struct Needs<'a> {
    pub deferred_functions: HashSet<&'a str>,
    /// For each address, whether only deferred functions can reach it.
    pub is_deferred_byte: Vec<bool>,
}

impl<'a> Needs<'a> {
    /// A function that `is_deferred` is not followed. Its data is out of reach, since a call to it traps.
    pub fn of(module: &Linked<'a>, is_deferred: fn(&str) -> bool) -> Self {
        let (mut reached, mut to_follow) = (HashSet::new(), Vec::from_iter(&module.exports));
        while let Some(item) = to_follow.pop() {
            let is_cut_off = matches!(item, Item::Function(name) if is_deferred(name));
            if !is_cut_off && reached.insert(item) {
                to_follow.extend(module.references.get(item).into_iter().flatten());
            }
        }

        let mut needs = Self { deferred_functions: HashSet::new(), is_deferred_byte: Vec::new() };
        for item in module.references.keys() {
            needs.mark(item, true);
        }
        // These come last, as strings can share their bytes.
        for item in reached {
            needs.mark(item, false);
        }
        needs
    }

    fn mark(&mut self, item: &Item<'a>, is_deferred: bool) {
        match item {
            Item::Function(name) if is_deferred => drop(self.deferred_functions.insert(name)),
            Item::Function(name) => drop(self.deferred_functions.remove(name)),
            Item::Data(addresses) => {
                self.is_deferred_byte.resize(self.is_deferred_byte.len().max(addresses.end), false);
                self.is_deferred_byte[addresses.clone()].fill(is_deferred);
            }
        }
    }
}
