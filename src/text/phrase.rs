//! The one way to write a phrase to look for, whether in a key, a heading or running text.
//!
//! | Written | Matches |
//! |---|---|
//! | `roll back` | These whole words, in any letter case, with a space, a hyphen or a line break between them |
//! | `rollback*` | The same, and the last word may go on: "rollbacks" |
//! | `^run` | Only at the start of the text |
//! | `=goal` | Only the whole text |
//!
//! Apostrophes count for nothing. Chinese, Japanese and Korean phrases match inside a longer run of characters too.

/// A phrase, with its signs read.
#[derive(Debug, Clone, Copy)]
pub(super) struct Phrase<'p> {
    pub words: &'p str,
    pub place: Place,
    /// Whether the last word may go on.
    pub is_open_ended: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Anywhere,
    Start,
    Whole,
}

impl<'p> Phrase<'p> {
    #[inline]
    pub fn new(written: &'p str) -> Self {
        let (place, words) = match written.as_bytes().first() {
            Some(b'^') => (Place::Start, &written[1..]),
            Some(b'=') => (Place::Whole, &written[1..]),
            _ => (Place::Anywhere, written),
        };
        match words.strip_suffix('*') {
            Some(words) => Self { words, place, is_open_ended: true },
            None => Self { words, place, is_open_ended: false },
        }
    }

    /// Where the phrase ends, if it stands in `text` at `start`.
    pub fn end_from(self, text: &str, start: usize) -> Option<usize> {
        // Most candidates are inside a word, and one byte shows that.
        let is_a_letter = |bytes: &[u8], at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
        if start > 0 && is_a_letter(text.as_bytes(), start - 1) && is_a_letter(self.words.as_bytes(), 0) {
            return None;
        }
        let (before, rest) = text.split_at_checked(start)?;
        if self.place != Place::Anywhere && start > 0 {
            return None;
        }
        if self.words.starts_with(is_word_character) && before.ends_with(is_word_character) {
            return None;
        }
        // Only from the first byte that differs is there anything to work out.
        let pairs = self.words.bytes().zip(rest.bytes());
        let alike =
            pairs.take_while(|&(wanted, found)| wanted.is_ascii() && wanted == found && wanted != b'\'').count();
        let mut rest = &rest[alike..];
        for wanted in self.words[alike..].chars().filter(|&c| !is_apostrophe(c)) {
            rest = rest.trim_start_matches(is_apostrophe).strip_prefix(|found| is_same(wanted, found))?;
        }
        if self.is_open_ended {
            rest = rest.trim_start_matches(is_word_character);
        }
        let ends_inside_a_word = self.words.ends_with(is_word_character) && rest.starts_with(is_word_character);
        let leaves_too_much = self.place == Place::Whole && !rest.is_empty();
        if ends_inside_a_word || leaves_too_much { None } else { Some(text.len() - rest.len()) }
    }

    /// Each place where the phrase stands in `text`.
    pub fn find_in(self, text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
        let first = self.words.bytes().next().unwrap_or_default();
        let searched = if self.place == Place::Anywhere { text.len() } else { text.len().min(1) };
        memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), &text.as_bytes()[..searched])
            .filter_map(move |start| Some(start..self.end_from(text, start)?))
    }
}

fn is_same(wanted: char, found: char) -> bool {
    match wanted {
        ' ' | '-' => matches!(found, ' ' | '-' | '\n'),
        // Keys and headings have become words with spaces between them by the time that they are searched.
        '_' => matches!(found, '_' | ' '),
        _ => wanted.eq_ignore_ascii_case(&found),
    }
}

pub(super) fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’')
}

/// Chinese, Japanese and Korean, in which a word need not have spaces around it.
pub(super) fn is_east_asian(c: char) -> bool {
    c >= '\u{2e80}'
}

pub(super) fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() && !is_east_asian(c)
}

#[cfg(test)]
mod tests {
    use crate::text::{PhraseIndex, Words};

    #[test]
    fn a_phrase_means_the_same_in_running_text_and_in_a_row_of_words() {
        let cases = [
            ("waits for", "T2 Waits\nfor T1", true),
            ("waits for", "T2 awaits form", false),
            ("roll back", "Then roll-back", true),
            ("rollback*", "No rollbacks", true),
            ("ci*", "The circle", true),
            ("^run", "Run it", true),
            ("^run", "Then run it", false),
            ("=goal", "Goal", true),
            ("=goal", "Goal of it", false),
            ("can't", "It can’t be", true),
            ("dont care", "I don’t care", true),
            ("a b", "Plan A b", true),
            ("étape", "Une étape", true),
            ("plan", "La planète", false),
            ("依赖", "任务依赖于T1", true),
            ("api", "调用API接口", true),
        ];
        for (phrase, text, is_there) in cases {
            assert_eq!(Words::new(text).has(&[phrase]), is_there, "{phrase} in the words of {text}");
            let found = PhraseIndex::new([(phrase, ())]).find(text);
            assert_eq!(found.len(), usize::from(is_there), "{phrase} in {text}");
        }
    }
}
