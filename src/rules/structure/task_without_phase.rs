use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "task-without-phase",
    title: "Every task is in a phase",
    severity: Severity::Major,
    section: "completeness",
    what: "The plan assigns its tasks to phases, and leaves this one out. Where no phase names any task, nothing is \
        reported.",
    why: "An agent that works phase by phase never reaches it.",
    failing: r#"{"tasks": ["API-001: Add the export route", "DOC-001: Document the route"],
 "phases": [{"name": "Export", "tasks": ["API-001"]}]}"#,
    passing: r#"{"tasks": ["API-001: Add the export route", "DOC-001: Document the route"],
 "phases": [{"name": "Export", "tasks": ["API-001", "DOC-001"]}]}"#,
    remedy: "Put each task in a phase",
    finds_absence: true,
    applies: |cx| cx.plan.tasks.iter().any(|task| task.phase.is_some()),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let is_left_out = |task: &&Task<'_>| task.awaits_phase && task.phase.is_none() && task.status != Status::Dropped;
    for task in cx.plan.tasks.iter().filter(is_left_out) {
        let advice = "Add it to the tasks of the phase in which it is done, or remove it.";
        faults.push(Fault::at_task(task, format!("{} is in no phase.", task.subject()), advice));
    }
}
