use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::rules::prelude::*;
use crate::source::Text;
use crate::text::length;

pub(crate) static RULE: Rule = Rule {
    id: "parallel-conflict",
    title: "Parallel tasks touch different files",
    severity: Severity::Minor,
    section: "quality",
    what: "Tasks that stand together, are marked as parallel and do not depend on each other change the same file.",
    why: "Two agents that edit one file at once overwrite each other's work.",
    failing: "- [ ] T001 [P] Add the export route in src/routes.rs
- [ ] T002 [P] Add the import route in src/routes.rs",
    passing: "- [ ] T001 [P] Add the export route in src/routes.rs
- [ ] T002 [P] Add the import route in src/import.rs",
    remedy: "Separate the parallel tasks",
    applies: |cx| cx.plan.tasks.iter().any(|task| task.is_parallel),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let dependencies = LazyCell::new(|| dependencies(cx.plan));
    for group in cx.plan.tasks.chunk_by(run_together).filter(|group| group.len() > 1) {
        for sharing in touches(group).chunk_by(|one, other| one.path.as_str() == other.path.as_str()) {
            let [first, second, ..] = sharing else { continue };
            if dependencies.contains(&(second.task.head.start(), first.task.head.start())) {
                continue;
            }
            let labels: Vec<String> = sharing.iter().map(|touch| touch.task.label()).collect();
            let (tasks, path) = (capitalise(&list(&labels, 4)), shorten(&second.path, length::QUOTATION));
            let message = format!("{tasks} are marked as parallel, but share the file {path}.");
            let advice = "Remove the parallel mark, or merge them into one task.";
            faults.push(Fault::new(second.path.span(), message, advice).about_name(path).related_to(first.path.span()));
        }
    }
}

fn run_together(one: &Task<'_>, next: &Task<'_>) -> bool {
    one.is_parallel && next.is_parallel && one.phase == next.phase && one.parent == next.parent
}

/// Each task that waits and the task that it waits for, both known by where they start.
fn dependencies(plan: &Plan<'_>) -> FxHashSet<(usize, usize)> {
    let mut pairs = FxHashSet::default();
    for task in &plan.tasks {
        for needed in task.dependencies.iter().filter_map(|reference| reference.target) {
            pairs.insert((task.head.start(), plan.tasks[needed].head.start()));
        }
    }
    pairs
}

/// A task changes a file.
struct Touch<'t, 'a> {
    task: &'t Task<'a>,
    path: Text<'a>,
}

/// Sorted by path, with each task once for a file.
fn touches<'t, 'a>(tasks: &'t [Task<'a>]) -> Vec<Touch<'t, 'a>> {
    let mut touches = Vec::new();
    for task in tasks {
        touches.extend(changed_files(task).map(|file| Touch { task, path: file.path }));
    }
    touches.order_by_key(|touch| touch.path.as_str());
    touches.dedup_by_key(|touch| (touch.path.as_str(), touch.task.head.start()));
    touches
}

/// The files that a task lists; or, of those that it only mentions, the last with a folder, where such lines put it.
fn changed_files<'t, 'a>(task: &'t Task<'a>) -> impl Iterator<Item = &'t FileUse<'a>> {
    let is_target = |file: &&FileUse<'_>| !file.is_listed && file.path.contains('/') && !file.path.ends_with(".md");
    task.files.iter().filter(|file| file.is_listed).chain(task.files.iter().rfind(is_target))
}
