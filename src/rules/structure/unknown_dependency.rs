use crate::rules::prelude::*;
use crate::text::length;

pub(crate) static RULE: Rule = Rule {
    id: "unknown-dependency",
    title: "Every dependency names a task",
    severity: Severity::Critical,
    section: "completeness",
    what: "A task depends on an id that no task has. Packages, phases and remarks among the dependencies are left \
        alone.",
    why: "The task waits for something that never comes, or starts without what it needs.",
    failing: "- [ ] T001 Add the export route
- [ ] T002 Document the route (depends on T009)",
    passing: "- [ ] T001 Add the export route
- [ ] T002 Document the route (depends on T001)",
    remedy: "Correct the dependencies",
    finds_absence: true,
    applies: |cx| cx.plan.has_dependencies(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for phase in &cx.plan.phases {
        for reference in phase.dependencies.iter().filter(|reference| reference.target.is_none()) {
            let (name, needed) = (quote(&phase.name), shorten(&reference.written, length::ID));
            let message = format!("The phase {name} depends on {needed}, which is no phase of this plan.");
            faults.push(
                Fault::new(reference.span, message, "Name an existing phase, or drop the dependency.").about(needed),
            );
        }
    }
    for task in &cx.plan.tasks {
        for reference in task.dependencies.iter().filter(|reference| reference.target.is_none()) {
            let message = format!(
                "{} depends on {}, which no task defines.",
                task.subject(),
                shorten(&reference.written, length::ID)
            );
            let fault = cx.unknown_id(
                reference,
                message,
                "Name an existing task, add the missing one, or drop the dependency.",
            );
            faults.push(fault.advisory_if(is_of_an_earlier_plan(cx.plan, &reference.written)));
        }
    }
}

/// A plan for one sprint starts at TASK-018, and may build on TASK-007.
fn is_of_an_earlier_plan(plan: &Plan<'_>, id: &str) -> bool {
    let series = |id: &str| id.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
    let first = plan.tasks.first().and_then(|task| task.id.as_deref()).unwrap_or_default();
    let is_earlier = id.len() == first.len() && series(id) == series(first) && id < first;
    let starts_late = first[series(first).len()..].parse().is_ok_and(|number: u32| number > 10);
    plan.syntax == Syntax::Markdown && is_earlier && starts_late
}
