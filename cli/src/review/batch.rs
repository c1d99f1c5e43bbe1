//! Reviews every plan that was named or found, once.

use std::path::{Path, PathBuf};

use planproof::{Attachment, Project};

use super::args::ReviewArgs;
use super::opinions::Opinions;
use super::summary::Summary;
use super::writer::Writer;
use crate::error::{Error, Result};
use crate::git::Repository;
use crate::output::{self, Progress};
use crate::search::{self, Outcome, Skipped, SkippedKind, Target, Touched};
use crate::status::Status;
use crate::{connectors, files, parallel, project};

pub fn run(args: &ReviewArgs) -> Result<Status> {
    if args.asking.with_code && args.project.is_none() {
        return Err(Error::usage("--with-code needs --project, to know where the code is."));
    }
    let project = args.project.as_deref().map(project::open).transpose()?;
    let ticket = args.ticket.as_deref().map(read_ticket).transpose()?;
    let (places, touched) = what_to_search(args)?;
    let found = search::find(&places, &args.reading.loader(), touched.as_ref());
    let is_several = touched.is_some() || is_for_several(args, &found.targets);
    if is_several && !args.review_file.is_empty() {
        return Err(Error::usage("A review file is about one plan, so --review-file takes one plan."));
    }
    let mut writer = Writer::new(args, &found.targets, is_several)?;
    let opinions = Opinions::new(args, is_several)?;
    let mut summary = Summary::new(found.skipped);
    for failure in &found.failures {
        writer.fail(None, failure);
        summary.add_failure();
    }

    let mut waiting = found.targets.iter().enumerate();
    let mut show_next =
        || waiting.next().and_then(|(done, next)| Progress::show(done, found.targets.len(), &next.path));
    let mut progress = show_next();
    let review_target = |target: &Target| review(target, args, project.as_ref(), ticket.as_deref());
    parallel::in_order(&found.targets, review_target, |target, outcome| {
        drop(progress.take());
        let skipped = |reason: &str, kind| Skipped { path: target.path.clone(), reason: reason.to_owned(), kind };
        let written = outcome.and_then(|outcome| {
            match outcome {
                Outcome::Reviewed(plan) => {
                    let plan = opinions.add_to(*plan)?;
                    writer.write(&plan)?;
                    summary.add_plan(&plan);
                }
                Outcome::NoPlan(reason) => summary.add_skipped(skipped(&reason, SkippedKind::NoPlan)),
                Outcome::Finished => {
                    writer.count_finished();
                    summary.add_skipped(skipped("It is finished.", SkippedKind::Finished));
                }
            }
            Ok(())
        });
        if let Err(error) = written {
            writer.fail(Some(&target.path), &error);
            summary.add_failure();
        }
        progress = show_next();
    });

    if args.show_skipped {
        summary.list_skipped();
    }
    let may_be_none = touched.is_some() || found.is_filtered || summary.count(SkippedKind::Finished) > 0;
    let Some(status) = summary.status().or(may_be_none.then_some(Status::Approved)) else {
        let name = |path: &PathBuf| if path == Path::new(".") { "this folder".to_owned() } else { files::label(path) };
        let folders: Vec<_> = places.iter().map(name).collect();
        let advice = if args.show_skipped { "" } else { " --show-skipped says why each file is not one." };
        return Err(Error::Lacking(format!("There is no plan in {}.{advice}", folders.join(", "))));
    };
    writer.finish()?;
    if touched.is_some() && summary.status().is_none() && summary.count(SkippedKind::Finished) == 0 {
        output::say(match found.is_filtered {
            true => "No plan has changed, among those that the settings include. --show-skipped lists the other files.",
            false => "No plan has changed.",
        });
    } else if is_several {
        summary.list_plans();
    }
    if !args.show_skipped && touched.is_none() {
        summary.mention_skipped();
    }
    Ok(status)
}

fn read_ticket(named: &Path) -> Result<String> {
    let text = connectors::read_text(named)?;
    if text.trim().is_empty() { Err(Error::Lacking(format!("{} is empty.", files::label(named)))) } else { Ok(text) }
}

/// The files and folders to look at and, where only some plans are wanted, the files that have changed.
fn what_to_search(args: &ReviewArgs) -> Result<(Vec<PathBuf>, Option<Touched>)> {
    let here = || vec![PathBuf::from(".")];
    if args.changed_files {
        return Ok((here(), Some(Touched::new(&args.plans))));
    }
    let Some(base) = &args.changed else { return Ok((args.plans.clone(), None)) };
    let places = if args.plans.is_empty() { here() } else { args.plans.clone() };
    let first = files::real_path(&places[0]);
    let repository = Repository::around(first.ancestors().find(|outer| outer.is_dir()).unwrap_or(Path::new(".")))?;
    Ok((places, Some(Touched::new(&repository.changed_files(&repository.base(base)?)?))))
}

/// Whether the output takes its shape for many plans. A folder's does, unless the folder is one plan and holds no
/// other.
fn is_for_several(args: &ReviewArgs, targets: &[Target]) -> bool {
    let [named] = &args.plans[..] else { return true };
    if !named.is_dir() {
        return false;
    }
    let has_specs = targets.iter().any(|target| target.path == *named);
    let own = if has_specs { named.clone() } else { named.join("tasks.md") };
    let is_beside_the_plan = |target: &Target| {
        let is_expected_there = has_specs || planproof::is_document_name(&target.path.to_string_lossy());
        is_expected_there && matches!(review(target, args, None, None), Ok(Outcome::NoPlan(_)))
    };
    let is_one_plan = targets.iter().any(|target| target.path == own)
        && targets.iter().all(|target| target.path == own || is_beside_the_plan(target));
    !is_one_plan
}

fn review(target: &Target, args: &ReviewArgs, project: Option<&Project>, ticket: Option<&str>) -> Result<Outcome> {
    target.review(&args.reading.loader(), |loaded| {
        for path in &args.review_file {
            loaded.add_review_file(path)?;
        }
        if let Some(ticket) = ticket {
            loaded.input.set_attachment(Attachment::Ticket, ticket);
        }
        loaded.input.project = project.cloned().or(loaded.input.project.take());
        loaded.settings.approval_mark = args.min_score.unwrap_or(loaded.settings.approval_mark);
        loaded.settings.require.extend(&args.require);
        Ok(())
    })
}
