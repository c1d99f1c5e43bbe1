use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "vague-order",
    title: "Orders say what to do",
    severity: Severity::Note,
    section: "autonomy",
    what: "A short order that only gestures at the work: \"add appropriate error handling\", \"handle edge cases\", \
        \"handles errors gracefully\", or \"similar to Task 2\" with nothing more.",
    why: "Any result meets such an order, so the hard part is left to chance.",
    failing: "- [ ] T001 Add the route to src/routes.rs. Add appropriate error handling.",
    passing: "- [ ] T001 Add the route to src/routes.rs. Answer 404 for an unknown order.",
    remedy: "Say what is meant",
    phrases: &[&GESTURES],
    check,
    ..Rule::BASE
};

static GESTURES: Phrases = Phrases::new(&[
    "appropriate error handling", "proper error handling", "appropriate validation", "proper validation",
    "handle edge cases", "handle all edge cases", "gracefully", "similar to task", "same as task",
]);

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut gestures: Vec<&Hit<'_>> = cx.hits(&GESTURES).iter().filter(|hit| is_all_that_is_said(hit)).collect();
    gestures.dedup_by_key(|hit| hit.sentence().as_ptr());
    for hit in gestures.into_iter().take(MAX_ISSUES + 1) {
        let message = format!("{} does not say what is to happen: {}.", cx.speaker(hit.passage), hit.excerpt());
        let subject = cx.task_of(hit.passage).map(Task::label).unwrap_or_default();
        faults.push(Fault::new(hit.text().span(), message, "Name the cases, and the result of each.").about(subject));
    }
}

fn is_all_that_is_said(hit: &Hit<'_>) -> bool {
    const MOST_WORDS: usize = 8;
    let is_of_a_task = hit.passage.task.is_some() && matches!(hit.passage.role, Role::Instruction | Role::Criterion);
    let ends_the_sentence = hit
        .after()
        .trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit())
        .split(". ")
        .next()
        .is_some_and(|rest| rest.trim_end_matches('.').is_empty() || rest.starts_with("and handle"));
    let is_about_errors = !hit.text().eq_ignore_ascii_case("gracefully") || hit.sentence().contains("error");
    is_of_a_task && ends_the_sentence && is_about_errors && word_count(hit.sentence()) <= MOST_WORDS && hit.is_said()
}
