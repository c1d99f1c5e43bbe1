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

static REASONS: Phrases = Phrases(&[
    "because",
    "since",
    "so",
    "to avoid",
    "to keep",
    "in order to",
    "due to",
    "avoids",
    "allows",
    "enables",
    "for",
    "instead of",
    "rather than",
]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let goes_on = |entry: &Entry<'_>| {
        [" - ", " — ", " – ", "(", ". "].iter().any(|sign| entry.lead.contains(sign))
            || word_count(&entry.lead) > 15
            || entry.passages.len() > 2
    };
    let is_bare =
        |entry: &&Entry<'_>| !cx.entry_has(entry, Role::Reason) && !cx.entry_says(entry, &REASONS) && !goes_on(entry);
    let bare: Vec<&Entry<'_>> = cx.plan.entries(Role::Decision).filter(is_bare).collect();
    let Some(first) = bare.first() else { return };
    let decisions =
        list(&bare.iter().map(|entry| quote(&without_markup(&shorten(&entry.lead, 200)))).collect::<Vec<_>>(), 3);
    let message = format!("No reason is given for {}: {decisions}.", count(bare.len(), "decision"));
    faults.push(Fault::new(first.lead.span(), message, "Add a clause on why, or on what was ruled out."));
}
