//! The test task, its last four sections, replanning, and the report's part.

use planproof::report::{self, HtmlOptions};
use planproof::testing::{self, Operation};
use planproof::{Input, Project, Settings};

use super::*;
use crate::support::SOUND;

fn replan(text: &str, earlier: &str) -> TestPlan {
    testing::plan(&with(text, &[(Input::EARLIER_TEST_TASK_FILE, earlier)]), &Settings::default()).unwrap()
}

fn operations(plan: &TestPlan) -> String {
    plan.replan.iter().flatten().map(|change| &change.operation.label()[..1]).collect()
}

#[test]
fn the_task_has_eleven_sections_in_both_forms() {
    let plan = plan(RESULTS_A);
    insta::assert_snapshot!(plan.task_markdown());
    let json = task(&plan);
    let lengths = ["e2eTests", "integrationTests", "unitTests", "riskPriorityMatrix"]
        .map(|key| json["testPlan"][key].as_array().unwrap().len());
    assert_eq!(
        (lengths, json["sections"].as_array().unwrap().len(), &json["taskType"]),
        ([3, 1, 2, 12], 11, &"test".into())
    );
}

#[test]
fn the_last_sections_draw_on_the_plan_and_the_project() {
    let tasks = "- [ ] T001 Update src/orders.ts to add the export\n- [ ] T002 Update tests/cart.test.ts for the new column\n\
        - [ ] T003 Create tests/export.test.ts\n- [ ] T004 Update package.json with fast-csv\n- [ ] T005 Update docs/api.md\n\
        - [ ] T006 Delete src/old-export.ts\n- [ ] T007 Remove the legacy date shim\n";
    let mut input = with(tasks, &[]);
    let files = ["src/orders.ts", "tests/orders.test.ts", "tests/README.md", "vitest.config.ts"];
    input.project = Some(Project::new(files.map(str::to_owned)).unwrap());
    let work = task(&testing::plan(&input, &Settings::default()).unwrap());
    assert_eq!(
        work["existingTests"],
        json!([
            "T002 changes `tests/cart.test.ts`.",
            "`tests/orders.test.ts` is named after `src/orders.ts`, which the plan touches.",
            "Run `npx vitest run` before you write new tests, and mend what fails."
        ])
    );
    assert_eq!(
        work["infrastructureChanges"],
        json!([
            "`vitest.config.ts` already sets up Vitest (`npx vitest run`).",
            "The project keeps its tests under `tests/`.",
            "T004 changes `package.json`."
        ])
    );
    assert_eq!(
        work["documentationUpdates"],
        json!(["T005 changes `docs/api.md`.", "Describe the new tests in `tests/README.md`."])
    );
    assert_eq!(
        work["legacyCleanup"],
        json!(["T006 deletes `src/old-export.ts`.", "T007: Remove the legacy date shim."])
    );
}

#[test]
fn an_unchanged_source_keeps_every_test() {
    for text in [RESULTS_A, RESULTS_B, SOUND, "## Acceptance criteria\n\n- The list shows *a* `b|c` <d> first\n"] {
        let first = plan(text);
        for earlier in [first.task_markdown(), first.task_json(), replan(text, &first.task_markdown()).task_markdown()]
        {
            assert!(testing::is_test_task(&earlier));
            assert_eq!(operations(&replan(text, &earlier)), "K".repeat(first.tests.len()), "{earlier}");
        }
    }
}

#[test]
fn a_task_in_format_1_can_be_replanned() {
    for earlier in
        [include_str!("../../fixtures/saved/test-task-v1.md"), include_str!("../../fixtures/saved/test-task-v1.json")]
    {
        assert_eq!(operations(&replan(RESULTS_A, earlier)), "KKKKKK");
    }
}

#[test]
fn a_changed_source_updates_obsoletes_and_creates() {
    let earlier = plan(RESULTS_A).task_markdown();
    let changed = RESULTS_A
        .replace("the total is 36 euros", "the total is 35 euros")
        .replace("| 4 | 5 | 20 |", "| 1 | 5 | 5 |")
        .replace("| 3 | 3 | 9 |", "| 5 | 3 | 15 |");
    let actions = |earlier: &str| {
        let plan = replan(&changed, earlier);
        assert_eq!(operations(&plan), "UOCKKKK");
        (
            plan.replan.iter().flatten().take(2).map(|change| change.action.clone()).collect::<String>(),
            plan.tests.iter().filter(|test| test.is_done).count(),
        )
    };
    assert_eq!(
        actions(&earlier),
        ("Rewrite it as described in this task.Cancel it. Do not delete the record.".to_owned(), 0)
    );
    let (done, ticked) = actions(&earlier.replace("- [ ]", "- [x]"));
    assert!(done.contains("follow-up") && done.contains("it stays") && ticked == 5, "{done}");
    assert_eq!(
        actions(&earlier.replacen('\n', "\n\n**Status:** In Progress\n", 1)).0.matches("Warning only").count(),
        2
    );
}

#[test]
fn two_earlier_tests_for_one_scenario_are_left_to_the_user() {
    let earlier = "## E2E Tests\n\n### Test 1: A voucher lowers the total\n\n- [ ] test_e2e_one\n\n### Test 2: Vouchers lower the total\n\n- [ ] test_e2e_two\n";
    let plan = replan(RESULTS_A, earlier);
    assert_eq!(
        (plan.tests[0].name.as_str(), plan.replan.as_ref().unwrap()[0].operation),
        ("test_e2e_one", Operation::Update)
    );
    assert!(plan.warnings[0].contains("`test_e2e_one` and `test_e2e_two` match the same scenario"));
    assert!(testing::plan(&with(SOUND, &[(Input::EARLIER_TEST_TASK_FILE, "# Notes")]), &Settings::default()).is_err());
}

#[test]
fn the_sources_text_stays_text() {
    let hostile = "<img src=x onerror=alert(1)> [a](javascript:b) | `c|d` ## e";
    let story = format!(
        "# {hostile}\n\n## Acceptance criteria\n\n- Given {hostile}, when {hostile}, then {hostile}\n\n## Tasks\n\n- [ ] T001 Document {hostile}\n"
    );
    let html = report::html(&with(&story, &[]), &Settings::default(), &HtmlOptions::default().with_tests()).unwrap();
    assert!(html.contains("What to test") && !html.contains("<img") && !html.contains("href=\"javascript"));
    let markdown = plan(&story).task_markdown();
    assert!(!markdown.replace("\\<", "").contains("<img"));
    assert!(
        markdown
            .lines()
            .filter(|line| line.starts_with('|'))
            .all(|row| row.replace("\\|", "").matches('|').count() == 7)
    );
}

#[test]
fn the_report_has_the_part_only_where_there_is_something_to_show() {
    let report = |text: &str, options: HtmlOptions| {
        report::html(&with(text, &[]), &Settings::default(), &options).unwrap().contains("What to test")
    };
    assert!(report(SOUND, HtmlOptions::default().with_tests()));
    assert!(
        !report(SOUND, HtmlOptions::default())
            && !report("- [ ] T001 Add the route", HtmlOptions::default().with_tests())
    );
}

#[test]
fn progress_ticks_and_notes_outlive_a_replan() {
    let earlier = plan(RESULTS_A)
        .task_markdown()
        .replacen(
            "\n  - **Given:**",
            " (in progress)\n  - Owner: the night shift\n  - Note: needs the *new* seed\n  - **Given:**",
            1,
        )
        .replace("- [ ] What is skipped", "- [x] What is skipped")
        + "\nAsk about the staging data first.\n";
    let again = replan(RESULTS_A, &earlier).task_markdown();
    for kept in [
        "(in progress)", "Owner: the night shift", "needs the \\*new\\* seed", "[x] What is skipped",
        "Ask about the staging data",
    ] {
        assert_eq!(again.matches(kept).count(), 1, "{kept} in {again}");
    }
    assert_eq!(again.matches("Kept note").count(), 2);
    assert_eq!(replan(RESULTS_A, &again).task_markdown(), again);
    assert_eq!(
        task(&replan(RESULTS_A, &replan(RESULTS_A, &earlier).task_json()))["testPlan"]["e2eTests"][0]["status"],
        "in progress"
    );
}

#[test]
fn a_long_statement_is_no_change() {
    let text = format!("## Acceptance criteria\n\n- The report keeps {}\n", "each_[cell] of <its> `rows` ".repeat(30));
    assert_eq!(operations(&replan(&text, &plan(&text).task_markdown())), "KK");
}

#[test]
fn another_plans_task_is_refused() {
    let input = with(SOUND, &[(Input::EARLIER_TEST_TASK_FILE, &plan(RESULTS_A).task_markdown())]);
    assert!(testing::plan(&input, &Settings::default()).unwrap_err().message.contains("is for “US017”"));
}

#[test]
fn the_example_of_manual_results_is_taken() {
    assert_eq!(plan(testing::MANUAL_RESULTS_EXAMPLE).scenarios.len(), 4);
}
