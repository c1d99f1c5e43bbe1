use rustc_hash::FxHashSet;

use crate::project::{Presence, normalise};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "file-already-exists",
    title: "Files to create are new",
    severity: Severity::Major,
    section: "completeness",
    what: "With a project folder given, the plan creates a file that is already there. Tasks that are done or under way \
        are left alone, and so is a file that the plan deletes first.",
    why: "The agent may overwrite working code, or the task is done and not marked so.",
    failing: "- [ ] T001 Create src/export.rs with the CSV writer\n--- project files ---\nsrc/export.rs",
    passing: "- [x] T001 Create src/export.rs with the CSV writer\n--- project files ---\nsrc/export.rs",
    remedy: "Say what happens to the existing files",
    applies: |cx| cx.files.is_some(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let Some((index, changes)) = &cx.files else { return };
    let has_begun = cx.plan.has_begun();
    let mut settled = FxHashSet::default();
    for change in changes {
        let is_waiting =
            change.task.map_or(!has_begun, |task| matches!(cx.plan.state_of(task), Status::Open | Status::Unstated));
        let path = normalise(&change.path);
        match change.action {
            Some(FileAction::Create) if is_waiting => {}
            Some(FileAction::Create | FileAction::Delete) if change.task.is_some() => _ = settled.insert(path.clone()),
            _ => continue,
        }
        // A bare name, such as README.md, may be meant for the folder that the task is about.
        let is_placed = path.contains('/')
            || change.task.is_none_or(|task| cx.plan.tasks[task].files.first().is_none_or(|file| file.is_listed));
        if is_placed && matches!(index.find(&path), Presence::Exactly(_)) && settled.insert(path.clone()) {
            let path = shorten(&path, 120);
            let message = format!("{} creates {path}, which is already in the project.", cx.doer(change.task));
            let advice = "Say that the file is changed, choose another name, or mark the task as done.";
            faults.push(Fault::new(change.path.span(), message, advice).about(path));
        }
    }
}
