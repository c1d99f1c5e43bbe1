use rustc_hash::FxHashSet;

use super::has_its_project;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "file-already-exists",
    title: "Files to create are new",
    severity: Severity::Major,
    section: "completeness",
    what: "With a project given, the plan creates a file that is already there. Tasks that are done or under \
        way are left alone, and so is a file that the plan deletes first. If most of its new files are there, one \
        note says that the plan seems to have been carried out.",
    why: "The agent may overwrite working code, or the task is done and not marked so.",
    failing: "- [ ] T001 Create src/export.rs with the CSV writer\n--- project files ---\nsrc/export.rs",
    passing: "- [x] T001 Create src/export.rs with the CSV writer\n--- project files ---\nsrc/export.rs",
    remedy: "Say what happens to the existing files",
    applies: has_its_project,
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let (mut new, mut found) = (FxHashSet::default(), Vec::new());
    let changes: Vec<&FileChange<'_>> = cx.paths().iter().filter(|path| !path.is_a_folder()).collect();
    let has_begun = cx.plan.has_begun();
    // The files that are reported, deleted first, or made by a task that has begun.
    let mut settled = FxHashSet::default();
    for change in changes {
        let is_created = change.action == Some(FileAction::Create);
        let is_waiting = match change.task {
            Some(task) => matches!(cx.plan.state_of(task), Status::Open | Status::Unstated),
            None => !has_begun,
        };
        let path = normalise(&change.path);
        if !(is_created && is_waiting) {
            let is_deleted = change.action == Some(FileAction::Delete);
            if change.task.is_some() && (is_created || is_deleted) {
                settled.insert(path);
            }
            continue;
        }
        if !is_placed(cx.plan, change, &path) || !settled.insert(path.clone()) {
            continue;
        }
        if cx.project().ask(Question::Path(&path)) == Fact::Found {
            found.push((change, shorten(&path, length::NAME)));
        }
        new.insert(path);
    }
    if let [(first, _), _, _, ..] = found[..]
        && found.len() * 2 > new.len()
    {
        let message = format!("{} of the {} files that the plan creates are there already.", found.len(), new.len());
        let advice = "If the plan was carried out, tick its tasks off, or check it against the code as it was before.";
        return faults.push(Fault::of_plan(first.path.span(), message, advice).advisory_if(true));
    }
    for (change, path) in found {
        let message = format!("{} creates {path}, which is already in the project.", cx.task_or_plan(change.task));
        let advice = "Say that the file is changed, choose another name, or mark the task as done.";
        faults.push(Fault::new(change.path.span(), message, advice).about_name(path));
    }
}

/// A bare name in a task's prose, such as README.md, may be meant for the folder that the task is about.
fn is_placed(plan: &Plan<'_>, change: &FileChange<'_>, path: &str) -> bool {
    let first_file = change.task.and_then(|task| plan.tasks[task].files.first());
    path.contains('/') || first_file.is_none_or(|file| file.is_listed)
}
