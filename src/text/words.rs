//! Text as a row of words, in which [phrases](super::phrase) are looked for whatever its punctuation.

use std::ops::Range;

use super::phrase::{Phrase, Place, is_apostrophe, is_east_asian, is_word_character};
use super::scan::IS_WORD_BYTE;

/// The start of a text says what it is about, and this bound keeps an endless one cheap.
const MOST_CHARACTERS: usize = 2000;

const FILLERS: &[&str] = &[
    "a", "an", "the", "is", "are", "be", "of", "to", "in", "on", "for", "and", "that", "it", "its", "their", "given",
    "when", "then", "shall", "should", "must", "system", "verify", "test", "if",
];
const DENIALS: &[&str] =
    &["no", "without", "zero", "0", "not", "never", "nothing", "none", "didnt", "couldnt", "doesnt", "isnt"];

/// Lower-case words with one space between each two.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Words {
    row: String,
    /// The [`initial_bit`] of every word, which rules out most phrases at a glance.
    initials: u64,
}

/// One bit for each letter, whatever its case, and one for each digit. Other characters share them.
fn initial_bit(first_byte: u8) -> u64 {
    1 << (first_byte.to_ascii_lowercase() % 64)
}

impl Words {
    pub fn new(text: &str) -> Self {
        let start = &text.as_bytes()[..text.len().min(MOST_CHARACTERS)];
        if start.is_ascii() {
            return Self::of_ascii(start);
        }
        let mut row = String::with_capacity(start.len());
        let mut previous = ' ';
        for c in text.chars().take(MOST_CHARACTERS).filter(|&c| !is_apostrophe(c)) {
            if c.is_alphanumeric() {
                let starts_a_word = !previous.is_alphanumeric() || is_east_asian(c) != is_east_asian(previous);
                if starts_a_word && !row.is_empty() {
                    row.push(' ');
                }
                row.extend(c.to_lowercase());
            }
            previous = c;
        }
        Self::from_row(row)
    }

    /// Nearly all text is ASCII, which needs no table of Unicode's.
    fn of_ascii(text: &[u8]) -> Self {
        let (mut row, mut initials, mut is_in_word) = (String::with_capacity(text.len()), 0, false);
        for &byte in text {
            if !IS_WORD_BYTE[usize::from(byte)] {
                is_in_word &= byte == b'\'';
                continue;
            }
            if !is_in_word {
                row.extend((!row.is_empty()).then_some(' '));
                initials |= initial_bit(byte);
            }
            row.push(char::from(byte.to_ascii_lowercase()));
            is_in_word = true;
        }
        Self { row, initials }
    }

    /// `row` is lower-case words with one space between each two.
    pub fn from_row(row: String) -> Self {
        let mut initials = 0;
        let mut is_in_word = false;
        for (at, c) in row.char_indices() {
            if !is_in_word || is_east_asian(c) {
                initials |= initial_bit(row.as_bytes()[at]);
            }
            is_in_word = is_word_character(c);
        }
        Self { row, initials }
    }

    pub fn as_str(&self) -> &str {
        &self.row
    }

    /// The words. In Chinese, Japanese and Korean each character counts as one.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let (mut words, mut rest) = (self.row.split_ascii_whitespace(), "");
        let is_ascii = self.row.is_ascii();
        std::iter::from_fn(move || {
            if is_ascii {
                return words.next();
            }
            let word = if rest.is_empty() { words.next()? } else { rest };
            let first = word.split_inclusive(is_east_asian).next()?;
            rest = &word[first.len()..];
            Some(first)
        })
    }

    /// The words that carry meaning.
    pub fn without_fillers(&self) -> impl Iterator<Item = &str> {
        self.iter().filter(|word| !FILLERS.contains(word))
    }

    /// Those of them that can be part of an identifier.
    pub fn for_identifier(&self) -> impl Iterator<Item = &str> {
        const TOO_LONG: usize = 20;
        self.without_fillers().filter(|word| word.is_ascii() && word.len() < TOO_LONG)
    }

    /// The words that match the first of `phrases` to be found.
    pub fn find(&self, phrases: &[&str]) -> Option<&str> {
        for &written in phrases {
            let phrase = Phrase::new(written);
            if self.could_hold(phrase)
                && let Some(range) = phrase.find_in(&self.row).next()
            {
                return Some(&self.row[range]);
            }
        }
        None
    }

    pub fn has(&self, phrases: &[&str]) -> bool {
        self.find(phrases).is_some()
    }

    /// The words that are no part of any of `phrases`.
    pub fn apart_from(&self, phrases: &[&str]) -> Self {
        let mut row = self.row.clone();
        for range in self.matches(phrases) {
            row.replace_range(range.clone(), &" ".repeat(range.len()));
        }
        Self::new(&row)
    }

    /// Like [`Words::has`], but "no errors" and "without any failure" do not count.
    pub fn affirms(&self, phrases: &[&str]) -> bool {
        const USUAL_REACH: usize = 3;
        self.affirms_within(phrases, USUAL_REACH)
    }

    /// A denial counts from up to `reach` words before, and from just after, as in "errors: none".
    pub fn affirms_within(&self, phrases: &[&str], reach: usize) -> bool {
        self.matches(phrases).any(|range| {
            let mut before = self.row[..range.start].split_ascii_whitespace().rev().take(reach);
            let next = self.row[range.end..].split_ascii_whitespace().find(|&word| word != "found");
            let is_denied = before.any(|word| DENIALS.contains(&word)) || matches!(next, Some("none" | "0"));
            !is_denied
        })
    }

    fn matches(&self, phrases: &[&str]) -> impl Iterator<Item = Range<usize>> {
        let phrases = phrases.iter().map(|written| Phrase::new(written));
        phrases.filter(|&phrase| self.could_hold(phrase)).flat_map(|phrase| phrase.find_in(&self.row))
    }

    #[inline]
    fn could_hold(&self, phrase: Phrase<'_>) -> bool {
        let is_too_short = phrase.place == Place::Whole && !phrase.is_open_ended && phrase.words.len() < self.row.len();
        let first_byte = phrase.words.bytes().next().unwrap_or_default();
        !is_too_short && self.initials & initial_bit(first_byte) != 0
    }
}
