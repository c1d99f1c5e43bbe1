use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::rules::prelude::*;
use crate::text::length;

pub(crate) static RULE: Rule = Rule {
    id: "thin-description",
    title: "No task is a stub",
    severity: Severity::Major,
    section: "quality",
    what: "A task says almost nothing, counting its title, details, files and criteria together: under 10 words in \
        CodeRef, Task Master and Ralph, under 4 in home-made JSON or YAML, and under 3 in Markdown. A subtask \
        needs half as many. An order that is complete as it is, is left alone: a move or a command that names its \
        object, a small edit that names what and where, or a check with its outcome. So is a finished task. One \
        that has a name or a number to go by is a note, and so are a few among the tasks of a Markdown plan.",
    why: "The agent has to invent the task before it can do it.",
    failing: r#"{"workorder_id": "WO-EXPORT-001", "tasks": [{"id": "API-001",
  "description": "Add the export route"}]}"#,
    passing: r#"{"workorder_id": "WO-EXPORT-001", "tasks": [{"id": "API-001",
  "description": "Add GET /orders.csv to src/routes.rs",
  "details": "Stream one row per order of the signed-in customer, newest first, under a header of id, date and total"
}]}"#,
    remedy: "Describe the thin tasks",
    applies: |cx| !cx.plan.tasks.is_empty(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let described = LazyCell::new(|| files_described_apart(cx));
    let is_a_stub = |&(task, words): &(&Task<'_>, usize)| {
        let is_short_of_words = task.status != Status::Done && is_thin(cx, task, words);
        is_short_of_words && !is_complete_as_it_is(task) && !is_given_elsewhere(task, &described)
    };
    let stubs: Vec<_> = cx.words_per_task().filter(is_a_stub).collect();
    // In a document, a few short lines mostly sum up what its other parts say.
    let are_few = stubs.len() * 2 < cx.plan.leaves().count();
    let may_be_said_elsewhere = cx.plan.syntax == Syntax::Markdown && (are_few || cx.is_unsure());
    for (task, words) in stubs {
        let has_something_to_go_by = may_be_said_elsewhere || states_a_fact(&task.title) || !cx.is_english;
        faults.push(too_few_words(task, words).advisory_if(has_something_to_go_by));
    }
}

/// The names of the files that have a heading of their own outside the tasks, or are drawn in a listing there.
pub(super) fn files_described_apart<'a>(cx: &Context<'a>) -> FxHashSet<&'a str> {
    let apart = cx
        .plan
        .passages
        .iter()
        .filter(|passage| passage.task.is_none() && (passage.role == Role::Meta || passage.is_code));
    let words = apart.flat_map(|passage| passage.text.as_str().split([' ', '`', '/', '\n']));
    words.filter(|word| word.contains('.') || word.ends_with("file")).collect()
}

/// An order of work may only point back to files that earlier sections give in full.
pub(super) fn is_given_elsewhere(task: &Task<'_>, described: &FxHashSet<&str>) -> bool {
    start_of(&task.title, 200).split([' ', '`', '/']).any(|word| described.contains(word))
}

/// A whole sentence that names a file says where to start, so it is at worst short.
pub(super) fn is_thin(cx: &Context<'_>, task: &Task<'_>, words: usize) -> bool {
    const WORDS_OF_A_SENTENCE: usize = 6;
    let says_what_and_where = words >= WORDS_OF_A_SENTENCE && !task.files.is_empty();
    words < words_needed(task, cx.plan.expects.thin_below) && !says_what_and_where
}

/// A subtask leans on what its parent says, so it needs half as many `words`.
pub(super) fn words_needed(task: &Task<'_>, words: usize) -> usize {
    if task.parent.is_some() { words.div_ceil(2) } else { words }
}

pub(super) fn too_few_words(task: &Task<'_>, words: usize) -> Fault {
    let message = match (words, &task.id) {
        (0, _) => format!("{} has no description.", task.subject()),
        (_, Some(_)) => {
            format!(
                "{} says only {}: {}.",
                task.subject(),
                count(words, "word"),
                quote(&task.plain_title(length::QUOTATION))
            )
        }
        (_, None) => format!("{} says only {}.", task.subject(), count(words, "word")),
    };
    let advice = if task.files.is_empty() {
        "Say what changes, in which file, and how to check it."
    } else {
        "Say how it should behave, and how to check it."
    };
    // It points at the words to rewrite. Whoever types over a selected id loses it.
    let span = if task.title.is_empty() { task.head } else { task.title.span() };
    Fault { span, ..Fault::at_task(task, message, advice) }
}
