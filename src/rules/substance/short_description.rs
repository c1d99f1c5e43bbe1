use std::cell::LazyCell;

use super::thin_description::{files_described_apart, is_given_elsewhere, is_thin, too_few_words, words_needed};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "short-description",
    title: "Tasks say enough to act on",
    severity: Severity::Minor,
    section: "quality",
    what: "A task is short, counting all that it says: under 20 words in CodeRef, Task Master and Ralph, under 7 in \
        home-made JSON or YAML, and under 5 in Markdown. One that names its files and has its own check is left \
        alone, and so is one that names two things in the code or lists three items. A subtask needs half as many \
        words. It is a note in Markdown, and if the task has a name or a number in it.",
    why: "What a task leaves out, the agent decides alone.",
    failing: r#"{"workorder_id": "WO-EXPORT-001", "tasks": [{"id": "API-001",
  "description": "Add a route that exports the orders of a customer as CSV"}]}"#,
    passing: r#"{"workorder_id": "WO-EXPORT-001", "tasks": [{"id": "API-001",
  "description": "Add GET /orders.csv to src/routes.rs",
  "details": "Stream one row per order of the signed-in customer, newest first, under a header of id, date and total"
}]}"#,
    remedy: "Add detail to the short tasks",
    applies: |cx| !cx.plan.tasks.is_empty(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let described = LazyCell::new(|| files_described_apart(cx));
    // A list of fields has no prose around its tasks that could say the rest.
    let is_asked_for = cx.plan.syntax != Syntax::Markdown;
    for (task, words) in cx.words_per_task() {
        let is_short = words < words_needed(task, cx.plan.expects.short_below) && !is_thin(cx, task, words);
        if !is_short
            || (task.status == Status::Done && !is_asked_for)
            || is_complete_as_it_is(task)
            || is_given_elsewhere(task, &described)
        {
            continue;
        }
        let orders = || cx.plan.passages_of(task).filter(|passage| passage.role == Role::Instruction);
        let has_a_check = cx.plan.passages_of(task).any(|passage| passage.role.is_check());
        let says_where_and_how = !task.files.is_empty() && has_a_check;
        if !says_where_and_how && !orders().any(|order| is_specific(&order.text)) {
            faults.push(
                too_few_words(task, words)
                    .advisory_if(!is_asked_for || orders().any(|order| states_a_fact(&order.text))),
            );
        }
    }
}
