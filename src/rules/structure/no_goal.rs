use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "no-goal",
    title: "The plan says what it is for",
    severity: Severity::Note,
    section: "completeness",
    lens: Lens::Product,
    what: "Nothing states the goal, in a format that has a place for one.",
    why: "Without the goal, neither you nor the agent can tell whether the tasks are the right ones.",
    failing: "# Export plan

## Tasks

- [ ] Add the export route",
    passing: "# Export plan

**Goal:** Let customers export their orders.

## Tasks

- [ ] Add the export route",
    remedy: "State the goal",
    finds_absence: true,
    applies: |cx| cx.plan.expects.goal && cx.plan.section(Topic::Summary).is_none(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    if !cx.plan.has_text(Role::Goal) && !cx.plan.has_text(Role::Requirement) {
        let advice = "Start with a sentence or two on what will be true when the work is done, and for whom.";
        faults.push(Fault::of_plan(cx.plan.head, "The plan does not say what it is for.", advice));
    }
}
