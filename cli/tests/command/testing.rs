//! `planproof test-plan` and `planproof suite`, and the database behind them.

use std::io::BufRead;

use serde_json::Value;

use crate::support::*;

const RESULTS_A: &str = include_str!("../../../tests/fixtures/testing/results-a.md");
const EXPORT: &str = include_str!("../../../tests/fixtures/saved/export-v1.0.json");
const DATABASE: &str = ".data/planproof/planproof.db";

fn export(project: &Project, id: &str) -> Value {
    let ran = project.run(&format!("suite export {id}"));
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))
}

fn suite_ids(export: &Value) -> Vec<String> {
    export["suite_versions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|suite| suite["suite_id"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn the_test_plan_is_previewed_written_and_replanned() {
    let project = Project::new();
    project.write("results.md", RESULTS_A);
    let preview = project.run("test-plan results.md --limit 4");
    assert_eq!(preview.status, 0);
    insta::assert_snapshot!(preview.out);

    assert!(project.run("test-plan results.md -o task.md").err.contains("6 tests for 12 scenarios"));
    assert!(project.read("task.md").starts_with(b"# Tests for Story: US017"));
    let replanned = project.json("test-plan results.md --earlier task.md --limit 5");
    assert_eq!(replanned["replan"][0]["operation"], "obsolete");
    assert_eq!(project.run("test-plan sound.json --results results.md -o results.md").status, 2);
    assert_eq!(project.read("results.md"), RESULTS_A.as_bytes());
}

#[test]
fn the_status_tells_a_failed_scenario_from_no_answer() {
    let project = Project::new();
    project.write("failed.md", include_str!("../../../tests/fixtures/testing/results-b.md"));
    assert_eq!(project.run("test-plan sound.json --results failed.md").status, 1);
    let ran = project.pipe("- [ ] T001 Add the route", "test-plan -");
    assert!(ran.status == 2 && ran.err.contains("It lacks:") && ran.err.contains("Acceptance criteria"), "{ran:?}");
}

#[test]
fn generated_cases_can_be_reviewed_and_some_saved() {
    let project = Project::new();
    project.write("results.md", RESULTS_A);
    project.write("cases.json", project.run("suite generate results.md").out);
    let review = project.run("suite review results.md --cases cases.json --select TC001,TC002");
    assert!(review.status == 1 && review.out.contains("AC3 has no case"), "{review:?}");
    assert!(!project.0.path().join(DATABASE).exists());

    let saved = project.run("suite save results.md --project-id shop --cases cases.json --select TC002,TC004");
    let shown: Value = serde_json::from_str(&project.run(&format!("suite show {}", saved.out.trim())).out).unwrap();
    assert_eq!((&shown["version"], &shown["test_cases"]["test_cases"][1]["id"]), (&1.into(), &"TC004".into()));
    assert_eq!(project.run("suite list").out, "shop\tshop\n");
    assert!(
        project.run("suite save results.md --project-id shop --select TC099").err.contains("no test case \"TC099\"")
    );
}

#[test]
fn import_is_all_or_nothing() {
    let project = Project::new();
    assert_eq!(project.pipe(EXPORT, "suite import -").status, 0);
    assert_eq!(export(&project, "desks"), serde_json::from_str::<Value>(EXPORT).unwrap());
    assert!(project.pipe(EXPORT, "suite import -").err.contains("already exists"));
    // Only its last record clashes.
    let clashing = EXPORT.replace("\"desks\"", "\"rooms\"").replace("5b1c", "aaaa").replace("9e4d", "bbbb");
    assert!(project.pipe(&clashing, "suite import -").err.contains("nothing was added"));
    assert_eq!(project.run("suite list").out, "desks\tDesk booking\n");
}

#[test]
fn a_database_in_format_1_opens_and_others_are_left_alone() {
    let (project, saved) = (Project::new(), include_bytes!("../../../tests/fixtures/saved/database-v1.sqlite"));
    project.write(DATABASE, saved);
    assert_eq!(export(&project, "desks"), serde_json::from_str::<Value>(EXPORT).unwrap());
    // SQLite keeps `user_version` at byte 60 of its header, and `application_id` at 68.
    for (at, cause) in [(63, "A newer Planproof"), (71, "another program"), (0, "not a database")] {
        let mut bytes = saved.to_vec();
        bytes[at] = 99;
        project.write(DATABASE, &bytes);
        let ran = project.run("suite save sound.json --project-id shop");
        assert!(ran.status == 2 && ran.err.contains(cause) && project.read(DATABASE) == bytes, "{ran:?}");
    }
}

#[test]
fn writers_at_the_same_time_all_land_even_on_first_use() {
    let project = Project::new();
    let writers: Vec<_> =
        (0..8).map(|_| project.command("suite save sound.json --project-id shop").spawn().unwrap()).collect();
    let outputs = writers.into_iter().map(|writer| writer.wait_with_output().unwrap());
    let mut saved: Vec<String> =
        outputs.map(|output| output.stdout.lines().next().unwrap_or_else(|| panic!("{output:?}")).unwrap()).collect();
    let export = export(&project, "shop");
    let mut stored = suite_ids(&export);
    saved.sort();
    stored.sort();
    assert_eq!(saved, stored);
    assert_eq!(
        (export["requirement_versions"].as_array().unwrap().len(), &export["suite_versions"][7]["version"]),
        (1, &8.into())
    );
}

#[test]
fn a_writer_that_is_killed_in_the_middle_loses_nothing_that_was_saved() {
    let project = Project::new();
    let saved = project.run("suite save sound.json --project-id shop").out;
    // Larger than SQLite's cache, so that it writes to the database itself before it commits.
    project.write("large.json", EXPORT.replace("A member can book", &"Desks. ".repeat(1_500_000)));
    let (database, journal) = (project.0.path().join(DATABASE), project.0.path().join(format!("{DATABASE}-journal")));
    let before = project.read(DATABASE);
    let was_cut_short = (0..20).any(|_| {
        project.write(DATABASE, &before);
        let mut writer = project.command("suite import large.json").spawn().unwrap();
        while database.metadata().unwrap().len() == before.len() as u64 && writer.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        writer.kill().and_then(|()| writer.wait()).unwrap();
        journal.exists()
    });
    assert!(was_cut_short && project.read(DATABASE) != before);
    assert_eq!(project.run("suite list").out, "shop\tshop\n");
    assert_eq!(suite_ids(&export(&project, "shop")), [saved.trim()]);
    assert_eq!(project.run("suite import large.json").status, 0);
}

#[test]
fn writing_the_task_again_loses_nothing() {
    let project = Project::new();
    project.write("results.md", RESULTS_A);
    project.run("test-plan results.md -o task.md");
    let worked_on =
        project.text("task.md").replacen("- [ ] `", "- [x] `", 1) + "\nAsk about the seed data.\n\n- A loose item\n";
    project.write("task.md", &worked_on);
    assert!(project.run("test-plan results.md -o task.md").err.contains("is up to date"));
    assert_eq!(project.text("task.md"), worked_on);

    assert!(project.run("test-plan results.md -o task.md --limit 3").err.contains("earlier text in task.md.1"));
    assert!(
        ["- [x] `", "Ask about the seed data.", "OBSOLETE"].iter().all(|kept| project.text("task.md").contains(kept))
    );
    assert_eq!(project.text("task.md.1"), worked_on);
    let before = project.text("task.md");
    assert_eq!((project.run("test-plan sound.json -o task.md").status, project.text("task.md")), (2, before));
}

#[test]
fn refused_results_come_with_an_example_and_the_limit_follows_the_exceptions() {
    let project = Project::new();
    project.write("results.md", "# Manual Testing Results\n\n- [x] It loads");
    assert!(
        project.run("test-plan sound.json --results results.md").err.contains("This is the form:\n\n## Manual Testing")
    );
    let statuses = ["--limit 33", "--limit 33 --legacy", "--limit 1"]
        .map(|flags| project.run(&format!("test-plan sound.json {flags}")).status);
    assert_eq!(statuses, [2, 0, 2]);
}

#[test]
fn an_export_past_the_limit_of_other_inputs_comes_back_with_its_decisions() {
    let project = Project::new();
    project.write("planproof.toml", "[[tests.edit]]\nscenario = \"No orders in the range\"\nimpact = 5\n[[tests.link]]\ntest = \"a\"\nto = \"UI-001\"");
    project.run("suite save sound.json --project-id shop");
    let exported = export(&project, "shop");
    assert_eq!(
        (&exported["scenario_edits"][0]["impact"], &exported["test_links"][0]["to"]),
        (&5.into(), &"UI-001".into())
    );
    project.write("large.json", exported.to_string() + &" ".repeat(planproof::MAX_BYTES));
    assert_eq!(project.run("suite import large.json --database other.db").status, 0);
    assert_eq!(export(&project, "shop --database other.db"), exported);
}
