//! Finds hundreds of [phrases](super::phrase) in running text, in one pass.
//!
//! Nearly all of them start a word, so a table keyed by a word's first three letters gives the few that can match.
//! Unlike a general automaton, it takes no time to build, which a page pays for on every visit.

use std::ops::Range;

use super::phrase::Phrase;
use super::scan::{IS_WORD_BYTE, eight_bytes, word_starts};
use crate::order::Order;

const KEY_BITS: u32 = 12;
const KEYS: usize = 1 << KEY_BITS;

/// Each phrase has a tag, by which the caller knows what was found.
#[derive(Debug)]
pub(crate) struct PhraseIndex<Tag> {
    /// Sorted by [`key`].
    keyed: Vec<(Phrase<'static>, Tag)>,
    /// For each of `keyed`.
    openings: Vec<Opening>,
    /// Where in `keyed` the phrases with each key start.
    starts: Vec<u16>,
    /// Those that start with a sign, another script or too few letters. Each is searched for on its own.
    unkeyed: Vec<(Phrase<'static>, Tag)>,
}

impl<Tag: Copy> PhraseIndex<Tag> {
    pub fn new(phrases: impl IntoIterator<Item = (&'static str, Tag)>) -> Self {
        let phrases = phrases.into_iter().map(|(written, tag)| (Phrase::new(written), tag));
        let (mut keyed, unkeyed): (Vec<_>, Vec<_>) = phrases.partition(|(phrase, _)| has_a_key(*phrase));
        let key_of = |(phrase, _): &(Phrase<'_>, Tag)| key(phrase.words.as_bytes(), 0);
        keyed.order_by_key(key_of);
        let mut starts = vec![0; KEYS + 1];
        for entry in &keyed {
            starts[key_of(entry) + 1] += 1;
        }
        for key in 1..=KEYS {
            starts[key] += starts[key - 1];
        }
        let openings = keyed.iter().map(|(phrase, _)| Opening::of(phrase.words)).collect();
        Self { keyed, openings, starts, unkeyed }
    }

    /// Every match in `text`, in order. Matches that start together are in the order in which they were listed.
    pub fn find(&self, text: &str) -> Vec<(Range<usize>, Tag)> {
        let mut found = Vec::new();
        word_starts(text.as_bytes(), |starts| {
            for &start in starts {
                let (start, key) = (start as usize, key(text.as_bytes(), start as usize));
                let candidates = usize::from(self.starts[key])..usize::from(self.starts[key + 1]);
                if candidates.is_empty() {
                    continue;
                }
                let bytes = eight_bytes(text.as_bytes(), start);
                // An apostrophe counts for nothing, and puts the rest out of step. 0xe2 starts a curly one.
                let is_in_step = !bytes.to_le_bytes().iter().any(|byte| matches!(byte, b'\'' | 0xe2));
                for (opening, (phrase, tag)) in self.openings[candidates.clone()].iter().zip(&self.keyed[candidates]) {
                    if (bytes & opening.mask == opening.letters || !is_in_step)
                        && let Some(end) = phrase.end_from(text, start)
                    {
                        found.push((start..end, *tag));
                    }
                }
            }
        });
        let keyed_matches = found.len();
        let is_ascii = text.is_ascii();
        for &(phrase, tag) in
            self.unkeyed.iter().filter(|(phrase, _)| !is_ascii || phrase.words.as_bytes()[0].is_ascii())
        {
            found.extend(phrase.find_in(text).map(|range| (range, tag)));
        }
        if found.len() > keyed_matches {
            found.order_by_key(|(range, _)| range.start);
        }
        found
    }
}

/// The letters and digits among the first eight bytes of a phrase. One comparison with them turns most words away.
#[derive(Debug, Clone, Copy)]
struct Opening {
    letters: u64,
    mask: u64,
}

impl Opening {
    fn of(words: &str) -> Self {
        /// All but the bit that tells a letter's case.
        const ANY_CASE: u64 = 0xdf;
        let in_step_with_the_text = words.bytes().take(8).take_while(|&byte| byte.is_ascii() && byte != b'\'');
        let letters = in_step_with_the_text.enumerate().filter(|(_, byte)| byte.is_ascii_alphanumeric());
        let mask = letters.fold(0, |mask, (place, _)| mask | ANY_CASE << (8 * place));
        Self { letters: eight_bytes(words.as_bytes(), 0) & mask, mask }
    }
}

/// Whether every text that the phrase matches starts with the same [`key`].
fn has_a_key(phrase: Phrase<'_>) -> bool {
    let letters = phrase.words.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let rest = &phrase.words[letters..];
    let ends_its_word = rest.starts_with([' ', '_']) || (rest.is_empty() && !phrase.is_open_ended);
    letters >= 3 || (letters == 2 && ends_its_word)
}

/// A hash of the first three letters of the word at `start`, without their case. A word of two letters has only those.
#[inline(always)]
fn key(bytes: &[u8], start: usize) -> usize {
    const THREE_LETTERS: u32 = 0x1f_1f1f;
    const TWO_LETTERS: u32 = 0x1f1f;
    const GOLDEN_RATIO: u32 = 0x9e37_79b1;
    let opening = eight_bytes(bytes, start) as u32;
    let third = opening.to_le_bytes()[2];
    let letters = opening & if IS_WORD_BYTE[usize::from(third)] { THREE_LETTERS } else { TWO_LETTERS };
    (letters.wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - KEY_BITS)) as usize
}
