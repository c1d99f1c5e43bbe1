//! `planproof fix`

use std::path::{Path, PathBuf};

use planproof::{File, FileRole, FixLevel, Input};
use similar::TextDiff;

use crate::error::{Error, Result};
use crate::loader::{Origin, Reviewed};
use crate::options::Reading;
use crate::status::Status;
use crate::{files, output, save};

#[derive(Debug, clap::Args)]
pub struct FixArgs {
    /// A plan file or plan folder; - is standard input
    #[arg(value_name = "FILE")]
    pub plan: PathBuf,
    /// Change the file, in place of printing a diff. For standard input, print the fixed plan
    #[arg(long)]
    pub write: bool,
    /// Also apply the guesses: brackets, misspelt keys and ids, and removing comments
    #[arg(long)]
    pub guesses: bool,
    #[command(flatten)]
    pub reading: Reading,
}

pub fn run(args: &FixArgs) -> Result<Status> {
    let Reviewed { analysis, origin } = args.reading.loader().load(&args.plan)?.review()?;
    let level = if args.guesses { FixLevel::Guesses } else { FixLevel::Safe };
    let fixed = planproof::fix(analysis.input(), analysis.settings(), level).map_err(|cause| origin.refusal(cause))?;

    if !args.write {
        output::print(&diff(&origin, analysis.input(), &fixed.input)?)?;
    } else if files::is_dash(&args.plan) {
        output::print_bytes(&fixed.input.plan_file().to_bytes())?;
    } else {
        for (name, before, after) in paired_files(analysis.input(), &fixed.input) {
            let Some(path) = origin.path_of(name) else {
                let advice = "a report cannot be fixed in place. Fix the plan that it was made from.";
                return Err(Error::Usage(format!("{}: {advice}", origin.label)));
            };
            if before != after {
                write(&path, before, after)?;
            }
        }
    }

    let verb = if args.write { "Fixed" } else { "Would fix" };
    for fix in &fixed.applied {
        output::say(&format!("{verb}: {fix}"));
    }
    let hint = if args.guesses { "Could not be applied" } else { "A guess, applied only with --guesses" };
    for fix in &fixed.left {
        output::say(&format!("{hint}: {fix}"));
    }
    if fixed.applied.is_empty() && fixed.left.is_empty() {
        output::say("Nothing in this plan can be fixed automatically.");
    }
    if !args.write {
        return Ok(Status::of(analysis.review().approved));
    }
    let review = planproof::review(&fixed.input, analysis.settings()).map_err(|cause| origin.refusal(cause))?;
    Ok(Status::of(review.approved))
}

/// Each file before and after, with its name unless it is the plan's own.
fn paired_files<'i>(
    before: &'i Input,
    after: &'i Input,
) -> impl Iterator<Item = (Option<&'i str>, &'i File, &'i File)> {
    before.roles().zip(after.roles()).map(|((role, before), (_, after))| {
        let name = if role == FileRole::Plan { None } else { Some(before.name.as_str()) };
        (name, before, after)
    })
}

fn write(path: &Path, before: &File, after: &File) -> Result<()> {
    let cannot_write = |cause| Error::io("write", path, cause);
    // Through a link, it is the plan that changes, and the link stays.
    let real = path.canonicalize().map_err(cannot_write)?;
    if std::fs::read(&real).map_err(cannot_write)? != before.to_bytes() {
        let reason = "it has changed, or holds bytes that would not survive being saved again";
        return Err(cannot_write(std::io::Error::other(reason)));
    }
    save::replace(&real, &after.to_bytes())
}

/// A unified diff, with secrets masked on both sides.
fn diff(origin: &Origin, plan: &Input, fixed: &Input) -> Result<String> {
    let redacted = |input: &Input| input.redacted().map(|(input, _)| input).map_err(|cause| origin.refusal(cause));
    let mut text = String::new();
    for (name, before, after) in paired_files(&redacted(plan)?, &redacted(fixed)?) {
        let name = origin.label_of(name);
        text += &TextDiff::from_lines(&before.text, &after.text).unified_diff().header(&name, &name).to_string();
    }
    // A patch needs its CRLFs. A CR alone has ended a line too.
    let lines: Vec<String> = text.split("\r\n").map(|line| output::printable(&line.replace('\r', "\n"))).collect();
    Ok(lines.join("\r\n"))
}
