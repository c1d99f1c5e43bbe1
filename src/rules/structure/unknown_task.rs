use crate::rules::prelude::*;
use crate::text::length;

pub(crate) static RULE: Rule = Rule {
    id: "unknown-task",
    title: "Phases and the checklist name only real tasks",
    severity: Severity::Major,
    section: "completeness",
    what: "A phase or the checklist names an id that no task has.",
    why: "Either a task was lost, or a rename was left half done.",
    failing: r#"{"tasks": ["API-001: Add the export route", "DOC-001: Document the route"],
 "phases": [{"name": "Export", "tasks": ["API-001", "DOC-001", "API-002"]}]}"#,
    passing: r#"{"tasks": ["API-001: Add the export route", "DOC-001: Document the route"],
 "phases": [{"name": "Export", "tasks": ["API-001", "DOC-001"]}]}"#,
    remedy: "Correct the ids that name no task",
    finds_absence: true,
    applies: |cx| {
        let is_named_elsewhere = |task: &Task<'_>| task.in_checklist || (task.awaits_phase && task.phase.is_some());
        cx.plan.tasks.iter().any(is_named_elsewhere) || !cx.plan.stray_ids.is_empty()
    },
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for stray in &cx.plan.stray_ids {
        let place = stray
            .phase
            .map_or("The checklist".to_owned(), |phase| format!("The phase {}", quote(&cx.plan.phases[phase].name)));
        let message =
            format!("{place} names {}, which no task defines.", shorten(&stray.reference.written, length::ID));
        faults.push(cx.unknown_id(&stray.reference, message, "Define the task, or remove it from here."));
    }
}
