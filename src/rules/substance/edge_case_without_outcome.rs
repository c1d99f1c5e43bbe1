use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "edge-case-without-outcome",
    title: "Edge cases say what should happen",
    severity: Severity::Minor,
    section: "autonomy",
    what: "Edge cases that name a situation and not what should happen in it. It is a note where the format does \
        not call for edge cases, or where too few are listed anyway.",
    why: "Any behaviour passes a test that expects nothing.",
    failing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "7_testing_strategy": {"edge_cases": [
    "No orders: returns only the header",
    "A comma in a name: the field is quoted",
    "A million orders: rows are streamed",
    "Signed out: returns 401",
    "Very long names"]}}}"#,
    passing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "7_testing_strategy": {"edge_cases": [
    "No orders: returns only the header",
    "A comma in a name: the field is quoted",
    "A million orders: rows are streamed",
    "Signed out: returns 401",
    "A deleted order: it is skipped"]}}}"#,
    remedy: "Give the edge cases outcomes",
    phrases: &[&OUTCOMES],
    applies: |cx| cx.is_english && cx.plan.entries(Role::EdgeCase).next().is_some(),
    check,
    ..Rule::BASE
};

static OUTCOMES: Phrases = Phrases::new(&[
    "should", "must", "shall", "will", "then", "expect*", "return*", "show*", "display*", "reject*", "skip*", "ignor*",
    "fall*", "throw*", "raise*", "log", "logs", "warn*", "retry", "retries", "default*", "use", "uses", "treat*",
    "prevent*", "keep*",
]);

/// What people put between a situation and its outcome.
const SEPARATORS: &[&str] = &[": ", " - ", "→", "->", "=>", " — ", " – ", "? ", "(", "; "];

/// A sentence of this many words has room for both.
const WORDS_WITH_AN_OUTCOME: usize = 10;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let bare: Vec<&Entry<'_>> = cx.plan.entries(Role::EdgeCase).filter(|entry| lacks_an_outcome(cx, entry)).collect();
    let Some(first) = bare.first() else { return };
    let cases: Vec<String> = bare.iter().map(|entry| quote(&entry.lead)).collect();
    let message = format!("No expected outcome is given for {}: {}.", count(bare.len(), "edge case"), list(&cases, 3));
    let has_enough_cases = cx.plan.entries(Role::EdgeCase).count() >= super::few_edge_cases::FEWEST;
    let is_asked_for = cx.plan.expects.full_template && has_enough_cases;
    let fault = Fault::of_plan(first.lead.span(), message, "Say for each what the user or the caller gets.");
    faults.push(fault.advisory_if(!is_asked_for));
}

fn lacks_an_outcome(cx: &Context<'_>, entry: &Entry<'_>) -> bool {
    let goes_on = contains_any(&entry.lead, SEPARATORS)
        || entry.passages.len() > 1
        || word_count(&entry.lead) >= WORDS_WITH_AN_OUTCOME;
    // An edge case that is put as a question is `open-question`'s to report.
    !goes_on && !cx.entry_says(entry, &OUTCOMES) && !entry.lead.ends_with('?')
}
