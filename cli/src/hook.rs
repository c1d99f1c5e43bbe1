//! `planproof hook`: reviews a plan as Claude Code leaves plan mode.
//!
//! It can only send a plan back. In every other case it gives no decision, so the person is asked as usual.

use std::path::{Path, PathBuf};

use planproof::{Analysis, Input, report};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::options::Reading;
use crate::status::Status;
use crate::{files, output};

const MOST_ROUNDS: u8 = 3;

#[derive(Debug, clap::Args)]
pub struct HookArgs {
    /// The lowest score that is not sent back [default: from the settings, or 90]
    #[arg(long, value_name = "SCORE", value_parser = clap::value_parser!(u32).range(0..=100))]
    pub min_score: Option<u32>,
    #[command(flatten)]
    pub reading: Reading,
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
    input.format = args.reading.plan_format;
    let mut settings = args.reading.loader().settings_for(&event.cwd.join("plan.md"))?;
    settings.approval_mark = args.min_score.unwrap_or(settings.approval_mark);
    let review = Analysis::of(planproof::identify(input).into_plan()?, settings)?.into_review();

    let rounds = Rounds::of(event)?;
    if review.approved {
        rounds.set(0)?;
        return Ok(json!({
            "systemMessage": format!("Planproof: {}/100, and no blocker. The decision is yours.", review.score),
        }));
    }
    let (verdict, round) = (format!("{}/100. {}.", review.score, review.headline), rounds.used() + 1);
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
