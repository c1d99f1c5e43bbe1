//! Faults that users have reported in other plan tools. Each comment names the report that the test comes from.

use planproof::Status;

use crate::support::*;

fn task_master(tasks: &str) -> String {
    format!(r#"{{"master": {{"tasks": [{tasks}]}}}}"#)
}

/// claude-task-master 975
#[test]
fn a_subtasks_bare_number_is_its_sibling_and_otherwise_ambiguous() {
    let plan = |needs: u32| {
        task_master(&format!(
            r#"{{"id": 8, "title": "Add a"}}, {{"id": 9, "title": "Add b", "subtasks": [{{"id": 1, "title": "Add c"}}, {{"id": 2, "title": "Add d", "dependencies": [{needs}]}}]}}"#
        ))
    };
    assert_eq!([edges(&plan(1)), edges(&plan(8))], ["9.2>9.1", "9.2>8"]);
    assert_eq!(
        [1, 8, 5].map(|needs| (fires("ambiguous-dependency", &plan(needs)), fires("unknown-dependency", &plan(needs)))),
        [(false, false), (true, false), (false, true)]
    );
}

/// claude-task-master 1636 and 1004
#[test]
fn every_tag_is_read_as_its_own_space_of_ids_and_so_is_the_old_layout() {
    let tasks = r#"{"tasks": [{"id": 1, "title": "Add a", "testStrategy": "Run it"}, {"id": 2, "title": "Add b", "dependencies": [1]}]}"#;
    let tagged = format!(r#"{{"master": {tasks}, "empty": {{"tasks": []}}, "future-testing": {tasks}}}"#);
    assert_eq!(edges(&tagged), "master:2>master:1 future-testing:2>future-testing:1");
    assert!(!fires("duplicate-id", &tagged));
    assert_eq!(edges(tasks), "2>1");
}

/// claude-task-master 921
#[test]
fn null_fields_are_simply_absent() {
    let plan = task_master(
        r#"{"id": 1, "title": "Add a", "details": null, "dependencies": null, "subtasks": null, "status": null}"#,
    );
    assert_eq!((ids(&plan).as_str(), fires("wrong-type", &plan)), ("1", false));
}

/// OpenSpec 1485 and 1861
#[test]
fn boxes_count_at_any_depth_and_under_any_bullet() {
    assert_eq!(
        ids(
            "## 1. Route\n- [x] 1.1 Add a\n  - [ ] 1.1.1 Add b\n\n1. [ ] 1.2 Add c\n\n+ [ ] 1.3 Add d\n\n2) [ ] 1.4 Add e"
        ),
        "1.1 1.1.1 1.2 1.3 1.4"
    );
}

/// OpenSpec 1773
#[test]
fn unusual_marks_are_open_tasks_and_links_are_not_tasks() {
    let tasks = review("## 1. Route\n- [-] 1.1 Add a\n- [~] 1.2 Add b\n- [] 1.3 Add c\n- [ X ] 1.4 Add d\n- [A](https://example.com)\n- [x](https://example.com)").plan.tasks;
    assert_eq!(
        tasks.iter().map(|task| task.status).collect::<Vec<_>>(),
        [Status::Open, Status::InProgress, Status::Open, Status::Done]
    );
}

/// OpenSpec 1774
#[test]
fn plain_bullets_are_read_and_an_indented_sample_is_not() {
    assert_eq!(ids("# Tasks\n\n- Add the route\n- Add the page\n\nWrite them so:\n\n    - [ ] 1.1 A sample"), "- -");
}

/// OpenSpec 1486
#[test]
fn a_stray_fence_hides_no_task() {
    let plan = "## 1. Route\n- [ ] 1.1 Add a\n```\n- [ ] 1.2 Add b\n```sh\nmake\n```\n- [ ] 1.3 Add c";
    assert_eq!(ids(plan), "1.1 1.2 1.3");
    assert_eq!(found(&review(plan), "unclosed-fence").iter().map(|issue| issue.location.line).collect::<Vec<_>>(), [3]);
}

/// OpenSpec 361
#[test]
fn words_that_are_wrapped_onto_the_next_line_still_count() {
    let plan = "- [ ] T001 Add a\n- [ ] T002 Add b with fast-csv or\nsimilar, which\n  depends on\n  T001";
    assert_eq!((edges(plan).as_str(), fires("undecided", plan)), ("T002>T001", true));
}

/// OpenSpec 243 and 1502
#[test]
fn english_wording_rules_leave_other_languages_alone() {
    let review = review(
        "# 导出计划\n\n## 目标\n\n让客户可以下载自己的订单。\n\n## 任务\n\n- [ ] 在订单服务中添加导出接口并返回全部订单\n- [ ] 在订单页面上添加导出按钮和日期选择",
    );
    assert_eq!((review.score, review.notes.len()), (100, 0));
}

/// spec-kit 4272 and ralphex 328
#[test]
fn boxes_inside_a_fence_are_samples() {
    assert_eq!(ids("- [ ] T001 Add a\n\n```md\n- [ ] T002 Sample\n```\n\n~~~\n- [ ] T003 Sample\n~~~"), "T001");
}

/// spec-kit 1934
#[test]
fn a_task_may_name_its_dependencies_at_its_end() {
    assert_eq!(
        edges(
            "- [ ] T001 Add a\n- [ ] T002 Add b (depends on T001)\n- [ ] T003 Add c, which does not depend on T001 and requires 2 cores"
        ),
        "T002>T001"
    );
}

/// spec-kit 4269
#[test]
fn an_appended_phase_that_reuses_an_id_is_a_duplicate() {
    assert!(fires("duplicate-id", "## Phase 1\n- [ ] T001 Add a\n## Phase 2\n- [ ] T001 Add b"));
}

/// plannotator 427 and 429
#[test]
fn a_fence_inside_a_list_ends_and_pipes_in_a_sentence_are_no_table() {
    let plan = "- [ ] T001 Add a | b | c\n    ```sh\nmake\n    ```\n- [ ] T002 Add b";
    assert_eq!(
        (ids(plan).as_str(), fires("unclosed-fence", plan), report(plan).contains("<table")),
        ("T001 T002", false, false)
    );
}

/// plannotator 355
#[test]
fn a_fence_may_hold_other_fences() {
    for outer in ["````", "```"] {
        let plan =
            format!("- [ ] T001 Add a\n\n{outer}md\n```sh\nmake\n```\n- [ ] T009 Sample\n{outer}\n\n- [ ] T002 Add b");
        assert_eq!((ids(&plan).as_str(), fires("unclosed-fence", &plan)), ("T001 T002", false));
    }
}

/// Kiro 1412 and 3810
#[test]
fn boxes_under_task_headings_are_the_tasks() {
    assert_eq!(
        ids("# Implementation Plan\n### Task 0.1\n- [ ] 0.1.1 Add a\n  - _Requirements: 1.1_\n- [ ] 0.1.2 Add b"),
        "0.1.1 0.1.2"
    );
}

/// superpowers 1295
#[test]
fn a_step_that_searches_for_the_right_file_is_no_placeholder() {
    let review = review(
        "- [ ] T001 Find the file that registers the routes with `rg Router`, and add the export there\n\n**Checkpoint**: the route answers",
    );
    assert_eq!(issue_rules(&review), [""; 0]);
}

/// ralph 9
#[test]
fn broken_json_has_a_line_and_a_column() {
    let review = review(&RALPH.replacen("\"Typecheck passes\"]", "\"Typecheck passes\"}", 1));
    assert_eq!(
        (issue_rules(&review), review.issues[0].location.line, review.issues[0].location.column),
        (vec!["malformed-json"], 10, 85)
    );
}

/// oh-my-claudecode 2603
#[test]
fn a_story_with_only_stock_criteria_is_faulted() {
    assert_eq!(
        issue_rules(&review(&RALPH.replace("Three orders export as four lines", "Implementation is complete"))),
        ["unverified-task"]
    );
}

/// Aperant 884
#[test]
fn a_planner_may_drift_from_its_schema() {
    let tasks = review(r#"{"phases": [{"id": "p1", "subtasks": [{"subtask_id": "1.1", "description": "Add a", "status": "not_started"}]}]}"#).plan.tasks;
    assert_eq!((tasks[0].id.as_deref(), tasks[0].status), (Some("1.1"), Status::Open));
}

/// claude-caliper 119
#[test]
fn a_task_done_ahead_of_its_dependency_is_reported() {
    let swapped = RALPH.replace("true", "was").replace("false", "true").replace("was", "false");
    assert_eq!(issue_rules(&review(&swapped)), ["done-too-early"]);
}
