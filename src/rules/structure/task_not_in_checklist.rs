use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "task-not-in-checklist",
    title: "The checklist has every task",
    severity: Severity::Minor,
    section: "completeness",
    what: "The checklist goes by task ids and lists at least half of them, but not all.",
    why: "The checklist can be ticked to the end with that work undone.",
    failing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "5_task_id_system": {"tasks": ["API-001: Add the export route", "DOC-001: Document the route"]},
  "9_implementation_checklist": ["[ ] API-001"]}}"#,
    passing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "5_task_id_system": {"tasks": ["API-001: Add the export route", "DOC-001: Document the route"]},
  "9_implementation_checklist": ["[ ] API-001", "[ ] DOC-001"]}}"#,
    remedy: "Add the missing tasks to the checklist",
    finds_absence: true,
    applies: goes_by_task_ids,
    check,
    ..Rule::BASE
};

fn goes_by_task_ids(cx: &Context<'_>) -> bool {
    let listed = cx.plan.leaves().filter(|task| task.in_checklist).count();
    cx.plan.is_filled(Topic::Checklist) && listed > 0 && listed * 2 >= cx.plan.leaves().count()
}

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let absent: Vec<&Task<'_>> = cx.plan.leaves().filter(|task| !task.in_checklist && task.id.is_some()).collect();
    let Some(first) = absent.first() else { return };
    let labels = list(&absent.iter().map(|task| task.label()).collect::<Vec<_>>(), 6);
    let fault = Fault::of_plan(
        cx.plan.head_of(Topic::Checklist),
        format!("The checklist leaves out {labels}."),
        "Add a line for each.",
    );
    faults.push(fault.about(labels).related_to(first.head));
}
