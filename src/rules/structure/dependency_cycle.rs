use crate::plan::phase_cycles;
use crate::rules::prelude::*;
use crate::source::Span;
use crate::text::length;

pub(crate) static RULE: Rule = Rule {
    id: "dependency-cycle",
    title: "Dependencies form no cycle",
    severity: Severity::Critical,
    section: "completeness",
    what: "Tasks or phases that depend on one another in a circle, or a task that depends on itself. The message \
        gives the whole path.",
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
    for cycle in phase_cycles(cx.plan) {
        let phases = &cx.plan.phases;
        let names: Vec<String> =
            cycle.iter().take(MOST_NAMED).chain(&cycle[..1]).map(|&at| quote(&phases[at].name)).collect();
        let (first, path) = (&phases[cycle[0]], names.join(" → "));
        let mention = first.dependencies.iter().find(|link| link.target == Some(cycle[1 % cycle.len()]));
        let message = format!("These phases wait for each other in a circle: {path}.");
        let fault =
            Fault::new(mention.map_or(first.head, |link| link.span), message, "Remove one of these dependencies.");
        faults.push(fault.about(shorten(&path, length::QUOTATION)).known_by(Identity::Name(first.name.clone())));
    }
    for cycle in cycles(cx.plan) {
        let tasks: Vec<&Task<'_>> = cycle.iter().map(|&task| &cx.plan.tasks[task]).collect();
        let (first, last) = (tasks[0], tasks[tasks.len() - 1]);
        let path = path_through(&tasks);
        let (message, advice) = match tasks.len() {
            1 => (format!("{} depends on itself.", first.subject()), "Remove that dependency.".to_owned()),
            _ => (
                format!("These tasks wait for each other in a circle: {path}."),
                format!("Remove one of these dependencies, such as that of {} on {}.", last.label(), first.label()),
            ),
        };
        let second = cycle.get(1).copied().unwrap_or(cycle[0]);
        let fault = Fault::new(mention_of(second, first), message, advice).related_to(mention_of(cycle[0], last));
        faults.push(fault.about(shorten(&path, length::QUOTATION)).known_by(Identity::Tasks(cycle)));
    }
}

/// `T001 → T002 → T001`
fn path_through(tasks: &[&Task<'_>]) -> String {
    let name = |task: &Task<'_>| task.id.as_deref().map_or_else(|| task.label(), |id| shorten(id, length::ID));
    let mut names: Vec<String> = tasks.iter().take(MOST_NAMED).map(|task| name(task)).collect();
    if tasks.len() > MOST_NAMED {
        names.push(format!("{} more", tasks.len() - MOST_NAMED));
    }
    names.push(name(tasks[0]));
    names.join(" → ")
}

/// Where `task` says that it depends on `needed`.
fn mention_of(needed: usize, task: &Task<'_>) -> Span {
    task.dependencies.iter().find(|link| link.target == Some(needed)).map_or(task.head, |link| link.span)
}
