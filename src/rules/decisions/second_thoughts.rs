use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "second-thoughts",
    title: "No thinking aloud is left in",
    severity: Severity::Minor,
    section: "autonomy",
    what: "The author changes its mind in the middle of the plan: \"Wait —\", \"Hmm\", \"Let me reconsider\". \"Wait \
        for\", risks and quoted speech are left alone.",
    why: "The plan then holds both the wrong way and the right one, and the agent may follow either.",
    failing: "- [ ] T001 Use a token bucket in src/limiter.ts. Hmm, no, keep the fixed window.",
    passing: "- [ ] T001 Keep the fixed window in src/limiter.ts.",
    remedy: "Keep only what was decided",
    phrases: &[&MUSING],
    check,
    ..Rule::BASE
};

static MUSING: Phrases = Phrases::new(&[
    "wait", "hmm*", "let me reconsider", "let me revise", "let me rethink", "let me think", "let me re",
    "let me check", "let me look", "let me simplify", "on second thought*", "scratch that", "actually no", "actually",
]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut musings: Vec<&Hit<'_>> = cx.hits(&MUSING).iter().filter(|hit| is_thinking_aloud(cx, hit)).collect();
    musings.dedup_by_key(|hit| hit.passage.task.ok_or(hit.index));
    for hit in musings.into_iter().take(MAX_ISSUES + 1) {
        let line = hit.passage.text.slice(hit.start..hit.end + hit.after().len());
        let message =
            format!("{} thinks aloud: {}.", cx.speaker(hit.passage), quote_plainly(line.trim_end_matches('.')));
        let subject = cx.task_of(hit.passage).map_or_else(|| quote(&hit.text()), Task::label);
        faults.push(
            Fault::new(hit.text().span(), message, "Keep the way that was chosen, and take out the one that was not.")
                .about(subject),
        );
    }
}

fn is_thinking_aloud(cx: &Context<'_>, hit: &Hit<'_>) -> bool {
    let (word, before, after) =
        (hit.text(), hit.before().trim_end_matches(['*', ' ']), hit.after().trim_start_matches('*'));
    let is_a_comment = before.ends_with("//") || before.ends_with('#');
    let starts_a_sentence = before.is_empty() || before.ends_with(['.', '?', '!', '>', '—']) || is_a_comment;
    let is_an_exclamation = match word.as_str() {
        "Wait" => after.starts_with([',', '—']) || after.starts_with(" —") || after.starts_with(" -"),
        "Actually" => {
            is_one_of(first_word(after), &["wait", "no", "let", "looking", "scratch", "simpler", "better", "on"])
        }
        _ => word.starts_with(['H', 'L', 'O', 'S', 'A']) && !word.starts_with("HM"),
    };
    let is_the_plans_own = match hit.passage.is_code {
        true => is_a_comment && cx.listing_at(hit.index).is_some_and(|listing| listing.purpose != Purpose::Sample),
        false => hit.is_said(),
    };
    starts_a_sentence
        && is_an_exclamation
        && is_the_plans_own
        && hit.passage.role.is_live()
        && hit.passage.role != Role::Risk
}
