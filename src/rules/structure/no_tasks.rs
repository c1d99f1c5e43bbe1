use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "no-tasks",
    title: "The plan has tasks",
    severity: Severity::Critical,
    section: "completeness",
    what: "The document has a plan's sections, but lists no work.",
    why: "With nothing to do in order and tick off, the agent decides the work for itself.",
    failing: "# Export plan

## Goal

Let customers export their orders.",
    passing: "# Export plan

## Tasks

- [ ] Add the export route",
    remedy: "List the tasks",
    finds_absence: true,
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    if cx.plan.tasks.is_empty() {
        let advice = "List the work as tasks, each saying what to change and how to check it.";
        faults.push(Fault::of_plan(cx.plan.head_of(Topic::Tasks), "The plan has no tasks.", advice));
    }
}
