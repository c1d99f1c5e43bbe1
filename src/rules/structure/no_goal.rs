use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "no-goal",
    title: "The plan says what it is for",
    severity: Severity::Major,
    section: "completeness",
    lens: Lens::Product,
    what: "Nothing states the goal, in a format that has a place for one. Under a title that says what the work is, \
        or in another language than English, it is a note.",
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
        let fault = Fault::of_plan(cx.plan.head, "The plan does not say what it is for.", advice);
        faults.push(fault.advisory_if(has_a_telling_title(cx.plan) || !cx.is_english));
    }
}

fn has_a_telling_title(plan: &Plan<'_>) -> bool {
    const SAY_NOTHING: &[&str] = &["plan", "implementation", "tasks", "task", "list", "checklist", "todo", "the"];
    let title = plan.name.as_deref().unwrap_or_default();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.filter(|word| !is_one_of(word, SAY_NOTHING)).count() >= 2
}
