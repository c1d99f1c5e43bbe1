use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "done-too-early",
    title: "Nothing is done ahead of what it needs",
    severity: Severity::Minor,
    section: "completeness",
    what: "A task is marked done while a task that it depends on, or one of its own subtasks, is still open. \
        So is a plan, or a task file, whose state is done while \
        criteria are not ticked. Optional and cancelled tasks do not count.",
    why: "One of the two marks is wrong, and the open work is likely to be forgotten.",
    failing: "- [ ] T001 Add the export route
- [x] T002 Document the route (depends on T001)",
    passing: "- [x] T001 Add the export route
- [x] T002 Document the route (depends on T001)",
    remedy: "Reconcile the states",
    applies: |cx| cx.plan.status.is_some() || cx.plan.tasks.iter().any(|task| task.status == Status::Done),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    check_criteria(cx, faults);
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
            .filter(|reference| !reference.written.is_empty())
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

/// Whatever states its own status in front matter, and has criteria to tick.
fn check_criteria(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    const ADVICE: &str = "Check what is open and tick it, or change the status.";
    let open: Vec<&Entry<'_>> = cx.plan.entries(Role::Criterion).filter(|entry| entry.is_open).collect();
    let message =
        |subject: &str, open: usize| format!("{subject} is marked done, with {open} of its criteria not ticked.");
    if let (Some((Status::Done, said)), Some(first)) = (cx.plan.status, open.first()) {
        faults.push(Fault::of_plan(said.span(), message("The plan", open.len()), ADVICE).related_to(first.lead.span()));
    }
    if !cx.plan.expects.ticked_criteria {
        return;
    }
    for criteria in open.chunk_by(|one, next| one.task == next.task) {
        if let Some(task) = criteria[0].task.map(|task| &cx.plan.tasks[task]).filter(|task| task.status == Status::Done)
        {
            let fault = Fault::at_task(task, message(&task.subject(), criteria.len()), ADVICE);
            // One left over was often overtaken by the work, as the task's notes then say.
            faults.push(fault.related_to(criteria[0].lead.span()).advisory_if(criteria.len() == 1));
        }
    }
}
