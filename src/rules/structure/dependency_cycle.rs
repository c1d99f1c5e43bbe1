use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "dependency-cycle",
    title: "Dependencies form no cycle",
    severity: Severity::Critical,
    section: "completeness",
    what: "Tasks that depend on one another in a circle, or a task that depends on itself. The message gives the \
        whole path.",
    why: "No task in the circle can ever start.",
    failing: "- [ ] T001 Add the export route (depends on T002)
- [ ] T002 Document the route (depends on T001)",
    passing: "- [ ] T001 Add the export route
- [ ] T002 Document the route (depends on T001)",
    remedy: "Break the dependency cycles",
    applies: |cx| cx.plan.has_dependencies(),
    check,
    ..Rule::BASE
};

const MOST_NAMED: usize = 30;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for cycle in cycles(cx.plan) {
        let tasks: Vec<&Task<'_>> = cycle.iter().map(|&task| &cx.plan.tasks[task]).collect();
        let (first, last) = (tasks[0], tasks[tasks.len() - 1]);
        let name = |task: &&Task<'_>| task.id.as_deref().map_or_else(|| task.label(), |id| shorten(id, 60));
        let others = (tasks.len() > MOST_NAMED).then(|| format!("{} more", tasks.len() - MOST_NAMED));
        let names: Vec<String> = tasks.iter().take(MOST_NAMED).map(name).chain(others).chain([name(&first)]).collect();
        let path = names.join(" → ");
        let (message, advice) = match tasks.len() {
            1 => (format!("{} depends on itself.", first.subject()), "Remove that dependency.".to_owned()),
            _ => (
                format!("These tasks wait for each other in a circle: {path}."),
                format!("Remove one of these dependencies, such as that of {} on {}.", last.label(), first.label()),
            ),
        };
        let link = |from: &Task<'_>, to: usize| {
            from.dependencies.iter().find(|link| link.target == Some(to)).map_or(from.head, |link| link.span)
        };
        let fault = Fault::new(link(first, cycle[1 % cycle.len()]), message, advice);
        faults.push(fault.about(shorten(&path, 80)).related_to(link(last, cycle[0])));
    }
}
