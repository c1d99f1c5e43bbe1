//! The MCP server, spoken to line by line.

use serde_json::{Value, json};

use crate::support::*;

const GREETING: &str = r#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}"#;

/// The replies to `lines`, in the order of their ids.
fn replies(project: &Project, command: &str, lines: &[String]) -> Vec<Value> {
    let ran = project.pipe(&format!("{GREETING}\n{}\n", lines.join("\n")), command);
    let mut replies: Vec<Value> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    replies.retain(|reply| reply["id"] != 0);
    replies.sort_by_key(|reply| reply["id"].as_u64());
    replies
}

fn call(id: u32, name: &str, arguments: Value) -> String {
    json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": name, "arguments": arguments}})
        .to_string()
}

#[test]
fn the_review_tools_are_few_and_a_result_is_short_with_its_verdict_first() {
    let text: String =
        (1..=400).map(|n| format!("- [ ] T{n} Add page {n} to src/page{n}.rs, with a size of TBD\n")).collect();
    let lines = [
        json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}).to_string(),
        call(2, "review_plan", json!({"text": text})),
    ];
    let [brief, whole] = ["mcp --tools review", "mcp"].map(|command| replies(&Project::new(), command, &lines));
    assert!(brief[0]["result"]["tools"].as_array().unwrap().len() <= 10 && brief[0].to_string().len() < 8000);
    let [brief, whole] = [brief, whole].map(|replies| replies[1]["result"]["structuredContent"].clone());
    let shown = brief["issues"].as_array().unwrap().len() as u64;
    assert!(brief.to_string().len() < 25_000 && brief.to_string()[..200].contains("\"approved\""));
    assert_eq!(shown + brief["left_out"]["issues"].as_u64().unwrap(), whole["issues"].as_array().unwrap().len() as u64);
    assert!(shown > 10 && whole.get("left_out").is_none());
}

#[test]
fn a_request_that_does_not_parse_gets_a_reply() {
    let lone_surrogate = call(1, "review_plan", json!({"text": "HALF"})).replace("HALF", "\\ud83d");
    let replies = replies(&Project::new(), "mcp", &[lone_surrogate, "{".to_owned(), call(2, "health", json!({}))]);
    let codes: Vec<Value> = replies.iter().map(|reply| json!([reply["id"], reply["error"]["code"]])).collect();
    assert_eq!(codes, [json!([null, -32700]), json!([1, -32600]), json!([2, null])]);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_holds_nothing_up() {
    let project = Project::new();
    project.write("feature/tasks.md", "- [ ] T001 Add the route to src/routes.rs");
    project.write("feature/design.md", "# Design");
    assert!(
        std::process::Command::new("mkfifo").arg(project.0.path().join("feature/spec.md")).status().unwrap().success()
    );
    let validate = |id, path| {
        call(id, "validate_implementation_plan", json!({"project_path": project.0.path(), "plan_file_path": path}))
    };
    let replies = replies(&project, "mcp", &[validate(1, "feature/spec.md"), validate(2, "feature")]);
    assert!(
        replies[0].to_string().contains("is a pipe") && replies[1]["result"]["structuredContent"]["score"].is_u64()
    );
    assert_ne!(project.run("review feature").status, 2);
}

#[test]
fn verify_plan_takes_a_base() {
    let project = Project::new();
    project.write("tasks.md", "- [x] T001 Update src/routes.rs");
    project.commit();
    let arguments = json!({"project_path": project.0.path(), "plan_file_path": "tasks.md", "base": "HEAD"});
    let replies = replies(&project, "mcp --tools review", &[call(1, "verify_plan", arguments)]);
    assert_eq!(replies[0]["result"]["structuredContent"]["issues"][0]["rule"], "done-without-change");
}

#[test]
fn the_survey_knows_go_and_the_instructions_for_agents() {
    let project = Project::new();
    for n in 0..3 {
        project.write(&format!("a{n}.go"), "for _, e := range entry {\n\tif err != nil {}\n}");
    }
    project.write("AGENTS.md", "# Rules");
    project.write("README.md", "# Shop");
    let replies =
        replies(&project, "mcp", &[call(1, "analyze_project_for_planning", json!({"project_path": project.0.path()}))]);
    let survey = &replies[0]["result"]["structuredContent"];
    assert_eq!(survey["key_patterns_identified"], json!(["Failures are returned as values (3 of 3 files read)"]));
    assert_eq!(survey["agent_instructions"][0]["location"], "AGENTS.md");
    assert!(
        !survey["gaps_and_risks"].to_string().contains("docs")
            && !survey["gaps_and_risks"].to_string().contains("coderef")
    );
}
