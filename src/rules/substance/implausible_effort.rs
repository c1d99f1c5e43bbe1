use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "implausible-effort",
    title: "Effort estimates are plausible",
    severity: Severity::Minor,
    section: "quality",
    what: "One task is estimated at more than a working week, or at five minutes or less for five or more files, or \
        at less than nothing.",
    why: "An estimate that far out shows a task that nobody has thought through.",
    failing: r#"{"tasks": [{"id": "A-1", "title": "Add the export route", "effort": "6 weeks"}]}"#,
    passing: r#"{"tasks": [{"id": "A-1", "title": "Add the export route", "effort": "3 hours"}]}"#,
    remedy: "Rethink the estimates",
    applies: |cx| cx.plan.passages.iter().any(|passage| passage.role == Role::Effort && passage.task.is_some()),
    check,
    ..Rule::BASE
};

const WEEK_IN_MINUTES: f64 = 40.0 * 60.0;
const MOMENT_IN_MINUTES: f64 = 5.0;
const MANY_FILES: usize = 5;

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for task in cx.plan.leaves() {
        let Some(estimate) = cx.plan.passages_of(task).find(|passage| passage.role == Role::Effort) else { continue };
        let Some((problem, advice)) = problem_with(&estimate.text, task) else { continue };
        let message = format!("{} is estimated at {}, {problem}.", task.subject(), quote(&estimate.text));
        faults.push(Fault::new(estimate.text.span(), message, advice).about(task.label()));
    }
}

/// What is wrong with an estimate, and what to do about it.
fn problem_with(estimate: &str, task: &Task<'_>) -> Option<(String, &'static str)> {
    let minutes = durations(estimate).next();
    let is_negative = estimate.strip_prefix('-').and_then(decimal).is_some_and(|number| number > 0.0);
    if minutes.is_some_and(|minutes| minutes > WEEK_IN_MINUTES) {
        Some(("more than a working week for one task".to_owned(), "Split it into tasks of a day or less."))
    } else if minutes.is_some_and(|minutes| minutes <= MOMENT_IN_MINUTES) && task.listed_files() >= MANY_FILES {
        Some((format!("for {} files", task.files.len()), "Estimate it again, file by file."))
    } else if minutes == Some(0.0) || is_negative {
        Some(("which is no time at all".to_owned(), "Give a real estimate, or none."))
    } else {
        None
    }
}
