use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "unexplained-decision",
    title: "Decisions give their reasons",
    severity: Severity::Note,
    section: "autonomy",
    what: "Decisions that are recorded without a reason. No format calls for a record of decisions, so this costs \
        nothing.",
    why: "When the agent meets an obstacle, the reason tells it whether the decision may bend.",
    failing: "# Export plan

## Tasks

- [ ] Add GET /orders.csv to src/routes.rs

## Decisions

- Export as CSV",
    passing: "# Export plan

## Tasks

- [ ] Add GET /orders.csv to src/routes.rs

## Decisions

- Export as CSV, because accountants open it in a spreadsheet",
    remedy: "Give the reasons for the decisions",
    phrases: &[&REASONS],
    applies: |cx| cx.is_english && cx.plan.entries(Role::Decision).next().is_some(),
    check,
    ..Rule::BASE
};

static REASONS: Phrases = Phrases::new(&[
    "because", "since", "so", "to avoid", "to keep", "in order to", "due to", "avoids", "allows", "enables", "for",
    "instead of", "rather than",
]);

/// A longer sentence has room for a reason in other words than ours.
const MOST_WORDS_OF_A_BARE_DECISION: usize = 15;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let bare: Vec<&Entry<'_>> = cx.plan.entries(Role::Decision).filter(|entry| !gives_a_reason(cx, entry)).collect();
    let Some(first) = bare.first() else { return };
    let decisions: Vec<String> = bare.iter().map(|entry| quote_plainly(&entry.lead)).collect();
    let message = format!("No reason is given for {}: {}.", count(bare.len(), "decision"), list(&decisions, 3));
    faults.push(Fault::of_plan(first.lead.span(), message, "Add a clause on why, or on what was ruled out."));
}

fn gives_a_reason(cx: &Context<'_>, entry: &Entry<'_>) -> bool {
    // Two passages may be only the topic and the choice.
    let goes_on = contains_any(&entry.lead, &[" - ", " — ", " – ", "(", ". "])
        || word_count(&entry.lead) > MOST_WORDS_OF_A_BARE_DECISION
        || entry.passages.len() > 2;
    goes_on || cx.entry_has(entry, Role::Reason) || cx.entry_says(entry, &REASONS)
}
