//! What an issue is known by in every draft, and how a stored fingerprint finds its issue again.
//!
//! A fingerprint is `about-place-detail`, three hashes:
//! - `about`: the rule, the title of the task, and the words that are wrong;
//! - `place`: the task's phase and parent;
//! - `detail`: the rest of the task, and the passage that the words stand in.
//!
//! Issues with the same `about` are twins. Theirs has a fourth part, which says what tells them apart. People store
//! fingerprints, so nothing that goes into one may change.

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::Issue;
use crate::order::Order;
use crate::plan::identity::{Identities, wording};
use crate::rules::Identity;
use crate::source::Span;
use crate::text::{Words, hash, hash_all, start_of};

/// What an issue is about, apart from its rule.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Topic {
    /// Indices into the plan's tasks. The first is the one that it stands in.
    pub tasks: Vec<usize>,
    /// The hash of the words that are wrong.
    pub words: u64,
    pub parts: Parts,
    /// The title of the task before its own: the last thing that can tell twins apart.
    neighbour: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Parts {
    about: u32,
    place: u16,
    pub detail: u16,
}

/// Outside a task, this many words of a passage stand in for a task's title.
const OPENING_WORDS: usize = 8;
const MOST_BYTES: usize = 400;

impl Topic {
    pub fn new(rule: &str, identity: &Identity, span: Span, text: &str, identities: &Identities<'_, '_>) -> Self {
        let own_task = Vec::from_iter(identities.task_at(span));
        let marked = start_of(text.get(span.range()).unwrap_or_default(), MOST_BYTES);
        let passage = identities.passage_at(span).map(|passage| passage.text.as_str());
        let (tasks, words, context) = match identity {
            Identity::Words => {
                let opening = if own_task.is_empty() { passage.unwrap_or_default() } else { "" };
                let words = hash_all([without_numbers(marked, usize::MAX), without_numbers(opening, OPENING_WORDS)]);
                let around = passage.unwrap_or_else(|| line_around(text, span));
                // With its numbers, so that two unknown ids in one list differ.
                (own_task, words, hash_all([wording(around), numbers_if_listed(marked, around)]))
            }
            Identity::Task => (own_task, 0, 0),
            Identity::TaskAnd(other) => ([own_task, vec![*other]].concat(), 0, 0),
            Identity::Tasks(tasks) => {
                let mut tasks = tasks.clone();
                tasks.order_by_key(|&task| identities.title_of(task));
                (tasks, 0, 0)
            }
            Identity::Name(name) => (Vec::new(), hash(name), 0),
            Identity::Plan => (Vec::new(), 0, 0),
        };

        let titles = tasks.iter().map(|&task| identities.title_of(task));
        let own = tasks.first().map(|&task| identities.of_task(task)).unwrap_or_default();
        let parts = Parts {
            about: hash_all([hash(rule), words].into_iter().chain(titles)) as u32,
            place: hash_all([own.place]) as u16,
            detail: hash_all([own.body.unwrap_or(0), context]) as u16,
        };
        let previous = tasks.first().and_then(|task| task.checked_sub(1));
        Self { tasks, words, parts, neighbour: previous.map_or(0, |task| identities.title_of(task)) }
    }

    /// A concern is known by its id alone, since neither its quotation nor its words ever change.
    pub fn of_concern(id: u32) -> Self {
        Self { words: id.into(), parts: Parts { about: id, ..Parts::default() }, ..Self::default() }
    }

    /// Another tool's issue has nothing but its message.
    pub fn of_message(rule: &str, message: &str) -> Self {
        let words = hash_all([hash(rule), wording(message)]);
        Self { words, parts: Parts { about: words as u32, ..Parts::default() }, ..Self::default() }
    }
}

/// The hash of the first `most` words of `text` that have no digit, since ids and counts change between drafts.
fn without_numbers(text: &str, most: usize) -> u64 {
    let words = Words::new(start_of(text, MOST_BYTES));
    let is_numbered = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    hash_all(words.iter().filter(|word| !is_numbered(word)).take(most).map(hash))
}

/// How many numbers stand before `marked` in the text `around` it, which tells the ids of one list apart.
fn numbers_if_listed(marked: &str, around: &str) -> u64 {
    let around = start_of(around, MOST_BYTES);
    let before = around.find(marked).map_or("", |at| &around[..at]);
    before.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty()).count() as u64
}

fn line_around(text: &str, span: Span) -> &str {
    let at = text.floor_char_boundary(span.start());
    let before = &text[text.ceil_char_boundary(at.saturating_sub(MOST_BYTES))..at];
    let start = at - before.rsplit('\n').next().unwrap_or_default().len();
    start_of(&text[start..], 2 * MOST_BYTES).lines().next().unwrap_or_default()
}

/// The fourth part, for twins that stand in different places, or that differ in their detail.
const BY_PLACE: &str = "p";
const BY_DETAIL: &str = "d";

/// Gives each issue its fingerprint. They must be sorted, worst first and then in document order.
pub(super) fn assign(issues: &mut [Issue]) {
    let mut same_about: FxHashMap<u32, usize> = FxHashMap::default();
    let mut same_place: FxHashMap<(u32, u16), usize> = FxHashMap::default();
    let mut same_parts: FxHashMap<Parts, usize> = FxHashMap::default();
    let mut same_neighbour: FxHashMap<(Parts, u64), usize> = FxHashMap::default();
    let mut ranks = Vec::with_capacity(issues.len());
    for Issue { topic, .. } in issues.iter() {
        *same_about.entry(topic.parts.about).or_default() += 1;
        *same_place.entry((topic.parts.about, topic.parts.place)).or_default() += 1;
        *same_parts.entry(topic.parts).or_default() += 1;
        let rank = same_neighbour.entry((topic.parts, topic.neighbour)).or_default();
        *rank += 1;
        ranks.push(*rank);
    }

    for (issue, rank) in issues.iter_mut().zip(ranks) {
        let Topic { parts, neighbour, .. } = issue.topic;
        let Parts { about, place, detail } = parts;
        let twin = if same_about[&about] == 1 {
            String::new()
        } else if same_place[&(about, place)] == 1 {
            format!("-{BY_PLACE}")
        } else if same_parts[&parts] == 1 {
            format!("-{BY_DETAIL}")
        } else {
            // With their number in it, it stops matching when one of them is mended, sooner than match another.
            let equals = same_neighbour[&(parts, neighbour)];
            format!("-{:08x}", hash_all([neighbour, rank as u64, equals as u64]) as u32)
        };
        issue.fingerprint = format!("{about:08x}-{place:04x}-{detail:04x}{twin}");
    }
    assign_first_version(issues);
}

/// The fingerprints of settings format 1 as first released: a hash of the message, and a number for each repeat. To
/// keep them matching, a rule whose message is reworded has to keep feeding its old wording in here.
fn assign_first_version(issues: &mut [Issue]) {
    let mut seen: FxHashMap<u32, usize> = FxHashMap::default();
    for issue in issues {
        let digest = Sha256::new().chain_update(&issue.rule).chain_update([0]).chain_update(&issue.issue).finalize();
        let base = u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]);
        let occurrence = seen.entry(base).or_default();
        *occurrence += 1;
        issue.message_fingerprint = match occurrence {
            1 => format!("{base:08x}"),
            _ => format!("{base:08x}-{occurrence}"),
        };
    }
}

pub(super) fn is_first_version(fingerprint: &str) -> bool {
    const FEWEST_PARTS: usize = 3;
    fingerprint.split('-').count() < FEWEST_PARTS
}

/// Finds the issue that a stored fingerprint means.
#[derive(Debug)]
pub(super) struct Finder<'i> {
    issues: &'i [Issue],
    exact: FxHashMap<&'i str, usize>,
    by_about: FxHashMap<u32, Vec<usize>>,
}

impl<'i> Finder<'i> {
    pub fn new(issues: &'i [Issue]) -> Self {
        let mut finder = Self { issues, exact: FxHashMap::default(), by_about: FxHashMap::default() };
        for (index, issue) in issues.iter().enumerate() {
            finder.exact.insert(&issue.fingerprint, index);
            finder.exact.insert(&issue.message_fingerprint, index);
            finder.by_about.entry(issue.topic.parts.about).or_default().push(index);
        }
        finder
    }

    /// The index of the issue. Where it could be either of two, it is neither.
    pub fn find(&self, fingerprint: &str) -> Option<usize> {
        if let Some(&index) = self.exact.get(fingerprint) {
            return Some(index);
        }
        let mut written = fingerprint.split('-');
        let about = u32::from_str_radix(written.next()?, 16).ok()?;
        let place = u16::from_str_radix(written.next()?, 16).ok()?;
        let detail = u16::from_str_radix(written.next()?, 16).ok()?;
        let candidates = self.by_about.get(&about)?;
        let only = |is_like: &dyn Fn(Parts) -> bool| {
            let mut alike = candidates.iter().filter(|&&index| is_like(self.issues[index].topic.parts));
            match (alike.next(), alike.next()) {
                (Some(&index), None) => Some(index),
                _ => None,
            }
        };
        let unchanged = only(&|parts| parts.place == place && parts.detail == detail);
        let edited = || only(&|parts| parts.place == place);
        let moved = || only(&|parts| parts.detail == detail);
        // A twin has to keep whatever told it from the others, or its ignore would pass to one of them.
        match written.next() {
            None => unchanged.or_else(edited).or_else(moved),
            Some(BY_PLACE) => unchanged.or_else(edited),
            Some(BY_DETAIL) => unchanged,
            Some(_) => None,
        }
    }
}
