//! `planproof review`

mod discovery;
mod terminal;
mod watch;
mod writer;

use planproof::{ErrorKind, Project, Review, evidence};

use self::discovery::Target;
use self::writer::Writer;
use crate::args::ReviewArgs;
use crate::files::{self, Loaded};
use crate::output::{self, Progress};
use crate::{Result, Status, project};

pub fn run(args: &ReviewArgs) -> Result<Status> {
    if args.watch { watch::run(args) } else { run_once(args) }
}

fn run_once(args: &ReviewArgs) -> Result<Status> {
    let project = args.project.as_deref().map(project::list).transpose()?;
    let found = discovery::find(&args.plans, args.output_file());
    let mut writer = Writer::new(args, &found)?;
    let mut rows = Vec::new();
    let mut skipped = 0;
    found.failures.iter().for_each(|message| rows.push(Err(writer.fail(message))));
    for (index, target) in found.targets.iter().enumerate() {
        let progress = Progress::show(index, found.targets.len(), &target.path);
        let reviewed = review(target, args, project.as_ref());
        drop(progress);
        match reviewed.transpose() {
            None => skipped += 1,
            Some(reviewed) => rows.push(
                reviewed
                    .and_then(|(plan, review)| {
                        let row = Row {
                            label: plan.label.clone(),
                            score: review.score,
                            approved: review.approved,
                            headline: review.headline.clone(),
                        };
                        writer.write(&plan, review).map(|()| row)
                    })
                    .map_err(|message| writer.fail(&message)),
            ),
        }
    }
    if rows.is_empty() {
        let folders: Vec<_> = args.plans.iter().map(|path| path.display().to_string()).collect();
        return Err(format!("There is no plan in {}. Name a file to see why it is not one.", folders.join(", ")));
    }
    writer.finish()?;
    if found.is_several {
        summarise(&rows, skipped);
    }
    let status = |row: &Outcome| row.as_ref().map_or(Status::NoAnswer, |row| Status::of(row.approved));
    Ok(rows.iter().map(status).max().unwrap_or(Status::NoAnswer))
}

/// `None` for a file that was met in a folder and turns out to be something else.
fn review(target: &Target, args: &ReviewArgs, project: Option<&Project>) -> Result<Option<(Loaded, Review)>> {
    let mut plan = match files::load(&target.path, &args.reading) {
        Err(_)
            if !target.must_be_a_plan
                && files::read_text(&target.path).is_ok_and(|text| evidence::is_agent_run(&text)) =>
        {
            return Ok(None);
        }
        plan => plan?,
    };
    plan.input.project = project.cloned().or(plan.input.project);
    plan.settings.approval_mark = args.min_score.unwrap_or(plan.settings.approval_mark);
    match planproof::review(&plan.input, &plan.settings) {
        Ok(review) if review.imported && !target.must_be_a_plan => Ok(None),
        Ok(review) => Ok(Some((plan, review))),
        Err(error) if !target.must_be_a_plan && matches!(error.kind, ErrorKind::NotAPlan | ErrorKind::Empty) => {
            Ok(None)
        }
        Err(error) => Err(plan.refusal(error)),
    }
}

/// A plan's line in the summary.
#[derive(Debug)]
struct Row {
    label: String,
    score: u32,
    approved: bool,
    headline: String,
}

type Outcome = std::result::Result<Row, Status>;

fn summarise(rows: &[Outcome], skipped: usize) {
    let mut read: Vec<_> = rows.iter().flatten().collect();
    // The worst come last, where the eye lands.
    read.sort_by_key(|Row { score, approved, .. }| std::cmp::Reverse((*approved, *score)));
    let width = read.iter().map(|row| row.headline.len()).max().unwrap_or(0);
    read.iter()
        .for_each(|Row { label, score, headline, .. }| output::say(&format!("{score:>3}  {headline:width$}  {label}")));
    let approved = read.iter().filter(|row| row.approved).count();
    let others = match skipped {
        0 => String::new(),
        1 => " 1 other file is not a plan.".to_owned(),
        _ => format!(" {skipped} other files are not plans."),
    };
    output::say(&format!(
        "{} plan{}: {approved} approved, {} not approved, {} not read.{others}",
        rows.len(),
        if rows.len() == 1 { "" } else { "s" },
        read.len() - approved,
        rows.len() - read.len()
    ));
}
