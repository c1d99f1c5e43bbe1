//! Text as a row of words: for cues, and for telling whether two texts say the same.

use std::ops::Range;

use crate::order::Order;

/// Lower-case words with a space on each side, so that a phrase is found as a substring.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Words {
    row: String,
    /// A bit for the first two bytes of each word, which rules out most cues at a glance.
    starts: [u64; 4],
}

fn start_bit(word: &[u8]) -> (usize, u64) {
    let hash = word.iter().take(2).fold(0_usize, |hash, &byte| hash * 27 + usize::from(byte));
    (hash / 64 % 4, 1 << (hash % 64))
}

impl Words {
    pub fn new(text: &str) -> Self {
        let mut row = String::from(" ");
        for c in text.chars().take(2000).filter(|c| !matches!(c, '\'' | '’')) {
            // Chinese and Japanese have no spaces, so each of their characters counts as a word.
            let stands_alone = c >= '\u{2e80}';
            if (stands_alone || !c.is_alphanumeric()) && !row.ends_with(' ') {
                row.push(' ');
            }
            if c.is_alphanumeric() {
                row.extend(c.to_lowercase().chain(stands_alone.then_some(' ')));
            }
        }
        let row = if row.ends_with(' ') { row } else { row + " " };
        let mut starts = [0; 4];
        memchr::memchr_iter(b' ', row.as_bytes())
            .map(|space| start_bit(&row.as_bytes()[space + 1..]))
            .for_each(|(index, bit)| starts[index] |= bit);
        Self { row, starts }
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.row.split_ascii_whitespace()
    }

    /// Those that carry meaning and can be part of an identifier.
    pub fn for_identifier(&self) -> impl Iterator<Item = &str> {
        self.iter().filter(|word| word.is_ascii() && word.len() < 20 && !FILLERS.contains(word))
    }

    /// The words that match the first of `cues` to be found. Cues are parted by `|`. Each is a phrase of whole words;
    /// one that ends in `*` matches a longer last word too, and one that starts with `^` only at the start.
    pub fn find(&self, cues: &str) -> Option<&str> {
        cues.split('|').find_map(|cue| self.matches(cue).next()).map(|range| &self.row[range])
    }

    pub fn has(&self, cues: &str) -> bool {
        self.find(cues).is_some()
    }

    /// Like [`Words::has`], but "no errors" and "without any failure" do not count.
    pub fn affirms(&self, cues: &str) -> bool {
        self.affirms_within(cues, 3)
    }

    /// A denial counts from up to `reach` words before, and from just after, as in "errors: none".
    pub fn affirms_within(&self, cues: &str, reach: usize) -> bool {
        const DENIALS: [&str; 12] =
            ["no", "without", "zero", "0", "not", "never", "nothing", "none", "didnt", "couldnt", "doesnt", "isnt"];
        let is_denied = |range: &Range<usize>| {
            let mut before = self.row[..range.start].split_ascii_whitespace().rev().take(reach);
            let after = self.row[range.end..].trim_start_matches(" found");
            before.any(|word| DENIALS.contains(&word)) || [" none ", " 0 "].iter().any(|none| after.starts_with(none))
        };
        cues.split('|').any(|cue| self.matches(cue).any(|range| !is_denied(&range)))
    }

    fn matches<'w>(&'w self, cue: &'w str) -> impl Iterator<Item = Range<usize>> {
        let phrase = cue.trim_start_matches('^').trim_end_matches('*');
        let (index, bit) = start_bit(phrase.as_bytes());
        let could_be_there = phrase.len() < 2 || self.starts[index] & bit != 0;
        could_be_there.then(|| self.row.match_indices(phrase)).into_iter().flatten().filter_map(move |(start, _)| {
            let end = start + phrase.len();
            let rest_of_word = self.row[end..].find(' ')?;
            let starts_well = if cue.starts_with('^') { start == 1 } else { self.row[..start].ends_with(' ') };
            (starts_well && (rest_of_word == 0 || cue.ends_with('*'))).then_some(start..end + rest_of_word)
        })
    }

    pub fn gist(&self) -> Gist {
        let stem = |word: &str| {
            let stem = ["ing", "ed", "es", "s", "e"].iter().find_map(|ending| word.strip_suffix(ending));
            let stem = stem.filter(|stem| stem.len() > 2).unwrap_or(word);
            stem.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
        };
        let mut stems: Vec<u32> = self.iter().filter(|word| !FILLERS.contains(word)).map(stem).collect();
        stems.order();
        stems.dedup();
        Gist(stems)
    }
}

#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "a", "an", "the", "is", "are", "be", "of", "to", "in", "on", "for", "and", "that", "it", "its", "their", "given", "when",
    "then", "shall", "should", "must", "system", "verify", "test", "if",
];

/// The stems of the words that carry meaning, hashed and sorted.
#[derive(Debug, Clone, Default)]
pub(crate) struct Gist(Vec<u32>);

impl Gist {
    pub fn of(text: &str) -> Self {
        Words::new(text).gist()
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
    let [old, new] = [before, after].map(|texts| texts.iter().map(|text| Words::new(text)).collect::<Vec<_>>());
    let mut free: rustc_hash::FxHashMap<&Words, usize> =
        new.iter().enumerate().rev().map(|(index, words)| (words, index)).collect();
    let mut pairs: Vec<Option<usize>> = old.iter().map(|words| free.remove(words)).collect();
    let mut is_taken = vec![false; new.len()];
    pairs.iter().flatten().for_each(|&index| is_taken[index] = true);
    let gists = std::cell::LazyCell::new(|| new.iter().map(Words::gist).collect::<Vec<_>>());
    for (paired, words) in pairs.iter_mut().zip(&old).filter(|(paired, _)| paired.is_none()).take(MOST_COMPARED) {
        let gist = words.gist();
        let candidates = (0..new.len()).rev().filter(|&index| !is_taken[index]);
        let best = candidates.map(|index| (gist.likeness(&gists[index]), index)).max_by_key(|&(likeness, _)| likeness);
        *paired = best.filter(|&(likeness, _)| likeness >= REWORDED).map(|(_, index)| index);
        paired.iter().for_each(|&index| is_taken[index] = true);
    }
    pairs
}
