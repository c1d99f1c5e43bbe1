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
    let is_required = cx.plan.expects.task_checks;
    let is_checked = checked_tasks(cx.plan);
    let top_level = || {
        let tasks = cx.plan.tasks.iter().zip(is_checked.iter().copied());
        tasks.filter(|(task, _)| task.parent.is_none() && task.status != Status::Dropped)
    };
    let most_have_checks = top_level().filter(|&(_, is_checked)| is_checked).count() * 4 >= top_level().count() * 3;
    if !is_required && !most_have_checks {
        return;
    }
    for (task, is_checked) in top_level() {
        if is_checked || is_itself_a_check(task) {
            continue;
        }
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

/// For each task, whether it or one of its subtasks has a check.
fn checked_tasks(plan: &Plan<'_>) -> Vec<bool> {
    // Only where criteria decide that a task is over does a stock one do harm.
    let counts =
        |passage: &Passage<'_>| passage.role.is_check() && !(plan.expects.task_checks && is_stock(&passage.text));
    let mut is_checked = vec![false; plan.tasks.len()];
    // Backwards, so that subtasks come before their parents.
    for (index, task) in plan.tasks.iter().enumerate().rev() {
        is_checked[index] |= plan.passages_of(task).any(counts);
        if let Some(parent) = task.parent {
            is_checked[parent] |= is_checked[index];
        }
    }
    is_checked
}

fn is_itself_a_check(task: &Task<'_>) -> bool {
    is_one_of(first_word(&task.title), &["test", "verify", "run", "validate", "checkpoint", "read", "review", "commit"])
}

/// A line that holds for any change that breaks nothing.
fn is_stock(criterion: &str) -> bool {
    const LONGEST: usize = 80;
    let is_generic = |word: &str| is_generic_word(word) || word.starts_with(|c: char| c.is_ascii_digit());
    criterion.len() < LONGEST && Words::new(criterion).apart_from(ideas::ROUTINE_CHECKS).iter().all(is_generic)
}
