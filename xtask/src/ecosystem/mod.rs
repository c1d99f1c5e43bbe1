//! `cargo xtask ecosystem`: what a change does to real plans, by running two builds of the command over them.

mod builds;
mod differences;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use walkdir::WalkDir;

use self::differences::Differences;
use crate::Result;
use crate::shell::step;

const PLAN_ENDINGS: &[&str] = &["md", "markdown", "json", "yaml", "yml", "txt"];

/// A review as JSON, or the message with which the command refused to give one.
type Outcome = std::result::Result<Value, String>;

pub fn run(args: &[String]) -> Result {
    let (folder, reference) = match args {
        [folder] => (folder, "HEAD"),
        [folder, flag, reference] if flag == "--against" => (folder, reference.as_str()),
        _ => return Err("usage: cargo xtask ecosystem FOLDER [--against REF]".to_owned()),
    };
    let plans = plans_in(Path::new(folder))?;
    let earlier = builds::of_commit(reference)?;
    let current = builds::of_working_tree()?;

    step(&format!("Reviewing {} files and folders with {reference}, and with the working tree", plans.len()));
    let mut differences = Differences::default();
    for plan in &plans {
        let name = plan.strip_prefix(folder).unwrap_or(plan).display().to_string();
        differences.add(&name, &review(&earlier, plan)?, &review(&current, plan)?);
    }
    print!("{}", differences.describe());
    Ok(())
}

/// Each file is named to the command on its own, so that a change in how folders are searched hides nothing.
fn plans_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut plans = Vec::new();
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != ".git") {
        let path = entry.map_err(|error| format!("Cannot list {}: {error}.", folder.display()))?.into_path();
        let has_plan_ending = PLAN_ENDINGS.iter().any(|ending| path.extension() == Some(ending.as_ref()));
        let is_plan_folder = path.join("tasks.md").is_file();
        if is_plan_folder || (path.is_file() && has_plan_ending) {
            plans.push(path);
        }
    }
    if plans.is_empty() {
        return Err(format!("{} holds no Markdown, JSON, YAML or text file.", folder.display()));
    }
    Ok(plans)
}

fn review(program: &Path, plan: &Path) -> Result<Outcome> {
    let mut command = Command::new(program);
    command.args(["review", "--no-settings", "--format", "json", "--"]).arg(plan);
    let output = command.output().map_err(|error| format!("{} could not be started: {error}.", program.display()))?;
    // A folder with several plans gives several reviews. Its files are compared one by one anyway.
    let first_review = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().next();
    Ok(match first_review {
        Some(Ok(review)) => Ok(review),
        _ => Err(String::from_utf8_lossy(&output.stderr).trim().to_owned()),
    })
}
