//! `planproof hook`: reviews a plan as Claude Code leaves plan mode.
//!
//! It can only send a plan back. In every other case it gives no decision, so the person is asked as usual.

use std::path::{Path, PathBuf};

use planproof::{Analysis, Input, Review, report};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::ask::Asker;
use crate::ask::args::AskArgs;
use crate::error::{Error, Result};
use crate::options::Reading;
use crate::status::Status;
use crate::{files, output, project};

const MOST_ROUNDS: u8 = 3;

#[derive(Debug, clap::Args)]
pub struct HookArgs {
    /// The lowest score that is not sent back [default: from the settings, or 90]
    #[arg(long, value_name = "SCORE", value_parser = clap::value_parser!(u32).range(0..=100))]
    pub min_score: Option<u32>,
    /// Do not check the plan against the code in the working folder
    #[arg(long, conflicts_with = "with_code")]
    pub no_project: bool,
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
        ("ExitPlanMode", "PreToolUse" | "PermissionRequest" | "") => judge(&event, args),
        // The person has accepted the plan, so the next one starts afresh.
        ("ExitPlanMode", "PostToolUse") => Rounds::of(&event).and_then(|rounds| rounds.set(0)).map(|()| json!({})),
        _ => Ok(json!({})),
    }
}

fn judge(event: &Event, args: &HookArgs) -> Result<Value> {
    let given = |key: &str| event.tool_input[key].as_str().filter(|text| !text.trim().is_empty());
    let text = match (given("plan"), given("planFilePath")) {
        (Some(text), _) => text.to_owned(),
        (_, Some(path)) => files::read_text(&event.cwd.join(path))?,
        _ => return Err(Error::usage("The hook's input has neither the plan nor its path.")),
    };
    let mut input = Input::text("plan.md", text);
    (input.format, input.tasks_from) = (args.reading.plan_format, args.reading.tasks_from);
    // If the folder cannot be listed, the text is still worth checking, and the verdict says that the code was not.
    input.project = (!args.no_project).then(|| project::open(repository_around(&event.cwd)).ok()).flatten();
    let mut settings = args.reading.loader().settings_for(&event.cwd.join("plan.md"))?;
    settings.approval_mark = args.min_score.unwrap_or(settings.approval_mark);
    let analysis = Analysis::of(planproof::identify(input).into_plan()?, settings)?;
    let rounds = Rounds::of(event)?;
    let (review, remark) = with_opinion(analysis, event, args);
    let verdict = format!("{}/100. {}. {}{remark}", review.score, review.headline, review.checks_made());

    // A check that is required and not made is nothing that the agent could mend.
    if review.approved || review.has_enough_points() {
        rounds.set(0)?;
        return Ok(
            json!({"systemMessage": format!("Planproof: {verdict}{} The decision is yours.", open_concerns(&review))}),
        );
    }
    let round = rounds.used() + 1;
    if round > MOST_ROUNDS {
        let first: Vec<&str> = review.recommendations.iter().map(|step| step.text.as_str()).collect();
        let message =
            format!("Planproof: {verdict} It has sent the plan back {MOST_ROUNDS} times, so the decision is yours.");
        return Ok(json!({"systemMessage": format!("{message} Still open: {}", first.join(" "))}));
    }
    // Without a count there would be no end to the rounds, so a failure here steps aside too.
    rounds.set(round)?;
    let reason = format!(
        "Planproof sent this plan back (round {round} of {MOST_ROUNDS}). Revise it, and then call ExitPlanMode \
         again.\n\n{}",
        report::fix_prompt(&review)
    );
    let decision = match event.hook_event_name.as_str() {
        "PermissionRequest" => {
            json!({"hookEventName": "PermissionRequest", "decision": {"behavior": "deny", "message": reason}})
        }
        _ => json!({"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}),
    };
    let message = format!("Planproof: {verdict} Sent back to the agent (round {round} of {MOST_ROUNDS}).");
    Ok(json!({"systemMessage": message, "hookSpecificOutput": decision}))
}

/// The agent may have changed into a folder inside its repository. A home folder that is one is no project.
fn repository_around(folder: &Path) -> &Path {
    let mut outwards = folder.ancestors().take_while(|outer| Some(*outer) != std::env::home_dir().as_deref());
    outwards.find(|outer| outer.join(".git").exists()).unwrap_or(folder)
}

/// The review, with a second opinion if one is asked for, and otherwise why there is none.
fn with_opinion(analysis: Analysis, event: &Event, args: &HookArgs) -> (Review, String) {
    let by_rules = analysis.review().clone();
    // A plan that the rules send back is about to change, so an opinion on it would be paid for in vain.
    if !by_rules.has_enough_points() {
        return (by_rules, String::new());
    }
    let asked = Asker::new(&args.asking).and_then(|asker| match asker {
        Some(asker) => asker.add_opinion(analysis, Some(&format!("conversation {}", event.session_id))),
        None => Ok(analysis),
    });
    match asked {
        Ok(analysis) if args.asking.with_code && args.asking.ask.is_some() => {
            let remark =
                format!(" Shown to the model: {}.", planproof::opinion::project_files(analysis.reading()).join(", "));
            (analysis.into_review(), remark)
        }
        Ok(analysis) => (analysis.into_review(), String::new()),
        Err(error) => (by_rules, format!(" {error}")),
    }
}

/// A plan that passes is not sent back, so this is the only place where the person hears of its concerns.
fn open_concerns(review: &Review) -> String {
    let concerns = review.issues.iter().filter(|issue| issue.opinion.is_some());
    concerns.map(|concern| format!(" At {}, {}", concern.place(), concern.labelled())).collect()
}

/// The file that counts how often a conversation's plan has been sent back.
struct Rounds(PathBuf);

impl Rounds {
    fn of(event: &Event) -> Result<Self> {
        const MOST_BYTES_IN_NAME: usize = 100;
        if event.session_id.is_empty() {
            return Err(Error::usage("The hook's input has no session_id, so its rounds cannot be counted."));
        }
        let name: String =
            event.session_id.bytes().take(MOST_BYTES_IN_NAME).map(|byte| format!("{byte:02x}")).collect();
        Ok(Self(files::state_folder()?.join("hook").join(name)))
    }

    fn used(&self) -> u8 {
        let counted = std::fs::read_to_string(&self.0).ok();
        counted.map_or(0, |count| count.parse().unwrap_or(MOST_ROUNDS).min(MOST_ROUNDS))
    }

    fn set(&self, used: u8) -> Result<()> {
        let written = match used {
            0 if !self.0.exists() => Ok(()),
            0 => std::fs::remove_file(&self.0),
            _ => std::fs::create_dir_all(self.0.with_file_name(""))
                .and_then(|()| std::fs::write(&self.0, used.to_string())),
        };
        written.map_err(|cause| Error::io("write", &self.0, cause))
    }
}
