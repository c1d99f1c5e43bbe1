use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "undecided",
    title: "Choices are made, not left open",
    severity: Severity::Minor,
    section: "autonomy",
    lens: Lens::Product,
    what: "Wording that leaves a choice to the agent: \"may need\", \"or similar\", \"if time permits\". A risk \
        that may happen, an idea for later, code and quoted text are left alone. In tests, criteria and \
        mitigations it is a note.",
    why: "Two runs of the same plan build two different things.",
    failing: "- [ ] T001 Write the file with csv-writer or similar.",
    passing: "- [ ] T001 Write the file with csv-writer.",
    remedy: "Make the open choices",
    phrases: &[&HEDGES],
    check,
    ..Rule::BASE
};

static HEDGES: Phrases = Phrases::new(&[
    "may need", "might need", "may also need", "may want", "might want", "may have to", "might have to",
    "may be needed", "might be needed", "or similar", "or equivalent", "or something", "or whatever",
    "if time permits", "if time allows", "time permitting", "if feasible", "not sure", "maybe", "perhaps",
    "decide later", "to be discussed", "not yet decided", "undecided", "consider using", "consider adding",
    "consider implementing", "possibly use", "possibly add", "probably use", "probably need*", "could use",
    "might use", "could also", "somehow",
]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut hedges: Vec<&Hit<'_>> = cx.hits(&HEDGES).iter().filter(|hit| leaves_a_choice(hit)).collect();
    // One sentence is one choice, however often it hedges.
    hedges.dedup_by_key(|hit| hit.sentence().as_ptr());
    for hit in hedges.into_iter().take(MAX_ISSUES + 1) {
        let message = format!("{} leaves a choice open: {}.", cx.speaker(hit.passage), hit.excerpt());
        let advice = match hit.text().to_ascii_lowercase() {
            words if words.starts_with("or ") => format!("Name the one to use, and drop “{words}”."),
            words if words.contains("need") => "Find out now, and write it as a step or leave it out.".to_owned(),
            _ => "Say whether it is part of the work, and how it is done.".to_owned(),
        };
        let subject = cx.task_of(hit.passage).map_or_else(|| quote(&hit.text()), Task::label);
        let role = hit.passage.role;
        let is_beside_the_work = role.is_check() || matches!(role, Role::Mitigation | Role::Outcome);
        faults.push(Fault::new(hit.text().span(), message, advice).about(subject).advisory_if(is_beside_the_work));
    }
}

fn leaves_a_choice(hit: &Hit<'_>) -> bool {
    let role = hit.passage.role;
    // Open questions have a rule of their own.
    if !role.is_live() || matches!(role, Role::Meta | Role::Checklist | Role::Question) {
        return false;
    }
    let is_a_possibility = matches!(role, Role::Risk | Role::EdgeCase | Role::Reason | Role::Goal)
        || hit.follows(2, &["user", "users", "they", "who", "attacker"]);
    !is_a_possibility && !is_a_harmless_alternative(hit) && hit.is_said() && hit.is_in_english()
}

/// A check may well be run with another tool, and a message may well be worded another way.
fn is_a_harmless_alternative(hit: &Hit<'_>) -> bool {
    let is_in_a_check = hit.passage.role.is_check() || is_one_of(first_word(hit.sentence()), &["verify", "check"]);
    let follows_a_quotation = hit.before().trim_end().ends_with(['\'', '"', '”']);
    hit.text().starts_with("or ") && (is_in_a_check || follows_a_quotation)
}
