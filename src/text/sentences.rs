//! Cuts any plan into sentences: the stretches that drafts are compared by, and that comments are pinned to.
//!
//! A list item, a heading, a line of code and a JSON member each count as one. Wrapping a paragraph anew moves no cut.

use std::ops::Range;

/// A shorter line was mostly ended on purpose, and not because it was full.
const SHORTEST_WRAPPED_LINE: usize = 50;
/// Past this many bytes a sentence ends at the next space, and past twice as many at the next character.
const LONGEST: usize = 600;

/// The sentences of `text`, in order. Each starts with the space before it, so together they hold all of it.
pub(crate) fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut sentences: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    for end in cuts(text).into_iter().chain([text.len()]) {
        match sentences.last_mut() {
            // A closing bracket or fence says nothing by itself.
            Some(last) if !text[start..end].contains(char::is_alphanumeric) && last.len() < LONGEST => last.end = end,
            _ => sentences.push(start..end),
        }
        start = end;
    }
    sentences
}

fn cuts(text: &str) -> Vec<usize> {
    let mut cuts = Vec::new();
    let (mut start, mut line_start, mut end_of_words) = (0, 0, 0);
    while let Some((gap, c)) = text[end_of_words..].char_indices().find(|(_, c)| !c.is_whitespace()) {
        let at = end_of_words + gap;
        let (said, gap) = (&text[start..end_of_words], &text[end_of_words..at]);
        let newline = gap.bytes().rposition(|byte| byte == b'\n');
        let is_a_cut = match newline {
            Some(_) => !is_wrapped(&text[line_start..end_of_words], gap, &text[at..]) || ends_a_sentence(said, c),
            None if gap.is_empty() => said.ends_with('。') || ends_a_member(said, c) || said.len() > 2 * LONGEST,
            None => ends_a_sentence(said, c) || ends_a_member(said, c) || said.len() > LONGEST,
        };
        if is_a_cut && !said.is_empty() {
            cuts.push(end_of_words);
            start = end_of_words;
        }
        if let Some(newline) = newline {
            line_start = end_of_words + newline + 1;
        }
        end_of_words = at + c.len_utf8();
        if c.is_ascii() {
            end_of_words = end_of_plain_run(text.as_bytes(), end_of_words, start + 2 * LONGEST);
        }
    }
    cuts
}

/// Passes over what no cut can stand before: printable ASCII, but for the signs that start a member of JSON.
fn end_of_plain_run(bytes: &[u8], mut at: usize, limit: usize) -> usize {
    let limit = limit.min(bytes.len());
    while at < limit && bytes[at].is_ascii_graphic() && !matches!(bytes[at], b'"' | b'{') {
        at += 1;
    }
    at
}

/// Whether the text `next` only carries `line` on.
fn is_wrapped(line: &str, gap: &str, next: &str) -> bool {
    const LONGEST_KEY: usize = 40;
    let has_a_blank_line = gap.find('\n') != gap.rfind('\n');
    let is_complete = line.starts_with('#') || line.ends_with([';', '{', '}', '|']);
    let is_a_key = super::start_of(next, LONGEST_KEY).split([' ', '\n']).next().is_some_and(|word| word.ends_with(':'));
    let is_full =
        line.len() >= SHORTEST_WRAPPED_LINE && next.starts_with(|c: char| c.is_alphabetic() || "`(".contains(c));
    let is_in_mid_sentence = line.ends_with(char::is_alphabetic) && next.starts_with(char::is_lowercase);
    (is_full || is_in_mid_sentence) && !has_a_blank_line && !is_complete && !is_a_key
}

fn ends_a_sentence(said: &str, next: char) -> bool {
    // The dot after the number of an item ends nothing.
    let before_stop = said.strip_suffix(['.', '?', '!']).filter(|words| !words.ends_with(|c: char| c.is_ascii_digit()));
    before_stop.is_some() && !next.is_lowercase()
}

/// JSON may be all on one line.
fn ends_a_member(said: &str, next: char) -> bool {
    matches!(next, '"' | '{') && (said.ends_with("\",") || said.ends_with("},"))
}

#[cfg(test)]
mod tests {
    use super::sentences;

    fn cut(text: &str) -> Vec<String> {
        let words = |range| str::split_whitespace(&text[range]).collect::<Vec<_>>().join(" ");
        sentences(text).into_iter().map(|range: std::ops::Range<usize>| words(range)).collect()
    }

    #[test]
    fn wrapping_moves_no_cut() {
        let line =
            "1. Add the export route to the router, and give it the same guard as the list has. Then test it.\n2. Ship";
        let wrapped = line.replace("same guard", "same\n   guard").replace("has. Then", "has.\n   Then");
        assert_eq!(cut(line).len(), 3);
        assert_eq!(cut(line), cut(&wrapped));
    }

    #[test]
    fn json_on_one_line_is_cut_between_members() {
        assert_eq!(cut(r#"{"id":"T1","title":"Add it"}"#), [r#"{"id":"T1","#, r#""title":"Add it"}"#]);
    }
}
