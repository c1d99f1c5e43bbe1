use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "unverified-plan",
    title: "The plan says how the work is checked",
    severity: Severity::Major,
    section: "completeness",
    what: "The plan has no tests and no acceptance criteria, and no task tests or verifies anything.",
    why: "The agent will report success as soon as the code is written.",
    failing: "# Export plan

## Tasks

- [ ] Add GET /orders.csv to src/routes.rs",
    passing: "# Export plan

## Tasks

- [ ] Add GET /orders.csv to src/routes.rs

## Verification

- Three orders export as four lines",
    remedy: "Say how the work is checked",
    finds_absence: true,
    phrases: &[&CHECKING],
    applies: |cx| cx.plan.expects.verification && (cx.is_english || has_checks(cx)),
    check,
    ..Rule::BASE
};

static CHECKING: Phrases = Phrases::new(&[
    "test", "tests", "testing", "tested", "verify", "verifies", "verification", "confirm", "assert*", "pytest",
    "vitest", "jest", "playwright", "typecheck", "check that", "validate that",
]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let checks_its_work = cx.hits(&CHECKING).iter().any(|hit| hit.passage.role == Role::Instruction);
    if !checks_its_work && !has_checks(cx) {
        let advice = "Add the commands to run and the results to expect, or acceptance criteria for each task.";
        faults.push(Fault::of_plan(
            cx.plan.head_of(Topic::Tests),
            "Nothing says how anyone will know that the work is right.",
            advice,
        ));
    }
}

fn has_checks(cx: &Context<'_>) -> bool {
    cx.plan.passages.iter().any(|passage| passage.role.is_check())
}
