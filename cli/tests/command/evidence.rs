//! `planproof finding`, `results` and `run`. A script stands in for Python here; the integration tests use the real one.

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

#[cfg(unix)]
mod running {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    /// Runs a sound case with `script` as Python.
    fn run(project: &Project, script: &str, options: &str) -> Value {
        project.write(
            "case.json",
            json!({"title": "Pay", "framework": "Playwright", "steps": ["goto: /"], "assertions": ["url: /"]})
                .to_string(),
        );
        project.write("bin/python", format!("#!/bin/sh\n{script}"));
        std::fs::set_permissions(project.0.path().join("bin/python"), std::fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = project.command(&format!("run case.json --format json --python bin/python {options}"));
        serde_json::from_slice(&command.env("SHOP_TOKEN", "private").env_remove("BASE_URL").output().unwrap().stdout)
            .unwrap()
    }

    const SITE: &str = "--base-url http://127.0.0.1:1";

    #[test]
    fn the_test_gets_a_fresh_folder_a_limited_environment_and_bounded_output() {
        let ran = run(
            &Project::new(),
            "yes | head -c 5000000 >&2; pwd; ls; echo \"$@\" \"$BASE_URL\" \"[$SHOP_TOKEN]\"",
            SITE,
        );
        let lines: Vec<&str> = ran["stdout"].as_str().unwrap().lines().collect();
        assert_eq!((&ran["status"], lines.len(), lines[1]), (&"PASSED".into(), 4, "pytest.ini"));
        assert!(
            lines[3].starts_with(&format!("-m pytest {}", lines[2])) && lines[3].ends_with("http://127.0.0.1:1 []"),
            "{lines:?}"
        );
        assert!(!std::path::Path::new(lines[0]).exists() && ran["stderr"].as_str().unwrap().len() <= 32 * 1024);
    }

    #[test]
    fn the_base_urls_scheme_may_be_in_capitals() {
        assert_eq!(run(&Project::new(), "touch result.xml", &SITE.replace("http", "HTTP"))["status"], "PASSED");
    }

    #[test]
    fn the_server_answers_a_ping_while_a_test_runs() {
        let project = Project::new();
        let artifact = run(&project, "touch result.xml", SITE)["automation_artifact_id"].clone();
        let [started, released] = ["started", "released"].map(|name| project.0.path().join(name));
        project.write(
            "bin/python",
            format!("#!/bin/sh\ntouch result.xml {started:?}\nuntil [ -e {released:?} ]; do sleep 0.05; done"),
        );
        let mut server = project.command(&format!("mcp --python bin/python {SITE}")).spawn().unwrap();
        let (mut input, mut output) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
        let mut send = |id: u32, method: &str, params: Value| {
            writeln!(input, "{}", json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})).unwrap();
        };
        let mut answer = || serde_json::from_str::<Value>(&output.next().unwrap().unwrap()).unwrap();
        let client = json!({"name": "test", "version": "1"});
        send(1, "initialize", json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}));
        answer();
        send(2, "tools/call", json!({"name": "execute_automation_code", "arguments": {"artifact": {"id": artifact}}}));
        // The bound only keeps a test that never starts from hanging the suite.
        for _ in (0..3000).take_while(|_| !started.exists()) {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        send(3, "ping", json!({}));
        assert_eq!(answer()["id"], 3);
        project.write("released", "");
        assert_eq!(answer()["result"]["structuredContent"]["status"], "PASSED");
        drop(input);
        assert!(server.wait().unwrap().success());
    }

    #[test]
    fn a_timeout_ends_the_whole_process_group() {
        let ran = run(&Project::new(), "trap '' TERM; sleep 600 & echo $!; wait", &format!("{SITE} --timeout 1"));
        assert_eq!((&ran["status"], &ran["exit_code"]), (&"TIMEOUT".into(), &Value::Null));
        let state =
            std::fs::read_to_string(format!("/proc/{}/stat", ran["stdout"].as_str().unwrap().parse::<u32>().unwrap()));
        assert!(state.as_ref().map_or(true, |state| state.contains(") Z")), "{state:?}");
    }

    #[test]
    fn what_cannot_start_is_an_error_that_says_what_to_do_and_each_run_is_kept() {
        let project = Project::new();
        for (script, options, status, cause) in [
            ("echo 'No module named pytest' >&2; exit 1", SITE, "ERROR", "pip install pytest-playwright"),
            ("exit 0", "--timeout 9", "ERROR", "--base-url"),
            ("exit 0", SITE, "ERROR", "only a stub"),
            ("touch result.xml; exit 5", SITE, "FAILED", "found no test"),
        ] {
            let ran = run(&project, script, options);
            assert!(ran["status"] == status && ran["error"].as_str().unwrap().contains(cause), "{ran}");
        }
        assert_eq!(project.json("results --project-id default")["trend"].as_array().unwrap().len(), 4);
        let prose = project.pipe(r#"{"framework": "Playwright", "steps": ["Pay"], "assertions": ["url: /"]}"#, "run -");
        assert!(prose.status == 2 && prose.err.contains("Step 1, “Pay”"), "{prose:?}");
    }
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

#[test]
fn verify_gives_each_task_one_row() {
    let project = Project::new();
    project.write("plan.md", "- [x] T001 Create tests/cart.test.ts\n- [x] T002 Update src/mail.ts\n");
    project.write("work.diff", "--- /dev/null\n+++ b/tests/cart.test.ts\n@@ -0,0 +1 @@\n+it(\"adds\", add);\n");
    project.write("junit.xml", r#"<testsuite><testcase classname="tests/cart.test.ts" name="adds"/></testsuite>"#);
    let line = "verify plan.md --diff work.diff --results junit.xml";
    let text = project.run(line).out;
    assert!(
        text.contains("changed         proven             T001")
            && text.contains("unchanged       done, no evidence  T002"),
        "{text}"
    );
    assert_eq!(project.json(line)["tasks"][0]["tested"], "proven");
    assert!(project.run(&format!("{line} --format markdown")).out.contains("(added) | proven |"));
    let html = project.run(&format!("{line} --format html -o -")).out;
    assert_eq!((html.matches("<table class=\"trace\"").count(), html.contains(">Changed</th>")), (1, true));
}
