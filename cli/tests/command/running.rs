//! `planproof run`. A script stands in for Python here; the integration tests use the real one.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::support::*;

/// Runs a sound case with `script` as Python.
fn run(project: &Project, script: &str, options: &str) -> Value {
    project.write(
        "case.json",
        json!({"title": "Pay", "framework": "Playwright", "steps": ["goto: /"], "assertions": ["url: /"]}).to_string(),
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
    let ran =
        run(&Project::new(), "yes | head -c 5000000 >&2; pwd; ls; echo \"$@\" \"$BASE_URL\" \"[$SHOP_TOKEN]\"", SITE);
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
    let (mut input, mut output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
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
#[cfg(target_os = "linux")]
fn a_timeout_ends_the_whole_process_group() {
    let ran = run(&Project::new(), "trap '' TERM; sleep 600 & echo $!; wait", &format!("{SITE} --timeout 5"));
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
