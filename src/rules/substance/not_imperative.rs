use crate::rules::prelude::*;
use crate::text::length;

pub(crate) static RULE: Rule = Rule {
    id: "not-imperative",
    title: "Tasks are written as orders",
    severity: Severity::Note,
    section: "quality",
    what: "A task describes or reports instead of saying what to do: it starts with \"The\", \"We\", \"Added\" or \
        \"Adding\", and none of its text starts with a verb.",
    why: "An order says who acts and when it is over. A description may be read as already true.",
    failing: "- [ ] T001 The export route is slow for large accounts",
    passing: "- [ ] T001 Stream the export, so that large accounts do not time out",
    remedy: "Start the tasks with a verb",
    applies: |cx| cx.is_english && !cx.plan.tasks.is_empty(),
    check,
    ..Rule::BASE
};

/// A shorter title, such as "Testing" or "Error handling", is a topic and no sentence.
const FEWEST_WORDS: usize = 3;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for task in cx.plan.leaves().filter(|task| describes(&task.title)) {
        let is_an_order =
            |passage: &Passage<'_>| passage.role == Role::Instruction && starts_with_a_verb(&passage.text);
        if !cx.plan.passages_of(task).any(is_an_order) {
            let message = format!(
                "{} is not written as an order: {}.",
                task.subject(),
                quote(&task.plain_title(length::QUOTATION))
            );
            faults.push(Fault::at_task(task, message, "Start it with a verb, such as Add, Change or Remove."));
        }
    }
}

fn describes(title: &str) -> bool {
    let word = first_word(title);
    let is_a_subject = is_one_of(word, &["the", "this", "there", "it", "we", "i"]);
    let is_a_participle = (word.ends_with("ed") || word.ends_with("ing")) && is_a_form_of_a_verb(word);
    (is_a_subject || is_a_participle) && word_count(title) >= FEWEST_WORDS
}
