//! Reviews every plan that was named or found, once.

use planproof::{Analysis, Identified, Project};

use super::args::ReviewArgs;
use super::discovery::{self, Skipped, SkippedKind, Target};
use super::opinions::Opinions;
use super::summary::Summary;
use super::writer::Writer;
use crate::error::{Error, Result};
use crate::loader::{Loaded, Reviewed};
use crate::output::Progress;
use crate::project;
use crate::status::Status;

enum Outcome {
    Reviewed(Box<Reviewed>),
    /// It was met in a folder, and is no plan, for this reason.
    Skipped(String),
}

pub fn run(args: &ReviewArgs) -> Result<Status> {
    if args.asking.with_code && args.project.is_none() {
        return Err(Error::usage("--with-code needs --project, to know where the code is."));
    }
    let project = args.project.as_deref().map(project::open).transpose()?;
    let found = discovery::find(&args.plans);
    let is_several = is_for_several(args, &found.targets);
    if is_several && !args.review_file.is_empty() {
        return Err(Error::usage("A review file is about one plan, so --review-file takes one plan."));
    }
    let mut writer = Writer::new(args, &found.targets, is_several)?;
    let opinions = Opinions::new(args, is_several)?;
    let mut summary = Summary::new(found.skipped);
    for failure in &found.failures {
        writer.fail(failure);
        summary.add_failure();
    }

    for (index, target) in found.targets.iter().enumerate() {
        let progress = Progress::show(index, found.targets.len(), &target.path);
        let outcome = review(target, args, project.as_ref());
        drop(progress);
        let written = match outcome {
            Ok(Outcome::Reviewed(plan)) => {
                opinions.add_to(*plan).and_then(|plan| writer.write(&plan).map(|()| summary.add_plan(&plan)))
            }
            Ok(Outcome::Skipped(reason)) => {
                summary.add_skipped(Skipped { path: target.path.clone(), reason, kind: SkippedKind::NoPlan });
                Ok(())
            }
            Err(error) => Err(error),
        };
        if let Err(error) = written {
            writer.fail(&error);
            summary.add_failure();
        }
    }

    if args.show_skipped {
        summary.list_skipped();
    }
    let Some(status) = summary.status() else {
        let folders: Vec<_> = args.plans.iter().map(|path| path.display().to_string()).collect();
        let advice = if args.show_skipped { "" } else { " --show-skipped says why each file is not one." };
        return Err(Error::Lacking(format!("There is no plan in {}.{advice}", folders.join(", "))));
    };
    writer.finish()?;
    if is_several {
        summary.list_plans();
    }
    if !args.show_skipped {
        summary.mention_skipped();
    }
    Ok(status)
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
        is_expected_there && matches!(review(target, args, None), Ok(Outcome::Skipped(_)))
    };
    let is_one_plan = targets.iter().any(|target| target.path == own)
        && targets.iter().all(|target| target.path == own || is_beside_the_plan(target));
    !is_one_plan
}

fn review(target: &Target, args: &ReviewArgs, project: Option<&Project>) -> Result<Outcome> {
    let mut loaded = match args.reading.loader().load(&target.path) {
        Err(Error::Lacking(_)) if target.was_found => {
            return Ok(Outcome::Skipped("This is an agent's run with no plan in it.".to_owned()));
        }
        loaded => loaded?,
    };
    for path in &args.review_file {
        loaded.add_review_file(path)?;
    }
    loaded.input.project = project.cloned().or(loaded.input.project);
    loaded.settings.approval_mark = args.min_score.unwrap_or(loaded.settings.approval_mark);
    loaded.settings.require.extend(&args.require);
    if !target.was_found {
        return Ok(Outcome::Reviewed(Box::new(loaded.review()?)));
    }

    let Loaded { input, settings, origin } = loaded;
    match planproof::identify_found(input) {
        Identified::Plan(reading) => {
            let analysis = Analysis::of(*reading, settings).map_err(|cause| origin.refusal(cause))?;
            Ok(Outcome::Reviewed(Box::new(Reviewed { analysis, origin })))
        }
        Identified::BrokenPlan(_, cause) => Err(origin.refusal(cause)),
        Identified::Other(kind, _) => Ok(Outcome::Skipped(kind.refusal().message)),
        Identified::Unknown(_, cause) => Ok(Outcome::Skipped(cause.message)),
    }
}
