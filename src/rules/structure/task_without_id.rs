use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "task-without-id",
    title: "Every task has an id",
    severity: Severity::Minor,
    section: "completeness",
    what: "A task has no id, in a format whose tasks have them.",
    why: "Nothing can depend on it, and no commit or report can point at it.",
    failing: r#"{"branchName": "export", "userStories": [{"title": "Export orders"}]}"#,
    passing: r#"{"branchName": "export", "userStories": [{"id": "US-001", "title": "Export orders"}]}"#,
    remedy: "Give the tasks ids",
    applies: |cx| cx.plan.expects.task_ids && !cx.plan.tasks.is_empty(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for task in cx.plan.tasks.iter().filter(|task| task.id.is_none()) {
        faults.push(Fault::at_task(
            task,
            format!("{} has no id.", task.subject()),
            "Give it an id that no other task has.",
        ));
    }
}
