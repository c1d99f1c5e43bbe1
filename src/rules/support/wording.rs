//! The words around a match: its sentence, and whether the plan says it or only quotes it.

use super::Hit;
use crate::text::{decimal, is_english, is_one_of, quote, start_of};

/// How far a look around a match goes, so that thousands of matches on one line stay cheap.
const REACH: usize = 400;

impl<'a> Hit<'a> {
    /// The text before the match on its line.
    pub fn before(&self) -> &'a str {
        let text = self.passage.text.as_str();
        let near = &text[text.ceil_char_boundary(self.start.saturating_sub(REACH))..self.start];
        &near[memchr::memrchr(b'\n', near.as_bytes()).map_or(0, |newline| newline + 1)..]
    }

    /// The text after the match on its line.
    pub fn after(&self) -> &'a str {
        let text = self.passage.text.as_str();
        let near = &text[self.end..text.floor_char_boundary(self.end + REACH)];
        &near[..memchr::memchr(b'\n', near.as_bytes()).unwrap_or(near.len())]
    }

    /// The sentence that holds the match.
    pub fn sentence(&self) -> &'a str {
        let (before, after) = (self.before(), self.after());
        let start = [". ", "? ", "! ", "。"]
            .iter()
            .filter_map(|stop| Some(before.rfind(stop)? + stop.len()))
            .max()
            .unwrap_or(0);
        let end = if self.text().ends_with('?') { Some(0) } else { after.find(". ") };
        self.passage.text.as_str()[self.start - before.len() + start..self.end + end.unwrap_or(after.len())].trim()
    }

    /// The match with a few words on either side, in quotation marks.
    pub fn excerpt(&self) -> String {
        const FITS_IN_A_QUOTATION: usize = 80;
        const LEAD_IN: usize = 40;
        let sentence = self.sentence();
        let offset = self.text().as_ptr() as usize - sentence.as_ptr() as usize;
        let too_far_ahead = start_of(sentence, offset.saturating_sub(LEAD_IN));
        match too_far_ahead.rfind(' ') {
            Some(space) if sentence.len() > FITS_IN_A_QUOTATION => quote(&format!("…{}", &sentence[space + 1..])),
            _ => quote(sentence.trim_end_matches('.')),
        }
    }

    /// Whether the match is running text: not code, and not part of a path, a URL or an identifier.
    pub fn is_prose(&self) -> bool {
        let (before, after) = (self.before(), self.after());
        // What stands before the match with no space between.
        let prefix = before.rsplit(' ').next().unwrap_or_default();
        let has_a_prefix = prefix.ends_with(['_', '/', '\\', '=', '$', '@'])
            || (prefix.len() > 1 && prefix.ends_with(['.', '-']))
            || prefix.contains("://");
        let has_a_suffix = after.starts_with(['_', '/', '\\', '='])
            || after.strip_prefix(['.', '-']).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        let is_between_backticks = memchr::memchr_iter(b'`', before.as_bytes()).count() % 2 == 1;
        !(self.passage.is_code || is_between_backticks || has_a_prefix || has_a_suffix)
    }

    /// Whether the plan says this itself, as prose and outside quotation marks.
    pub fn is_said(&self) -> bool {
        self.is_prose() && !is_inside_quotes(self.before(), self.after())
    }

    pub fn is_in_english(&self) -> bool {
        is_english(self.sentence())
    }

    /// Whether one of the last `count` words before the match, in its clause, is one of `words`.
    pub fn follows(&self, count: usize, words: &[&str]) -> bool {
        let clause = self.before().rsplit(['.', ';']).next().unwrap_or_default();
        clause
            .rsplit(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .take(count)
            .any(|word| is_one_of(word, words))
    }

    /// Whether the next word is one of `words`.
    pub fn precedes(&self, words: &[&str]) -> bool {
        self.after().strip_prefix(' ').is_some_and(|after| is_one_of(first_word(after), words))
    }
}

pub(crate) fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or_default()
}

fn is_inside_quotes(before: &str, after: &str) -> bool {
    let mut open: Option<char> = None;
    let mut previous = ' ';
    for c in before.chars() {
        match (open, c) {
            (None, '"' | '“') => open = Some('"'),
            (None, '「') => open = Some('」'),
            // An apostrophe follows a letter; an opening quote does not.
            (None, '\'' | '‘') if !previous.is_alphanumeric() => open = Some('\''),
            (Some('"'), '"' | '”') | (Some('\''), '\'' | '’') | (Some('」'), '」') => open = None,
            _ => {}
        }
        previous = c;
    }
    open.is_some() && after.contains(['"', '”', '\'', '’', '」'])
}

/// Each length of time in `text`, in minutes. A day is a working day, and a week a working week.
pub(crate) fn durations(text: &str) -> impl Iterator<Item = f64> {
    quantities(text).filter_map(|(number, unit)| {
        let minutes = match unit.to_ascii_lowercase().trim_end_matches('s') {
            "m" | "min" | "minute" => 1.0,
            "h" | "hr" | "hour" => 60.0,
            "d" | "day" => 8.0 * 60.0,
            "w" | "week" => 40.0 * 60.0,
            "month" => 160.0 * 60.0,
            _ => return None,
        };
        Some(number * minutes)
    })
}

/// Each number in `text`, with the word after it.
pub(crate) fn quantities(text: &str) -> impl Iterator<Item = (f64, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let digits = &rest[rest.find(|c: char| c.is_ascii_digit())?..];
        let after = digits.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let unit = after.trim_start_matches([' ', '+']);
        rest = after;
        let number = decimal(digits[..digits.len() - after.len()].trim_end_matches('.')).unwrap_or(f64::NAN);
        Some((number, &unit[..unit.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(unit.len())]))
    })
}
