//! A guess at the finding, from the agent's last message.

use super::{Finding, FindingBasis, FindingStatus};
use crate::evidence::clean_output;
use crate::text::Words;
use crate::text::{shorten, without_markup};

const TROUBLE: &[&str] = &[
    "bug", "bugs", "vulnerab*", "errors", "an error", "fail", "fails", "failed", "failing", "failure*", "broken",
    "regression*", "issues", "an issue", "problem*", "crash*", "leak", "leaks", "race condition", "needs fixing",
    "should be fixed", "must be fixed", "action required", "unable to", "could not complete", "couldnt complete",
    "do not pass", "does not pass", "dont pass", "doesnt pass", "not passing", "permission denied",
];
const MENDED: &[&str] = &["fixed", "resolved", "corrected", "addressed", "now pass*", "no longer"];
const NOT_YET: &[&str] = &["be fixed", "be resolved", "be addressed", "be corrected", "still", "remain*"];
const ALL_CLEAR: &[&str] = &[
    "all is well", "looks good", "all good", "all tests pass*", "everything passes", "nothing to report",
    "nothing to do",
];

pub(super) fn guess(message: &str) -> Finding {
    let message = clean_output(message, 20_000);
    let prose: String = message.split("```").step_by(2).collect();
    let prose = [" but ", " however", " although ", " except ", " and the ", " and it ", " because "]
        .iter()
        .fold(prose, |prose, turn| prose.replace(turn, ";"));
    let sentences = prose.split('\n').filter(|line| !line.starts_with('#')).flat_map(|line| line.split(". "));
    let clauses: Vec<(&str, Words)> =
        sentences.flat_map(|sentence| sentence.split(';')).map(|clause| (clause, Words::new(clause))).collect();
    let is_mended = |words: &Words| words.has(&["no longer"]) || words.affirms(MENDED) && !words.has(NOT_YET);
    let trouble = clauses.iter().find(|(_, words)| words.affirms_within(TROUBLE, 9) && !is_mended(words));
    let is_clear = |words: &Words| words.affirms(ALL_CLEAR) || words.has(TROUBLE) && !is_mended(words);
    let status = match trouble {
        Some(_) => FindingStatus::Actionable,
        None if clauses.iter().any(|(_, words)| is_mended(words)) => FindingStatus::Informational,
        None if message.is_empty() || clauses.iter().any(|(_, words)| is_clear(words)) => FindingStatus::None,
        None => FindingStatus::Informational,
    };
    let lead = trouble.or(clauses.iter().find(|(clause, _)| !clause.trim().is_empty()));
    let title = lead.map_or("The agent gave no answer".to_owned(), |(clause, _)| {
        shorten(&without_markup(&shorten(clause.trim_start_matches(['-', ' ', ',']), 300)), 100)
    });
    Finding { status, title, summary: clean_output(&message, 2000), basis: FindingBasis::Guess, ..Finding::default() }
}
