use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "few-edge-cases",
    title: "At least five edge cases are listed",
    severity: Severity::Minor,
    section: "quality",
    what: "A plan that follows the CodeRef template lists fewer than five edge cases.",
    why: "The cases that nobody wrote down are the ones that reach users.",
    failing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "7_testing_strategy": {"edge_cases": [
    "No orders: returns only the header"]}}}"#,
    passing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "7_testing_strategy": {"edge_cases": [
    "No orders: returns only the header",
    "A comma in a name: the field is quoted",
    "A million orders: rows are streamed",
    "Signed out: returns 401",
    "A deleted order: it is skipped"]}}}"#,
    remedy: "List more edge cases",
    finds_absence: true,
    applies: |cx| cx.plan.expects.full_template,
    check,
    ..Rule::BASE
};

pub(super) const FEWEST: usize = 5;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let cases = cx.plan.entries(Role::EdgeCase).count();
    if cases < FEWEST {
        let message = if cases == 0 {
            "The plan lists no edge cases.".to_owned()
        } else {
            format!("The plan lists only {}.", count(cases, "edge case"))
        };
        let advice =
            "List at least five, each with its expected outcome: empty, huge, malformed, repeated, interrupted.";
        faults.push(Fault::of_plan(cx.plan.head_of(Topic::Tests), message, advice));
    }
}
