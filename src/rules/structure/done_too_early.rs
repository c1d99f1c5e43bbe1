use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "done-too-early",
    title: "Nothing is done ahead of what it needs",
    severity: Severity::Minor,
    section: "completeness",
    what: "A task is marked done while a task that it depends on, or one of its own subtasks, is still open. \
        Optional and cancelled tasks do not count.",
    why: "One of the two marks is wrong, and the open work is likely to be forgotten.",
    failing: "- [ ] T001 Add the export route
- [x] T002 Document the route (depends on T001)",
    passing: "- [x] T001 Add the export route
- [x] T002 Document the route (depends on T001)",
    remedy: "Reconcile the states",
    applies: |cx| cx.plan.tasks.iter().any(|task| task.status == Status::Done),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let tasks = &cx.plan.tasks;
    // A parent's own box is often left unticked over finished subtasks, so those speak for it.
    let mut open_subtasks: Vec<Vec<&Task<'_>>> = vec![Vec::new(); tasks.len()];
    let mut is_open = vec![false; tasks.len()];
    for (index, task) in tasks.iter().enumerate().rev() {
        let is_marked_open = matches!(task.status, Status::Open | Status::InProgress) && !task.is_optional;
        is_open[index] = is_marked_open && (!task.has_subtasks || !open_subtasks[index].is_empty());
        if is_open[index]
            && let Some(parent) = task.parent
        {
            open_subtasks[parent].push(task);
        }
    }
    for (task, subtasks) in tasks.iter().zip(&open_subtasks).filter(|(task, _)| task.status == Status::Done) {
        let needed = task
            .dependencies
            .iter()
            .filter_map(|reference| reference.target)
            .filter(|&needed| is_open[needed] && Some(needed) != task.parent);
        let open: Vec<&Task<'_>> = subtasks.iter().rev().copied().chain(needed.map(|needed| &tasks[needed])).collect();
        let Some(first) = open.first() else { continue };
        let labels = list(&open.iter().map(|task| task.label()).collect::<Vec<_>>(), 3);
        let message = format!("{} is marked done, but needs {labels}, still open.", task.subject());
        faults.push(
            Fault::at_task(task, message, "Finish or cancel what is open, or reopen this task.").related_to(first.head),
        );
    }
}
