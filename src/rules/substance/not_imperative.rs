use crate::rules::prelude::*;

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

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for task in cx.plan.leaves() {
        let word = first_word(&task.title);
        let is_inflected = |ending: &str| {
            word.strip_suffix(ending).is_some_and(|stem| {
                stem.len() > 2 && (starts_with_a_verb(stem) || starts_with_a_verb(&format!("{stem}e")))
            })
        };
        let describes =
            is_one_of(word, &["the", "this", "there", "it", "we", "i"]) || is_inflected("ed") || is_inflected("ing");
        if describes
            && word_count(&task.title) > 2
            && !cx
                .plan
                .passages_of(task)
                .any(|passage| passage.role == Role::Instruction && starts_with_a_verb(&passage.text))
        {
            let message = format!("{} is not written as an order: {}.", task.subject(), quote(&task.plain_title(80)));
            faults.push(Fault::at_task(task, message, "Start it with a verb, such as Add, Change or Remove."));
        }
    }
}
