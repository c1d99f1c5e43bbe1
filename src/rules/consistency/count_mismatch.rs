use rustc_hash::FxHashSet;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "count-mismatch",
    title: "Stated totals are right",
    severity: Severity::Note,
    section: "completeness",
    what: "The plan states how many tasks it has, or how many are marked as parallel, and the number fits no way of \
        counting them: with or without subtasks and optional tasks, or for one phase.",
    why: "Tasks were lost or added since the number was written, and nobody can tell which.",
    failing: "Total tasks: 3

- [ ] T001 Add the export route
- [ ] T002 Document the route",
    passing: "Total tasks: 2

- [ ] T001 Add the export route
- [ ] T002 Document the route",
    remedy: "Correct the totals",
    finds_absence: true,
    applies: |cx| !cx.plan.tasks.is_empty() && !cx.is_unsure(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let totals = cx.totals();
    for counted in [Counted::Tasks, Counted::ParallelTasks] {
        let stated: Vec<&Total<'_>> = totals.iter().filter(|total| total.counted == counted).collect();
        if stated.is_empty() {
            continue;
        }
        let tasks: Vec<&Task<'_>> =
            cx.plan.tasks.iter().filter(|task| counted == Counted::Tasks || task.is_parallel).collect();
        let fitting = ways_of_counting(&tasks);
        let Some(wrong) =
            stated.iter().find(|total| total.number.parse().is_ok_and(|number| !fitting.contains(&number)))
        else {
            continue;
        };
        let what = if counted == Counted::Tasks { "tasks" } else { "tasks that are marked as parallel" };
        let message =
            format!("The plan says that it has {} {what}, and it has {}.", wrong.number.as_str(), tasks.len());
        let fault = Fault::new(wrong.number.span(), message, "Add the missing tasks, or correct the number.");
        faults.push(fault.about_name(what));
    }
}

fn ways_of_counting(tasks: &[&Task<'_>]) -> FxHashSet<usize> {
    let levels: [fn(&Task<'_>) -> bool; 4] =
        [|_| true, |task| task.parent.is_none(), |task| !task.has_subtasks, |task| task.parent.is_some()];
    let mut counts = FxHashSet::default();
    for is_counted in levels {
        let counted = || tasks.iter().filter(|task| is_counted(task));
        counts.insert(counted().count());
        counts.insert(counted().filter(|task| !task.is_optional && task.status != Status::Dropped).count());
        let phases = tasks.chunk_by(|one, next| one.phase == next.phase);
        counts.extend(phases.map(|phase| phase.iter().filter(|task| is_counted(task)).count()));
    }
    counts
}
