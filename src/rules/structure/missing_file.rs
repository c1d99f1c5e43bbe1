use rustc_hash::FxHashSet;

use crate::project::{Presence, normalise};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "missing-file",
    title: "Files to change exist",
    severity: Severity::Major,
    section: "completeness",
    what: "With a project folder given, the plan changes or deletes a file that is not there, or a task that is marked \
        done has not left the file that it creates. A file that the plan may create on the way, or deletes in a \
        finished task, is left alone.",
    why: "The plan was written from a guess about the code, and the agent will make a second file beside the real one.",
    failing: "- [ ] T001 Update src/route.rs to serve the orders as CSV\n--- project files ---\nsrc/routes.rs",
    passing: "- [ ] T001 Update src/routes.rs to serve the orders as CSV\n--- project files ---\nsrc/routes.rs",
    remedy: "Correct the paths",
    applies: |cx| cx.files.is_some(),
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let Some((index, changes)) = &cx.files else { return };
    let is_done = |change: &FileChange<'_>| change.task.is_some_and(|task| cx.plan.state_of(task) == Status::Done);
    // A later task often calls a file by its name alone.
    let name = |change: &FileChange<'_>| change.path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    let names = |keep: &dyn Fn(&FileChange<'_>) -> bool| {
        changes.iter().filter(|change| keep(change)).map(name).collect::<FxHashSet<_>>()
    };
    let has_begun = cx.plan.has_begun();
    let deleted = names(&|change| {
        change.action == Some(FileAction::Delete) && change.task.map_or(has_begun, |_| is_done(change))
    });
    let created = names(&|change| change.action == Some(FileAction::Create));
    let (mut perhaps_created, mut reported) = (rustc_hash::FxHashMap::default(), FxHashSet::default());

    for change in
        changes.iter().filter(|change| change.task.is_none_or(|task| cx.plan.state_of(task) != Status::Dropped))
    {
        let path = normalise(&change.path);
        let first_named_by =
            *perhaps_created.entry(name(change)).or_insert(change.task.filter(|_| change.action.is_none()));
        let may_be_made =
            created.contains(&name(change)) || first_named_by.is_some_and(|task| Some(task) != change.task);
        let claim = match change.action {
            Some(FileAction::Create) if is_done(change) => "is marked done and creates",
            Some(FileAction::Change) if !may_be_made => "changes",
            Some(FileAction::Delete) if !may_be_made => "deletes",
            _ => continue,
        };
        let Presence::Missing(nearest) = index.find(&path) else { continue };
        if deleted.contains(&name(change)) || !reported.insert(path.clone()) {
            continue;
        }
        let path = shorten(&path, 120);
        let message = format!("{} {claim} {path}, which is not in the project.", cx.doer(change.task));
        let fault = Fault::new(change.path.span(), message, "Correct the path, or say which task creates the file.")
            .about(path);
        faults.push(match nearest {
            Some(nearest) => Fault {
                advice: format!("Did you mean {}?", shorten(&crate::source::mask_secrets(nearest), 120)),
                // Other characters would need escaping, which depends on the plan's syntax.
                repair: (paths_in(nearest).next() == Some(nearest) && crate::source::mask_secrets(nearest) == nearest)
                    .then(|| {
                        crate::syntax::Repair::guess(format!("Change it to {nearest}"), change.path.span(), nearest)
                    }),
                ..fault
            },
            None => fault,
        });
    }
}
