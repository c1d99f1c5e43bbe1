//! The ties that people have made or taken away by hand.

use rustc_hash::FxHashMap;

use super::TraceRow;
use super::names::add_row;
use crate::evidence::TestResult;
use crate::order::Order;
use crate::settings::TestLink;
use crate::source::mask_secrets;
use crate::text::{self, quote};

/// Rows by the name of a test, and by whether the tie is taken away.
#[derive(Debug, Default)]
pub(super) struct Links<'s>(FxHashMap<(&'s str, bool), Vec<usize>>);

impl<'s> Links<'s> {
    pub fn resolve(links: &'s [TestLink], rows: &[TraceRow], warnings: &mut Vec<String>) -> Self {
        let finder = RowFinder::new(links, rows);
        let mut resolved = Self::default();
        for link in links {
            match finder.row_of(link) {
                Some(row) => add_row(resolved.0.entry((&link.test, link.removed)).or_default(), row),
                None if link.removed => {}
                None => {
                    let target = mask_secrets(link.title.as_ref().unwrap_or(&link.to));
                    warnings.push(format!("A link names {}, which is not in the plan.", quote(&target)));
                }
            }
        }
        resolved
    }

    pub fn rows_of(&self, test: &TestResult, removed: bool) -> Vec<usize> {
        let names = [test.name.as_str(), test.own_name()];
        names.into_iter().filter_map(|name| self.0.get(&(name, removed))).flatten().copied().collect()
    }
}

struct RowFinder<'r> {
    rows: &'r [TraceRow],
    by_target: FxHashMap<&'r str, usize>,
    /// How many rows have each title.
    uses: FxHashMap<&'r str, usize>,
    /// The row that the words of each link have become.
    by_words: FxHashMap<&'r str, usize>,
}

impl<'r> RowFinder<'r> {
    fn new(links: &'r [TestLink], rows: &'r [TraceRow]) -> Self {
        let mut wanted: Vec<&str> = links.iter().map(|link| link.title.as_ref().unwrap_or(&link.to).as_str()).collect();
        wanted.order();
        wanted.dedup();
        let titles: Vec<&str> = rows.iter().map(|row| row.title.as_str()).collect();
        let paired = wanted.iter().zip(text::pair(&wanted, &titles));
        let mut uses = FxHashMap::default();
        for title in titles {
            *uses.entry(title).or_default() += 1;
        }
        Self {
            by_target: rows.iter().enumerate().rev().map(|(index, row)| (row.target(), index)).collect(),
            by_words: paired.filter_map(|(words, row)| Some((*words, row?))).collect(),
            uses,
            rows,
        }
    }

    fn row_of(&self, link: &TestLink) -> Option<usize> {
        let by_target = self.by_target.get(link.to.as_str()).copied();
        let Some(title) = &link.title else {
            return by_target.or_else(|| self.by_words.get(link.to.as_str()).copied());
        };
        // A number may be another task's by now, so it only tells tasks of the same title apart.
        let is_alone = |&row: &usize| self.uses[self.rows[row].title.as_str()] == 1;
        let by_words = || self.by_words.get(title.as_str()).copied().filter(is_alone);
        by_target.filter(|&row| self.rows[row].title == *title).or_else(by_words)
    }
}
