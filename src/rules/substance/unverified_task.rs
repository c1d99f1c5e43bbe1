use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "unverified-task",
    title: "Each task says how it is checked",
    severity: Severity::Major,
    section: "autonomy",
    what: "A Ralph story has no acceptance criteria beyond stock lines such as \"Typecheck passes\". In other \
        formats, a task with no check where most tasks have one gets a note.",
    why: "A story passes when its criteria do. With only stock criteria, it passes before any work is done.",
    failing: r#"{"branchName": "export", "userStories": [{"id": "US-001", "title": "Export orders",
  "acceptanceCriteria": ["Typecheck passes"]}]}"#,
    passing: r#"{"branchName": "export", "userStories": [{"id": "US-001", "title": "Export orders",
  "acceptanceCriteria": ["Three orders export as four lines", "Typecheck passes"]}]}"#,
    remedy: "Give the tasks their own checks",
    finds_absence: true,
    applies: |cx| {
        cx.plan.expects.task_checks
            || cx.plan.passages.iter().any(|passage| passage.role.is_check() && passage.task.is_some())
    },
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let tasks = &cx.plan.tasks;
    let is_required = cx.plan.expects.task_checks;
    let mut is_checked = vec![false; tasks.len()];
    for (index, task) in tasks.iter().enumerate().rev() {
        is_checked[index] |= cx
            .plan
            .passages_of(task)
            .any(|passage| passage.role.is_check() && !(is_required && is_stock(&passage.text)));
        if let Some(parent) = task.parent {
            is_checked[parent] |= is_checked[index];
        }
    }
    let top =
        || tasks.iter().zip(&is_checked).filter(|(task, _)| task.parent.is_none() && task.status != Status::Dropped);
    if !is_required && top().filter(|(_, is_checked)| **is_checked).count() * 4 < top().count() * 3 {
        return;
    }
    for (task, _) in top().filter(|(task, is_checked)| !**is_checked && !is_itself_a_check(task)) {
        let message = match cx.plan.passages_of(task).find(|passage| passage.role.is_check()) {
            Some(stock) => format!("{} has only stock criteria, such as {}.", task.subject(), quote(&stock.text)),
            None => format!("{} does not say how it is checked.", task.subject()),
        };
        faults.push(
            Fault::at_task(task, message, "Add a criterion that is false today, and true once this task is done.")
                .advisory_if(!is_required),
        );
    }
}

fn is_itself_a_check(task: &Task<'_>) -> bool {
    is_one_of(first_word(&task.title), &["test", "verify", "run", "validate", "checkpoint", "read", "review", "commit"])
}

/// A line that holds for any change that breaks nothing.
fn is_stock(criterion: &str) -> bool {
    let is_stock_word = |word: &str| {
        is_generic_word(word)
            || matches!(
                word,
                "typecheck"
                    | "typechecks"
                    | "lint"
                    | "linting"
                    | "typescript"
                    | "compiles"
                    | "succeeds"
                    | "browser"
                    | "skill"
                    | "pnpm"
                    | "yarn"
            )
    };
    criterion.len() < 80
        && criterion.split(|c: char| !c.is_alphabetic()).all(|word| is_stock_word(&word.to_lowercase()))
}
