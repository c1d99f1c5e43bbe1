//! The hook on a file that an agent has just written. It says nothing unless that is a plan whose work has not begun.

use std::path::PathBuf;

use planproof::report;
use serde_json::{Value, json};

use super::rounds::{MOST_ROUNDS, Rounds};
use super::{Event, HookArgs, needs_no_mending, verdict};
use crate::error::Result;
use crate::files;
use crate::search::{self, Outcome, Target, Touched};

pub fn judge(event: &Event, args: &HookArgs) -> Result<Value> {
    let (mut for_the_person, mut for_the_agent) = (Vec::new(), Vec::new());
    for target in targets(event, args) {
        let name = files::path_from(&files::real_path(&event.cwd), &target.path);
        let rounds = Rounds::of(&event.session_id, &name)?;
        let complaint = match look_at(&target, event, args) {
            Ok(None) => continue,
            Ok(Some(review)) => {
                for_the_person.push(format!("Planproof on {name}: {}", verdict(&review)));
                (!needs_no_mending(&review)).then(|| report::fix_prompt(&review))
            }
            Err(error) => Some(error.to_string()),
        };
        match (complaint, rounds.used() + 1) {
            (None, _) => rounds.set(0)?,
            (Some(complaint), round @ ..=MOST_ROUNDS) => {
                rounds.set(round)?;
                let opening = format!("Planproof has reviewed {name} (round {round} of {MOST_ROUNDS}).");
                for_the_agent.push(format!("{opening} Revise it before any work starts.\n\n{complaint}"));
            }
            (Some(_), _) => {}
        }
    }
    let mut answer = json!({});
    if !for_the_person.is_empty() {
        answer["systemMessage"] = for_the_person.join("\n").into();
    }
    if !for_the_agent.is_empty() {
        answer["hookSpecificOutput"] =
            json!({"hookEventName": event.hook_event_name, "additionalContext": for_the_agent.join("\n\n")});
    }
    Ok(answer)
}

/// The plans that the written files are part of, as a search of the repository would find them.
fn targets(event: &Event, args: &HookArgs) -> Vec<Target> {
    let mut written = written_files(event);
    written.retain(|file| planproof::passes_over_file(&files::path_from_here(file)).is_none());
    let here = files::real_path(&event.cwd);
    let repository = files::repository_around(&here);
    let place_of = |file: &PathBuf| match file.starts_with(repository) {
        true => Some(repository.to_owned()),
        // Claude Code's plan mode writes into the home folder. Any other file out there is no business of ours.
        false => file.parent().filter(|folder| folder.ends_with("plans")).map(PathBuf::from),
    };
    let mut places: Vec<PathBuf> = written.iter().filter_map(place_of).collect();
    places.dedup();
    search::find(&places, &args.reading.loader(), Some(&Touched::new(&written))).targets
}

/// Claude Code and Gemini CLI name one file. Codex gives a patch.
fn written_files(event: &Event) -> Vec<PathBuf> {
    const HEADS: [&str; 3] = ["*** Add File: ", "*** Update File: ", "*** Move to: "];
    let named: Vec<&str> = match event.tool_name.as_str() {
        "Write" | "Edit" | "MultiEdit" | "write_file" | "replace" => event.text("file_path").into_iter().collect(),
        "apply_patch" => {
            let lines = event.text("command").unwrap_or_default().lines();
            lines.filter_map(|line| HEADS.iter().find_map(|head| line.strip_prefix(head))).collect()
        }
        _ => Vec::new(),
    };
    named.into_iter().map(|path| files::real_path(&event.cwd.join(path.trim()))).collect()
}

/// The review, unless it is no plan, or one that is being ticked off.
fn look_at(target: &Target, event: &Event, args: &HookArgs) -> Result<Option<planproof::Review>> {
    let loader = args.reading.loader();
    let outcome = target.review(&loader, |loaded| {
        if loader.settings_path(&target.path).is_none() {
            loaded.settings = loader.settings_for(&event.cwd.join("plan.md"))?;
        }
        loaded.settings.approval_mark = args.min_score.unwrap_or(loaded.settings.approval_mark);
        Ok(())
    })?;
    let Outcome::Reviewed(plan) = outcome else { return Ok(None) };
    if plan.analysis.reading().has_begun() {
        return Ok(None);
    }
    // Only now is the project worth listing: most files that an agent writes are no plans.
    let mut input = plan.analysis.input().clone();
    input.project = event.project(args);
    Ok(Some(planproof::review(&input, plan.analysis.settings())?))
}
