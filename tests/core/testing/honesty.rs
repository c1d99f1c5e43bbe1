//! What a test task must not claim of its plan.

use planproof::testing::Decision;

use super::*;

const CRITERIA: &str = "## Acceptance criteria\n\n- An empty cart is rejected with 422\n";

fn statements(text: &str) -> Vec<String> {
    plan(&format!("# Cart plan\n\n{text}\n\n{CRITERIA}")).scenarios.into_iter().map(|it| it.statement).collect()
}

#[test]
fn remarks_waivers_and_the_steps_of_a_function_are_no_scenarios() {
    for text in [
        "### Task 1: Add the runner\n\n**run(event) flow**:\n\n1. Load the cart of the customer\n2. Add up its lines",
        "## Testing\n\n**Test file location**: `tests/test_cart.py` (add to the class that is there)",
        "## Success criteria\n\nNo separate manual test is required, because the totals do not change.",
    ] {
        assert_eq!(statements(text), ["An empty cart is rejected with 422"], "{text}");
    }
    let long = "Add three books to the cart, remove the second of them, and verify that the total shown on the page \
                is that of the other two. Requires `.env` with an API key. Delivers value as a price list.";
    let found = statements(&format!("## Testing\n\n- {long}")).join("\n");
    assert!(found.contains("Add three books") && !found.contains("Requires") && !found.contains("Delivers"), "{found}");
}

#[test]
fn a_scenario_about_another_action_is_not_covered() {
    let criterion = |action| {
        format!(
            "- Given a library with many shelves, when a signed-in librarian tries to {action} a book whose unknown \
             number is typed into the search form, then an error message explains the problem and the list stays\n"
        )
    };
    let plan = plan(&format!("# Books\n\n## Acceptance criteria\n\n{}{}", criterion("delete"), criterion("lend")));
    assert_eq!(plan.scenarios.iter().filter(|it| it.decision == Decision::Covered).count(), 0);
    assert_eq!(plan.scenarios.len(), 2);
}

#[test]
fn a_list_inside_a_condition_stays_in_it() {
    for subject in ["THE Server SHALL", "the server shall"] {
        let criterion = format!("WHEN a form has no `name`, `email`, or `password`, {subject} answer 400");
        let plan = plan(&format!("# Sign-up\n\n## Acceptance criteria\n\n1. {criterion}\n"));
        assert_eq!(plan.scenarios[0].steps.when, ["a form has no `name`, `email`, or `password`"]);
    }
}

#[test]
fn only_work_that_the_plan_still_orders_is_listed() {
    for (text, untrue) in [
        ("## Files to modify\n\n- `tests/factories.py` — No changes needed", "factories.py"),
        ("#### Scenario: Delete file\n\n- **WHEN** the user runs `notes delete notes/old.md`", "deletes `notes/old"),
        ("## Progress\n\n- [x] Inspected the code and its documentation\n- [ ] Add the cart", "Updates\n\n- Inspected"),
        ("This ExecPlan is a living document, and is kept up to date.", "Goal\n\nThis ExecPlan"),
        ("- [ ] 1. Check the totals\n  - Add to `tests/test_cart.py`", ": Add to `tests"),
        ("## Requirements\n\nThe system SHALL add a line to the end of a note.", "Goal\n\nThe system SHALL"),
    ] {
        let task = plan(&format!("# Cart plan\n\n{text}\n\n{CRITERIA}")).task_markdown();
        assert!(!task.contains(untrue), "{task}");
    }
}

#[test]
fn the_last_comment_is_the_newest_where_dates_cannot_be_ordered() {
    let [first, second] = ["9/30/2026", "10/1/2026"].map(|date| RESULTS_A.replace("2026-03-02", date));
    let warnings = plan(&format!("{first}\n{second}")).warnings.join("\n");
    assert!(warnings.contains(&format!("at line {},", first.lines().count() + 2)), "{warnings}");
}

#[test]
fn a_test_that_nobody_has_begun_does_not_stay_once_it_is_left_out() {
    let earlier = plan(RESULTS_A).task_markdown();
    let settings =
        Settings::from_toml("[[tests.edit]]\nscenario = \"Half a cent after the cut\"\ntest = false").unwrap();
    let replanned = testing::plan(&with(RESULTS_A, &[(Input::EARLIER_TEST_TASK_FILE, &earlier)]), &settings).unwrap();
    assert_eq!(replanned.headline(), "5 tests for 12 scenarios, and 1 open risk");
}
