//! The shapes of input on which a fuzzer made the core panic.

use crate::support::*;

#[test]
fn a_task_first_stated_under_something_that_is_no_task_is_defined_by_its_restatement() {
    let plan = r#"{"tasks": [{"subtasks": [{"id": "A-5", "title": "Add the route"}]}],
        "phases": [{"tasks": ["A-5: Add the route"]}]}"#;
    assert_eq!(ids(plan), "A-5");
}
