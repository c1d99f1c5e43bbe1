use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "unmitigated-risk",
    title: "Risks come with a mitigation",
    severity: Severity::Minor,
    section: "quality",
    what: "Risks that are listed with nothing to be done about them, or a CodeRef risk assessment that only gives \
        ratings. Where the format does not call for risks, it is a note.",
    why: "A risk with no response changes nothing about how the work is done.",
    failing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "2_risk_assessment": {"risks": [{"risk": "Large exports time out"}]}}}"#,
    passing: r#"{"UNIVERSAL_PLANNING_STRUCTURE": {
  "2_risk_assessment": {"risks": [{"risk": "Large exports time out", "mitigation": "Stream the rows"}]}}}"#,
    remedy: "Say what is done about the risks",
    phrases: &[&RESPONSES],
    applies: |cx| cx.plan.is_filled(Topic::Risks) || cx.plan.entries(Role::Risk).any(|entry| entry.task.is_none()),
    check,
    ..Rule::BASE
};

static RESPONSES: Phrases = Phrases::new(&[
    "mitigat*", "fallback", "fall back", "workaround", "to avoid", "to prevent", "accept*", "handled", "addressed",
    "so we", "we will", "use", "add", "monitor", "ensure", "keep",
]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let is_asked_for = cx.plan.is_filled(Topic::Risks);
    let listed = cx.plan.entries(Role::Risk).filter(|entry| entry.is_named && entry.task.is_none());
    let open: Vec<&Entry<'_>> = listed.filter(|entry| needs_a_response(cx, entry)).collect();

    if !open.is_empty() && mitigations_listed_apart(cx.plan) < open.len() {
        let risks: Vec<String> = open.iter().map(|entry| quote(&entry.lead)).collect();
        let message = format!("No mitigation is given for {}: {}.", count(open.len(), "risk"), list(&risks, 3));
        let fault =
            Fault::of_plan(open[0].lead.span(), message, "Say for each how it is prevented, noticed or undone.");
        faults.push(fault.advisory_if(!is_asked_for));
    }

    let names_a_risk = cx.plan.entries(Role::Risk).next().is_some() || cx.plan.has_text(Role::Mitigation);
    if is_asked_for && !names_a_risk {
        let message = "The risk assessment gives ratings, but names no risk.";
        let advice = "Name what could go wrong, and how it is prevented, noticed or undone.";
        let fault = Fault::new(cx.plan.head_of(Topic::Risks), message, advice);
        faults.push(fault.known_by(Identity::Name("ratings only".to_owned())));
    }
}

fn needs_a_response(cx: &Context<'_>, entry: &Entry<'_>) -> bool {
    let opening = first_word(&entry.lead);
    let is_only_a_rating = is_one_of(opening, &["high", "medium"]) && word_count(&entry.lead) <= 2;
    let is_negligible = is_one_of(opening, &["none", "no", "low", "minimal"]);
    let has_a_response =
        cx.entry_has(entry, Role::Mitigation) || cx.entry_says(entry, &RESPONSES) || entry.lead.contains(['→', ';']);
    !(is_only_a_rating || is_negligible || has_a_response) && is_english(&entry.lead)
}

/// Some plans list their mitigations apart from their risks.
fn mitigations_listed_apart(plan: &Plan<'_>) -> usize {
    let is_mitigation = |passage: &&Passage<'_>| passage.role == Role::Mitigation;
    let within_risks = plan.entries(Role::Risk).flat_map(|entry| plan.passages_in(entry)).filter(is_mitigation).count();
    plan.passages.iter().filter(is_mitigation).count().saturating_sub(within_risks)
}
