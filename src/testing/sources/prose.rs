//! From a stretch of prose to its statements, each on one plain line.

use crate::source::Text;
use crate::text::Words;
use crate::text::{shorten, unescaped, without_markup, word_count};

/// `text` on one line, without Markdown's marks or a box in front. Code keeps its backticks.
pub(in crate::testing) fn plain(text: &str) -> String {
    const LONGEST_LINE: usize = 500;
    const MOST_BYTES_READ: usize = 8000;
    // One heading may be asked for by each scenario under it, so its length must not matter.
    let line = shorten(&text[..text.floor_char_boundary(MOST_BYTES_READ)], LONGEST_LINE);
    let line = if line.contains("](") { without_markup(&line) } else { line.replace("**", "") };
    let line =
        ["[ ] ", "[x] ", "[X] ", "- ", "* "].iter().fold(line.as_str(), |line, mark| line.trim_start_matches(mark));
    unescaped(line.trim_start_matches(['✅', '✓', '☐', '□', '•', ' ']))
}

/// The sentences and list items of `text`, without their bullets and numbers.
pub(in crate::testing) fn sentences(text: Text<'_>) -> Vec<Text<'_>> {
    let written = text.as_str();
    let ends_a_sentence = |at: usize| {
        let (before, after) = (&written[..at], &written[at + 1..]);
        let is_short_form = ["e.g", "i.e", " vs", " etc"].iter().any(|form| before.ends_with(form));
        after.starts_with([' ', '\n']) && !after.trim_start().starts_with(char::is_lowercase) && !is_short_form
    };
    // The line breaks of one blank run share the text after it, which is looked for once.
    let mut next_text = 0;
    let mut starts_an_item = |at: usize| {
        next_text = written.len() - written[next_text.max(at)..].trim_start().len();
        !written[next_text..].starts_with(char::is_lowercase)
    };
    let mut is_code = false;
    let cuts = written.char_indices().filter(|&(at, c)| {
        is_code = c != '\n' && is_code != (c == '`');
        match c {
            _ if is_code => false,
            '.' => ends_a_sentence(at),
            '\n' => starts_an_item(at),
            _ => c == '。',
        }
    });
    let mut start = 0;
    let pieces = cuts.map(|(at, c)| (at, c.len_utf8())).chain([(written.len(), 0)]).map(|(at, width)| {
        let piece = written[std::mem::replace(&mut start, at + width)..at].trim();
        let after_number = piece.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(") ");
        text.part(after_number.unwrap_or(piece).trim_start_matches(['-', '•', ' ']).trim_start_matches("* "))
    });
    pieces.filter(|piece| word_count(piece) > 2 && !piece.trim_end_matches('*').ends_with(':')).collect()
}

/// "Test the upload, verify the limit, test a retry" is three tests.
pub(super) fn separate_tests(text: Text<'_>) -> Vec<Text<'_>> {
    let written = text.as_str();
    let starts_a_test = |at: usize| {
        Words::new(&written[at..written.floor_char_boundary(at + 12)])
            .has(&["^test", "^verify", "^validate", "^ensure", "^confirm", "^check"])
    };
    let mut starts: Vec<usize> =
        written.match_indices(", ").map(|(at, _)| at + 2).filter(|&at| starts_a_test(at)).collect();
    if starts.len() + usize::from(starts_a_test(0)) < 2 {
        return vec![text];
    }
    starts.insert(0, 0);
    let ends = starts[1..].iter().map(|start| start - 2).chain([written.len()]);
    starts.iter().zip(ends).map(|(&start, end)| text.slice(start..end)).collect()
}
