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
        ("hook", with(json!({"plan": "Hello."})), "not a plan: it has no tasks"),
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

#[test]
fn the_verdict_is_in_the_plan_file_only_while_the_dialog_is_made() {
    let project = Project::new();
    let plan = "# Plan\r\n\r\n- [ ] T001 Create src/orders.ts with a limit, and test it";
    project.write("plan.md", plan);
    let send = |line, name| answer(&project, line, &event(&project, "a", name, json!({"planFilePath": "plan.md"})));
    send("hook", "PreToolUse");
    assert_eq!(project.text("plan.md"), plan);
    for _ in 0..2 {
        send("hook --show", "PreToolUse");
        assert_eq!(project.text("plan.md").matches("> **Planproof:** 100/100").count(), 2);
    }
    let marked = project.text("plan.md");
    let address = marked.lines().next().unwrap().split("Open it: file://").nth(1).unwrap();
    assert!(std::fs::read_to_string(address).unwrap().contains("src/orders.ts"));
    assert_eq!(send("hook --show", "PermissionRequest"), json!({}));
    assert_eq!(project.text("plan.md"), plan);
}

#[test]
fn a_plan_is_reviewed_as_any_agent_writes_it_until_its_work_begins() {
    let project = Project::new();
    let write = |session: &str, event: &str, tool: &str, input: Value| {
        let cwd = project.0.path();
        let sent = json!({"session_id": session, "cwd": cwd, "hook_event_name": event, "tool_name": tool, "tool_input": input});
        answer(&project, "hook --no-project", &sent.to_string())
    };
    let by_claude = |path: &str| write("a", "PostToolUse", "Write", json!({"file_path": project.0.path().join(path)}));
    let is_told = |answer: Value| answer["hookSpecificOutput"]["additionalContext"].to_string().contains("DB-01");
    assert_eq!([(); 4].map(|()| is_told(by_claude("plans/flawed.json"))), [true, true, true, false]);
    assert!(is_told(write("b", "AfterTool", "write_file", json!({"file_path": "plans/flawed.json"}))));
    let patch = "*** Begin Patch\n*** Update File: a.rs\n*** Add File: plans/flawed.json\n*** End Patch";
    assert!(is_told(write("c", "PostToolUse", "apply_patch", json!({"command": patch}))));
    assert!(by_claude("sound.json").get("hookSpecificOutput").is_none());

    project.write("tasks.md", "- [x] T001 Add a.rs\n- [ ] T002 Add b.rs (depends on T009)");
    project.write("README.md", "# Shop\n\n- [ ] Install the tools\n");
    for path in ["tasks.md", "README.md", "src/main.rs", "gone.md"] {
        assert_eq!(by_claude(path), json!({}), "{path}");
    }
}
