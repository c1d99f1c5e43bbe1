//! `planproof fix`

use planproof::{File, FixLevel, Input};
use similar::TextDiff;

use crate::args::FixArgs;
use crate::files::{self, Loaded};
use crate::{Result, Status, output};

pub fn run(args: &FixArgs) -> Result<Status> {
    let plan = files::load(&args.plan, &args.reading)?;
    let level = if args.guesses { FixLevel::Guesses } else { FixLevel::Safe };
    let fixed = planproof::fix(&plan.input, &plan.settings, level).map_err(|error| plan.refusal(error))?;

    if !args.write {
        output::print(&diff(&plan, &fixed.input)?)?;
    } else if files::is_dash(&args.plan) {
        output::print_bytes(&fixed.input.files[0].to_bytes())?;
    } else if plan.paths.is_empty() {
        return Err(format!("{}: a report cannot be fixed in place. Fix the plan that it was made from.", plan.label));
    } else {
        for ((path, before), after) in plan.paths.iter().zip(&plan.input.files).zip(&fixed.input.files) {
            if before != after {
                write(path, before, after)?;
            }
        }
    }

    let verb = if args.write { "Fixed" } else { "Would fix" };
    fixed.applied.iter().for_each(|fix| output::say(&format!("{verb}: {fix}")));
    let hint = if args.guesses { "Could not be applied" } else { "A guess, applied only with --guesses" };
    fixed.left.iter().for_each(|fix| output::say(&format!("{hint}: {fix}")));
    if fixed.applied.is_empty() && fixed.left.is_empty() {
        output::say("Nothing in this plan can be fixed automatically.");
    }
    let review = planproof::review(if args.write { &fixed.input } else { &plan.input }, &plan.settings);
    Ok(Status::of(review.map_err(|error| plan.refusal(error))?.approved))
}

fn write(path: &std::path::Path, before: &File, after: &File) -> Result<()> {
    let cannot = |reason: String| format!("Cannot write {}: {reason}.", path.display());
    // Through a link, it is the plan that changes, and the link stays.
    let real = path.canonicalize().map_err(|error| cannot(error.to_string()))?;
    if std::fs::read(&real).map_err(|error| cannot(error.to_string()))? != before.to_bytes() {
        return Err(cannot("it has changed, or holds bytes that would not survive being saved again".to_owned()));
    }
    output::write_file(&real, &after.to_bytes())
}

/// A unified diff, with secrets masked on both sides.
fn diff(plan: &Loaded, fixed: &Input) -> Result<String> {
    let redacted = |input: &Input| input.redacted().map(|(input, _)| input.files).map_err(|error| plan.refusal(error));
    let mut text = String::new();
    for (index, (before, after)) in redacted(&plan.input)?.iter().zip(redacted(fixed)?).enumerate() {
        let name = plan.paths.get(index).map_or(plan.label.clone(), |path| path.display().to_string());
        text += &TextDiff::from_lines(&before.text, &after.text).unified_diff().header(&name, &name).to_string();
    }
    // A patch needs its CRLFs. A CR alone has ended a line too.
    let lines: Vec<String> = text.split("\r\n").map(|line| output::printable(&line.replace('\r', "\n"))).collect();
    Ok(lines.join("\r\n"))
}
