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

static OUTCOMES: Phrases = Phrases(&[
    "should", "must", "shall", "will", "then", "expect*", "return*", "show*", "display*", "reject*", "skip*", "ignor*",
    "fall*", "throw*", "raise*", "log", "logs", "warn*", "retry", "retries", "default*", "use", "uses", "treat*",
    "prevent*", "keep*",
]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let goes_on = |entry: &Entry<'_>| {
        [": ", " - ", "→", "->", "=>", " — ", " – ", "? ", "(", "; "].iter().any(|sign| entry.lead.contains(sign))
            || entry.passages.len() > 1
    };
    let is_bare = |entry: &&Entry<'_>| {
        !goes_on(entry)
            && !cx.entry_says(entry, &OUTCOMES)
            && word_count(&entry.lead) < 10
            && !entry.lead.ends_with('?')
    };
    let bare: Vec<&Entry<'_>> = cx.plan.entries(Role::EdgeCase).filter(is_bare).collect();
    let Some(first) = bare.first() else { return };
    let cases = list(&bare.iter().map(|entry| quote(&entry.lead)).collect::<Vec<_>>(), 3);
    let message = format!("No expected outcome is given for {}: {cases}.", count(bare.len(), "edge case"));
    let is_asked_for =
        cx.plan.expects.full_template && cx.plan.entries(Role::EdgeCase).count() >= super::few_edge_cases::FEWEST;
    faults.push(
        Fault::new(first.lead.span(), message, "Say for each what the user or the caller gets.")
            .advisory_if(!is_asked_for),
    );
}
