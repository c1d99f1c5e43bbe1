use crate::rules::prelude::*;
use crate::source::Span;

pub(crate) static RULE: Rule = Rule {
    id: "unverified-plan",
    title: "The plan says how the work is checked",
    severity: Severity::Major,
    section: "completeness",
    what: "The plan has no tests and no acceptance criteria, and no task tests or verifies anything. If it \
        speaks of checks somewhere else, this is a note.",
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
    phrases: &[&CHECKING, &NAMES_OF_CHECKS],
    applies: |cx| cx.plan.expects.verification && (cx.is_english || has_checks(cx)),
    check,
    ..Rule::BASE
};

static CHECKING: Phrases = Phrases::new(&[
    "test", "tests", "testing", "verify", "verifies", "verification", "confirm", "assert*", "pytest", "vitest", "jest",
    "playwright", "typecheck", "check that", "validate that",
]);

static NAMES_OF_CHECKS: Phrases = Phrases::new(&["smoke", "health check*", "expected", "success criteria"]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let checks_its_work = cx.hits(&CHECKING).iter().any(|hit| {
        hit.passage.role == Role::Instruction
            && !is_written(cx, hit)
            && !hit.follows(1, &["email"])
            && !hit.before().ends_with('_')
    });
    let has_a_phase_for_it =
        || cx.plan.phases.iter().any(|phase| contains_any(&phase.name, &["Test", "Verif", "Valid"]));
    if !checks_its_work && !has_checks(cx) && !has_a_phase_for_it() && !cx.commands().iter().any(Command::is_a_check) {
        let advice = "Add the commands to run and the results to expect, or acceptance criteria for each task.";
        let fault =
            Fault::of_plan(place_for_checks(cx), "Nothing says how anyone will know that the work is right.", advice);
        // Checks may stand where we did not look for them.
        let speaks_of_checks =
            cx.mentions(&CHECKING) || cx.mentions(&NAMES_OF_CHECKS) || cx.plan.has_text(Role::Checklist);
        faults.push(fault.advisory_if(speaks_of_checks || cx.is_unsure() || cx.plan.tasks.is_empty()));
    }
}

/// A `test:` in a configuration file is no test of the work.
fn is_written(cx: &Context<'_>, hit: &Hit<'_>) -> bool {
    cx.listing_at(hit.index).is_some_and(|listing| matches!(listing.purpose, Purpose::Written | Purpose::Sample))
}

/// Remarks under "Testing Notes" that neither tell anyone to do anything nor say what to expect check nothing.
fn has_checks(cx: &Context<'_>) -> bool {
    let mut is_under_notes = false;
    cx.plan.passages.iter().any(|passage| {
        if passage.role == Role::Meta {
            is_under_notes = is_a_heading_of_notes(passage);
        }
        let tells_how = || {
            passage.is_code
                || starts_with_a_verb(&passage.text)
                || contains_any(&passage.text, &["`", "test", "should"])
        };
        passage.role.is_check() && (!is_under_notes || tells_how())
    })
}

fn is_a_heading_of_notes(passage: &Passage<'_>) -> bool {
    passage.text.starts_with("Test") && passage.text.to_ascii_lowercase().ends_with(" notes")
}

/// Where the checks belong: in the section for them, or else at the end of the work.
fn place_for_checks(cx: &Context<'_>) -> Span {
    let notes = cx.plan.passages.iter().find(|passage| passage.role == Role::Meta && is_a_heading_of_notes(passage));
    let last_phase = cx.plan.phases.last().map(|phase| phase.head).filter(|_| cx.plan.syntax == Syntax::Markdown);
    notes.map(|heading| heading.text.span()).or(last_phase).unwrap_or(cx.plan.head_of(Topic::Tests))
}
