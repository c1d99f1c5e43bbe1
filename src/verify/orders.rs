//! Tells a file that a plan orders changed from one that it only names, by the words around its path.

use crate::plan::{FileChange, Plan, Role};
use crate::text::{Words, code_spans, is_one_of, start_of};

const WORK: &[&str] = &[
    "add", "implement", "write", "create", "update", "modify", "extend", "refactor", "define", "build", "wire",
    "register", "replace", "remove", "rewrite", "change", "edit", "fix", "document", "configure",
];
const LOOKING: &[&str] = &["verify", "check", "confirm", "ensure", "review", "run", "read", "inspect"];
/// After one of these, a path is where the work goes.
const PLACES: &[&str] = &["in", "to", "into", "at"];
/// Before a path, these make it an example, a model to follow or a choice.
const ASIDES: &[&str] =
    &["e g", "such as", "for example", "like", "not", "if", "potentially", "or", "similar", "pattern", "mirror*"];
const REACH: usize = 400;

pub(super) fn is_plainly_ordered(plan: &Plan<'_>, mention: &FileChange<'_>) -> bool {
    let passage = &plan.passages[mention.passage];
    let at = passage.text.offset_of(mention.path.span().start());
    let before = &passage.text[passage.text.ceil_char_boundary(at.saturating_sub(REACH))..at];
    let before = before.rsplit(". ").next().unwrap_or_default().rsplit('\n').next().unwrap_or_default();
    let after = start_of(&passage.text[at + mention.path.len()..], REACH).trim_start_matches(['`', '*']);
    let lead = words_of(before);
    let (first, last) = (lead.first().copied().unwrap_or_default(), lead.last().copied().unwrap_or_default());

    let is_in_brackets = before.matches('(').count() > before.matches(')').count();
    let is_an_aside = is_one_of(first, LOOKING) || Words::new(&lead.join(" ")).has(ASIDES);
    if is_an_aside || is_in_brackets || is_left_open(mention, after) || mention.is_conditional(plan) {
        return false;
    }
    match (mention.action, mention.task) {
        (Some(_), Some(_)) => true,
        (Some(_), None) => mention.is_listed,
        (None, None) => false,
        // "Modify: a.rs, b.rs" and "Test: a_test.rs"
        (None, Some(_)) if mention.is_listed => lead.len() <= 2 && !before.contains(['—', '–']),
        (None, Some(_)) if !matches!(passage.role, Role::Instruction | Role::Test) => false,
        // "README.md: Replace the old name"
        (None, Some(_)) if lead.is_empty() => {
            let order = after.trim_start().strip_prefix([':', '—', '-']).map(words_of).unwrap_or_default();
            order.first().is_some_and(|verb| is_one_of(verb, WORK))
        }
        // A bare name with no "in" before it is as often a file that the product reads or writes.
        (None, Some(_)) => {
            let is_its_place =
                is_one_of(last, PLACES) && !lead.iter().any(|word| is_one_of(word, &["from", "defined"]));
            let is_source = crate::project::is_source_code(&mention.path);
            let is_its_object = lead.len() == 1 && mention.path.contains('/');
            is_one_of(first, WORK) && (is_its_object || (is_its_place && (is_source || mention.path.contains('/'))))
        }
    }
}

/// Without code, paths, the id and tags such as `[P]`.
fn words_of(text: &str) -> Vec<&str> {
    // The backtick that opens the path itself has no partner.
    let prose = code_spans(text.trim_end_matches(['`', '*', ' '])).filter(|(_, is_code)| !is_code);
    let is_a_word = |word: &&str| !word.starts_with('[') && !word.contains(|c: char| c.is_ascii_digit() || c == '/');
    let words = prose.flat_map(|(piece, _)| piece.split(' ')).filter(is_a_word);
    words.map(|word| word.trim_matches(|c: char| !c.is_alphabetic())).filter(|word| !word.is_empty()).collect()
}

/// "a.rs (or b.rs)", "a_test.rs (already exists)", "Update a.md if the flags change"
fn is_left_open(mention: &FileChange<'_>, after: &str) -> bool {
    let sentence = after.split(". ").next().unwrap_or_default().lines().next().unwrap_or_default();
    let clause = Words::new(sentence.split([';', ':', '(', '—']).next().unwrap_or_default());
    let rest = Words::new(sentence);
    let is_only_run = mention.action.is_none() && rest.has(&["^already", "^existing", "^exists", "^unchanged", "^no"]);
    is_only_run || rest.has(&["^or", "^if"]) || (!mention.is_listed && clause.has(&["if"]))
}
