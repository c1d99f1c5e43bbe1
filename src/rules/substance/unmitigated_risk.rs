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
    applies: |cx| cx.plan.is_filled(Section::RISKS) || cx.plan.entries(Role::Risk).any(|entry| entry.task.is_none()),
    check,
    ..Rule::BASE
};

static RESPONSES: Phrases = Phrases(&[
    "mitigat*",
    "fallback",
    "fall back",
    "workaround",
    "to avoid",
    "to prevent",
    "accept*",
    "handled",
    "addressed",
    "so we",
    "we will",
    "use",
    "add",
    "monitor",
    "ensure",
    "keep",
]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let is_asked_for = cx.plan.is_filled(Section::RISKS);
    let is_answered = |entry: &Entry<'_>| {
        cx.entry_has(entry, Role::Mitigation)
            || cx.entry_says(entry, &RESPONSES)
            || word_count(&entry.lead) <= 2 && is_one_of(first_word(&entry.lead), &["high", "medium"])
            || entry.lead.contains(['→', ';'])
            || is_one_of(first_word(&entry.lead), &["none", "no", "low", "minimal"])
    };
    let is_listed = |entry: &&Entry<'_>| entry.is_named && entry.task.is_none();
    let open: Vec<&Entry<'_>> = cx
        .plan
        .entries(Role::Risk)
        .filter(is_listed)
        .filter(|entry| !is_answered(entry) && is_english(&entry.lead))
        .collect();
    // Some plans list their mitigations apart from their risks.
    let within_risks = cx.plan.entries(Role::Risk).flat_map(|entry| &cx.plan.passages[entry.passages.clone()]);
    let is_mitigation = |passage: &&Passage<'_>| passage.role == Role::Mitigation;
    let has_separate_list = cx.plan.passages.iter().filter(is_mitigation).count()
        >= within_risks.filter(is_mitigation).count() + open.len();

    if let Some(first) = open.first().filter(|_| !has_separate_list) {
        let risks = list(&open.iter().map(|entry| quote(&entry.lead)).collect::<Vec<_>>(), 3);
        let message = format!("No mitigation is given for {}: {risks}.", count(open.len(), "risk"));
        faults.push(
            Fault::new(first.lead.span(), message, "Say for each how it is prevented, noticed or undone.")
                .advisory_if(!is_asked_for),
        );
    } else if is_asked_for && cx.plan.entries(Role::Risk).next().is_none() && !cx.plan.has_text(Role::Mitigation) {
        let advice = "Name what could go wrong, and how it is prevented, noticed or undone.";
        faults.push(Fault::new(
            cx.plan.head_of(Section::RISKS),
            "The risk assessment gives ratings, but names no risk.",
            advice,
        ));
    }
}
