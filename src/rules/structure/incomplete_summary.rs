use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "incomplete-summary",
    title: "The summary says what, why and what comes out",
    severity: Severity::Minor,
    section: "completeness",
    lens: Lens::Product,
    what: "The executive summary has fewer than 15 words, or uses the template's fields and leaves some out.",
    why: "It is the only part that most approvers read.",
    failing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "1_executive_summary": {"purpose": "Export orders"}}}"#,
    passing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "1_executive_summary": {
    "goal": "Let customers download their orders as a CSV file",
    "why": "Support exports them by hand forty times a week"}}}"#,
    remedy: "Complete the executive summary",
    applies: |cx| cx.plan.is_filled(Topic::Summary),
    check,
    ..Rule::BASE
};

const FEWEST_WORDS: usize = 15;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let Some(summary) = cx.plan.section(Topic::Summary) else { return };
    let inside = cx.plan.passages.iter().filter(|passage| summary.extent.contains(passage.text.span()));
    let words: usize = inside.map(|passage| word_count(&passage.text)).sum();
    let message = if words < FEWEST_WORDS {
        format!("The executive summary has only {}.", count(words, "word"))
    } else if !summary.lacks.is_empty() {
        format!("The executive summary leaves out {}.", list(&summary.lacks, 5))
    } else {
        return;
    };
    faults.push(Fault::of_plan(summary.head, message, format!("Say {}.", summary.purpose)));
}
