use rustc_hash::{FxHashMap, FxHashSet};

use crate::project::{Presence, normalise};
use crate::rules::prelude::*;
use crate::source::mask_secrets;
use crate::syntax::Repair;
use crate::text::length;

pub(crate) static RULE: Rule = Rule {
    id: "missing-file",
    title: "Files to change exist",
    severity: Severity::Major,
    section: "completeness",
    what: "With a project folder given, the plan changes or deletes a file that is not there, or a task that is \
        marked done has not left the file that it creates. A file that the plan may create on the way, or deletes \
        in a finished task, is left alone.",
    why: "The plan was written from a guess about the code, and the agent will make a second file beside the real \
        one.",
    failing: "- [ ] T001 Update src/route.rs to serve the orders as CSV\n--- project files ---\nsrc/routes.rs",
    passing: "- [ ] T001 Update src/routes.rs to serve the orders as CSV\n--- project files ---\nsrc/routes.rs",
    remedy: "Correct the paths",
    applies: |cx| cx.files.is_some(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let Some(index) = &cx.files else { return };
    let changes: Vec<&FileChange<'_>> = cx.paths().iter().filter(|path| !path.is_a_folder()).collect();
    let state = |change: &FileChange<'_>| change.task.map(|task| cx.plan.state_of(task));
    let has_begun = cx.plan.has_begun();
    let (mut created, mut already_deleted) = (FxHashSet::default(), FxHashSet::default());
    for &change in &changes {
        let may_have_happened = state(change).map_or(has_begun, |state| state == Status::Done);
        if change.action == Some(FileAction::Create) {
            created.insert(change.name());
        } else if change.action == Some(FileAction::Delete) && may_have_happened {
            already_deleted.insert(change.name());
        }
    }

    let mut first_mentions = FxHashMap::default();
    let mut reported = FxHashSet::default();
    for change in changes.into_iter().filter(|change| state(change) != Some(Status::Dropped)) {
        let name = change.name();
        // An earlier task that names the file, and does not say what happens to it, may be the one that makes it.
        let first = *first_mentions.entry(name).or_insert(change);
        let earlier_task_may_make_it = first.action.is_none() && first.task.is_some() && first.task != change.task;
        let may_be_made = created.contains(name) || earlier_task_may_make_it;
        let claim = match change.action {
            Some(FileAction::Create) if state(change) == Some(Status::Done) => "is marked done and creates",
            Some(FileAction::Change) if !may_be_made => "changes",
            Some(FileAction::Delete) if !may_be_made => "deletes",
            _ => continue,
        };
        let path = normalise(&change.path);
        let Presence::Missing(nearest) = index.find(&path) else { continue };
        if already_deleted.contains(name) || !reported.insert(path.clone()) {
            continue;
        }
        let path = shorten(&path, length::NAME);
        let message = format!("{} {claim} {path}, which is not in the project.", cx.task_or_plan(change.task));
        let advice = "Correct the path, or say which task creates the file.";
        let mut fault = Fault::new(change.path.span(), message, advice).about_name(path);
        if let Some(nearest) = nearest {
            suggest(nearest, &mut fault);
        }
        faults.push(fault);
    }
}

fn suggest(path: &str, fault: &mut Fault) {
    let masked = mask_secrets(path);
    fault.advice = format!("Did you mean {}?", shorten(&masked, length::NAME));
    // Other characters would need escaping, which depends on the plan's syntax.
    let is_a_plain_path = paths_in(path).next() == Some(path);
    if is_a_plain_path && masked == path {
        fault.repair = Some(Repair::guess(format!("Change it to {path}"), fault.span, path));
    }
}
