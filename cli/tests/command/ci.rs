//! Many plans at once, and what scripts rely on.

use std::io::{BufRead, BufReader};

use crate::support::*;

#[test]
fn a_folder_gives_its_plans_and_passes_over_the_rest() {
    let project = Project::new();
    project.write("specs/001/tasks.md", include_str!("../../../tests/fixtures/speckit/tasks.md"));
    project.write("specs/001/spec.md", include_str!("../../../tests/fixtures/speckit/spec.md"));
    project.write(".taskmaster/tasks/tasks.json", include_str!("../../../tests/fixtures/taskmaster.json"));
    project.write("README.md", "# Setup\n\n- [ ] Install the tools\n- [ ] Run the tests\n");
    project.write("tsconfig.json", r#"{"compilerOptions": {}}"#);
    project.write("node_modules/shop/plan.json", FLAWED);
    project.write("broken/plan.json", "");
    let ran = project.run("review . --format json");
    assert_eq!(ran.files_reviewed(), [".taskmaster/tasks/tasks.json", "plans/flawed.json", "sound.json", "specs/001"]);
    assert!(ran.err.contains("broken/plan.json") && ran.err.contains("1 not read. 2 other files are not"), "{ran:?}");
    assert_eq!(ran.status, 2);
}

#[test]
fn a_folder_without_plans_is_no_pass() {
    let project = Project::new();
    project.write("docs/about.md", "# About\n\nWe sell shoes.\n");
    let ran = project.run("review docs");
    assert!(ran.status == 2 && ran.err.contains("There is no plan in docs"), "{ran:?}");
}

#[test]
fn plans_of_one_name_get_a_report_each() {
    let project = Project::new();
    project.write("work/a/plan.json", SOUND);
    project.write("work/b/plan.json", FLAWED);
    project.write("out/.keep", "");
    assert_eq!(project.run("review work --format html -o out").status, 1);
    let scores =
        ["plan-review.html", "work-b-plan-review.html"].map(|name| project.json(&format!("review out/{name}")));
    assert_eq!(scores.map(|review| review["score"].clone()), [100, 78]);
}

#[test]
fn min_score_moves_the_mark_and_lifts_no_blocker() {
    let project = Project::new();
    project.write("unblocked.json", FLAWED.replace("\"DB-01\"", "\"DB-001\""));
    let status = |line: &str| project.run(&format!("review {line}")).status;
    assert_eq!(["88", "89", "101"].map(|mark| status(&format!("unblocked.json --min-score {mark}"))), [0, 1, 2]);
    assert_eq!(status("plans/flawed.json --min-score 0"), 1);
}

#[test]
fn the_project_folder_is_checked() {
    let project = Project::new();
    project.write("tasks.md", "- [ ] T001 Update src/route.rs to serve the orders as CSV\n");
    project.write("src/routes.rs", "");
    assert!(!project.run("review tasks.md").out.contains("missing-file"));
    assert!(project.run("review tasks.md --project .").out.contains("Did you mean src/routes.rs?"));
    assert!(project.run("review tasks.md --project gone").err.contains("gone is not a folder"));
}

#[test]
fn a_plan_cannot_write_workflow_commands() {
    let project = Project::new();
    project.write("a,b.json", FLAWED.replace("Batch size: TBD", r"\n::stop-commands::x 100% TBD"));
    let ran = project.run("review a,b.json --format github");
    let is_ours = |line: &str| {
        ["error", "warning", "notice"].iter().any(|level| line.starts_with(&format!("::{level} file=a%2Cb.json,")))
    };
    assert!(ran.out.contains("100%25") && ran.out.lines().all(is_ours), "{ran:?}");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let project = Project::new();
    let mut child = project.command("review plans/flawed.json").stdout(std::io::pipe().unwrap().1).spawn().unwrap();
    drop(child.stdin.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(1), &b""[..]));
}

#[test]
fn watch_follows_the_plan_and_its_settings() {
    let project = Project::new();
    let mut child = project.command("review sound.json --watch --format badge").spawn().unwrap();
    let mut badges = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut seen = vec![badges.next()];
    project.write("sound.json", FLAWED);
    seen.push(badges.next());
    project.write("planproof.toml", "[rules]\nunknown-dependency = \"off\"");
    seen.push(badges.next());
    child.kill().and_then(|()| child.wait()).unwrap();
    for (badge, score) in seen.into_iter().zip(["100/100", "78/100", "88/100"]) {
        assert!(badge.as_ref().unwrap().contains(score), "{badge:?}");
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Project::new().run(&format!("completions {shell}")).out.contains("min-score"), "{shell}");
    }
}
