//! `planproof hook`: reviews a plan as an agent writes its file, and as Claude Code leaves plan mode.
//!
//! It can only send a plan back. In every other case it gives no decision, so the person is asked as usual.

mod banner;
mod plan_mode;
mod rounds;
mod written;

use std::path::{Path, PathBuf};

use planproof::{Project, Review};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::ask::args::AskArgs;
use crate::error::{Error, Result};
use crate::open::Page;
use crate::options::Reading;
use crate::status::Status;
use crate::{files, output, project};

#[derive(Debug, clap::Args)]
pub struct HookArgs {
    /// The lowest score that is not sent back [default: from the settings, or 90]
    #[arg(long, value_name = "SCORE", value_parser = clap::value_parser!(u32).range(0..=100))]
    pub min_score: Option<u32>,
    /// Do not check the plan against the code in the working folder
    #[arg(long, conflicts_with = "with_code")]
    pub no_project: bool,
    /// Show the verdict and a link in Claude Code's "Ready to code?"; give it to PreToolUse and PermissionRequest alike
    #[arg(long)]
    pub show: bool,
    #[command(flatten)]
    pub page: Page,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub asking: AskArgs,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Event {
    session_id: String,
    cwd: PathBuf,
    hook_event_name: String,
    tool_name: String,
    tool_input: Value,
}

pub fn run(args: &HookArgs) -> Status {
    match std::panic::catch_unwind(|| answer(args)) {
        Ok(Ok(answer)) => reply(&answer),
        Ok(Err(error)) => step_aside(&error.to_string()),
        Err(_) => step_aside("The review stopped unexpectedly."),
    }
}

pub fn step_aside(reason: &str) -> Status {
    output::say(reason);
    reply(&json!({"systemMessage": format!("Planproof did not review this plan. {reason}")}))
}

/// The status is always 0, since Claude Code takes 2 as a veto.
fn reply(answer: &Value) -> Status {
    let _ = output::print(&output::json_line(answer));
    Status::Approved
}

fn answer(args: &HookArgs) -> Result<Value> {
    let event: Event = serde_json::from_str(&files::read_text(Path::new("-"))?)
        .map_err(|error| Error::Usage(format!("The hook's input is not the JSON that Claude Code sends: {error}.")))?;
    match (event.tool_name.as_str(), event.hook_event_name.as_str()) {
        ("", _) => Err(Error::usage("The hook's input names no tool.")),
        ("ExitPlanMode", "PermissionRequest") if args.show => plan_mode::tidy(&event).map(|()| json!({})),
        ("ExitPlanMode", "PreToolUse" | "PermissionRequest" | "") => plan_mode::judge(&event, args),
        ("ExitPlanMode", "PostToolUse") => plan_mode::accept(&event).map(|()| json!({})),
        (_, "PostToolUse" | "AfterTool") => written::judge(&event, args),
        _ => Ok(json!({})),
    }
}

impl Event {
    fn text(&self, key: &str) -> Option<&str> {
        self.tool_input[key].as_str().filter(|text| !text.trim().is_empty())
    }

    /// If the folder cannot be listed, the text is still worth checking, and the verdict says that the code was not.
    fn project(&self, args: &HookArgs) -> Option<Project> {
        (!args.no_project).then(|| project::open(files::repository_around(&self.cwd)).ok()).flatten()
    }
}

fn verdict(review: &Review) -> String {
    format!("{}/100. {}. {}", review.score, review.headline, review.checks_made())
}

/// A check that is required and not made is nothing that the agent could mend.
fn needs_no_mending(review: &Review) -> bool {
    review.approved || review.has_enough_points()
}
