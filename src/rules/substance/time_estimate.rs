use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "time-estimate",
    title: "The plan has no time estimates",
    severity: Severity::Minor,
    section: "quality",
    on_by_default: false,
    what: "An estimate in minutes, hours, days or weeks. Turn this on if your plans are meant for agents alone.",
    why: "An agent does not work at a person's pace, and may cut a task short to fit the estimate.",
    failing: r#"{"tasks": [{"id": "A-1", "title": "Add the export route", "effort": "3 hours"}]}"#,
    passing: r#"{"tasks": [{"id": "A-1", "title": "Add the export route", "effort": "small"}]}"#,
    remedy: "Remove the time estimates",
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let is_a_time = |passage: &&Passage<'_>| passage.role == Role::Effort && durations(&passage.text).next().is_some();
    for passage in cx.plan.passages.iter().filter(is_a_time) {
        let message = format!("{} gives a time estimate: {}.", cx.speaker(passage), quote(&passage.text));
        let subject = cx.task_of(passage).map_or_else(|| quote(&passage.text), Task::label);
        faults.push(
            Fault::new(passage.text.span(), message, "Remove it, or give a size such as small or large.")
                .about(subject),
        );
    }
}
