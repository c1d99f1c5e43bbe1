//! `planproof hook`, with the JSON that Claude Code sends.

use serde_json::{Value, json};

use crate::support::*;

fn answer(project: &Project, line: &str, input: &str) -> Value {
    let ran = project.pipe(input, line);
    assert!(ran.status == 0 && !ran.out.contains("\"allow\""), "{ran:?}");
    serde_json::from_str(&ran.out).unwrap()
}

fn event(project: &Project, session: &str, name: &str, tool_input: Value) -> String {
    let cwd = project.0.path();
    json!({"session_id": session, "cwd": cwd, "hook_event_name": name, "tool_name": "ExitPlanMode", "tool_input": tool_input})
        .to_string()
}

fn leave_plan_mode(project: &Project, session: &str, plan: &str) -> Value {
    answer(project, "hook", &event(project, session, "PreToolUse", json!({"plan": plan})))
}

fn is_sent_back(answer: Value) -> bool {
    answer["hookSpecificOutput"]["permissionDecision"] == "deny"
}

#[test]
fn a_flawed_plan_goes_back_with_the_fix_prompt_three_times_at_most() {
    let project = Project::new();
    let first = leave_plan_mode(&project, "a", FLAWED);
    assert!(first["hookSpecificOutput"]["permissionDecisionReason"].as_str().unwrap().contains("DB-01"), "{first}");
    assert_eq!([(); 4].map(|()| is_sent_back(leave_plan_mode(&project, "a", FLAWED))), [true, true, false, false]);
    assert!(is_sent_back(leave_plan_mode(&project, "../another", FLAWED)));
    answer(&project, "hook", &event(&project, "a", "PostToolUse", json!({})));
    assert!(is_sent_back(leave_plan_mode(&project, "a", FLAWED)));
}

#[test]
fn an_approved_plan_gets_no_decision() {
    let project = Project::new();
    let answer = answer(&project, "hook --no-project", &event(&project, "a", "PreToolUse", json!({"plan": SOUND})));
    assert_eq!(
        answer,
        json!({"systemMessage": "Planproof: 100/100. Passes the text check: get a second opinion next. \
        Checks made: text. Not made: code, second opinion, sign-off. The decision is yours."})
    );
}

#[test]
fn the_plan_may_come_as_a_path_and_the_event_as_a_permission_request() {
    let project = Project::new();
    let input = event(&project, "a", "PermissionRequest", json!({"planFilePath": "plans/flawed.json"}));
    assert_eq!(answer(&project, "hook", &input)["hookSpecificOutput"]["decision"]["behavior"], "deny");
}

#[test]
fn whatever_goes_wrong_it_steps_aside_and_says_so() {
    let project = Project::new();
    let with = |tool_input| event(&project, "a", "PreToolUse", tool_input);
    let flawed = with(json!({"plan": FLAWED}));
    project.write(".state", "a file, where the rounds would be counted");
    for (line, input, cause) in [
        ("hook", "{".to_owned(), "not the JSON"),
        ("hook", with(json!({})), "neither the plan nor its path"),
        ("hook", with(json!({"plan": "Hello."})), "not a plan"),
        ("hook --settings gone.toml", flawed.clone(), "gone.toml"),
        ("hook --strict", flawed.clone(), "--strict"),
        ("hook", flawed, "Cannot write"),
    ] {
        let answer = answer(&project, line, &input);
        let message = answer["systemMessage"].as_str().unwrap();
        assert!(message.contains("did not review") && message.contains(cause), "{message}");
        assert!(answer.get("hookSpecificOutput").is_none());
    }
}

#[test]
fn a_plan_is_checked_against_the_working_folder() {
    let (project, plan) = (Project::new(), "- [ ] T001 Update src/orders.ts to take a limit, and test it");
    assert!(is_sent_back(leave_plan_mode(&project, "a", plan)));
    project.write("src/orders.ts", "");
    assert!(leave_plan_mode(&project, "a", plan)["systemMessage"].as_str().unwrap().contains("1 path; all found"));
}
