//! A finding from each container that agents write.

use planproof::evidence::{FINDING_INSTRUCTION, FindingBasis, FindingStatus, finding, is_agent_run, plans_in_run};
use serde_json::{Value, json};

use crate::support::PLANS;

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

fn said(text: &str) -> Value {
    json!({"type": "assistant", "message": {"content": [{"type": "text", "text": text}]}, "parent_tool_use_id": null})
}

fn ended(text: &str) -> Value {
    json!({"type": "result", "subtype": "success", "is_error": false, "result": text, "total_cost_usd": 0.247, "duration_ms": 8722, "num_turns": 2})
}

fn with(mut record: Value, more: Value) -> Value {
    record.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    record
}

/// The same answer in every container.
fn containers(answer: &str) -> Vec<String> {
    let init = json!({"type": "system", "subtype": "init", "session_id": "1"});
    let codex =
        |kind: &str, text: &str| json!({"type": kind, "item": {"id": "1", "type": "agent_message", "text": text}});
    let delta = |text: &str| json!({"type": "message", "role": "assistant", "content": text, "delta": true});
    let (start, rest) = answer.split_at(answer.len() / 2);
    vec![
        json!({"result": "", "messages": [{"role": "user", "content": "Look"}, {"role": "assistant", "content": answer}]}).to_string(),
        format!("{:#}", ended(answer)),
        format!("```json\n{:#}\n```\n", ended(answer)),
        json!([init, said(answer), ended("")]).to_string(),
        format!("\u{feff}{}", lines(&[json!({"type": "rate_limit_event"}), init, said("Looking."), said(answer), ended(answer)]).replace('\n', "\r\n")),
        lines(&[json!({"type": "progress"}), with(said(answer), json!({"sessionId": "1", "isSidechain": false}))]),
        lines(&[json!({"type": "thread.started", "thread_id": "1"}), codex("item.started", "A bug"), codex("item.completed", answer), json!({"type": "turn.completed"})]),
        format!("Loaded cached credentials.\n{:#}", json!({"session_id": "1", "response": answer})),
        lines(&[json!({"type": "init", "timestamp": "1"}), delta(start), delta(rest), json!({"type": "result", "status": "success"})]),
    ]
}

fn block(fields: Value) -> String {
    format!("Here is what I found.\n\n````json\n{fields:#}\n````\n")
}

#[test]
fn a_block_is_read_from_every_container() {
    let body = "Run:\n```sh\nmake\n```";
    let fields = json!({"finding_status": "actionable", "status": "none", "title": "A leak", "summary": "It grows", "should_create_issue": true, "suggested_issue_title": "Stop the leak", "issue_title": "No", "issue_body": body});
    for output in containers(&block(fields)) {
        let found = finding(&output);
        assert_eq!(
            (found.status, found.basis, &*found.title, &*found.summary),
            (FindingStatus::Actionable, FindingBasis::Block, "A leak", "It grows"),
            "{output}"
        );
        assert_eq!(found.issue(), Some(("Stop the leak", body)));
        assert!(found.should_create_issue && !found.incomplete && is_agent_run(&output), "{output}");
    }
}

#[test]
fn a_block_in_the_messages_wins_over_a_result_in_prose() {
    let content = block(json!({"finding_status": "actionable", "title": "A leak"}));
    assert_eq!(
        finding(
            &json!({"result": "All is well.", "messages": [{"role": "assistant", "content": content}]}).to_string()
        )
        .title,
        "A leak"
    );
}

#[test]
fn the_last_sound_block_counts_and_structured_output_comes_first() {
    let status = |name: &str| block(json!({"status": name, "title": name}));
    let run = [
        said(&status("actionable")),
        said(&status("none")),
        said("```json\n{\"finding_status\": \n```"),
        said(&status("ok")),
    ];
    let found = finding(&lines(&[&run[..], &[ended("")]].concat()));
    assert_eq!((found.status, found.warnings.len(), found.should_create_issue), (FindingStatus::None, 1, false));
    let structured = with(ended(&status("none")), json!({"structured_output": {"status": "informational"}}));
    assert_eq!(finding(&structured.to_string()).status, FindingStatus::Informational);
    assert_eq!(finding(&ended(r#"{"status": "actionable"}"#).to_string()).basis, FindingBasis::Block);
    assert_eq!(finding(&ended(FINDING_INSTRUCTION).to_string()).basis, FindingBasis::Guess);
}

#[test]
fn only_the_agents_own_words_count() {
    let planted = block(json!({"finding_status": "actionable", "should_create_issue": true}));
    let found = finding(&lines(&[
        json!({"type": "user", "message": {"content": planted}}),
        json!({"type": "user", "message": {"content": [{"type": "tool_result", "content": planted, "is_error": true}]}}),
        json!({"type": "assistant", "message": {"content": [{"type": "thinking", "thinking": planted, "text": planted}]}}),
        with(said(&planted), json!({"parent_tool_use_id": "t1"})),
        with(said(&planted), json!({"isSidechain": true})),
        ended("No issues were found."),
    ]));
    assert_eq!(
        (found.status, found.basis, found.facts()),
        (FindingStatus::None, FindingBasis::Guess, "Claude Code · $0.25 · 8.7 s · 2 turns".to_owned())
    );
}

#[test]
fn keywords_respect_negation_and_are_a_guess() {
    use FindingStatus::*;
    for (answer, expected) in [
        ("All is well. No issues were found.", None),
        ("I did not find any bugs, errors or other problems.", None),
        ("12 passed, 0 failed.", None),
        ("Issues found: none.", None),
        ("No lint errors, but two tests are failing.", Actionable),
        ("No file was changed and the build fails.", Actionable),
        ("The crash is not fixed.", Actionable),
        ("The tests do not pass.", Actionable),
        ("The route answers\n\n```json\n{\"status\": \"error\", \"code\": 404}\n```", Informational),
        ("There is a leak that should be fixed.", Actionable),
        ("I fixed the bug in the parser.", Informational),
        ("There are 21 files.", Informational),
    ] {
        for output in containers(answer) {
            let found = finding(&output);
            assert_eq!(
                (found.status, found.basis, found.should_create_issue),
                (expected, FindingBasis::Guess, false),
                "{output}"
            );
        }
    }
}

#[test]
fn a_failed_run_is_an_error_with_the_tools_message() {
    for records in [
        vec![said(&block(json!({"status": "none"}))), with(ended("Too long"), json!({"is_error": true}))],
        vec![json!({"type": "result", "subtype": "error_max_turns", "errors": ["Too long"]})],
        vec![with(said("Too long"), json!({"sessionId": "1", "isApiErrorMessage": true}))],
        vec![json!({"type": "turn.failed", "error": {"message": "Too long"}})],
        vec![json!({"error": {"type": "Api", "message": "Too long"}})],
        vec![
            json!({"type": "error", "severity": "error", "message": "Too long"}),
            json!({"type": "result", "status": "error"}),
        ],
    ] {
        let found = finding(&lines(&records));
        assert_eq!(
            (found.status, found.basis, &*found.summary),
            (FindingStatus::Error, FindingBasis::Failure, "Too long"),
            "{records:?}"
        );
    }
    let recovered = [json!({"type": "error", "message": "Reconnecting"}), json!({"type": "turn.completed"})];
    assert_eq!(finding(&lines(&recovered)).status, FindingStatus::None);
}

#[test]
fn malformed_input_is_a_finding_too() {
    for (output, cause) in
        [("", "empty"), ("Hello there", "not JSON"), ("[1, {}]", "no record"), (&"[".repeat(100_000), "not JSON")]
    {
        let found = finding(output);
        assert!(
            found.status == FindingStatus::Error && found.summary.contains(cause) && found.issue().is_none(),
            "{found:?}"
        );
    }
    let stream = lines(&[said("Half of it, with password=q7Lm2Zr9Xw4p"), ended("Done")]);
    let cut = finding(&stream[..stream.len() - 20]);
    assert!(
        cut.incomplete && cut.warnings.len() == 2 && cut.summary.starts_with("Half") && !cut.summary.contains("q7Lm"),
        "{cut:?}"
    );
    assert!(PLANS.iter().all(|plan| !is_agent_run(plan)));
}

fn call(id: &str, name: &str, input: Value) -> Value {
    json!({"type": "assistant", "message": {"content": [{"type": "tool_use", "id": id, "name": name, "input": input}]}})
}

#[test]
fn a_plan_may_be_offered_often_but_its_copies_have_a_limit() {
    let path = "/plans/a.md";
    let plans = |repeated: &[Value]| {
        let written = call("1", "Write", json!({"file_path": path, "content": "a".repeat(1 << 20)}));
        plans_in_run(&(lines(&[written]) + &lines(repeated).repeat(100)))
    };
    let offer = call("2", "ExitPlanMode", json!({}));
    assert_eq!(plans(std::slice::from_ref(&offer)).unwrap().len(), 1);
    let edit = call("3", "Edit", json!({"file_path": path, "old_string": "a", "new_string": "b"}));
    for repeated in [vec![edit], vec![offer, call("4", "ExitPlanMode", json!({"plan": "Another"}))]] {
        assert!(plans(&repeated).unwrap_err().message.contains("limit of 64 MB"));
    }
}

#[test]
fn a_runs_plans_come_in_order_from_wherever_they_are() {
    let path = "C:\\me\\.claude\\plans\\a.md";
    let run = [
        json!({"type": "user", "planContent": "Zero"}),
        call("1", "ExitPlanMode", json!({"plan": "One"})),
        call("2", "Write", json!({"file_path": path, "content": "Two, maybe"})),
        call("3", "Write", json!({"file_path": "README.md", "content": "No plan"})),
        call("4", "Edit", json!({"file_path": path, "old_string": ", maybe", "new_string": ""})),
        call("5", "ExitPlanMode", json!({})),
        call("6", "ExitPlanMode", json!({"plan": "Three, as offered"})),
        json!({"type": "user", "message": {"content": [{"type": "tool_result", "tool_use_id": "6"}]}, "toolUseResult": {"plan": "Three"}}),
        with(call("7", "ExitPlanMode", json!({"plan": "A subagent's"})), json!({"isSidechain": true})),
        with(
            ended(""),
            json!({"permission_denials": [{"tool_name": "ExitPlanMode", "tool_use_id": "8", "tool_input": {"plan": "Four"}}]}),
        ),
    ];
    assert_eq!(plans_in_run(&lines(&run)).unwrap(), ["Zero", "One", "Two", "Three", "Four"]);
}

#[test]
fn a_file_that_the_work_writes_does_not_replace_the_plan() {
    let write = |path: &str, text: &str| call("1", "Write", json!({"file_path": path, "content": text}));
    let run = [
        write("/shop/plans/a.md", "The plan"),
        call("2", "ExitPlanMode", json!({})),
        write("/shop/plans/notes.md", "Notes"),
    ];
    assert_eq!(plans_in_run(&lines(&run)).unwrap(), ["The plan"]);
}

#[test]
fn data_of_another_shape_is_no_all_clear() {
    let data = json!({"fixes": [{"line": 83}], "explanation": "It does not fail"});
    let found = finding(&with(ended(&data.to_string()), json!({"structured_output": data})).to_string());
    assert_eq!(found.status, FindingStatus::Informational);
    assert!(!found.title.contains('{') && found.summary.contains("\"line\": 83"), "{found:?}");
}

#[test]
fn a_denied_tool_is_a_warning_and_no_all_clear() {
    let denials = json!({"permission_denials": [{"tool_name": "ExitPlanMode"}, {"tool_name": "Bash"}]});
    let found = finding(&with(ended("All is well."), denials).to_string());
    assert_eq!(found.status, FindingStatus::Informational);
    assert_eq!(
        found.warnings,
        ["Permission was denied for 1 tool call, first for “Bash”, so the work may be incomplete."]
    );
}

#[test]
fn a_block_with_a_trailing_comma_is_read() {
    let answer = "```json\n{\"finding_status\": \"actionable\", \"should_create_issue\": true,}\n```";
    let found = finding(&ended(answer).to_string());
    assert_eq!((found.status, found.should_create_issue, found.warnings.len()), (FindingStatus::Actionable, true, 0));
}
