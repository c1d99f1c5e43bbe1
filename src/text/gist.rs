//! Telling whether two texts say the same.

use super::{Words, hash, is_generic_word, stem};

/// The stems of the words that carry meaning, hashed and sorted.
#[derive(Debug, Clone, Default)]
pub(crate) struct Gist(Vec<u64>);

impl Gist {
    pub fn of(text: &str) -> Self {
        Self::of_words(Words::new(text).without_fillers())
    }

    /// Of a whole document, without the words that any plan has.
    pub fn of_distinctive(text: &str) -> Self {
        let lines: Vec<Words> = text.lines().map(Words::new).collect();
        let is_distinctive = |word: &&str| !is_generic_word(word) && !word.contains(|c: char| c.is_ascii_digit());
        Self::of_words(lines.iter().flat_map(Words::without_fillers).filter(is_distinctive))
    }

    /// `words` are in lower case.
    pub fn of_words(words: impl Iterator<Item = impl AsRef<str>>) -> Self {
        let mut stems: Vec<u64> = words.map(|word| hash(stem(word.as_ref()))).collect();
        // It is worth a sort of its own, since each sentence of a plan may have a gist.
        stems.sort_unstable();
        stems.dedup();
        Self(stems)
    }

    fn shared(&self, other: &Self) -> usize {
        self.0.iter().filter(|stem| other.0.binary_search(stem).is_ok()).count()
    }

    /// How alike the two are, in percent.
    pub fn likeness(&self, other: &Self) -> usize {
        200 * self.shared(other) / (self.0.len() + other.0.len()).max(1)
    }

    /// How much of this `other` holds, in percent.
    pub fn share_in(&self, other: &Self) -> usize {
        100 * self.shared(other) / self.0.len().max(1)
    }
}

/// A reworded text is still the same one from this likeness up.
pub(crate) const REWORDED: usize = 70;

/// So many texts with no equal are compared with all the others, which keeps pairing cheap.
const MOST_COMPARED: usize = 2000;

/// For each of `before`, the index of the text in `after` that it has become. Equal texts pair first, so that a
/// look-alike cannot take their place.
pub(crate) fn pair(before: &[&str], after: &[&str]) -> Vec<Option<usize>> {
    let mut free: rustc_hash::FxHashMap<Words, Vec<usize>> = rustc_hash::FxHashMap::default();
    for (index, text) in after.iter().enumerate().rev() {
        free.entry(Words::new(text)).or_default().push(index);
    }
    let mut pairs: Vec<Option<usize>> = before.iter().map(|text| free.get_mut(&Words::new(text))?.pop()).collect();
    let mut is_taken = vec![false; after.len()];
    for &index in pairs.iter().flatten() {
        is_taken[index] = true;
    }

    let gists = std::cell::LazyCell::new(|| after.iter().map(|text| Gist::of(text)).collect::<Vec<_>>());
    let unpaired = pairs.iter_mut().zip(before).filter(|(paired, _)| paired.is_none());
    for (paired, text) in unpaired.take(MOST_COMPARED) {
        let gist = Gist::of(text);
        // Reversed, so that the first of equally good candidates wins.
        let candidates = (0..after.len()).rev().filter(|&index| !is_taken[index]);
        let best = candidates.map(|index| (gist.likeness(&gists[index]), index)).max_by_key(|&(likeness, _)| likeness);
        if let Some((REWORDED.., index)) = best {
            *paired = Some(index);
            is_taken[index] = true;
        }
    }
    pairs
}
