use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "later-phase-dependency",
    title: "No task waits for a later phase",
    severity: Severity::Major,
    section: "completeness",
    what: "A task depends on one in a later phase.",
    why: "The earlier phase cannot be finished until the later one has begun.",
    failing: "## Phase 1: Route

- [ ] T001 Add the export route (depends on T002)

## Phase 2: Query

- [ ] T002 Write the export query",
    passing: "## Phase 1: Route

- [ ] T001 Add the export route

## Phase 2: Query

- [ ] T002 Write the export query (depends on T001)",
    remedy: "Reorder the tasks that wait for a later phase",
    applies: |cx| cx.plan.phases.len() > 1 && cx.plan.has_dependencies(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for task in &cx.plan.tasks {
        for reference in &task.dependencies {
            let Some(target) = reference.target.filter(|_| !reference.written.is_empty()) else { continue };
            let needed = &cx.plan.tasks[target];
            let (Some(own), Some(later)) = (task.phase, needed.phase) else { continue };
            if own >= later {
                continue;
            }
            let (own, later) = (quote(&cx.plan.phases[own].name), quote(&cx.plan.phases[later].name));
            let message =
                format!("{} in {own} depends on {}, which comes later, in {later}.", task.subject(), needed.label());
            let advice = format!("Move {} to an earlier phase, or {} to a later one.", needed.label(), task.label());
            let fault = Fault::new(reference.span, message, advice).about(task.label()).related_to(needed.head);
            faults.push(fault.known_by(Identity::TaskAnd(target)));
        }
    }
}
