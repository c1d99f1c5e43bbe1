use crate::rules::prelude::*;
use crate::text::length;

pub(crate) static RULE: Rule = Rule {
    id: "duplicate-id",
    title: "No two tasks share an id",
    severity: Severity::Critical,
    section: "completeness",
    what: "Two tasks have the same id. A phase or checklist that repeats a task's id and text only restates it, and \
        numbering may start again in each phase or Task Master tag. A heading that is only \
        given again is a note.",
    why: "A dependency or a tick on that id could mean either task, and one of them gets skipped.",
    failing: "- [ ] T001 Add the export route
- [ ] T001 Document the export route",
    passing: "- [ ] T001 Add the export route
- [ ] T002 Document the export route",
    remedy: "Give each task its own id",
    applies: |cx| cx.plan.tasks.iter().any(|task| task.id.is_some()),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let is_unsure = cx.is_unsure();
    // A box that is there twice gets ticked once.
    let are_headings =
        cx.plan.tasks_from.is_some_and(|from| from.id().ends_with("headings") || from == TasksFrom::Pieces);
    let mut first_with = rustc_hash::FxHashMap::default();
    for task in &cx.plan.tasks {
        let Some(id) = &task.id else { continue };
        let first: &Task<'_> = first_with.entry((task.scope, id)).or_insert(task);
        if std::ptr::eq(first, task) || have_duplicate_parents(cx.plan, first, task) {
            continue;
        }
        let title = quote(&first.plain_title(length::SHORT_NAME));
        let fault = if first.title.as_str() == task.title.as_str() {
            Fault::at_task(task, format!("{} is listed twice: {title}.", task.subject()), "Keep one of the two.")
        } else {
            let (id, own_title) = (shorten(id, length::ID), quote(&task.plain_title(length::SHORT_NAME)));
            let message = format!("The id {id} is used by two tasks: {title} and {own_title}.");
            Fault::at_task(task, message, "Give this task an id of its own.")
        };
        // Prose often sums a task up in one place and gives it in full in another.
        let is_restated = are_headings && first_words(first) == first_words(task);
        let is_a_priority = matches!(id.as_str(), "P0" | "P1" | "P2" | "P3");
        faults.push(fault.related_to(first.head).advisory_if(is_restated || is_a_priority || is_unsure));
    }
}

fn first_words<'a>(task: &Task<'a>) -> Vec<&'a str> {
    const ENOUGH_TO_KNOW_IT: usize = 4;
    task.title.as_str().split_whitespace().take(ENOUGH_TO_KNOW_IT).collect()
}

/// The subtasks of a duplicate are duplicates only because it is.
fn have_duplicate_parents(plan: &Plan<'_>, one: &Task<'_>, other: &Task<'_>) -> bool {
    match (one.parent, other.parent) {
        (Some(one), Some(other)) => one != other && plan.tasks[one].id == plan.tasks[other].id,
        _ => false,
    }
}
