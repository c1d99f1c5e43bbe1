//! The small words and signs around the ids in a list of dependencies.

use super::Mentioner;
use crate::plan::formats::ids::{PIECE_WORDS, STEP_WORDS, TASK_WORDS, is_number};
use crate::plan::formats::vocabulary::Name;
use crate::text::{contains_any, is_one_of, start_of, strip_prefix_any_case};

/// Whether all of `text` is "none" in some form, or the one-word name of a phase.
pub(super) fn names_no_task(text: &str) -> bool {
    const NO_TASK: &[&str] = &["=none", "=n a", "=na", "=null", "=no", "=nothing", "=all"];
    let has_spaces = text.contains(' ');
    let name = Name::new(text);
    let says_none = name.as_str().is_empty() || name.matches(NO_TASK);
    let is_a_phase = !has_spaces && name.phase_label().is_some();
    (says_none && !is_number(text)) || is_a_phase
}

/// `rest` after a word such as `Task` or `Steps`.
pub(super) fn after_task_word(rest: &str) -> Option<&str> {
    [TASK_WORDS, STEP_WORDS, PIECE_WORDS]
        .into_iter()
        .flatten()
        .filter(|word| !matches!(**word, "pr" | "commit" | "ticket"))
        .find_map(|word| {
            let after = strip_prefix_any_case(rest, word)?;
            Some(after.strip_prefix('s').unwrap_or(after))
                .filter(|after| !after.starts_with(|c: char| c.is_ascii_alphabetic() || c == '-' || c == '_'))
        })
}

/// Whether `rest`, which starts with `token`, is no longer about what the task waits for.
pub(super) fn ends_the_dependencies(token: &str, rest: &str, has_named_one: bool) -> bool {
    const TURNS: &[&str] = &["blocks", "blocking", "unblocks", "enables", "before", "parallel", "independent", "not"];
    let says_none = is_one_of(token, &["none", "nothing"]) || rest.starts_with("なし") || rest.starts_with('无');
    let ends_the_sentence = rest.starts_with(". ") || rest.starts_with(['|', '·', '。']);
    is_one_of(token, TURNS) || ends_the_sentence || (says_none && !has_named_one)
}

/// Whether a number with no word just before it is a task's id, and not a quantity such as `2 hours`.
pub(super) fn is_a_bare_id(number: &str, after: &str, by: Mentioner, is_worded: bool) -> bool {
    let next_word = after
        .strip_prefix(' ')
        .and_then(|after| after.split(|c: char| !c.is_ascii_alphabetic()).next())
        .unwrap_or_default();
    match by {
        Mentioner::Checklist if !is_worded => false,
        Mentioner::Prose(_) if !is_worded => number.contains('.'),
        _ => number.contains('.') || next_word.is_empty() || is_one_of(next_word, &["and", "through", "thru", "to"]),
    }
}

/// `Task 12 of the auth plan`
pub(super) fn is_elsewhere(token: &str, after: &str) -> bool {
    const LONGEST_CLAUSE: usize = 60;
    if token.is_empty() || ![" of ", " in ", " from "].iter().any(|word| after.starts_with(word)) {
        return false;
    }
    let clause = start_of(after, LONGEST_CLAUSE).split([',', ';', '(']).next().unwrap_or_default();
    contains_any(clause, &["plan", "spec"])
}

/// The length of the remark, struck-out text or issue number that starts `rest`.
pub(super) fn aside_length(rest: &str, has_named_one: bool, number_is_a_task: bool) -> Option<usize> {
    if let Some(struck) = rest.strip_prefix("~~") {
        Some(struck.find("~~").map_or(rest.len(), |end| end + 4))
    } else if rest.starts_with(['(', '（']) && has_named_one {
        Some(rest.find([')', '）']).map_or(rest.len(), |close| rest.ceil_char_boundary(close + 1)))
    } else if number_is_a_task {
        None
    } else {
        let number = rest.strip_prefix('#')?;
        Some(1 + number.bytes().take_while(u8::is_ascii_digit).count())
    }
}

pub(super) fn is_range_sign(rest: &str) -> bool {
    rest.starts_with(['–', '~', '〜', '…']) || rest.starts_with("..") || rest.starts_with("- ")
}
