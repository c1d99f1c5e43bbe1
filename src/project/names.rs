//! The names in a project's code, taken as plain words with no parser, and the nearest to one that is not there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Fact;
use crate::order::Order;
use crate::text::hash;

/// The words of `text` that have a capital or an underscore. Any project has nearly every word that has neither.
pub(crate) fn names_in(text: &str) -> impl Iterator<Item = &str> {
    const LENGTHS: std::ops::RangeInclusive<usize> = 4..=80;
    let (bytes, mut at) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            // Most words have no such sign, so it is quicker to look for one than to go from word to word.
            let sign = at + bytes[at..].iter().position(|&byte| byte.is_ascii_uppercase() || byte == b'_')?;
            let is_in_a_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
            let start = sign - bytes[..sign].iter().rev().take_while(is_in_a_name).count();
            at = sign + bytes[sign..].iter().take_while(is_in_a_name).count();
            if LENGTHS.contains(&(at - start)) && !bytes[start].is_ascii_digit() {
                return Some(&text[start..at]);
            }
        }
    })
}

/// The names of some of a project's files. Each thread gathers its own, and they are searched one after another.
#[derive(Debug, Default)]
pub(super) struct Names {
    /// One after another, since millions of small strings are slow to make and to free.
    text: String,
    entries: Vec<Entry>,
    hashes: FxHashSet<u64>,
    /// The latest entry with each [sum](sum_of) of letters.
    by_letters: FxHashMap<u64, u32>,
    /// The hashes of the words that the names are made of.
    words: FxHashSet<u64>,
}

#[derive(Debug)]
struct Entry {
    start: u32,
    length: u8,
    /// The entry before it that has the same letters.
    earlier: Option<u32>,
}

/// The order of the letters, their case and any underscores make no difference to it.
fn sum_of(name: &str) -> u64 {
    name.bytes().filter(|&letter| letter != b'_').map(weight).fold(0, u64::wrapping_add)
}

/// Far apart, so that other letters seldom have the same sum.
fn weight(letter: u8) -> u64 {
    u64::from(letter | 0x20).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_pow(2)
}

/// `read` and `File` of `readFile`, and likewise of `read_file`.
fn words_of(name: &str) -> impl Iterator<Item = &[u8]> {
    let is_one_word = |one: &u8, next: &u8| {
        one.is_ascii_alphabetic()
            && (next.is_ascii_lowercase() || one.is_ascii_uppercase() && next.is_ascii_uppercase())
    };
    name.as_bytes().chunk_by(is_one_word).filter(|word| word[0].is_ascii_alphabetic())
}

fn hash_of(word: &[u8]) -> u64 {
    word.iter().fold(0, |hash: u64, &letter| hash.wrapping_mul(131).wrapping_add(u64::from(letter | 0x20)))
}

impl Names {
    pub fn add(&mut self, text: &str) {
        for name in names_in(text) {
            if self.hashes.insert(hash(name)) {
                let earlier = self.by_letters.insert(sum_of(name), self.entries.len() as u32);
                self.entries.push(Entry { start: self.text.len() as u32, length: name.len() as u8, earlier });
                self.text.push_str(name);
                self.words.extend(words_of(name).map(hash_of));
            }
        }
    }

    fn with_letters(&self, sum: u64) -> impl Iterator<Item = &str> {
        let entry = |at: u32| &self.entries[at as usize];
        let chain =
            std::iter::successors(self.by_letters.get(&sum).map(|&at| entry(at)), move |last| last.earlier.map(entry));
        chain.map(|entry| &self.text[entry.start as usize..][..usize::from(entry.length)])
    }
}

pub(super) fn find(name: &str, parts: &[Names]) -> Fact {
    if parts.iter().any(|part| part.hashes.contains(&hash(name))) {
        return Fact::Found;
    }
    Fact::Missing(nearest(name, parts).map(str::to_owned))
}

/// A name with the same words in another order, style or number. If one of its words is none that the project has,
/// also a name that is one slip of the keys away.
fn nearest<'n>(name: &str, parts: &'n [Names]) -> Option<&'n str> {
    let is_misspelt = words_of(name).any(|word| parts.iter().all(|part| !part.words.contains(&hash_of(word))));
    let (dropped, added): (&[u8], &[u8]) =
        if is_misspelt { (name.as_bytes(), b"abcdefghijklmnopqrstuvwxyz") } else { (b"s", b"s") };
    let sum = sum_of(name);
    let less_a_letter = dropped.iter().map(|&letter| sum.wrapping_sub(weight(letter))).chain([sum]);
    let sums =
        less_a_letter.flat_map(|rest| added.iter().map(move |&letter| rest.wrapping_add(weight(letter))).chain([rest]));
    let mut sums: Vec<u64> = sums.collect();
    sums.order();
    sums.dedup();

    let sum_of_words = |name: &str| words_of(name).map(hash_of).fold(0, u64::wrapping_add);
    let is_near = |&(distance, other): &(usize, &str)| {
        let is_a_slip = distance == 1 && (is_misspelt || other.len() != name.len());
        is_a_slip || sum_of_words(other) == sum_of_words(name)
    };
    let candidates = sums.into_iter().flat_map(|sum| parts.iter().flat_map(move |part| part.with_letters(sum)));
    // The least, so that it does not matter which thread met which file.
    candidates.map(|other| (strsim::osa_distance(name, other), other)).filter(is_near).min().map(|(_, other)| other)
}
