//! Sets two texts side by side, word by word.

use std::ops::Range;

use similar::DiffTag;
use similar::algorithms::{Capture, Compact, Replace, myers};

/// The words and signs of `text`. `3.1`, `API-002`, `main.rs` and `!=` are one each, and so is a Chinese character.
pub(crate) fn tokens(text: &str) -> Vec<Range<usize>> {
    let is_a_letter = |c: char| c == '_' || (c.is_alphanumeric() && c < '\u{2e80}');
    let is_an_operator = |c: char| "=!<>&|".contains(c);
    let mut tokens: Vec<Range<usize>> = Vec::new();
    let mut is_in_a_word = false;
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let is_a_joint = is_in_a_word && matches!(c, '.' | '-') && text[end..].starts_with(is_a_letter);
        let is_of_a_word = is_a_letter(c) || is_a_joint;
        match tokens.last_mut() {
            Some(last) if is_of_a_word && is_in_a_word => last.end = end,
            Some(last) if last.end == at && is_an_operator(c) && text[..at].ends_with(is_an_operator) => last.end = end,
            _ if c.is_whitespace() => {}
            _ => tokens.push(at..end),
        }
        is_in_a_word = is_of_a_word;
    }
    tokens
}

/// A run of items that two lists share, or one in which they differ. Either side of the latter may be empty.
#[derive(Debug, Clone)]
pub(crate) struct Run {
    pub old: Range<usize>,
    pub new: Range<usize>,
    pub is_same: bool,
}

/// The runs of two lists of hashes, in order. The library bounds its search as Git does, and needs no clock for it.
pub(crate) fn align(old: &[u64], new: &[u64]) -> Vec<Run> {
    let mut hook = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut hook, old, 0..old.len(), new, 0..new.len());
    let (mut old_end, mut new_end) = (0, 0);
    let mut runs = Vec::new();
    for operation in hook.into_inner().into_inner().into_ops() {
        let old = old_end..old_end + operation.old_range().len();
        let new = new_end..new_end + operation.new_range().len();
        (old_end, new_end) = (old.end, new.end);
        runs.push(Run { old, new, is_same: operation.tag() == DiffTag::Equal });
    }
    runs
}
