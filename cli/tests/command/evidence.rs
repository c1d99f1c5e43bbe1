//! `planproof finding` and `results`.

use serde_json::{Value, json};

use crate::support::*;

const JUNIT: &str = include_str!("../../../tests/fixtures/evidence/junit.xml");

#[test]
fn a_finding_is_printed_whatever_the_input() {
    let project = Project::new();
    let run = |answer: &str| json!({"type": "result", "subtype": "success", "result": answer}).to_string().into_bytes();
    for (bytes, status, code) in [
        (run("No issues."), "none", 0),
        (run("It crashes."), "actionable", 1),
        (b"Hi".to_vec(), "error", 2),
        (vec![0x7f, 0, 0, 1, 0, 0, 0, 0], "error", 2),
    ] {
        project.write("run.json", bytes);
        assert_eq!(
            (project.json("finding run.json")["status"].as_str(), project.run("finding run.json").status),
            (Some(status), code)
        );
    }
    assert!(project.run("finding --instruction").out.contains("finding_status"));
}

#[test]
fn the_plan_in_a_run_is_reviewed() {
    let project = Project::new();
    let call = json!({"type": "tool_use", "name": "ExitPlanMode", "input": {"plan": FLAWED}});
    project
        .write("run.jsonl", json!({"type": "assistant", "sessionId": "1", "message": {"content": [call]}}).to_string());
    assert_eq!(project.json("review run.jsonl")["score"], 78);
    project.write("plans/run.json", json!({"type": "result", "subtype": "success"}).to_string());
    assert!(project.run("review plans/run.json").err.contains("no plan in it"));
    assert_eq!(project.run("review plans").status, 1);
}

#[test]
fn results_are_traced_kept_once_and_reported() {
    let project = Project::new();
    project.write("junit.xml", JUNIT);
    let ran = project.run("results junit.xml --plan sound.json --project-id shop");
    assert_eq!(ran.status, 1);
    insta::assert_snapshot!(ran.out);
    assert!(project.run("results junit.xml --project-id shop").err.contains("already in the history"));
    project.write("junit.xml", "<testsuite name='routes'><testcase name='API-001 answers 401'/></testsuite>");
    let retry = project.run("results ./junit.xml --project-id shop");
    assert!(retry.status == 1 && retry.out.contains("leaves out 2 tests that failed before"), "{retry:?}");
    let history = project.json("results --project-id shop");
    assert_eq!(
        (&history["totals"], &history["trend"][0]["totals"]["flaky"]),
        (&json!({"passed": 3, "failed": 1, "error": 1, "skipped": 1, "flaky": 1}), &1.into())
    );
    assert!(project.run("review sound.json --format html -o - --project-id shop").out.contains("60% passed"));
    assert_eq!(project.run("review sound.json --results junit.xml").status, 2);
    assert!(project.run("results junit.xml --plan junit.xml").err.contains("junit.xml has no task or criterion"));
    assert!(project.pipe("<testsuite tests='6'/>", "results -").err.contains("No test ran in these results"));
}

#[test]
fn an_export_with_automation_and_runs_opens_whole() {
    let (project, export) = (Project::new(), include_str!("../../../tests/fixtures/saved/export-v1.0-with-runs.json"));
    let stored = || serde_json::from_str::<Value>(&project.run("suite export shop").out).unwrap();
    assert_eq!(
        [project.pipe(export, "suite import -").status, project.pipe(export, "suite import - --merge").status],
        [0, 0]
    );
    assert_eq!(stored(), serde_json::from_str::<Value>(export).unwrap());
    project.write(".data/planproof/planproof.db", include_bytes!("../../../tests/fixtures/saved/database-v2.sqlite"));
    assert_eq!(stored(), serde_json::from_str::<Value>(export).unwrap());
}

#[test]
fn a_folder_of_results_is_read_and_a_long_history_keeps_every_run() {
    let project = Project::new();
    for number in 0..205 {
        project.write(
            &format!("reports/{number:03}/junit.xml"),
            format!(r#"<testsuite><testcase name="case {number}"/></testsuite>"#),
        );
    }
    project.write("reports/pom.xml", "<project/>");
    assert!(project.run("results reports").out.starts_with("205 passed"));
    project.run("results reports --project-id shop");
    project.write("late.xml", r#"<testsuite><testcase name="late"/></testsuite>"#);
    assert!(project.run("results late.xml --project-id shop").out.starts_with("200 passed"));
    assert!(project.run("suite export shop").out.contains("\"case 0\""));
    assert!(project.run("results plans").err.contains("holds no JUnit XML"));
}
