//! The hook on `ExitPlanMode`.

use std::path::PathBuf;

use planproof::{Analysis, Input, Review, report};
use serde_json::{Value, json};

use super::rounds::{MOST_ROUNDS, Rounds};
use super::{Event, HookArgs, banner, needs_no_mending, verdict};
use crate::ask::Asker;
use crate::error::{Error, Result};
use crate::files;

fn plan_file(event: &Event) -> Option<PathBuf> {
    event.text("planFilePath").map(|path| event.cwd.join(path))
}

fn rounds(event: &Event) -> Result<Rounds> {
    Rounds::of(&event.session_id, "")
}

/// Claude Code has read the plan for its dialog by now, so the file can be as it was.
pub fn tidy(event: &Event) -> Result<()> {
    plan_file(event).map_or(Ok(()), |file| banner::remove(&file))
}

/// The person has accepted the plan, so the next one starts afresh.
pub fn accept(event: &Event) -> Result<()> {
    tidy(event).and_then(|()| rounds(event)?.set(0))
}

pub fn judge(event: &Event, args: &HookArgs) -> Result<Value> {
    tidy(event)?;
    let rounds = rounds(event)?;
    let (analysis, remark) = with_opinion(analyse(event, args)?, event, args)?;
    let review = analysis.review();
    let verdict = verdict(review) + &remark;
    let leave_to_the_person = |message: String| {
        if let Some(file) = plan_file(event).filter(|file| args.show && file.is_file()) {
            let shown = args.page.show(&analysis, &file.to_string_lossy())?;
            banner::add(&file, &format!("{message} Open it: {}", shown.address))?;
        }
        Ok(json!({"systemMessage": format!("Planproof: {message}")}))
    };

    if needs_no_mending(review) {
        rounds.set(0)?;
        return leave_to_the_person(format!("{verdict}{} The decision is yours.", open_concerns(review)));
    }
    let round = rounds.used() + 1;
    if round > MOST_ROUNDS {
        let first: Vec<&str> = review.recommendations.iter().map(|step| step.text.as_str()).collect();
        return leave_to_the_person(format!(
            "{verdict} It has sent the plan back {MOST_ROUNDS} times, so the decision is yours. Still open: {}",
            first.join(" ")
        ));
    }
    // Without a count there would be no end to the rounds, so a failure here steps aside too.
    rounds.set(round)?;
    let reason = format!(
        "Planproof sent this plan back (round {round} of {MOST_ROUNDS}). Revise it, and then call ExitPlanMode \
         again.\n\n{}",
        report::fix_prompt(review)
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

fn analyse(event: &Event, args: &HookArgs) -> Result<Analysis> {
    let text = match (event.text("plan"), plan_file(event)) {
        (Some(text), _) => banner::without(text),
        (_, Some(path)) => files::read_text(&path)?,
        _ => return Err(Error::usage("The hook's input has neither the plan nor its path.")),
    };
    let mut input = Input::text("", text);
    (input.format, input.tasks_from) = (args.reading.plan_format, args.reading.tasks_from);
    input.project = event.project(args);
    let mut settings = args.reading.loader().settings_for(&event.cwd.join("plan.md"))?;
    settings.approval_mark = args.min_score.unwrap_or(settings.approval_mark);
    Ok(Analysis::of(planproof::identify(input).into_plan()?, settings)?)
}

/// The plan with a second opinion if one is asked for, and otherwise why there is none.
fn with_opinion(analysis: Analysis, event: &Event, args: &HookArgs) -> Result<(Analysis, String)> {
    // A plan that the rules send back is about to change, so an opinion on it would be paid for in vain.
    if !analysis.review().has_enough_points() || args.asking.ask.is_none() {
        return Ok((analysis, String::new()));
    }
    let (input, settings) = (analysis.input().clone(), analysis.settings().clone());
    let asked = Asker::new(&args.asking).and_then(|asker| match asker {
        Some(asker) => asker.add_opinion(analysis, Some(&format!("conversation {}", event.session_id))),
        None => Ok(analysis),
    });
    Ok(match asked {
        Ok(analysis) if args.asking.with_code => {
            let shown = planproof::opinion::project_files(analysis.reading()).join(", ");
            (analysis, format!(" Shown to the model: {shown}."))
        }
        Ok(analysis) => (analysis, String::new()),
        Err(error) => (Analysis::new(input, settings)?, format!(" {error}")),
    })
}

/// A plan that passes is not sent back, so this is the only place where the person hears of its concerns.
fn open_concerns(review: &Review) -> String {
    let concerns = review.issues.iter().filter(|issue| issue.opinion.is_some());
    concerns.map(|concern| format!(" At {}, {}", concern.place(), concern.labelled())).collect()
}
