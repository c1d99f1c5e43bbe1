use rustc_hash::FxHashSet;

use super::needed::{self, Need, Needed};
use super::{has_its_project, suggest};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "missing-file",
    title: "Files to change exist",
    severity: Severity::Critical,
    section: "completeness",
    what: "With a project given, the plan changes or deletes a file or a folder that is not there. A path may start \
        from any package of the repository. What the plan may create on the way, or deletes in a finished task, and \
        what Git ignores, are left alone. A file that it only reads, imports or adds to is a note. So is one that a \
        finished task should have left, unless most of the finished work is missing.",
    why: "The plan was written from a guess about the code, and the agent will make a second file beside the real \
        one.",
    failing: "- [ ] T001 Update src/route.rs to serve the orders as CSV\n--- project files ---\nsrc/routes.rs",
    passing: "- [ ] T001 Update src/routes.rs to serve the orders as CSV\n--- project files ---\nsrc/routes.rs",
    remedy: "Correct the paths",
    applies: has_its_project,
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    check_paths(cx, faults);
    check_imports(cx, faults);
}

/// `import { log } from "./logger"`. A plan may make a module and never give its path, so this is only a note.
fn check_imports(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let mut known: FxHashSet<&str> = cx.paths().iter().flat_map(|path| path.path.as_str().split(['/', '.'])).collect();
    let is_to_be_written =
        |listing: &&Listing<'_>| listing.purpose != Purpose::Sample && !cx.is_finished(listing.passage.task);
    for listing in cx.listings().iter().filter(is_to_be_written) {
        for import in listing.imports() {
            let Some(name) = import.own_module().filter(|&name| known.insert(name)) else { continue };
            if cx.project().check(Question::Module(name)).is_missing() {
                cx.project().count_as_missing(Question::Module(name));
                let module = shorten(import.module, length::NAME);
                let message = format!(
                    "{} imports {module}, which neither the project nor the plan has.",
                    cx.speaker(listing.passage)
                );
                let fault = Fault::new(
                    listing.code.part(import.module).span(),
                    message,
                    "Correct the path, or say which task creates the file.",
                );
                faults.push(fault.about_name(module).advisory_if(true));
            }
        }
    }
}

fn check_paths(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    let needed = needed::paths(cx);
    let finished = || needed.iter().filter(|one| one.need == Need::Finished);
    let lost = finished().filter(|one| cx.project().ask(Question::Path(&one.path)).is_missing()).count();
    let is_most_work_lost = lost * 2 > finished().count();
    let may_be_generated = cx.scaffolds();
    for Needed { mention, path, need } in &needed {
        let Fact::Missing(near) = cx.project().check(Question::Path(path)) else { continue };
        let (claim, is_certain) = match need {
            Need::Changed => ("changes", !cx.is_finished(mention.task) && !may_be_generated),
            Need::Deleted => ("deletes", true),
            Need::Finished => ("is marked done and creates", is_most_work_lost),
            Need::AddedTo => ("adds to", false),
            Need::Read if path.contains('/') => ("reads", false),
            Need::Read | Need::Named => continue,
        };
        cx.project().count_as_missing(Question::Path(path));
        let path = shorten(path, length::NAME);
        let message = format!("{} {claim} {path}, which is not in the project.", cx.task_or_plan(mention.task));
        let advice = "Correct the path, or say which task creates the file.";
        let fault = Fault::new(mention.path.span(), message, advice).about_name(path).advisory_if(!is_certain);
        faults.push(suggest(near.as_deref(), fault));
    }
}
