//! Guessing which known name a wrong one was meant to be.

use rustc_hash::FxHashMap;

use crate::order::Order;

/// Edit distance is tried on this many names around the wrong one in sorted order, so that a look-up stays cheap
/// among 100,000 names. Smaller sets are searched whole.
const NEIGHBOURS: usize = 64;

#[derive(Debug)]
pub(crate) struct NearMisses<'a> {
    sorted: Vec<&'a str>,
    by_skeleton: FxHashMap<String, &'a str>,
}

impl<'a> NearMisses<'a> {
    pub fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let mut sorted: Vec<&str> = names.collect();
        sorted.order();
        sorted.dedup();
        Self { by_skeleton: sorted.iter().map(|&name| (skeleton(name), name)).collect(), sorted }
    }

    /// The one name that `wrong` is a typo of, if the evidence singles one out.
    pub fn guess(&self, wrong: &str) -> Option<&'a str> {
        if let Some(name) = self.by_skeleton.get(&skeleton(wrong)) {
            return Some(name);
        }
        let around = self.sorted.partition_point(|name| *name < wrong);
        let near = &self.sorted[around.saturating_sub(NEIGHBOURS)..self.sorted.len().min(around + NEIGHBOURS)];
        // Another number is another task, not a typo.
        let alike = near.iter().filter(|name| {
            (5..64).contains(&wrong.len())
                && name.len().abs_diff(wrong.len()) <= 1
                && name.bytes().filter(u8::is_ascii_digit).eq(wrong.bytes().filter(u8::is_ascii_digit))
                && strsim::osa_distance(name, wrong) == 1
        });
        only_one(alike).copied()
    }
}

/// A name without letter case, leading zeros or the choice of separator: `db_03` and `DB-003` have the same one.
fn skeleton(name: &str) -> String {
    let mut skeleton = String::new();
    let mut in_number = false;
    for c in name.chars().flat_map(char::to_lowercase) {
        if c.is_alphanumeric() && (c != '0' || in_number) {
            if !in_number && c.is_ascii_digit() {
                skeleton.push('#');
            }
            skeleton.push(c);
        }
        in_number = c.is_ascii_digit() && (c != '0' || in_number);
    }
    skeleton
}

/// The item of `items`, if there is exactly one.
pub(crate) fn only_one<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next();
    if items.next().is_none() { first } else { None }
}
