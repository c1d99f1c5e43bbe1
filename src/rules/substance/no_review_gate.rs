use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "no-review-gate",
    title: "Someone reviews the work along the way",
    severity: Severity::Note,
    section: "autonomy",
    lens: Lens::Product,
    what: "A plan that follows the CodeRef template has no point at which someone reviews or approves the work. \
        Many teams review every change anyway, so this costs nothing.",
    why: "A wrong turn in the first phase is cheapest to correct before the second.",
    failing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "9_implementation_checklist": ["Merge the export"]}}"#,
    passing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "9_implementation_checklist": ["Get a code review", "Merge the export"]}}"#,
    remedy: "Add a review gate",
    finds_absence: true,
    phrases: &[&REVIEWS],
    applies: |cx| cx.plan.expects.full_template && cx.is_english,
    check,
    ..Rule::BASE
};

static REVIEWS: Phrases =
    Phrases::new(&["review*", "approv*", "sign-off", "sign off", "signoff", "pull request", "checkpoint*"]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let is_a_step =
        |hit: &Hit<'_>| matches!(hit.passage.role, Role::Checklist | Role::Instruction | Role::Criterion | Role::Test);
    if !cx.plan.has_text(Role::Gate) && !cx.hits(&REVIEWS).iter().any(is_a_step) {
        let advice = "Add a checklist line that says who looks at the work, and after which phase.";
        faults.push(Fault::of_plan(
            cx.plan.head_of(Topic::Checklist),
            "Nobody is to review or approve the work at any point.",
            advice,
        ));
    }
}
