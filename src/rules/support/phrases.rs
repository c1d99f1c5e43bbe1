//! Finds every rule's phrases in one pass over the plan.

use std::sync::LazyLock;

use crate::plan::Passage;
use crate::rules::{RULES, index};
use crate::source::Text;
use crate::text::PhraseIndex;

/// Phrases that a rule looks for. `src/text/phrase.rs` says how they are written.
#[derive(Debug)]
pub(crate) struct Phrases {
    own: &'static [&'static str],
    shared: &'static [&'static str],
}

impl Phrases {
    pub const fn new(phrases: &'static [&'static str]) -> Self {
        Self { own: phrases, shared: &[] }
    }

    /// Adds one of the lists in [`ideas`](crate::text::ideas).
    pub const fn and(self, shared: &'static [&'static str]) -> Self {
        Self { shared, ..self }
    }
}

/// One place where a phrase stands.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Hit<'a> {
    pub passage: &'a Passage<'a>,
    /// The index of the passage in the plan.
    pub index: usize,
    pub start: usize,
    pub end: usize,
}

impl<'a> Hit<'a> {
    /// `part` is a slice of the passage's text.
    pub fn of(passage: &'a Passage<'a>, index: usize, part: &str) -> Self {
        let start = part.as_ptr() as usize - passage.text.as_ptr() as usize;
        Self { passage, index, start, end: start + part.len() }
    }

    pub fn text(&self) -> Text<'a> {
        self.passage.text.slice(self.start..self.end)
    }
}

/// The hits of each of [`LISTS`], in document order.
#[derive(Debug)]
pub(super) struct Hits<'a>(Vec<Vec<Hit<'a>>>);

/// Every list that some rule names, once.
static LISTS: LazyLock<Vec<&'static Phrases>> = LazyLock::new(|| {
    let mut lists: Vec<&'static Phrases> = Vec::new();
    for &list in RULES.iter().flat_map(|rule| rule.phrases).chain(&index::PHRASES) {
        if !lists.iter().any(|known| std::ptr::eq(*known, list)) {
            lists.push(list);
        }
    }
    lists
});

/// Each phrase is tagged with the place of its list in [`LISTS`].
static INDEX: LazyLock<PhraseIndex<usize>> = LazyLock::new(|| {
    let lists = LISTS.iter().enumerate();
    PhraseIndex::new(lists.flat_map(|(tag, list)| list.own.iter().chain(list.shared).map(move |&phrase| (phrase, tag))))
});

impl<'a> Hits<'a> {
    pub fn find(passages: &'a [Passage<'a>]) -> Self {
        let mut hits: Vec<Vec<Hit<'a>>> = vec![Vec::new(); LISTS.len()];
        for (index, passage) in passages.iter().enumerate() {
            for (range, list) in INDEX.find(&passage.text) {
                let overlaps_the_last =
                    hits[list].last().is_some_and(|hit| hit.index == index && hit.end > range.start);
                if !overlaps_the_last {
                    hits[list].push(Hit { passage, index, start: range.start, end: range.end });
                }
            }
        }
        Self(hits)
    }

    pub fn of(&self, phrases: &'static Phrases) -> &[Hit<'a>] {
        let list = LISTS.iter().position(|known| std::ptr::eq(*known, phrases));
        debug_assert!(list.is_some(), "add this list to the `phrases` of the rule that uses it: {phrases:?}");
        list.map_or(&[], |list| &self.0[list])
    }
}
