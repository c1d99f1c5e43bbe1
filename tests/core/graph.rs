//! The facts of the dependency graph, and the comparison of two revisions.

use planproof::{Input, Settings, compare};
use serde_json::json;

use crate::support::*;

#[test]
fn waves_follow_dependencies_and_phases() {
    let plan = review(SOUND).plan;
    assert_eq!(plan.waves, [vec![0, 1], vec![2], vec![3], vec![4]]);
    assert_eq!((&plan.critical_path[1..], plan.ready), (&[2, 3, 4][..], vec![0, 1]));
    assert_eq!(review(OPEN_SPEC).plan.waves, [vec![0, 1], vec![2]]);
}

#[test]
fn subtasks_wait_for_what_their_parent_waits_for() {
    let plan = review(TASK_MASTER).plan;
    assert_eq!((plan.critical_path, plan.ready), (vec![2, 3, 4], vec![2]));
    assert_eq!((plan.progress.done, plan.progress.total), (1, 4));
}

#[test]
fn only_work_that_is_left_is_critical_and_only_free_work_is_ready() {
    let task = |id: u32, status: &str, needs: &[u32]| json!({"id": id, "title": "Add it", "status": status, "dependencies": needs});
    let tasks = [
        task(1, "done", &[]),
        task(2, "done", &[1]),
        task(3, "deferred", &[2]),
        task(4, "pending", &[]),
        task(5, "pending", &[4]),
        task(6, "blocked", &[]),
        task(7, "review", &[]),
        task(8, "pending", &[99]),
    ];
    let plan = review(&json!({"tasks": tasks}).to_string()).plan;
    assert_eq!((plan.critical_path, plan.ready), (vec![3, 4], vec![3]));
    assert_eq!(review(&json!({"tasks": tasks[..3]}).to_string()).plan.critical_path, [0; 0]);
}

#[test]
fn a_cycle_is_reported_once_with_its_whole_path() {
    let review = review(
        "- [ ] T001 Add a (depends on T003)\n- [ ] T002 Add b (depends on T001)\n- [ ] T003 Add c (depends on T002)\n- [ ] T004 Add d (depends on T004, T001)",
    );
    let messages: Vec<&str> = found(&review, "dependency-cycle").iter().map(|issue| issue.issue.as_str()).collect();
    assert_eq!(
        messages,
        ["These tasks wait for each other in a circle: T001 → T003 → T002 → T001.", "T004 depends on itself."]
    );
    assert_eq!(review.plan.ready, [0; 0]);
}

#[test]
fn a_comparison_goes_by_content_and_not_by_position() {
    let later = FLAWED
        .replace("Batch size: TBD.", "Read 500 rows at a time.")
        .replace("TEST-001", "TEST-002")
        .replace("{\n  \"META", "{\n\n\n  \"META");
    let comparison = compare(&Input::text("", FLAWED), &Input::text("", later), &Settings::default()).unwrap();
    assert_eq!((comparison.score_before, comparison.score_after, comparison.issues_new.len()), (78, 83, 0));
    assert_eq!(comparison.issues_fixed.iter().map(|issue| issue.rule.as_str()).collect::<Vec<_>>(), ["placeholder"]);
    let ids = |tasks: &[String]| {
        tasks.iter().map(|task| task.split(':').next().unwrap().to_owned()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        [&comparison.tasks_added, &comparison.tasks_removed, &comparison.tasks_changed].map(|tasks| ids(tasks)),
        ["", "", "DB-001"],
        "a task that has only a new id is the same task"
    );
}
