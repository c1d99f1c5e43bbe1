//! Finds every rule's phrases in one pass over the plan.
//!
//! Phrases start at a word, so a table keyed by a word's first three letters finds the few that can match. That is a
//! fraction of the size of a general multi-pattern automaton in wasm, and takes no time to build.

use std::sync::LazyLock;

use crate::order::Order;
use crate::plan::Passage;
use crate::rules::RULES;
use crate::source::Text;
use crate::text::scan::{IS_WORD_BYTE, eight_bytes, word_starts};

/// Lower-case phrases that match whole words in any letter case. One that ends in `*` matches longer words too.
#[derive(Debug)]
pub(crate) struct Phrases(pub &'static [&'static str]);

#[derive(Debug, Clone, Copy)]
pub(crate) struct Hit<'a> {
    pub passage: &'a Passage<'a>,
    /// The index of the passage in the plan.
    pub index: usize,
    pub start: usize,
    pub end: usize,
}

impl<'a> Hit<'a> {
    pub fn text(&self) -> Text<'a> {
        self.passage.text.slice(self.start..self.end)
    }
}

#[derive(Debug)]
pub(super) struct Hits<'a>(Vec<Vec<Hit<'a>>>);

impl<'a> Hits<'a> {
    pub fn of(&self, phrases: &'static Phrases) -> &[Hit<'a>] {
        let group = INDEX.groups.iter().position(|known| std::ptr::eq(*known, phrases));
        debug_assert!(group.is_some(), "no rule lists {phrases:?}");
        group.map_or(&[], |group| &self.0[group])
    }
}

struct Index {
    groups: Vec<&'static Phrases>,
    /// Sorted by [`key`].
    phrases: Vec<Known>,
    /// Where the phrases with each key start.
    starts: Vec<u16>,
}

struct Known {
    phrase: &'static str,
    group: usize,
    /// Its first eight bytes, and which of their bits any match shares: not those of case, nor those of a space.
    opening: u64,
    shared_bits: u64,
}

impl Known {
    fn new(phrase: &'static str, group: usize) -> Self {
        let opening = eight_bytes(phrase.trim_end_matches('*').as_bytes(), 0);
        let shared_bits = u64::from_le_bytes(opening.to_le_bytes().map(|byte| if byte > b' ' { !0x20 } else { 0 }));
        Self { phrase, group, opening, shared_bits }
    }
}

const KEYS: usize = 1 << 12;

/// A hash of the first three bytes of a word, without their case. Whatever follows a word of two letters counts alike.
#[inline(always)]
fn key(opening: u64) -> usize {
    let kept = if IS_WORD_BYTE[(opening >> 16) as u8 as usize] { 0x1f_1f1f } else { 0x1f1f };
    ((opening as u32 & kept).wrapping_mul(0x9e37_79b1) >> 20) as usize
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut groups: Vec<&'static Phrases> = Vec::new();
    for &group in RULES.iter().flat_map(|rule| rule.phrases) {
        if !groups.iter().any(|known| std::ptr::eq(*known, group)) {
            groups.push(group);
        }
    }
    let mut phrases: Vec<_> = groups
        .iter()
        .enumerate()
        .flat_map(|(index, group)| group.0.iter().map(move |&phrase| Known::new(phrase, index)))
        .collect();
    phrases.order_by_key(|known| key(known.opening));
    let mut starts = vec![0; KEYS + 1];
    phrases.iter().for_each(|known| starts[key(known.opening) + 1] += 1);
    (1..=KEYS).for_each(|key| starts[key] += starts[key - 1]);
    Index { groups, phrases, starts }
});

pub(super) fn scan<'a>(passages: &'a [Passage<'a>]) -> Hits<'a> {
    let table = &*INDEX;
    let mut hits: Vec<Vec<Hit<'a>>> = vec![Vec::new(); table.groups.len()];
    let (phrases, starts, mut words) = (table.phrases.as_slice(), table.starts.as_slice(), Vec::new());
    for (index, passage) in passages.iter().enumerate() {
        let bytes = passage.text.as_bytes();
        for &start in word_starts(bytes, &mut words) {
            let (start, opening) = (start as usize, eight_bytes(bytes, start as usize));
            let (mut next, last) = (starts[key(opening)] as usize, starts[key(opening) + 1] as usize);
            while next < last {
                let known = &phrases[next];
                next += 1;
                if (opening ^ known.opening) & known.shared_bits == 0
                    && !hits[known.group].last().is_some_and(|hit| hit.index == index && hit.end > start)
                    && let Some(length) = matched_length(known.phrase, &bytes[start..])
                {
                    hits[known.group].push(Hit { passage, index, start, end: start + length });
                }
            }
        }
    }
    Hits(hits)
}

fn word_length(bytes: &[u8]) -> usize {
    bytes.iter().position(|byte| !byte.is_ascii_alphanumeric()).unwrap_or(bytes.len())
}

fn matched_length(phrase: &str, text: &[u8]) -> Option<usize> {
    let stem = phrase.strip_suffix('*');
    let wanted = stem.unwrap_or(phrase).as_bytes();
    let (found, rest) = text.split_at_checked(wanted.len())?;
    // A phrase may be wrapped onto the next line.
    let is_same = found
        .iter()
        .zip(wanted)
        .all(|(&found, &wanted)| found.to_ascii_lowercase() == wanted || found == b'\n' && wanted == b' ');
    is_same.then(|| word_length(rest)).filter(|&more| more == 0 || stem.is_some()).map(|more| wanted.len() + more)
}
